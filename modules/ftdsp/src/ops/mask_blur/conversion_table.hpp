// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_CONVERSION_TABLE_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_CONVERSION_TABLE_HPP

#include "planes.hpp"

namespace cv::ftdsp::mask_blur {

//! A block of pixels, with one PixelRows per channel. `mask.data` and `valid.data` may be null.
struct InputBlock
{
    PixelRows channels[kMaxChannels], mask, valid;
};

//! The conversions for one combination of depths. Every width is a multiple of their lane count.
template <class Real>
struct ConversionTable
{
    //! Fills `weight`, and one plane of scaled values for each channel.
    SourceFlags loadBlock(const InputBlock& block, int channelCount, double gain, Real* const* values,
                          Real* weight, ptrdiff_t stride, Size size) const
    {
        loadWeights(block.mask, gain, weight, stride, size);
        if (block.valid.data)
            markInvalid(block.valid, weight, stride, size);
        for (int c = 1; c < channelCount && markNonFinite; ++c)
            markNonFinite(block.channels[c], weight, stride, size);
        // Channel 0 adds its own marks, and the last channel replaces all marks with 0.
        SourceFlags flags;
        const bool mayBeInvalid = block.valid.data || markNonFinite;
        for (int c = 0; c < channelCount; ++c)
            flags.merge(loadSource(block.channels[c], values[c], mayBeInvalid ? weight : nullptr,
                                   c == channelCount - 1, stride, size));
        return flags;
    }

    void (*loadWeights)(PixelRows mask, double gain, Real* weight, ptrdiff_t stride, Size size);
    void (*markInvalid)(PixelRows valid, Real* weight, ptrdiff_t stride, Size size);
    void (*markNonFinite)(PixelRows src, Real* weight, ptrdiff_t stride, Size size); //!< null for integers
    SourceFlags (*loadSource)(PixelRows src, Real* values, Real* weight, bool clearsMarks, ptrdiff_t stride,
                              Size size);

    //! `range` is null after Recurrence::Jacobi, which has no origin and cannot leave the input's range.
    void (*storeResult)(const Real* values, const Real* weight, ptrdiff_t stride, const ValueRange* range,
                        PixelRows src, PixelRows dst, Size size);
};

} // namespace cv::ftdsp::mask_blur

#endif
