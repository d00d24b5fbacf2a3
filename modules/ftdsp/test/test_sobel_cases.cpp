// SPDX-License-Identifier: Apache-2.0

// Sobel calls whose right values are known. Numbers such as #7154 are OpenCV's issues and pull requests.

#include "test_precomp.hpp"

#include "reference/sobel.hpp"

#include "opencv2/ftdsp/hal/imgproc.hpp"

namespace opencv_test {
namespace {

class SobelCases : public TargetTest
{
protected:
    static Mat runSobel(const SobelCall& call, const Mat& src)
    {
        Mat dst;
        resetStats();
        call(src, dst);
        EXPECT_EQ(1, getStats().handled);
        return dst;
    }

    //! Expects every row of the result to hold these values.
    static void expectRows(const std::vector<double>& row, const Mat& result)
    {
        EXPECT_EQ("", describeFirstMismatch(repeat(Mat(1, static_cast<int>(row.size()), CV_64F,
                                                       const_cast<double*>(row.data())),
                                                   result.rows, 1),
                                            convertToDouble(result)));
    }

    static void expectAll(double value, const Mat& result)
    {
        expectRows(std::vector<double>(result.cols * result.elemSize() / result.elemSize1(), value), result);
    }

    static Mat makeRamp()
    {
        Mat image(9, 70, CV_8U);
        for (int x = 0; x < image.cols; ++x)
            image.col(x) = x;
        return image;
    }

    static Mat makeStep()
    {
        Mat image = Mat::zeros(9, 8, CV_8U);
        image.colRange(4, 8) = 255;
        return image;
    }

