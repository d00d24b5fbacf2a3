// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_BAND_HPP
#define OPENCV_FTDSP_STENCIL_BAND_HPP

// The interface between a driver and a kernel.

#include "opencv2/core/cvdef.h"

#include <cstddef>

namespace cv::ftdsp {

//! The depth of a plane that has one bit per element, with the first element in the lowest bit.
constexpr int kBitDepth = -1;

//! The distance in pixels from a stencil's center to its outermost tap.
struct Radius
{
    int x = 0, y = 0;
};

//! Pointers to the rows of one or more planes. Row y of a plane is rows[plane * planeStep + y].
struct RowList
{
    uchar* const* rows;
    ptrdiff_t planeStep;
    ptrdiff_t offset; //!< elements from each pointer to the band's first column
};

//! The ends of a band's rows beyond which the source has no pixel.
struct RowEnds
{
    bool extrapolatesLeft = false, extrapolatesRight = false;
    int border = 0;
};

/** A rectangle of output for a kernel to compute.

Every source element within the kernel's radius of it is readable, so a kernel never handles a border. The
rows of an intermediate plane have two vectors of padding beyond that. */
struct Band
{
    RowList src, dst;
    int rowCount;      //!< a multiple of Kernel::blockRowCount
    int width;         //!< in elements; at least Kernel::lanes, and a multiple of it for kBitDepth
    int channels;      //!< the elements from one pixel to the next
    RowEnds ends = {}; //!< only for Kernel::canExtrapolate, and a width of at least lanes + 2 x radius.x
};

//! A kernel that is compiled for one target.
struct Kernel
{
    void (*run)(const Band& band, const void* parameters);
    Radius radius;
    int lanes, blockRowCount; //!< the size of the block that one loop iteration computes
    int dstDepth;
    bool canExtrapolate = false; //!< whether its loop obeys Band::ends
};

} // namespace cv::ftdsp

#endif
