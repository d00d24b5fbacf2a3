// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_TAPS_HPP
#define OPENCV_FTDSP_SEPARABLE_TAPS_HPP

// One-dimensional convolution kernels, apart from any image or target.

#include "opencv2/core.hpp"

#include <expected>

namespace cv::ftdsp {

constexpr int kMaxRadius = 15;

enum class Symmetry : uchar
{
    Symmetric,
    Antisymmetric,          //!< the taps before the center are negated, and the center is not read
    AntisymmetricWithCenter //!< the center is multiplied by 0, so that a NaN there reaches the sum
};

struct Taps
{
    bool isAntisymmetric() const { return symmetry != Symmetry::Symmetric; }
    double computeL1Norm() const;
    void scaleBy(double factor);

    int radius;   //!< the number of taps on each side
    int dilation; //!< the pixels from one tap to the next
    Symmetry symmetry;
    double weights[kMaxRadius + 1]; //!< from the center outward
};

//! Computes (row taps * column taps) x scale + delta.
struct SeparableFilter
{
    /** The filter of cv::Sobel for valid arguments, or of cv::Scharr if ksize is not positive.

    It skips the same zero taps as OpenCV does for these depths, so that NaN spreads to the same pixels. */
    SeparableFilter(int dx, int dy, int ksize, int srcDepth, bool sumsInDouble);

    //! The largest magnitude of the unscaled sum over pixels from 0 to maxPixel.
    double getMaxAbsSum(double maxPixel) const;

    Taps row, column;
    double scale = 1, delta = 0;
    int sumDepth; //!< the narrowest of CV_16S, CV_32F and CV_64F that may hold the sums

    //! Whether the row taps must be applied before the column taps.
    bool filtersRowsFirst = false;
};

//! Whether cv::Sobel accepts these arguments.
bool isValidDerivative(int dx, int dy, int ksize);

/** Checks scale and delta for a filter whose unscaled sums are at most maxAbsSum in magnitude.

With `mustBeBitExact`, a power-of-two scale and an integer delta must give OpenCV's bits. They do while every
sum is exact. A large delta can push the sums out of the significand, and then the bits depend on the order of
summation. */
std::expected<void, const char*> checkScaleAndDelta(double scale, double delta, bool usesDouble,
                                                    bool mustBeBitExact, double maxAbsSum);

inline bool isInteger(double value)
{
    return std::abs(value) >= 0x1p52 || value == static_cast<double>(static_cast<int64>(value));
}

} // namespace cv::ftdsp

#endif
