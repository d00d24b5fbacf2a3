// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_COMMON_IMAGE_MEMORY_HPP
#define OPENCV_FTDSP_COMMON_IMAGE_MEMORY_HPP

#include "opencv2/core.hpp"

namespace cv::ftdsp {

//! Returns the row stride in bytes. Mat::step of a one-dimensional Mat is the size of one element instead.
inline size_t getRowStep(const Mat& image)
{
    return image.dims == 2 ? image.step[0] : image.cols * image.elemSize();
}

//! An input's pixels, kept alive in case an output is the same array and is reallocated.
struct RetainedInput
{
    explicit RetainedInput(InputArray input)
        : owner(input.isUMat() ? input.getUMat() : UMat()), pixels(input.empty() ? Mat() : input.getMat())
    {}

    UMat owner;
    Mat pixels;
};

//! The addresses that an image's rows occupy.
struct StridedRange
{
    StridedRange(const uchar* firstRow, size_t rowStep, int rowCount, size_t bytesPerRow)
        : begin(reinterpret_cast<uintptr_t>(firstRow)), end(begin + (rowCount - 1) * rowStep + bytesPerRow),
          step(rowStep), rowBytes(bytesPerRow)
    {}

    explicit StridedRange(const Mat& image)
        : StridedRange(image.data, getRowStep(image), image.rows, image.cols * image.elemSize())
    {}

    //! May return true for disjoint images whose rows interleave with different steps.
    bool overlaps(const StridedRange& other) const
    {
        if (begin >= other.end || other.begin >= end)
            return false;
        if (step != other.step || step == 0)
            return true;
        const StridedRange& low = begin <= other.begin ? *this : other;
        const StridedRange& high = begin <= other.begin ? other : *this;
        const size_t column = (high.begin - low.begin) % step;
        return column < low.rowBytes || column + high.rowBytes > step;
    }

    uintptr_t begin, end;
    size_t step, rowBytes;
};

} // namespace cv::ftdsp

#endif
