// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_CONVOLVE_SLIDING_HPP
#define OPENCV_FTDSP_SEPARABLE_CONVOLVE_SLIDING_HPP

// The separable convolution of one channel, columns first. Include a backend of the dialect first.

#include "convolve.hpp"

#include "../stencil/sliding_columns.hpp"

namespace cv::ftdsp::FT_TARGET {

template <KernelShape Shape>
class SlidingSeparableKernel
{
    using Source = ElementOf<Shape.srcDepth>;
    using Lane = LaneOf<Shape.sumDepth>;
    // Up to ksize 7, the sums of a column of CV_8U fit 16 bits.
    using ColumnLane =
        std::conditional_t<Shape.srcDepth == CV_8U && Shape.column.radius <= 3, ShortLane, Lane>;

    // Two registers overlap their latencies, and fill one register of a narrower destination.
    static constexpr bool kIsWide = sizeof(ElementOf<Shape.dstDepth>) < sizeof(ColumnLane) ||
                                    (std::is_floating_point_v<ColumnLane> && Shape.column.radius == 1);
    using ColumnSum = ft_vector<ColumnLane, getLaneCount<ColumnLane>(kIsWide ? 2 : 1)>;

public:
    using Parameters = SeparableParameters;
    using Destination = ElementOf<Shape.dstDepth>;
    using Column = WithLane<Lane, ColumnSum>;
    static constexpr BlockShape kShape{.lanes = Column::lanes,
                                       .rowCount = kBlockRowCount,
                                       .radius = {Shape.row.radius, Shape.column.radius}};
    static constexpr bool kHasLongDependencyChain = Shape.row.radius >= 3 ||
                                                    sizeof(Destination) > sizeof(ColumnLane);

    FT_INLINE explicit SlidingSeparableKernel(const Parameters& parameters)
        : columnFilter_(parameters.column), rowFilter_(parameters.row),
          epilogue_(parameters.scale, parameters.delta)
    {}

    template <class Visit>
    FT_INLINE void forEachColumnResult(const RowBlock<kShape>& block, const Visit& visit) const
    {
        columnFilter_.template convolveRows<kShape.rowCount>(
            [&](int y) { return block.template load<ColumnSum, Source>(y); },
            [&](int y, const ColumnSum& sum) { visit(y, vec_cvt<Lane>(sum)); });
    }

    FT_INLINE void storeRow(const RowBlock<kShape>& block, int y, const Column* window) const
    {
        block.template store<Destination>(epilogue_(rowFilter_.convolve([&](int i) { return window[i]; })),
                                          y);
    }

private:
    AxisFilter<ColumnSum, Shape.column> columnFilter_;
    AxisFilter<Column, Shape.row> rowFilter_;
    ScaleDeltaEpilogue<Column, Destination, Shape.isScaled> epilogue_;
};

template <KernelShape Shape>
consteval Kernel describeSeparableKernel()
{
    if constexpr (Shape.sumsColumnsFirst)
        return describeSlidingKernel<SlidingSeparableKernel<Shape>>();
    else
        return describeKernel<SeparableKernel<Shape>>();
}

} // namespace cv::ftdsp::FT_TARGET

#endif
