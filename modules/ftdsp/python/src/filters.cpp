// SPDX-License-Identifier: Apache-2.0

// The derivative, edge and corner functions of the package's own API.

#include "arguments.hpp"
#include "bindings.hpp"
#include "images.hpp"

#include "opencv2/ftdsp.hpp"
#include "opencv2/ftdsp/hal/imgproc.hpp"

#include <type_traits>
#include <utility>

namespace cv::ftdsp::python {
namespace {

//! Returns the reason for the latest decline, with the package's names for types and parameters.
nb::object translateDeclineReason()
{
    static constexpr std::pair<const char*, const char*> kTranslations[] = {{"CV_8UC1", "1-channel uint8"},
                                                                            {"CV_16SC1", "1-channel int16"},
                                                                            {"CV_16SC3", "3-channel int16"},
                                                                            {"CV_32FC1", "1-channel float32"},
                                                                            {"CV_8U", "uint8"},
                                                                            {"ddepth", "dtype"},
                                                                            {"depths", "dtypes"},
                                                                            {"blockSize", "block_size"},
                                                                            {"the aperture size", "ksize"}};
    nb::object reason = nb::str(getLastDeclineReason());
    for (const auto& [cppName, pythonName] : kTranslations)
        reason = reason.attr("replace")(cppName, pythonName);
    return reason;
}

/** Returns the array that `filter(src, dst, options...)` computes.

A filter that returns bool is a drop-in. There is no imgproc to fall back to, so a declined call is an error.
*/
template <class Filter, class... Options>
nb::object runFilter(const Filter& filter, const InputImage& src, nb::handle out, Options... options)
{
    OutputImage dst(out, src.hasChannelAxis());
    const auto call = [&] { return filter(src.getMat(), dst.getMat(), options...); };
    if constexpr (std::is_void_v<decltype(call())>)
        callWithoutGil(call);
    else if (!callWithoutGil(call))
        throwError(PyExc_ValueError, "unsupported arguments: {}", translateDeclineReason());
    return dst.getResult();
}

//! The default is a float depth, which neither saturates nor loses the sign.
int chooseDepth(const InputImage& src, nb::handle dtype, nb::handle out)
{
    if (!dtype.is_none())
        return convertToDepth(dtype);
    if (!out.is_none() && nb::hasattr(out, "dtype"))
        return convertToDepth(out.attr("dtype"));
    return src.getMat().depth() == CV_64F ? CV_64F : CV_32F;
}

nb::object callSobel(nb::handle image, nb::handle dx, nb::handle dy, nb::handle ksize, nb::handle scale,
                     nb::handle delta, int borderType, nb::handle dtype, nb::handle out)
{
    const InputImage src(image, "src");
    return runFilter(hooks::trySobel, src, out, chooseDepth(src, dtype, out), convertToInt(dx, "dx"),
                     convertToInt(dy, "dy"), convertToInt(ksize, "ksize"), convertToDouble(scale, "scale"),
                     convertToDouble(delta, "delta"), borderType);
}

nb::object callLaplacian(nb::handle image, nb::handle ksize, nb::handle scale, nb::handle delta,
                         int borderType, nb::handle dtype, nb::handle out)
{
    const InputImage src(image, "src");
    return runFilter(hooks::tryLaplacian, src, out, chooseDepth(src, dtype, out),
                     convertToInt(ksize, "ksize"), convertToDouble(scale, "scale"),
                     convertToDouble(delta, "delta"), borderType);
}

nb::tuple callSobelGradient(nb::handle image, nb::handle ksize, int borderType, nb::handle dxOut,
                            nb::handle dyOut)
{
    const InputImage src(image, "src");
    OutputImage dx(dxOut, src.hasChannelAxis()), dy(dyOut, src.hasChannelAxis());
    callWithoutGil([&, size = convertToInt(ksize, "ksize")] {
        sobelGradient(src.getMat(), dx.getMat(), dy.getMat(), size, borderType);
    });
    return nb::make_tuple(dx.getResult(), dy.getResult());
}

nb::object callSobelMagnitude(nb::handle image, nb::handle ksize, int normType, int borderType,
                              nb::handle out)
{
    return runFilter(sobelMagnitude, {image, "src"}, out, convertToInt(ksize, "ksize"), normType, borderType);
}

nb::object callSobelDirection(nb::handle image, nb::handle ksize, int borderType, nb::handle out)
{
    return runFilter(sobelDirection, {image, "src"}, out, convertToInt(ksize, "ksize"), borderType);
}

nb::object callSobelEdges(nb::handle image, nb::handle threshold, nb::handle ksize, int normType,
                          int borderType, nb::handle out)
{
    return runFilter(sobelEdges, {image, "src"}, out, convertToDouble(threshold, "threshold"),
                     convertToInt(ksize, "ksize"), normType, borderType);
}

nb::object callCanny(nb::handle image, nb::handle low, nb::handle high, nb::handle ksize, int normType,
                     nb::handle out)
{
    return runFilter(hooks::tryCanny, {image, "src"}, out, convertToDouble(low, "low"),
                     convertToDouble(high, "high"), convertToInt(ksize, "ksize"), normType == NORM_L2);
}

nb::object callCannyDeriv(nb::handle dxImage, nb::handle dyImage, nb::handle low, nb::handle high,
                          int normType, nb::handle out)
{
    const InputImage dx(dxImage, "dx"), dy(dyImage, "dy");
    const auto filter = [&](const Mat& dxPixels, Mat& edges, auto... options) {
        return hooks::tryCannyDeriv(dxPixels, dy.getMat(), edges, options...);
    };
    return runFilter(filter, dx, out, convertToDouble(low, "low"), convertToDouble(high, "high"),
                     normType == NORM_L2);
}

nb::object callCornerHarris(nb::handle image, nb::handle blockSize, nb::handle ksize, nb::handle k,
                            int borderType, nb::handle out)
{
    return runFilter(hooks::tryCornerHarris, {image, "src"}, out, convertToInt(blockSize, "block_size"),
                     convertToInt(ksize, "ksize"), convertToDouble(k, "k"), borderType);
}

template <auto kFilter>
nb::object callCornerEigen(nb::handle image, nb::handle blockSize, nb::handle ksize, int borderType,
                           nb::handle out)
{
    return runFilter(kFilter, {image, "src"}, out, convertToInt(blockSize, "block_size"),
                     convertToInt(ksize, "ksize"), borderType);
}

} // namespace

void defineFilterFunctions(nb::module_& module)
{
    module.attr("BORDER_CONSTANT") = int{BORDER_CONSTANT};
    module.attr("BORDER_REPLICATE") = int{BORDER_REPLICATE};
    module.attr("BORDER_REFLECT") = int{BORDER_REFLECT};
    module.attr("BORDER_REFLECT_101") = int{BORDER_REFLECT_101};
    module.attr("NORM_L1") = int{NORM_L1};
    module.attr("NORM_L2") = int{NORM_L2};
    defineFunction(module, "sobel", callSobel);
    defineFunction(module, "laplacian", callLaplacian);
    defineFunction(module, "sobel_gradient", callSobelGradient);
    defineFunction(module, "sobel_magnitude", callSobelMagnitude);
    defineFunction(module, "sobel_direction", callSobelDirection);
    defineFunction(module, "sobel_edges", callSobelEdges);
    defineFunction(module, "canny", callCanny);
    defineFunction(module, "canny_from_gradient", callCannyDeriv);
    defineFunction(module, "corner_harris", callCornerHarris);
    defineFunction(module, "corner_min_eigen_val", callCornerEigen<hooks::tryCornerMinEigenVal>);
    defineFunction(module, "corner_eigen_vals_and_vecs", callCornerEigen<hooks::tryCornerEigenValsAndVecs>);
}

} // namespace cv::ftdsp::python
