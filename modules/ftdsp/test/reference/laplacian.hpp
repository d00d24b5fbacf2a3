// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_LAPLACIAN_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_LAPLACIAN_HPP

// Checks a cv::Laplacian call against OpenCV's own implementation.

#include "drop_in.hpp"
#include "separable.hpp"

namespace cv::ftdsp::reference {

struct LaplacianCall
{
    int ddepth = CV_16S, ksize = 1;
    double scale = 1, delta = 0;
    int border = BORDER_REFLECT_101;

    void operator()(InputArray src, OutputArray dst) const
    {
        Laplacian(src, dst, ddepth, ksize, scale, delta, border);
    }

    double getTolerance(const Mat& src) const
    {
        if (src.depth() == CV_8U && ksize <= 5 && isExactScaleAndDelta(scale, delta))
            return 0;
        const double range = 2 * getDerivativeL1Norm(2, 0, ksize) * std::abs(scale) *
                                 getMaxFiniteMagnitude(getReadPixels(src, ksize, border)) +
                             std::abs(delta);
        return getFilterTolerance(range, ddepth, ddepth == CV_64F && (ksize <= 3 || src.depth() == CV_64F));
    }

    //! Runs the call on the current target, and describes how it differs from OpenCV's, or returns "".
    std::string compare(const Mat& src) const
    {
        return addContext(format("%s to depth %d, ksize %d, scale %g, delta %g, border %d",
                                 describeImage(src).c_str(), ddepth, ksize, scale, delta, border),
                          compareWithOpenCV([&](Mat& dst) { (*this)(src, dst); }, getTolerance(src)));
    }
};

template <class Random>
std::string checkRandomLaplacian(Random& random)
{
    const int depth = chooseRandom(random, {CV_8U, CV_8U, CV_16U, CV_16S, CV_32F, CV_64F});
    LaplacianCall call{.ddepth = chooseRandom(random, kDepths),
                       .ksize = chooseRandom(random, {1, 1, 3, 3, 5, 5, 7, 2 * random.uniform(4, 14) + 1}),
                       .scale = chooseRandom(random, {1., 1., 0.25, -2., 1 / 255.}),
                       .delta = chooseRandom(random, {0., 0., 128., 0.5}),
                       .border = drawBorder(random)};
    if (call.ksize <= 3 && depth != CV_8U && (depth >= CV_32F || call.ddepth < CV_32F))
        call.ddepth = depth;                    // OpenCV rejects the other pairs
    if (call.ksize > 7 && call.ddepth < CV_32F) // OpenCV's rounding to 32 bits would overflow
        call.scale = std::ldexp(call.scale, 4 - 2 * call.ksize);
    return call.compare(makeRandomRoi(random, CV_MAKETYPE(depth, chooseRandom(random, {1, 1, 3, 4}))));
}

} // namespace cv::ftdsp::reference

#endif
