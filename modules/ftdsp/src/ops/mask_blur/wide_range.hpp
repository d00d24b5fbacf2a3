// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_WIDE_RANGE_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_WIDE_RANGE_HPP

#include "job.hpp"

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp::mask_blur {

//! Blurs `part` under the mask and `valid` of the whole call. Returns false if canceled.
using BlurPart = std::function<bool(const Mat& part, Mat& result, const BlurProgress& progress)>;

/** Blurs a floating-point image that reaches Scaling::kMagnitudeLimit. Returns an empty Mat if canceled.

The blur is linear, so the small and the large pixels are blurred as two images, each at a scale that suits
it, and the results are added. Where a region holds no large pixel, the second result is exactly 0. */
Mat blurWideRange(const Mat& src, const Mat& valid, const BlurPart& blurPart, const BlurProgress& progress);

} // namespace cv::ftdsp::mask_blur

#endif
