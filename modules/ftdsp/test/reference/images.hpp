// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_IMAGES_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_IMAGES_HPP

// Shared by the tests, the fuzzers and the reports: scoped settings, and image generation and comparison.

#include "opencv2/ftdsp/target.hpp"

#include <cstring>

namespace cv::ftdsp::reference {

//! Sets something that is process-wide, and restores it at the end of the scope.
template <auto Get, auto Set>
class Scoped
{
public:
    using Value = decltype(Get());
    explicit Scoped(const Value& value) { Set(value); }
    ~Scoped() { Set(previous_); }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;

private:
    Value previous_ = Get();
};

using ScopedTarget = Scoped<getTarget, setTarget>;
using ScopedThreads = Scoped<getNumThreads, setNumThreads>;

constexpr int kDepths[] = {CV_8U, CV_16U, CV_16S, CV_32F, CV_64F};
constexpr int kBorders[] = {BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_REFLECT_101};

template <class Random, class T, size_t N>
T chooseRandom(Random& random, const T (&choices)[N])
{
    return choices[random.uniform(0, static_cast<int>(N))];
}

//! Noise over the whole range of an integer depth, or from -1000 to 1000.
inline Mat makeRandomImage(RNG& rng, Size size, int type)
{
    Mat image(size, type);
    const int depth = image.depth();
    const double low = depth == CV_16S ? -32768 : depth >= CV_32F ? -1000 : 0;
    const double high = depth == CV_8U ? 256 : depth >= CV_32F ? 1000 : low + 65536;
    rng.fill(image.reshape(1), RNG::UNIFORM, low, high);
    return image;
}

//! The elements as doubles, in one channel.
inline Mat_<double> convertToDouble(const Mat& image)
{
    Mat elements;
    image.convertTo(elements, CV_64F);
    return elements.reshape(1);
}

inline double getMaxFiniteMagnitude(const Mat& image)
{
    double largest = 0;
    for (const double value : convertToDouble(image))
        largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
    return largest;
}

inline bool isBitExact(const Mat& a, const Mat& b)
{
    bool same = a.size() == b.size() && a.type() == b.type();
    for (int y = 0; same && y < a.rows; ++y)
        same = std::memcmp(a.ptr(y), b.ptr(y), a.cols * a.elemSize()) == 0;
    return same;
}

//! Describes the first element that differs by more than tolerance or is NaN on one side only, or returns "".
inline std::string describeFirstMismatch(const Mat& expected, const Mat& actual, double tolerance = 0)
{
    if (expected.size() != actual.size() || expected.type() != actual.type())
        return "the size or type differs";
    const Mat_<double> expectedValues = convertToDouble(expected), actualValues = convertToDouble(actual);
    for (int y = 0; y < expectedValues.rows; ++y)
        for (int x = 0; x < expectedValues.cols; ++x)
        {
            const double a = expectedValues(y, x), b = actualValues(y, x);
            if (a != b && !(std::abs(a - b) <= tolerance) && !(std::isnan(a) && std::isnan(b)))
                return format("row %d, element %d is %.9g, not %.9g +- %.3g", y, x, b, a, tolerance);
        }
    return "";
}

//! An image in the middle of a larger one, whose other bytes must not change.
class PaddedImage
{
public:
    PaddedImage(Size size, int type, int padding)
        : parent_(size + Size(2 * padding, 2), type), inside_(Point(padding, 1), size)
    {
        std::memset(parent_.data, kFill, parent_.total() * parent_.elemSize());
    }

    Mat getImage() const { return parent_(inside_); }

    bool isPaddingIntact() const
    {
        const PaddedImage untouched(inside_.size(), parent_.type(), inside_.x);
        getImage().copyTo(untouched.getImage());
        return isBitExact(untouched.parent_, parent_);
    }

private:
    static constexpr int kFill = 0x5A;
    Mat parent_;
    Rect inside_;
};

} // namespace cv::ftdsp::reference

#endif
