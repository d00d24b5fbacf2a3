// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_MASK_LAYER_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_MASK_LAYER_HPP

#include "runner.hpp"

namespace cv::ftdsp::mask_blur {

//! The two blurs of blurMask(): `average` among the non-zero pixels, then `fade` toward the zeros.
struct MaskLayerParameters
{
    BlurParameters average, fade;
};

//! blurMask() on arrays that are already checked. Returns false if canceled.
bool blurMaskLayer(BlurRunner& runner, InputArray layer, OutputArray dst, InputArray valid,
                   const MaskLayerParameters& parameters, const BlurProgress& progress);

} // namespace cv::ftdsp::mask_blur

#endif
