// SPDX-License-Identifier: Apache-2.0

// A plugin whose constructor, which runs under the dynamic loader's lock, waits for threads that call
// cv::Sobel.

#include <opencv2/imgproc.hpp>

#include <cstdlib>
#include <thread>

extern "C" int computeSlope()
{
    const cv::Mat ramp = (cv::Mat_<uchar>(1, 3) << 1, 2, 3);
    cv::Mat dx;
    cv::Sobel(ramp, dx, CV_16S, 1, 0);
    return dx.at<short>(1);
}

namespace {

int constructorResult = 0;

[[gnu::constructor]] void runConstructor()
{
    const std::string mode = std::getenv("PLUGIN_MODE");
    if (mode == "thread")
        std::thread([] { constructorResult = computeSlope(); }).join();
    if (mode == "canny")
    {
        cv::Mat step = cv::Mat::zeros(3000, 3000, CV_8U), edges;
        step.colRange(0, 1500) = 255;
        cv::setNumThreads(4);
        for (int i = 0; i < 5; ++i) // the workers may start too late for the first calls
            cv::Canny(step, edges, 50, 150);
        constructorResult = cv::countNonZero(edges);
    }
}

} // namespace

extern "C" int getConstructorResult()
{
    return constructorResult;
}
