// SPDX-License-Identifier: Apache-2.0

#include "../../../precomp.hpp"

#include "kernels.simd.hpp"
#include "ops/mask_blur/host/kernels.simd_declarations.hpp"

namespace cv::ftdsp::mask_blur {

HostKernels<float> selectKernels(const BlurJob& job, float tag)
{
    CV_CPU_DISPATCH(getKernelTable, (job, tag), CV_CPU_DISPATCH_MODES_ALL);
}

HostKernels<double> selectKernels(const BlurJob& job, double tag)
{
    CV_CPU_DISPATCH(getKernelTable, (job, tag), CV_CPU_DISPATCH_MODES_ALL);
}

} // namespace cv::ftdsp::mask_blur
