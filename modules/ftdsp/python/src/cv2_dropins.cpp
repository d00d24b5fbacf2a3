// SPDX-License-Identifier: Apache-2.0

// The drop-ins behind patch_cv2(), with cv2's names and signatures. Each returns None to leave the call to
// cv2. Their parameter types match only objects that every version of cv2 converts to the same value.

#include "arguments.hpp"
#include "bindings.hpp"
#include "images.hpp"

#include "opencv2/ftdsp/hal/imgproc.hpp"

namespace cv::ftdsp::python {
namespace {

bool isCv2Int(nb::handle object)
{
    return PyLong_CheckExact(object.ptr()) || isNumPyInteger(object);
}

bool isCv2Double(nb::handle object)
{
    return PyFloat_Check(object.ptr()) || isCv2Int(object) || isNumPyFloat32(object);
}

bool isCv2Bool(nb::handle object)
{
    return PyBool_Check(object.ptr()) || PyLong_CheckExact(object.ptr());
}

//! A parameter that matches an object only if `kIsAccepted(object)`, and holds it as a Value.
template <class Value, bool (*kIsAccepted)(nb::handle)>
struct Parameter
{
    Value value;
};

using Input = Parameter<nb::handle, isCv2Input>;
using Output = Parameter<nb::handle, isCv2Output>;
using Int = Parameter<int, isCv2Int>;
using Double = Parameter<double, isCv2Double>;
using Bool = Parameter<int, isCv2Bool>;

} // namespace
} // namespace cv::ftdsp::python

template <class Type, bool (*kIsAccepted)(nanobind::handle)>
struct nanobind::detail::type_caster<cv::ftdsp::python::Parameter<Type, kIsAccepted>>
{
    using Parameter = cv::ftdsp::python::Parameter<Type, kIsAccepted>;
    NB_TYPE_CASTER(Parameter, const_name("object"))

    // NOLINTNEXTLINE(readability-identifier-naming): nanobind calls it by this name
    bool from_python(handle object, uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        return kIsAccepted(object) && try_cast(object, value.value);
    }
};

