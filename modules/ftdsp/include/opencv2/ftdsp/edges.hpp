// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_EDGES_HPP
#define OPENCV_FTDSP_EDGES_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace ftdsp {

//! @addtogroup ftdsp_edges
//! @{

/** @brief Computes both first derivatives in one pass.

Like the other edge functions, it works on each channel by itself and reads around a ROI as cv::Sobel does.

@param src CV_8U, CV_16U, CV_16S, CV_32F or CV_64F, with any number of channels.
@param dx, dy The derivatives, in the narrowest depth that cannot saturate: CV_16S for CV_8U below
ksize 7, CV_64F for CV_64F, and CV_32F otherwise.
@param ksize 3, 5, 7, or -1 (cv::FILTER_SCHARR).
@param borderType BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT or BORDER_REFLECT_101, with or without
BORDER_ISOLATED.
*/
CV_EXPORTS_W void sobelGradient(InputArray src, OutputArray dx, OutputArray dy, int ksize = 3,
                                int borderType = BORDER_DEFAULT);

/** @brief Computes the gradient's magnitude in one pass.

@param src, ksize, borderType As for sobelGradient().
@param magnitude CV_32F.
@param normType NORM_L1 for |dx| + |dy|, or NORM_L2 for sqrt(dx^2 + dy^2).
*/
CV_EXPORTS_W void sobelMagnitude(InputArray src, OutputArray magnitude, int ksize = 3, int normType = NORM_L2,
                                 int borderType = BORDER_DEFAULT);

/** @brief Computes the gradient's direction in one pass.

@param src, ksize, borderType As for sobelGradient().
@param angle CV_32F: atan2(dy, dx) in radians from 0 to 2 pi, as cv::phase gives it, and 0 where the image is
flat. Its error is below 2e-5, plus the rounding of floating-point derivatives, which is relative to the
differences between pixels and not to the pixels.
*/
CV_EXPORTS_W void sobelDirection(InputArray src, OutputArray angle, int ksize = 3,
                                 int borderType = BORDER_DEFAULT);

/** @brief Marks the pixels whose gradient's magnitude is above a threshold, in one pass.

@param src, ksize, borderType As for sobelGradient().
@param edges CV_8U: 255 where the magnitude is above the threshold, and 0 elsewhere.
@param threshold Any number but NaN.
@param normType As for sobelMagnitude().
*/
CV_EXPORTS_W void sobelEdges(InputArray src, OutputArray edges, double threshold, int ksize = 3,
                             int normType = NORM_L1, int borderType = BORDER_DEFAULT);

//! @}

} // namespace ftdsp
} // namespace cv

#endif
