// SPDX-License-Identifier: Apache-2.0

#include "laplacian_kernel.hpp"

namespace cv::ftdsp::FT_TARGET {

//! Unscaled shapes come first, since a scaled kernel serves an unscaled call too. Those with CV_64F come
//! last.
consteval LaplacianShape getLaplacianShape(size_t index)
{
    const auto stencil = static_cast<LaplacianStencil>(index % kStencilCount);
    const int integer = stencil == LaplacianStencil::SumOfPlanes ? CV_16S : CV_8U;
    const LaplacianShape shapes[] = {{stencil, integer, CV_16S, false}, {stencil, integer, CV_8U, false},
                                     {stencil, integer, CV_32F, true},  {stencil, CV_32F, CV_32F, true},
                                     {stencil, integer, CV_64F, true},  {stencil, CV_64F, CV_64F, true}};
    return shapes[index / kStencilCount];
}

const LaplacianKernels& getLaplacianKernels()
{
    static constexpr auto kEntries = []<size_t... I>(std::index_sequence<I...>) {
        return std::array{
            LaplacianEntry{getLaplacianShape(I), describeKernel<LaplacianKernel<getLaplacianShape(I)>>()}...};
    }(std::make_index_sequence<kStencilCount*(kHasDoubleLanes ? 6 : 4)>());
    static constexpr LaplacianKernels kKernels = kEntries;
    return kKernels;
}

} // namespace cv::ftdsp::FT_TARGET
