// SPDX-License-Identifier: Apache-2.0

// The drop-ins beyond Sobel, on photographs and on extreme inputs.

#include "reports.hpp"

#include "../modules/ftdsp/perf/drop_in_cases.hpp"

#include <opencv2/imgcodecs.hpp>
#ifdef HAVE_OPENCV_FEATURES
#include <opencv2/features.hpp>
#endif

namespace cv::ftdsp::perf {
namespace {

std::vector<DropInCase> listCases(const Options& options)
{
    std::vector<DropInCase> cases = listDropInCases();
#if CV_VERSION_MAJOR < 5 || defined(HAVE_OPENCV_FEATURES)
    cases.push_back({"goodFeaturesToTrack",
                     [](DropInImages& i) { goodFeaturesToTrack(i.gray, i.dst[0], 500, 0.01, 10); }});
#endif
    std::erase_if(cases, [&](const DropInCase& c) { return !options.matchesFilter(c.name); });
    return cases;
}

//! Returns the seconds of OpenCV's own implementation and of ftdsp.
std::vector<double> timeCase(const Options& options, const DropInCase& c, DropInImages& images)
{
    const Work work = [&] { c.run(images); };
    resetStats();
    std::vector<double> times = options.timeCandidates({runOnOpenCV(work), work});
    CV_Assert(getStats().handled > 0);
    return times;
}

} // namespace

void reportCallers(const Options& options)
{
    std::vector<DropInImages> photos;
    for (const char* name : {"aloeL.jpg", "baboon.jpg", "building.jpg", "fruits.jpg", "graf1.png", "home.jpg",
                             "leuvenA.jpg", "messi5.jpg", "starry_night.jpg"})
    {
        const Mat photo = imread(options.photoDirectory + "/" + name);
        if (photo.empty())
            CV_Error_(Error::StsBadArg,
                      ("%s is not in %s; pass --photos with the directory samples/data of OpenCV's source",
                       name, options.photoDirectory.c_str()));
        photos.emplace_back(photo);
    }

    printHeader("Case | OpenCV, ns per pixel | ftdsp, ns per pixel | Speed-up | Minimum");
    for (const DropInCase& c : listCases(options))
    {
        GeometricMean baseline, speedUps;
        for (DropInImages& photo : photos)
        {
            const std::vector<double> times = timeCase(options, c, photo);
            baseline.add(1e9 * times[0] / static_cast<double>(photo.gray.total()));
            speedUps.add(times[0] / times[1]);
        }
        std::printf("| %s | %.2f | %.2f | %.1f | %.1f |\n", c.name.c_str(), baseline.getValue(),
                    baseline.getValue() / speedUps.getValue(), speedUps.getValue(), speedUps.minimum);
    }
}

void reportExtremes(const Options& options)
{
    RNG rng(1);
    std::vector<DropInImages> inputs;
    for (const Size& size :
         {Size(3, 3), Size(16, 16), Size(3, 2000), Size(2000, 3), Size(1920, 1080), Size(7680, 4320)})
        inputs.emplace_back(makeRandomImage(rng, size, CV_8UC3));
    inputs.emplace_back(Mat::zeros(1080, 1920, CV_8UC3));

    std::puts("\nSpeed-up on noise of each size, and on a blank image.");
    printHeader("Case | 3x3 | 16x16 | 3x2000 | 2000x3 | 1920x1080 | 7680x4320 | Blank 1920x1080");
    for (const DropInCase& c : listCases(options))
    {
        std::printf("| %s |", c.name.c_str());
        for (DropInImages& input : inputs)
        {
            const std::vector<double> times = timeCase(options, c, input);
            std::printf(" %.1f |", times[0] / times[1]);
        }
        std::puts("");
    }
}

} // namespace cv::ftdsp::perf
