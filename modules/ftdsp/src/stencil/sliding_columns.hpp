// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_SLIDING_COLUMNS_HPP
#define OPENCV_FTDSP_STENCIL_SLIDING_COLUMNS_HPP

// The loop for a kernel that reduces each column of its window first. Include a backend of the dialect first.
//
// The column results stay in registers, and lane shifts bring in their horizontal neighbors. So each source
// element is loaded once per block, which halves the loads of a 3x3 stencil. It needs adjacent pixels in
// adjacent lanes.

#include "row_block.hpp"

#include <array>

namespace cv::ftdsp::FT_TARGET {

/** forEachColumnResult(block, visit) calls visit(y, Column) for each row. storeRow(block, y, window) receives
the column results from -radius.x to radius.x. Twice that radius must not exceed the lanes of one register.

With kHasLongDependencyChain, the loop computes the column results of all rows before it stores the first.
That takes more registers, but the CPU's scheduler no longer fills with instructions that wait for one
another. */
template <class K>
concept SlidingKernel =
    Vector<typename K::Column> && 2 * K::kShape.radius.x <= kRegisterLanes<typename K::Column::Lane>;

/** For each border type, the indices with which vec_permute extrapolates a register of T. Lane i of the
result is column First + i, where the register holds columns 0 to kRegisterLanes<T> - 1. */
template <class T, int First>
constexpr auto kBorderIndices = [] {
    constexpr int kCount = kRegisterLanes<T>;
    std::array<std::array<LaneIndex<T>, kCount>, BORDER_REFLECT_101 + 1> indices{};
    for (int i = 0; i < kCount; ++i)
    {
        const int column = First + i, nearest = std::clamp(column, 0, kCount - 1),
                  distance = column - nearest;
        const int outward = (distance > 0) - (distance < 0);
        const auto set = [&](int border, int index) {
            indices[border][i] = static_cast<LaneIndex<T>>(index);
        };
        set(BORDER_CONSTANT, distance == 0 ? column : -1);
        set(BORDER_REPLICATE, nearest);
        set(BORDER_REFLECT, nearest - distance + outward);
        set(BORDER_REFLECT_101, nearest - distance);
    }
    return indices;
}();

//! Moves one block of rows from left to right.
template <SlidingKernel K>
class SlidingBlock
{
public:
    FT_INLINE SlidingBlock(const K& kernel, const Band& band, int top) : kernel_(kernel), block_(band, top) {}

    FT_INLINE void run(ptrdiff_t width, const RowEnds ends)
    {
        const ptrdiff_t lastColumn = width - kLanes,
                        lastInteriorColumn = lastColumn - (ends.extrapolatesRight ? kRadius : 0);
        ptrdiff_t x = 0;
        if (ends.extrapolatesLeft)
            startAtEdge(ends.border);
        else
            startAt(0);
        for (; x + kOverrun <= lastInteriorColumn; x += kLanes)
        {
            block_.setColumns(x + kRadius + kOverrun, x);
            advanceInterior();
        }

        // The last one or two vectors load no column beyond those that they need, which leaves no carries.
        for (bool hasCarries = true; x < width; x += kLanes, hasCarries = false)
        {
            const ptrdiff_t start = x >= lastColumn ? lastColumn : std::min(x, lastInteriorColumn);
            if (std::exchange(x, start) != start || !hasCarries)
                startAt(x);
            if (x > lastInteriorColumn)
                return finishAtEdge(x, ends.border);
            block_.setColumns(x + kRadius, x);
            kernel_.forEachColumnResult(block_, [&](int y, const Column& last) {
                storeAndAdvance(y, vec_extract<kOverrun, Column>(last, last));
            });
        }
    }

private:
    using Column = typename K::Column;
    using Lane = typename Column::Lane;
    using Carry = ft_vector<Lane>;
    static constexpr int kLanes = Column::lanes, kRadius = K::kShape.radius.x;

    //! How many more columns an iteration loads than its output needs.
    static constexpr int kOverrun = Carry::lanes - 2 * kRadius;

    FT_INLINE void startAt(ptrdiff_t x)
    {
        block_.setColumns(x - kRadius, x);
        kernel_.forEachColumnResult(block_, [&](int y, const Column& columns) {
            carries_[y] = vec_extract<0, Carry>(columns, columns);
        });
    }

    FT_INLINE void startAtEdge(int border)
    {
        block_.setColumns(0, 0);
        kernel_.forEachColumnResult(block_, [&](int y, const Column& columns) {
            carries_[y] = extrapolate<-kRadius>(vec_extract<0, Carry>(columns, columns), border);
        });
    }

    FT_INLINE void advanceInterior()
    {
        if constexpr (K::kHasLongDependencyChain)
        {
            Column next[K::kShape.rowCount];
            kernel_.forEachColumnResult(block_, [&](int y, const Column& columns) { next[y] = columns; });
            FT_UNROLL
            for (int y = 0; y < K::kShape.rowCount; ++y)
                storeAndAdvance(y, next[y]);
        }
        else
            kernel_.forEachColumnResult(block_, [&](int y, const Column& next) { storeAndAdvance(y, next); });
    }

    FT_INLINE void finishAtEdge(ptrdiff_t x, int border)
    {
        constexpr int kFirst = Carry::lanes - kRadius, kLastRegister = kLanes - Carry::lanes;
        block_.setColumns(x, x);
        kernel_.forEachColumnResult(block_, [&](int y, const Column& columns) {
            const Carry edge =
                extrapolate<kFirst>(vec_extract<kLastRegister, Carry>(columns, columns), border);
            if constexpr (kLastRegister == 0)
                storeAndAdvance(y, edge);
            else
                storeAndAdvance(
                    y, vec_extract<0, Column>(
                           vec_extract<kFirst, ft_vector<Lane, kLastRegister>>(columns, columns), edge));
        });
    }

    template <int First>
    static FT_INLINE Carry extrapolate(const Carry& columns, int border)
    {
        return vec_permute(columns, kBorderIndices<Lane, First>[border].data());
    }

    FT_INLINE void storeAndAdvance(int y, const Column& next)
    {
        [&]<int... I>(std::integer_sequence<int, I...>) {
            const Column window[] = {vec_extract<I, Column>(carries_[y], next)...};
            kernel_.storeRow(block_, y, window + kRadius);
        }(std::make_integer_sequence<int, 2 * kRadius + 1>());
        carries_[y] = vec_extract<kLanes, Carry>(carries_[y], next);
    }

    const K& kernel_;
    RowBlock<K::kShape> block_;
    Carry carries_[K::kShape.rowCount]; //!< one register of columns, from kRadius before the output vector
};

template <SlidingKernel K>
FT_KERNEL void runSlidingKernel(const Band& band, const void* parameters)
{
    const K kernel(*static_cast<const typename K::Parameters*>(parameters));
    for (int top = 0; top < band.rowCount; top += K::kShape.rowCount)
        SlidingBlock<K>(kernel, band, top).run(band.width, band.ends);
}

//! A sliding kernel must be linear, so that extrapolating its column results equals extrapolating the source.
template <SlidingKernel K>
consteval Kernel describeSlidingKernel()
{
    Kernel kernel = describeKernel<K>(runSlidingKernel<K>);
    kernel.canExtrapolate = true;
    return kernel;
}

} // namespace cv::ftdsp::FT_TARGET

#endif
