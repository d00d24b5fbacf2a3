// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_CONVOLVE_HPP
#define OPENCV_FTDSP_SEPARABLE_CONVOLVE_HPP

// The separable convolution, for every target, depth and size. Include a backend of the dialect first.

#include "kernels.hpp"
#include "scale_delta_epilogue.hpp"

namespace cv::ftdsp::FT_TARGET {

//! The taps of one axis, as weights for vectors of type V.
template <Vector V, AxisShape Shape>
class AxisFilter
{
public:
    FT_INLINE explicit AxisFilter(const Taps* taps)
    {
        if constexpr (Shape.radius == kAnyRadius)
        {
            radius_ = taps->radius;
            for (int i = 0; i <= radius_; ++i)
                weights_[i] = static_cast<Lane>(taps->weights[i]);
        }
        else if constexpr (Shape.radius > 0)
        {
            FT_UNROLL
            for (int i = kFirstTap; i <= Shape.radius - Shape.outerTapIsOne; ++i)
                weights_[i] = vec_svbcast<V>(taps->weights[i]);
        }
    }

    /** Returns the weighted sum of getSample(-radius) to getSample(radius).

    Opposite taps have weights of equal magnitude, so their samples are added or subtracted first. That
    happens in the samples' own lane type, which halves the conversions of integers. */
    template <class GetSample>
    FT_INLINE V convolve(const GetSample& getSample) const
    {
        const auto getTerm = [&](int i) {
            if (i == 0)
                return vec_cvt<Lane>(getSample(0));
            const auto before = getSample(-i), after = getSample(i);
            return vec_cvt<Lane>(Shape.symmetry == Symmetry::Symmetric ? after + before : after - before);
        };
        if constexpr (Shape.radius == kAnyRadius)
        {
            V sum = getTerm(kFirstTap) * vec_svbcast<V>(weights_[kFirstTap]);
            for (int i = kFirstTap + 1; i <= radius_; ++i, vec_loop_end())
                sum = vec_mula16(getTerm(i), vec_svbcast<V>(weights_[i]), sum);
            return sum;
        }
        else
        {
            V sum = getTerm(Shape.radius);
            if constexpr (!Shape.outerTapIsOne)
                sum = sum * weights_[Shape.radius];
            FT_UNROLL
            for (int i = kFirstTap; i < Shape.radius; ++i)
                sum = vec_mula16(getTerm(i), weights_[i], sum);
            return sum;
        }
    }

    //! Calls visit(y, sum) for RowCount consecutive rows, and getRow(y) once for each row that they reach.
    template <int RowCount, class GetRow, class Visit>
    FT_INLINE void convolveRows(const GetRow& getRow, const Visit& visit) const
    {
        if constexpr (Shape.radius == kAnyRadius) // too many rows for the registers
        {
            for (int y = 0; y < RowCount; ++y)
                visit(y, convolve([&](int i) { return getRow(y + i); }));
        }
        else
        {
            V rows[RowCount + 2 * Shape.radius];
            FT_UNROLL
            for (int y = -Shape.radius; y < RowCount + Shape.radius; ++y)
            {
                rows[y + Shape.radius] = getRow(y);
                if (y >= Shape.radius)
                    visit(y - Shape.radius, convolve([&](int i) { return rows[y + i]; }));
            }
        }
    }

private:
    using Lane = typename V::Lane;
    static constexpr int kFirstTap = Shape.symmetry == Symmetry::Antisymmetric ? 1 : 0;

    int radius_ = Shape.radius;
    std::conditional_t<Shape.radius == kAnyRadius, Lane[kMaxRadius + 1],
                       V[Shape.radius + 1 + (Shape.radius < 0)]>
        weights_;
};

/** A separable filter. For d/dx at ksize 3:

    | -1  0  1 |     | 1 |
    | -2  0  2 |  =  | 2 | x | -1  0  1 |
    | -1  0  1 |     | 1 |

Each source row of a block is summed horizontally once, and those sums are summed vertically. The rows that
two blocks share are summed twice, which costs less than storing and reloading their sums. */
template <KernelShape Shape>
class SeparableKernel
{
    using Source = ElementOf<Shape.srcDepth>;
    using Lane = LaneOf<Shape.sumDepth>;

    // A loop over the taps needs four independent sums to hide its latency. Five row sums of two registers
    // each would leave too few of 16 registers for the weights.
    static constexpr bool kLoopsOverTaps =
        Shape.row.radius == kAnyRadius || Shape.column.radius == kAnyRadius;
    static constexpr bool kIsTall = Shape.column.radius >= 2 && kRegisterCount <= 16;
    static constexpr int kLanes =
        kLoopsOverTaps && kHasDataCache ? 4 * kRegisterLanes<Lane> : getLaneCount<Lane>(kIsTall ? 1 : 2);

    using Sum = ft_vector<Lane, kLanes>;
    using Sample =
        std::conditional_t<std::is_integral_v<Source> && !std::is_integral_v<Lane>, WithLane<int, Sum>, Sum>;

public:
    using Parameters = SeparableParameters;
    using Destination = ElementOf<Shape.dstDepth>;
    static constexpr BlockShape kShape{.lanes = kLanes,
                                       .rowCount = Shape.column.radius == 0          ? 1
                                                   : kIsTall && Shape.row.radius > 0 ? 2 * kBlockRowCount
                                                                                     : kBlockRowCount,
                                       .radius = {Shape.row.radius, Shape.column.radius}};

    FT_INLINE explicit SeparableKernel(const Parameters& parameters)
        : rowFilter_(parameters.row), columnFilter_(parameters.column),
          epilogue_(parameters.scale, parameters.delta),
          dilation_(Shape.row.radius == 0 ? 1 : parameters.row->dilation)
    {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        const auto sumRow = [&](int y) {
            return rowFilter_.convolve(
                [&](int i) { return block.template load<Sample, Source>(y, i * dilation_); });
        };
        columnFilter_.template convolveRows<kShape.rowCount>(
            sumRow, [&](int y, const Sum& sum) { block.template store<Destination>(epilogue_(sum), y); });
    }

private:
    AxisFilter<Sum, Shape.row> rowFilter_;
    AxisFilter<Sum, Shape.column> columnFilter_;
    ScaleDeltaEpilogue<Sum, Destination, Shape.isScaled> epilogue_;
    int dilation_;
};

} // namespace cv::ftdsp::FT_TARGET

#endif
