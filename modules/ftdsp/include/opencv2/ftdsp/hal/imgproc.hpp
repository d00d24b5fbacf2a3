// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_HAL_IMGPROC_HPP
#define OPENCV_FTDSP_HAL_IMGPROC_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace ftdsp {

/** @brief The drop-ins for imgproc's functions.

A function with a HAL signature returns CV_HAL_ERROR_OK, or CV_HAL_ERROR_NOT_IMPLEMENTED to decline. A `try`
function has the parameters of the OpenCV function that it replaces, and returns false to decline. A declined
call has written no pixel, and must go on to OpenCV, which also reports any invalid argument.
*/
namespace hooks {

//! @addtogroup ftdsp_hal
//! @{

//! The module's `cv_hal_sobel`.
CV_EXPORTS int sobel(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step, int width,
                     int height, int src_depth, int dst_depth, int cn, int margin_left, int margin_top,
                     int margin_right, int margin_bottom, int dx, int dy, int ksize, double scale,
                     double delta, int border_type);

//! The module's `cv_hal_scharr`.
CV_EXPORTS int scharr(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step, int width,
                      int height, int src_depth, int dst_depth, int cn, int margin_left, int margin_top,
                      int margin_right, int margin_bottom, int dx, int dy, double scale, double delta,
                      int border_type);

//! The module's `cv_hal_canny`. The thresholds are sorted, and already divided by 16 if ksize is 7.
CV_EXPORTS int canny(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step, int width,
                     int height, int cn, double low_threshold, double high_threshold, int ksize,
                     bool l2_gradient);

//! The module's `cv_hal_canny_deriv`.
CV_EXPORTS int cannyDeriv(const short* dx_data, size_t dx_step, const short* dy_data, size_t dy_step,
                          uchar* dst_data, size_t dst_step, int width, int height, int cn,
                          double low_threshold, double high_threshold, bool l2_gradient);

//! The module's `cv_hal_spatialGradient`.
CV_EXPORTS int spatialGradient(const uchar* src_data, size_t src_step, short* dx_data, size_t dx_step,
                               short* dy_data, size_t dy_step, int width, int height, int ksize,
                               int border_type);

//! Replaces cv::Sobel.
CV_EXPORTS bool trySobel(InputArray src, OutputArray dst, int ddepth, int dx, int dy, int ksize, double scale,
                         double delta, int borderType);

//! Replaces cv::Scharr.
CV_EXPORTS bool tryScharr(InputArray src, OutputArray dst, int ddepth, int dx, int dy, double scale,
                          double delta, int borderType);

//! Replaces cv::Laplacian.
CV_EXPORTS bool tryLaplacian(InputArray src, OutputArray dst, int ddepth, int ksize, double scale,
                             double delta, int borderType);

//! Replaces cv::spatialGradient, as of OpenCV 4.6 to 5.0.
CV_EXPORTS bool trySpatialGradient(InputArray src, OutputArray dx, OutputArray dy, int ksize, int borderType);

//! Replaces the cv::Canny that takes an image.
CV_EXPORTS bool tryCanny(InputArray image, OutputArray edges, double threshold1, double threshold2,
                         int apertureSize, bool L2gradient);

//! Replaces the cv::Canny that takes derivatives.
CV_EXPORTS bool tryCannyDeriv(InputArray dx, InputArray dy, OutputArray edges, double threshold1,
                              double threshold2, bool L2gradient);

//! Replaces cv::cornerHarris.
CV_EXPORTS bool tryCornerHarris(InputArray src, OutputArray dst, int blockSize, int ksize, double k,
                                int borderType);

//! Replaces cv::cornerMinEigenVal.
CV_EXPORTS bool tryCornerMinEigenVal(InputArray src, OutputArray dst, int blockSize, int ksize,
                                     int borderType);

//! Replaces cv::cornerEigenValsAndVecs.
CV_EXPORTS bool tryCornerEigenValsAndVecs(InputArray src, OutputArray dst, int blockSize, int ksize,
                                          int borderType);

//! @}

} // namespace hooks
} // namespace ftdsp
} // namespace cv

#endif
