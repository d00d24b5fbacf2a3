// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_SEPARABLE_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_SEPARABLE_HPP

// The separable convolution of SeparableSchedule, on rows of the host's planes.

#include "kernels.hpp"

#include <numeric>

namespace cv::ftdsp::mask_blur {

//! Convolves one plane. Each side must be at least kMinSide, and at least twice the number of taps.
template <class Real>
class SeparableFilter
{
public:
    static constexpr int kMinSide = 64;

    //! Overwrites `filtered`, which holds the rows between the two steps, and `border`, which extends them.
    SeparableFilter(const HostKernels<Real>& kernels, std::span<const double> taps, Size size,
                    ptrdiff_t stride, Real* filtered, Real* border)
        : kernels_(kernels), taps_(taps.begin(), taps.end()), radius_(static_cast<int>(taps.size()) - 1),
          size_(size), stride_(stride), rowTable_(size.height + 2 * radius_),
          rows_(rowTable_.data() + radius_)
    {
        for (int y = -radius_; y < size.height + radius_; ++y)
            rows_[y] = y < 0             ? border + (y + radius_) * stride
                       : y < size.height ? filtered + y * stride
                                         : border + (y - size.height + radius_) * stride;
    }

    //! Step 1, for some rows of `plane` - `origin`.
    void filterRows(const Real* plane, Real origin, Range rows) const
    {
        std::vector<Real> padded(size_.width + 2 * radius_);
        std::vector<Real*> columnTable(2 * radius_ + 1);
        std::iota(columnTable.begin(), columnTable.end(), padded.data());
        Real* const row = padded.data() + radius_;
        for (int y = rows.start; y < rows.end; ++y)
        {
            std::transform(plane + y * stride_, plane + y * stride_ + size_.width, row,
                           [origin](Real value) { return value - origin; });
            extendEdge([&](int x) { return row + x; }, 1);
            extendEdge([&](int x) { return row + size_.width - 1 - x; }, 1);
            kernels_.convolve(columnTable.data() + radius_, taps_, rows_[y], 0, Size(size_.width, 1));
        }
    }

    //! Call this between the steps.
    void extendRows() const
    {
        extendEdge([&](int y) { return rows_[y]; }, size_.width);
        extendEdge([&](int y) { return rows_[size_.height - 1 - y]; }, size_.width);
    }

    //! Step 2, into some rows of `plane`.
    void filterColumns(Real* plane, Range rows) const
    {
        kernels_.convolve(rows_ + rows.start, taps_, plane + rows.start * stride_, stride_,
                          Size(size_.width, rows.size()));
    }

private:
    /** Extrapolates x[-1] to x[-radius], where getElements(i) points to `count` independent copies of x[i].

    At the edge, the mean of two pixels equals a mean of three if f(0) = 0, with f(i) = x[i - 1] - (x[i] + x[i
    + 1]) / 2. Choosing f(-i) = -f(i) keeps that true after any number of iterations, since each one is
    symmetric. */
    template <class GetElements>
    void extendEdge(GetElements getElements, int count) const
    {
        for (int i = 0; i < radius_; ++i)
        {
            const Real *last = getElements(-i), *beforeLast = getElements(1 - i);
            const Real* mirrored[] = {getElements(i - 1), getElements(i), getElements(i + 1)};
            Real* extrapolated = getElements(-i - 1);
            for (int j = 0; j < count; ++j)
            {
                const Real mirroredDiffs =
                    i == 0 ? 0 : (mirrored[1][j] - mirrored[0][j]) + (mirrored[2][j] - mirrored[0][j]);
                extrapolated[j] = last[j] + ((beforeLast[j] - last[j]) + mirroredDiffs) / 2;
            }
        }
    }

    const HostKernels<Real>& kernels_;
    const std::vector<Real> taps_;
    const int radius_;
    const Size size_;
    const ptrdiff_t stride_;
    std::vector<Real*> rowTable_;
    Real** const rows_; //!< of the result of step 1, from row -radius
};

} // namespace cv::ftdsp::mask_blur

#endif
