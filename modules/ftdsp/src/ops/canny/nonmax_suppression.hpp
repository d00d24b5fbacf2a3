// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_CANNY_NONMAX_SUPPRESSION_HPP
#define OPENCV_FTDSP_OPS_CANNY_NONMAX_SUPPRESSION_HPP

// The two vector stages of Canny's detector. Include a backend of the dialect first.

#include "kernels.hpp"

#include "../../separable/gradient_3x3.hpp"

namespace cv::ftdsp::FT_TARGET {

//! |dx| + |dy|, or dx^2 + dy^2, in lanes of Magnitude.
template <class Magnitude, bool IsL2, Vector V>
FT_INLINE auto computeCannyMagnitude(const V& dx, const V& dy)
{
    const auto x = vec_cvt<Magnitude>(dx), y = vec_cvt<Magnitude>(dy);
    if constexpr (IsL2)
        return vec_mula16(x, x, y * y);
    else
        return vec_abs(x) + vec_abs(y);
}

template <class Block, Vector M, Vector V>
FT_INLINE void storeCannyPlanes(const Block& block, int y, const M& magnitude, const V& dx, const V& dy)
{
    block.template store<typename M::Lane>(magnitude, y, kMagnitudePlane);
    block.template store<ShortLane>(dx, y, kDxPlane);
    block.template store<ShortLane>(dy, y, kDyPlane);
}

template <class Magnitude, bool IsL2>
struct Magnitude3x3Kernel
{
    using Gradient = Gradient3x3<uchar>;
    using Parameters = MagnitudeParameters;
    using Destination = Magnitude;
    static constexpr BlockShape kShape = Gradient::getShape(kCannyPlaneCount);

    FT_INLINE explicit Magnitude3x3Kernel(const Parameters& /*parameters*/) {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        Gradient::forEachRow(block, [&](int y, const auto& dx, const auto& dy) {
            storeCannyPlanes(block, y, computeCannyMagnitude<Magnitude, IsL2>(dx, dy), dx, dy);
        });
    }
};

//! Keeps the derivatives of the channel with the largest magnitude. The lowest channel wins a tie.
template <class Magnitude, bool IsL2>
struct StrongestChannelKernel
{
    using V = ft_vector<ShortLane, getLaneCount<ShortLane>(sizeof(Magnitude) == sizeof(short) ? 2 : 1)>;
    using Parameters = MagnitudeParameters;
    using Destination = Magnitude;
    static constexpr BlockShape kShape{
        .lanes = V::lanes, .srcPlaneCount = kDynamic, .dstPlaneCount = kCannyPlaneCount};

    FT_INLINE explicit StrongestChannelKernel(const Parameters& parameters) : channels(parameters.channels) {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        const auto load = [&](int plane) { return block.template load<V, short>(0, 0, plane); };
        V dx = load(0), dy = load(channels);
        auto magnitude = computeCannyMagnitude<Magnitude, IsL2>(dx, dy);
        for (int c = 1; c < channels; ++c, vec_loop_end())
        {
            const V otherDx = load(c), otherDy = load(channels + c);
            const auto other = computeCannyMagnitude<Magnitude, IsL2>(otherDx, otherDy);
            const V isLarger = vec_cvt<ShortLane>(vec_gt(other, magnitude));
            magnitude = vec_max(magnitude, other);
            dx = vec_sel(isLarger, otherDx, dx);
            dy = vec_sel(isLarger, otherDy, dy);
        }
        storeCannyPlanes(block, 0, magnitude, dx, dy);
    }

    int channels;
};

/** Keeps the pixels whose magnitude m is a maximum along the gradient, with OpenCV's rules for ties:

    horizontal sector            m > left        and  m >= right
    vertical sector              m > above       and  m >= below
    dx and dy of the same sign   m > above-left  and  m > below-right
    otherwise                    m > above-right and  m > below-left

For integers, m >= n is m > n - 1. So each sector yields one bound, and one comparison tests it. */
template <class Magnitude>
class SuppressionKernel
{
    using V = ft_vector<ShortLane, std::max(32, getLaneCount<ShortLane>(2))>;
    using M = WithLane<Magnitude, V>;

public:
    using Parameters = Thresholds;
    using Destination = Bit;
    static constexpr BlockShape kShape{
        .lanes = V::lanes, .radius = {1, 1}, .srcPlaneCount = kCannyPlaneCount, .dstPlaneCount = 2};

    FT_INLINE explicit SuppressionKernel(const Thresholds& thresholds)
        : low_(broadcastThreshold(thresholds.low)), high_(broadcastThreshold(thresholds.high))
    {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        const M magnitude = block.template load<M, Magnitude>(0, 0, kMagnitudePlane);
        M isCandidate = vec_gt(magnitude, low_);
        if (vec_any(isCandidate))
            isCandidate = vec_and(isCandidate, vec_gt(magnitude, computeBound(block)));
        const M isEdge = vec_and(isCandidate, vec_gt(magnitude, high_));
        block.template store<Bit>(vec_xor(isCandidate, isEdge), 0, 0);
        block.template store<Bit>(isEdge, 0, 1);
    }

private:
    FT_INLINE static M broadcastThreshold(int threshold)
    {
        return vec_svbcast<M>(std::clamp<int>(threshold, -1, std::numeric_limits<Magnitude>::max()));
    }

    FT_INLINE M computeBound(const RowBlock<kShape>& block) const
    {
        const V dx = block.template load<V, ShortLane>(0, 0, kDxPlane),
                dy = block.template load<V, ShortLane>(0, 0, kDyPlane);
        const V absDx = vec_abs(dx), absDy = vec_abs(dy);

        // OpenCV compares |dy| with |dx| tan(22.5 degrees), and with 2 |dx| more, at 15 fraction bits. The
        // second difference can wrap only in the horizontal sector, which takes precedence.
        const V lowerLimit = vec_mulh16(absDx, tangent_);
        const M isSteep = vec_cvt<Magnitude>(vec_gt(absDy, lowerLimit));
        const M isVertical = vec_cvt<Magnitude>(vec_gt(absDy - absDx - lowerLimit, absDx));
        const M hasOppositeSigns = vec_cvt<Magnitude>(vec_shfar(15, vec_xor(dx, dy)));

        const auto load = [&](int y, int x) {
            return block.template load<M, Magnitude>(y, x, kMagnitudePlane);
        };
        const M diagonal =
            vec_sel(hasOppositeSigns, vec_max(load(-1, 1), load(1, -1)), vec_max(load(-1, -1), load(1, 1)));
        const M steep = vec_sel(isVertical, vec_max(load(-1, 0), load(1, 0) - one_), diagonal);
        return vec_sel(isSteep, steep, vec_max(load(0, -1), load(0, 1) - one_));
    }

    M low_, high_, one_ = vec_svbcast<M>(1);
    V tangent_ = vec_svbcast<V>(2 * 13573);
};

} // namespace cv::ftdsp::FT_TARGET

#endif
