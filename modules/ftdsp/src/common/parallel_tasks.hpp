// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_COMMON_PARALLEL_TASKS_HPP
#define OPENCV_FTDSP_COMMON_PARALLEL_TASKS_HPP

#include "opencv2/core/utility.hpp"

#include <atomic>

namespace cv::ftdsp {

/** Calls runTask(workerIndex, taskIndex) for each task. Concurrent calls have distinct worker indices.

Each worker takes the tasks of its own partition in order, since its cache may hold their data from the
previous call, and then steals from the other partitions. So a worker that wakes late delays nobody. */
template <class RunTask>
void runTasks(size_t taskCount, int workerCount, const RunTask& runTask)
{
    const size_t partitionCount = std::min<size_t>(workerCount, taskCount);
    if (partitionCount <= 1)
    {
        for (size_t i = 0; i < taskCount; ++i)
            runTask(0, i);
        return;
    }

    AutoBuffer<std::atomic<size_t>, 32> nextTasks(partitionCount);
    for (size_t i = 0; i < partitionCount; ++i)
        nextTasks[i].store(taskCount * i / partitionCount, std::memory_order_relaxed);
    const auto runWorker = [&](const Range& workers) {
        for (size_t offset = 0; offset < partitionCount; ++offset)
        {
            const size_t partition = (workers.start + offset) % partitionCount;
            const size_t end = taskCount * (partition + 1) / partitionCount;
            for (size_t i = nextTasks[partition]++; i < end; i = nextTasks[partition]++)
                runTask(workers.start, i);
        }
    };
    parallel_for_(Range(0, static_cast<int>(partitionCount)), std::cref(runWorker));
}

} // namespace cv::ftdsp

#endif
