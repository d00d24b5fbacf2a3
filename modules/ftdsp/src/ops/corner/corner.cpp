// SPDX-License-Identifier: Apache-2.0

// cv::cornerHarris, cv::cornerMinEigenVal and cv::cornerEigenValsAndVecs.

#include "../../precomp.hpp"
#include "kernels.hpp"

#include "../../separable/filter_stages.hpp"
#include "../drop_in.hpp"

namespace cv::ftdsp {
namespace {

constexpr int kMaxBlockSize = 32767;

enum class Response : uchar
{
    Harris,
    MinEigenvalue,
    EigenDecomposition
};

struct CornerArguments
{
    Response response;
    int blockSize, ksize, borderType;
    double k = 0;
};

Outcome checkArguments(const StencilImages& images, const CornerArguments& call)
{
    if ((images.srcDepth != CV_8U && images.srcDepth != CV_32F) || images.channels != 1)
        return std::unexpected("the source is not CV_8UC1 or CV_32FC1");
    if (call.blockSize < 1 || call.blockSize > kMaxBlockSize)
        return std::unexpected("blockSize is not 1 to 32767");
    if (!isValidDerivative(1, 0, call.ksize))
        return std::unexpected("ksize is not an odd number up to 31, or -1 for Scharr");
    return checkSources(images);
}

//! OpenCV's scale of the derivatives.
double computeScale(int srcDepth, const CornerArguments& call)
{
    const int tapSum = call.ksize > 0 ? 1 << (call.ksize - 1) : call.ksize < 0 ? 8 : 4;
    return 1 / (static_cast<double>(tapSum) * call.blockSize * (srcDepth == CV_8U ? UCHAR_MAX : 1));
}

void appendProducts(Pipeline& pipeline, const CornerKernels& kernels, int ksize,
                    const AxisDerivatives& derivatives, const CornerParameters& parameters)
{
    const Kernel* kernel =
        pipeline.getDepth() == CV_8U ? &kernels.productsFrom8U3x3 : &kernels.productsFrom32F3x3;
    if (ksize != 3)
    {
        const int depth = derivatives.filters[0].sumDepth;
        appendFilters(pipeline, derivatives.filters, depth);
        kernel = depth == CV_16S ? &kernels.productsFromStored16S : &kernels.productsFromStored32F;
    }
    pipeline.append(*kernel, kTensorPlaneCount, parameters);
}

void appendResponse(Pipeline& pipeline, const CornerKernels& kernels, Response response,
                    const CornerParameters& parameters)
{
    const std::span<const Kernel> byBlockSize = response == Response::Harris ? kernels.harris
                                                : response == Response::MinEigenvalue
                                                    ? kernels.minEigenvalue
                                                    : std::span(&kernels.eigenDecomposition, 1);
    const bool sumsSeparately = std::cmp_greater(parameters.blockSize, byBlockSize.size());
    if (sumsSeparately)
    {
        Kernel columnSums = kernels.columnSums, rowSums = kernels.rowSums;
        columnSums.radius.y = rowSums.radius.x = parameters.blockSize / 2;
        pipeline.append(columnSums, kTensorPlaneCount, parameters);
        pipeline.append(rowSums, kTensorPlaneCount, parameters);
    }
    pipeline.append(byBlockSize[sumsSeparately ? 0 : parameters.blockSize - 1],
                    response == Response::EigenDecomposition ? kEigenPlaneCount : 1, parameters);
}

Outcome bindResponse(OutputArray dst, StencilImages& images, Response response)
{
    if (response != Response::EigenDecomposition)
        return bindDestination(dst, images, CV_32FC1);
    // OpenCV keeps a destination of any channel count that has six floats per source pixel.
    const Mat existing = dst.isMat() ? dst.getMat() : Mat();
    if (existing.dims != 2 || existing.depth() != CV_32F || existing.rows != images.y.size ||
        existing.cols * existing.channels() != int64{kEigenPlaneCount} * images.x.size)
        return bindDestination(dst, images, CV_32FC(kEigenPlaneCount));
    images.dst[0] = {existing.data, existing.step};
    return {};
}

bool runCornerFunction(const char* functionName, InputArray src, OutputArray dst, const CornerArguments& call)
{
    return runDropIn(functionName, [&](Target target) {
        const Mat source = getSourceMat(src);
        StencilImages images = describeSource(source, call.borderType);
        return checkArguments(images, call)
            .and_then([&] { return bindResponse(dst, images, call.response); })
            .transform([&] {
                const AxisDerivatives derivatives(1, call.ksize, images.srcDepth, false);
                const CornerParameters parameters{
                    .blockSize = call.blockSize, .scale = computeScale(images.srcDepth, call), .k = call.k};
                runStencil(images, target, [&](Pipeline& pipeline) {
                    const CornerKernels& kernels = getCornerKernels(pipeline.target);
                    appendProducts(pipeline, kernels, call.ksize, derivatives, parameters);
                    pipeline.isolateLaterStages(
                        images.border); // OpenCV extrapolates the products, not the source
                    appendResponse(pipeline, kernels, call.response, parameters);
                });
            });
    });
}

} // namespace

bool hooks::tryCornerHarris(InputArray src, OutputArray dst, int blockSize, int ksize, double k,
                            int borderType)
{
    return runCornerFunction("cornerHarris", src, dst, {Response::Harris, blockSize, ksize, borderType, k});
}

bool hooks::tryCornerMinEigenVal(InputArray src, OutputArray dst, int blockSize, int ksize, int borderType)
{
    return runCornerFunction("cornerMinEigenVal", src, dst,
                             {Response::MinEigenvalue, blockSize, ksize, borderType});
}

bool hooks::tryCornerEigenValsAndVecs(InputArray src, OutputArray dst, int blockSize, int ksize,
                                      int borderType)
{
    return runCornerFunction("cornerEigenValsAndVecs", src, dst,
                             {Response::EigenDecomposition, blockSize, ksize, borderType});
}

} // namespace cv::ftdsp
