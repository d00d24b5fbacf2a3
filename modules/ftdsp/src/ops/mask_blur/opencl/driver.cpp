// SPDX-License-Identifier: Apache-2.0

// Runs the same schedule as the CPU. Only a few statistics per tile come back from the device.

#include "../../../precomp.hpp"
#include "driver.hpp"

#include "cvconfig.h"

#ifdef HAVE_OPENCL

#include "device_images.hpp"

#include "../progress.hpp"
#include "../scaling.hpp"

#include "opencv2/core/utils/logger.hpp"

namespace cv::ftdsp::mask_blur {
namespace opencl {
namespace {

using ocl::KernelArg;

//! The flags of blur_common.cl.
enum PixelFlag : uchar
{
    kActive = 1,
    kInvalid = 2,
    kOutOfRange = 4,
    kTiny = 8
};

//! Runs a kernel of blur_planes.cl that takes one work item per pixel.
void runPerPixel(Launch& launch, Size size)
{
    const Size groupSize(32, 8);
    launch.run(getGroupCounts(size, groupSize), groupSize);
}

int getMaxPassSweeps(bool isDouble)
{
    return isDouble ? 8 : 16;
}

//! Returns BlurStatus::Completed unless the flags rule the blur out.
BlurStatus checkPixelFlags(int flags)
{
    if (flags & kTiny)
        throwUnsupported("src has a non-zero pixel below 2^-96, and the device flushes denormals to zero");
    return flags & kOutOfRange ? BlurStatus::OutOfRange : BlurStatus::Completed;
}

//! Allocates `dst` if necessary, and returns it.
UMat createDestination(const DeviceImages& images, OutputArray dst)
{
    dst.create(images.src.size(), images.src.type());
    UMat output = dst.getUMat();
    DeviceImages::checkImage(output, "dst");
    return output;
}

//! Goes straight from the source to the destination, which it writes even if it does not complete.
BlurStatus runSinglePass(const DeviceImages& images, const UMat& dst, const BlurParameters& parameters)
{
    const Size tileSize = images.getTileGroupSize() * kBlockSide - Size(2, 2) * parameters.iterations;
    const UMat flags(1, 1, CV_32S, Scalar(0));
    Launch launch = images.createInputLaunch(images.buildSinglePassProgram(), "blurSinglePass");
    images.addReal(launch, parameters.gain);
    launch
        .addArguments(KernelArg::ReadWriteNoSize(dst), parameters.iterations, KernelArg::PtrReadWrite(flags))
        .run(getGroupCounts(images.src.size(), tileSize), images.getTileGroupSize(), images.src.channels());
    int foundFlags = 0;
    flags.copyTo(Mat(1, 1, CV_32S, &foundFlags));
    return checkPixelFlags(foundFlags);
}

//! Keeps planes for the active tiles and their halos, and launches one kernel per pass.
class MultiPassBlur
{
public:
    MultiPassBlur(const DeviceImages& images, const BlurParameters& parameters)
        : images_(images), parameters_(parameters), pixelProgram_(images.buildPixelProgram()),
          halo_(chooseHalo(images)), tileSize_(images.getTileGroupSize() * kBlockSide - Size(2, 2) * halo_),
          tileCounts_(getGroupCounts(images.src.size(), tileSize_))
    {}

    BlurStatus run(OutputArray dst, const BlurProgress& callback)
    {
        analyzeTiles();
        if (const BlurStatus status = checkPixelFlags(flags_); status != BlurStatus::Completed)
            return status;
        if (activeTiles_.empty())
        {
            if (images_.src.u != dst.getUMat().u)
                images_.src.copyTo(dst);
            return BlurStatus::Completed;
        }
        const Schedule schedule(parameters_.iterations, flags_ & kInvalid, images_.isDouble());
        initializePlanes(schedule.recurrence);
        const int passCount = divUp(schedule.getSweepCount(), halo_);
        if (!runPasses(schedule, passCount, callback))
            return BlurStatus::Canceled;

        const UMat output = createDestination(images_, dst);
        Launch launch(pixelProgram_, "writeOutput");
        launch.addArguments(KernelArg::ReadOnlyNoSize(images_.src), images_.src.size(),
                            KernelArg::ReadWriteNoSize(output));
        for (const Vec4d& values : {origins_, lows_, highs_})
            images_.addReal(launch, values);
        runPerPixel(addPlanes(launch).addArguments(passCount % 2), images_.src.size());
        return BlurStatus::Completed;
    }

private:
    //! A small image is limited by the launches, so its passes are long. A large one cannot afford such
    //! halos.
    static int chooseHalo(const DeviceImages& images)
    {
        const int longest = getMaxPassSweeps(images.isDouble());
        const Size tileCounts =
            getGroupCounts(images.src.size(), images.getTileGroupSize() * kBlockSide - Size(2, 2) * longest);
        return tileCounts.area() <= 4 * ocl::Device::getDefault().maxComputeUnits() ? longest : longest / 2;
    }

