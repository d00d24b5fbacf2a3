// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_CONVOLUTION_KERNEL_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_CONVOLUTION_KERNEL_HPP

// Include the host's backend of the dialect first.

#include "kernels.hpp"

namespace cv::ftdsp::mask_blur::FT_TARGET {

using namespace ftdsp::FT_TARGET;

/** Sets row y of `dst` to the sum of taps[|k|] * rows[y + k], for a width of at least four registers.

It works down one column of vectors at a time, so that the rows' parts are reused from the cache. */
template <class Real>
FT_KERNEL void convolve(const Real* const* rows, std::span<const Real> taps, Real* dst, ptrdiff_t stride,
                        Size size)
{
    using V = ft_vector<Real, 4 * kRegisterLanes<Real>>;
    for (int left = 0; left < size.width; left += V::lanes)
        for (int x = std::min(left, size.width - V::lanes), y = 0; y < size.height; ++y)
        {
            V sum = vec_svbcast<V>(0);
            for (ptrdiff_t k = std::ssize(taps) - 1; k > 0; --k) // the smallest terms first
                sum = vec_mula(vec_ld<V>(x, rows[y - k]) + vec_ld<V>(x, rows[y + k]), vec_svbcast<V>(taps[k]),
                               sum);
            vec_st(vec_mula(vec_ld<V>(x, rows[y]), vec_svbcast<V>(taps[0]), sum), y * stride + x, dst);
        }
}

} // namespace cv::ftdsp::mask_blur::FT_TARGET

#endif
