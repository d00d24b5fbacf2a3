// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_COMMON_ARGUMENT_CHECKS_HPP
#define OPENCV_FTDSP_COMMON_ARGUMENT_CHECKS_HPP

#include "opencv2/core.hpp"

namespace cv::ftdsp {

//! The limit on the row count and on the elements per row. It leaves headroom in int for halos and padding.
constexpr int kMaxSide = 1 << 30;

inline bool isWithinLimits(int width, int height, int channels)
{
    return static_cast<int64>(width) * channels <= kMaxSide && height <= kMaxSide;
}

inline bool isSupportedDepth(int depth)
{
    return depth == CV_8U || depth == CV_16U || depth == CV_16S || depth == CV_32F || depth == CV_64F;
}

//! Throws unless `src` is an image of a size and depth that the module takes.
inline void checkSource(InputArray src)
{
    if (src.empty())
        CV_Error(Error::StsBadArg, "src is empty; it must have at least one pixel");
    if (src.dims() > 2)
        CV_Error_(Error::StsBadSize, ("src has %d dimensions; it must have 2", src.dims()));
    const Size size = src.size();
    if (!isWithinLimits(size.width, size.height, src.channels()))
        CV_Error_(Error::StsBadSize,
                  ("src is %dx%d; it must have at most 2^30 rows, and 2^30 elements in a row", size.width,
                   size.height));
    if (!isSupportedDepth(src.depth()))
        CV_Error_(Error::StsUnsupportedFormat,
                  ("src is %s; its depth must be CV_8U, CV_16U, CV_16S, CV_32F or CV_64F",
                   typeToString(src.type()).c_str()));
}

} // namespace cv::ftdsp

#endif
