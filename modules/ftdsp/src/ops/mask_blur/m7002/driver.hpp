// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_M7002_DRIVER_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_M7002_DRIVER_HPP

#include "../../../m7002/chip.hpp"
#include "../job.hpp"

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp::mask_blur {

/** Blurs any depth but CV_64F on the emulated chip. It writes the destination only if it completes. The
destination may be the source, and may overlap the mask and `valid`. */
BlurStatus runOnM7002(ftdsp::m7002::Chip& chip, const BlurJob& job, const BlurProgress& progress);

} // namespace cv::ftdsp::mask_blur

#endif
