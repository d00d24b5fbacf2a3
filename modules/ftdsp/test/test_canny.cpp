// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

#include "reference/canny.hpp"

namespace opencv_test {
namespace {

class CannyTest : public TargetTest
{
protected:
    //! Smooth shapes, whose long contours cross every stripe and tile.
    Mat makeScene(Size size, int type)
    {
        Mat image;
        resize(makeRandomImage(rng_, size / 19 + Size(2, 2), type), image, size, 0, 0, INTER_CUBIC);
        return image;
    }

    RNG rng_{11};
};

TEST_P(CannyTest, random_calls)
{
    for (int i = 0; i < (GetParam() == TARGET_HOST ? 1500 : 250); ++i)
        ASSERT_EQ("", checkRandomCanny(rng_)) << "call " << i;
}

TEST_P(CannyTest, every_width_around_the_word_sizes)
{
    for (int width = 1; width < 200; ++width)
        ASSERT_EQ("", (CannyCall{200, 700}.compare(makeRandomImage(rng_, {width, 1 + width % 7}, CV_8UC1))));
}

TEST_P(CannyTest, any_thread_count_is_bit_exact)
{
    const Mat src = makeScene(GetParam() == TARGET_HOST ? Size(1283, 1019) : Size(601, 203), CV_8UC1);
    const CannyCall call{10, 90};
    EXPECT_GT(countNonZero(computeWithOpenCV([&](Mat& dst) { call(src, dst); })), 2000);
    for (const int count : {1, 2, 7})
    {
        const ScopedThreads threads(count);
        EXPECT_EQ("", call.compare(src)) << count << " threads";
        EXPECT_EQ("", (CannyCall{100, 900, 5, true}.compare(src))) << count << " threads";
    }
}

TEST_P(CannyTest, sector_boundaries_are_opencvs)
{
    // Each |dx| with the |dy| just below, at and above both tangents, among neighbors of a similar magnitude.
    Mat_<short> dx(180, 460), dy(dx.size());
    for (int i = 0; i < static_cast<int>(dx.total()); ++i)
    {
        const int x = i / 6, y = (x * (i % 2 ? 13573 : 79109) >> 15) + i % 3 - 1;
        dx(i) = static_cast<short>(x * chooseRandom(rng_, {-1, 1}));
        dy(i) = static_cast<short>(std::min<int>(y, SHRT_MAX) * chooseRandom(rng_, {-1, 1}));
    }
    for (const bool isL2 : {false, true})
        for (const int rowCount : {90, 180})
            EXPECT_EQ("", (CannyCall{0, 0, 3, isL2}.compareFromDerivatives(dx.rowRange(0, rowCount),
                                                                           dy.rowRange(0, rowCount))));
}

TEST_P(CannyTest, one_seed_reaches_a_whole_spiral)
{
    // A ridge of magnitude 100 on zeros is a candidate if its gradient is diagonal, except next to a turn.
    const int side = GetParam() == TARGET_HOST ? 900 : 200;
    Mat_<short> dx(side, side, short{0}), dy = dx.clone();
    Point position(1, 1), direction(1, 0);
    for (int length = side - 3, turn = 0; length > 0; ++turn, length -= turn > 2 && turn % 2 == 1 ? 3 : 0)
    {
        for (int i = 0; i < length; ++i, position += direction)
            (direction.x != 0 ? dy : dx)(position) = 100;
        direction = {-direction.y, direction.x};
    }
    dy(1, 1) = 300;
    const ScopedThreads threads(4);
    EXPECT_EQ("", (CannyCall{50, 200}.compareFromDerivatives(dx, dy)));
    Mat edges;
    Canny(dx, dy, edges, 50, 200);
    EXPECT_GT(countNonZero(edges), side * side / 4);
}

TEST_P(CannyTest, one_seed_among_dense_candidates)
{
    // Magnitudes that alternate by column make every other column a candidate. A bridging row connects them.
    Mat_<short> dx(300, 500), dy(dx.size(), short{0});
    dx.forEach([](short& value, const int* at) { value = at[1] % 2 == 0 ? 100 : 60; });
    dx.row(150) = 0;
    dy.row(150) = 110;
    dy(150, 499) = 400;
    EXPECT_EQ("", (CannyCall{50, 200}.compareFromDerivatives(dx, dy)));
    Mat edges;
    Canny(dx, dy, edges, 50, 200);
    EXPECT_GE(countNonZero(edges), 300 * 250);
}

TEST_P(CannyTest, in_place)
{
    const Mat src = makeScene({700, 500}, CV_8UC1);
    const CannyCall call{20, 60};
    Mat image = src.clone();
    resetStats();
    call(image, image);
    EXPECT_EQ(1, getStats().handled);
    EXPECT_TRUE(isBitExact(computeWithOpenCV([&](Mat& dst) { call(src, dst); }), image));
}

TEST_P(CannyTest, the_sign_bit_of_ksize_selects_l2)
{
    EXPECT_EQ("", (CannyCall{300, 500, INT_MIN | 3}.compare(makeRandomImage(rng_, {90, 40}, CV_8UC1))));
}

TEST_P(CannyTest, hundreds_of_channels)
{
    EXPECT_EQ(
        "", (CannyCall{800, 1100}.compare(makeRandomImage(rng_, {70, 9}, CV_8UC(std::min(300, CV_CN_MAX))))));
}

TEST_P(CannyTest, overflowing_derivatives_are_left_to_opencv)
{
    const Mat dx = makeRandomImage(rng_, {90, 40}, CV_16SC1), dy = makeRandomImage(rng_, dx.size(), CV_16SC1);
    Mat edges;
    resetStats();
    Canny(dx, dy, edges, 100, 200);
    EXPECT_EQ(0, getStats().handled);
    EXPECT_EQ(1, getStats().declined);
    EXPECT_EQ(dx.size(), edges.size());
}

TEST_P(CannyTest, rejects_what_opencv_rejects)
{
    const Mat gray = Mat::zeros(8, 8, CV_8UC1), derivative = Mat::zeros(8, 8, CV_16SC1);
    for (const int ksize : {-1, 1, 4, 9})
        EXPECT_SAME_EXCEPTION(Canny(gray, dst, 1, 2, ksize));
    EXPECT_SAME_EXCEPTION(Canny(derivative, dst, 1, 2));
    EXPECT_SAME_EXCEPTION(dst = Mat::zeros(8, 8, CV_8UC3), Canny(dst, dst, 1, 2));
    EXPECT_SAME_EXCEPTION(Canny(derivative, gray, dst, 1, 2));
    EXPECT_SAME_EXCEPTION(Canny(derivative, derivative.rowRange(0, 4), dst, 1, 2));
}

FTDSP_ON_BOTH_TARGETS(CannyTest);

} // namespace
} // namespace opencv_test
