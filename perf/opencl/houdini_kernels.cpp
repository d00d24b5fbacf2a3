// SPDX-License-Identifier: Apache-2.0

#include "houdini_kernels.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace cv::ftdsp::houdini {
namespace {

const char* const kSource = R"(
#define VOLUMES __global float* heights, __global const float* mask, __global float* scratch, int nx, int ny, int nz
#define THIS_VOXEL const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2), index = (z * ny + y) * nx + x; \
                   if (x >= nx || y >= ny) return

__kernel void blurWithSoftMask(VOLUMES)
{
    THIS_VOXEL;
    float sum = 0, count = 0;
    for (int w = max(z - 1, 0); w <= min(z + 1, nz - 1); ++w)
        for (int v = max(y - 1, 0); v <= min(y + 1, ny - 1); ++v)
            for (int u = max(x - 1, 0); u <= min(x + 1, nx - 1); ++u, ++count)
                sum += heights[(w * ny + v) * nx + u];
    const float m = clamp(mask[index], 0.f, 1.f);
    scratch[index] = mix(heights[index], sum / count, m * m);
}

__kernel void blurWithBinaryMask(VOLUMES)
{
    THIS_VOXEL;
    if (mask[index] <= 0)
        return;
    float sum = 0, count = 0;
    for (int v = max(y - 1, 0); v <= min(y + 1, ny - 1); ++v)
        for (int u = max(x - 1, 0); u <= min(x + 1, nx - 1); ++u, ++count)
            sum += heights[v * nx + u];
    scratch[index] = sum / count;
}

__kernel void writeBack(VOLUMES)
{
    THIS_VOXEL;
    if (mask[index] > 0)
        heights[index] = scratch[index];
}
)";

} // namespace

IteratedBlur::IteratedBlur(Version version, const UMat& heights, const UMat& mask)
    : scratch_(heights.size(), CV_32F)
{
    static const ocl::ProgramSource source(kSource);
    CV_Assert(
        blur_.create(version == Version::SoftMask ? "blurWithSoftMask" : "blurWithBinaryMask", source, "") &&
        writeBack_.create("writeBack", source, ""));
    for (ocl::Kernel* kernel : {&blur_, &writeBack_})
        kernel->args(ocl::KernelArg::PtrReadWrite(heights), ocl::KernelArg::PtrReadOnly(mask),
                     ocl::KernelArg::PtrReadWrite(scratch_), heights.cols, heights.rows, 1);
}

// cv::ocl::Kernel::run would add its own bookkeeping to each launch, which would favor the module.
void IteratedBlur::run(int iterations) const
{
    const size_t local[] = {32, 8, 1},
                 global[] = {alignSize(scratch_.cols, 32), alignSize(scratch_.rows, 8), 1};
    auto* queue = static_cast<cl_command_queue>(ocl::Queue::getDefault().ptr());
    for (int i = 0; i < iterations; ++i)
        for (const ocl::Kernel* kernel : {&blur_, &writeBack_})
            CV_Assert(clEnqueueNDRangeKernel(queue, static_cast<cl_kernel>(kernel->ptr()), 3, nullptr, global,
                                             local, 0, nullptr, nullptr) == CL_SUCCESS);
}

} // namespace cv::ftdsp::houdini
