// SPDX-License-Identifier: Apache-2.0

// The slope subcommand. Horn's gradient is the 3x3 Sobel gradient divided by 8.

#include "ground_scale.hpp"
#include "stencil_input.hpp"
#include "subcommands.hpp"

#include <opencv2/ftdsp/edges.hpp>

#include <cfloat>
#include <cmath>
#include <numbers>

namespace command {
namespace {

//! The arctangent of a non-negative `tangent`, in degrees. Unlike std::atan, it vectorizes.
inline float getDegrees(float tangent)
{
    // Abramowitz and Stegun, formula 4.4.49: the error is below 2e-8 radians on [0, 1].
    constexpr float kCoefficients[] = {0.0028662257F,  -0.0161657367F, 0.0429096138F,
                                       -0.0752896400F, 0.1065626393F,  -0.1420889944F,
                                       0.1999355085F,  -0.3333314528F, 1};
    const bool isSteep = tangent > 1;
    const float ratio = (isSteep ? 1 : tangent) / (isSteep ? tangent : 1);
    float sum = 0;
    for (const float coefficient : kCoefficients)
        sum = sum * (ratio * ratio) + coefficient;
    const float degrees = sum * ratio * (180 / std::numbers::pi_v<float>);
    return isSteep ? 90 - degrees : degrees;
}

//! `toGround` maps a Sobel gradient to the gradient on the ground.
void convertToDegrees(const float* dx, const float* dy, cv::Matx22f toGround, int count,
                      float* __restrict degrees)
{
    for (int x = 0; x < count; ++x)
    {
        const float east = toGround(0, 0) * dx[x] + toGround(0, 1) * dy[x];
        const float north = toGround(1, 0) * dx[x] + toGround(1, 1) * dy[x];
        degrees[x] = getDegrees(std::sqrt(east * east + north * north));
    }
}

//! Adds a border of one pixel by linear extrapolation, so that a plane has its slope at the raster's border
//! too.
cv::Mat extrapolateBorder(const cv::Mat& heights)
{
    cv::Mat padded;
    cv::copyMakeBorder(heights, padded, 1, 1, 1, 1, cv::BORDER_REFLECT_101 | cv::BORDER_ISOLATED);
    const auto extrapolate = [](const cv::Mat& edge, const cv::Mat& mirrored) {
        cv::addWeighted(edge, 2, mirrored, -1, 0, mirrored);
    };
    extrapolate(padded.col(1), padded.col(0));
    extrapolate(padded.col(padded.cols - 2), padded.col(padded.cols - 1));
    extrapolate(padded.row(1), padded.row(0));
    extrapolate(padded.row(padded.rows - 2), padded.row(padded.rows - 1));
    return padded(cv::Rect({1, 1}, heights.size()));
}

//! Sobel's sums in float err by up to half of FLT_EPSILON times the largest height, for each pixel of
//! distance.
int chooseSumDepth(const cv::Mat& heights, const cv::Matx22d& toGround)
{
    constexpr double kMaxErrorInRadians = 0.002 * std::numbers::pi / 180;
    if (heights.depth() != CV_32F) // sums of 16-bit integers are exact in float
        return getFloatDepth(heights.depth());
    return cv::norm(heights, cv::NORM_INF) * FLT_EPSILON * 4 * cv::norm(toGround) > kMaxErrorInRadians
               ? CV_64F
               : CV_32F;
}

//! `origin` is the position of `heights` in the raster.
cv::Mat computeSlope(const cv::Mat& heights, cv::Point origin, const GroundScale& ground, double heightFactor)
{
    cv::Mat dx, dy, degrees(heights.size(), CV_32F);
    const auto getGroundMatrix = [&](cv::Point pixel) {
        return ground.getJacobian(origin + pixel).inv().t() * (heightFactor / 8);
    };
    cv::ftdsp::sobelGradient(
        extrapolateBorder(convertDepth(heights, chooseSumDepth(heights, getGroundMatrix({})))), dx, dy);
    dx = convertDepth(dx, CV_32F);
    dy = convertDepth(dy, CV_32F);
    const int runLength = ground.variesAlongRows() ? 1 : heights.cols;
    cv::parallel_for_(
        {0, heights.rows},
        [&](const cv::Range& rows) {
            for (int y = rows.start; y < rows.end; ++y)
                for (int x = 0; x < heights.cols; x += runLength)
                    convertToDegrees(dx.ptr<float>(y, x), dy.ptr<float>(y, x), getGroundMatrix({x, y}),
                                     runLength, degrees.ptr<float>(y, x));
        },
        cv::getNumThreads());
    return degrees;
}

} // namespace

Operation makeSlope(const Options& options, WindowReader& input, const Workspace&)
{
    const RasterHeader& header = input.getHeader();
    const GroundScale ground(options, input);
    const std::vector<BandHeader> bands = listValueBands(header);
    Operation operation;
    operation.kind = ResultKind::Derivative;
    operation.header = makeDerivedHeader(header, bands, SampleType::Float32);
    operation.requirements = {1, options.border == cv::BORDER_WRAP ? Wrapping::ByHalo : Wrapping::None,
                              (5 + 2 * bands.size()) * sizeof(double)};
    operation.apply = [=, &options, alphaIndex = header.alphaIndex](
                          const Window& source, const WindowArea& area, const WindowProgress&) {
        Window window = prepareStencilInput(source, alphaIndex, {3, 3});
        for (size_t band = 0; band < bands.size(); ++band)
            window.values[band] = computeSlope(window.values[band], area.outer.tl(), ground,
                                               ground.getHeightFactor(bands[band]) * options.zFactor);
        return window;
    };
    return operation;
}

} // namespace command
