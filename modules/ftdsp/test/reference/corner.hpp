// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_CORNER_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_CORNER_HPP

// The corner responses by their definition, in scalar double precision, and the check of a call against them.

#include "drop_in.hpp"
#include "separable.hpp"

#include <cfloat>

namespace cv::ftdsp::reference {

enum class CornerFunction : uchar
{
    Harris,
    MinEigenVal,
    EigenValsAndVecs
};

//! The symmetric matrix [a b; b c] of each pixel.
struct StructureTensor
{
    Mat_<double> a, b, c;
};

struct CornerCall
{
    CornerFunction function;
    int blockSize = 3, ksize = 3, border = BORDER_REFLECT_101;
    double k = 0.04;

    void operator()(InputArray src, OutputArray dst) const
    {
        if (function == CornerFunction::Harris)
            cornerHarris(src, dst, blockSize, ksize, k, border);
        else if (function == CornerFunction::MinEigenVal)
            cornerMinEigenVal(src, dst, blockSize, ksize, border);
        else
            cornerEigenValsAndVecs(src, dst, blockSize, ksize, border);
    }

    StructureTensor computeTensor(const Mat& src) const
    {
        const double divisor =
            (ksize > 0 ? std::ldexp(1., ksize - 1) : 8) * blockSize * (src.depth() == CV_8U ? 255 : 1);
        const Mat dx = computeDerivative(src, 1, 0, ksize, border) / divisor,
                  dy = computeDerivative(src, 0, 1, ksize, border) / divisor;
        const std::vector<double> ones(blockSize, 1);
        const auto sumBlocks = [&](const Mat& products) {
            return correlateSeparable(products, ones, ones, border);
        };
        return {sumBlocks(dx.mul(dx)), sumBlocks(dx.mul(dy)), sumBlocks(dy.mul(dy))};
    }

    //! The response, or both eigenvalues in two channels.
    Mat computeReference(const StructureTensor& t) const
    {
        Mat radius, eigenvalues;
        const Mat mean = (t.a + t.c) / 2;
        magnitude((t.a - t.c) / 2, t.b, radius);
        if (function == CornerFunction::Harris)
            return t.a.mul(t.c) - t.b.mul(t.b) - 4 * k * mean.mul(mean);
        if (function == CornerFunction::MinEigenVal)
            return mean - radius;
        merge(std::vector<Mat>{mean + radius, mean - radius}, eigenvalues);
        return eigenvalues;
    }

    //! The part of a result that computeReference() returns, in CV_64F.
    Mat extractValues(const Mat& result) const
    {
        const Mat values = convertToDouble(result).reshape(1, static_cast<int>(result.total()));
        return values.colRange(0, std::min(2, values.cols))
            .clone()
            .reshape(std::min(2, values.cols), result.rows);
    }

    //! Each eigenvector must satisfy its equation, and point as OpenCV's does wherever rounding cannot decide
    //! that.
    static std::string checkEigenvectors(const StructureTensor& t, const Mat_<Vec6f>& expected,
                                         const Mat_<Vec6f>& actual, double tolerance)
    {
        for (int i = 0; i < static_cast<int>(actual.total()); ++i)
            for (int which = 0; which < 2; ++which)
            {
                const double value = actual(i)[which], x = actual(i)[2 + 2 * which],
                             y = actual(i)[3 + 2 * which];
                const double residual =
                    std::hypot((t.a(i) - value) * x + t.b(i) * y, t.b(i) * x + (t.c(i) - value) * y);
                const double alignment = x * expected(i)[2 + 2 * which] + y * expected(i)[3 + 2 * which];
                const bool isDetermined = std::abs(t.b(i)) > 1000 * tolerance + 2e-4;
                if (!(residual <= 4 * tolerance) || (isDetermined && !(std::abs(alignment - 1) < 1e-5)))
                    return format("eigenvector %d of pixel %d has residual %g and alignment %.7g", which, i,
                                  residual, alignment);
            }
        return "";
    }

    //! Runs the call on the current target. Its error may exceed OpenCV's only by the rounding of a few
    //! floats.
    std::string compare(const Mat& src) const
    {
        const auto call = [&](Mat& dst) { (*this)(src, dst); };
        const StructureTensor tensor = computeTensor(src);
        const Mat exact = computeReference(tensor), expected = computeWithOpenCV(call);

        // A derivative's rounding error is relative to the pixels, however small the derivative is.
        const double maxPixel =
            src.depth() == CV_8U ? 1 : getMaxFiniteMagnitude(getReadPixels(src, ksize, border));
        const double maxTrace = getMaxFiniteMagnitude(tensor.a + tensor.c);
        const double maxRoot = std::sqrt(maxTrace) + FLT_EPSILON * maxPixel;
        const double tensorRounding = 4 * FLT_EPSILON * maxRoot * (maxRoot + maxPixel);
        const double tolerance =
            norm(exact, extractValues(expected), NORM_INF) +
            tensorRounding * (function == CornerFunction::Harris ? maxRoot * maxRoot : 1);
        const auto compareResult = [&](const Mat& result) {
            const std::string mismatch = describeFirstMismatch(exact, extractValues(result), tolerance);
            return mismatch.empty() && function == CornerFunction::EigenValsAndVecs
                       ? checkEigenvectors(tensor, expected, result, tolerance)
                       : mismatch;
        };
        return addContext(format("function %d, %s, blockSize %d, ksize %d, border %d",
                                 static_cast<int>(function), describeImage(src).c_str(), blockSize, ksize,
                                 border),
                          runAndCompare(call, src.size(), expected.type(), compareResult));
    }
};

template <class Random>
std::string checkRandomCorner(Random& random)
{
    const CornerCall call{.function = static_cast<CornerFunction>(random.uniform(0, 3)),
                          .blockSize = chooseRandom(random, {1, 2, 2, 3, 3, 4, 5, 7, random.uniform(8, 60)}),
                          .ksize = chooseRandom(random, {3, 3, 3, -1, 1, 5, 7, 11}),
                          .border = drawBorder(random),
                          .k = chooseRandom(random, {0.04, 0.2})};
    return call.compare(makeRandomRoi(random, chooseRandom(random, {CV_8UC1, CV_32FC1})));
}

} // namespace cv::ftdsp::reference

#endif
