// SPDX-License-Identifier: Apache-2.0

// Run again with OPENCV_FTDSP_TARGET=none to time OpenCV's own implementation of the drop-ins.

#include "perf_precomp.hpp"

#include "drop_in_cases.hpp"
#include "sobel_cases.hpp"

namespace opencv_test {
namespace {

using namespace cv::ftdsp::perf;

std::vector<SobelCase> listSobelCases()
{
    std::vector<SobelCase> cases = listCommonSizeCases();
    std::ranges::copy(listMixedCases(), std::back_inserter(cases));
    return cases;
}

using SobelPerf = TargetPerfTest<SobelCase>;

PERF_TEST_P(SobelPerf, Sobel, testing::ValuesIn(listSobelCases()))
{
    SobelRun sobel(GetParam());
    TEST_CYCLE() sobel();
    SANITY_CHECK_NOTHING();
}

using DropInPerf = TargetPerfTest<tuple<Size, DropInCase>>;

PERF_TEST_P(DropInPerf, dropIn,
            testing::Combine(testing::Values(::perf::szVGA, ::perf::sz1080p),
                             testing::ValuesIn(listDropInCases())))
{
    // Smooth shapes give the detectors a usual number of edges and corners.
    const Size size = get<0>(GetParam());
    Mat color;
    resize(makeRandomImage(theRNG(), size / 8, CV_8UC3), color, size, 0, 0, INTER_CUBIC);
    DropInImages images(color);
    const DropInCase call = get<1>(GetParam());
    TEST_CYCLE() call.run(images);
    SANITY_CHECK_NOTHING();
}

using EdgesPerf = TargetPerfTest<tuple<::perf::MatType, int>>;

#define FTDSP_PERF_EDGES(function, ...)                                                                      \
    PERF_TEST_P(EdgesPerf, function,                                                                         \
                testing::Combine(testing::Values(CV_8UC1, CV_8UC3, CV_32FC1), testing::Values(3, 5, 7)))     \
    {                                                                                                        \
        const Mat src = makeRandomImage(theRNG(), ::perf::sz1080p, get<0>(GetParam()));                      \
        Mat dst[2];                                                                                          \
        TEST_CYCLE() ftdsp::function(src, __VA_ARGS__, get<1>(GetParam()));                                  \
        SANITY_CHECK_NOTHING();                                                                              \
    }

FTDSP_PERF_EDGES(sobelGradient, dst[0], dst[1])
FTDSP_PERF_EDGES(sobelMagnitude, dst[0])
FTDSP_PERF_EDGES(sobelDirection, dst[0])
FTDSP_PERF_EDGES(sobelEdges, dst[0], 100)

} // namespace
} // namespace opencv_test
