// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_WAVEFRONT_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_WAVEFRONT_HPP

// Orders the sweeps so that they work in the L1 cache. Include the host's backend of the dialect first.

#include "../sweep_kernel.hpp"
#include "kernels.hpp"

namespace cv::ftdsp::mask_blur::FT_TARGET {

//! The rows of five planes of such a block fit in 32 KB of cache, and their pages in a TLB of 64 entries.
constexpr int kBlockHeight = 12, kBlockRowBytes = 256;

template <Vector V, class Real = V::Lane>
constexpr int kBlockColumns = kBlockRowBytes / (V::lanes * sizeof(Real));

//! Returns whether `ColumnCount` by `rowCount` cells are all of one kind.
template <int ColumnCount>
FT_INLINE bool isUniform(const CellKind* first, ptrdiff_t stride, int rowCount, CellKind kind)
{
    CellKind expected[ColumnCount];
    std::fill_n(expected, ColumnCount, kind);
    for (int row = 0; row < rowCount; ++row)
        if (std::memcmp(first + row * stride, expected, ColumnCount) != 0)
            return false;
    return true;
}

//! Sweeps the columns of cells `cellColumns` once, each in runs of cells of one kind.
template <Recurrence R, Vector V, class Real>
FT_INLINE void sweepBlock(const Planes<Real> planes, const CellGrid cells,
                          const SweepVectors<V>& coefficients, Range cellColumns, Range rows)
{
    const CellKind* const firstKinds = cells.kinds + rows.start / kCellHeight * cells.stride;
    const int cellRowCount = (rows.end - 1) / kCellHeight - rows.start / kCellHeight + 1;
    const auto isBlockOfKind = [&](CellKind kind) {
        return cellColumns.size() == kBlockColumns<V> &&
               isUniform<kBlockColumns<V>>(firstKinds + cellColumns.start, cells.stride, cellRowCount, kind);
    };
    if (isBlockOfKind(CellKind::Interior))
    {
        for (int column = cellColumns.start; column < cellColumns.end; ++column)
            sweepColumn<InteriorStencil<V>, R>(planes, coefficients, column * V::lanes, rows);
        return;
    }
    if (isBlockOfKind(CellKind::Skipped))
        return;
    for (int column = cellColumns.start; column < cellColumns.end; ++column)
    {
        const CellKind* cell = firstKinds + column;
        for (int start = rows.start, end = start; start < rows.end; start = end)
        {
            const CellKind kind = *cell;
            do
            {
                end = (end | (kCellHeight - 1)) + 1;
                cell += cells.stride;
            } while (end < rows.end && *cell == kind);
            const Range run(start, std::min(end, rows.end));
            if (kind == CellKind::Interior)
                sweepColumn<InteriorStencil<V>, R>(planes, coefficients, column * V::lanes, run);
            else if (kind == CellKind::Masked)
                sweepColumn<MaskedStencil<V>, R>(planes, coefficients, column * V::lanes, run);
        }
    }
}

/** Takes one block after another through all the sweeps.

A block moves up by one row and left by one vector with each sweep. So the blocks above it and to its left
have already computed the values that it reads, and no later block needs the values that it overwrites. */
template <Recurrence R, class Real>
FT_KERNEL FT_NOINLINE void runWavefront(const Planes<Real>& initialPlanes, const CellGrid& cells,
                                        const SweepRegion& region, std::span<const SweepCoefficients> sweeps)
{
    using V = ft_vector<Real>;
    const int sweepCount = static_cast<int>(sweeps.size());
    const auto getRows = [&](int sweep) {
        return Range(std::max(0, region.rows.start + sweep * region.rowShrink),
                     std::min(cells.size.height, region.rows.end - sweep * region.rowShrink));
    };
    const auto getCellColumns = [&](int sweep) {
        return Range(std::max(0, region.columns.start + sweep) / V::lanes,
                     (std::min(cells.size.width, region.columns.end - sweep) + V::lanes - 1) / V::lanes);
    };
    const int last = sweepCount - 1;
    for (int top = getRows(0).start; top < getRows(last).end + last; top += kBlockHeight)
        for (int left = getCellColumns(0).start; left < getCellColumns(last).end + last;
             left += kBlockColumns<V>)
        {
            Planes<Real> planes = initialPlanes;
            for (int sweep = 0; sweep < sweepCount; ++sweep, std::swap(planes.current, planes.next))
            {
                const Range rows = getRows(sweep) & Range(top - sweep, top - sweep + kBlockHeight);
                const Range columns =
                    getCellColumns(sweep) & Range(left - sweep, left - sweep + kBlockColumns<V>);
                if (!rows.empty() && !columns.empty())
                    sweepBlock<R>(planes, cells, SweepVectors<V>(sweeps[sweep]), columns, rows);
            }
        }
}

template <class Real>
void runSweeps(const Planes<Real>& planes, const CellGrid& cells, const SweepRegion& region,
               Recurrence recurrence, std::span<const SweepCoefficients> sweeps)
{
    if (recurrence == Recurrence::Jacobi)
        runWavefront<Recurrence::Jacobi>(planes, cells, region, sweeps);
    else if (recurrence == Recurrence::Chebyshev)
        runWavefront<Recurrence::Chebyshev>(planes, cells, region, sweeps);
    else if constexpr (std::is_same_v<Real, float>)
        runWavefront<Recurrence::CompensatedChebyshev>(planes, cells, region, sweeps);
}

} // namespace cv::ftdsp::mask_blur::FT_TARGET

#endif