    RNG rng_{1};
};

TEST_P(SobelCases, roi_reads_its_parent_7154)
{
    Mat parent(5, 5, CV_8U, Scalar(5)), roi = parent(Rect(1, 1, 3, 3));
    roi = 0;
    const Mat result = runSobel({CV_16S, 1, 0, 3, 1, 0, BORDER_REPLICATE}, roi);
    expectRows({-15, 0, 15}, result.row(0));
    expectRows({-20, 0, 20}, result.row(1));
    expectRows({-15, 0, 15}, result.row(2));
    expectAll(0, runSobel({CV_16S, 1, 0, 3, 1, 0, BORDER_REPLICATE | BORDER_ISOLATED}, roi));

    uchar nine[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const Mat center = Mat(3, 3, CV_8U, nine)(Rect(1, 1, 1, 1));
    expectAll(8, runSobel({}, center));
    expectAll(0, runSobel({CV_16S, 1, 0, 3, 1, 0, BORDER_REFLECT_101 | BORDER_ISOLATED}, center));
}

TEST_P(SobelCases, roi_is_a_crop_of_the_whole_10449)
{
    const Mat image = makeRandomImage(rng_, {200, 40}, CV_8UC1);
    for (const int border : kBorders)
        for (const int ksize : {3, 7})
        {
            const SobelCall call{CV_16S, 1, 1, ksize, 1, 0, border};
            const Mat wholeResult = call.computeReference(image);
            for (const int x : {0, 1, 20, 49, 50})
                for (const int y : {0, 2, 10, 19, 20})
                {
                    const Rect roi(x, y, 150, 20);
                    ASSERT_EQ("", describeFirstMismatch(wholeResult(roi), runSobel(call, image(roi)))) << roi;
                }
        }
}

TEST_P(SobelCases, flat_image_gives_delta_13375)
{
    expectAll(128, runSobel({CV_8U, 1, 1, 3, 10, 128}, Mat(20, 50, CV_8UC3, Scalar(9, 100, 250))));
}

TEST_P(SobelCases, ksize_7_saturates_10740)
{
    expectRows({0, 16320, 32767, 32767, 32767, 32767, 16320, 0},
               runSobel({CV_16S, 1, 0, 7, 1, 0, BORDER_REPLICATE}, makeStep()));
    expectRows({0, 1020, 5100, 10200, 10200, 5100, 1020, 0},
               runSobel({CV_16S, 1, 0, 7, 1. / 16, 0, BORDER_REPLICATE}, makeStep()));
}

TEST_P(SobelCases, ramp_gives_each_kernels_response)
{
    for (const auto& [ksize, response] : {std::pair{-1, 32}, {1, 2}, {3, 8}, {5, 128}, {7, 2048}, {9, 32767}})
        expectAll(response, runSobel({CV_16S, 1, 0, ksize}, makeRamp()).colRange(4, 66));
    expectAll(std::ldexp(1., 59), runSobel({CV_64F, 1, 0, 31}, makeRamp()).colRange(15, 55));
}

TEST_P(SobelCases, one_row_25033)
{
    uchar values[] = {10, 20, 40, 80, 160};
    const auto runWith = [&](int border) {
        return runSobel({CV_16S, 1, 0, 3, 1, 0, border}, Mat(1, 5, CV_8U, values));
    };
    expectRows({40, 60, 120, 240, -160}, runWith(BORDER_CONSTANT));
    expectRows({0, 120, 240, 480, 0}, runWith(BORDER_REFLECT_101));
    expectRows({40, 120, 240, 480, 320}, runWith(BORDER_REPLICATE));
    expectRows({40, 120, 240, 480, 320}, runWith(BORDER_REFLECT));
}

TEST_P(SobelCases, unsigned_output_clips)
{
    expectRows({0, 0, 0, 255, 255, 0, 0, 0}, runSobel({CV_8U}, makeStep()));
    expectAll(0, runSobel({CV_8U}, 255 - makeStep()));
}

TEST_P(SobelCases, ties_round_to_even_24163)
{
    for (const auto& [sixteenths, value] : {std::pair{1, 0}, {3, 2}, {5, 2}, {-3, -2}})
        expectAll(value, runSobel({CV_16S, 1, 0, 3, sixteenths / 16.}, makeRamp()).colRange(1, 69));
}

TEST_P(SobelCases, one_pixel_28233)
{
    const Mat pixel(1, 1, CV_8U, Scalar(123));
    for (const int border : kBorders)
        expectAll(0, runSobel({CV_16S, 1, 0, 7, 1, 0, border}, pixel));
    expectAll(-492, runSobel({CV_16S, 2, 0, 3, 1, 0, BORDER_CONSTANT}, pixel));
}

TEST_P(SobelCases, in_place_with_threads_8149)
{
    const ScopedThreads threads(5);
    for (const int type : {CV_8UC3, CV_32FC1})
        for (const int ksize : {3, 9})
        {
            const Rect roi(2, 1, 998, GetParam() == TARGET_HOST ? 700 : 70);
            Mat image = makeRandomImage(rng_, roi.size() + Size(3, 3), type)(roi);
            const SobelCall call{image.depth(), 1, 1, ksize, 1. / (1 << ksize)};
            const Mat expected = call.computeReference(image);
            const double tolerance = call.getTolerance(image);
            resetStats();
            call(image, image);
            EXPECT_EQ(1, getStats().handled);
            EXPECT_EQ("", describeFirstMismatch(expected, image, tolerance));
        }
}

TEST_P(SobelCases, more_threads_than_rows_11303)
{
    const ScopedThreads threads(16);
    EXPECT_EQ("", compareWithReference({CV_16S, 0, 1, 3}, makeRandomImage(rng_, {300000, 7}, CV_8UC1)));
}

TEST_P(SobelCases, many_channels)
{
    for (const int depth : {CV_8U, CV_32F, CV_64F})
        for (const int ksize : {3, 31})
            EXPECT_EQ("", compareWithReference(
                              {std::max(depth, CV_32F), 1, 0, ksize},
                              makeRandomImage(rng_, {9, 6}, CV_MAKETYPE(depth, std::min(300, CV_CN_MAX)))));
}

TEST_P(SobelCases, fractional_delta_is_rounded_first_only_in_16s)
{
    Mat src = Mat::zeros(3, 3, CV_8U);
    src.col(2) = 1;
    expectAll(1, runSobel({CV_16S, 1, 0, 1, 1, 0.5}, src).col(1));
    expectAll(2, runSobel({CV_16U, 1, 0, 1, 1, 0.5}, src).col(1));
}

TEST_P(SobelCases, nan_and_infinity_spread_as_in_opencv)
{
    for (const int depth : {CV_32F, CV_64F})
        for (const int ksize : {-1, 1, 3, 5, 7, 9})
            for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}})
            {
                Mat src = makeRandomImage(rng_, {64, 30}, depth);
                src(Rect(20, 8, 1, 1)) = NAN;
                src(Rect(40, 20, 1, 1)) = INFINITY;
                if (ksize > 0 || dx + dy == 1)
                {
                    EXPECT_EQ("", compareWithReference({depth, dx, dy, ksize}, src));
                }
            }
}

TEST_P(SobelCases, nan_and_huge_floats_become_the_lowest_short)
{
    Mat src = Mat::zeros(3, 40, CV_32F);
    src.col(10) = NAN;
    src.col(20) = 1e10;
    EXPECT_EQ("", compareWithReference({}, src));
}

TEST_P(SobelCases, declines_where_opencv_overflows)
{
    EXPECT_EQ("", compareWithReference({CV_16S, 1, 0, 13}, makeStep()));
    const SobelCall wraps{CV_16S, 1, 0, 15};
    const Mat expected = wraps.computeReference(makeStep());
    Mat dst;
    resetStats();
    wraps(makeStep(), dst);
    EXPECT_EQ(1, getStats().declined);
    EXPECT_TRUE(isBitExact(expected, dst));
}

