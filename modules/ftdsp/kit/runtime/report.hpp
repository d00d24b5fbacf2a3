// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_REPORT_HPP
#define OPENCV_FTDSP_KIT_REPORT_HPP

#include "m7002/chip.hpp"

namespace cv::ftdsp::kit {

//! Prints the cycles, the stalls and the use of each unit to stderr.
void printReport(const M7002Report& report, const M7002Model& model);

//! Writes the activities in the Trace Event Format, which Perfetto opens. One cycle is one nanosecond.
void writeTrace(const std::vector<m7002::Activity>& activities, const char* path);

} // namespace cv::ftdsp::kit

#endif
