// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_RUN_STENCIL_HPP
#define OPENCV_FTDSP_STENCIL_RUN_STENCIL_HPP

#include "pipeline.hpp"

#include <functional>

namespace cv::ftdsp {

//! What scalar code did, for the emulator to charge.
struct ScalarWork
{
    int64 accessCount = 0, operationCount = 0;
};

//! Scalar code that runs once the pipeline has written its destinations.
using ScalarStage = std::function<ScalarWork()>;

//! Returns false, having written nothing, if the smallest tile does not fit in the M7002's vector memory.
bool runPipeline(Pipeline& pipeline, StencilImages& images, const ScalarStage& scalarStage);

/** Calls appendStages(Pipeline&) and runs the result. The destinations may overlap the sources. The images'
margins are clamped to those that the pipeline reads.

`target` is TARGET_HOST or TARGET_M7002. A pipeline that is too large for the chip is built again for the
host. */
template <class AppendStages>
void runStencil(StencilImages& images, Target target, const AppendStages& appendStages,
                const ScalarStage& scalarStage = {})
{
    for (;; target = TARGET_HOST)
    {
        Pipeline pipeline(images, target);
        appendStages(pipeline);
        if (runPipeline(pipeline, images, scalarStage))
            return;
    }
}

} // namespace cv::ftdsp

#endif
