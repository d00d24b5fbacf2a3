// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_OPENCL_LAUNCH_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_OPENCL_LAUNCH_HPP

// Builds and launches OpenCL kernels. Whatever the device cannot do is a cv::Exception.

#include "opencv2/core/ocl.hpp"

namespace cv::ftdsp::mask_blur::opencl {

//! Throws without calling OpenCV's error handler, since the CPU then runs the blur.
[[noreturn]] inline void throwUnsupported(const std::string& reason)
{
    throw Exception(Error::OpenCLApiCallError, reason, CV_Func, __FILE__, __LINE__);
}

//! OpenCV caches the result in memory, and on disk if `source` has a module and a name.
inline ocl::Program buildProgram(const ocl::ProgramSource& source, const std::string& options)
{
    std::string log;
    ocl::Program program = ocl::Context::getDefault().getProg(source, options, log);
    if (!program.ptr())
        throwUnsupported(format("program build failed with options '%s': %s", options.c_str(), log.c_str()));
    return program;
}

//! One launch of a kernel. OpenCV lets an ocl::Kernel run only once without waiting for it.
class Launch
{
public:
    Launch(const ocl::Program& program, const char* name) : name_(name), kernel_(name, program) {}

    template <class... Arguments>
    Launch& addArguments(const Arguments&... arguments)
    {
        ((nextIndex_ = kernel_.set(nextIndex_, arguments)), ...);
        return *this;
    }

    //! Queues `layerCount` grids of work-groups.
    void run(Size groupCounts, Size groupSize, int layerCount = 1)
    {
        size_t local[] = {size_t(groupSize.width), size_t(groupSize.height), 1};
        size_t global[] = {local[0] * groupCounts.width, local[1] * groupCounts.height, size_t(layerCount)};
        const size_t maxLocalBytes = ocl::Device::getDefault().localMemSize();
        if (local[0] * local[1] > kernel_.workGroupSize() || kernel_.localMemSize() > maxLocalBytes)
            throwUnsupported(format(
                "%s needs %d work items and %zu bytes of local memory; the device allows %zu and %zu", name_,
                groupSize.area(), kernel_.localMemSize(), kernel_.workGroupSize(), maxLocalBytes));
        if (nextIndex_ < 0 || !kernel_.run(3, global, local, false))
            throwUnsupported(format("%s could not be queued", name_));
    }

private:
    const char* name_;
    ocl::Kernel kernel_;
    int nextIndex_ = 0;
};

inline Size getGroupCounts(Size itemCounts, Size groupSize)
{
    return {divUp(itemCounts.width, groupSize.width), divUp(itemCounts.height, groupSize.height)};
}

} // namespace cv::ftdsp::mask_blur::opencl

#endif
