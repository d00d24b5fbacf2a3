// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_HPP
#define OPENCV_FTDSP_HPP

#include "opencv2/ftdsp/blur.hpp"
#include "opencv2/ftdsp/edges.hpp"
#include "opencv2/ftdsp/m7002.hpp"
#include "opencv2/ftdsp/target.hpp"
#include "opencv2/ftdsp/version.hpp"

/** @defgroup ftdsp Fast image derivatives and mask-aware blur

Building OpenCV with this module accelerates cv::Sobel, cv::Scharr, cv::Laplacian, cv::spatialGradient,
cv::Canny and the corner responses, with no change to their callers. The module also adds one-pass edge
detection and a mask-aware blur of any radius. The arithmetic of its CPU kernels is written in the intrinsics
of the FT-M7002 DSP, and runs on the host's vector unit or on an emulator of that chip.

@{
    @defgroup ftdsp_target Targets and counters
    @defgroup ftdsp_blur Mask-aware blur
    @defgroup ftdsp_edges Edge detection
    @defgroup ftdsp_m7002 The FT-M7002 cycle model
    @defgroup ftdsp_hal Hardware acceleration layer
@}
*/

#endif
