// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "taps.hpp"

namespace cv::ftdsp {
namespace {

//! The kernel [1 1]^(size - 1 - order) * [-1 1]^order, or Scharr's if ksize is not positive.
void makeTaps(int ksize, int order, Taps& taps)
{
    const int size = ksize <= 0 || (ksize == 1 && order > 0) ? 3 : ksize;
    taps.radius = size / 2;
    taps.dilation = 1;
    taps.symmetry = order % 2 != 0 ? Symmetry::Antisymmetric : Symmetry::Symmetric;

    // With c(k) the k-th coefficient of (1 + z)^a (1 - z)^b: (k + 1) c(k + 1) = (a - b) c(k) - (a + b - k +
    // 1) c(k - 1).
    int64 previous = 0, coefficient = 1;
    taps.weights[taps.radius] = 1;
    for (int k = 0; k < taps.radius; ++k)
    {
        const int64 product = (size - 1 - 2 * order) * coefficient - (size - k) * previous;
        previous = std::exchange(coefficient, k == 0 ? product : product / (k + 1));
        taps.weights[taps.radius - 1 - k] = static_cast<double>(coefficient);
    }
    if (ksize <= 0 && order == 0)
    {
        taps.weights[0] = 10;
        taps.weights[1] = 3;
    }
}

//! Zero times NaN is NaN, so it matters which zero taps OpenCV's row filters skip.
void matchOpenCVNanPropagation(Taps& row, bool sumsInDouble)
{
    if (sumsInDouble || row.radius > 2)
    {
        if (row.isAntisymmetric())
            row.symmetry = Symmetry::AntisymmetricWithCenter;
    }
    else if (row.radius == 2 && row.weights[1] == 0 && !row.isAntisymmetric())
    {
        row.weights[1] = row.weights[2];
        row.radius = 1;
        row.dilation = 2;
    }
}

} // namespace

double Taps::computeL1Norm() const
{
    double sum = std::abs(weights[0]);
    for (int i = 1; i <= radius; ++i)
        sum += 2 * std::abs(weights[i]);
    return sum;
}

void Taps::scaleBy(double factor)
{
    for (int i = 0; i <= radius; ++i)
        weights[i] *= factor;
}

SeparableFilter::SeparableFilter(int dx, int dy, int ksize, int srcDepth, bool sumsInDouble)
{
    makeTaps(ksize, dx, row);
    makeTaps(ksize, dy, column);
    if (srcDepth == CV_32F || srcDepth == CV_64F)
        matchOpenCVNanPropagation(row, sumsInDouble);

    // Sums of CV_8U stay below 255 x 128 up to ksize 5, and are exact in a float at ksize 7.
    if (srcDepth == CV_8U && ksize <= 7)
        sumDepth = ksize <= 5 ? CV_16S : CV_32F;
    else
        sumDepth = sumsInDouble ? CV_64F : CV_32F;
}

double SeparableFilter::getMaxAbsSum(double maxPixel) const
{
    // The taps of a derivative sum to zero, so half of their L1 norm has each sign.
    return maxPixel * row.computeL1Norm() * column.computeL1Norm() / 2;
}

bool isValidDerivative(int dx, int dy, int ksize)
{
    if (dx < 0 || dy < 0 || (dx == 0 && dy == 0))
        return false;
    if (ksize <= 0)
        return dx + static_cast<int64>(dy) == 1;
    return ksize % 2 == 1 && ksize <= 2 * kMaxRadius + 1 && std::max(dx, dy) < std::max(ksize, 3);
}

std::expected<void, const char*> checkScaleAndDelta(double scale, double delta, bool usesDouble,
                                                    bool mustBeBitExact, double maxAbsSum)
{
    const double maxFactor = usesDouble ? DBL_MAX : FLT_MAX;
    if (!(std::abs(scale) <= maxFactor && std::abs(delta) <= maxFactor))
        return std::unexpected("scale or delta is not finite in the working precision");
    int exponent = 0;
    if (delta != 0 && mustBeBitExact && isInteger(delta) && std::abs(std::frexp(scale, &exponent)) == 0.5 &&
        2 * maxAbsSum * std::abs(scale) + std::abs(delta) >
            std::ldexp(std::min(1., std::abs(scale)), usesDouble ? DBL_MANT_DIG : FLT_MANT_DIG))
        return std::unexpected("delta is so large relative to scale that the sums are rounded");
    return {};
}

} // namespace cv::ftdsp