TEST_P(SobelCases, a_large_delta_is_bit_exact_or_declined)
{
    RNG rng(1);
    int64 handledCount = 0, declinedCount = 0;
    for (const auto& [depth, ksize] : {std::pair(CV_8U, 3), {CV_8U, 7}, {CV_16U, -1}, {CV_16S, 3}})
    {
        const Mat src = makeRandomImage(rng, Size(131, 40), depth);
        for (const int ddepth : {CV_16U, CV_32F, CV_64F})
            for (const int exponent : {-30, -16, -10, -4, 0, 10})
                for (const double delta : {1., 128., 32768., 1e6, 1e9 + 1})
                {
                    const SobelCall call{ddepth, 1, 0, ksize, std::ldexp(1., exponent), delta};
                    Mat dst;
                    resetStats();
                    call(src, dst);
                    handledCount += getStats().handled;
                    declinedCount += getStats().declined;
                    ASSERT_TRUE(isBitExact(call.computeReference(src), dst)) << call.describe(src);
                }
        EXPECT_EQ("", compareWithReference({CV_16U, 1, 0, ksize, 1. / 256, 32768}, src)); // and is handled
    }
    EXPECT_GT(handledCount, declinedCount);
    EXPECT_GT(declinedCount, 0);
}

TEST_P(SobelCases, rejects_what_opencv_rejects)
{
    const std::pair<int, SobelCall> calls[] = {{CV_8U, {CV_16S, 1, 0, 3, 1, 0, BORDER_WRAP}},
                                               {CV_8U, {CV_16S, 1, 0, 3, 1, 0, BORDER_TRANSPARENT}},
                                               {CV_8S, {}},
                                               {CV_32S, {CV_32F}},
                                               {CV_8U, {CV_8S}},
                                               {CV_8U, {CV_32S}},
                                               {CV_64F, {CV_32F}},
                                               {CV_8U, {CV_16S, 1, 0, 4}},
                                               {CV_8U, {CV_16S, 1, 0, 33}},
                                               {CV_8U, {CV_16S, 0, 0}},
                                               {CV_8U, {CV_16S, 3, 0}},
                                               {CV_8U, {CV_16S, 1, 1, -1}}};
    resetStats();
    for (const auto& [depth, call] : calls)
        EXPECT_SAME_EXCEPTION(call(Mat::zeros(8, 8, depth), dst));
    EXPECT_EQ(0, getStats().handled);
}

TEST_P(SobelCases, a_large_scale_does_not_overflow_sums_that_cancel)
{
    Mat src = Mat::zeros(9, 40, CV_32F);
    for (int x = 1; x < src.cols; x += 2)
        src.col(x) = 1e10;
    expectAll(0, runSobel({.ddepth = CV_32F, .dx = 2, .dy = 1, .scale = 1e30}, src));
}

TEST_P(SobelCases, a_small_scale_keeps_large_floats_finite)
{
    const Mat src = makeRandomImage(rng_, {70, 20}, CV_32F) * 1e34;
    for (const int ksize : {-1, 5, 7})
        for (const int dx : {0, 1})
            EXPECT_EQ("", compareWithReference({CV_32F, dx, 1 - dx, ksize, 1. / 4096}, src));
}

TEST_P(SobelCases, a_stale_source_depth_is_declined)
{
    // This is what the hook receives for Sobel(m, m, CV_8U) on a CV_32F image.
    Mat image = Mat::zeros(8, 8, CV_8U);
    EXPECT_EQ(CV_HAL_ERROR_NOT_IMPLEMENTED,
              hooks::sobel(image.data, image.step, image.data, image.step, 8, 8, CV_32F, CV_8U, 1, 0, 0, 0, 0,
                           1, 0, 3, 1, 0, BORDER_REPLICATE));
}

TEST_P(SobelCases, a_declined_call_leaves_a_source_that_is_also_the_destination)
{
    Mat image = makeStep();
    EXPECT_FALSE(hooks::trySobel(image, image, CV_16S, 1, 0, 15, 1, 0, BORDER_DEFAULT));
    EXPECT_TRUE(isBitExact(makeStep(), image));
}

TEST_P(SobelCases, scharr_has_its_own_hook)
{
    const Mat src = makeRandomImage(rng_, {100, 20}, CV_8UC1),
              expected = SobelCall{CV_16S, 0, 1, -1, 2, 5}.computeReference(src);
    Mat dst;
    resetStats();
    Scharr(src, dst, CV_16S, 0, 1, 2, 5);
    EXPECT_EQ(1, getStats().handled);
    EXPECT_TRUE(isBitExact(expected, dst));
}

FTDSP_ON_BOTH_TARGETS(SobelCases);

} // namespace
} // namespace opencv_test
