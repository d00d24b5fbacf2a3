// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_CELL_SETUP_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_CELL_SETUP_HPP

// Applies setup_kernels.hpp to rows of the host's planes. Include the host's backend of the dialect first.

#include "../setup_kernels.hpp"
#include "kernels.hpp"

namespace cv::ftdsp::mask_blur::FT_TARGET {

//! Calls function(kind, x, rows of the cell) for each cell of `rows`.
template <Vector V, class Function>
FT_INLINE void forEachCell(const CellGrid cells, Range rows, Function function)
{
    for (int y = rows.start; y < rows.end; y += kCellHeight)
    {
        CellKind* kind = cells.kinds + y / kCellHeight * cells.stride;
        for (int x = 0; x < cells.size.width; x += V::lanes)
            function(*kind++, x, Range(y, std::min(y + kCellHeight, rows.end)));
    }
}

template <class Real>
FT_KERNEL void classifyCells(const Real* values, const Planes<Real>& planes, const CellGrid& cells,
                             CellHints hints, Range rows)
{
    using V = ft_vector<Real>;
    const Real* const weight = planes.weight;
    const ptrdiff_t stride = planes.stride;
    const Size size = cells.size;
    forEachCell<V>(cells, rows, [&](CellKind& kind, int x, Range cellRows) {
        const bool isAtEdge =
            x == 0 || x + V::lanes >= size.width || cellRows.start == 0 || cellRows.end == size.height;
        if (hints.skipsInactiveCells && !isNearActivePixel<V>(weight, stride, x, cellRows))
            kind = CellKind::Skipped;
        else if ((isAtEdge || hints.hasInvalidPixels) && isNearInvalidPixel<V>(values, stride, x, cellRows))
            kind = CellKind::Masked;
        else
            kind = CellKind::Interior;
    });
}

template <class Real>
FT_KERNEL void correctWeights(const Real* values, const Planes<Real>& planes, const CellGrid& cells,
                              Range rows)
{
    using V = ft_vector<Real>;
    forEachCell<V>(cells, rows, [&](CellKind kind, int x, Range cellRows) {
        if (kind == CellKind::Masked)
            divideByValidCount<V>(values, planes.weight, planes.stride, x, cellRows);
    });
}

template <class Real>
FT_KERNEL ValueRange measureRange(const Real* values, ptrdiff_t stride, Size size)
{
    using V = ft_vector<Real, kRowAlignment>;
    V lows = vec_svbcast<V>(INFINITY), highs = vec_svbcast<V>(-INFINITY);
    for (int y = 0; y < size.height; ++y)
        accumulateRange(values + y * stride, size.width, lows, highs);
    Real lowLanes[V::lanes], highLanes[V::lanes];
    vec_st(lows, 0, lowLanes);
    vec_st(highs, 0, highLanes);
    return reduceRange(lowLanes, highLanes, V::lanes);
}

template <class Real>
FT_KERNEL void initializeRows(const Planes<Real>& planes, int width, Range rows, double origin,
                              const SweepCoefficients& first)
{
    for (ptrdiff_t index = rows.start * planes.stride; index < rows.end * planes.stride;
         index += planes.stride)
        initializeState<ft_vector<Real>, false>(planes, index, index + width, origin, first);
}

} // namespace cv::ftdsp::mask_blur::FT_TARGET

#endif
