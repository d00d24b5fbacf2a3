// SPDX-License-Identifier: Apache-2.0

#include "structure_tensor.hpp"

namespace cv::ftdsp::FT_TARGET {

const CornerKernels& getCornerKernels()
{
    static constexpr CornerKernels kKernels{
        .productsFrom8U3x3 = describeKernel<ProductsKernel<Gradient3x3<uchar>>>(),
        .productsFrom32F3x3 = describeKernel<ProductsKernel<Gradient3x3<float>>>(),
        .productsFromStored16S = describeKernel<ProductsKernel<StoredGradient<short>>>(),
        .productsFromStored32F = describeKernel<ProductsKernel<StoredGradient<float>>>(),
        .columnSums = describeBlockSums(sumColumns),
        .rowSums = describeBlockSums(sumRows),
        .harris = {describeKernel<ResponseKernel<HarrisResponse, 1>>(),
                   describeKernel<ResponseKernel<HarrisResponse, 2>>(),
                   describeKernel<ResponseKernel<HarrisResponse, 3>>()},
        .minEigenvalue = {describeKernel<ResponseKernel<MinEigenvalueResponse, 1>>(),
                          describeKernel<ResponseKernel<MinEigenvalueResponse, 2>>(),
                          describeKernel<ResponseKernel<MinEigenvalueResponse, 3>>()},
        .eigenDecomposition = describeKernel<ResponseKernel<EigenDecomposition, 1>>()};
    return kKernels;
}

} // namespace cv::ftdsp::FT_TARGET
