// SPDX-License-Identifier: Apache-2.0

// cv::Laplacian. OpenCV's cv_hal_laplacian receives no scale, delta or margins, so it is not used.

#include "../../precomp.hpp"
#include "kernels.hpp"

#include "../../separable/filter_stages.hpp"
#include "../drop_in.hpp"

namespace cv::ftdsp {
namespace {

struct LaplacianArguments
{
    int dstDepth, ksize;
    double scale, delta;
};

//! Up to ksize 3, OpenCV has the depths of cv::filter2D.
bool isSupportedDepthPair(int srcDepth, int dstDepth, int ksize)
{
    if (!isSupportedDepth(srcDepth) || !isSupportedDepth(dstDepth))
        return false;
    return ksize > 3 || srcDepth == CV_8U || srcDepth == dstDepth ||
           (srcDepth < CV_32F && dstDepth >= CV_32F);
}

Outcome checkArguments(const StencilImages& images, const LaplacianArguments& call, bool usesDouble)
{
    if (call.ksize < 1 || !isValidDerivative(2, 0, call.ksize))
        return std::unexpected("ksize is not an odd number from 1 to 31");
    if (!isSupportedDepthPair(images.srcDepth, call.dstDepth, call.ksize))
        return std::unexpected("the pair of depths is not supported at this ksize");
    constexpr double kMaxExactSum = 2 * UCHAR_MAX * 32;
    return checkSources(images).and_then([&] {
        return checkScaleAndDelta(call.scale, call.delta, usesDouble,
                                  images.srcDepth == CV_8U && call.ksize <= 5, kMaxExactSum);
    });
}

bool tryAppendKernel(Pipeline& pipeline, LaplacianStencil stencil, int dstDepth,
                     const LaplacianParameters& parameters)
{
    const bool isScaled = parameters.scale != 1 || parameters.delta != 0;
    for (const auto& [shape, kernel] : getLaplacianKernels(pipeline.target))
        if (shape.stencil == stencil && shape.srcDepth == pipeline.getDepth() && shape.dstDepth == dstDepth &&
            (shape.isScaled || !isScaled))
        {
            pipeline.append(kernel, 1, parameters);
            return true;
        }
    return false;
}

void runLaplacian(Target target, StencilImages& images, const LaplacianArguments& call, bool usesDouble)
{
    // From ksize 5, OpenCV sums in double precision only for a CV_64F source.
    const AxisDerivatives derivatives(2, call.ksize, images.srcDepth, images.srcDepth == CV_64F);
    const LaplacianStencil stencil = call.ksize == 1   ? LaplacianStencil::Axial
                                     : call.ksize == 3 ? LaplacianStencil::Diagonal
                                                       : LaplacianStencil::SumOfPlanes;
    const LaplacianParameters parameters{call.scale, call.delta};
    const int realDepth = usesDouble ? CV_64F : CV_32F;
    runStencil(images, resolveTarget(target, usesDouble), [&](Pipeline& pipeline) {
        if (stencil == LaplacianStencil::SumOfPlanes)
            appendFilters(pipeline, derivatives.filters, derivatives.filters[0].sumDepth);
        if (tryAppendKernel(pipeline, stencil, call.dstDepth, parameters))
            return;
        if (!tryAppendKernel(pipeline, stencil, realDepth, parameters))
        {
            appendConversion(pipeline, realDepth);
            CV_Assert(tryAppendKernel(pipeline, stencil, realDepth, parameters));
        }
        appendConversion(pipeline, call.dstDepth);
    });
}

} // namespace

bool hooks::tryLaplacian(InputArray src, OutputArray dst, int ddepth, int ksize, double scale, double delta,
                         int borderType)
{
    return runDropIn("Laplacian", [&](Target target) {
        const Mat source = getSourceMat(src);
        StencilImages images = describeSource(source, borderType);
        LaplacianArguments call{ddepth < 0 ? source.depth() : CV_MAT_DEPTH(ddepth), ksize, scale, delta};
#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 14 // these versions scale 3x3 taps in single precision
        call.scale = ksize <= 3 ? static_cast<float>(scale) : scale;
#endif
        const bool usesDouble = images.srcDepth == CV_64F || call.dstDepth == CV_64F;
        return checkArguments(images, call, usesDouble)
            .and_then(
                [&] { return bindDestination(dst, images, CV_MAKETYPE(call.dstDepth, images.channels)); })
            .transform([&] { runLaplacian(target, images, call, usesDouble); });
    });
}

} // namespace cv::ftdsp
