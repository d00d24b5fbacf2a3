// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_SETUP_KERNELS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_SETUP_KERNELS_HPP

// What prepares loaded planes for the sweeps, on every target. Include a backend of the dialect first.

#include "planes.hpp"

namespace cv::ftdsp::mask_blur::FT_TARGET {

using namespace ftdsp::FT_TARGET;

//! Sums a column of vectors and every pixel adjacent to it.
template <Vector V, class Real>
FT_INLINE V sumNeighborhood(const Real* plane, ptrdiff_t stride, int x, Range rows)
{
    V left = vec_svbcast<V>(0), right = left;
    for (ptrdiff_t index = (rows.start - 1) * stride + x; index <= rows.end * stride + x; index += stride)
    {
        left = left + vec_ld<V>(index - 1, plane);
        right = right + vec_ld<V>(index + 1, plane);
        vec_loop_end();
    }
    return left + right;
}

//! Returns whether a column of vectors needs MaskedStencil.
template <Vector V, class Real>
FT_INLINE bool isNearInvalidPixel(const Real* values, ptrdiff_t stride, int x, Range rows)
{
    const V sum = sumNeighborhood<V>(values, stride, x, rows);
    return vec_any(vec_not(vec_eq(sum, sum)));
}

//! Returns whether a column of vectors holds or touches a pixel that the blur changes.
template <Vector V, class Real>
FT_INLINE bool isNearActivePixel(const Real* weight, ptrdiff_t stride, int x, Range rows)
{
    const V zero = vec_svbcast<V>(0);
    return vec_any(vec_gt(vec_ld<V>(rows.start * stride + x, weight), zero)) ||
           vec_any(vec_gt(sumNeighborhood<V>(weight, stride, x, rows), zero));
}

//! loadWeights() assumes nine valid pixels in each window. This corrects a column of vectors for the true
//! count.
template <Vector V, class Real>
FT_INLINE void divideByValidCount(const Real* values, Real* weight, ptrdiff_t stride, int x, Range rows)
{
    const V one = vec_svbcast<V>(1), nine = vec_svbcast<V>(9);
    const auto countPixel = [&](ptrdiff_t index) {
        const V value = vec_ld<V>(index, values);
        return vec_and(vec_eq(value, value), one);
    };
    const auto countRow = [&](ptrdiff_t index) {
        return countPixel(index - 1) + countPixel(index) + countPixel(index + 1);
    };
    const ptrdiff_t first = rows.start * stride + x;
    V above = countRow(first - stride), center = countRow(first);
    for (ptrdiff_t index = first; index < rows.end * stride; index += stride)
    {
        const V below = countRow(index + stride);
        vec_st(vec_ld<V>(index, weight) * vec_div(nine, vec_max(above + center + below, one)), index, weight);
        above = vec_mov(center);
        center = vec_mov(below);
        vec_loop_end();
    }
}

//! Lowers the lanes of `lows` and raises those of `highs` to include the valid ones of `count` values.
template <Vector V, class Real>
FT_INLINE void accumulateRange(const Real* values, ptrdiff_t count, V& lows, V& highs)
{
    for (ptrdiff_t i = 0; i < count; i += V::lanes)
    {
        const V value = vec_ld<V>(i, values);
        lows = vec_sel(vec_lt(value, lows), value, lows);
        highs = vec_sel(vec_gt(value, highs), value, highs);
        vec_loop_end();
    }
}

//! Reduces the lanes of accumulateRange() to a range in the units of the source.
template <class Real>
ValueRange reduceRange(const Real* lows, const Real* highs, int laneCount)
{
    constexpr double kInverseScale = 1. / Scaling<Real>::kScale;
    return {.low = *std::min_element(lows, lows + laneCount) * kInverseScale,
            .high = *std::max_element(highs, highs + laneCount) * kInverseScale};
}

/** Subtracts `origin` from the source, and sets up the other planes for a sweep, at indices [first, end).

If `Resumes`, a pixel with a non-zero weight keeps the value and the increment that an earlier pass left. */
template <Vector V, bool Resumes, class Real>
FT_INLINE void initializeState(const Planes<Real> planes, ptrdiff_t first, ptrdiff_t end, double origin,
                               const SweepCoefficients& sweep)
{
    const V zero = vec_svbcast<V>(0), scaledOrigin = vec_svbcast<V>(origin * Scaling<Real>::kScale),
            inactiveFactor = vec_svbcast<V>(sweep.inactiveFactor);
    for (ptrdiff_t index = first; index < end; index += V::lanes)
    {
        const V source = vec_ld<V>(index, planes.source) - scaledOrigin;
        V value = source * inactiveFactor;
        V increment = zero; // NOLINT(performance-unnecessary-copy-initialization)
        if constexpr (Resumes)
        {
            const V isActive = vec_gt(vec_ld<V>(index, planes.weight), zero);
            value = vec_sel(isActive, vec_ld<V>(index, planes.current), value);
            increment = vec_and(isActive, vec_ld<V>(index, planes.increment));
        }
        vec_st(source, index, planes.source);
        vec_st(value, index, planes.current);
        vec_st(value, index, planes.next);
        vec_st(increment, index, planes.increment);
        if (planes.carry)
            vec_st(zero, index, planes.carry);
        vec_loop_end();
    }
}

} // namespace cv::ftdsp::mask_blur::FT_TARGET

#endif
