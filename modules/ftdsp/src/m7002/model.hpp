// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_MODEL_HPP
#define OPENCV_FTDSP_M7002_MODEL_HPP

#include "opencv2/ftdsp/m7002.hpp"

namespace cv::ftdsp::m7002 {

//! Throws an error that names the first parameter that is out of range.
void checkModel(const M7002Model& model);

} // namespace cv::ftdsp::m7002

#endif
