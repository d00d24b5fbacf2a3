// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_OPENCL_DEVICE_IMAGES_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_OPENCL_DEVICE_IMAGES_HPP

#include "../job.hpp"
#include "../schedule.hpp"
#include "launch.hpp"

namespace cv::ftdsp::mask_blur::opencl {

//! The side of a work item's block of pixels.
constexpr int kBlockSide = 4;

//! The images of one call on the device, and the programs for their types.
class DeviceImages
{
public:
    //! An input that shares memory with `dst` is copied, unless it is the same view of the same buffer.
    DeviceImages(InputArray srcArray, InputArray maskArray, InputArray validArray, OutputArray dst,
                 const BlurParameters& parameters);

    ocl::Program buildPixelProgram() const;
    ocl::Program buildSinglePassProgram() const;
    ocl::Program buildPassProgram(Recurrence recurrence) const;

    //! Starts a launch whose first arguments are INPUTS of blur_pixels.cl.
    Launch createInputLaunch(const ocl::Program& program, const char* kernelName) const;

    //! Adds a scalar or a vector of the type REAL.
    void addReal(Launch& launch, double value) const;
    void addReal(Launch& launch, const Vec4d& values) const;

    //! Throws unless `image` can be a kernel's argument.
    static void checkImage(const UMat& image, const char* name);

    bool isDouble() const { return src.depth() == CV_64F; }
    int getRealDepth() const { return isDouble() ? CV_64F : CV_32F; }

    //! The work-group of the sweeps. Its halo exchange takes 16 KB of local memory.
    Size getTileGroupSize() const { return {16, isDouble() ? 8 : 16}; }

    UMat src, mask, valid;
    bool overlapsDestination = false; //!< whether an input of the caller shares memory with `dst`

private:
    std::string getPixelOptions() const;
    std::string getSweepOptions(Recurrence recurrence) const;

    bool wrap_;
};

} // namespace cv::ftdsp::mask_blur::opencl

#endif
