// SPDX-License-Identifier: Apache-2.0

// The edge functions, and cv::spatialGradient.

#include "../../precomp.hpp"
#include "kernels.hpp"

#include "../../separable/filter_stages.hpp"
#include "../drop_in.hpp"

#include "opencv2/ftdsp/edges.hpp"

namespace cv::ftdsp {
namespace {

struct GradientCall
{
    const char* functionName;
    GradientOutput output;
    int ksize, borderType;
    double threshold = 0;
};

//! The narrowest depth in which the derivatives cannot saturate.
int getDerivativeDepth(int srcDepth, int ksize)
{
    return srcDepth == CV_8U && ksize < 7 ? CV_16S : std::max(srcDepth, CV_32F);
}

void runGradient(Target target, StencilImages& images, const GradientCall& call)
{
    const int depth = getDerivativeDepth(images.srcDepth, call.ksize);
    const AxisDerivatives derivatives(1, call.ksize, images.srcDepth, depth == CV_64F);
    runStencil(images, resolveTarget(target, depth == CV_64F), [&](Pipeline& pipeline) {
        const GradientKernels& kernels = getGradientKernels(pipeline.target);
        const auto append = [&](const GradientKernels::ByOutput& byOutput) {
            pipeline.append(byOutput[std::to_underlying(call.output)], images.getDestinationCount(),
                            GradientParameters{call.threshold});
        };
        if (call.ksize == 3 && depth != CV_64F)
        {
            if (images.srcDepth != CV_8U)
                appendConversion(pipeline, CV_32F);
            return append(images.srcDepth == CV_8U ? kernels.from8U3x3 : kernels.from32F3x3);
        }
        appendFilters(pipeline, derivatives.filters, depth);
        if (call.output != GradientOutput::Derivatives)
            append(depth == CV_16S   ? kernels.fromStored16S
                   : depth == CV_32F ? kernels.fromStored32F
                                     : kernels.fromStored64F);
    });
}

void checkArguments(InputArray src, const GradientCall& call)
{
    checkSource(src);
    if (call.ksize != 3 && call.ksize != 5 && call.ksize != 7 && call.ksize != -1)
        CV_Error_(Error::StsOutOfRange, ("ksize is %d; it must be 3, 5, 7, or -1 for Scharr", call.ksize));
    if (!isSupportedBorder(call.borderType & ~BORDER_ISOLATED))
        CV_Error_(Error::StsBadArg, ("borderType is %d; it must be BORDER_CONSTANT, BORDER_REPLICATE, "
                                     "BORDER_REFLECT or BORDER_REFLECT_101",
                                     call.borderType));
    if (std::isnan(call.threshold))
        CV_Error(Error::StsBadArg, "threshold is NaN; it must be a number");
}

bool isL2Norm(int normType)
{
    if (normType != NORM_L1 && normType != NORM_L2)
        CV_Error_(Error::StsBadArg, ("normType is %d; it must be NORM_L1 or NORM_L2", normType));
    return normType == NORM_L2;
}

//! Whether dx and dy will overlap once they are created. An output of another size or type gets new memory.
bool willShareMemory(OutputArray dx, OutputArray dy, Size size, int type)
{
    if (dx.getObj() == dy.getObj())
        return true;
    const auto keepsMemory = [&](OutputArray output) {
        return output.size() == size && output.type() == type;
    };
    return keepsMemory(dx) && keepsMemory(dy) &&
           StridedRange(dx.getMat()).overlaps(StridedRange(dy.getMat()));
}

void runEdgeFunction(InputArray input, OutputArray first, OutputArray second, int dstDepth,
                     const GradientCall& call)
{
    checkArguments(input, call);
    const Target target = getTarget();
    const int type = CV_MAKETYPE(dstDepth, input.channels());
    if (!first.needed() || (call.output == GradientOutput::Derivatives && !second.needed()))
        CV_Error_(Error::StsBadArg,
                  ("an output of %s is noArray(); every output is required", call.functionName));
    for (const _OutputArray* output : {&first, &second})
        if (output->needed() && ((output->fixedType() && output->type() != type) ||
                                 (output->fixedSize() && output->size() != input.size())))
            CV_Error_(Error::StsUnmatchedFormats,
                      ("an output has a fixed size or type; it must be %dx%d %s", input.size().width,
                       input.size().height, typeToString(type).c_str()));
    if (second.needed() && willShareMemory(first, second, input.size(), type))
        CV_Error(Error::StsBadArg, "dx and dy share memory; they must be separate images");

    const RetainedInput src(input);
    first.createSameSize(src.pixels, type);
    if (second.needed())
        second.createSameSize(src.pixels, type);
    const Mat dst[] = {first.getMat(), second.getMat()};

    StencilImages images = describeSource(src.pixels, call.borderType);
    images.x.size = src.pixels.cols; // also of a one-dimensional Mat
    images.src[0] = {src.pixels.data, getRowStep(src.pixels)};
    for (int i = 0; i < 2; ++i)
        images.dst[i] = {dst[i].data, getRowStep(dst[i])};
    runGradient(target, images, call);
    countHandled(call.functionName);
}

Outcome checkSpatialGradient(const StencilImages& images, int ksize, int borderType)
{
    if (images.srcDepth != CV_8U || images.channels != 1 || ksize != 3)
        return std::unexpected("the source is not CV_8UC1, or ksize is not 3");
    if (borderType != BORDER_REFLECT_101 && borderType != BORDER_REPLICATE)
        return std::unexpected("the border is not replicate or reflect101");
    return checkSources(images);
}

constexpr GradientCall kSpatialGradient{"spatialGradient", GradientOutput::Derivatives, 3, BORDER_DEFAULT};

} // namespace

void sobelGradient(InputArray src, OutputArray dx, OutputArray dy, int ksize, int borderType)
{
    runEdgeFunction(src, dx, dy, src.empty() ? CV_16S : getDerivativeDepth(src.depth(), ksize),
                    {"sobelGradient", GradientOutput::Derivatives, ksize, borderType});
}

void sobelMagnitude(InputArray src, OutputArray magnitude, int ksize, int normType, int borderType)
{
    const auto output = isL2Norm(normType) ? GradientOutput::MagnitudeL2 : GradientOutput::MagnitudeL1;
    runEdgeFunction(src, magnitude, noArray(), CV_32F, {"sobelMagnitude", output, ksize, borderType});
}

void sobelDirection(InputArray src, OutputArray angle, int ksize, int borderType)
{
    runEdgeFunction(src, angle, noArray(), CV_32F,
                    {"sobelDirection", GradientOutput::Direction, ksize, borderType});
}

void sobelEdges(InputArray src, OutputArray edges, double threshold, int ksize, int normType, int borderType)
{
    const auto output = isL2Norm(normType) ? GradientOutput::ThresholdL2 : GradientOutput::ThresholdL1;
    runEdgeFunction(src, edges, noArray(), CV_8U, {"sobelEdges", output, ksize, borderType, threshold});
}

int hooks::spatialGradient(const uchar* src_data, size_t src_step, short* dx_data, size_t dx_step,
                           short* dy_data, size_t dy_step, int width, int height, int ksize, int border_type)
{
    return runHook(kSpatialGradient.functionName, [&](Target target) {
        StencilImages images{.src = {{src_data, src_step}, {}},
                             .dst = {{dx_data, dx_step}, {dy_data, dy_step}},
                             .x = {.size = width},
                             .y = {.size = height},
                             .srcDepth = CV_8U,
                             .channels = 1,
                             .border = border_type};
        return checkSpatialGradient(images, ksize, border_type).transform([&] {
            runGradient(target, images, kSpatialGradient);
        });
    });
}

bool hooks::trySpatialGradient(InputArray src, OutputArray dx, OutputArray dy, int ksize, int borderType)
{
    return runDropIn(kSpatialGradient.functionName, [&](Target target) {
        // Unlike cv::Sobel, cv::spatialGradient ignores a ROI's parent.
        const Mat source = getSourceMat(src);
        StencilImages images = describeSource(source, borderType | BORDER_ISOLATED);
        return checkSpatialGradient(images, ksize, borderType)
            .and_then([&] { return checkDestination(dy, images, CV_16SC1); })
            .and_then([&] { return bindDestination(dx, images, CV_16SC1); })
            .transform([&] {
                images.dst[1] = createDestination(dy, images, CV_16SC1);
                runGradient(target, images, kSpatialGradient);
            });
    });
}

} // namespace cv::ftdsp
