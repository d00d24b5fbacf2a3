// SPDX-License-Identifier: Apache-2.0

// cv::Sobel and cv::Scharr.

#include "../../precomp.hpp"

#include "../../separable/filter_stages.hpp"
#include "../drop_in.hpp"

namespace cv::ftdsp {
namespace {

struct SobelArguments
{
    int dstDepth, dx, dy, ksize;
    double scale, delta;
};

Outcome checkArguments(const StencilImages& images, const SobelArguments& call)
{
    if (!isSupportedDepth(images.srcDepth) || !isSupportedDepth(call.dstDepth) ||
        (images.srcDepth == CV_64F && call.dstDepth == CV_32F))
        return std::unexpected("the pair of depths is not supported");
    if (!isValidDerivative(call.dx, call.dy, call.ksize))
        return std::unexpected(
            "ksize is not an odd number up to 31, or has no derivative of orders dx and dy");
    return checkSources(images);
}

//! From CV_8U to CV_16S at an integer scale, OpenCV sums in integers, and rounds delta first.
Outcome matchIntegerArithmetic(SeparableFilter& filter, double maxAbsSum)
{
    filter.delta = std::nearbyint(filter.delta);
    const double maxScaledSum = maxAbsSum * std::abs(filter.scale);
    if (maxScaledSum + std::abs(filter.delta) > INT_MAX)
        return std::unexpected("the sums overflow 32-bit integers; use a floating-point ddepth");
    if (filter.column.radius == 1 && filter.delta != 0 &&
        std::max(maxScaledSum, std::abs(filter.delta)) > SHRT_MAX)
        return std::unexpected(
            "the sums overflow 16-bit integers before delta is added; use a floating-point ddepth");
    return {};
}

//! Moves a scale below 1 into the first weighted taps, so that sums of floats do not overflow needlessly.
void foldScaleIntoTaps(SeparableFilter& filter)
{
    filter.filtersRowsFirst =
        filter.row.radius > 0 && (!filter.row.isAntisymmetric() || filter.column.radius == 0);
    (filter.filtersRowsFirst ? filter.row : filter.column).scaleBy(std::exchange(filter.scale, 1));
}

Outcome applyScaleAndDelta(SeparableFilter& filter, int srcDepth, const SobelArguments& call, bool usesDouble)
{
    if (call.scale == 1 && call.delta == 0 && call.ksize <= 7)
        return {};
    filter.scale = call.scale;
    filter.delta = call.delta;
    const bool mustBeBitExact = srcDepth == CV_8U ? call.ksize <= 7 : srcDepth < CV_32F && call.ksize <= 3;
    const double maxAbsSum = filter.getMaxAbsSum(srcDepth == CV_8U ? UCHAR_MAX : USHRT_MAX);
    Outcome outcome = checkScaleAndDelta(call.scale, call.delta, usesDouble, mustBeBitExact, maxAbsSum);
    if (outcome && srcDepth == CV_8U && call.dstDepth == CV_16S && isInteger(call.scale))
        outcome = matchIntegerArithmetic(filter, maxAbsSum);
    if (srcDepth >= CV_32F && std::abs(call.scale) < 1)
        foldScaleIntoTaps(filter);
    return outcome;
}

//! `output` is null if `images` already has the destination.
Outcome runSobel(Target target, StencilImages&& images, const _OutputArray* output,
                 const SobelArguments& call)
{
    if (const Outcome checked = checkArguments(images, call); !checked)
        return checked;
    const bool usesDouble = images.srcDepth == CV_64F || call.dstDepth == CV_64F;
    SeparableFilter filter(call.dx, call.dy, call.ksize, images.srcDepth, usesDouble);
    Outcome outcome = applyScaleAndDelta(filter, images.srcDepth, call, usesDouble);
    if (outcome && output)
        outcome = bindDestination(*output, images, CV_MAKETYPE(call.dstDepth, images.channels));
    if (outcome)
        runStencil(images, resolveTarget(target, usesDouble),
                   [&](Pipeline& pipeline) { appendFilters(pipeline, {&filter, 1}, call.dstDepth); });
    return outcome;
}

const char* getFunctionName(int ksize)
{
    return ksize > 0 ? "Sobel" : "Scharr";
}

} // namespace

int hooks::sobel(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step, int width,
                 int height, int src_depth, int dst_depth, int cn, int margin_left, int margin_top,
                 int margin_right, int margin_bottom, int dx, int dy, int ksize, double scale, double delta,
                 int border_type)
{
    return runHook(getFunctionName(ksize), [&](Target target) {
        return runSobel(target,
                        {.src = {{src_data, src_step}, {}},
                         .dst = {{dst_data, dst_step}, {}},
                         .x = {margin_left, width, margin_right},
                         .y = {margin_top, height, margin_bottom},
                         .srcDepth = src_depth,
                         .channels = cn,
                         .border = border_type},
                        nullptr, {dst_depth, dx, dy, ksize, scale, delta});
    });
}

int hooks::scharr(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step, int width,
                  int height, int src_depth, int dst_depth, int cn, int margin_left, int margin_top,
                  int margin_right, int margin_bottom, int dx, int dy, double scale, double delta,
                  int border_type)
{
    return sobel(src_data, src_step, dst_data, dst_step, width, height, src_depth, dst_depth, cn, margin_left,
                 margin_top, margin_right, margin_bottom, dx, dy, -1, scale, delta, border_type);
}

bool hooks::trySobel(InputArray src, OutputArray dst, int ddepth, int dx, int dy, int ksize, double scale,
                     double delta, int borderType)
{
    return runDropIn(getFunctionName(ksize), [&](Target target) {
        const Mat source = getSourceMat(src);
        return runSobel(target, describeSource(source, borderType), &dst,
                        {ddepth < 0 ? source.depth() : CV_MAT_DEPTH(ddepth), dx, dy, ksize, scale, delta});
    });
}

bool hooks::tryScharr(InputArray src, OutputArray dst, int ddepth, int dx, int dy, double scale, double delta,
                      int borderType)
{
    return trySobel(src, dst, ddepth, dx, dy, -1, scale, delta, borderType);
}

} // namespace cv::ftdsp
