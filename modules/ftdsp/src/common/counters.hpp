// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_COMMON_COUNTERS_HPP
#define OPENCV_FTDSP_COMMON_COUNTERS_HPP

// The totals behind getStats(). Only entry points count calls. Names and reasons are string literals.

#include "opencv2/ftdsp/m7002.hpp"

namespace cv::ftdsp {

void countHandled(const char* functionName);
void countDeclined(const char* functionName, const char* reason);
void countOpenCL();

//! Adds a finished call on the emulator to the totals, and keeps its report for the calling thread.
void countEmulated(const M7002Report& report);

} // namespace cv::ftdsp

#endif
