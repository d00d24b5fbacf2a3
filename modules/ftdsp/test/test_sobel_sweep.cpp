// SPDX-License-Identifier: Apache-2.0

// cv::Sobel over its whole range of arguments.

#include "test_precomp.hpp"

#include "reference/sobel.hpp"

namespace opencv_test {
namespace {

class SobelSweep : public TargetTest
{
protected:
    RNG rng_{2};
};

TEST_P(SobelSweep, random_calls)
{
    for (int i = 0; i < (GetParam() == TARGET_HOST ? 4000 : 500); ++i)
    {
        ASSERT_EQ("", checkRandomSobel(rng_)) << "call " << i;
        ASSERT_EQ(GetParam() == TARGET_M7002, getStats().cycles > 0) << "call " << i;
    }
}

TEST_P(SobelSweep, random_calls_match_the_definition)
{
    for (int i = 0; i < 200; ++i)
    {
        const auto [call, src] = drawSobelCall(rng_);
        ASSERT_EQ("", compareSobel(call, src, call.computeByDefinition(src))) << "call " << i;
    }
}

TEST_P(SobelSweep, every_shape_in_the_kernel_table)
{
    for (const int depth : kDepths)
    {
        const Mat src = makeRandomImage(rng_, {139, 11}, depth);
        for (const int ddepth : kDepths)
            for (const int ksize : {-1, 1, 3, 5, 7, 9})
                for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}})
                    for (const auto& [scale, delta] : {std::pair{1., 0.}, {0.25, 0.}, {2., 3.}})
                        if ((ksize > 0 || dx + dy == 1) && (depth != CV_64F || ddepth != CV_32F) &&
                            (ksize < 9 || ddepth >= CV_32F))
                        {
                            ASSERT_EQ("", compareWithReference({ddepth, dx, dy, ksize, scale, delta}, src));
                        }
    }
}

TEST_P(SobelSweep, every_width_around_the_vector_sizes)
{
    for (int width = 1; width < 270; ++width)
        for (const int depth : {CV_8U, CV_32F})
            ASSERT_EQ("",
                      compareWithReference({.ddepth = std::max(depth, CV_16S), .dx = 1, .dy = 1, .ksize = 5},
                                           makeRandomImage(rng_, {width, 4}, depth), width % 5));
}

TEST_P(SobelSweep, extreme_pixels_do_not_overflow_narrow_lanes)
{
    const Mat src = makeRandomImage(rng_, {256, 128}, CV_8UC1) > 127;
    for (const int ddepth : kDepths)
        for (const int ksize : {3, 5, 7})
            for (const double scale : {1., 2., 4., -32.})
                for (int order = 1; order < ksize; ++order)
                    ASSERT_EQ("", compareWithReference({ddepth, order, order - 1, ksize, scale}, src));
}

TEST_P(SobelSweep, large_images_are_right_for_any_thread_count)
{
    const Size size = GetParam() == TARGET_HOST ? Size(2560, 1601) : Size(640, 201);
    for (const auto& [depth, ddepth, ksize] :
         {std::tuple{CV_8U, CV_16S, 5}, {CV_8U, CV_64F, 3}, {CV_32F, CV_32F, 7}})
    {
        const Mat src = makeRandomImage(rng_, size, depth);
        const SobelCall call{
            .ddepth = ddepth, .dx = 0, .dy = 1, .ksize = ksize, .scale = depth == CV_8U ? 1 : 0.3};
        EXPECT_EQ("", compareWithReference(call, src));
        Mat results[2];
        for (const int count : {1, 7})
        {
            const ScopedThreads threads(count);
            call(src, results[count > 1]);
        }
        EXPECT_EQ("", describeFirstMismatch(call.computeReference(src), results[0], call.getTolerance(src)));
        EXPECT_TRUE(isBitExact(results[0], results[1]));
    }
}

FTDSP_ON_BOTH_TARGETS(SobelSweep);

} // namespace
} // namespace opencv_test
