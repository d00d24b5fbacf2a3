// SPDX-License-Identifier: Apache-2.0

// The blur against its definition, iterated in double precision.

#include "test_blur.hpp"

namespace opencv_test {
namespace {

class BlurAccuracy : public BlurTest
{
protected:
    static Mat makeCheckerboard(Size size)
    {
        Mat_<uchar> board(size);
        board.forEach([](uchar& cell, const int* position) { cell = (position[0] + position[1]) % 2; });
        return board;
    }
};

TEST_P(BlurAccuracy, iterations_0_to_100)
{
    const Size size(37, 21);
    for (int n = 0; n <= 100; ++n)
    {
        const Mat valid = n % 2 ? makeMask(MaskKind::Speckled, size, rng_) : Mat();
        ASSERT_EQ("", runAndValidate({makeRandomImage(rng_, size, CV_32F),
                                      makeMask(kMaskKinds[n % 5], size, rng_), n, valid}))
            << n;
    }
}

TEST_P(BlurAccuracy, random_calls)
{
    for (int i = 0; i < getTrialCount(400); ++i)
    {
        BlurCall call = makeRandomBlurCall(rng_);
        call.borderType = i % 4 == 3 ? BORDER_WRAP : BORDER_ISOLATED;
        ASSERT_EQ("", runAndValidate(call)) << "call " << i << ": " << call.src.size()
                                            << typeToString(call.src.type()) << ", " << call.iterations;
    }
}

TEST_P(BlurAccuracy, many_tiles_and_passes_slow)
{
    const Size size(700, 450);
    for (const MaskKind kind : {MaskKind::None, MaskKind::Smooth, MaskKind::Spot})
    {
        BlurCall call{makeRandomImage(rng_, size, CV_32F), makeMask(kind, size, rng_),
                      kind == MaskKind::Spot ? 600 : 90};
        EXPECT_EQ("", runAndValidate(call));
        call.src(Rect(330, 200, 20, 9)) = NAN;
        EXPECT_EQ("", runAndValidate(call));
    }
}

TEST_P(BlurAccuracy, wrapped_border_on_many_tiles_and_on_tiny_images)
{
    for (const Size& size : {Size(1, 1), Size(2, 3), Size(17, 1), Size(603, 271)})
        for (const int n : {1, 13, 30, 150})
        {
            const BlurCall call{.src = makeRandomImage(rng_, size, CV_32F),
                                .mask = n % 2 ? Mat() : makeMask(MaskKind::Speckled, size, rng_),
                                .iterations = n,
                                .borderType = BORDER_WRAP};
            EXPECT_EQ("", runAndValidate(call)) << size << ", " << n << " iterations";
        }
}

TEST_P(BlurAccuracy, unmasked_images_at_whole_and_fractional_iteration_counts)
{
    for (int i = 0; i < getTrialCount(24); ++i)
    {
        const double sigma = i % 3 == 0 ? 2 * rng_.uniform(3, 6) : rng_.uniform(4.7, 11.);
        const int n = cvCeil(1.5 * sigma * sigma), type = CV_MAKETYPE(kDepths[(i + 3) % 5], 1 + i % 2);
        Mat src = makeRandomImage(rng_, {rng_.uniform(100, 200), rng_.uniform(100, 200)}, type);
        if (i % 4 == 1) // a step next to each edge
            src(Rect(2, 1, src.cols - 3, src.rows - 4)) = Scalar::all(100);
        const BlurCall call{.src = src, .iterations = n, .gain = 1.5 * sigma * sigma / n};
        ASSERT_EQ("", call.validateResult(runGaussianBlur(src, Mat(), sigma))) << "trial " << i;
    }
}

TEST_P(BlurAccuracy, a_single_column_of_many_rows)
{
    const Size size(1, 5000);
    EXPECT_EQ("", runAndValidate(
                      {makeRandomImage(rng_, size, CV_32F), makeMask(MaskKind::Speckled, size, rng_), 60}));
}

TEST_P(BlurAccuracy, long_runs_under_each_mask_slow)
{
    const Size size(23, 14);
    for (const MaskKind kind : kMaskKinds)
        for (const int n : {2000, 20000})
        {
            const Mat src = makeRandomImage(rng_, size, CV_32F), mask = makeMask(kind, size, rng_);
            for (const Mat& valid : {Mat(), makeCheckerboard(size), makeMask(MaskKind::Speckled, size, rng_)})
                EXPECT_EQ("", runAndValidate({src, mask, n, valid}))
                    << n << " iterations, mask " << static_cast<int>(kind);
        }
}

TEST_P(BlurAccuracy, half_a_million_iterations_slow)
{
    const Size size(11, 9);
    for (const MaskKind kind : {MaskKind::None, MaskKind::Disc, MaskKind::Smooth, MaskKind::Noisy})
        EXPECT_EQ("",
                  runAndValidate({makeRandomImage(rng_, size, CV_32F), makeMask(kind, size, rng_), 500000}));
    EXPECT_EQ("",
              runAndValidate({makeRandomImage(rng_, size, CV_32F), Mat(), 500000, makeCheckerboard(size)}));
    EXPECT_EQ(
        "", runAndValidate({makeRandomImage(rng_, size, CV_32F), Mat(size, CV_32F, Scalar(0.005)), 500000}));
}

TEST_P(BlurAccuracy, isolated_regions_do_not_drift_slow)
{
    const Size size(16, 9);
    const Mat islands = makeRandomImage(rng_, size, CV_8U) > 150;
    EXPECT_EQ("", runAndValidate({makeRandomImage(rng_, size, CV_32F), Mat(), 500000, islands}));
    EXPECT_EQ("", runAndValidate({makeRandomImage(rng_, size, CV_32F), makeMask(MaskKind::Noisy, size, rng_),
                                  500000, islands}));
}

TEST_P(BlurAccuracy, maximum_iterations_slow)
{
    EXPECT_EQ("", runAndValidate({makeRandomImage(rng_, {3, 2}, CV_32F), Mat(), 10000000}));
}

TEST_P(BlurAccuracy, large_offsets_and_extreme_ranges)
{
    const Size size(30, 20);
    const Mat unit = makeRandomImage(rng_, size, CV_64F) / 1000,
              mask = makeMask(MaskKind::Smooth, size, rng_);
    const std::tuple<int, double, double> ranges[] = {{CV_32F, 10, 8000}, {CV_32F, 3e38, 0},
                                                      {CV_32F, 1e-40, 0}, {CV_64F, 1, 1e12},
                                                      {CV_64F, 1e300, 0}, {CV_64F, 1e-300, 0}};
    for (const auto& [depth, scale, offset] : ranges)
        for (const int n : {3, 3000})
        {
            Mat src;
            unit.convertTo(src, depth, scale, offset);
            EXPECT_EQ("", runAndValidate({src, mask, n})) << scale << " + " << offset;
        }
}

TEST_P(BlurAccuracy, gaussian_scales_the_squared_mask)
{
    const Mat src = makeRandomImage(rng_, {40, 30}, CV_32FC2),
              mask = makeMask(MaskKind::Noisy, src.size(), rng_);
    for (const double sigma : {0.3, 1., 4.7, 20.})
    {
        const int n = cvCeil(1.5 * sigma * sigma);
        EXPECT_EQ("", (BlurCall{src, mask, n, Mat(), 1.5 * sigma * sigma / n}.validateResult(
                          runGaussianBlur(src, mask, sigma))));
    }
}

FTDSP_ON_EVERY_BACKEND(BlurAccuracy);

} // namespace
} // namespace opencv_test
