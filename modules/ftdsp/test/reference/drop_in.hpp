// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_DROP_IN_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_DROP_IN_HPP

// Compares a call of an OpenCV function on the current target with the same call in OpenCV's own
// implementation.

#include "images.hpp"

#include "opencv2/imgproc.hpp"

namespace cv::ftdsp::reference {

//! Returns what call(dst) writes with the drop-ins off.
template <class Call>
Mat computeWithOpenCV(const Call& call)
{
    const ScopedTarget none(TARGET_NONE);
    Mat dst;
    call(dst);
    return dst;
}

/** Runs call(dst) into the middle of a larger image, and returns compare(dst).

Returns another description of the failure if the module did not run the call, or wrote outside dst. */
template <class Call, class Compare>
std::string runAndCompare(const Call& call, Size size, int type, const Compare& compare, int padding = 3)
{
    const PaddedImage dst(size, type, padding);
    Mat result = dst.getImage();
    resetStats();
    call(result);
    if (getStats().handled != 1 || getStats().declined != 0)
        return "the call was not handled exactly once";
    if (result.data != dst.getImage().data || !dst.isPaddingIntact())
        return "the destination was reallocated, or its padding was written";
    return compare(result);
}

//! Describes how call(dst) differs from OpenCV's by more than `tolerance`, or returns "".
template <class Call>
std::string compareWithOpenCV(const Call& call, double tolerance = 0, int padding = 3)
{
    const Mat expected = computeWithOpenCV(call);
    return runAndCompare(
        call, expected.size(), expected.type(),
        [&](const Mat& result) { return describeFirstMismatch(expected, result, tolerance); }, padding);
}

//! Draws a ROI, with margins that may be smaller than a kernel's radius. Random has cv::RNG's uniform().
template <class Random>
Mat makeRandomRoi(Random& random, int type)
{
    const auto drawLength = [&](int limit) {
        return random.uniform(1, chooseRandom(random, {4, 20, limit, limit}));
    };
    const auto drawMargin = [&] { return chooseRandom(random, {0, 0, 1, 2, 17}); };
    const Rect roi{drawMargin(), drawMargin(), drawLength(330), drawLength(80)};
    const Size parentSize{roi.br().x + drawMargin(), roi.br().y + drawMargin()};
    RNG pixels(random.uniform(1, 1 << 16));
    return makeRandomImage(pixels, parentSize, type)(roi);
}

template <class Random>
int drawBorder(Random& random)
{
    return chooseRandom(random, kBorders) | chooseRandom(random, {0, 0, 0, int{BORDER_ISOLATED}});
}

//! The pixels that a kernel of this size may read: the ROI, and its margins unless the border isolates it.
inline Mat getReadPixels(Mat roi, int ksize, int border)
{
    return border & BORDER_ISOLATED ? roi : roi.adjustROI(ksize + 2, ksize + 2, ksize + 2, ksize + 2);
}

//! The drop-ins are bit-exact at a power-of-two scale and an integer delta, for narrow enough integers.
inline bool isExactScaleAndDelta(double scale, double delta)
{
    int exponent = 0;
    return std::abs(std::frexp(scale, &exponent)) == 0.5 && delta == std::floor(delta);
}

//! The tolerance for a linear filter whose result is at most `range` in magnitude.
inline double getFilterTolerance(double range, int dstDepth, bool sumsInDouble)
{
    return dstDepth < CV_32F ? 1 + 1e-6 * range : (sumsInDouble ? 1e-13 : 1e-6) * range;
}

inline std::string describeImage(const Mat& image)
{
    return format("%dx%d %s", image.cols, image.rows, typeToString(image.type()).c_str());
}

//! Returns "" if `failure` is empty, and else both parts.
inline std::string addContext(const std::string& context, const std::string& failure)
{
    return failure.empty() ? "" : context + ": " + failure;
}

} // namespace cv::ftdsp::reference

#endif
