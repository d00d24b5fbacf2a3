// SPDX-License-Identifier: Apache-2.0

// The three variants of Fan et al. (2022) against the module's schedule. Every result is checked against
// OpenCV's built-in cv::Sobel.

#include "../reports.hpp"

#include "schedule.hpp"
#include "timeline.hpp"

namespace cv::ftdsp::perf {
namespace {

class Comparison
{
public:
    Comparison(Size size, int type, int ksize, M7002Setting setting)
        : src_(makeRandomImage(theRNG(), size, type)),
          call_{src_.depth() == CV_8U ? CV_16S : CV_32F, 1, 0, ksize}, model_(setting)
    {}

    M7002Report runPublishedSchedule(paper::Variant variant) const
    {
        Mat dst;
        const M7002Report report = paper::runSobel(src_, dst, call_.ksize, variant, model_);
        dst.convertTo(dst, call_.ddepth);
        CV_Assert(describeFirstMismatch(call_.computeReference(src_), dst, call_.getTolerance(src_)).empty());
        return report;
    }

    M7002Report runFtdsp(int cores) const
    {
        M7002Model model = model_;
        model.cores = cores;
        const Scoped<getM7002Model, setM7002Model> scope(model);
        const ScopedTarget target(TARGET_M7002);
        CV_Assert(compareWithReference(call_, src_, 0).empty());
        return getM7002Report();
    }

    void printRow(const std::string& name) const
    {
        const auto getPerPixelCount = [&](int64 count) {
            return static_cast<double>(count) / static_cast<double>(src_.total());
        };
        const auto getPublishedCycles = [&](paper::Variant variant) {
            return getPerPixelCount(runPublishedSchedule(variant).cycles);
        };
        const double serial = getPublishedCycles(paper::Variant::Serial),
                     doubleBuffered = getPublishedCycles(paper::Variant::DoubleBuffered);
        const M7002Report twoCoreReport = runFtdsp(2);
        const double oneCore = getPerPixelCount(runFtdsp(1).cycles),
                     twoCores = getPerPixelCount(twoCoreReport.cycles);
        const auto imageBytes =
            static_cast<double>(src_.elemSize() + size_t{1} * CV_ELEM_SIZE1(call_.ddepth) * src_.channels());
        std::printf("| %s | %.1f | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f | %.0f%% | %.3f |\n", name.c_str(),
                    serial, getPublishedCycles(paper::Variant::Vectorized), doubleBuffered, oneCore, twoCores,
                    doubleBuffered / oneCore, oneCore / twoCores,
                    100 * getPerPixelCount(twoCoreReport.dmaBusyCycles) / twoCores,
                    getPerPixelCount(twoCoreReport.dmaBytes) / imageBytes);
    }

private:
    Mat src_;
    SobelCall call_;
    M7002Model model_;
};

paper::NamedTimeline recordTimeline(const char* name, const Work& work)
{
    const m7002::Timeline timeline;
    work();
    return {name, timeline.activities};
}

} // namespace

void reportPaper(const Options& options)
{
    std::puts("\nModeled cycles per pixel. The first three columns are the variants of Fan et al. (2022).");
    printHeader("Case | Serial | Vectorized | Double-buffered | ftdsp, 1 core | ftdsp, 2 cores | "
                "Speedup on 1 core | Second core | Bus busy | DMA bytes / image bytes");
    const char* settings[] = {"low", "middle", "high"};
    for (const M7002Setting setting : {M7002_LOW, M7002_MIDDLE, M7002_HIGH})
        for (const Size& size : {Size(128, 128), Size(512, 512), Size(1920, 1080)})
            for (const int type : {CV_8UC1, CV_8UC3, CV_32FC1})
                for (const int ksize : {3, 5, 7})
                {
                    const std::string name = format("%s, %dx%d %s, ksize %d", settings[setting], size.width,
                                                    size.height, typeToString(type).c_str() + 3, ksize);
                    if (options.matchesFilter(name))
                        Comparison(size, type, ksize, setting).printRow(name);
                }

    const Comparison illustrated(Size(512, 512), CV_8UC1, 3, M7002_MIDDLE);
    paper::drawTimelines(
        {recordTimeline("Fan et al., vectorized",
                        [&] { illustrated.runPublishedSchedule(paper::Variant::Vectorized); }),
         recordTimeline("Fan et al., double-buffered",
                        [&] { illustrated.runPublishedSchedule(paper::Variant::DoubleBuffered); }),
         recordTimeline("ftdsp, one core", [&] { illustrated.runFtdsp(1); }),
         recordTimeline("ftdsp, two cores", [&] { illustrated.runFtdsp(2); })},
        options.outputDirectory + "/timeline.svg");

    SobelRun run({Size(1920, 1080), CV_8UC1, {}});
    const ScopedTarget target(TARGET_M7002);
    std::printf("\nThe emulator takes %.3f s of real time for a 1080p 3x3 Sobel.\n",
                timeInterleaved({std::ref(run)}, 3)[0]);
}

} // namespace cv::ftdsp::perf
