// SPDX-License-Identifier: Apache-2.0

// The sobel and edges subcommands.

#include "../terminal.hpp"
#include "stencil_input.hpp"
#include "subcommands.hpp"

#include <opencv2/ftdsp/edges.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace command {
namespace {

//! Computes one band of the result from one band of values.
using PlaneFilter = std::function<void(const cv::Mat& values, cv::Mat& result)>;

//! The indices of red, green and blue among `bands`, or none if there is only one band.
std::vector<size_t> findColorBands(const Path& file, const std::vector<BandHeader>& bands)
{
    if (bands.size() == 1)
        return {};
    std::vector<size_t> indices;
    for (const GDALColorInterp color : {GCI_RedBand, GCI_GreenBand, GCI_BlueBand})
        if (const auto band = std::ranges::find(bands, color, &BandHeader::color); band != bands.end())
            indices.push_back(band - bands.begin());
    if (indices.size() != 3 && bands.size() != 3)
        throw FileError(file, "--gray needs red, green and blue bands; choose one band with --band instead");
    return indices.size() == 3 ? indices : std::vector<size_t>{0, 1, 2};
}

Window convertToGray(const Window& window, const std::vector<size_t>& colorBands)
{
    std::vector<cv::Mat> planes;
    cv::Mat colors, gray, valid;
    for (const size_t band : colorBands)
    {
        planes.push_back(window.values[band]);
        valid = intersectMasks(valid, window.valid[band]);
    }
    cv::merge(planes, colors);
    if (colors.depth() == CV_16S || colors.depth() == CV_64F) // cvtColor takes neither
        cv::transform(colors, gray, cv::Matx13d(0.299, 0.587, 0.114));
    else
        cv::cvtColor(colors, gray, cv::COLOR_RGB2GRAY);
    Window result;
    result.addBand(gray, valid);
    return result;
}

int getFilterBorder(const Options& options)
{
    // A wrapped border arrives as the halo of the window.
    const int border = options.border.value_or(cv::BORDER_DEFAULT);
    return (border == cv::BORDER_WRAP ? cv::BORDER_REPLICATE : border) | cv::BORDER_ISOLATED;
}

Operation makeFilter(const Options& options, const WindowReader& input, cv::Size kernelSize,
                     SampleType resultType, const PlaneFilter& filter)
{
    const RasterHeader& header = input.getHeader();
    std::vector<BandHeader> bands = listValueBands(header);
    Operation operation;
    operation.kind = ResultKind::Derivative;
    operation.requirements = {std::max(kernelSize.width, kernelSize.height) / 2,
                              options.border == cv::BORDER_WRAP ? Wrapping::ByHalo : Wrapping::None,
                              bands.size() * 3 * sizeof(double)};
    const std::vector<size_t> colorBands =
        options.isGray ? findColorBands(input.getFile(), bands) : std::vector<size_t>();
    if (!colorBands.empty())
    {
        bands.assign(1, {});
        bands[0].color = GCI_GrayIndex;
    }
    operation.header = makeDerivedHeader(header, bands, resultType);
    operation.apply = [=, alphaIndex = header.alphaIndex](const Window& source, const WindowArea&,
                                                          const WindowProgress&) {
        Window window = prepareStencilInput(source, alphaIndex, kernelSize);
        if (!colorBands.empty())
            window = convertToGray(window, colorBands);
        for (cv::Mat& plane : window.values)
        {
            cv::Mat result;
            filter(plane, result);
            plane = result;
        }
        return window;
    };
    return operation;
}

//! Twice the mean magnitude suits any type and kernel.
double measureThreshold(const Operation& magnitude, WindowReader& input, const Workspace& workspace)
{
    double sum = 0, count = 0;
    workspace.scanWindows(input, magnitude.requirements, [&](const Window& source, const WindowArea& area) {
        const Window result = magnitude.apply(source, area, {}).crop(area.getCrop());
        for (size_t band = 0; band < result.values.size(); ++band)
        {
            const cv::Mat& valid = result.valid[band];
            const double validCount = valid.empty() ? area.inner.area() : cv::countNonZero(valid);
            sum += cv::mean(result.values[band], valid)[0] * validCount;
            count += validCount;
        }
    });
    const double threshold = count > 0 ? 2 * sum / count : 0;
    printResult(cv::format("threshold: %.9g", threshold));
    return threshold;
}

} // namespace

Operation makeSobel(const Options& options, WindowReader& input, const Workspace&)
{
    const int dx = options.dx.value_or(options.dy == 0), dy = options.dy, ksize = options.kernelSize;
    if (ksize != -1 && ksize % 2 != 1)
        throw std::invalid_argument(cv::format("--ksize is %d; it must be odd, or -1 for Scharr", ksize));
    if (dx + dy == 0 || (ksize == -1 ? dx + dy > 1 : std::max(dx, dy) >= std::max(3, ksize)))
        throw std::invalid_argument(
            cv::format("--dx %d --dy %d is not a derivative that --ksize %d has", dx, dy, ksize));

    const auto getLength = [&](int order) { return ksize == 1 && order == 0 ? 1 : std::max(3, ksize); };
    const bool isDouble =
        getWorkingDepth(input.getHeader().getType()) == CV_64F || options.depth == SampleType::Float64;
    return makeFilter(
        options, input, {getLength(dx), getLength(dy)}, isDouble ? SampleType::Float64 : SampleType::Float32,
        [=, &options](const cv::Mat& values, cv::Mat& result) {
            cv::Sobel(isDouble ? convertDepth(values, CV_64F) : values, result, isDouble ? CV_64F : CV_32F,
                      dx, dy, ksize, options.scale, options.delta, getFilterBorder(options));
        });
}

Operation makeEdges(const Options& options, WindowReader& input, const Workspace& workspace)
{
    const int ksize = options.kernelSize, norm = options.norm, borderType = getFilterBorder(options);
    if (ksize != -1 && ksize != 3 && ksize != 5 && ksize != 7)
        throw std::invalid_argument(cv::format("--ksize is %d; it must be 3, 5, 7, or -1 for Scharr", ksize));
    const cv::Size kernelSize(std::max(3, ksize), std::max(3, ksize));
    if (options.writesDirection)
        return makeFilter(options, input, kernelSize, SampleType::Float32,
                          [=](const cv::Mat& values, cv::Mat& result) {
                              cv::ftdsp::sobelDirection(values, result, ksize, borderType);
                          });
    Operation magnitude = makeFilter(options, input, kernelSize, SampleType::Float32,
                                     [=](const cv::Mat& values, cv::Mat& result) {
                                         cv::ftdsp::sobelMagnitude(values, result, ksize, norm, borderType);
                                     });
    if (options.writesMagnitude)
        return magnitude;

    const double threshold =
        options.threshold ? *options.threshold : measureThreshold(magnitude, input, workspace);
    Operation edges = makeFilter(
        options, input, kernelSize, SampleType::UInt8, [=](const cv::Mat& values, cv::Mat& result) {
            cv::ftdsp::sobelEdges(values, result, threshold, ksize, norm, borderType);
        });
    edges.kind = ResultKind::EdgeMap;
    edges.apply = [markEdges = edges.apply](const Window& source, const WindowArea& area,
                                            const WindowProgress& progress) {
        Window result = markEdges(source, area, progress);
        for (size_t band = 0; band < result.values.size(); ++band)
            result.values[band] = intersectMasks(result.values[band], std::exchange(result.valid[band], {}));
        return result;
    };
    return edges;
}

} // namespace command
