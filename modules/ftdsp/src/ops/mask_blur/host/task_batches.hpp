// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_TASK_BATCHES_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_TASK_BATCHES_HPP

#include "../../../common/parallel_tasks.hpp"
#include "../progress.hpp"

namespace cv::ftdsp::mask_blur {

//! The pixel updates that one thread does between two progress reports.
constexpr double kWorkPerReport = 1 << 26;

//! The cost of converting a pixel to or from the planes, in pixel updates.
constexpr double kConversionWork = 8;

//! Returns the number of threads that `work` pixel updates keep busy for longer than it takes to wake them.
inline int getWorkerCount(double work)
{
    constexpr double kMinWorkPerWorker = 1 << 17;
    return work < 2 * kMinWorkPerWorker
               ? 1
               : static_cast<int>(std::min<double>(work / kMinWorkPerWorker, std::max(1, getNumThreads())));
}

//! runTasks() for tasks of `work` pixel updates in total, with progress reports. Returns false if canceled.
template <class RunTask>
bool runTaskBatches(size_t taskCount, double work, int workerCount, ProgressReporter& progress,
                    const RunTask& runTask)
{
    const double taskWork = work / static_cast<double>(taskCount);
    for (size_t first = 0; first < taskCount;)
    {
        const auto count = static_cast<size_t>(
            std::min<double>(static_cast<double>(taskCount - first),
                             std::max<double>(workerCount, progress.getMaxBatchWork() / taskWork)));
        runTasks(count, workerCount, [&](int worker, size_t task) { runTask(worker, first + task); });
        first += count;
        if (!progress.advance(taskWork * static_cast<double>(count)))
            return false;
    }
    return true;
}

} // namespace cv::ftdsp::mask_blur

#endif
