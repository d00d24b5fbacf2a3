// SPDX-License-Identifier: Apache-2.0

#include "preview.hpp"

#include "../io/page_writer.hpp"

#include <cmath>
#include <numbers>

namespace command {
namespace {

constexpr int kMaxSide = 1024;

//! A central difference, or a one-sided one next to the border or to no-data.
cv::Vec2d sampleGradient(const cv::Mat_<double>& heights, const cv::Mat& valid, cv::Point center)
{
    const auto isUsable = [&](cv::Point point) {
        return cv::Rect({}, heights.size()).contains(point) && (valid.empty() || valid.at<uchar>(point) != 0);
    };
    if (!isUsable(center))
        return {NAN, NAN};
    const auto differentiate = [&](cv::Point step) {
        const int forward = isUsable(center + step), backward = isUsable(center - step);
        return (heights(center + step * forward) - heights(center - step * backward)) /
               std::max(1, forward + backward);
    };
    return {differentiate({1, 0}), differentiate({0, 1})};
}

//! The factor that gives `gradients` a mean slope of 0.5, so that heights in any unit show their relief.
double chooseExaggeration(const cv::Mat_<cv::Vec2d>& gradients)
{
    double sum = 0, count = 0;
    for (const cv::Vec2d& gradient : gradients)
        if (const double length = cv::norm(gradient); length > 0)
        {
            sum += length;
            ++count;
        }
    return count > 0 ? 0.5 * count / sum : 1;
}

//! Lambertian shading, lit from the top left at 45 degrees. 0 is left for no-data.
uchar shadeGradient(const cv::Vec2d& gradient)
{
    const cv::Vec3d light(-0.5, -0.5, std::numbers::sqrt2 / 2), normal(-gradient[0], -gradient[1], 1);
    return std::isnan(gradient[0])
               ? 0
               : cv::saturate_cast<uchar>(1 + 254 * std::max(0., light.dot(normal) / cv::norm(normal)));
}

} // namespace

Preview::Preview(cv::Size rasterSize)
    : step_(cv::divUp(std::max(rasterSize.width, rasterSize.height), kMaxSide))
{
    for (cv::Mat_<cv::Vec2d>& gradients : gradients_)
        gradients.create(cv::divUp(rasterSize.height, step_), cv::divUp(rasterSize.width, step_));
}

void Preview::addWindow(const WindowArea& area, const cv::Mat& before, const cv::Mat& after,
                        const cv::Mat& valid)
{
    for (int side = 0; side < 2; ++side)
    {
        const cv::Mat_<double> heights = convertDepth(side == 0 ? before : after, CV_64F);
        for (int y = cv::divUp(area.inner.y, step_); y < cv::divUp(area.inner.br().y, step_); ++y)
            for (int x = cv::divUp(area.inner.x, step_); x < cv::divUp(area.inner.br().x, step_); ++x)
                gradients_[side](y, x) =
                    sampleGradient(heights, valid, cv::Point(x, y) * step_ - area.outer.tl());
    }
}

void Preview::write(StagedFile& file) const
{
    cv::Mat_<cv::Vec2d> gradients;
    cv::hconcat(gradients_[0], gradients_[1], gradients);
    const double exaggeration = chooseExaggeration(gradients_[0]);
    cv::Mat_<uchar> picture(gradients.size());
    std::transform(gradients.begin(), gradients.end(), picture.begin(),
                   [&](const cv::Vec2d& gradient) { return shadeGradient(gradient * exaggeration); });

    RasterHeader header;
    header.size = picture.size();
    header.bands.emplace_back().color = GCI_GrayIndex;
    PageWriter writer(file, header, 0, std::endian::little);
    writer.begin(header.size, PixelStoreFactory(file, picture.total()));
    writer.write({{}, header.size}, picture, {});
    writer.finish();
}

} // namespace command
