// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_LAPLACIAN_LAPLACIAN_KERNEL_HPP
#define OPENCV_FTDSP_OPS_LAPLACIAN_LAPLACIAN_KERNEL_HPP

// The Laplacian's last stage. Include a backend of the dialect first.

#include "kernels.hpp"

#include "../../separable/scale_delta_epilogue.hpp"

#include <array>

namespace cv::ftdsp::FT_TARGET {

/** The two 3x3 stencils are

            | 0  1  0 |                | 2  0  2 |
    Axial = | 1 -4  1 |     Diagonal = | 0 -8  0 |
            | 0  1  0 |                | 2  0  2 |

Integer sums come from CV_8U, and are at most 2 x 255 x 32 at ksize 5, which fits 16-bit lanes. */
template <LaplacianShape Shape>
class LaplacianKernel
{
    using Source = ElementOf<Shape.srcDepth>;
    using Lane = LaneOf<std::max(Shape.srcDepth, CV_16S)>;
    using V = ft_vector<Lane, getLaneCount<Lane>(2)>;

public:
    using Parameters = LaplacianParameters;
    using Destination = ElementOf<Shape.dstDepth>;
    static constexpr BlockShape kShape =
        Shape.stencil == LaplacianStencil::SumOfPlanes
            ? BlockShape{.lanes = V::lanes, .srcPlaneCount = 2}
            : BlockShape{.lanes = V::lanes, .rowCount = kBlockRowCount, .radius = {1, 1}};

    FT_INLINE explicit LaplacianKernel(const Parameters& parameters)
        : epilogue_(parameters.scale, parameters.delta)
    {}

    FT_INLINE void operator()(const RowBlock<kShape>& block) const
    {
        const auto load = [&](int y, int dx, int plane = 0) {
            return block.template load<V, Source>(y, dx, plane);
        };
        const auto store = [&](const V& sum, int y) { block.template store<Destination>(epilogue_(sum), y); };
        if constexpr (Shape.stencil == LaplacianStencil::SumOfPlanes)
            store(load(0, 0, 0) + load(0, 0, 1), 0);
        else
        {
            // Each row contributes `outer` to the rows above and below it.
            constexpr bool isAxial = Shape.stencil == LaplacianStencil::Axial;
            V outer[kShape.rowCount + 2];
            FT_UNROLL
            for (int y = -1; y <= block.rowCount; ++y)
            {
                outer[y + 1] = isAxial ? load(y, 0) : load(y, -1) + load(y, 1);
                if (y < 1)
                    continue;
                const V vertical = outer[y - 1] + outer[y + 1];
                if constexpr (isAxial)
                    store(vec_mula16(outer[y], minusFour_, vertical + (load(y - 1, -1) + load(y - 1, 1))),
                          y - 1);
                else
                {
                    const V half = vec_mula16(load(y - 1, 0), minusFour_, vertical);
                    store(half + half, y - 1);
                }
            }
        }
    }

private:
    ScaleDeltaEpilogue<V, Destination, Shape.isScaled> epilogue_;
    V minusFour_ = vec_svbcast<V>(-4);
};

} // namespace cv::ftdsp::FT_TARGET

#endif
