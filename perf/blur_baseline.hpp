// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_BLUR_BASELINE_HPP
#define OPENCV_FTDSP_PERF_BLUR_BASELINE_HPP

// The fastest loops that a user can write with OpenCV alone: a 3x3 filter and a masked copy per iteration.

#include "interleaved.hpp"

#include "../modules/ftdsp/test/reference/blur.hpp"

#include <opencv2/ftdsp.hpp>
#include <opencv2/imgproc.hpp>

namespace cv::ftdsp::perf {

/** Returns the seconds of the fastest OpenCV loop and of maskAwareBlur.

The loop's time is scaled from at most ten iterations. It does less than the module: it keeps
integers in their own depth, treats a soft mask as binary, and ignores invalid pixels. */
inline std::pair<double, double> timeBlur(const reference::BlurCall& call, int roundCount = 5)
{
    const int timedIterations = std::min(call.iterations, 10);
    const Mat mask = call.mask.empty() ? Mat() : call.mask > 0, third(3, 1, CV_32F, Scalar(1. / 3)),
              ninth(3, 3, CV_32F, Scalar(1. / 9));
    Mat image = call.src.clone(), mean, dst;
    const auto makeLoop = [&](const Work& filter) -> Work {
        return runOnOpenCV([&, filter] {
            for (int i = 0; i < timedIterations; ++i)
            {
                filter();
                mask.empty() ? std::swap(mean, image) : mean.copyTo(image, mask);
            }
        });
    };
    const std::vector<double> times =
        timeInterleaved({[&] { maskAwareBlur(call.src, call.mask, dst, call.iterations); },
                         makeLoop([&] { blur(image, mean, Size(3, 3)); }),
                         makeLoop([&] { sepFilter2D(image, mean, -1, third, third); }),
                         makeLoop([&] { filter2D(image, mean, -1, ninth); })},
                        roundCount);
    return {*std::min_element(times.begin() + 1, times.end()) * call.iterations / timedIterations, times[0]};
}

} // namespace cv::ftdsp::perf

#endif
