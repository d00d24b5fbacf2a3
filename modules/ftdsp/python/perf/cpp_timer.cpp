// SPDX-License-Identifier: Apache-2.0

// Times from C++ the calls that perf/interfaces.py times from Python. That script loads this with ctypes.

#include "opencv2/core/utility.hpp"
#include "opencv2/ftdsp.hpp"
#include "opencv2/ftdsp/hal/imgproc.hpp"

#include <chrono>
#include <map>
#include <string_view>

namespace {

using cv::BORDER_DEFAULT;
using cv::Mat;
using namespace cv::ftdsp;

using Call = void (*)(const Mat& src, Mat& dst);

Call findCall(std::string_view name)
{
    static const std::map<std::string_view, Call> calls = {
        {"Sobel",
         [](const Mat& src, Mat& dst) {
             CV_Assert(hooks::trySobel(src, dst, CV_16S, 1, 0, 3, 1, 0, BORDER_DEFAULT));
         }},
        {"Laplacian",
         [](const Mat& src, Mat& dst) {
             CV_Assert(hooks::tryLaplacian(src, dst, CV_16S, 3, 1, 0, BORDER_DEFAULT));
         }},
        {"Canny", [](const Mat& src, Mat& dst) { CV_Assert(hooks::tryCanny(src, dst, 50, 150, 3, false)); }},
        {"cornerHarris",
         [](const Mat& src, Mat& dst) {
             CV_Assert(hooks::tryCornerHarris(src, dst, 3, 3, 0.04, BORDER_DEFAULT));
         }},
        {"sobelEdges", [](const Mat& src, Mat& dst) { sobelEdges(src, dst, 100); }},
        {"maskAwareBlur", [](const Mat& src, Mat& dst) { maskAwareBlur(src, cv::noArray(), dst, 10); }}};
    return calls.at(name);
}

} // namespace

//! Returns the seconds that `callCount` calls take on a contiguous CV_8UC1 image. Each allocates its result.
extern "C" double timeCalls(const char* name, void* pixels, int rowCount, int columnCount, int callCount)
{
    const Call call = findCall(name);
    const Mat src(rowCount, columnCount, CV_8UC1, pixels);
    const auto startTime = std::chrono::steady_clock::now();
    for (int i = 0; i < callCount; ++i)
    {
        Mat dst;
        call(src, dst);
    }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - startTime).count();
}

extern "C" void setThreadCount(int count)
{
    cv::setNumThreads(count);
}
