// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_ROW_LIST_HPP
#define OPENCV_FTDSP_STENCIL_ROW_LIST_HPP

// Builds the row lists of a Band, for every driver.

#include "pipeline.hpp"

namespace cv::ftdsp {

/** The rows of one run of a kernel.

If their count is no multiple of the kernel's block, the first row is listed repeatedly. The kernel then
writes meaningless values to that row before it writes the right ones, so it needs no loop for the remainder.
*/
struct BandRows
{
    BandRows(const Kernel& kernel, Range outputRows)
        : dst(outputRows), src(dst.start - kernel.radius.y, dst.end + kernel.radius.y),
          repeatCount(-dst.size() & (kernel.blockRowCount - 1))
    {}

    int getRowCount() const { return repeatCount + dst.size(); }

    Range dst, src;
    int repeatCount;
};

/** Lists `rows` of each plane in `list`, after repeatCount copies of the first.

listInside(plane, range, pointers) must list the rows that lie in the domain. The others follow the domain's
border, for which `zeros` is a constant row. */
template <class ListInside>
CV_ALWAYS_INLINE RowList listRows(Range rows, int repeatCount, int planeCount, const Domain& domain,
                                  uchar* zeros, uchar** list, const ListInside& listInside)
{
    const ptrdiff_t planeStep = repeatCount + rows.size();
    const Range parent = domain.y.getParentRange();
    const Range inside(std::max(rows.start, parent.start), std::min(rows.end, parent.end));
    for (int plane = 0; plane < planeCount; ++plane)
    {
        uchar** pointers = list + plane * planeStep + repeatCount;
        listInside(plane, inside, pointers + (inside.start - rows.start));
        // A reflected row is within the radius of an output row, so it is already in the list.
        const auto extrapolate = [&](int y) {
            pointers[y - rows.start] =
                domain.border == BORDER_CONSTANT
                    ? zeros
                    : pointers[domain.y.extrapolateIndex(y, domain.border) - rows.start];
        };
        for (int y = rows.start; y < inside.start; ++y)
            extrapolate(y);
        for (int y = inside.end; y < rows.end; ++y)
            extrapolate(y);
        if (repeatCount > 0)
            std::fill_n(pointers - repeatCount, repeatCount, pointers[0]);
    }
    return {.rows = list, .planeStep = planeStep, .offset = 0};
}

inline void fillRowPointers(uchar* firstRow, ptrdiff_t step, int count, uchar** pointers)
{
    // The pointer after the last row may lie outside the image, so the additions are on integers.
    auto address = reinterpret_cast<uintptr_t>(firstRow);
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i, address += step)
        pointers[i] = reinterpret_cast<uchar*>(address); // NOLINT(performance-no-int-to-ptr)
}

} // namespace cv::ftdsp

#endif
