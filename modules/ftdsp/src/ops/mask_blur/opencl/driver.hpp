// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_OPENCL_DRIVER_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_OPENCL_DRIVER_HPP

#include "../job.hpp"

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp::mask_blur {

/** Blurs checked arrays, which may overlap, on the default OpenCL device.

Unless it completes, the inputs are unchanged. If it is canceled, so is `dst`. */
BlurStatus runOnOpenCL(InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                       const BlurParameters& parameters, const BlurProgress& progress);

} // namespace cv::ftdsp::mask_blur

#endif
