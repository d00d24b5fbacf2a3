// SPDX-License-Identifier: Apache-2.0

// The edge functions against the OpenCV pipelines that they replace.

#include "reports.hpp"

namespace cv::ftdsp::perf {
namespace {

void printRow(const Options& options, const std::string& name, const Work& baseline, const Work& candidate)
{
    if (!options.matchesFilter(name))
        return;
    const std::vector<double> times = options.timeCandidates({runOnOpenCV(baseline), candidate});
    std::printf("| %s | %.3f | %.3f | %.2f |\n", name.c_str(), 1e3 * times[0], 1e3 * times[1],
                times[0] / times[1]);
}

} // namespace

void reportEdges(const Options& options)
{
    printHeader("Case | OpenCV, ms | ftdsp, ms | Speed-up");
    for (const auto& [size, type, side] : {std::tuple{Size(1920, 1080), CV_8UC1, 3},
                                           {{1920, 1080}, CV_8UC1, 5},
                                           {{1920, 1080}, CV_8UC3, 3},
                                           {{1920, 1080}, CV_32FC1, 3},
                                           {{333, 251}, CV_8UC1, 3}})
    {
        const Mat src = makeRandomImage(theRNG(), size, type);
        const int ksize = side, narrowDepth = std::max(src.depth(), CV_16S);
        const std::string name =
            format(" %dx%d %s, ksize %d", size.width, size.height, typeToString(type).c_str() + 3, ksize);
        Mat dx, dy, sum, dst;
        const auto computeDerivatives = [&](int depth) {
            Sobel(src, dx, depth, 1, 0, ksize);
            Sobel(src, dy, depth, 0, 1, ksize);
        };
        const auto thresholdWithOpenCV = [&] {
            computeDerivatives(narrowDepth);
            absdiff(dx, Scalar(), dx);
            absdiff(dy, Scalar(), dy);
            add(dx, dy, sum);
            compare(sum, 100, dst, CMP_GT);
        };
        printRow(options, "sobelEdges" + name, thresholdWithOpenCV,
                 [&] { sobelEdges(src, dst, 100, ksize); });
        printRow(
            options, "sobelMagnitude" + name, [&] { computeDerivatives(CV_32F), magnitude(dx, dy, dst); },
            [&] { sobelMagnitude(src, dst, ksize); });
        printRow(
            options, "sobelDirection" + name, [&] { computeDerivatives(CV_32F), phase(dx, dy, dst); },
            [&] { sobelDirection(src, dst, ksize); });
        const bool fused = type == CV_8UC1 && ksize == 3; // all that cv::spatialGradient takes
        printRow(
            options, "sobelGradient" + name,
            [&] { fused ? spatialGradient(src, dx, dy) : computeDerivatives(narrowDepth); },
            [&] { sobelGradient(src, dx, dy, ksize); });
    }
}

} // namespace cv::ftdsp::perf
