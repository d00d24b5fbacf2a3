// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_M7002_DRIVER_HPP
#define OPENCV_FTDSP_STENCIL_M7002_DRIVER_HPP

#include "../run_stencil.hpp"

namespace cv::ftdsp::m7002 {

/** Runs a pipeline on the emulated chip. Returns false, having written nothing, if no tile fits in vector
memory.

The images' margins must be clamped to the pipeline's domain, and the images must not overlap. */
bool runTiles(const Pipeline& pipeline, const StencilImages& images, const ScalarStage& scalarStage);

} // namespace cv::ftdsp::m7002

#endif
