// SPDX-License-Identifier: Apache-2.0

// A long blur keeps planes for the bounding box of the mask, and sweeps them in place, in passes.
//
// Threads share a pass without halos. The planes are cut into stripes. First each stripe is swept, one row
// less at both ends with every sweep. Then the triangles that this leaves around the stripes' boundaries are
// filled in.

#include "../../../precomp.hpp"
#include "drivers.hpp"

#include "separable.hpp"
#include "task_batches.hpp"
#include "workspace.hpp"

#include "opencv2/core/utils/fp_control_utils.hpp"

#include <memory>
#include <mutex>

namespace cv::ftdsp::mask_blur {
namespace {

constexpr int kMaxPassSweeps = 32;

//! A wrapped blur repeats this many rows and columns on each side, and renews them after as many sweeps.
constexpr int kWrapMargin = 16;

//! Calls function(worker, rows) for stripes of whole cells, at `pixelWork` per pixel. Returns false if
//! canceled.
template <class Function>
bool forEachStripe(Size size, double pixelWork, int maxWorkerCount, ProgressReporter& progress,
                   Function function)
{
    constexpr int kStripeArea = 1 << 16;
    const int height = static_cast<int>(alignSize(divUp(kStripeArea, size.width), kCellHeight));
    const double work = pixelWork * size.width * size.height;
    return runTaskBatches(divUp(size.height, height), work, std::min(maxWorkerCount, getWorkerCount(work)),
                          progress, [&](int worker, size_t stripe) {
                              const FPDenormalsIgnoreHintScope keepDenormals(false);
                              const int top = static_cast<int>(stripe) * height;
                              function(worker, Range(top, std::min(top + height, size.height)));
                          });
}

template <class Real>
class ChebyshevDriver
{
public:
    //! Only the pixels of `active` can change.
    ChebyshevDriver(const BlurJob& job, const Rect& active, ProgressReporter& progress)
        : job_(job), progress_(progress), active_(active),
          rect_(addHalo(active, job.wrap ? Size(kWrapMargin, kWrapMargin) : Size(1, 1), job)),
          workerCount_(getWorkerCount(static_cast<double>(job.src.total()) * kMaxPassSweeps)),
          schedule_(job.iterations, false, Scaling<Real>::kIsDouble), kernels_(selectKernels(job, Real())),
          bufferSize_(getBufferSize(job)),
          memory_(allocateScratch(bufferSize_ * workerCount_ +
                                  Workspace<Real>::getByteCount(job, rect_.size(), schedule_.recurrence))),
          workspace_(job, kernels_, rect_, schedule_.recurrence, getBuffer(workerCount_))
    {}

    //! Not inlined: the caller's frame would hold the locals of one precision while the other one runs.
    [[gnu::noinline]] BlurStatus run()
    {
        if (!loadPlanes())
            return BlurStatus::Canceled;
        if (flags_.isOutOfRange)
            return BlurStatus::OutOfRange;
        std::vector<double> taps;
        if (flags_.hasInvalidPixels)
            schedule_ = Schedule(job_.iterations, true, Scaling<Real>::kIsDouble);
        else if (isSeparable())
        {
            SeparableSchedule separable(job_.iterations, job_.gain, Scaling<Real>::kIsDouble);
            taps = std::move(separable.taps);
            schedule_ = std::move(separable.remainder);
        }
        const bool hasSweeps = !schedule_.sweeps.empty();
        if (hasSweeps && !prepareCells())
            return BlurStatus::Canceled;

        const double pixelWork =
            2 * getConvolutionWork(taps) + (hasSweeps ? schedule_.getSweepCount() + kConversionWork : 0);
        progress_.setRemainingWork(getArea() * job_.src.channels() * pixelWork);
        for (int c = 0; c < job_.src.channels(); ++c)
        {
            const double origin = ranges_[c].getOrigin();
            if (!taps.empty() && !convolveChannel(c, origin, taps))
                return BlurStatus::Canceled;
            if (hasSweeps && !sweepChannel(c, taps.empty() ? origin : 0))
                return BlurStatus::Canceled;
        }
        writeDestination();
        return BlurStatus::Completed;
    }

private:
    uchar* getBuffer(int worker) const { return memory_.data + worker * bufferSize_; }
    double getArea() const { return static_cast<double>(rect_.width) * rect_.height; }

    template <class Function>
    bool forEachPlaneStripe(double pixelWork, Function function)
    {
        return forEachStripe(rect_.size(), pixelWork, workerCount_, progress_, function);
    }

