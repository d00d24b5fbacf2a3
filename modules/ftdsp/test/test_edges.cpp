// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

#include "reference/sobel.hpp"

namespace opencv_test {
namespace {

//! A source, with OpenCV's derivatives of it in double precision.
struct EdgeCase
{
    explicit EdgeCase(RNG& rng)
        : ksize(chooseRandom(rng, {-1, 3, 5, 7})),
          border(chooseRandom(rng, kBorders) | chooseRandom(rng, {0, int{BORDER_ISOLATED}}))
    {
        const Rect roi{rng.uniform(0, 4), rng.uniform(0, 4), rng.uniform(1, chooseRandom(rng, {5, 300})),
                       rng.uniform(1, 50)};
        const int depth = chooseRandom(rng, kDepths),
                  type = CV_MAKETYPE(depth, chooseRandom(rng, {1, 1, 3, 5}));
        src = makeRandomImage(rng, Size(roi.br()) + Size(2, 1), type)(roi);
        dx = SobelCall{CV_64F, 1, 0, ksize, 1, 0, border}.computeReference(src).reshape(1);
        dy = SobelCall{CV_64F, 0, 1, ksize, 1, 0, border}.computeReference(src).reshape(1);
        tolerance = SobelCall{depth == CV_64F ? CV_64F : CV_32F, 1, 0, ksize, 1, 0, border}.getTolerance(src);
        resetStats();
    }

    Mat_<double> computeMagnitude(int normType) const
    {
        Mat result = abs(dx) + abs(dy);
        if (normType == NORM_L2)
            magnitude(dx, dy, result);
        return result;
    }

    int ksize, border;
    Mat src;
    Mat_<double> dx, dy;
    double tolerance;
};

class Edges : public TargetTest
{
protected:
    template <class Check>
    void forRandomCases(Check check)
    {
        for (int i = 0; i < 200 && !HasFailure(); ++i)
        {
            const EdgeCase c(rng_);
            SCOPED_TRACE(cv::format("case %d: %s, ksize %d", i, typeToString(c.src.type()).c_str(), c.ksize));
            check(c);
            EXPECT_EQ(1, getStats().handled);
        }
    }

