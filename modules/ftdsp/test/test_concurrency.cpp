// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

#include "reference/blur.hpp"
#include "reference/sobel.hpp"

#include <atomic>
#include <thread>

namespace opencv_test {
namespace {

//! A Sobel and a blur, with their expected results.
struct Workload
{
    bool run() const
    {
        Mat derivative, blurred;
        SobelCall()(src, derivative);
        maskAwareBlur(blur.src, noArray(), blurred, blur.iterations);
        return isBitExact(expected, derivative) && blur.validateResult(blurred).empty();
    }

    RNG rng{8};
    Mat src = makeRandomImage(rng, {320, 90}, CV_8UC1), expected = SobelCall().computeReference(src);
    BlurCall blur{makeRandomImage(rng, {40, 20}, CV_32F), Mat(), 50};
};

TEST(Concurrency, calls_are_correct_and_counted_while_the_target_changes)
{
    const ScopedTarget restore(TARGET_HOST);
    const Workload work;
    constexpr int kThreadCount = 6, kRoundCount = 20;
    std::atomic<int> passedCount{0}, runningCount{kThreadCount};
    std::thread threads[kThreadCount];
    resetStats();
    for (std::thread& thread : threads)
        thread = std::thread([&] {
            for (int round = 0; round < kRoundCount; ++round)
                passedCount += work.run();
            --runningCount;
        });
    for (int i = 0; runningCount > 0; ++i, std::this_thread::yield())
        setTarget(static_cast<Target>(i % 3));
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_EQ(kThreadCount * kRoundCount, passedCount);
    EXPECT_EQ(2 * kThreadCount * kRoundCount, getStats().handled + getStats().declined);
}

TEST(Concurrency, calls_from_inside_parallel_for)
{
    const Workload work;
    for (const Target target : {TARGET_HOST, TARGET_M7002})
    {
        const ScopedTarget scope(target);
        std::atomic<int> passedCount{0};
        resetStats();
        parallel_for_(Range(0, 8), [&](const Range& range) {
            for (int i = range.start; i < range.end; ++i)
                passedCount += work.run();
        });
        EXPECT_EQ(8, passedCount);
        EXPECT_EQ(16, getStats().handled);
    }
}

TEST(Targets, none_declines_sobel_and_still_blurs)
{
    const Workload work;
    const ScopedTarget none(TARGET_NONE);
    resetStats();
    EXPECT_TRUE(work.run());
    EXPECT_EQ(1, getStats().declined);
    EXPECT_EQ(1, getStats().handled);
    EXPECT_EQ(0, getStats().cycles);
    EXPECT_ERROR("target is 3", setTarget(static_cast<Target>(3)));
}

} // namespace
} // namespace opencv_test