    Launch& addPlanes(Launch& launch) const
    {
        return launch.addArguments(KernelArg::PtrReadWrite(planes_), area_, planesPerChannel_);
    }

    void analyzeTiles()
    {
        const int channelCount = images_.src.channels();
        statistics_.create(tileCounts_.area(), 1 + 2 * channelCount, images_.getRealDepth());
        images_.createInputLaunch(pixelProgram_, "analyzeTiles")
            .addArguments(tileSize_, KernelArg::PtrWriteOnly(statistics_))
            .run(tileCounts_, Size(32, 4)); // ANALYSIS_X by ANALYSIS_Y
        Mat downloaded;
        statistics_.copyTo(downloaded);
        const Mat_<double> statistics(downloaded);

        ValueRange ranges[kMaxChannels];
        for (int i = 0; i < statistics.rows; ++i)
        {
            const double* tile = statistics[i];
            flags_ |= static_cast<int>(tile[0]);
            if (static_cast<int>(tile[0]) & kActive)
                activeTiles_ |= Rect(i % tileCounts_.width, i / tileCounts_.width, 1, 1);
            for (int c = 0; c < channelCount; ++c)
                ranges[c].merge({.low = -tile[1 + 2 * c], .high = tile[2 + 2 * c]});
        }
        for (int c = 0; c < channelCount; ++c)
            origins_[c] = ranges[c].getOrigin(), lows_[c] = ranges[c].low, highs_[c] = ranges[c].high;
    }

    void initializePlanes(Recurrence recurrence)
    {
        const Rect image(0, 0, static_cast<int>(alignSize(images_.src.cols, kBlockSide)), images_.src.rows);
        const Rect active =
            parameters_.wrap
                ? image
                : Rect(activeTiles_.x * tileSize_.width, activeTiles_.y * tileSize_.height,
                       activeTiles_.width * tileSize_.width, activeTiles_.height * tileSize_.height);
        area_ = Rect(active.tl() - Point(halo_, halo_), active.br() + Point(halo_, halo_));
        if (!parameters_.wrap)
            area_ &= image;

        planesPerChannel_ = recurrence == Recurrence::Jacobi ? 3 : 5;
        const int planeCount = 1 + planesPerChannel_ * images_.src.channels();
        const size_t planeElements = static_cast<size_t>(area_.width) * area_.height;
        const size_t byteCount = planeElements * planeCount * CV_ELEM_SIZE(images_.getRealDepth());
        const size_t maxByteCount = ocl::Device::getDefault().maxMemAllocSize();
        if (planeElements > INT_MAX || byteCount > maxByteCount)
            throwUnsupported(format("the planes need %zu bytes, %zu elements each; the limits are %zu and %d",
                                    byteCount, planeElements, maxByteCount, INT_MAX));
        planes_.create(planeCount, static_cast<int>(planeElements), images_.getRealDepth());

        Launch launch = images_.createInputLaunch(pixelProgram_, "initializePlanes");
        images_.addReal(launch, parameters_.gain);
        images_.addReal(launch, origins_);
        runPerPixel(addPlanes(launch), area_.size());
    }

