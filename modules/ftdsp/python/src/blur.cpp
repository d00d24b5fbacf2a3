// SPDX-License-Identifier: Apache-2.0

#include "arguments.hpp"
#include "bindings.hpp"
#include "images.hpp"

#include "opencv2/ftdsp/blur.hpp"

#include <chrono>
#include <exception>
#include <functional>

namespace cv::ftdsp::python {
namespace {

//! A BlurProgress that runs Python's signal handlers and the user's callback. An exception cancels the blur.
class ProgressMonitor
{
public:
    explicit ProgressMonitor(nb::handle callback) : callback_(callback) {}

    bool operator()(double fraction)
    {
        const Clock::time_point now = Clock::now();
        const bool isFirstOrLast = !callback_.is_none() && (reportedFraction_ < 0 || fraction == 1);
        if (!exception_ && (now >= nextPollTime_ || isFirstOrLast))
        {
            nextPollTime_ = now + kPollInterval;
            poll(fraction);
        }
        return !exception_;
    }

    void rethrowException() const
    {
        if (exception_)
            std::rethrow_exception(exception_);
    }

private:
    using Clock = std::chrono::steady_clock;

    //! Acquiring the GIL can take 5 ms while another thread runs Python code, so it must be infrequent.
    static constexpr std::chrono::milliseconds kPollInterval{100};

    void poll(double fraction)
    {
        const nb::gil_scoped_acquire gil;
        try
        {
            if (PyErr_CheckSignals() != 0)
                throw nb::python_error();
            if (!callback_.is_none() && fraction > reportedFraction_)
                callback_(reportedFraction_ = fraction);
        }
        catch (const nb::python_error&)
        {
            exception_ = std::current_exception();
        }
    }

    nb::handle callback_;
    Clock::time_point nextPollTime_ = Clock::now() + kPollInterval;
    double reportedFraction_ = -1;
    std::exception_ptr exception_;
};

//! Calls `blur(dst, progress, borderType)` without the GIL, and returns dst as an array.
template <class Blur>
nb::object runBlur(const InputImage& src, bool wrap, nb::handle callback, nb::handle out, const Blur& blur)
{
    OutputImage dst(out, src.hasChannelAxis());
    dst.getMat().create(src.getMat().size(), src.getMat().type());
    dst.checkOut(); // before the blur, which may take minutes
    ProgressMonitor monitor(callback);
    callWithoutGil([&] { blur(dst.getMat(), std::ref(monitor), wrap ? BORDER_WRAP : BORDER_ISOLATED); });
    monitor.rethrowException();
    return dst.getResult();
}

//! Applies the rule for integer masks. Other masks already mean to the library what they mean here.
Mat convertMask(const InputImage& mask)
{
    if (mask.getMat().empty() || mask.isBool() || mask.getMat().depth() >= CV_32F)
        return mask.getMat();
    Mat softMask;
    convertToSoftMask(mask.getMat(), softMask);
    return softMask;
}

//! Exactly one of `sigma` and `iterations` is None.
nb::object callMaskAwareBlur(nb::handle srcObject, nb::handle maskObject, nb::handle sigma,
                             nb::handle iterations, nb::handle validObject, bool wrap, nb::handle callback,
                             nb::handle out)
{
    const InputImage src(srcObject, "src"), mask(maskObject, "mask", src), valid(validObject, "valid", src);
    if (sigma.is_none())
        return runBlur(src, wrap, callback, out,
                       [&, count = convertToInt(iterations, "iterations")](
                           Mat& dst, const BlurProgress& progress, int borderType) {
                           maskAwareBlur(src.getMat(), convertMask(mask), dst, count, valid.getMat(),
                                         progress, borderType);
                       });
    return runBlur(
        src, wrap, callback, out,
        [&, width = convertToDouble(sigma, "sigma")](Mat& dst, const BlurProgress& progress, int borderType) {
            maskAwareGaussianBlur(src.getMat(), convertMask(mask), dst, width, valid.getMat(), progress,
                                  borderType);
        });
}

nb::object callBlurMask(nb::handle layerObject, nb::handle sigmaObject, nb::handle featherObject,
                        nb::handle validObject, bool wrap, nb::handle callback, nb::handle out)
{
    const InputImage layer(layerObject, "layer"), valid(validObject, "valid", layer);
    const double sigma = convertToDouble(sigmaObject, "sigma"),
                 feather = convertToDouble(featherObject, "feather");
    return runBlur(layer, wrap, callback, out, [&](Mat& dst, const BlurProgress& progress, int borderType) {
        blurMask(layer.getMat(), dst, sigma, feather, valid.getMat(), progress, borderType);
    });
}

int callMaskAwareBlurReach(nb::handle iterations, nb::handle dtype)
{
    return maskAwareBlurReach(convertToInt(iterations, "iterations"), convertToDepth(dtype));
}

double callGetMaskScale(nb::handle dtype, bool hasOnlyZeroAndOne)
{
    return getMaskScale(convertToDepth(dtype), hasOnlyZeroAndOne);
}

} // namespace

void defineBlurFunctions(nb::module_& module)
{
    defineFunction(module, "mask_aware_blur", callMaskAwareBlur);
    defineFunction(module, "blur_mask", callBlurMask);
    defineFunction(module, "get_blur_radius", callMaskAwareBlurReach);
    defineFunction(module, "get_mask_scale", callGetMaskScale);
}

} // namespace cv::ftdsp::python
