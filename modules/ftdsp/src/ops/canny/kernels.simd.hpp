// SPDX-License-Identifier: Apache-2.0

#include "nonmax_suppression.hpp"

namespace cv::ftdsp::FT_TARGET {

template <class Magnitude, bool IsL2>
consteval CannyStages describeCannyStages()
{
    CannyStages stages{.magnitudeFrom8U3x3 = {},
                       .magnitudeFromPlanes = describeKernel<StrongestChannelKernel<Magnitude, IsL2>>(),
                       .suppression = describeKernel<SuppressionKernel<Magnitude>>()};
    if constexpr (IsL2 || std::is_same_v<Magnitude, ShortLane>)
        stages.magnitudeFrom8U3x3 = describeKernel<Magnitude3x3Kernel<Magnitude, IsL2>>();
    return stages;
}

const CannyKernels& getCannyKernels()
{
    static constexpr CannyKernels kKernels{.shortL1 = describeCannyStages<ShortLane, false>(),
                                           .intL1 = describeCannyStages<int, false>(),
                                           .intL2 = describeCannyStages<int, true>()};
    return kKernels;
}

} // namespace cv::ftdsp::FT_TARGET