    bool runPasses(const Schedule& schedule, int passCount, const BlurProgress& callback) const
    {
        static_assert(sizeof(SweepCoefficients) == 3 * sizeof(double),
                      "blur_sweeps.cl has the same three fields");
        Mat converted;
        Mat(schedule.getSweepCount(), 3, CV_64F, const_cast<SweepCoefficients*>(schedule.sweeps.data()))
            .convertTo(converted, images_.getRealDepth());
        UMat coefficients;
        converted.copyTo(coefficients);

        const bool isGpu = ocl::Device::getDefault().type() & ocl::Device::TYPE_GPU;
        const double passWork =
            static_cast<double>(area_.width) * area_.height * images_.src.channels() * halo_;
        ProgressReporter progress(callback, isGpu ? 1 << 30 : 1 << 24);
        progress.setRemainingWork(passWork * passCount);
        const ocl::Program program = images_.buildPassProgram(schedule.recurrence);
        for (int i = 0; i < passCount; ++i)
        {
            const int firstSweep = schedule.getSweepCount() * i / passCount,
                      endSweep = schedule.getSweepCount() * (i + 1) / passCount;
            Launch launch(program, "runPass");
            addPlanes(launch)
                .addArguments(i, halo_, activeTiles_.tl(), tileCounts_.width,
                              KernelArg::PtrReadOnly(statistics_), statistics_.cols, firstSweep,
                              endSweep - firstSweep, KernelArg::PtrReadOnly(coefficients))
                .run(activeTiles_.size(), images_.getTileGroupSize(), images_.src.channels());
            if (parameters_.wrap && i + 1 < passCount)
                renewMargins((i + 1) % 2);
            if (progress.isReportDue(passWork))
                ocl::finish();
            if (!progress.advance(passWork))
                return false;
        }
        return true;
    }

    void renewMargins(int copyIndex) const
    {
        Launch launch(pixelProgram_, "renewMargins");
        runPerPixel(addPlanes(launch).addArguments(images_.src.size(), copyIndex), area_.size());
    }

    const DeviceImages& images_;
    const BlurParameters parameters_;
    const ocl::Program pixelProgram_;
    const int halo_;
    const Size tileSize_, tileCounts_;

    UMat statistics_;
    int flags_ = 0;
    Rect activeTiles_;
    Vec4d origins_, lows_, highs_;

    UMat planes_;
    Rect area_; //!< the part of the image that the planes cover
    int planesPerChannel_ = 0;
};

BlurStatus runBlur(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                   const BlurParameters& parameters, const BlurProgress& progress)
{
    const DeviceImages images(src, mask, valid, dst, parameters);
    if (parameters.iterations > getMaxPassSweeps(images.isDouble()))
        return MultiPassBlur(images, parameters).run(dst, progress);

    // A failed single pass must leave the inputs intact.
    const bool isDirect = dst.sameSize(src) && dst.type() == src.type() && !images.overlapsDestination;
    UMat scratch;
    const BlurStatus status =
        runSinglePass(images, createDestination(images, isDirect ? dst : _OutputArray(scratch)), parameters);
    if (status != BlurStatus::Completed || isDirect)
        return status;
    if (dst.empty() && !dst.fixedSize() && !dst.fixedType())
        dst.getUMatRef() = scratch;
    else
        scratch.copyTo(dst);
    return status;
}

} // namespace
} // namespace opencl

BlurStatus runOnOpenCL(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                       const BlurParameters& parameters, const BlurProgress& progress)
{
    if (!ocl::useOpenCL())
        return BlurStatus::Declined;
    bool isInCallback = false;
    const BlurProgress progressWrapper = [&](double fraction) {
        isInCallback = true;
        const bool proceeds = progress(fraction);
        isInCallback = false;
        return proceeds;
    };
    try
    {
        return opencl::runBlur(src, mask, dst, valid, parameters, progress ? progressWrapper : nullptr);
    }
    catch ([[maybe_unused]] const Exception& error)
    {
        if (isInCallback)
            throw;
        CV_LOG_DEBUG(nullptr, "ftdsp: the blur runs on the CPU: " << error.err);
        return BlurStatus::Declined;
    }
}

} // namespace cv::ftdsp::mask_blur

#else

cv::ftdsp::mask_blur::BlurStatus cv::ftdsp::mask_blur::runOnOpenCL(InputArray, InputArray, OutputArray,
                                                                   InputArray, const BlurParameters&,
                                                                   const BlurProgress&)
{
    return BlurStatus::Declined;
}

#endif
