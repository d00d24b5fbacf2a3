// SPDX-License-Identifier: Apache-2.0

// The blur through UMat, against Houdini's kernels and against the CPU.

#include "../reports.hpp"

#include "houdini_kernels.hpp"

#include "../../modules/ftdsp/perf/blur_cases.hpp"

namespace cv::ftdsp::perf {
namespace {

constexpr houdini::Version kVersions[] = {houdini::Version::SoftMask, houdini::Version::BinaryMask};

UMat upload(const Mat& image, int depth)
{
    Mat converted;
    UMat copy;
    image.convertTo(converted, depth);
    converted.copyTo(copy);
    return copy;
}

void checkBaselines()
{
    for (const houdini::Version version : kVersions)
    {
        const BlurCall call =
            BlurCase{75, 20, CV_32F,
                     version == houdini::Version::SoftMask ? MaskKind::Smooth : MaskKind::Disc}
                .make();
        const UMat heights = upload(call.src, CV_32F);
        const houdini::IteratedBlur baseline(version, heights, upload(call.mask, CV_32F));
        baseline.run(call.iterations);
        Mat result;
        heights.copyTo(result);
        CV_Assert(call.validateResult(result).empty());
    }
    std::puts("Both baselines agree with the reference.");
}

void printRow(const BlurCase& c)
{
    const BlurCall call = c.make();
    UMat src = upload(call.src, -1), mask = upload(call.mask, -1), dst;
    Mat downloaded, onCpu;
    const auto runOnDevice = [&] {
        maskAwareBlur(src, mask, dst, c.iterations);
        ocl::finish();
    };
    const auto runWithTransfers = [&] {
        call.src.copyTo(src);
        call.mask.copyTo(mask);
        runOnDevice();
        dst.copyTo(downloaded);
    };
    std::vector<Work> candidates = {runOnDevice, runWithTransfers,
                                    [&] { maskAwareBlur(call.src, call.mask, onCpu, c.iterations); }};

    // The baselines take one channel of floats, and no invalid pixels.
    const bool hasBaseline = c.type == CV_32F && c.data == BlurCase::Noise;
    const int timedIterations = std::min(c.iterations, 1000);
    for (const houdini::Version version : kVersions)
        if (hasBaseline)
            candidates.emplace_back(
                [timedIterations, baseline = houdini::IteratedBlur(version, upload(call.src, CV_32F),
                                                                   upload(call.mask, CV_32F))] {
                    baseline.run(timedIterations);
                    ocl::finish();
                });

    resetStats();
    const std::vector<double> times = timeInterleaved(candidates, 5);
    CV_Assert(getStats().openclCalls > 0);
    CV_Assert(describeFirstMismatch(onCpu, downloaded,
                                    call.src.depth() < CV_32F ? 1 : 1e-5 * getMaxFiniteMagnitude(call.src))
                  .empty());
    std::printf("| %s | %.3f | %.3f | %.3f |", c.name().c_str(), 1e3 * times[0], 1e3 * times[1],
                1e3 * times[2]);
    const double scale = 1e3 * c.iterations / timedIterations;
    if (hasBaseline)
        std::printf(" %.4g | %.4g | %.1f |\n", scale * times[3], scale * times[4],
                    scale * std::min(times[3], times[4]) / (1e3 * times[0]));
    else
        std::puts(" | | |");
}

} // namespace

void reportOpenCL(const Options& options)
{
    if (!ocl::useOpenCL())
        CV_Error(Error::StsError, "there is no OpenCL device");
    std::printf("\n%s. Times are in ms; the baselines' are scaled from at most 1,000 iterations.\n",
                ocl::Device::getDefault().name().c_str());
    checkBaselines();
    printHeader("Case | ftdsp | With transfers | ftdsp on the CPU | Soft-mask kernels | Binary-mask kernels "
                "| Speed-up");
    constexpr MaskKind disc = MaskKind::Disc;
    std::vector<BlurCase> cases = {{4096, 10, CV_32F, disc},
                                   {4096, 1000, CV_32F, disc},
                                   {512, 500000, CV_32F, disc},
                                   {3001, 1000, CV_32F, disc},
                                   {4096, 1000, CV_32F, MaskKind::Spot},
                                   {4096, 1000, CV_32F, disc, BlurCase::InvalidPixels},
                                   {4096, 1000, CV_16U, disc},
                                   {2048, 1000, CV_8UC3, disc}};
    for (const int iterations : {10, 1000})
        for (const int side : {64, 128, 256, 512, 1024})
            cases.push_back({side, iterations, CV_32F, disc});
    for (const BlurCase& c : cases)
        if (options.matchesFilter(c.name()))
            printRow(c);
}

} // namespace cv::ftdsp::perf
