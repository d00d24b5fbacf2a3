// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_HOST_COPY_STAGES_HPP
#define OPENCV_FTDSP_STENCIL_HOST_COPY_STAGES_HPP

// The stages that move pixels between the caller's images and scratch memory.

#include "../pipeline.hpp"

namespace cv::ftdsp {

//! Copies the sources, with one plane per channel if the pipeline splits them.
void prependCopyStage(Pipeline& pipeline, const StencilImages& images);

//! Copies to the destinations, and interleaves the planes if there are more of them than destinations.
void appendCopyStage(Pipeline& pipeline, const StencilImages& images);

} // namespace cv::ftdsp

#endif
