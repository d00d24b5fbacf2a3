// SPDX-License-Identifier: Apache-2.0

#include "epilogues.hpp"

namespace cv::ftdsp::FT_TARGET {

template <class Gradient>
consteval GradientKernels::ByOutput describeGradientKernels()
{
    using enum GradientOutput;
    GradientKernels::ByOutput kernels{};
    if constexpr (Gradient::getShape(1).radius.x > 0)
        kernels[0] = describeKernel<GradientKernel<Gradient, Derivatives>>();
    [&]<GradientOutput... Outputs> {
        ((kernels[std::to_underlying(Outputs)] = describeKernel<GradientKernel<Gradient, Outputs>>()), ...);
    }.template operator()<MagnitudeL1, MagnitudeL2, ThresholdL1, ThresholdL2, Direction>();
    return kernels;
}

template <class Double>
consteval GradientKernels::ByOutput describeDoubleKernels()
{
    if constexpr (kHasDoubleLanes)
        return describeGradientKernels<StoredGradient<Double>>();
    else
        return {};
}

const GradientKernels& getGradientKernels()
{
    static constexpr GradientKernels kKernels{
        .from8U3x3 = describeGradientKernels<Gradient3x3<uchar>>(),
        .from32F3x3 = describeGradientKernels<Gradient3x3<float>>(),
        .fromStored16S = describeGradientKernels<StoredGradient<short>>(),
        .fromStored32F = describeGradientKernels<StoredGradient<float>>(),
        .fromStored64F = describeDoubleKernels<double>()};
    return kKernels;
}

} // namespace cv::ftdsp::FT_TARGET
