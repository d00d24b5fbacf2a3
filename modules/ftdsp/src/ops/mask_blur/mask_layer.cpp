// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "mask_layer.hpp"

#include "progress.hpp"

namespace cv::ftdsp::mask_blur {
namespace {

//! Image is Mat or UMat.
template <class Image>
bool runBothBlurs(BlurRunner& runner, const Image& layer, OutputArray dst, InputArray valid,
                  const MaskLayerParameters& parameters, const BlurProgress& progress)
{
    const auto isCanceled = [&] { return progress && !progress(0); };
    Image support, averageValid, values;
    compare(layer, 0, support, CMP_NE);
    if (valid.empty())
        averageValid = support;
    else if (getMaskDepth(valid) == CV_8U)
        support.copyTo(averageValid, valid);
    else
    {
        Image magnitude;
        absdiff(valid, 0, magnitude);
        compare(magnitude, 0, averageValid, CMP_GT); // false for NaN
        bitwise_and(averageValid, support, averageValid);
    }
    if (isCanceled())
        return false;

    // Integers are rounded once, at the end.
    const bool isInteger = layer.depth() < CV_32F;
    if (isInteger)
        layer.convertTo(values, CV_32F);

    // The time of a blur grows with the square root of its iterations.
    const double averageTime = std::sqrt(parameters.average.iterations + 1.);
    const double split = averageTime / (averageTime + std::sqrt(parameters.fade.iterations + 1.));
    if (!runner.run(isInteger ? values : layer, support, values, averageValid, parameters.average,
                    mapProgress(progress, 0, split)) ||
        !runner.run(values, support, isInteger ? _OutputArray(values) : dst, valid, parameters.fade,
                    mapProgress(progress, split, 1)))
        return false;
    if (isInteger)
        values.convertTo(dst, layer.depth());
    return true;
}

} // namespace

bool blurMaskLayer(BlurRunner& runner, InputArray layer, OutputArray dst, InputArray valid,
                   const MaskLayerParameters& parameters, const BlurProgress& progress)
{
    return dst.isUMat() && layer.isUMat()
               ? runBothBlurs(runner, layer.getUMat(), dst, valid, parameters, progress)
               : runBothBlurs(runner, layer.getMat(), dst, valid, parameters, progress);
}

} // namespace cv::ftdsp::mask_blur
