// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_INTERLEAVED_HPP
#define OPENCV_FTDSP_PERF_INTERLEAVED_HPP

// Timing on a noisy machine: the candidates run in alternation, and each one's median counts.

#include "../modules/ftdsp/test/reference/images.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

namespace cv::ftdsp::perf {

using Work = std::function<void()>;

inline double measureSeconds(const Work& work, int calls = 1)
{
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i)
        work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

inline double getMedian(std::vector<double> samples)
{
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

//! Returns each candidate's seconds per call, back to back. A sample is one warm-up call and about 3 ms of
//! timed ones.
inline std::vector<double> timeInterleaved(const std::vector<Work>& candidates, int roundCount = 7)
{
    constexpr double kSampleSeconds = 3e-3, kSecondsWithoutWarmUp = 0.05;
    std::vector<std::vector<double>> samples(candidates.size());
    for (int round = 0; round <= roundCount; ++round)
        for (size_t i = 0; i < candidates.size(); ++i)
        {
            const double first = measureSeconds(candidates[i]);
            const double estimate = round == 0 ? first : samples[i].back();
            samples[i].push_back(first > kSecondsWithoutWarmUp && estimate > kSecondsWithoutWarmUp
                                     ? first
                                     : measureSeconds(candidates[i], cvCeil(kSampleSeconds / estimate)));
        }
    std::vector<double> medians;
    medians.reserve(samples.size());
    for (const std::vector<double>& times : samples) // the first round only estimates the time
        medians.push_back(getMedian({times.begin() + 1, times.end()}));
    return medians;
}

//! Times single calls, each after the caller has computed for `pauseSeconds`, so that the pool's threads are
//! asleep.
inline std::vector<double> timeAfterPauses(const std::vector<Work>& candidates, double pauseSeconds,
                                           int roundCount = 11)
{
    std::vector<std::vector<double>> samples(candidates.size());
    for (int round = 0; round < roundCount; ++round)
        for (size_t i = 0; i < candidates.size(); ++i)
        {
            const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(pauseSeconds);
            while (std::chrono::steady_clock::now() < end)
                continue;
            samples[i].push_back(measureSeconds(candidates[i]));
        }
    std::vector<double> medians(samples.size());
    std::ranges::transform(samples, medians.begin(), getMedian);
    return medians;
}

inline Work runOnOpenCV(const Work& work)
{
    return [work] {
        const reference::ScopedTarget none(TARGET_NONE);
        work();
    };
}

class GeometricMean
{
public:
    void add(double value)
    {
        logSum_ += std::log(value);
        minimum = std::min(minimum, value);
        ++count_;
    }
    double getValue() const { return std::exp(logSum_ / count_); }

    double minimum = INFINITY;

private:
    double logSum_ = 0;
    int count_ = 0;
};

} // namespace cv::ftdsp::perf

#endif
