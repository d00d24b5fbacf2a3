// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOOK_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOOK_HPP

#include "job.hpp"

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp::mask_blur {

//! Offers the blur to `cv_hal_maskAwareBlur`. Returns BlurStatus::Declined unless a vendor's HAL takes it.
BlurStatus runVendorHook(const BlurJob& job, const BlurProgress& progress);

} // namespace cv::ftdsp::mask_blur

#endif
