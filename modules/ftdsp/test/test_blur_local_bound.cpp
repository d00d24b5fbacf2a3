// SPDX-License-Identifier: Apache-2.0

// The error bound is relative to each region's own magnitude, whatever the rest of the image holds.

#include "test_blur.hpp"

namespace opencv_test {
namespace {

class BlurLocalBound : public BlurTest
{
protected:
    //! Returns a mask that is 0 on every eighth row and column, which leaves islands of 7x7 pixels.
    static Mat makeIslands(Size size)
    {
        Mat_<uchar> cell(8, 8, 255);
        cell.row(7) = 0;
        cell.col(7) = 0;
        return repeat(cell, size.height / 8, size.width / 8);
    }

    //! Returns noise whose magnitude is, on each island, a random power of two from the whole range of
    //! `depth`.
    Mat makeWideRangeImage(Size size, int depth)
    {
        // Beyond these exponents of CV_64F, the reference itself would underflow or overflow.
        const int minExponent = depth == CV_32F ? -149 : -1020, maxExponent = depth == CV_32F ? 127 : 1021;
        Mat_<double> values(size);
        for (int y = 0; y < size.height; y += 8)
            for (int x = 0; x < size.width; x += 8)
            {
                const int exponent =
                    chooseRandom(rng_, {rng_.uniform(minExponent, maxExponent), rng_.uniform(-30, 60),
                                        minExponent + 20, maxExponent});
                const double low = chooseRandom(rng_, {-1.99, 0., 1.9});
                for (double& value : Mat_<double>(values(Rect(x, y, 8, 8))))
                    value = std::ldexp(rng_.uniform(low, 1.99), exponent);
            }
        Mat image;
        values.convertTo(image, depth);
        return image;
    }

    //! Returns a mask that is 0, 1, or log-uniform down to 1e-6.
    Mat makeWeakMask(Size size)
    {
        Mat_<float> mask(size);
        for (float& value : mask)
            value = chooseRandom(rng_, {0.F, 1.F, std::pow(10.F, rng_.uniform(-6.F, 0.F)),
                                        std::pow(10.F, rng_.uniform(-3.F, 0.F))});
        return mask;
    }
};

TEST_P(BlurLocalBound, distant_extreme_pixel_has_no_effect_slow)
{
    Mat_<float> src(48, 600);
    rng_.fill(src, RNG::UNIFORM, 0, 1);
    src(47, 599) = -FLT_MAX;
    Mat_<uchar> mask(src.size(), 0);
    mask(Rect(4, 4, 40, 40)) = 1;
    EXPECT_EQ("", runAndValidate({src, mask, 1000}));
    mask(Rect(590, 40, 10, 8)) = 1;
    for (const int n : {5, 1000})
        EXPECT_EQ("", runAndValidate({src, mask, n})) << n;
}

TEST_P(BlurLocalBound, double_keeps_its_precision_at_a_large_offset)
{
    Mat_<double> src(48, 600);
    rng_.fill(src, RNG::UNIFORM, 6378137, 6378138);
    src(47, 599) = 0;
    Mat_<uchar> mask(src.size(), 0);
    mask(Rect(4, 4, 40, 40)) = 1;
    mask(47, 598) = 1;
    for (const int n : {5, 1000})
        EXPECT_EQ("", runAndValidate({src, mask, n})) << n;
}

TEST_P(BlurLocalBound, known_small_islands)
{
    EXPECT_EQ("",
              runAndValidate({Mat_<float>({3, 3}, {-48, 72, -2, -46, -6, -87, -76, 33, 70}), Mat(), 2047}));
    EXPECT_EQ("", runAndValidate({Mat_<float>({2, 3}, {-923, 718, NAN, 981, -743, NAN}), Mat(), 1000}));
}

TEST_P(BlurLocalBound, wide_range_islands)
{
    const Size size(64, 32);
    for (int i = 0; i < getTrialCount(96); ++i)
    {
        const Mat src = makeWideRangeImage(size, i % 2 ? CV_64F : CV_32F);
        const int n = chooseRandom(rng_, {1, 7, 32, 33, 400, 3000});
        ASSERT_EQ("", runAndValidate({src, i % 4 < 2 ? Mat() : makeWeakMask(size), n, makeIslands(size)}))
            << "trial " << i;
    }
}

TEST_P(BlurLocalBound, random_islands_and_weak_masks)
{
    const Size size(24, 12);
    for (int i = 0; i < getTrialCount(120); ++i)
    {
        const Mat valid = makeRandomImage(rng_, size, CV_8U) > rng_.uniform(60, 200);
        const int n = cvRound(std::pow(10., rng_.uniform(1., 4.7)));
        ASSERT_EQ("", runAndValidate({makeRandomImage(rng_, size, i % 5 == 4 ? CV_64F : CV_32F),
                                      i % 2 ? makeWeakMask(size) : Mat(), n, valid}))
            << "trial " << i;
    }
}

TEST_P(BlurLocalBound, weak_masks_at_maximum_iterations_slow)
{
    EXPECT_EQ("", runAndValidate({Mat_<float>({1, 4}, {514, -102, NAN, 600}),
                                  Mat_<float>({1, 4}, {6.22388e-6F, 0.0153965F, 0, 0}), 10000000}));
    const Size size(12, 1);
    EXPECT_EQ("", runAndValidate({makeRandomImage(rng_, size, CV_32F), makeWeakMask(size), 10000000}));
}

TEST_P(BlurLocalBound, denormal_valid_value_is_valid)
{
    const Mat src = makeRandomImage(rng_, {20, 10}, CV_32F);
    EXPECT_EQ("", runAndValidate({src, Mat(), 3, Mat(src.size(), CV_32F, Scalar(1e-40))}));
    EXPECT_EQ("", runAndValidate({src, Mat(), 3, Mat(src.size(), CV_64F, Scalar(-1e-320))}));
}

FTDSP_ON_EVERY_BACKEND(BlurLocalBound);

} // namespace
} // namespace opencv_test
