// SPDX-License-Identifier: Apache-2.0

// blurMask and convertToSoftMask.

#include "test_blur.hpp"

namespace opencv_test {
namespace {

class BlurMask : public BlurTest
{
protected:
    Mat runBlurMask(const Mat& layer, double sigma, double feather = 2, const Mat& validity = Mat(),
                    int borderType = BORDER_ISOLATED)
    {
        return runOnBackend({layer, Mat(), 1, validity},
                            [&](InputArray src, InputArray, OutputArray dst, InputArray valid) {
                                blurMask(src, dst, sigma, feather, valid, nullptr, borderType);
                            });
    }

    Mat makeLayer(Size size, int depth)
    {
        Mat layer = abs(makeRandomImage(rng_, size, depth));
        return layer.setTo(0, makeMask(MaskKind::Disc, size, rng_) == 0);
    }
};

TEST_P(BlurMask, matches_the_two_reference_blurs_and_keeps_zeros)
{
    for (const int depth : kDepths)
    {
        const Mat layer = makeLayer({45, 33}, depth), support = layer != 0;
        const Mat averaged = BlurCall{layer, support, 54, support}.computeReference();
        const Mat result = runBlurMask(layer, 6);
        EXPECT_EQ("", describeFirstMismatch(
                          BlurCall{averaged, support, 6}.computeReference(), convertToDouble(result),
                          1e-5 * getMaxFiniteMagnitude(layer) + (depth < CV_32F ? 0.5 : 0)));
        EXPECT_EQ(0, countNonZero((result != 0) & ~support));
    }
}

TEST_P(BlurMask, boundary_has_no_step)
{
    Mat_<float> layer(8, 60, 0.F);
    layer.colRange(20, 60) = 1;
    for (const double feather : {2., 6.})
    {
        const Mat_<float> result = runBlurMask(layer, 30, feather);
        // The continuous profile is erf(distance / (feather sqrt(2))), with the distance counted from the
        // last zero.
        for (int x = 19; x < 60; ++x)
            EXPECT_NEAR(std::erf((x - 19) / (feather * std::sqrt(2.))), result(4, x), 0.03) << x;
    }
    EXPECT_TRUE(isBitExact(layer, runBlurMask(layer, 30, 0)));
}

TEST_P(BlurMask, thin_line_keeps_over_half_its_peak_at_sigma_60)
{
    Mat_<uchar> layer(40, 31, uchar{0});
    layer.colRange(13, 18) = 255;
    const Mat_<uchar> result = runBlurMask(layer, 60);
    EXPECT_GT(result(20, 15), 128);
    EXPECT_LT(result(20, 13), result(20, 14));
}

TEST_P(BlurMask, invalid_pixels_are_unchanged_and_cause_no_fade)
{
    Mat_<float> layer(20, 20, 0.75F);
    layer(5, 5) = NAN;
    layer(10, 10) = 0;
    layer(15, 15) = -9999;
    EXPECT_TRUE(isBitExact(layer, runBlurMask(layer, 8, 2, layer > 0)));
}

TEST_P(BlurMask, wrapped_border_matches_a_tiled_layer)
{
    Mat layer = makeLayer({30, 24}, CV_32F);
    layer.colRange(0, 4) = 500;
    const Mat tiled = repeat(layer, 3, 3), support = tiled != 0;
    const Mat averaged = BlurCall{tiled, support, 6, support}.computeReference();
    EXPECT_EQ("",
              describeFirstMismatch(BlurCall{averaged, support, 6}.computeReference()(Rect(30, 24, 30, 24)),
                                    convertToDouble(runBlurMask(layer, 2, 2, Mat(), BORDER_WRAP)), 1e-2));
}

TEST_P(BlurMask, windows_that_overlap_by_the_radius_agree)
{
    const int radius = getBlurMaskRadius(8, 3, CV_32F);
    EXPECT_LT(radius, 7 * (8 + 3));
    const Mat layer = makeLayer({3 * radius, 12}, CV_32F);
    EXPECT_EQ("", describeFirstMismatch(runBlurMask(layer, 8, 3).colRange(0, radius),
                                        runBlurMask(layer.colRange(0, 2 * radius), 8, 3).colRange(0, radius),
                                        1e-2));
}

FTDSP_ON_EVERY_BACKEND(BlurMask);

TEST(BlurMaskArguments, errors_name_the_parameter)
{
    const Mat layer = Mat::ones(4, 6, CV_8U);
    Mat dst;
    EXPECT_ERROR("layer has 3 channels", blurMask(Mat::ones(4, 6, CV_8UC3), dst, 1));
    EXPECT_ERROR("sigma is -1", blurMask(layer, dst, -1));
    EXPECT_ERROR("feather is 3000", blurMask(layer, dst, 1, 3000));
    EXPECT_ERROR("borderType is 1", blurMask(layer, dst, 1, 2, noArray(), nullptr, BORDER_REPLICATE));
    EXPECT_TRUE(dst.empty());
}

TEST(SoftMask, integers_are_binary_or_divided_by_their_maximum)
{
    const std::tuple<int, double, double> cases[] = {
        {CV_8U, 1, 1},      {CV_8U, 51, 0.2},     {CV_8S, 127, 1},    {CV_16U, 1, 1},    {CV_16U, 13107, 0.2},
        {CV_16S, 32767, 1}, {CV_32S, INT_MAX, 1}, {CV_32F, 255, 255}, {CV_64F, 0.5, 0.5}};
    for (const auto& [depth, value, expected] : cases)
    {
        Mat mask = Mat::zeros(1, 2, depth), soft;
        mask.col(1) = value;
        convertToSoftMask(mask, soft);
        EXPECT_EQ("",
                  describeFirstMismatch(Mat_<float>({1, 2}, {0, static_cast<float>(expected)}), soft, 1e-7))
            << depth;
    }
    EXPECT_EQ(1. / 255, getMaskScale(CV_8U, false));
    EXPECT_EQ(1, getMaskScale(CV_16U, true));
}

} // namespace
} // namespace opencv_test
