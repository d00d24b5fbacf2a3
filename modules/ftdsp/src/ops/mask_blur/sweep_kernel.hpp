// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_SWEEP_KERNEL_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_SWEEP_KERNEL_HPP

// The blur's sweeps, for every target. Include a backend of the dialect first.
//
// The Laplacian at a pixel is the sum of (neighbor - center) over the valid pixels of its 3x3 window. Both
// stencils subtract before they add, so that the rounding error shrinks with the differences.

#include "planes.hpp"

namespace cv::ftdsp::mask_blur::FT_TARGET {

using namespace ftdsp::FT_TARGET;

/** The Laplacian where all eight neighbors are valid. With the second differences Dx and Dy, it is

    |  1  1  1 |
    |  1 -8  1 |  =  3 Dx + Dy (3 + Dx)
    |  1  1  1 |
*/
template <Vector V, class Real = V::Lane>
struct InteriorStencil
{
    FT_INLINE InteriorStencil(const Real* values, ptrdiff_t index, ptrdiff_t stride)
        : center(vec_ld<V>(index, values)), secondDiffX(computeSecondDiffX(values, index, center))
    {
        const V above = vec_ld<V>(index - stride, values);
        diffYAbove =
            vec_mula(center - above, three, secondDiffX - computeSecondDiffX(values, index - stride, above));
    }

    //! Returns the Laplacian at `index`, and moves down one row.
    FT_INLINE V advance(const Real* values, ptrdiff_t index, ptrdiff_t stride)
    {
        const V below = vec_ld<V>(index + stride, values);
        const V secondDiffBelow = computeSecondDiffX(values, index + stride, below);
        const V diffYBelow = vec_mula(below - center, three, secondDiffBelow - secondDiffX);
        const V laplacian = vec_mula(secondDiffX, three, diffYBelow - diffYAbove);
        center = vec_mov(below);
        secondDiffX = vec_mov(secondDiffBelow);
        diffYAbove = vec_mov(diffYBelow);
        return laplacian;
    }

    FT_INLINE static V computeSecondDiffX(const Real* values, ptrdiff_t index, const V& middle)
    {
        return (vec_ld<V>(index - 1, values) - middle) + (vec_ld<V>(index + 1, values) - middle);
    }

    V three = vec_svbcast<V>(3);
    V center, secondDiffX;
    V diffYAbove; //!< of (3 + Dx) values, between this row and the one above
};

//! The Laplacian next to an invalid pixel or the image's edge: a difference that is NaN is left out.
template <Vector V, class Real = V::Lane>
struct MaskedStencil
{
    FT_INLINE MaskedStencil(const Real* values, ptrdiff_t index, ptrdiff_t stride)
        : center(vec_ld<V>(index, values)), diffYAbove(zeroIfNan(center - vec_ld<V>(index - stride, values)))
    {}

    FT_INLINE V advance(const Real* values, ptrdiff_t index, ptrdiff_t stride)
    {
        const auto sumHorizontalNeighbors = [&](ptrdiff_t middle) {
            return zeroIfNan(vec_ld<V>(middle - 1, values) - center) +
                   zeroIfNan(vec_ld<V>(middle + 1, values) - center);
        };
        const V below = vec_ld<V>(index + stride, values), diffYBelow = zeroIfNan(below - center);
        const V laplacian =
            (sumHorizontalNeighbors(index - stride) + sumHorizontalNeighbors(index + stride)) +
            (sumHorizontalNeighbors(index) + (diffYBelow - diffYAbove));
        center = vec_mov(below);
        diffYAbove = vec_mov(diffYBelow);
        return laplacian;
    }

    FT_INLINE static V zeroIfNan(const V& value) { return vec_and(vec_eq(value, value), value); }

    V center, diffYAbove;
};

//! SweepCoefficients in vectors.
template <Vector V>
struct SweepVectors
{
    FT_INLINE explicit SweepVectors(const SweepCoefficients& coefficients)
        : sourceWeight(vec_svbcast<V>(coefficients.sourceWeight)),
          stepSize(vec_svbcast<V>(coefficients.stepSize))
    {}

    V sourceWeight, stepSize;
};

//! Sweeps one column of vectors, from planes.current to planes.next.
template <class Stencil, Recurrence R, Vector V, class Real>
FT_INLINE void sweepColumn(const Planes<Real>& planes, const SweepVectors<V>& coefficients, int x, Range rows)
{
    const ptrdiff_t stride = planes.stride, end = rows.end * stride + x;
    ptrdiff_t index = rows.start * stride + x;
    Stencil stencil(planes.current, index, stride);
    do
    {
        const V value = stencil.center, weight = vec_ld<V>(index, planes.weight);
        const V laplacian = stencil.advance(planes.current, index, stride);
        if constexpr (R == Recurrence::Jacobi)
            vec_st(vec_mula(weight, laplacian, value), index, planes.next);
        else
        {
            const V increment = vec_mula(weight, laplacian, vec_ld<V>(index, planes.increment));
            const V step = vec_mula(vec_ld<V>(index, planes.source), coefficients.sourceWeight, increment);
            vec_st(increment, index, planes.increment);
            if constexpr (R == Recurrence::Chebyshev)
                vec_st(vec_mula(step, coefficients.stepSize, value), index, planes.next);
            else
            {
                const V change = vec_mula(step, coefficients.stepSize, vec_ld<V>(index, planes.carry));
                const V sum = value + change;
                vec_st(sum, index, planes.next);
                vec_st(change - (sum - value), index, planes.carry);
            }
        }
        index += stride;
        vec_loop_end();
    } while (index != end);
}

} // namespace cv::ftdsp::mask_blur::FT_TARGET

#endif
