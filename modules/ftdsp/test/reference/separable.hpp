// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_SEPARABLE_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_SEPARABLE_HPP

// Separable filters by their definition, in scalar double precision, with no code from OpenCV's filters.

#include "images.hpp"

#include <vector>

namespace cv::ftdsp::reference {

//! The polynomial (1 + z)^(size - 1 - order) (z - 1)^order, or Scharr's taps if ksize is not positive.
inline std::vector<double> computeDerivativeTaps(int ksize, int order)
{
    if (ksize <= 0 && order == 0)
        return {3, 10, 3};
    std::vector<double> taps(ksize <= 0 || (ksize == 1 && order > 0) ? 3 : ksize);
    taps[0] = 1;
    for (int factor = 0; factor + 1 < std::ssize(taps); ++factor)
        for (auto i = std::ssize(taps) - 1; i >= 0; --i)
            taps[i] = (i > 0 ? taps[i - 1] : 0) + (factor < order ? -taps[i] : taps[i]);
    return taps;
}

//! Correlates each channel with both taps, which are anchored at half their length. The result has one
//! channel.
inline Mat_<double> correlateSeparable(const Mat& src, const std::vector<double>& rowTaps,
                                       const std::vector<double>& columnTaps, int border)
{
    Mat parent = src;
    Point offset;
    if (!(border & BORDER_ISOLATED))
    {
        Size parentSize;
        src.locateROI(parentSize, offset);
        parent.adjustROI(offset.y, parentSize.height, offset.x, parentSize.width);
    }
    const auto sumTaps = [&](const std::vector<double>& taps, int center, int length, const auto& getSample) {
        double sum = 0;
        for (int i = 0, count = static_cast<int>(taps.size()); i < count; ++i)
            if (const int index =
                    borderInterpolate(center + i - count / 2, length, border & ~BORDER_ISOLATED);
                index >= 0)
                sum += taps[i] * getSample(index);
        return sum;
    };

    const int channels = src.channels();
    const Mat_<double> elements = convertToDouble(parent);
    Mat_<double> rowSums(parent.rows, src.cols * channels), result(src.rows, rowSums.cols);
    for (int y = 0; y < rowSums.rows; ++y)
        for (int i = 0; i < rowSums.cols; ++i)
            rowSums(y, i) = sumTaps(rowTaps, offset.x + i / channels, parent.cols,
                                    [&](int x) { return elements(y, x * channels + i % channels); });
    for (int y = 0; y < result.rows; ++y)
        for (int i = 0; i < result.cols; ++i)
            result(y, i) =
                sumTaps(columnTaps, offset.y + y, parent.rows, [&](int row) { return rowSums(row, i); });
    return result;
}

inline Mat_<double> computeDerivative(const Mat& src, int dx, int dy, int ksize, int border)
{
    return correlateSeparable(src, computeDerivativeTaps(ksize, dx), computeDerivativeTaps(ksize, dy),
                              border);
}

inline double getDerivativeL1Norm(int dx, int dy, int ksize)
{
    return norm(computeDerivativeTaps(ksize, dx), NORM_L1) * norm(computeDerivativeTaps(ksize, dy), NORM_L1);
}

} // namespace cv::ftdsp::reference

#endif
