// SPDX-License-Identifier: Apache-2.0

#include "window_plan.hpp"

#include "../terminal.hpp"

#include <cmath>

namespace command {
namespace {

//! A window of this area stays in the CPU's cache, and still has work for several threads.
constexpr double kCachedArea = 1 << 18;

//! A window this many halos wide spends under a tenth of its time on the halo.
constexpr double kEfficientHaloCount = 48;

double getArea(cv::Size size)
{
    return 1. * size.width * size.height;
}

} // namespace

WindowPlan::WindowPlan(cv::Size rasterSize, cv::Size blockSize, const WindowRequirements& requirements,
                       MemoryBudget budget)
    : rasterSize_(rasterSize), requirements_(requirements)
{
    // Below half a halo, a window would repeat each pixel's work more than 25 times.
    const int minLength = std::max(16, requirements.halo / 2);
    const double minArea =
        getArea({getOuterLength(minLength, rasterSize.width), getOuterLength(minLength, rasterSize.height)});
    const double maxArea =
        std::min(1. * budget.getWindowByteCount() / requirements.pixelByteCount, INT_MAX / 2.);
    if (minArea > maxArea)
    {
        const double byteCount =
            minArea * requirements.pixelByteCount / MemoryBudget{1 << 20}.getWindowByteCount() * (1 << 20);
        throw std::runtime_error(
            minArea > INT_MAX / 2.
                ? cv::format("a window with a halo of %d pixels exceeds 2^30 pixels; use a smaller radius",
                             requirements.halo)
                : cv::format("a window with a halo of %d pixels exceeds the memory budget; pass --memory "
                             "%.0fM or more",
                             requirements.halo, std::floor(byteCount / (1 << 20)) + 1));
    }
    windowSize_ = chooseWindowSize(blockSize, maxArea);
}

int WindowPlan::getOuterLength(int length, int rasterLength) const
{
    const int64_t paddedLength = std::min(length, rasterLength) + int64_t{2} * requirements_.halo;
    return static_cast<int>(
        std::min<int64_t>(paddedLength, requirements_.wrapping == Wrapping::ByHalo ? INT_MAX : rasterLength));
}

//! The longest window whose halo fits in `outerLength`, in whole blocks if one fits. It is at least 1.
int WindowPlan::fitLength(double outerLength, int rasterLength, int blockLength) const
{
    if (outerLength >= getOuterLength(rasterLength, rasterLength))
        return rasterLength;
    const int length = std::max(1, static_cast<int>(outerLength) - 2 * requirements_.halo);
    return length >= blockLength ? length / blockLength * blockLength : length;
}

cv::Size WindowPlan::chooseWindowSize(cv::Size blockSize, double maxArea) const
{
    const int halo = requirements_.halo;
    const cv::Size whole(getOuterLength(rasterSize_.width, rasterSize_.width),
                         getOuterLength(rasterSize_.height, rasterSize_.height));
    const double efficientLength = kEfficientHaloCount * halo;
    if (getArea(whole) <= std::min(maxArea, std::max(kCachedArea, efficientLength * efficientLength)))
        return rasterSize_;

    // Strips suit a file that is stored by rows, unless the halo would be over a third of each.
    if (const double maxHeight = maxArea / whole.width;
        blockSize.width >= rasterSize_.width && maxHeight >= 6 * halo + 1)
    {
        const double height =
            std::max({kCachedArea / whole.width, efficientLength, 1. * blockSize.height}) + 2 * halo;
        return {rasterSize_.width,
                fitLength(std::min(height, maxHeight), rasterSize_.height, blockSize.height)};
    }

    const int blockWidth = blockSize.width < rasterSize_.width ? blockSize.width : 1;
    const double preferredSide =
        std::max({2 * std::sqrt(kCachedArea), efficientLength, 1. * blockWidth, 1. * blockSize.height}) +
        2 * halo;
    const double area = std::min(maxArea, preferredSide * preferredSide), side = std::sqrt(area);
    const int width = fitLength(std::max(side, area / whole.height), rasterSize_.width, blockWidth);
    return {width,
            fitLength(area / getOuterLength(width, rasterSize_.width), rasterSize_.height, blockSize.height)};
}

void WindowPlan::forEachWindow(
    double progressShare, const std::function<void(const WindowArea&, const WindowProgress&)>& visit) const
{
    beginProgressStage(progressShare);
    const cv::Rect raster({}, rasterSize_);
    const auto getHalo = [&](int length, int rasterLength) {
        return length == rasterLength && requirements_.wrapping != Wrapping::ByHalo ? 0 : requirements_.halo;
    };
    const cv::Size halo(getHalo(windowSize_.width, raster.width), getHalo(windowSize_.height, raster.height));
    double doneArea = 0;
    for (cv::Rect inner; inner.y < raster.height; inner.y += inner.height)
        for (inner.x = 0; inner.x < raster.width; inner.x += inner.width)
        {
            inner.width = std::min(windowSize_.width, raster.width - inner.x);
            inner.height = std::min(windowSize_.height, raster.height - inner.y);
            const cv::Rect outer = inner - cv::Point(halo) + halo + halo;
            const WindowProgress progress = [&](double fraction) {
                updateProgress((doneArea + fraction * getArea(inner.size())) / getArea(rasterSize_));
                return true;
            };
            progress(0);
            visit({inner, requirements_.wrapping == Wrapping::None ? outer & raster : outer}, progress);
            doneArea += getArea(inner.size());
        }
}

} // namespace command