namespace cv::ftdsp::python {
namespace {

template <auto kDropIn, class... Options>
nb::object callDropIn(Input input, Output output, Options... options)
{
    const InputImage src(input.value, "src");
    OutputImage dst(output.value, false);
    const bool isHandled =
        callWithoutGil([&] { return kDropIn(src.getMat(), dst.getMat(), options.value...); });
    return isHandled ? dst.getArray() : nb::none();
}

nb::object trySobel(Input src, Int ddepth, Int dx, Int dy, Output dst, Int ksize, Double scale, Double delta,
                    Int borderType)
{
    return callDropIn<hooks::trySobel>(src, dst, ddepth, dx, dy, ksize, scale, delta, borderType);
}

nb::object tryScharr(Input src, Int ddepth, Int dx, Int dy, Output dst, Double scale, Double delta,
                     Int borderType)
{
    return callDropIn<hooks::tryScharr>(src, dst, ddepth, dx, dy, scale, delta, borderType);
}

nb::object tryLaplacian(Input src, Int ddepth, Output dst, Int ksize, Double scale, Double delta,
                        Int borderType)
{
    return callDropIn<hooks::tryLaplacian>(src, dst, ddepth, ksize, scale, delta, borderType);
}

nb::object trySpatialGradient(Input input, Output dxOutput, Output dyOutput, Int ksize, Int borderType)
{
    const InputImage src(input.value, "src");
    OutputImage dx(dxOutput.value, false), dy(dyOutput.value, false);
    const bool isHandled = callWithoutGil([&] {
        return hooks::trySpatialGradient(src.getMat(), dx.getMat(), dy.getMat(), ksize.value,
                                         borderType.value);
    });
    if (!isHandled)
        return nb::none();
    return nb::make_tuple(dx.getArray(), dy.getArray());
}

nb::object tryCanny(Input image, Double threshold1, Double threshold2, Output edges, Int apertureSize,
                    Bool l2Gradient)
{
    return callDropIn<hooks::tryCanny>(image, edges, threshold1, threshold2, apertureSize, l2Gradient);
}

nb::object tryCannyDeriv(Input dxInput, Input dyInput, Double threshold1, Double threshold2, Output output,
                         Bool l2Gradient)
{
    const InputImage dx(dxInput.value, "dx"), dy(dyInput.value, "dy");
    OutputImage edges(output.value, false);
    const bool isHandled = callWithoutGil([&] {
        return hooks::tryCannyDeriv(dx.getMat(), dy.getMat(), edges.getMat(), threshold1.value,
                                    threshold2.value, l2Gradient.value != 0);
    });
    return isHandled ? edges.getArray() : nb::none();
}

nb::object tryCornerHarris(Input src, Int blockSize, Int ksize, Double k, Output dst, Int borderType)
{
    return callDropIn<hooks::tryCornerHarris>(src, dst, blockSize, ksize, k, borderType);
}

nb::object tryCornerMinEigenVal(Input src, Int blockSize, Output dst, Int ksize, Int borderType)
{
    return callDropIn<hooks::tryCornerMinEigenVal>(src, dst, blockSize, ksize, borderType);
}

nb::object tryCornerEigenValsAndVecs(Input src, Int blockSize, Int ksize, Output dst, Int borderType)
{
    return callDropIn<hooks::tryCornerEigenValsAndVecs>(src, dst, blockSize, ksize, borderType);
}

} // namespace

void defineCv2DropIns(nb::module_& module)
{
    using namespace nb::literals;
    const auto dst = "dst"_a = nb::none(), edges = "edges"_a = nb::none(), scale = "scale"_a = 1.0,
               delta = "delta"_a = 0.0, borderType = "borderType"_a = int{BORDER_DEFAULT},
               l2Gradient = "L2gradient"_a = false;

    nb::module_ scope = module.def_submodule("cv2_dropins");
    nb::dict dropIns;
    const auto define = [&](const char* name, auto function, const auto&... parameters) {
        scope.def(name, function, parameters...);
        dropIns[name] = scope.attr(name);
    };
    define("Sobel", trySobel, "src"_a, "ddepth"_a, "dx"_a, "dy"_a, dst, "ksize"_a = 3, scale, delta,
           borderType);
    define("Scharr", tryScharr, "src"_a, "ddepth"_a, "dx"_a, "dy"_a, dst, scale, delta, borderType);
    define("Laplacian", tryLaplacian, "src"_a, "ddepth"_a, dst, "ksize"_a = 1, scale, delta, borderType);
    define("spatialGradient", trySpatialGradient, "src"_a, "dx"_a = nb::none(), "dy"_a = nb::none(),
           "ksize"_a = 3, borderType);
    define("Canny", tryCanny, "image"_a, "threshold1"_a, "threshold2"_a, edges, "apertureSize"_a = 3,
           l2Gradient);
    define("Canny", tryCannyDeriv, "dx"_a, "dy"_a, "threshold1"_a, "threshold2"_a, edges, l2Gradient);
    define("cornerHarris", tryCornerHarris, "src"_a, "blockSize"_a, "ksize"_a, "k"_a, dst, borderType);
    define("cornerMinEigenVal", tryCornerMinEigenVal, "src"_a, "blockSize"_a, dst, "ksize"_a = 3, borderType);
    define("cornerEigenValsAndVecs", tryCornerEigenValsAndVecs, "src"_a, "blockSize"_a, "ksize"_a, dst,
           borderType);

    // The last overload of each function matches every other call.
    for (const nb::handle name : dropIns.keys())
        define(nb::borrow<nb::str>(name).c_str(), [](const nb::args&, const nb::kwargs&) {});
    module.attr("CV2_DROPINS") = dropIns;
}

} // namespace cv::ftdsp::python
