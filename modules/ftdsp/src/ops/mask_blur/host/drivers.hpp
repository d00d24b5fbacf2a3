// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_DRIVERS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_DRIVERS_HPP

#include "../job.hpp"

#include "opencv2/ftdsp/blur.hpp"

namespace cv::ftdsp::mask_blur {

/** Runs at most kMaxJacobiIterations, tile by tile. It writes the destination as it goes, whatever it
returns, so the destination must not overlap an input. */
BlurStatus runJacobiOnHost(const BlurJob& job, const BlurProgress& progress);

//! Returns whether runJacobiOnHost() may run for longer than the interval between two progress reports.
bool isJacobiLong(const BlurJob& job);

/** Runs more than kMaxJacobiIterations. It writes the destination only if it completes. The destination may
be the source, and may overlap the mask and `valid`. */
BlurStatus runChebyshevOnHost(const BlurJob& job, const BlurProgress& progress);

} // namespace cv::ftdsp::mask_blur

#endif
