// SPDX-License-Identifier: Apache-2.0

#include "convolve_sliding.hpp"
#include "kernel_shapes_m7002.hpp"

#include <array>

namespace cv::ftdsp::FT_TARGET {

const SeparableKernels& getSeparableKernels()
{
    static constexpr ShapeList kList = kHasFastLaneShuffles ? listSlidingKernelShapes(kRegisterLanes<uchar>)
                                       : kHasDataCache      ? listKernelShapes(true)
                                                            : listM7002KernelShapes();
    static constexpr auto kEntries = []<size_t... I>(std::index_sequence<I...>) {
        return std::array{SeparableEntry{kList.shapes[I], describeSeparableKernel<kList.shapes[I]>()}...};
    }(std::make_index_sequence<kList.count>());
    static constexpr SeparableKernels kKernels = kEntries;
    return kKernels;
}

} // namespace cv::ftdsp::FT_TARGET
