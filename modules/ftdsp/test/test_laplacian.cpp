// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

#include "reference/laplacian.hpp"

namespace opencv_test {
namespace {

class LaplacianTest : public TargetTest
{
protected:
    RNG rng_{13};
};

TEST_P(LaplacianTest, random_calls)
{
    for (int i = 0; i < (GetParam() == TARGET_HOST ? 1500 : 300); ++i)
        ASSERT_EQ("", checkRandomLaplacian(rng_)) << "call " << i;
}

TEST_P(LaplacianTest, extreme_pixels_do_not_overflow_narrow_lanes)
{
    const Mat src = makeRandomImage(rng_, {256, 128}, CV_8UC1) > 127;
    for (const int ddepth : kDepths)
        for (const int ksize : {1, 3, 5, 7})
            for (const double scale : {1., -8.})
                ASSERT_EQ("", (LaplacianCall{ddepth, ksize, scale}.compare(src)));
}

TEST_P(LaplacianTest, nan_spreads_as_in_opencv)
{
    for (const int depth : {CV_32F, CV_64F})
        for (const int ksize : {1, 3, 5, 7})
        {
            Mat src = makeRandomImage(rng_, {64, 30}, depth);
            src(Rect(20, 8, 1, 1)) = NAN;
            EXPECT_EQ("", (LaplacianCall{depth, ksize}.compare(src)));
        }
}

TEST_P(LaplacianTest, in_place_with_threads)
{
    const ScopedThreads threads(5);
    for (const int ksize : {3, 5})
    {
        Mat image = makeRandomImage(rng_, {998, GetParam() == TARGET_HOST ? 700 : 70}, CV_8UC3);
        const LaplacianCall call{CV_8U, ksize, 1. / 16, 128};
        const Mat expected = computeWithOpenCV([&](Mat& dst) { call(image, dst); });
        resetStats();
        call(image, image);
        EXPECT_EQ(1, getStats().handled);
        EXPECT_TRUE(isBitExact(expected, image));
    }
}

TEST_P(LaplacianTest, rejects_what_opencv_rejects)
{
    const Mat src = Mat::zeros(8, 8, CV_16UC1);
    for (const int ksize : {-1, 0, 2, 33})
        EXPECT_SAME_EXCEPTION(Laplacian(src, dst, CV_32F, ksize));
    EXPECT_SAME_EXCEPTION(Laplacian(src, dst, CV_8U, 3));
    EXPECT_SAME_EXCEPTION(Laplacian(src, dst, CV_32F, 3, 1, 0, BORDER_WRAP));
    EXPECT_SAME_EXCEPTION(Laplacian(Mat(), dst, CV_32F));
}

FTDSP_ON_BOTH_TARGETS(LaplacianTest);

} // namespace
} // namespace opencv_test
