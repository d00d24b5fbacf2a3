// SPDX-License-Identifier: Apache-2.0

// Runs Sobel, Canny and the blur on a photograph, writes the pictures, and times them against OpenCV's own
// code.

#include <opencv2/ftdsp.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <cstdio>
#include <functional>

using namespace cv;

namespace {

using Work = std::function<void()>;

struct Timing
{
    double baselineMs = DBL_MAX, ftdspMs = DBL_MAX;
};

//! Runs both in alternation, the baseline with the drop-ins off, and keeps the shortest time of each.
Timing measureTimes(const Work& baseline, const Work& candidate, int roundCount)
{
    const auto measureMilliseconds = [](ftdsp::Target target, const Work& work) {
        ftdsp::setTarget(target);
        TickMeter timer;
        timer.start();
        work();
        timer.stop();
        return timer.getTimeMilli();
    };
    const ftdsp::Target target = ftdsp::getTarget();
    Timing timing;
    for (int round = 0; round < roundCount; ++round)
    {
        timing.baselineMs = std::min(timing.baselineMs, measureMilliseconds(ftdsp::TARGET_NONE, baseline));
        timing.ftdspMs = std::min(timing.ftdspMs, measureMilliseconds(target, candidate));
    }
    return timing;
}

void writeResult(const char* label, const Timing& timing, const std::string& path, const Mat& picture)
{
    CV_Assert(imwrite(path, picture));
    std::printf("%-24s OpenCV %8.3f ms, ftdsp %7.3f ms, %5.1fx  %s\n", label, timing.baselineMs,
                timing.ftdspMs, timing.baselineMs / timing.ftdspMs, path.c_str());
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    const Mat photo = argc == 3 ? imread(argv[1]) : Mat();
    if (photo.empty())
    {
        std::fputs("usage: demo PHOTOGRAPH OUTPUT_DIRECTORY\n", stderr);
        return 2;
    }
    const std::string directory = argv[2];
    Mat gray, derivative, picture;
    cvtColor(photo, gray, COLOR_BGR2GRAY);

    const Work runSobel = [&] { Sobel(gray, derivative, CV_16S, 1, 0); };
    Timing timing = measureTimes(runSobel, runSobel, 50);
    convertScaleAbs(derivative, picture);
    writeResult("cv::Sobel", timing, directory + "/sobel.png", picture);

    const Work runCanny = [&] { Canny(gray, picture, 50, 150); };
    timing = measureTimes(runCanny, runCanny, 20);
    writeResult("cv::Canny", timing, directory + "/canny.png", picture);

    constexpr int kIterationCount = 1000, kTimedIterationCount = 10;
    Mat mask(photo.size(), CV_8U, Scalar(255)), iterated = photo.clone(), mean;
    circle(mask, Point(photo.cols / 2, photo.rows / 2), photo.rows / 3, 0, FILLED);
    const auto iterateBoxFilter = [&] {
        for (int i = 0; i < kTimedIterationCount; ++i)
        {
            blur(iterated, mean, Size(3, 3));
            mean.copyTo(iterated, mask);
        }
    };
    timing = measureTimes(
        iterateBoxFilter, [&] { ftdsp::maskAwareBlur(photo, mask, picture, kIterationCount); }, 5);
    timing.baselineMs *= double{kIterationCount} / kTimedIterationCount;
    writeResult("blur, 1000 iterations", timing, directory + "/blur.png", picture);
    std::printf("OpenCV's time for the blur is scaled from %d iterations of cv::blur and a masked copy.\n",
                kTimedIterationCount);
    return 0;
}
