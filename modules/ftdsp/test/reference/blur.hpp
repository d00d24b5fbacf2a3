// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_REFERENCE_BLUR_HPP
#define OPENCV_FTDSP_TEST_REFERENCE_BLUR_HPP

// The blur as its definition states it, in scalar double precision, and the check of a result against it.

#include "blur_masks.hpp"

#include <cfloat>
#include <utility>
#include <vector>

namespace cv::ftdsp::reference {

struct BlurCall
{
    Mat src, mask = Mat();
    int iterations = 1;
    Mat valid = Mat();
    double gain = 1;
    int borderType = BORDER_ISOLATED;

    //! Returns the result, in CV_64F.
    Mat computeReference() const
    {
        const std::vector<ActivePixel> activePixels = findActivePixels();
        const int channels = src.channels();
        Mat_<double> current = convertToDouble(src), next = current.clone();
        for (int n = 0; n < iterations; ++n, std::swap(current, next))
            for (int c = 0; c < channels; ++c)
            {
                const double* from = current[0] + c;
                double* to = next[0] + c;
                for (const ActivePixel& pixel : activePixels)
                {
                    const double center = from[pixel.index * channels], factor = pixel.weight / pixel.count;
                    double change = 0;
                    for (int i = 0; i < pixel.count; ++i)
                        change += factor * (from[pixel.window[i] * channels] - center);
                    to[pixel.index * channels] = center + change;
                }
            }
        return Mat(current).reshape(channels);
    }

    //! Describes the first guarantee that `result` violates, or returns "".
    std::string validateResult(const Mat& result) const
    {
        if (result.size() != src.size() || result.type() != src.type())
            return "the size or type differs";
        const std::vector<ActivePixel> activePixels = findActivePixels();
        Mat_<uchar> isInactive(src.size(), 1);
        for (const ActivePixel& pixel : activePixels)
            isInactive[0][pixel.index] = 0;
        Mat restored = result.clone();
        src.copyTo(restored, isInactive);
        if (!isBitExact(restored, result))
            return "an invalid pixel or a pixel with mask 0 changed";

        const Mat_<double> source = convertToDouble(src), actual = convertToDouble(result),
                           expected = computeReference().reshape(1);
        const Mat_<uchar> validity = computeValidity();
        const int channels = src.channels(), depth = src.depth();
        const double tolerance = depth == CV_64F ? 1e-11 : 5e-6;
        const double rounding = depth < CV_32F ? 0.5 : depth == CV_32F ? FLT_TRUE_MIN : DBL_TRUE_MIN;
        for (int c = 0; c < channels; ++c)
        {
            double low = DBL_MAX, high = -DBL_MAX;
            for (int i = 0; i < src.rows * src.cols; ++i)
                if (const double value = source[0][i * channels + c]; validity[0][i])
                    low = std::min(low, value), high = std::max(high, value);
            const std::vector<double> magnitudes = computeRegionMagnitudes(activePixels, source[0] + c);
            for (const ActivePixel& pixel : activePixels)
            {
                const int element = pixel.index * channels + c;
                const double value = actual[0][element],
                             bound = tolerance * magnitudes[pixel.index] + rounding;
                if (!(std::abs(value - expected[0][element]) <= bound) || value < low || value > high)
                    return format(
                        "pixel (%d, %d), channel %d is %.17g; expected %.17g +- %.3g within [%g, %g]",
                        pixel.index % src.cols, pixel.index / src.cols, c, value, expected[0][element], bound,
                        low, high);
            }
        }
        return "";
    }

private:
    //! A valid pixel with a non-zero mask, and the indices of the `count` valid pixels of its 3x3 window.
    struct ActivePixel
    {
        int index, count, window[9];
        double weight;
    };

    Mat_<uchar> computeValidity() const
    {
        Mat_<uchar> validity(src.size(), 1);
        const Mat_<double> source = convertToDouble(src), validValues = valid.empty()
                                                                            ? Mat_<double>(src.size(), 1.)
                                                                            : convertToDouble(valid);
        for (int y = 0; y < src.rows; ++y)
            for (int i = 0; i < source.cols; ++i)
                if (const int x = i / src.channels();
                    !std::isfinite(source(y, i)) || !(std::abs(validValues(y, x)) > 0))
                    validity(y, x) = 0;
        return validity;
    }

