// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_GRADIENT_KERNELS_HPP
#define OPENCV_FTDSP_OPS_GRADIENT_KERNELS_HPP

#include "../../stencil/pipeline.hpp"

#include <array>

namespace cv::ftdsp {

//! What an edge function computes from the two first derivatives.
enum class GradientOutput : uchar
{
    Derivatives,
    MagnitudeL1,
    MagnitudeL2,
    ThresholdL1,
    ThresholdL2,
    Direction
};

struct GradientParameters
{
    double threshold;
};

//! Each array is indexed by GradientOutput. The stored derivatives need no kernel for
//! GradientOutput::Derivatives.
struct GradientKernels
{
    using ByOutput = std::array<Kernel, 6>;

    ByOutput from8U3x3, from32F3x3;
    ByOutput fromStored16S, fromStored32F, fromStored64F;
};

const GradientKernels& getGradientKernels(Target target);

} // namespace cv::ftdsp

#endif
