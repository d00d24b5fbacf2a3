// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_STANDALONE_TS_PLAIN_THREADS_HPP
#define OPENCV_FTDSP_TEST_STANDALONE_TS_PLAIN_THREADS_HPP

#include <opencv2/core/parallel/parallel_backend.hpp>

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

namespace opencv_test {

//! A parallel_for_ that ThreadSanitizer can follow. It cannot see how a prebuilt TBB hands over work.
class PlainThreads : public cv::parallel::ParallelForAPI
{
public:
    void parallel_for(int tasks, FN_parallel_for_body_cb_t body, void* data) override
    {
        const int count = std::clamp(threads_, 1, tasks);
        std::vector<std::thread> running(count);
        for (int i = 0; i < count; ++i)
            running[i] = std::thread(body, tasks * i / count, tasks * (i + 1) / count, data);
        for (std::thread& thread : running)
            thread.join();
    }

    int getThreadNum() const override { return 0; }
    int getNumThreads() const override { return threads_; }
    int setNumThreads(int threads) override { return std::exchange(threads_, threads); }
    const char* getName() const override { return "plain threads"; }

private:
    int threads_ = 4;
};

inline void usePlainThreadsIfSanitized()
{
#ifdef FTDSP_THREAD_SANITIZER
    cv::parallel::setParallelForBackend(std::make_shared<PlainThreads>(), false);
#endif
}

} // namespace opencv_test

#endif
