// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_CORNER_STRUCTURE_TENSOR_HPP
#define OPENCV_FTDSP_OPS_CORNER_STRUCTURE_TENSOR_HPP

// The structure tensor [a b; b c] and the corner responses. Include a backend of the dialect first.

#include "block_sums.hpp"

#include "../../separable/gradient_3x3.hpp"

#include <cfloat>

namespace cv::ftdsp::FT_TARGET {

//! Gradient is Gradient3x3 or StoredGradient.
template <class Gradient>
struct ProductsKernel
{
    using V = WithLane<float, typename Gradient::V>;
    using Parameters = CornerParameters;
    using Destination = float;
    static constexpr BlockShape kShape = Gradient::getShape(kTensorPlaneCount);

    FT_INLINE explicit ProductsKernel(const Parameters& parameters) : scale(vec_svbcast<V>(parameters.scale))
    {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        Gradient::forEachRow(block, [&](int y, const auto& unscaledDx, const auto& unscaledDy) {
            const V dx = vec_cvt<float>(unscaledDx) * scale, dy = vec_cvt<float>(unscaledDy) * scale;
            block.template store<float>(dx * dx, y, 0);
            block.template store<float>(dx * dy, y, 1);
            block.template store<float>(dy * dy, y, 2);
        });
    }

    V scale;
};

using TensorVector = ft_vector<float, getLaneCount<float>(1)>;

//! a c - b^2 - k (a + c)^2
struct HarrisResponse
{
    using V = TensorVector;
    static constexpr int kPlaneCount = 1;

    FT_INLINE explicit HarrisResponse(const CornerParameters& parameters)
        : minusK(vec_svbcast<V>(-parameters.k))
    {}

    template <class Store>
    FT_INLINE void operator()(const V& a, const V& b, const V& c, const Store& store) const
    {
        const V trace = a + c;
        store(vec_mula(minusK * trace, trace, a * c - b * b), 0);
    }

    V minusK;
};

//! (a + c) / 2 - sqrt(((a - c) / 2)^2 + b^2)
struct MinEigenvalueResponse
{
    using V = TensorVector;
    static constexpr int kPlaneCount = 1;

    FT_INLINE explicit MinEigenvalueResponse(const CornerParameters& /*parameters*/) {}

    template <class Store>
    FT_INLINE void operator()(const V& a, const V& b, const V& c, const Store& store) const
    {
        const V halfDifference = (a - c) * half;
        store((a + c) * half - vec_sqrt(vec_mula(halfDifference, halfDifference, b * b)), 0);
    }

    V half = vec_svbcast<V>(0.5);
};

struct EigenDecomposition
{
    using V = TensorVector;
    static constexpr int kPlaneCount = kEigenPlaneCount;

    FT_INLINE explicit EigenDecomposition(const CornerParameters& /*parameters*/) {}

    template <class Store>
    FT_INLINE void operator()(const V& a, const V& b, const V& c, const Store& store) const
    {
        const V half = vec_svbcast<V>(0.5), zero = vec_svbcast<V>(0);
        const V mean = (a + c) * half, halfDifference = (a - c) * half,
                radius = computeHypot(halfDifference, b);
        store(mean + radius, 0);
        store(mean - radius, 1);

        // The distances from an eigenvalue to a and c are radius +- |halfDifference|. Their product is b^2,
        // which gives the smaller one without cancellation.
        const V larger = radius + vec_abs(halfDifference);
        const V smaller = b * vec_div(b, vec_max(larger, vec_svbcast<V>(FLT_MIN)));
        const V isALarger = vec_gt(halfDifference, zero);
        const V firstMinusA = vec_sel(isALarger, smaller, larger),
                firstMinusC = vec_sel(isALarger, larger, smaller);
        storeEigenvector(b, firstMinusA, firstMinusC, [&](const V& v, int axis) { store(v, 2 + axis); });
        storeEigenvector(b, zero - firstMinusC, zero - firstMinusA,
                         [&](const V& v, int axis) { store(v, 4 + axis); });
    }

    //! Normalizes (b, eigenvalue - a), or (eigenvalue - c, b) if that is tiny, with OpenCV's limits and
    //! signs.
    template <class Store>
    FT_INLINE static void storeEigenvector(const V& b, const V& valueMinusA, const V& valueMinusC,
                                           const Store& store)
    {
        const V limit = vec_svbcast<V>(1e-4);
        const V isFirstTiny = vec_lt(vec_abs(b) + vec_abs(valueMinusA), limit);
        V x = vec_sel(isFirstTiny, valueMinusC, b), y = vec_sel(isFirstTiny, b, valueMinusA);
        const V inverseNorm =
            vec_div(vec_svbcast<V>(1), vec_abs(x) + vec_abs(y) + vec_svbcast<V>(FLT_EPSILON));
        x = x * inverseNorm;
        y = y * inverseNorm;
        const V length = vec_sqrt(vec_mula(x, x, vec_mula(y, y, vec_svbcast<V>(DBL_EPSILON))));
        store(vec_div(x, length), 0);
        store(vec_div(y, length), 1);
    }
};

//! Sums the products over a block of up to 3x3 pixels, and computes the response.
template <class Response, int BlockSize>
struct ResponseKernel
{
    using V = TensorVector;
    using Parameters = CornerParameters;
    using Destination = float;
    static constexpr int kRadius = BlockSize / 2;
    static constexpr BlockShape kShape{.lanes = V::lanes,
                                       .rowCount = kRadius > 0 ? kBlockRowCount : 1,
                                       .radius = {kRadius, kRadius},
                                       .srcPlaneCount = kTensorPlaneCount,
                                       .dstPlaneCount = Response::kPlaneCount};

    FT_INLINE explicit ResponseKernel(const Parameters& parameters) : response(parameters) {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        V rowSums[kShape.rowCount + BlockSize - 1][kTensorPlaneCount];
        FT_UNROLL
        for (int i = 0; i < kShape.rowCount + BlockSize - 1; ++i)
        {
            FT_UNROLL
            for (int plane = 0; plane < kTensorPlaneCount; ++plane)
                rowSums[i][plane] = addTerms(
                    [&](int x) { return block.template load<V, float>(i - kRadius, x - kRadius, plane); });
            const int y = i - (BlockSize - 1);
            if (y < 0)
                continue;
            const auto sumBlock = [&](int plane) {
                return addTerms([&](int row) { return rowSums[y + row][plane]; });
            };
            response(sumBlock(0), sumBlock(1), sumBlock(2),
                     [&](const V& value, int plane) { block.template store<float>(value, y, plane); });
        }
    }

    template <class GetTerm>
    FT_INLINE static V addTerms(const GetTerm& getTerm)
    {
        V sum = getTerm(0);
        FT_UNROLL
        for (int i = 1; i < BlockSize; ++i)
            sum = sum + getTerm(i);
        return sum;
    }

    Response response;
};

} // namespace cv::ftdsp::FT_TARGET

#endif
