// SPDX-License-Identifier: Apache-2.0

#include "../../../precomp.hpp"

#include "cvconfig.h"

#ifdef HAVE_OPENCL

#include "device_images.hpp"

#include "../scaling.hpp"

#include "opencl_kernels_ftdsp.hpp"

namespace cv::ftdsp::mask_blur::opencl {
namespace {

//! Mat::getUMat makes a new buffer each time, so two buffers may stand for the same host memory.
bool sharesMemory(const UMatData& a, const UMatData& b)
{
    const auto first = reinterpret_cast<uintptr_t>(a.origdata),
               second = reinterpret_cast<uintptr_t>(b.origdata);
    return &a == &b || (first && second && first < second + b.size && second < first + a.size);
}

ocl::ProgramSource makeSource(const char* name, std::initializer_list<const char*> files)
{
    std::string code;
    for (const char* file : files)
        code += file;
    return ocl::ProgramSource("ftdsp", name, code, "");
}

template <class Real>
std::string getScalingOptions()
{
    const char* suffix = Scaling<Real>::kIsDouble ? "" : "f";
    return format(" -D SCALE_EXPONENT=%d -D LIMIT_EXPONENT=%d -D MIN_RELATIVE_CHANGE=%.0e%s",
                  std::ilogb(Scaling<Real>::kScale), std::ilogb(Scaling<Real>::kMagnitudeLimit),
                  double{Scaling<Real>::kMinRelativeChange}, suffix);
}

} // namespace

DeviceImages::DeviceImages(InputArray srcArray, InputArray maskArray, InputArray validArray, OutputArray dst,
                           const BlurParameters& parameters)
    : wrap_(parameters.wrap)
{
    const UMat output = dst.getUMat();
    const auto upload = [&](InputArray input, const char* name) {
        if (input.empty())
            return UMat();
        UMat image = input.getUMat();
        checkImage(image, name);
        if (image.depth() == CV_64F && ocl::Device::getDefault().doubleFPConfig() == 0)
            throwUnsupported(format("%s is CV_64F, and the device has no double precision", name));
        const bool isSameView =
            image.u == output.u && image.offset == output.offset && image.step[0] == output.step[0];
        const bool overlaps = output.u && sharesMemory(*image.u, *output.u);
        overlapsDestination |= overlaps;
        return overlaps && !isSameView ? image.clone() : image;
    };
    src = upload(srcArray, "src");
    mask = upload(maskArray, "mask");
    valid = upload(validArray, "valid");
}

void DeviceImages::checkImage(const UMat& image, const char* name)
{
    const size_t byteCount = image.offset + image.step[0] * image.rows;
    if (image.dims != 2 || byteCount > INT_MAX)
        throwUnsupported(format("%s has dims=%d and offset + step * rows = %zu bytes; OpenCL requires dims=2 "
                                "and at most %d bytes",
                                name, image.dims, byteCount, INT_MAX));
    if (image.u->refcount > 0)
        throwUnsupported(format("%s is mapped to host memory by UMat::getMat", name));
}

ocl::Program DeviceImages::buildPixelProgram() const
{
    using namespace ocl::ftdsp;
    static const ocl::ProgramSource source =
        makeSource("blur_planes", {blur_common_oclsrc.programCode, blur_pixels_oclsrc.programCode,
                                   blur_planes_oclsrc.programCode});
    return buildProgram(source, getPixelOptions());
}

ocl::Program DeviceImages::buildSinglePassProgram() const
{
    using namespace ocl::ftdsp;
    static const ocl::ProgramSource source =
        makeSource("blur_single_pass", {blur_common_oclsrc.programCode, blur_pixels_oclsrc.programCode,
                                        blur_sweeps_oclsrc.programCode, blur_single_pass_oclsrc.programCode});
    return buildProgram(source, getPixelOptions() + getSweepOptions(Recurrence::Jacobi));
}

ocl::Program DeviceImages::buildPassProgram(Recurrence recurrence) const
{
    using namespace ocl::ftdsp;
    static const ocl::ProgramSource source =
        makeSource("blur_pass", {blur_common_oclsrc.programCode, blur_sweeps_oclsrc.programCode,
                                 blur_pass_oclsrc.programCode});
    return buildProgram(source,
                        format("-D REAL=%s", ocl::typeToStr(getRealDepth())) + getSweepOptions(recurrence));
}

Launch DeviceImages::createInputLaunch(const ocl::Program& program, const char* kernelName) const
{
    const auto getArgument = [this](const UMat& input) {
        return ocl::KernelArg::ReadOnlyNoSize(input.empty() ? src : input);
    };
    return Launch(program, kernelName)
        .addArguments(getArgument(src), getArgument(mask), getArgument(valid), src.size());
}

void DeviceImages::addReal(Launch& launch, double value) const
{
    isDouble() ? launch.addArguments(value) : launch.addArguments(static_cast<float>(value));
}

void DeviceImages::addReal(Launch& launch, const Vec4d& values) const
{
    isDouble() ? launch.addArguments(values) : launch.addArguments(Vec4f(values));
}

std::string DeviceImages::getPixelOptions() const
{
    const char* type = ocl::typeToStr(src.depth());
    const bool flushesDenormals = !(ocl::Device::getDefault().singleFPConfig() & ocl::Device::FP_DENORM);
    std::string options =
        format("-D REAL=%s -D CHANNELS=%d -D T=%s -D TO_T=convert_%s%s -D WRAP=%d -D FLUSHES_PIXELS=%d",
               ocl::typeToStr(getRealDepth()), src.channels(), type, type,
               src.depth() < CV_32F ? "_sat_rte" : "", wrap_, flushesDenormals && src.depth() == CV_32F);
    options += isDouble() ? getScalingOptions<double>() : getScalingOptions<float>();
    if (!mask.empty())
        options += format(" -D MASK_T=%s", ocl::typeToStr(getMaskDepth(mask)));
    if (!valid.empty())
        options += format(" -D VALID_SIZE=%zu", valid.elemSize());
    return options;
}

std::string DeviceImages::getSweepOptions(Recurrence recurrence) const
{
    const Size group = getTileGroupSize();
    return format(" -D GROUP_X=%d -D GROUP_Y=%d -D RECURRENCE=%d", group.width, group.height,
                  static_cast<int>(recurrence));
}

} // namespace cv::ftdsp::mask_blur::opencl

#endif
