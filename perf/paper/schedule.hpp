// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_PAPER_SCHEDULE_HPP
#define OPENCV_FTDSP_PERF_PAPER_SCHEDULE_HPP

// The schedule of Fan et al. (2022) for d/dx, on one emulated core.

#include <opencv2/ftdsp/m7002.hpp>

namespace cv::ftdsp::paper {

enum class Variant
{
    Serial,
    Vectorized,
    DoubleBuffered
};

/** Filters a CV_8U or CV_32F image with BORDER_REFLECT_101.

Unlike the module, it is not charged for the borders, or for narrowing the result of an 8-bit image, which
stays CV_32S. */
M7002Report runSobel(const Mat& src, Mat& dst, int ksize, Variant variant, M7002Model model);

} // namespace cv::ftdsp::paper

#endif
