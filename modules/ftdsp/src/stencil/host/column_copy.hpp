// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_HOST_COLUMN_COPY_HPP
#define OPENCV_FTDSP_STENCIL_HOST_COLUMN_COPY_HPP

// Copies the same few bytes of many rows.

#include "../pipeline.hpp"

namespace cv::ftdsp {

//! The same byte of each row in a list.
struct Column
{
    uchar* const* rows;
    ptrdiff_t byteOffset;
};

void copyColumns(Column src, Column dst, int rowCount, size_t byteCount);

/** Writes those of `pixels` that lie outside the domain, by extrapolating `src`.

The offsets of `src` and `dst` locate pixel 0. */
void fillBorder(Column src, Column dst, int rowCount, Range pixels, const Domain& domain,
                ptrdiff_t pixelBytes);

} // namespace cv::ftdsp

#endif
