// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_M7002_ROW_PREPARATION_HPP
#define OPENCV_FTDSP_STENCIL_M7002_ROW_PREPARATION_HPP

// Turns the rows of a tile in vector memory into what a kernel reads: 32-bit lanes, with their border.

#include "opencv2/core.hpp"

#include <optional>

namespace cv::ftdsp::m7002 {

//! The elements on either side of a border that fillBorderPixel may overwrite.
constexpr int kBorderOverrun = 16;

//! Rows in vector memory.
struct TileRows
{
    uchar* data;
    size_t step;
    int count;
};

//! Widens `elements` of each row, rounded up to whole vectors. The depth is CV_8U, CV_16U or CV_16S.
void widenRows(int depth, const TileRows& src, const TileRows& dst, Range elements);

enum class Side : uint8_t
{
    Left,
    Right
};

/** In each row of 32-bit lanes, copies the pixel at srcElement to dstElement, or zeros if there is no source.

It stores whole registers, because setting the lane mask is slow, and so overwrites elements beyond the pixel
on `side`. A border must therefore be filled outward. */
void fillBorderPixel(const TileRows& rows, Side side, std::optional<int> srcElement, int dstElement,
                     int channels);

void fillWithZeros(uchar* row, size_t byteCount);

} // namespace cv::ftdsp::m7002

#endif
