// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_PLANES_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_PLANES_HPP

// What a driver passes to the kernels.

#include "job.hpp"
#include "scaling.hpp"
#include "schedule.hpp"

namespace cv::ftdsp::mask_blur {

/** A rectangle of one channel, as planes with one stride. Each has a guard of one element all around.

An invalid pixel, like a position outside the image, has the value NaN and the weight 0. */
template <class Real>
struct Planes
{
    Real* current; //!< the values that a sweep reads
    Real* next;    //!< the values that it writes
    Real* weight;  //!< gain * mask^2, divided by the number of valid pixels in the 3x3 window
    Real* source;  //!< the scaled pixels; this and the following planes are unused by Recurrence::Jacobi
    Real* increment;
    Real* carry; //!< only for Recurrence::CompensatedChebyshev
    ptrdiff_t stride;
};

//! The guard's value on each side of a rectangle: NaN outside the image, and otherwise 0, which is never
//! used.
template <class Real>
struct GuardValues
{
    GuardValues() = default;
    GuardValues(const Rect& rect, const BlurJob& job)
        : left(select(job, rect.x == 0)), top(select(job, rect.y == 0)),
          right(select(job, rect.br().x == job.src.cols)), bottom(select(job, rect.br().y == job.src.rows))
    {}

    static Real select(const BlurJob& job, bool isAtEdge) { return isAtEdge && !job.wrap ? NAN : 0; }

    Real left = 0, top = 0, right = 0, bottom = 0;
};

//! Rows of one channel of an image, of any depth.
struct PixelRows
{
    template <class T>
    T* getRow(int y) const
    {
        return reinterpret_cast<T*>(data + y * step);
    }

    uchar* data;
    size_t step;
};

//! What loadSource() found among the pixels.
struct SourceFlags
{
    void merge(const SourceFlags& other)
    {
        hasInvalidPixels |= other.hasInvalidPixels;
        isOutOfRange |= other.isOutOfRange;
    }

    bool hasInvalidPixels = false, isOutOfRange = false;
};

} // namespace cv::ftdsp::mask_blur

#endif
