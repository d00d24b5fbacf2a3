// SPDX-License-Identifier: Apache-2.0

// A short blur takes one pass: each tile is loaded with its halo, swept and stored while it is in the L2
// cache.

#include "../../../precomp.hpp"
#include "drivers.hpp"

#include "task_batches.hpp"
#include "workspace.hpp"

#include "opencv2/core/utils/fp_control_utils.hpp"

#include <atomic>

#ifdef __linux__
#include <unistd.h>
#endif

namespace cv::ftdsp::mask_blur {
namespace {

size_t getL2CacheSize()
{
    constexpr long kMinSize = 512 << 10, kMaxSize = 2 << 20; // a larger cache is shared between cores
#ifdef _SC_LEVEL2_CACHE_SIZE
    static const long size = std::clamp(sysconf(_SC_LEVEL2_CACHE_SIZE), kMinSize, kMaxSize);
    return size;
#else
    return kMinSize;
#endif
}

double getWork(const BlurJob& job)
{
    return static_cast<double>(job.src.total()) * job.src.channels() * (job.iterations + kConversionWork);
}

//! Returns the size of the tiles without their halos.
Size chooseTileSize(const BlurJob& job, Size halo, size_t valueSize)
{
    // Three planes are in use at a time. Halos cost least on a square, but long rows read faster from memory.
    const int area = static_cast<int>(getL2CacheSize() * 3 / 4 / (3 * valueSize));
    const int maxWidth = std::clamp(4096 / job.iterations, 256, 1024);
    const int width =
        static_cast<int>(alignSize(divUp(job.src.cols, divUp(job.src.cols, maxWidth)), kRowAlignment));
    const int maxHeight = std::max(area / (width + 2 * halo.width) - 2 * halo.height, 4 * halo.height);
    return {width, divUp(job.src.rows, divUp(job.src.rows, maxHeight))};
}

template <class Real>
class JacobiDriver
{
public:
    explicit JacobiDriver(const BlurJob& job)
        : job_(job), halo_(static_cast<int>(alignSize(job.iterations, kRowAlignment)), job.iterations),
          kernels_(selectKernels(job, Real()))
    {}

    BlurStatus run(const BlurProgress& callback) const
    {
        const Size tileSize = chooseTileSize(job_, halo_, sizeof(Real));
        const Rect image(0, 0, job_.src.cols, job_.src.rows);
        const size_t tileColumnCount = divUp(image.width, tileSize.width),
                     tileCount = tileColumnCount * divUp(image.height, tileSize.height);
        const int workerCount = static_cast<int>(std::min<size_t>(getWorkerCount(getWork(job_)), tileCount));
        const Size paddedSize = tileCount == 1 ? addHalo(image, halo_, job_).size() : tileSize + halo_ * 2;
        const size_t bufferSize = getBufferSize(job_),
                     scratchSize =
                         bufferSize + Workspace<Real>::getByteCount(job_, paddedSize, Recurrence::Jacobi);
        const Mat scratch = allocateScratch(scratchSize * workerCount);

        ProgressReporter progress(callback, kWorkPerReport * workerCount);
        progress.setRemainingWork(getWork(job_));
        std::atomic<bool> isOutOfRange = false;
        const bool completed =
            runTaskBatches(tileCount, getWork(job_), workerCount, progress, [&](int worker, size_t index) {
                const Point origin(static_cast<int>(index % tileColumnCount) * tileSize.width,
                                   static_cast<int>(index / tileColumnCount) * tileSize.height);
                uchar* const buffer = scratch.data + worker * scratchSize;
                if (!isOutOfRange && !blurTile(Rect(origin, tileSize) & image, buffer, buffer + bufferSize))
                    isOutOfRange = true;
            });
        return !completed     ? BlurStatus::Canceled
               : isOutOfRange ? BlurStatus::OutOfRange
                              : BlurStatus::Completed;
    }

private:
    //! Returns false if a pixel is out of range.
    bool blurTile(const Rect& tile, uchar* buffer, uchar* memory) const
    {
        const Rect active = findActiveBounds(job_.mask, tile);
        copySourceAround(job_, tile, active);
        if (active.empty())
            return true;

        const FPDenormalsIgnoreHintScope keepDenormals(false);
        Workspace<Real> workspace(job_, kernels_, addHalo(active, halo_, job_), Recurrence::Jacobi, memory);
        const Range rows(0, workspace.rect.height);
        const SourceFlags flags = workspace.loadRows(rows, buffer, nullptr);
        if (flags.isOutOfRange)
            return false;
        kernels_.classifyCells(
            workspace.channels[0], workspace.planes, workspace.cells,
            {.skipsInactiveCells = job_.iterations > 1 && (job_.mask.data || flags.hasInvalidPixels),
             .hasInvalidPixels = flags.hasInvalidPixels},
            rows);
        kernels_.correctWeights(workspace.channels[0], workspace.planes, workspace.cells, rows);
        for (int c = 0; c < job_.src.channels(); ++c)
            sweepChannel(workspace, workspace.channels[c], active - workspace.rect.tl());
        workspace.storeRect(active, buffer, nullptr);
        return true;
    }

    //! Makes `channel` point to the plane that holds the result in `resultRect`.
    void sweepChannel(Workspace<Real>& workspace, Real*& channel, const Rect& resultRect) const
    {
        static constexpr SweepCoefficients kUnusedCoefficients[kMaxJacobiIterations] = {};
        Planes<Real>& planes = workspace.planes;
        planes.current = channel;
        // From the second sweep on, the guard and the skipped cells of both planes are read.
        const size_t rowBytes = (alignSize(workspace.rect.width, kRowAlignment) + 2) * sizeof(Real);
        for (int y = -1; y <= workspace.rect.height && job_.iterations > 1; ++y)
            std::memcpy(planes.next + y * planes.stride - 1, planes.current + y * planes.stride - 1,
                        rowBytes);

        const FPDenormalsIgnoreHintScope flushDenormals;
        const int margin = job_.iterations - 1;
        kernels_.runSweeps(planes, workspace.cells,
                           {.columns = {resultRect.x - margin, resultRect.br().x + margin},
                            .rows = {resultRect.y - margin, resultRect.br().y + margin},
                            .rowShrink = 1},
                           Recurrence::Jacobi, std::span(kUnusedCoefficients).first(job_.iterations));
        if (job_.iterations % 2 != 0)
            std::swap(channel, planes.next);
    }

    const BlurJob& job_;
    const Size halo_;
    const HostKernels<Real> kernels_;
};

} // namespace

BlurStatus runJacobiOnHost(const BlurJob& job, const BlurProgress& progress)
{
    return job.src.depth() == CV_64F ? JacobiDriver<double>(job).run(progress)
                                     : JacobiDriver<float>(job).run(progress);
}

bool isJacobiLong(const BlurJob& job)
{
    return getWork(job) > 2 * kWorkPerReport;
}

} // namespace cv::ftdsp::mask_blur
