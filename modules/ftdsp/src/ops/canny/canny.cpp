// SPDX-License-Identifier: Apache-2.0

// Both overloads of cv::Canny.

#include "../../precomp.hpp"
#include "hysteresis.hpp"
#include "kernels.hpp"

#include "../../separable/filter_stages.hpp"
#include "../drop_in.hpp"

namespace cv::ftdsp {
namespace {

constexpr const char* kFunctionName = "Canny";

struct CannyArguments
{
    double lowThreshold, highThreshold; //!< sorted
    int ksize;                          //!< unused if the sources are the derivatives
    bool isL2;
};

//! For the L2 norm, OpenCV compares squares.
std::expected<Thresholds, const char*> convertThresholds(const CannyArguments& call)
{
    double values[] = {call.lowThreshold, call.highThreshold};
    for (double& value : values)
    {
        if (call.isL2 && value > 0)
            value = std::min<double>(value, SHRT_MAX) * std::min<double>(value, SHRT_MAX);
        if (!(std::abs(value) < INT_MAX))
            return std::unexpected("a threshold is NaN, or is beyond the range of a 32-bit integer");
    }
    return Thresholds{cvFloor(values[0]), cvFloor(values[1])};
}

//! Returns the largest magnitude in each of the two CV_16S sources.
std::pair<int, int> findMaxMagnitudes(const StencilImages& images)
{
    short minDx = 0, maxDx = 0, minDy = 0, maxDy = 0;
    const int elementCount = images.x.size * images.channels;
    for (int y = 0; y < images.y.size; ++y)
    {
        const auto* dx = reinterpret_cast<const short*>(images.src[0].data + y * images.src[0].step);
        const auto* dy = reinterpret_cast<const short*>(images.src[1].data + y * images.src[1].step);
#pragma GCC unroll 4
        for (int i = 0; i < elementCount; ++i)
        {
            minDx = std::min(minDx, dx[i]);
            maxDx = std::max(maxDx, dx[i]);
            minDy = std::min(minDy, dy[i]);
            maxDy = std::max(maxDy, dy[i]);
        }
    }
    return {std::max<int>(-minDx, maxDx), std::max<int>(-minDy, maxDy)};
}

//! Chooses the narrowest magnitudes that cannot overflow.
std::expected<CannyStages CannyKernels::*, const char*> selectStages(const StencilImages& images, bool isL2)
{
    bool fitsShort = true; // from CV_8U, |dx| + |dy| is at most 2 x 255 x 48
    if (images.srcDepth == CV_16S)
    {
        const auto [maxAbsDx, maxAbsDy] = findMaxMagnitudes(images);
        if (maxAbsDx > 27145 || maxAbsDy > SHRT_MAX)
            return std::unexpected(
                "|dx| exceeds 27145 or dy is -32768, where the test of the direction overflows");
        fitsShort = maxAbsDx + maxAbsDy <= SHRT_MAX;
    }
    return isL2 ? &CannyKernels::intL2 : fitsShort ? &CannyKernels::shortL1 : &CannyKernels::intL1;
}

void detectEdges(Target target, StencilImages images, int ksize, CannyStages CannyKernels::* selection,
                 Thresholds thresholds)
{
    AxisDerivatives derivatives(1, ksize, CV_8U, false);
    if (ksize == 7) // so that the derivatives fit 16 bits
        derivatives.filters[0].scale = derivatives.filters[1].scale = 1. / 16;

    const ImageRows dst = images.dst[0];
    EdgeBitmaps bitmaps({images.x.size, images.y.size});
    images.dst[0] = bitmaps.getWeakRows();
    images.dst[1] = bitmaps.getEdgeRows();
    const auto appendStages = [&](Pipeline& pipeline) {
        const CannyStages& stages = getCannyKernels(pipeline.target).*selection;
        const bool isFused = images.srcDepth == CV_8U && images.channels == 1 && ksize == 3;
        pipeline.splitChannels();
        if (images.srcDepth == CV_8U && !isFused)
            appendFilters(pipeline, derivatives.filters, CV_16S);
        pipeline.append(isFused ? stages.magnitudeFrom8U3x3 : stages.magnitudeFromPlanes, kCannyPlaneCount,
                        MagnitudeParameters{images.channels});
        pipeline.isolateLaterStages(BORDER_CONSTANT);
        pipeline.append(stages.suppression, 2, thresholds);
    };
    const auto runHysteresis = [&] {
        return bitmaps.writeConnectedEdges(dst, target == TARGET_HOST ? getNumThreads() : 1);
    };
    runStencil(images, target, appendStages, std::cref(runHysteresis));
}

//! `output` is null if `images` already has the destination.
Outcome runCanny(Target target, StencilImages images, const _OutputArray* output, const CannyArguments& call)
{
    if (call.ksize != 3 && call.ksize != 5 && call.ksize != 7 && call.ksize != -1)
        return std::unexpected("the aperture size is not 3, 5 or 7, or -1 with the L2 gradient");
    return checkSources(images)
        .and_then([&] { return convertThresholds(call); })
        .and_then([&](Thresholds thresholds) {
            return selectStages(images, call.isL2).and_then([&](CannyStages CannyKernels::* selection) {
                const Outcome bound = output ? bindDestination(*output, images, CV_8UC1) : Outcome();
                return bound.transform(
                    [&] { detectEdges(target, images, call.ksize, selection, thresholds); });
            });
        });
}

//! OpenCV ignores a ROI's parent.
StencilImages describeImages(ImageRows first, ImageRows second, ImageRows dst, Size size, int type)
{
    return {.src = {first, second},
            .dst = {dst, {}},
            .x = {.size = size.width},
            .y = {.size = size.height},
            .srcDepth = CV_MAT_DEPTH(type),
            .channels = CV_MAT_CN(type),
            .border = BORDER_REPLICATE};
}

CannyArguments sortThresholds(double first, double second, int ksize, bool isL2)
{
    return first > second ? CannyArguments{second, first, ksize, isL2}
                          : CannyArguments{first, second, ksize, isL2};
}

} // namespace

int hooks::canny(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step, int width,
                 int height, int cn, double low_threshold, double high_threshold, int ksize, bool l2_gradient)
{
    return runHook(kFunctionName, [&](Target target) {
        return runCanny(
            target,
            describeImages({src_data, src_step}, {}, {dst_data, dst_step}, {width, height}, CV_8UC(cn)),
            nullptr, {low_threshold, high_threshold, ksize, l2_gradient});
    });
}

int hooks::cannyDeriv(const short* dx_data, size_t dx_step, const short* dy_data, size_t dy_step,
                      uchar* dst_data, size_t dst_step, int width, int height, int cn, double low_threshold,
                      double high_threshold, bool l2_gradient)
{
    return runHook(kFunctionName, [&](Target target) {
        return runCanny(target,
                        describeImages({dx_data, dx_step}, {dy_data, dy_step}, {dst_data, dst_step},
                                       {width, height}, CV_16SC(cn)),
                        nullptr, {low_threshold, high_threshold, 3, l2_gradient});
    });
}

bool hooks::tryCanny(InputArray image, OutputArray edges, double threshold1, double threshold2,
                     int apertureSize, bool L2gradient)
{
    return runDropIn(kFunctionName, [&](Target target) -> Outcome {
        const Mat source = getSourceMat(image);
        if (source.depth() != CV_8U || (image.getObj() == edges.getObj() && source.channels() != 1))
            return std::unexpected(
                "the image is not CV_8U, or has several channels and is also the destination");
        // Without L2gradient, the sign bit of apertureSize is an older way to request the L2 norm.
        const bool hasL2Flag = !L2gradient && apertureSize < 0;
        const int ksize = hasL2Flag ? apertureSize & INT_MAX : apertureSize;
        const double divisor = ksize == 7 ? 16 : 1;
        return runCanny(
            target, describeSource(source, BORDER_REPLICATE | BORDER_ISOLATED), &edges,
            sortThresholds(threshold1 / divisor, threshold2 / divisor, ksize, L2gradient || hasL2Flag));
    });
}

bool hooks::tryCannyDeriv(InputArray dx, InputArray dy, OutputArray edges, double threshold1,
                          double threshold2, bool L2gradient)
{
    return runDropIn(kFunctionName, [&](Target target) -> Outcome {
        const Mat first = getSourceMat(dx), second = getSourceMat(dy);
        if ((first.type() != CV_16SC1 && first.type() != CV_16SC3) || second.type() != first.type() ||
            second.size != first.size)
            return std::unexpected("dx and dy are not both CV_16SC1 or both CV_16SC3, of the same size");
        StencilImages images = describeSource(first, BORDER_REPLICATE | BORDER_ISOLATED);
        images.src[1] = describeSource(second, BORDER_ISOLATED).src[0];
        return runCanny(target, images, &edges, sortThresholds(threshold1, threshold2, 3, L2gradient));
    });
}

} // namespace cv::ftdsp
