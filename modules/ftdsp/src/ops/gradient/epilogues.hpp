// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_GRADIENT_EPILOGUES_HPP
#define OPENCV_FTDSP_OPS_GRADIENT_EPILOGUES_HPP

// What the edge functions compute from dx and dy. Include a backend of the dialect first.

#include "kernels.hpp"

#include "../../separable/gradient_3x3.hpp"

#include <cfloat>
#include <numbers>

namespace cv::ftdsp::FT_TARGET {

//! The L1 norm of 16-bit derivatives still fits 16 bits: it is at most 2 x 255 x 48, at ksize 5.
template <bool IsL2, Vector V>
FT_INLINE auto computeMagnitude(const V& dx, const V& dy)
{
    if constexpr (IsL2)
        return computeHypot(dx, dy);
    else
        return vec_abs(dx) + vec_abs(dy);
}

//! Returns the largest Lane that is at most `threshold`. A magnitude exceeds either one exactly if it exceeds
//! both.
template <class Lane>
Lane roundDown(double threshold)
{
    if constexpr (std::is_integral_v<Lane>)
        return static_cast<Lane>(std::clamp<double>(std::floor(threshold), -1, SHRT_MAX));
    else
    {
        const auto nearest = static_cast<Lane>(threshold);
        return nearest > threshold ? std::nextafter(nearest, Lane(-INFINITY)) : nearest;
    }
}

//! Returns both derivatives as floats with the same ratio, of which the larger is zero or a normal number.
template <Vector V>
FT_INLINE auto reduceToFloat(const V& dx, const V& dy)
{
    using Lane = typename V::Lane;
    if constexpr (std::is_integral_v<Lane>)
        return std::pair(vec_cvt<float>(dx), vec_cvt<float>(dy));
    else if constexpr (std::is_same_v<Lane, float>)
    {
        const RangeReduction<V> range(dx, dy);
        return std::pair(range.reduce(dx), range.reduce(dy));
    }
    else
    {
        const V largest = vec_min(vec_max(vec_max(vec_abs(dx), vec_abs(dy)), vec_svbcast<V>(DBL_TRUE_MIN)),
                                  vec_svbcast<V>(DBL_MAX));
        return std::pair(vec_cvt<float>(vec_div(dx, largest)), vec_cvt<float>(vec_div(dy, largest)));
    }
}

//! atan2(dy, dx) from 0 to 2 pi: an arctangent within the first octant, mirrored into the right one.
template <Vector V>
FT_INLINE V computeDirection(const V& dx, const V& dy)
{
    // The minimax odd polynomial of degree 9 for atan on [0, 1], highest power first.
    constexpr double kCoefficients[] = {0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660};
    using std::numbers::pi;

    const V zero = vec_svbcast<V>(0), isLeft = vec_lt(dx, zero), isUp = vec_lt(dy, zero);
    const V absDx = vec_abs(dx), absDy = vec_abs(dy), swapAxes = vec_gt(absDy, absDx);
    // Each reflection negates the slope, so that one addition to the nearest axis follows the polynomial.
    const V sign = vec_and(vec_xor(vec_xor(isLeft, isUp), swapAxes), vec_svbcast<V>(-0.));
    const V slope = vec_div(vec_xor(vec_sel(swapAxes, absDx, absDy), sign),
                            vec_max(vec_svbcast<V>(FLT_MIN), vec_sel(swapAxes, absDy, absDx)));
    const V axis = vec_sel(swapAxes, vec_svbcast<V>(pi / 2), vec_and(isLeft, vec_svbcast<V>(pi)));
    const V nearestAxis = vec_sel(isUp, vec_svbcast<V>(2 * pi) - axis, axis);

    const V square = slope * slope;
    V polynomial = vec_svbcast<V>(kCoefficients[0]);
    FT_UNROLL
    for (int i = 1; i < 5; ++i)
        polynomial = vec_mula(polynomial, square, vec_svbcast<V>(kCoefficients[i]));
    return vec_mula(polynomial, slope, nearestAxis);
}

//! Gradient is Gradient3x3 or StoredGradient.
template <class Gradient, GradientOutput Output>
class GradientKernel
{
    using enum GradientOutput;
    using V = typename Gradient::V;
    static constexpr bool kIsL2 = Output == MagnitudeL2 || Output == ThresholdL2;
    static constexpr bool kIsThreshold = Output == ThresholdL1 || Output == ThresholdL2;
    using Magnitude = decltype(computeMagnitude<kIsL2>(V(), V()));

public:
    using Parameters = GradientParameters;
    using Destination = std::conditional_t<
        kIsThreshold, uchar,
        std::conditional_t<Output == Derivatives && std::is_integral_v<typename V::Lane>, short, float>>;
    static constexpr BlockShape kShape = Gradient::getShape(Output == Derivatives ? 2 : 1);

    FT_INLINE explicit GradientKernel(const Parameters& parameters)
    {
        if constexpr (kIsThreshold)
        {
            threshold_ = vec_svbcast<Magnitude>(roundDown<typename Magnitude::Lane>(parameters.threshold));
            edgeValue_ = vec_svbcast<Magnitude>(UCHAR_MAX);
        }
    }

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        Gradient::forEachRow(block, [&](int y, const V& dx, const V& dy) {
            if constexpr (Output == Derivatives)
            {
                block.template store<Destination>(dx, y, 0);
                block.template store<Destination>(dy, y, 1);
            }
            else if constexpr (Output == Direction)
            {
                const auto [realDx, realDy] = reduceToFloat(dx, dy);
                block.template store<float>(computeDirection(realDx, realDy), y);
            }
            else if constexpr (kIsThreshold)
                block.template store<uchar>(
                    vec_and(vec_gt(computeMagnitude<kIsL2>(dx, dy), threshold_), edgeValue_), y);
            else
                block.template store<float>(computeMagnitude<kIsL2>(dx, dy), y);
        });
    }

private:
    Magnitude threshold_, edgeValue_;
};

} // namespace cv::ftdsp::FT_TARGET

#endif
