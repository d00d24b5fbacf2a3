// SPDX-License-Identifier: Apache-2.0

// The public functions: they check their arguments and count the call.

#include "../../precomp.hpp"

#include "mask_layer.hpp"
#include "schedule.hpp"

#include "../../common/argument_checks.hpp"

#include "opencv2/ftdsp/hal/hal.hpp"

namespace cv::ftdsp {
namespace {

using namespace mask_blur;

void checkIterations(int iterations)
{
    if (iterations < 0 || iterations > kMaxIterations)
        CV_Error_(Error::StsOutOfRange, ("iterations is %d; it must be 0 to %d", iterations, kMaxIterations));
}

void checkMask(InputArray mask, const char* name, Size size)
{
    if (mask.empty())
        return;
    if (mask.channels() != 1)
        CV_Error_(Error::StsBadArg, ("%s has %d channels; it must have 1", name, mask.channels()));
    const int depth = getMaskDepth(mask);
    if (depth != CV_8U && depth != CV_32F && depth != CV_64F)
        CV_Error_(Error::StsUnsupportedFormat, ("%s is %s; it must be CV_8U (binary), CV_32F or CV_64F "
                                                "(soft). convertToSoftMask converts other depths",
                                                name, typeToString(mask.type()).c_str()));
    if (mask.dims() > 2)
        CV_Error_(Error::StsBadSize, ("%s has %d dimensions; it must have 2", name, mask.dims()));
    if (mask.size() != size)
        CV_Error_(Error::StsUnmatchedSizes, ("%s is %dx%d; it must be empty or the size of src, %dx%d", name,
                                             mask.size().width, mask.size().height, size.width, size.height));
}

void checkImages(InputArray src, InputArray mask, InputArray valid)
{
    checkSource(src);
    if (src.channels() > kMaxChannels)
        CV_Error_(Error::StsBadArg,
                  ("src has %d channels; it must have 1 to %d", src.channels(), kMaxChannels));
    checkMask(mask, "mask", src.size());
    checkMask(valid, "valid", src.size());
}

bool isWrapped(int borderType)
{
    const bool wrap = (borderType & ~BORDER_ISOLATED) == BORDER_WRAP;
    if (!wrap && borderType != BORDER_ISOLATED)
        CV_Error_(Error::StsBadArg,
                  ("borderType is %d; it must be BORDER_ISOLATED or BORDER_WRAP", borderType));
    return wrap;
}

BlurParameters convertSigma(double sigma, const char* name, int borderType = BORDER_ISOLATED)
{
    constexpr double kIterationsPerVariance = 1.5;
    const double fractionalIterations = kIterationsPerVariance * sigma * sigma,
                 iterations = std::ceil(fractionalIterations);
    if (!(sigma >= 0 && iterations <= kMaxIterations))
        CV_Error_(Error::StsOutOfRange, ("%s is %g; it must be 0 to %d", name, sigma,
                                         cvFloor(std::sqrt(kMaxIterations / kIterationsPerVariance))));
    return {.iterations = static_cast<int>(iterations),
            .gain = fractionalIterations / std::max(iterations, 1.),
            .wrap = isWrapped(borderType)};
}

//! Calls runBlurs(runner), which returns false if canceled.
template <class RunBlurs>
bool runCall(const char* functionName, const BlurProgress& progress, RunBlurs runBlurs)
{
    BlurRunner runner;
    const bool completed = runBlurs(runner);
    runner.countCall(functionName);
    if (completed && progress)
        progress(1);
    return completed;
}

bool runBlurCall(const char* functionName, InputArray src, InputArray mask, OutputArray dst, InputArray valid,
                 const BlurParameters& parameters, const BlurProgress& progress)
{
    checkImages(src, mask, valid);
    return runCall(functionName, progress, [&](BlurRunner& runner) {
        return runner.run(src, mask, dst, valid, parameters, progress);
    });
}

} // namespace

bool maskAwareBlur(InputArray src, InputArray mask, OutputArray dst, int iterations, InputArray valid,
                   const BlurProgress& progress, int borderType)
{
    checkIterations(iterations);
    return runBlurCall("maskAwareBlur", src, mask, dst, valid,
                       {.iterations = iterations, .gain = 1, .wrap = isWrapped(borderType)}, progress);
}

bool maskAwareGaussianBlur(InputArray src, InputArray mask, OutputArray dst, double sigma, InputArray valid,
                           const BlurProgress& progress, int borderType)
{
    return runBlurCall("maskAwareGaussianBlur", src, mask, dst, valid,
                       convertSigma(sigma, "sigma", borderType), progress);
}

bool blurMask(InputArray layer, OutputArray dst, double sigma, double feather, InputArray valid,
              const BlurProgress& progress, int borderType)
{
    const MaskLayerParameters parameters{.average = convertSigma(sigma, "sigma", borderType),
                                         .fade = convertSigma(feather, "feather", borderType)};
    if (layer.channels() != 1)
        CV_Error_(Error::StsBadArg, ("layer has %d channels; it must have 1", layer.channels()));
    checkImages(layer, noArray(), valid);
    return runCall("blurMask", progress, [&](BlurRunner& runner) {
        return blurMaskLayer(runner, layer, dst, valid, parameters, progress);
    });
}

void maskAwareBlur(InputArray src, InputArray mask, OutputArray dst, int iterations, InputArray valid,
                   int borderType)
{
    maskAwareBlur(src, mask, dst, iterations, valid, nullptr, borderType);
}

void maskAwareGaussianBlur(InputArray src, InputArray mask, OutputArray dst, double sigma, InputArray valid,
                           int borderType)
{
    maskAwareGaussianBlur(src, mask, dst, sigma, valid, nullptr, borderType);
}

void blurMask(InputArray layer, OutputArray dst, double sigma, double feather)
{
    blurMask(layer, dst, sigma, feather, noArray(), nullptr);
}

int maskAwareBlurReach(int iterations, int depth)
{
    checkIterations(iterations);
    return computeSupportRadius(iterations, depth == CV_64F);
}

int getBlurMaskRadius(double sigma, double feather, int depth)
{
    return maskAwareBlurReach(convertSigma(sigma, "sigma").iterations, depth) +
           maskAwareBlurReach(convertSigma(feather, "feather").iterations, depth);
}

} // namespace cv::ftdsp

void cv::hal::maskAwareBlur(const uchar* src_data, size_t src_step, uchar* dst_data, size_t dst_step,
                            int width, int height, int type, const uchar* mask_data, size_t mask_step,
                            int mask_depth, const uchar* valid_data, size_t valid_step, int valid_depth,
                            int iterations, double gain, const ftdsp::BlurProgress& progress)
{
    const auto wrapRows = [&](const uchar* data, size_t step, int imageType) {
        return data ? Mat(height, width, imageType, const_cast<uchar*>(data), step) : Mat();
    };
    ftdsp::runBlurCall("maskAwareBlur", wrapRows(src_data, src_step, type),
                       wrapRows(mask_data, mask_step, mask_depth), wrapRows(dst_data, dst_step, type),
                       wrapRows(valid_data, valid_step, valid_depth),
                       {.iterations = iterations, .gain = gain, .wrap = false}, progress);
}
