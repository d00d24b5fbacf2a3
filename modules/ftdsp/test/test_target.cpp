// SPDX-License-Identifier: Apache-2.0

// The switches and counters that apply to every drop-in.

#include "test_precomp.hpp"

#include <cstdlib>
#include <map>

namespace opencv_test {
namespace {

struct DropIn
{
    const char* name;
    void (*call)(const Mat& image, Mat& dst);
};

void callCannyOnDerivatives(const Mat& image, Mat& dst)
{
    Mat derivative;
    image.convertTo(derivative, CV_16S);
    Canny(derivative, derivative, dst, 50, 150);
}

void callSpatialGradient(const Mat& image, Mat& dst)
{
    Mat dy;
    spatialGradient(image, dst, dy);
}

constexpr DropIn kDropIns[] = {
    {"Sobel", [](const Mat& image, Mat& dst) { Sobel(image, dst, CV_16S, 1, 0); }},
    {"Scharr", [](const Mat& image, Mat& dst) { Scharr(image, dst, CV_16S, 1, 0); }},
    {"Laplacian", [](const Mat& image, Mat& dst) { Laplacian(image, dst, CV_16S, 3); }},
    {"spatialGradient", callSpatialGradient},
    {"Canny", [](const Mat& image, Mat& dst) { Canny(image, dst, 50, 150); }},
    {"Canny on derivatives", callCannyOnDerivatives},
    {"cornerHarris", [](const Mat& image, Mat& dst) { cornerHarris(image, dst, 2, 3, 0.04); }},
    {"cornerMinEigenVal", [](const Mat& image, Mat& dst) { cornerMinEigenVal(image, dst, 3); }},
    {"cornerEigenValsAndVecs", [](const Mat& image, Mat& dst) { cornerEigenValsAndVecs(image, dst, 3, 3); }},
};

//! Calls each drop-in once, on enough threads and rows that OpenCV's own Canny calls Sobel from its workers.
void expectCountsPerCall(int expectedHandled, int expectedDeclined, const char* expectedReason = nullptr)
{
    const Scoped<getNumThreads, setNumThreads> threadCount(4);
    Mat image(600, 500, CV_8U);
    RNG(1).fill(image, RNG::UNIFORM, 0, 256);
    for (const DropIn& dropIn : kDropIns)
    {
        SCOPED_TRACE(dropIn.name);
        Mat dst;
        resetStats();
        dropIn.call(image, dst);
        EXPECT_EQ(expectedHandled, getStats().handled);
        EXPECT_EQ(expectedDeclined, getStats().declined);
        EXPECT_EQ(image.size(), dst.size());
        if (expectedReason)
        {
            EXPECT_STREQ(expectedReason, getLastDeclineReason());
        }
    }
}

TEST(DropIns, handled_call_is_counted_once)
{
    const ScopedTarget target(TARGET_HOST);
    expectCountsPerCall(1, 0);
}

TEST(DropIns, declined_call_is_counted_once)
{
    const ScopedTarget target(TARGET_NONE);
    expectCountsPerCall(0, 1, "the target is none");
}

TEST(DropIns, setUseOptimized_false_turns_them_off)
{
    const ScopedTarget target(TARGET_HOST);
    const Scoped<useOptimized, setUseOptimized> optimization(false);
    expectCountsPerCall(0, 1, "cv::useOptimized() is false");
}

TEST(Reference, does_not_use_ipp)
{
    EXPECT_FALSE(ipp::useIPP());
}

//! CTest names the instruction set that each run is meant to cover. Otherwise it must be one that is enabled.
TEST(InstructionSet, is_the_expected_one)
{
    const std::string name = getInstructionSet();
    if (const char* expected = std::getenv("FTDSP_EXPECTED_INSTRUCTION_SET"))
    {
        EXPECT_EQ(expected, name);
    }
    const std::map<std::string, int> features = {{"SSE", CV_CPU_SSE2},
                                                 {"AVX2", CV_CPU_AVX2},
                                                 {"AVX512-SKX", CV_CPU_AVX512_SKX},
                                                 {"NEON", CV_CPU_NEON}};
    EXPECT_TRUE(checkHardwareSupport(features.at(name))) << name;
}

TEST(Version, library_matches_headers)
{
    EXPECT_EQ(
        cv::format("%d.%d.%d", CV_FTDSP_VERSION_MAJOR, CV_FTDSP_VERSION_MINOR, CV_FTDSP_VERSION_REVISION),
        getModuleVersion());
}

} // namespace
} // namespace opencv_test
