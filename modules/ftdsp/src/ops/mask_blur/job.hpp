// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_JOB_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_JOB_HPP

// What the drivers of all targets receive and return.

#include "opencv2/core.hpp"

namespace cv::ftdsp::mask_blur {

constexpr int kMaxChannels = 4;

//! Returns a mask's depth, with CV_Bool read as CV_8U.
inline int getMaskDepth(InputArray mask)
{
#ifdef CV_Bool
    if (mask.depth() == CV_Bool)
        return CV_8U;
#endif
    return mask.depth();
}

struct BlurParameters
{
    int iterations;
    double gain; //!< scales the squared mask
    bool wrap;   //!< whether opposite edges are joined
};

//! A blur of two-dimensional images in host memory.
struct BlurJob : BlurParameters
{
    Mat src, dst;
    Mat mask, valid; //!< either may be empty
};

enum class BlurStatus : uchar
{
    Completed,
    Canceled,
    OutOfRange, //!< a valid pixel reaches Scaling::kMagnitudeLimit
    Declined    //!< another driver must run the blur
};

//! Calls function(part, offset) for each rectangle of the image that `rect` covers when the image repeats.
template <class Function>
void forEachWrappedPart(const Rect& rect, Size imageSize, Function function)
{
    const auto wrapIndex = [](int index, int size) {
        return index >= 0 && index < size ? index : (index % size + size) % size;
    };
    Rect part;
    for (int y = 0; y < rect.height; y += part.height)
        for (int x = 0; x < rect.width; x += part.width)
        {
            part.x = wrapIndex(rect.x + x, imageSize.width);
            part.y = wrapIndex(rect.y + y, imageSize.height);
            part.width = std::min(rect.width - x, imageSize.width - part.x);
            part.height = std::min(rect.height - y, imageSize.height - part.y);
            function(part, Point(x, y));
        }
}

//! Returns `rect` with a halo, which ends at the image's edge unless the blur wraps.
inline Rect addHalo(const Rect& rect, Size halo, const BlurJob& job)
{
    const Rect padded(rect.tl() - Point(halo), rect.size() + halo * 2);
    return job.wrap ? padded : padded & Rect(0, 0, job.src.cols, job.src.rows);
}

} // namespace cv::ftdsp::mask_blur

#endif
