// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_DROP_IN_HPP
#define OPENCV_FTDSP_OPS_DROP_IN_HPP

// What the drop-ins for OpenCV's functions share.

#include "../common/argument_checks.hpp"
#include "../common/counters.hpp"
#include "../common/image_memory.hpp"
#include "../common/target.hpp"
#include "../stencil/run_stencil.hpp"

#include "opencv2/ftdsp/hal/imgproc.hpp"

namespace cv::ftdsp {

//! Success, or the reason to leave a call to OpenCV.
using Outcome = std::expected<void, const char*>;

//! Calls run(target) unless the drop-ins are off, and counts the call. Returns whether it was handled.
template <class Run>
bool runDropIn(const char* functionName, const Run& run)
{
    const Outcome outcome = getDropInTarget().and_then(run);
    outcome ? countHandled(functionName) : countDeclined(functionName, outcome.error());
    return outcome.has_value();
}

//! runDropIn() for a HAL hook.
template <class Run>
int runHook(const char* functionName, const Run& run)
{
    return runDropIn(functionName, run) ? CV_HAL_ERROR_OK : CV_HAL_ERROR_NOT_IMPLEMENTED;
}

//! Returns the Mat in `input`, or an empty one for any other kind of array. It survives reallocation of an
//! output.
inline Mat getSourceMat(InputArray input)
{
    return input.isMat() ? input.getMat() : Mat();
}

//! Describes a source, with the margins of its parent unless borderType has BORDER_ISOLATED.
inline StencilImages describeSource(const Mat& src, int borderType)
{
    Size parent(src.cols, src.rows);
    Point offset;
    if (!(borderType & BORDER_ISOLATED) && src.dims == 2 && !src.empty())
        src.locateROI(parent, offset);
    return {.src = {{src.data, src.empty() ? 0 : src.step.p[0]}, {}},
            .dst = {},
            .x = {offset.x, src.dims == 2 ? src.cols : 0, parent.width - src.cols - offset.x},
            .y = {offset.y, src.rows, parent.height - src.rows - offset.y},
            .srcDepth = src.depth(),
            .channels = src.channels(),
            .border = borderType & ~BORDER_ISOLATED};
}

//! Checks what every drop-in requires of its sources.
inline Outcome checkSources(const StencilImages& images)
{
    if (images.x.size <= 0 || images.y.size <= 0 || !images.src[0].data)
        return std::unexpected("the source is empty, or is not a two-dimensional Mat");
    if (!isWithinLimits(images.x.size, images.y.size, images.channels))
        return std::unexpected("the source has more than 2^30 rows, or 2^30 elements per row");
    // A hook is told a stale depth if the destination was the source, and the step of a one-dimensional Mat.
    if (images.src[0].step < images.x.size * images.getSourcePixelBytes())
        return std::unexpected("the source's step is less than the bytes of one row");
    if (!isSupportedBorder(images.border))
        return std::unexpected("the border is not constant, replicate, reflect or reflect101");
    return {};
}

//! Checks that createDestination() will succeed. Call it for every output before creating the first.
inline Outcome checkDestination(OutputArray output, const StencilImages& images, int type)
{
    if (!output.isMat())
        return std::unexpected("the destination is not a Mat");
    if ((output.fixedType() && output.type() != type) ||
        (output.fixedSize() && output.size() != Size(images.x.size, images.y.size)))
        return std::unexpected("the destination has a fixed type or size that is not the result's");
    return {};
}

inline ImageRows createDestination(OutputArray output, const StencilImages& images, int type)
{
    Mat& dst = output.getMatRef();
    dst.create(images.y.size, images.x.size, type);
    return {dst.data, getRowStep(dst)};
}

//! Checks and creates the only destination. Every other check must have passed, since `output` may be the
//! source.
inline Outcome bindDestination(OutputArray output, StencilImages& images, int type)
{
    return checkDestination(output, images, type).transform([&] {
        images.dst[0] = createDestination(output, images, type);
    });
}

} // namespace cv::ftdsp

#endif
