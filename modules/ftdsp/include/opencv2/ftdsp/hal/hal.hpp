// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_HAL_HAL_HPP
#define OPENCV_FTDSP_HAL_HAL_HPP

#include "opencv2/ftdsp/blur.hpp"
#include "opencv2/ftdsp/hal/imgproc.hpp"

namespace cv {
namespace hal {

//! @addtogroup ftdsp_hal
//! @{

/** @brief The blur on raw rows. A vendor's HAL replaces it by defining `cv_hal_maskAwareBlur`, with the same
parameters and a CV_HAL_ERROR code as the result.

The arguments are already checked, and the destination may overlap any of the inputs.

@param src_data, src_step, dst_data, dst_step, width, height, type The images.
@param mask_data, mask_step, mask_depth The mask; null means 1 everywhere. A CV_Bool mask arrives as CV_8U.
@param valid_data, valid_step, valid_depth The same for the image that marks holes.
@param iterations At least 1.
@param gain Scales the squared mask; above 0 and at most 1.
@param progress May be empty. Once it returns false, return without writing to the destination.
*/
CV_EXPORTS void maskAwareBlur(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step,
                              int width, int height, int type, const uchar* mask_data, size_t mask_step,
                              int mask_depth, const uchar* valid_data, size_t valid_step, int valid_depth,
                              int iterations, double gain, const ftdsp::BlurProgress& progress);

//! @}

} // namespace hal
} // namespace cv

#endif
