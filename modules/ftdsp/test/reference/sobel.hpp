// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_SOBEL_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_SOBEL_HPP

// Checks a cv::Sobel call against OpenCV's own implementation, with the tolerances that the module promises.

#include "drop_in.hpp"
#include "separable.hpp"

namespace cv::ftdsp::reference {

struct SobelCall
{
    int ddepth = CV_16S, dx = 1, dy = 0, ksize = 3;
    double scale = 1, delta = 0;
    int border = BORDER_REFLECT_101;

    void operator()(InputArray src, OutputArray dst) const
    {
        Sobel(src, dst, ddepth, dx, dy, ksize, scale, delta, border);
    }

    Mat computeReference(const Mat& src) const
    {
#ifdef __aarch64__ // there, OpenCV rounds taps above 2^24 to floats
        if (ksize >= 29 && (ddepth == CV_64F || src.depth() == CV_64F))
            return computeByDefinition(src);
#endif
        return computeWithOpenCV([&](Mat& dst) { (*this)(src, dst); });
    }

    Mat computeByDefinition(const Mat& src) const
    {
        Mat dst;
        computeDerivative(src, dx, dy, ksize, border).convertTo(dst, ddepth, scale, delta);
        return dst.reshape(src.channels());
    }

    double getTolerance(const Mat& src) const
    {
        const bool isNarrow = src.depth() == CV_8U ? ksize <= 7 : src.elemSize1() == 2 && ksize <= 3;
        if (isNarrow && isExactScaleAndDelta(scale, delta))
            return 0;
        const double range = getDerivativeL1Norm(dx, dy, ksize) * std::abs(scale) *
                                 getMaxFiniteMagnitude(getReadPixels(src, ksize, border)) +
                             std::abs(delta);
        return getFilterTolerance(range, ddepth, ddepth == CV_64F);
    }

    std::string describe(const Mat& src) const
    {
        return format("%s to depth %d, dx %d, dy %d, ksize %d, scale %g, delta %g, border %d",
                      describeImage(src).c_str(), ddepth, dx, dy, ksize, scale, delta, border);
    }
};

//! Runs the call on the current target, and describes how it differs from `expected`, or returns "".
inline std::string compareSobel(const SobelCall& call, const Mat& src, const Mat& expected, int padding = 3)
{
    const auto compare = [&](const Mat& result) {
        return describeFirstMismatch(expected, result, call.getTolerance(src));
    };
    return addContext(call.describe(src), runAndCompare([&](Mat& dst) { call(src, dst); }, src.size(),
                                                        expected.type(), compare, padding));
}

inline std::string compareWithReference(const SobelCall& call, const Mat& src, int padding = 3)
{
    return compareSobel(call, src, call.computeReference(src), padding);
}

//! Draws a call that the module must handle, with its image. Random has cv::RNG's uniform().
template <class Random>
std::pair<SobelCall, Mat> drawSobelCall(Random& random)
{
    // The emulator leaves CV_64F to the host.
    const auto drawDepth = [&] { return kDepths[random.uniform(0, getTarget() == TARGET_M7002 ? 4 : 5)]; };
    const int depth = drawDepth();
    SobelCall call{.ddepth = drawDepth()};
    if (depth == CV_64F && call.ddepth == CV_32F)
        call.ddepth = CV_64F;
    call.ksize = chooseRandom(random, {-1, 1, 3, 3, 5, 5, 7, 7, 9, 2 * random.uniform(5, 16) + 1});
    const int orderCount = call.ksize < 0 ? 2 : chooseRandom(random, {2, 3, std::max(3, call.ksize)});
    call.dx = random.uniform(0, orderCount);
    call.dy = call.ksize < 0 ? 1 - call.dx : random.uniform(call.dx == 0, orderCount);
    call.scale = chooseRandom(random, {1., 1., 1., 0.25, -2., 3., 1 / 255.});
    call.delta = chooseRandom(random, {0., 0., 128., -7., 0.5});
    if (call.ksize > 7 && call.ddepth < CV_32F) // OpenCV's rounding to 32 bits would overflow
        call.scale = std::ldexp(call.scale, 4 - 2 * call.ksize);
    call.border = drawBorder(random);
    return {call, makeRandomRoi(random, CV_MAKETYPE(depth, chooseRandom(random, {1, 1, 1, 2, 3, 4, 7})))};
}

template <class Random>
std::string checkRandomSobel(Random& random)
{
    const auto [call, src] = drawSobelCall(random);
    return compareWithReference(call, src, random.uniform(0, 5));
}

} // namespace cv::ftdsp::reference

#endif
