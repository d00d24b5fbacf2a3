// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_WORKSPACE_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_WORKSPACE_HPP

#include "image_access.hpp"

namespace cv::ftdsp::mask_blur {

//! Allocates `byteCount` bytes that start at a cache line.
Mat allocateScratch(size_t byteCount);

//! Returns the bytes that one thread needs for Workspace::loadRows() and storeRect().
size_t getBufferSize(const BlurJob& job);

/** The planes and the cells of a rectangle of the image, with the conversions to and from them.

The planes' rows are interleaved, and each takes an odd number of cache lines. So the rows of a block spread
over all cache sets. */
template <class Real>
class Workspace
{
public:
    static size_t getByteCount(const BlurJob& job, Size size, Recurrence recurrence);

    //! `imageRect` may extend beyond the image if the blur wraps.
    Workspace(const BlurJob& job, const HostKernels<Real>& kernels, const Rect& imageRect,
              Recurrence recurrence, uchar* memory);

    //! Fills some rows of `channels` and of the weights, with their guards. `ranges` may be null.
    SourceFlags loadRows(Range rows, uchar* buffer, ValueRange* ranges) const;

    //! Fills the guard of a plane of values around some rows.
    void fillGuard(Real* plane, Range rows) const { fillGuard(plane, rows, guardValues_); }

    //! Writes a rectangle of the destination from `channels`. `ranges` may be null.
    void storeRect(const Rect& imageRect, uchar* buffer, const ValueRange* ranges) const;

    const Rect rect;
    Planes<Real> planes{};
    Real* channels[kMaxChannels]{}; //!< the scaled source at first, and the result at the end
    CellGrid cells{};

private:
    void fillGuard(Real* plane, Range rows, const GuardValues<Real>& values) const;

    const BlurJob& job_;
    const HostKernels<Real>& kernels_;
    const GuardValues<Real> guardValues_;
};

} // namespace cv::ftdsp::mask_blur

#endif
