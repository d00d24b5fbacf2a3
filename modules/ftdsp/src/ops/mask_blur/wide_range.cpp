// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "wide_range.hpp"

#include "progress.hpp"
#include "scaling.hpp"

namespace cv::ftdsp::mask_blur {
namespace {

template <class Real>
Mat blurInTwoParts(const Mat& src, const Mat& validity, const BlurPart& blurPart,
                   const BlurProgress& progress)
{
    constexpr Real kLimit = Scaling<Real>::kMagnitudeLimit;
    constexpr Real kDivisor = static_cast<Real>(Scaling<Real>::kIsDouble ? 0x1p104 : 0x1p80);
    static_assert(std::numeric_limits<Real>::max() / kDivisor < kLimit);

    // Calls function(y, first element) for each valid pixel. Returns false if canceled.
    const int channelCount = src.channels();
    const auto forEachValidPixel = [&](double fraction, auto function) {
        const BlurProgress callback = mapProgress(progress, fraction, fraction);
        ProgressReporter reporter(callback, 1 << 22);
        for (int y = 0; y < src.rows; ++y)
        {
            const Real* row = src.ptr<Real>(y);
            for (int x = 0, i = 0; x < src.cols; ++x, i += channelCount)
                if ((!validity.data || validity.ptr(y)[x]) &&
                    std::all_of(row + i, row + i + channelCount,
                                [](Real value) { return std::isfinite(value); }))
                    function(y, i);
            if (!reporter.advance(src.cols))
                return false;
        }
        return true;
    };

    // Both parts keep the invalid pixels as they are.
    Mat smallPart = src.clone(), largePart = src.clone(), result, largeResult;
    ValueRange ranges[kMaxChannels];
    const auto splitPixel = [&](int y, int first) {
        for (int c = 0, i = first; c < channelCount; ++c, ++i)
        {
            const Real value = src.ptr<Real>(y)[i];
            const bool isLarge = std::abs(value) >= kLimit;
            smallPart.ptr<Real>(y)[i] = isLarge ? 0 : value;
            largePart.ptr<Real>(y)[i] = isLarge ? value / kDivisor : 0;
            ranges[c].merge({.low = value, .high = value});
        }
    };
    const auto addPixel = [&](int y, int first) {
        for (int c = 0, i = first; c < channelCount; ++c, ++i)
        {
            Real& sum = result.ptr<Real>(y)[i];
            if (const Real largeValue = largeResult.ptr<Real>(y)[i]; largeValue != 0)
                sum += largeValue * kDivisor;
            sum = std::clamp(sum, static_cast<Real>(ranges[c].low), static_cast<Real>(ranges[c].high));
        }
    };
    const bool completed = forEachValidPixel(0, splitPixel) &&
                           blurPart(smallPart, result, mapProgress(progress, 0, 0.5)) &&
                           blurPart(largePart, largeResult, mapProgress(progress, 0.5, 0.999)) &&
                           forEachValidPixel(0.999, addPixel);
    return completed ? result : Mat();
}

} // namespace

Mat blurWideRange(const Mat& src, const Mat& valid, const BlurPart& blurPart, const BlurProgress& progress)
{
    const Mat validity = valid.empty() || valid.depth() == CV_8U ? valid : Mat(abs(valid) > 0);
    return src.depth() == CV_64F ? blurInTwoParts<double>(src, validity, blurPart, progress)
                                 : blurInTwoParts<float>(src, validity, blurPart, progress);
}

} // namespace cv::ftdsp::mask_blur
