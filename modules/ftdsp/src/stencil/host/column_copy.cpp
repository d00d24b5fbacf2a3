// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "column_copy.hpp"

namespace cv::ftdsp {
namespace {

//! Copies ChunkCount chunks per row, of which the last may overlap the one before it.
template <size_t ChunkBytes, size_t ChunkCount>
void copyChunks(Column src, Column dst, int rowCount, size_t byteCount)
{
    const size_t lastChunk = byteCount - ChunkBytes;
#pragma GCC unroll 4
    for (int y = 0; y < rowCount; ++y)
    {
        const uchar* from = src.rows[y] + src.byteOffset;
        uchar* to = dst.rows[y] + dst.byteOffset;
        std::memcpy(to, from, ChunkBytes * (ChunkCount - 1));
        std::memcpy(to + lastChunk, from + lastChunk, ChunkBytes);
    }
}

} // namespace

// Most copies are too short to amortize a call to memcpy, so their size is rounded to a compile-time
// constant.
void copyColumns(Column src, Column dst, int rowCount, size_t byteCount)
{
    // clang-format off
    switch (byteCount)
    {
    case 1: return copyChunks<1, 1>(src, dst, rowCount, byteCount);
    case 2: return copyChunks<2, 1>(src, dst, rowCount, byteCount);
    case 3: return copyChunks<2, 2>(src, dst, rowCount, byteCount);
    case 4: return copyChunks<4, 1>(src, dst, rowCount, byteCount);
    default: break;
    }
    switch ((byteCount - 1) / 8)
    {
    case 0:           return copyChunks<4, 2>(src, dst, rowCount, byteCount);
    case 1:           return copyChunks<8, 2>(src, dst, rowCount, byteCount);
    case 2: case 3:   return copyChunks<16, 2>(src, dst, rowCount, byteCount);
    case 4: case 5:   return copyChunks<16, 3>(src, dst, rowCount, byteCount);
    case 6: case 7:   return copyChunks<16, 4>(src, dst, rowCount, byteCount);
    case 8: case 9:   return copyChunks<16, 5>(src, dst, rowCount, byteCount);
    case 10: case 11: return copyChunks<16, 6>(src, dst, rowCount, byteCount);
    default: break;
    }
    // clang-format on

    // From about 2 KB, glibc copies with `rep movsb`, which is slow on AMD CPUs unless the rows are aligned.
    constexpr size_t kMaxCopyBytes = 2000;
    for (int y = 0; y < rowCount; ++y)
        for (size_t i = 0; i < byteCount; i += kMaxCopyBytes)
            std::memcpy(dst.rows[y] + dst.byteOffset + i, src.rows[y] + src.byteOffset + i,
                        std::min(kMaxCopyBytes, byteCount - i));
}

void fillBorder(Column src, Column dst, int rowCount, Range pixels, const Domain& domain,
                ptrdiff_t pixelBytes)
{
    const auto fillPixel = [&](int x) {
        const Column to{dst.rows, dst.byteOffset + x * pixelBytes};
        if (domain.border != BORDER_CONSTANT)
            return copyColumns(
                {src.rows, src.byteOffset + domain.x.extrapolateIndex(x, domain.border) * pixelBytes}, to,
                rowCount, pixelBytes);
        const auto zeroColumn = [&](auto byteCount) {
            for (int y = 0; y < rowCount; ++y)
                std::memset(to.rows[y] + to.byteOffset, 0, byteCount);
        };
        if (pixelBytes == 2)
            zeroColumn(std::integral_constant<size_t, 2>());
        else if (pixelBytes == 4)
            zeroColumn(std::integral_constant<size_t, 4>());
        else
            zeroColumn(pixelBytes);
    };
    const Range parent = domain.x.getParentRange();
    for (int x = pixels.start; x < parent.start; ++x)
        fillPixel(x);
    for (int x = parent.end; x < pixels.end; ++x)
        fillPixel(x);
}

} // namespace cv::ftdsp
