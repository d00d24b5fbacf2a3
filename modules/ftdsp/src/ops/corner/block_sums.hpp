// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_CORNER_BLOCK_SUMS_HPP
#define OPENCV_FTDSP_OPS_CORNER_BLOCK_SUMS_HPP

// Sums over a block of any size, at a cost that barely depends on it. Include a backend of the dialect first.
//
// No term is ever subtracted, so a large value or a NaN affects only the blocks that contain it. As in
// cv::boxFilter, the block of pixel i starts at i - blockSize / 2.

#include "kernels.hpp"

#include "../../stencil/row_block.hpp"

namespace cv::ftdsp::FT_TARGET {

using SumVector = ft_vector<float, kHasDataCache ? 4 * kRegisterLanes<float> : kPreferredLanes<float>>;

/** The blocks of up to blockSize consecutive rows have source rows in common. Each sum is that common part,
plus a suffix of the rows above it, plus a prefix of the rows below it. */
FT_KERNEL inline void sumColumns(const Band& band, const void* parameters)
{
    const int blockSize = static_cast<const CornerParameters*>(parameters)->blockSize;
    for (int plane = 0; plane < kTensorPlaneCount; ++plane)
        for (int top = 0; top < band.rowCount; top += blockSize)
        {
            const int rowCount = std::min(blockSize, band.rowCount - top);
            uchar* const* src = band.src.rows + plane * band.src.planeStep + top - blockSize / 2;
            uchar* const* dst = band.dst.rows + plane * band.dst.planeStep + top;
            forEachColumn<SumVector::lanes>(band.width, [&](ptrdiff_t x) {
                const auto load = [&](int y) {
                    return vec_ld<SumVector>(band.src.offset + x, reinterpret_cast<const float*>(src[y]));
                };
                const auto getOutput = [&](int y) {
                    return reinterpret_cast<float*>(dst[y]) + band.dst.offset + x;
                };

                SumVector sum = load(blockSize - 1);
                for (int y = blockSize - 2; y >= rowCount - 1; --y, vec_loop_end())
                    sum = sum + load(y);
                vec_st(sum, 0, getOutput(rowCount - 1));
                for (int y = rowCount - 2; y >= 0; --y, vec_loop_end())
                {
                    sum = sum + load(y);
                    vec_st(sum, 0, getOutput(y));
                }
                sum = vec_svbcast<SumVector>(0);
                for (int y = 1; y < rowCount; ++y, vec_loop_end())
                {
                    sum = sum + load(blockSize - 1 + y);
                    vec_st(sum + vec_ld<SumVector>(0, getOutput(y)), 0, getOutput(y));
                }
            });
        }
}

/** While many terms remain, this adds pairs of them in place, which doubles the pixels that each term covers.
It overwrites its input, which is safe for an intermediate plane at a vertical radius of 0. */
FT_KERNEL inline void sumRows(const Band& band, const void* parameters)
{
    constexpr int kMaxDirectTermCount = 11;
    const int blockSize = static_cast<const CornerParameters*>(parameters)->blockSize;
    const ptrdiff_t width = band.width;
    for (int i = 0; i < kTensorPlaneCount * band.rowCount; ++i)
    {
        const int plane = i / band.rowCount, y = i % band.rowCount;
        float* terms = reinterpret_cast<float*>(band.src.rows[plane * band.src.planeStep + y]) +
                       band.src.offset - blockSize / 2;
        float* dst =
            reinterpret_cast<float*>(band.dst.rows[plane * band.dst.planeStep + y]) + band.dst.offset;
        bool hasPartialSum = false;
        const auto accumulate = [&](int termCount, ptrdiff_t termWidth) {
            for (ptrdiff_t x = 0; x < width; x += SumVector::lanes, vec_loop_end())
            {
                SumVector sum = vec_ld<SumVector>(x, terms);
                for (int term = 1; term < termCount; ++term, vec_loop_end())
                    sum = sum + vec_ld<SumVector>(x + term * termWidth, terms);
                vec_st(hasPartialSum ? sum + vec_ld<SumVector>(x, dst) : sum, x, dst);
            }
            terms += termCount * termWidth;
            hasPartialSum = true;
        };

        int termCount = blockSize;
        ptrdiff_t termWidth = 1;
        for (; termCount > kMaxDirectTermCount; termCount /= 2, termWidth *= 2)
        {
            if (termCount % 2 != 0)
                accumulate(1, termWidth);
            for (ptrdiff_t x = 0; x < width + (termCount / 2 - 1) * 2 * termWidth;
                 x += SumVector::lanes, vec_loop_end())
                vec_st(vec_ld<SumVector>(x, terms) + vec_ld<SumVector>(x + termWidth, terms), x, terms);
        }
        accumulate(termCount, termWidth);
    }
}

consteval Kernel describeBlockSums(decltype(Kernel::run) run)
{
    return {.run = run, .radius = {}, .lanes = SumVector::lanes, .blockRowCount = 1, .dstDepth = CV_32F};
}

} // namespace cv::ftdsp::FT_TARGET

#endif
