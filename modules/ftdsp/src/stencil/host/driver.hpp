// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_HOST_DRIVER_HPP
#define OPENCV_FTDSP_STENCIL_HOST_DRIVER_HPP

#include "../pipeline.hpp"

namespace cv::ftdsp {

/** Runs a pipeline on the CPU, after adding the copy stages that it needs there.

The images' margins must be clamped to the pipeline's domain. With `inPlace`, a destination has exactly the
rows of a source; nothing else may overlap. If an allocation fails, no pixel has been written. */
void runStripes(Pipeline& pipeline, const StencilImages& images, bool inPlace);

} // namespace cv::ftdsp

#endif
