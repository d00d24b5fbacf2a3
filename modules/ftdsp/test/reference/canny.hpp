// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_CANNY_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_CANNY_HPP

// Checks both overloads of cv::Canny against OpenCV's own implementation, bit for bit.

#include "drop_in.hpp"

namespace cv::ftdsp::reference {

struct CannyCall
{
    double threshold1, threshold2;
    int ksize = 3;
    bool isL2 = false;

    void operator()(InputArray src, OutputArray dst) const
    {
        Canny(src, dst, threshold1, threshold2, ksize, isL2);
    }

    std::string describe(const Mat& src) const
    {
        return format("%s, thresholds %g and %g, ksize %d, L2 %d", describeImage(src).c_str(), threshold1,
                      threshold2, ksize, isL2);
    }

    //! Runs the call on the current target, and describes how it differs from OpenCV's, or returns "".
    std::string compare(const Mat& src) const
    {
        return addContext(describe(src), compareWithOpenCV([&](Mat& dst) { (*this)(src, dst); }));
    }

    std::string compareFromDerivatives(const Mat& dx, const Mat& dy) const
    {
        return addContext(describe(dx), compareWithOpenCV([&](Mat& dst) {
                              Canny(dx, dy, dst, threshold1, threshold2, isL2);
                          }));
    }
};

//! Rounds each element toward zero to a multiple of `step`, so that many magnitudes are tied.
inline void quantize(Mat image, int step)
{
    Mat elements = convertToDouble(image);
    for (double& value : Mat_<double>(elements))
        value = std::trunc(value / step) * step;
    elements.reshape(image.channels()).convertTo(image, image.type());
}

template <class Random>
std::string checkRandomCanny(Random& random)
{
    CannyCall call{0, 0, chooseRandom(random, {3, 3, 3, 5, 7, -1}), random.uniform(0, 3) == 0};
    call.isL2 |= call.ksize == -1;
    const auto drawThresholds = [&](double typicalMagnitude) {
        for (double* threshold : {&call.threshold1, &call.threshold2})
            *threshold =
                typicalMagnitude * chooseRandom(random, {-1., 0., 0.1, 0.5, 0.77, 1., 1.5, 2., 3., 1e4});
    };
    if (random.uniform(0, 4) > 0)
    {
        const Mat src = makeRandomRoi(random, CV_8UC(chooseRandom(random, {1, 1, 1, 2, 3, 4, 7})));
        quantize(src, chooseRandom(random, {1, 85, 128, 200}));
        drawThresholds(call.ksize == 3 ? 400 : call.ksize == 7 ? 40000 : 3000);
        return call.compare(src);
    }

    const int limit = chooseRandom(random, {4, 1000, 16000, 27145});
    const Mat dx = makeRandomRoi(random, CV_16SC(chooseRandom(random, {1, 3}))), dy(dx.size(), dx.type());
    RNG pixels(random.uniform(1, 1 << 16));
    for (const Mat& derivative : {dx, dy})
        pixels.fill(derivative, RNG::UNIFORM, Scalar::all(-limit), Scalar::all(limit + 1));
    drawThresholds(limit);
    return call.compareFromDerivatives(dx, dy);
}

} // namespace cv::ftdsp::reference

#endif