    bool loadPlanes()
    {
        std::mutex mutex;
        return forEachPlaneStripe(kConversionWork * (job_.src.channels() + 1), [&](int worker, Range rows) {
            ValueRange ranges[kMaxChannels];
            const SourceFlags flags = workspace_.loadRows(rows, getBuffer(worker), ranges);
            const std::scoped_lock lock(mutex);
            flags_.merge(flags);
            for (int c = 0; c < kMaxChannels; ++c)
                ranges_[c].merge(ranges[c]);
        });
    }

    //! Classifying reads the weights of adjacent stripes, so it ends before any weight is corrected.
    bool prepareCells()
    {
        const Real* const values = workspace_.channels[0];
        const CellHints hints{.skipsInactiveCells = job_.mask.data || flags_.hasInvalidPixels,
                              .hasInvalidPixels = flags_.hasInvalidPixels};
        return forEachPlaneStripe(2,
                                  [&](int, Range rows) {
                                      kernels_.classifyCells(values, workspace_.planes, workspace_.cells,
                                                             hints, rows);
                                  }) &&
               forEachPlaneStripe(2, [&](int, Range rows) {
                   kernels_.correctWeights(values, workspace_.planes, workspace_.cells, rows);
               });
    }

    bool isSeparable() const
    {
        const int minSide = std::max(SeparableFilter<Real>::kMinSide, 2 * (schedule_.getSweepCount() + 2));
        return !job_.mask.data && !job_.wrap && schedule_.recurrence == Recurrence::Chebyshev &&
               job_.iterations * (1 - job_.gain) <= 1 && std::min(rect_.width, rect_.height) >= minSide;
    }

    //! Returns the pixel updates that one direction costs per pixel.
    static double getConvolutionWork(std::span<const double> taps)
    {
        return static_cast<double>(taps.size()) / 4;
    }

    bool convolveChannel(int channel, double origin, std::span<const double> taps)
    {
        const Planes<Real>& planes = workspace_.planes;
        Real* const plane = workspace_.channels[channel];
        const SeparableFilter<Real> filter(kernels_, taps, rect_.size(), planes.stride, planes.next,
                                           planes.increment);
        const auto scaledOrigin = static_cast<Real>(origin * Scaling<Real>::kScale);
        if (!forEachPlaneStripe(getConvolutionWork(taps),
                                [&](int, Range rows) { filter.filterRows(plane, scaledOrigin, rows); }))
            return false;
        filter.extendRows();
        return forEachPlaneStripe(getConvolutionWork(taps),
                                  [&](int, Range rows) { filter.filterColumns(plane, rows); });
    }

    bool sweepChannel(int channel, double origin)
    {
        Planes<Real>& planes = workspace_.planes;
        planes.source = workspace_.channels[channel];
        const bool initialized = forEachPlaneStripe(kConversionWork, [&](int, Range rows) {
            kernels_.initializeRows(planes, rect_.width, rows, origin, schedule_.sweeps[0]);
            workspace_.fillGuard(planes.current, rows);
            workspace_.fillGuard(planes.next, rows);
        });
        if (!initialized)
            return false;

        // Several stripes per thread balance the load. A stripe must be twice as high as its pass is long.
        const double passWork = getArea() * kMaxPassSweeps;
        const int workerCount = std::min(workerCount_, getWorkerCount(passWork / 4));
        const double preferredCount =
            std::max(workerCount == 1 ? 1. : 4. * workerCount, passWork / kWorkPerReport);
        const int minPassSweeps =
            rect_.height < 4 * kMaxPassSweeps * workerCount ? kMaxPassSweeps / 2 : kMaxPassSweeps;
        const int maxStripeCount = std::max(1, rect_.height / (2 * minPassSweeps));
        const int stripeCount = static_cast<int>(std::min<double>(preferredCount, maxStripeCount));
        const int maxPassSweeps = job_.wrap ? kWrapMargin
                                  : stripeCount == 1
                                      ? kMaxPassSweeps
                                      : std::min(kMaxPassSweeps, rect_.height / stripeCount / 2);

        std::span<const SweepCoefficients> remaining = schedule_.sweeps;
        for (size_t passCount = divUp(remaining.size(), maxPassSweeps); passCount > 0; --passCount)
        {
            const size_t sweepCount = remaining.size() / passCount;
            if (!runPass(remaining.first(sweepCount), stripeCount, workerCount))
                return false;
            remaining = remaining.subspan(sweepCount);
            if (sweepCount % 2 != 0)
                std::swap(planes.current, planes.next);
            if (job_.wrap)
                renewMargins();
        }
        std::swap(workspace_.channels[channel], planes.current);
        return true;
    }

