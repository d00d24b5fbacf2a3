// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_ROW_BLOCK_HPP
#define OPENCV_FTDSP_STENCIL_ROW_BLOCK_HPP

// The loop that every kernel runs in. Include a backend of the dialect first.
//
// A kernel is a class that holds arithmetic only:
//
//     struct Negate
//     {
//         using Parameters = NoParameters;
//         using Destination = float;
//         static constexpr BlockShape kShape{.lanes = getLaneCount<float>(2)};
//
//         explicit Negate(const Parameters&);
//         void operator()(const RowBlock<kShape>& block) const;
//     };
//
// describeKernel<Negate>() turns it into what a Pipeline takes.

#include "pipeline.hpp"

#include "../dialect/vector.hpp"

namespace cv::ftdsp::FT_TARGET {

//! Stands for a radius or a plane count that is known only at run time.
constexpr int kDynamic = -1;

//! On the host, the rows that a 3x3 block reads and writes are few enough for the hardware prefetcher to
//! follow.
constexpr int kBlockRowCount = kHasDataCache ? 4 : 8;

//! The lanes of T in `registerCount` host registers, up to a cache line. The chip always uses its preferred
//! width.
template <class T>
consteval int getLaneCount(int registerCount)
{
    return kHasDataCache ? std::min(registerCount * kRegisterLanes<T>, kPreferredLanes<T>)
                         : kPreferredLanes<T>;
}

//! The type in which a kernel finds elements of T. A driver widens those that the target cannot address.
template <class T>
using Addressable = std::conditional_t<kHasNarrowAddressing || sizeof(T) >= sizeof(int), T, int>;

//! The Destination of a kernel that writes bitmaps.
struct Bit;

struct BlockShape
{
    int lanes;
    int rowCount = 1; //!< a power of two
    Radius radius = {};
    int srcPlaneCount = 1, dstPlaneCount = 1;
};

//! One vector's width of Shape.rowCount rows. Coordinates are relative to its first element.
template <BlockShape Shape>
class RowBlock
{
public:
    static constexpr int rowCount = Shape.rowCount;

    // Vector stores may alias the band's lists, so the compiler keeps only local copies in registers.
    FT_INLINE RowBlock(const Band& band, int y)
        : channels_(band.channels), srcList_(band.src.rows + y), srcPlaneStep_(band.src.planeStep),
          srcOffset_(band.src.offset), dstOffset_(band.dst.offset)
    {
        if constexpr (kCopiesSourceRows)
        {
            FT_UNROLL
            for (int i = 0; i < Shape.srcPlaneCount * kSourceRowCount; ++i)
                srcRows_[i] =
                    srcList_[i / kSourceRowCount * srcPlaneStep_ + i % kSourceRowCount - Shape.radius.y];
        }
        FT_UNROLL
        for (int i = 0; i < Shape.dstPlaneCount * rowCount; ++i)
            dstRows_[i] = band.dst.rows[i / rowCount * band.dst.planeStep + y + i % rowCount];
    }

    //! Sets the first element of the loads, and that of the stores.
    FT_INLINE void setColumns(ptrdiff_t srcX, ptrdiff_t dstX)
    {
        srcX_ = srcX;
        dstX_ = dstX;
    }

    //! Loads elements of T from `dx` pixels to the right in row y.
    template <Vector V, class T>
    FT_INLINE V load(int y, int dx = 0, int plane = 0) const
    {
        const uchar* row = kCopiesSourceRows ? srcRows_[plane * kSourceRowCount + y + Shape.radius.y]
                                             : srcList_[plane * srcPlaneStep_ + y];
        return vec_ld<V>(srcX_ + srcOffset_ + dx * channels_, reinterpret_cast<const Addressable<T>*>(row));
    }

    //! Stores elements of T, rounding and saturating. For Bit, `value` is the result of a comparison.
    template <class T, Vector V>
    FT_INLINE void store(const V& value, int y, int plane = 0) const
    {
        uchar* row = dstRows_[plane * rowCount + y];
        if constexpr (std::is_same_v<T, Bit>)
            vec_st_mask(value, dstX_ + dstOffset_, row);
        else
            vec_st(value, dstX_ + dstOffset_, reinterpret_cast<T*>(row));
    }

private:
    static constexpr bool kCopiesSourceRows = Shape.radius.y != kDynamic && Shape.srcPlaneCount != kDynamic;
    static constexpr int kSourceRowCount = rowCount + 2 * Shape.radius.y;

    ptrdiff_t srcX_ = 0, dstX_ = 0, channels_;
    const uchar* const* srcList_;
    ptrdiff_t srcPlaneStep_, srcOffset_, dstOffset_;
    const uchar* srcRows_[kCopiesSourceRows ? Shape.srcPlaneCount * kSourceRowCount : 1];
    uchar* dstRows_[Shape.dstPlaneCount * rowCount];
};

template <class K>
concept BlockKernel =
    requires(const K kernel, const RowBlock<K::kShape> block, const typename K::Parameters parameters) {
        typename K::Destination;
        K(parameters);
        kernel(block);
    };

//! Calls visit(x) for the vectors of a row, from left to right. The last vector overlaps the one before it.
template <int Lanes, class Visit>
FT_INLINE void forEachColumn(int width, const Visit& visit)
{
    const ptrdiff_t lastColumn = width - Lanes;
    for (ptrdiff_t x = 0;; x = std::min(x + Lanes, lastColumn))
    {
        visit(x);
        vec_loop_end();
        if (x == lastColumn)
            break;
    }
}

template <BlockKernel K>
FT_KERNEL void runKernel(const Band& band, const void* parameters)
{
    const K kernel(*static_cast<const typename K::Parameters*>(parameters));
    for (int y = 0; y < band.rowCount; y += K::kShape.rowCount)
    {
        RowBlock<K::kShape> block(band, y);
        forEachColumn<K::kShape.lanes>(band.width, [&](ptrdiff_t x) {
            block.setColumns(x, x);
            kernel(block);
        });
    }
}

//! An operation must replace a radius of kDynamic before it appends the kernel.
template <class K>
consteval Kernel describeKernel(decltype(Kernel::run) run = runKernel<K>)
{
    int dstDepth = kBitDepth;
    if constexpr (!std::is_same_v<typename K::Destination, Bit>)
        dstDepth = traits::Depth<typename K::Destination>::value;
    return {.run = run,
            .radius = K::kShape.radius,
            .lanes = K::kShape.lanes,
            .blockRowCount = K::kShape.rowCount,
            .dstDepth = dstDepth};
}

} // namespace cv::ftdsp::FT_TARGET

#endif
