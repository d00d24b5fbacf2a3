// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_IMAGES_HPP
#define OPENCV_FTDSP_STENCIL_IMAGES_HPP

#include "opencv2/core.hpp"

namespace cv::ftdsp {

//! One axis of a ROI: its size, and the parent's pixels on either side of it. Index 0 is the ROI's first.
struct RoiAxis
{
    int marginBefore = 0, size, marginAfter = 0;

    Range getParentRange() const { return {-marginBefore, size + marginAfter}; }

    //! A stencil of this radius cannot distinguish the result from the whole parent.
    RoiAxis clampMargins(int radius) const
    {
        return {std::min(marginBefore, radius), size, std::min(marginAfter, radius)};
    }

    //! Returns the parent's pixel that an index outside the parent stands for. `border` is not
    //! BORDER_CONSTANT.
    int extrapolateIndex(int index, int border) const
    {
        return borderInterpolate(index + marginBefore, getParentRange().size(), border) - marginBefore;
    }
};

//! The first pixel of a ROI, and the row stride in bytes.
struct ImageRows
{
    ImageRows() = default;
    ImageRows(const void* firstPixel, size_t rowStep)
        : data(static_cast<uchar*>(const_cast<void*>(firstPixel))), step(static_cast<ptrdiff_t>(rowStep))
    {}

    uchar* data = nullptr;
    ptrdiff_t step = 0;
};

//! The images of one call. The second source and the second destination are optional.
struct StencilImages
{
    ImageRows src[2], dst[2];
    RoiAxis x, y;
    int srcDepth, channels;
    int border; //!< without BORDER_ISOLATED; it extrapolates the parent, not the ROI

    int getSourceCount() const { return src[1].data ? 2 : 1; }
    int getDestinationCount() const { return dst[1].data ? 2 : 1; }
    ptrdiff_t getSourcePixelBytes() const { return ptrdiff_t{CV_ELEM_SIZE1(srcDepth)} * channels; }

    //! The first pixel of a source's margins.
    uchar* getParentOrigin(int index) const
    {
        return src[index].data - y.marginBefore * src[index].step - x.marginBefore * getSourcePixelBytes();
    }

    Mat getParent(int index) const
    {
        return {y.getParentRange().size(), x.getParentRange().size(), CV_MAKETYPE(srcDepth, channels),
                getParentOrigin(index), static_cast<size_t>(src[index].step)};
    }
};

inline bool isSupportedBorder(int border)
{
    return border == BORDER_CONSTANT || border == BORDER_REPLICATE || border == BORDER_REFLECT ||
           border == BORDER_REFLECT_101;
}

} // namespace cv::ftdsp

#endif