    bool runPass(std::span<const SweepCoefficients> sweeps, int stripeCount, int workerCount)
    {
        const int sweepCount = static_cast<int>(sweeps.size());
        const auto sweepRegion = [&](Range rows, int rowShrink) {
            const FPDenormalsIgnoreHintScope flushDenormals;
            kernels_.runSweeps(
                workspace_.planes, workspace_.cells,
                {.columns = {-sweepCount, rect_.width + sweepCount}, .rows = rows, .rowShrink = rowShrink},
                schedule_.recurrence, sweeps);
        };
        const auto getBoundary = [&](size_t index) {
            const int row = static_cast<int>(rect_.height * index / stripeCount);
            return row == 0 ? -sweepCount : row == rect_.height ? row + sweepCount : row;
        };
        const double triangleWork = (stripeCount - 1.) * rect_.width * sweepCount * sweepCount;
        return runTaskBatches(
                   stripeCount, getArea() * sweepCount - triangleWork, workerCount, progress_,
                   [&](int, size_t i) { sweepRegion(Range(getBoundary(i), getBoundary(i + 1)), 1); }) &&
               (stripeCount == 1 ||
                runTaskBatches(stripeCount - 1, triangleWork, workerCount, progress_, [&](int, size_t i) {
                    sweepRegion(Range(getBoundary(i + 1), getBoundary(i + 1)), -1);
                }));
    }

    //! Copies the state at each edge of the image to the margin at the opposite edge.
    void renewMargins() const
    {
        const Planes<Real>& planes = workspace_.planes;
        const auto getIndex = [&](Point pixel) {
            return (pixel.y - rect_.y) * planes.stride + (pixel.x - rect_.x);
        };
        forEachWrappedPart(rect_, active_.size(), [&](const Rect& part, Point offset) {
            const ptrdiff_t from = getIndex(part.tl()), to = getIndex(rect_.tl() + offset);
            for (Real* plane : {planes.current, planes.increment, planes.carry})
                for (int y = 0; plane && from != to && y < part.height; ++y)
                    std::copy_n(plane + from + y * planes.stride, part.width, plane + to + y * planes.stride);
        });
    }

    void writeDestination() const
    {
        const BlurProgress noCallback;
        ProgressReporter noProgress(noCallback, 0);
        forEachStripe(Size(job_.src.cols, job_.src.rows), kConversionWork, workerCount_, noProgress,
                      [&](int worker, Range rows) {
                          const Rect stripe(0, rows.start, job_.src.cols, rows.size()),
                              activePart = stripe & active_;
                          copySourceAround(job_, stripe, activePart);
                          workspace_.storeRect(activePart, getBuffer(worker), ranges_);
                      });
    }

    const BlurJob& job_;
    ProgressReporter& progress_;
    const Rect active_, rect_;
    const int workerCount_;
    Schedule schedule_;
    const HostKernels<Real> kernels_;
    const size_t bufferSize_;
    const Mat memory_;
    Workspace<Real> workspace_;
    SourceFlags flags_;
    ValueRange ranges_[kMaxChannels];
};

} // namespace

BlurStatus runChebyshevOnHost(const BlurJob& job, const BlurProgress& callback)
{
    const Rect image(0, 0, job.src.cols, job.src.rows);
    ProgressReporter progress(callback,
                              kWorkPerReport * getWorkerCount(static_cast<double>(job.src.total())));
    Rect active = job.wrap ? image : Rect();
    std::mutex mutex;
    const auto addActiveBounds = [&](int, Range rows) {
        const Rect bounds = findActiveBounds(job.mask, Rect(0, rows.start, image.width, rows.size()));
        const std::scoped_lock lock(mutex);
        active |= bounds;
    };
    if (!job.wrap && !forEachStripe(image.size(), 1, INT_MAX, progress, addActiveBounds))
        return BlurStatus::Canceled;
    if (active.empty())
    {
        copySourceAround(job, image, active);
        return BlurStatus::Completed;
    }
    // A driver is allocated on the heap, so that the call fits a 16 KB thread stack.
    if (job.src.depth() == CV_64F)
        return std::make_unique<ChebyshevDriver<double>>(job, active, progress)->run();
    return std::make_unique<ChebyshevDriver<float>>(job, active, progress)->run();
}

} // namespace cv::ftdsp::mask_blur
