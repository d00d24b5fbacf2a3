// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HAL_REPLACEMENT_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HAL_REPLACEMENT_HPP

// The blur's hook, in the pattern of OpenCV's own hal_replacement.hpp files.

#include "opencv2/ftdsp/hal/hal.hpp"

//! The signature of `cv_hal_maskAwareBlur`; cv::hal::maskAwareBlur documents it.
inline int hal_ni_maskAwareBlur(const uchar* /*src_data*/, size_t /*src_step*/, uchar* /*dst_data*/,
                                size_t /*dst_step*/, int /*width*/, int /*height*/, int /*type*/,
                                const uchar* /*mask_data*/, size_t /*mask_step*/, int /*mask_depth*/,
                                const uchar* /*valid_data*/, size_t /*valid_step*/, int /*valid_depth*/,
                                int /*iterations*/, double /*gain*/,
                                const cv::ftdsp::BlurProgress& /*progress*/)
{
    return CV_HAL_ERROR_NOT_IMPLEMENTED;
}

#define cv_hal_maskAwareBlur hal_ni_maskAwareBlur

#include "custom_hal.hpp"

#endif
