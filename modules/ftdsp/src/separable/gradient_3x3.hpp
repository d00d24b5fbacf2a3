// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_GRADIENT_3X3_HPP
#define OPENCV_FTDSP_SEPARABLE_GRADIENT_3X3_HPP

// The two sources of first derivatives for a kernel that combines them. Include a backend of the dialect
// first.
//
// Each has a Lane type, a radius and a plane count, and forEachRow(block, visit) calls visit(y, dx, dy).

#include "../stencil/row_block.hpp"

namespace cv::ftdsp::FT_TARGET {

/** Computes both 3x3 Sobel derivatives from the image:

         | -1  0  1 |         | -1 -2 -1 |
    dx = | -2  0  2 |    dy = |  0  0  0 |
         | -1  0  1 |         |  1  2  1 |

Both are sums of differences between opposite pixels, so the rounding error is relative to the gradient,
however large the pixels are. For CV_8U they are at most 4 x 255, which fits 16-bit lanes. */
template <class Source>
struct Gradient3x3
{
    using V = ft_vector<std::conditional_t<std::is_integral_v<Source>, ShortLane, Source>,
                        getLaneCount<std::conditional_t<std::is_integral_v<Source>, ShortLane, Source>>(1)>;

    static consteval BlockShape getShape(int dstPlaneCount)
    {
        return {
            .lanes = V::lanes, .rowCount = kBlockRowCount, .radius = {1, 1}, .dstPlaneCount = dstPlaneCount};
    }

    template <class Block, class Visit>
    FT_INLINE static void forEachRow(const Block& block, const Visit& visit)
    {
        V left[Block::rowCount + 2], center[Block::rowCount + 2], right[Block::rowCount + 2];
        FT_UNROLL
        for (int i = 0; i < Block::rowCount + 2; ++i)
        {
            left[i] = block.template load<V, Source>(i - 1, -1);
            center[i] = block.template load<V, Source>(i - 1, 0);
            right[i] = block.template load<V, Source>(i - 1, 1);
            if (i < 2)
                continue;
            const V diagonal = right[i] - left[i - 2], antidiagonal = right[i - 2] - left[i];
            const V horizontal = right[i - 1] - left[i - 1], vertical = center[i] - center[i - 2];
            visit(i - 2, (diagonal + antidiagonal) + (horizontal + horizontal),
                  (diagonal - antidiagonal) + (vertical + vertical));
        }
    }
};

//! Reads the derivatives that an earlier stage wrote as two planes of T.
template <class T>
struct StoredGradient
{
    using V = ft_vector<std::conditional_t<std::is_integral_v<T>, ShortLane, T>,
                        getLaneCount<std::conditional_t<std::is_integral_v<T>, ShortLane, T>>(2)>;

    static consteval BlockShape getShape(int dstPlaneCount)
    {
        return {.lanes = V::lanes, .srcPlaneCount = 2, .dstPlaneCount = dstPlaneCount};
    }

    template <class Block, class Visit>
    FT_INLINE static void forEachRow(const Block& block, const Visit& visit)
    {
        visit(0, block.template load<V, T>(0, 0, 0), block.template load<V, T>(0, 0, 1));
    }
};

//! Multiplies two floating-point vectors by a power of two, so that their squares neither overflow nor
//! underflow.
template <Vector V>
class RangeReduction
{
public:
    FT_INLINE RangeReduction(const V& x, const V& y)
    {
        const V largest = vec_max(vec_abs(x), vec_abs(y));
        isLarge_ = vec_gt(largest, vec_svbcast<V>(kLimit));
        isSmall_ = vec_lt(largest, vec_svbcast<V>(1 / kLimit));
    }

    FT_INLINE V reduce(const V& v) const { return v * select(1 / kFactor, kFactor); }
    FT_INLINE V restore(const V& v) const { return v * select(kFactor, 1 / kFactor); }

private:
    static constexpr bool kIsDouble = sizeof(typename V::Lane) == sizeof(double);
    static constexpr double kLimit = kIsDouble ? 0x1p400 : 0x1p45, kFactor = kIsDouble ? 0x1p700 : 0x1p96;

    FT_INLINE V select(double ifLarge, double ifSmall) const
    {
        return vec_sel(isLarge_, vec_svbcast<V>(ifLarge),
                       vec_sel(isSmall_, vec_svbcast<V>(ifSmall), vec_svbcast<V>(1)));
    }

    V isLarge_, isSmall_;
};

//! sqrt(x^2 + y^2), over the whole range of the lanes.
template <Vector V>
FT_INLINE auto computeHypot(const V& x, const V& y)
{
    if constexpr (std::is_integral_v<typename V::Lane>)
    {
        const auto realX = vec_cvt<float>(x), realY = vec_cvt<float>(y);
        return vec_sqrt(vec_mula(realX, realX, realY * realY));
    }
    else
    {
        const V square = vec_mula(x, x, y * y), isZero = vec_eq(vec_or(x, y), vec_svbcast<V>(0));
        const V isNormal =
            vec_and(vec_gt(square, vec_svbcast<V>(0x1p-100)), vec_lt(square, vec_svbcast<V>(0x1p126)));
        if (!vec_any(vec_not(vec_or(isNormal, isZero))))
            return vec_sqrt(square);
        const RangeReduction<V> range(x, y);
        const V reducedX = range.reduce(x), reducedY = range.reduce(y);
        return range.restore(vec_sqrt(vec_mula(reducedX, reducedX, reducedY * reducedY)));
    }
}

} // namespace cv::ftdsp::FT_TARGET

#endif