    std::vector<ActivePixel> findActivePixels() const
    {
        const Mat_<uchar> validity = computeValidity();
        const Mat_<double> maskValues = mask.empty() ? Mat_<double>(src.size(), 1.) : convertToDouble(mask);
        const auto mapIndex = [&](int index, int size) {
            return index >= 0 && index < size  ? index
                   : borderType == BORDER_WRAP ? (index + size) % size
                                               : -1;
        };
        std::vector<ActivePixel> activePixels;
        for (int y = 0; y < src.rows; ++y)
            for (int x = 0; x < src.cols; ++x)
            {
                if (!validity(y, x) || !(maskValues(y, x) > 0))
                    continue;
                const double m = std::min(maskValues(y, x), 1.);
                ActivePixel pixel{
                    .index = y * src.cols + x, .count = 0, .window = {}, .weight = gain * m * m};
                for (int i = 0; i < 9; ++i)
                {
                    const int row = mapIndex(y + i / 3 - 1, src.rows),
                              column = mapIndex(x + i % 3 - 1, src.cols);
                    if (row >= 0 && column >= 0 && validity(row, column))
                        pixel.window[pixel.count++] = row * src.cols + column;
                }
                activePixels.push_back(pixel);
            }
        return activePixels;
    }

    //! Returns the M of the error bound for each pixel, by a flood fill of each 8-connected region.
    std::vector<double> computeRegionMagnitudes(const std::vector<ActivePixel>& activePixels,
                                                const double* channel) const
    {
        std::vector<const ActivePixel*> unvisited(src.total());
        for (const ActivePixel& pixel : activePixels)
            unvisited[pixel.index] = &pixel;
        std::vector<double> magnitudes(src.total());
        for (const ActivePixel& seed : activePixels)
        {
            if (!std::exchange(unvisited[seed.index], nullptr))
                continue;
            std::vector<const ActivePixel*> region = {&seed};
            double magnitude = 0;
            for (size_t next = 0; next < region.size(); ++next)
                for (int i = 0; i < region[next]->count; ++i)
                {
                    const int neighbor = region[next]->window[i];
                    magnitude = std::max(magnitude, std::abs(channel[neighbor * src.channels()]));
                    if (unvisited[neighbor])
                        region.push_back(std::exchange(unvisited[neighbor], nullptr));
                }
            for (const ActivePixel* pixel : region)
                magnitudes[pixel->index] = magnitude;
        }
        return magnitudes;
    }
};

//! Draws a call. Random has cv::RNG's uniform().
template <class Random>
BlurCall makeRandomBlurCall(Random& random)
{
    const int iterations = random.uniform(0, chooseRandom(random, {4, 40, 700}));
    const auto chooseLength = [&](int maxLength) {
        return random.uniform(1, chooseRandom(random, {4, 40, iterations > 40 ? 70 : maxLength}));
    };
    const Size size{chooseLength(600), chooseLength(220)};
    const int depth = chooseRandom(random, kDepths),
              type = CV_MAKETYPE(depth, chooseRandom(random, {1, 1, 2, 3, 4}));
    RNG rng(random.uniform(1, 1 << 16));
    BlurCall call{makeRandomImage(rng, size + Size(3, 2), type)(Rect(Point(1, 1), size)),
                  makeMask(chooseRandom(random, kMaskKinds), size, rng), iterations};
    if (call.mask.depth() == CV_32F && random.uniform(0, 2))
        call.mask = convertToDouble(call.mask);
    if (random.uniform(0, 3) == 0)
        call.valid = makeMask(chooseRandom(random, kMaskKinds), size, rng);
    if (depth >= CV_32F)
        call.src *= chooseRandom(random, {1., 1., 1e30, 1e-30});
    for (int invalidCount = depth >= CV_32F ? chooseRandom(random, {0, 0, 1, 30}) : 0; invalidCount > 0;
         --invalidCount)
    {
        const Rect element{rng.uniform(0, size.width * call.src.channels()), rng.uniform(0, size.height), 1,
                           1};
        call.src.reshape(1)(element).setTo(chooseRandom(rng, {NAN, INFINITY, -INFINITY}));
    }
    return call;
}

} // namespace cv::ftdsp::reference

#endif