    RNG rng_{3};
};

TEST_P(Edges, gradient)
{
    forRandomCases([](const EdgeCase& c) {
        Mat dx, dy;
        sobelGradient(c.src, dx, dy, c.ksize, c.border);
        EXPECT_EQ(c.src.depth() == CV_8U && c.ksize < 7 ? CV_16S : std::max(c.src.depth(), CV_32F),
                  dx.depth());
        EXPECT_EQ("", describeFirstMismatch(c.dx, convertToDouble(dx), c.tolerance));
        EXPECT_EQ("", describeFirstMismatch(c.dy, convertToDouble(dy), c.tolerance));
    });
}

TEST_P(Edges, magnitude)
{
    for (const int normType : {NORM_L1, NORM_L2})
        forRandomCases([&](const EdgeCase& c) {
            const PaddedImage dst(c.src.size(), CV_32FC(c.src.channels()), 2);
            sobelMagnitude(c.src, dst.getImage(), c.ksize, normType, c.border);
            const Mat expected = c.computeMagnitude(normType);
            EXPECT_EQ("", describeFirstMismatch(expected, convertToDouble(dst.getImage()),
                                                2 * c.tolerance + 3e-7 * getMaxFiniteMagnitude(expected)));
            EXPECT_TRUE(dst.isPaddingIntact());
        });
}

TEST_P(Edges, direction)
{
    forRandomCases([](const EdgeCase& c) {
        Mat angle;
        sobelDirection(c.src, angle, c.ksize, c.border);
        ASSERT_EQ(CV_32FC(c.src.channels()), angle.type());
        const Mat_<double> angles = convertToDouble(angle), length = c.computeMagnitude(NORM_L2);
        for (int i = 0; i < static_cast<int>(angles.total()); ++i)
        {
            const double error =
                std::remainder(angles(i) - std::atan2(c.dy(i) + 0., c.dx(i) + 0.), 2 * CV_PI);
            ASSERT_LE(std::abs(error), 2e-5 + (c.tolerance > 0 ? 2 * c.tolerance / length(i) : 0));
            ASSERT_TRUE(angles(i) >= 0 && angles(i) <= static_cast<float>(2 * CV_PI));
        }
    });
}

TEST_P(Edges, threshold)
{
    for (const int normType : {NORM_L1, NORM_L2})
        forRandomCases([&](const EdgeCase& c) {
            const Mat_<double> length = c.computeMagnitude(normType);
            const double threshold =
                chooseRandom(rng_, {length(0), length(0), mean(length)[0], -1., 0., 1e12});
            const PaddedImage dst(c.src.size(), CV_8UC(c.src.channels()), 2);
            sobelEdges(c.src, dst.getImage(), threshold, c.ksize, normType, c.border);
            const bool exact = c.src.depth() == CV_8U && normType == NORM_L1;
            const Mat decided =
                abs(length - threshold) >= (exact ? 0 : 2 * c.tolerance + 3e-7 * std::abs(threshold));
            EXPECT_EQ("", describeFirstMismatch((length > threshold) & decided,
                                                dst.getImage().reshape(1) & decided));
            EXPECT_TRUE(dst.isPaddingIntact());
        });
}

TEST_P(Edges, threshold_just_below_a_magnitude_marks_it)
{
    for (const int depth : {CV_8U, CV_16U, CV_32F})
        for (const int normType : {NORM_L1, NORM_L2})
        {
            Mat src = Mat::zeros(3, 3, depth), edges;
            src.col(2) = 25; // dx is 100 in the middle
            sobelEdges(src, edges, 100 - 1e-9, 3, normType);
            EXPECT_EQ(255, edges.at<uchar>(1, 1));
            sobelEdges(src, edges, 100, 3, normType);
            EXPECT_EQ(0, edges.at<uchar>(1, 1));
        }
}

TEST_P(Edges, destination_may_be_the_source)
{
    Mat image = makeRandomImage(rng_, {300, 90}, CV_8UC1);
    const Mat expected = abs(SobelCall{CV_32F, 1, 0}.computeReference(image)) +
                         abs(SobelCall{CV_32F, 0, 1}.computeReference(image));
    Mat retyped = image.clone();
    sobelMagnitude(retyped, retyped, 3, NORM_L1);
    EXPECT_EQ("", describeFirstMismatch(expected, retyped));
    sobelEdges(image, image, 400);
    EXPECT_EQ("", describeFirstMismatch(expected > 400, image));
}

TEST_P(Edges, bad_arguments_are_named)
{
    const Mat src = Mat::zeros(4, 4, CV_8U);
    Mat dst;
    EXPECT_ERROR("src is empty", sobelEdges(Mat(), dst, 1));
    EXPECT_ERROR("src is CV_32SC1", sobelDirection(Mat::zeros(4, 4, CV_32S), dst));
    EXPECT_ERROR("ksize is 9", sobelMagnitude(src, dst, 9));
    EXPECT_ERROR("normType", sobelMagnitude(src, dst, 3, NORM_INF));
    EXPECT_ERROR("borderType", sobelDirection(src, dst, 3, BORDER_WRAP));
    EXPECT_ERROR("threshold is NaN", sobelEdges(src, dst, NAN));
    EXPECT_ERROR("every output is required", sobelGradient(src, dst, noArray()));
    EXPECT_ERROR("share memory", sobelGradient(src, dst, dst));
    EXPECT_ERROR("fixed size or type", Mat_<uchar> bytes; sobelGradient(src, dst, bytes));
    EXPECT_TRUE(dst.empty());

    const Mat parent = Mat::ones(4, 6, CV_16S);
    EXPECT_ERROR("share memory", sobelGradient(src, parent.colRange(0, 4), parent.colRange(2, 6)));
    EXPECT_EQ(24, countNonZero(parent));
}

//! A plane whose 3x3 derivatives are 3 x unit and 4 x unit.
Mat makeSlope(int depth, double unit, double offset = 0)
{
    Mat_<double> slope(9, 9);
    slope.forEach([&](double& value, const int* at) {
        value = offset + unit / 8 * (3 * (at[1] - 4) + 4 * (at[0] - 4));
    });
    Mat result;
    slope.convertTo(result, depth);
    return result;
}

TEST_P(Edges, magnitude_and_direction_hold_over_the_whole_range)
{
    for (const int depth : {CV_32F, CV_64F})
        for (const int exponent : {-1060, -700, -140, -120, -80, -46, 0, 44, 66, 115, 166, 700, 1010})
            for (const int ksize : {3, 5})
            {
                if (depth == CV_32F && (exponent < -140 || exponent > 115))
                    continue;
                SCOPED_TRACE(cv::format("depth %d, exponent %d, ksize %d", depth, exponent, ksize));
                const Mat src = makeSlope(depth, std::ldexp(1., exponent));
                const double expected = std::ldexp(ksize == 3 ? 5 : 80, exponent);
                Mat result;
                sobelDirection(src, result, ksize);
                EXPECT_NEAR(std::atan2(4, 3), result.at<float>(4, 4), 2e-5);
                sobelMagnitude(src, result, ksize);
                EXPECT_FLOAT_EQ(expected > FLT_MAX ? INFINITY : static_cast<float>(expected),
                                result.at<float>(4, 4));
                for (const double factor : {0.99, 1.01})
                {
                    sobelEdges(src, result, factor * expected, ksize, NORM_L2);
                    EXPECT_EQ(factor < 1 ? 255 : 0, result.at<uchar>(4, 4));
                }
            }
}

TEST_P(Edges, direction_is_accurate_on_a_plateau)
{
    const Mat src = makeRandomImage(rng_, {90, 40}, CV_32F) * 1e-5 + 4000;
    for (const int ksize : {-1, 3, 5, 7})
    {
        const Mat_<double> dx = computeDerivative(src, 1, 0, ksize, BORDER_DEFAULT),
                           dy = computeDerivative(src, 0, 1, ksize, BORDER_DEFAULT);
        Mat_<float> angles;
        sobelDirection(src, angles, ksize);
        for (int i = 0; i < static_cast<int>(angles.total()); ++i)
            ASSERT_NEAR(0, std::remainder(angles(i) - std::atan2(dy(i) + 0., dx(i) + 0.), 2 * CV_PI), 2e-5)
                << "ksize " << ksize;
    }
}

TEST_P(Edges, nan_reaches_the_pixels_that_its_derivatives_do)
{
    Mat src = makeRandomImage(rng_, {40, 20}, CV_32F), dx, dy;
    src.at<float>(9, 19) = NAN;
    for (const int ksize : {-1, 3, 5, 7})
    {
        sobelGradient(src, dx, dy, ksize);
        const SobelCall alongX{CV_32F, 1, 0, ksize}, alongY{CV_32F, 0, 1, ksize};
        EXPECT_EQ("", describeFirstMismatch(alongX.computeReference(src), dx, alongX.getTolerance(src)));
        EXPECT_EQ("", describeFirstMismatch(alongY.computeReference(src), dy, alongY.getTolerance(src)));
    }
}

TEST_P(Edges, spatial_gradient_is_bit_exact)
{
    for (int i = 0; i < 200; ++i)
    {
        const Mat src = makeRandomRoi(rng_, CV_8UC1);
        const int border = chooseRandom(rng_, {BORDER_REFLECT_101, BORDER_REPLICATE});
        Mat other;
        ASSERT_EQ("", compareWithOpenCV([&](Mat& dx) { spatialGradient(src, dx, other, 3, border); }))
            << src.size();
        ASSERT_EQ("", compareWithOpenCV([&](Mat& dy) { spatialGradient(src, other, dy, 3, border); }))
            << src.size();
    }
    Mat dy;
    EXPECT_SAME_EXCEPTION(spatialGradient(Mat::zeros(8, 8, CV_8UC3), dst, dy));
    EXPECT_SAME_EXCEPTION(spatialGradient(Mat::zeros(8, 8, CV_8UC1), dst, dy, 5));
    EXPECT_SAME_EXCEPTION(spatialGradient(Mat::zeros(8, 8, CV_8UC1), dst, dy, 3, BORDER_CONSTANT));
}

FTDSP_ON_BOTH_TARGETS(Edges);

} // namespace
} // namespace opencv_test
