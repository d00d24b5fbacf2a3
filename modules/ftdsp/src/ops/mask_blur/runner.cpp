// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "runner.hpp"

#include "hook.hpp"
#include "host/drivers.hpp"
#include "m7002/driver.hpp"
#include "opencl/driver.hpp"
#include "schedule.hpp"
#include "wide_range.hpp"

#include "../../common/counters.hpp"
#include "../../common/image_memory.hpp"
#include "../../common/target.hpp"

namespace cv::ftdsp::mask_blur {
namespace {

//! Returns a header with two dimensions, and CV_8U in place of CV_Bool. It does not own the pixels.
Mat makeHeader(const Mat& image)
{
    if (image.empty())
        return {};
    return {image.rows, image.cols, CV_MAKETYPE(getMaskDepth(image), image.channels()), image.data,
            getRowStep(image)};
}

bool overlaps(const Mat& input, const Mat& dst)
{
    return input.data && StridedRange(input).overlaps(StridedRange(dst));
}

//! Gives `dst` the pixels of `result`, without a copy if it is a Mat that has to be reallocated anyway.
void moveToOutput(const Mat& result, OutputArray dst)
{
    if (dst.isMat() && !dst.fixedSize() && !dst.fixedType() && !dst.getMatRef().allocator)
        dst.getMatRef() = result;
    else
        result.copyTo(dst);
}

} // namespace

bool BlurRunner::run(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                     const BlurParameters& parameters, const BlurProgress& progress)
{
    if (progress && !progress(0))
        return false;
    if (parameters.iterations == 0)
    {
        src.isUMat() ? src.getUMat().clone().copyTo(dst)
                     : src.getMat().clone().copyTo(dst); // they may overlap
        return true;
    }
    BlurStatus status = BlurStatus::Declined;
    if (dst.isUMat() && target_ != TARGET_M7002)
        status = runOnOpenCL(src, mask, dst, valid, parameters, progress);
    usedOpenCL_ |= status != BlurStatus::Declined;
    if (status == BlurStatus::Declined)
        status = runOnCpu(src, mask, dst, valid, parameters, progress);
    return status == BlurStatus::OutOfRange ? runWideRange(src, mask, dst, valid, parameters, progress)
                                            : status == BlurStatus::Completed;
}

BlurStatus BlurRunner::runOnCpu(InputArray srcArray, InputArray maskArray, OutputArray dstArray,
                                InputArray validArray, const BlurParameters& parameters,
                                const BlurProgress& progress)
{
    const RetainedInput src(srcArray), mask(maskArray), valid(validArray);
    const bool isDstReusable = dstArray.sameSize(srcArray) && dstArray.type() == srcArray.type();
    Mat dst = isDstReusable ? dstArray.getMat() : Mat();
    if (!isDstReusable)
        _OutputArray(dst).createSameSize(src.pixels, src.pixels.type());

    const BlurJob job{parameters, makeHeader(src.pixels), makeHeader(dst), makeHeader(mask.pixels),
                      makeHeader(valid.pixels)};
    BlurStatus status = runVendorHook(job, progress);
    usedVendorHook_ |= status != BlurStatus::Declined;
    if (status == BlurStatus::Declined)
        status = runJob(job, !isDstReusable, progress);
    if (status == BlurStatus::Completed && !isDstReusable)
        moveToOutput(dst, dstArray);
    return status;
}

BlurStatus BlurRunner::runJob(const BlurJob& job, bool isDstScratch, const BlurProgress& progress)
{
    const bool isEmulated = resolveTarget(target_, job.src.depth() == CV_64F) == TARGET_M7002;
    const bool isTiled = !isEmulated && job.iterations <= kMaxJacobiIterations;

    // Planes of the whole image pad each row by up to 47 elements, which would dwarf a column of pixels.
    constexpr int kMinUntransposedWidth = 32, kMinTransposedHeight = 4096;
    if (!isTiled && job.src.cols < kMinUntransposedWidth && job.src.rows >= kMinTransposedHeight)
        return runTransposed(job, progress);

    // The tiled driver writes before it has read everything, and before it knows whether it will complete.
    const bool isCancelable = progress && (!isTiled || isDstScratch || isJacobiLong(job));
    const bool isInPlace = job.src.data == job.dst.data && job.src.step[0] == job.dst.step[0];
    const bool needsScratch = isTiled ? overlaps(job.src, job.dst) || overlaps(job.mask, job.dst) ||
                                            overlaps(job.valid, job.dst) || (isCancelable && !isDstScratch)
                                      : overlaps(job.src, job.dst) && !isInPlace;
    if (needsScratch)
    {
        BlurJob scratchJob = job;
        scratchJob.dst = Mat(job.dst.size(), job.dst.type());
        const BlurStatus status = runJob(scratchJob, true, progress);
        if (status == BlurStatus::Completed)
            scratchJob.dst.copyTo(job.dst);
        return status;
    }
    if (isEmulated)
        return runOnM7002(chip_ ? *chip_ : chip_.emplace(), job, progress);
    if (!isTiled)
        return runChebyshevOnHost(job, progress);
    return isCancelable ? runJacobiOnHost(job, progress) : runJacobiOnHost(job, nullptr);
}

BlurStatus BlurRunner::runTransposed(const BlurJob& job, const BlurProgress& progress)
{
    const auto getTransposed = [](const Mat& image) { return image.data ? Mat(image.t()) : Mat(); };
    const Mat image = getTransposed(job.src);
    const BlurStatus status =
        runJob({BlurParameters(job), image, image, getTransposed(job.mask), getTransposed(job.valid)}, true,
               progress);
    if (status == BlurStatus::Completed)
        transpose(image, job.dst);
    return status;
}

bool BlurRunner::runWideRange(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                              const BlurParameters& parameters, const BlurProgress& progress)
{
    const auto blurPart = [&](const Mat& part, Mat& result, const BlurProgress& partProgress) {
        if (!dst.isUMat())
            return run(part, mask, result, valid, parameters, partProgress);
        UMat deviceResult;
        const bool completed = run(part, mask, deviceResult, valid, parameters, partProgress);
        deviceResult.copyTo(result);
        return completed;
    };
    // A UMat stays unmapped, so that the device can still read it.
    const auto download = [](InputArray image) {
        Mat pixels = image.isUMat() || image.empty() ? Mat() : image.getMat();
        if (image.isUMat())
            image.copyTo(pixels);
        return pixels;
    };
    // A short blur may have written part of `dst` already, so it must not be canceled.
    const Mat pixels = download(src), validPixels = download(valid);
    const bool isCancelable = parameters.iterations > kMaxJacobiIterations ||
                              isJacobiLong({parameters, pixels, Mat(), Mat(), Mat()});
    const Mat result =
        blurWideRange(pixels, makeHeader(validPixels), blurPart, isCancelable ? progress : nullptr);
    if (!result.empty())
        result.copyTo(dst);
    return !result.empty();
}

void BlurRunner::countCall(const char* functionName) const
{
    if (usedVendorHook_)
        countDeclined(functionName, "a vendor's cv_hal_maskAwareBlur took the call");
    else
        countHandled(functionName);
    if (usedOpenCL_)
        countOpenCL();
    if (chip_)
        countEmulated(chip_->report());
}

} // namespace cv::ftdsp::mask_blur
