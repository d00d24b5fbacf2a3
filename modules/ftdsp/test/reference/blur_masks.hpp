// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_BLUR_MASKS_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_BLUR_MASKS_HPP

// The masks that the blur's tests and benchmarks use.

#include "images.hpp"

namespace cv::ftdsp::reference {

enum class MaskKind : uchar
{
    None,
    Disc,
    Speckled,
    Smooth,
    Noisy, //!< with values beyond [0, 1], and NaN
    Spot
};

constexpr MaskKind kMaskKinds[] = {MaskKind::None,   MaskKind::Disc,  MaskKind::Speckled,
                                   MaskKind::Smooth, MaskKind::Noisy, MaskKind::Spot};

inline Mat makeMask(MaskKind kind, Size size, RNG& rng)
{
    Mat_<float> mask(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
        {
            const double radius = std::hypot((x + 0.5) / size.width - 0.5, (y + 0.5) / size.height - 0.5);
            const double random = rng.uniform(-0.2, 1.2);
            double value = 0;
            switch (kind)
            {
            case MaskKind::None: return {};
            case MaskKind::Disc: value = radius < 0.4 ? 255 : 0; break;
            case MaskKind::Spot: value = radius < 0.08 ? 1 : 0; break; // 2% of the image
            case MaskKind::Speckled: value = random > 0.2 ? 7 : 0; break;
            case MaskKind::Smooth: value = std::exp(-8 * radius * radius); break;
            case MaskKind::Noisy: value = random < -0.15 ? NAN : random; break;
            }
            mask(y, x) = static_cast<float>(value);
        }
    return kind == MaskKind::Smooth || kind == MaskKind::Noisy ? Mat(mask) : Mat(Mat_<uchar>(mask));
}

} // namespace cv::ftdsp::reference

#endif
