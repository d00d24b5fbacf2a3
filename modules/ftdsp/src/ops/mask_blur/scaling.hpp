// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_SCALING_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_SCALING_HPP

// How pixels map to the floating-point values that the sweeps work on.

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace cv::ftdsp::mask_blur {

/** Every pixel is multiplied by kScale. The factor does not depend on the image, so a large value in one
region costs another region no precision.

It lifts the smallest denormal so far that the sweeps may flush denormals to zero, and leaves a headroom of
2^24 above kMagnitudeLimit. blurWideRange() splits an image that reaches that limit. */
template <class Real>
struct Scaling
{
    static constexpr bool kIsDouble = std::is_same_v<Real, double>;
    static constexpr Real kScale = static_cast<Real>(kIsDouble ? 0x1p80 : 0x1p52);
    static constexpr Real kMagnitudeLimit = static_cast<Real>(kIsDouble ? 0x1p920 : 0x1p48);

    /** The rounding of a Chebyshev series moves a flat area by a few ulp. So a pixel is copied unchanged if
    it moved by less than this fraction of its distance from the origin, which is a tenth of the error bound.
  */
    static constexpr Real kMinRelativeChange = static_cast<Real>(kIsDouble ? 1e-12 : 5e-7);
};

//! The range of one channel's valid pixels, in the units of the source.
struct ValueRange
{
    void merge(const ValueRange& other)
    {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }

    /** Returns the value in the range that is nearest to 0. Subtracting it removes a large offset, and makes
    no magnitude larger. */
    double getOrigin() const { return low > high ? 0 : std::clamp(0., low, high); }

    double low = INFINITY, high = -INFINITY;
};

} // namespace cv::ftdsp::mask_blur

#endif
