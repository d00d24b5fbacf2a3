// SPDX-License-Identifier: Apache-2.0

// The blur and blur-mask subcommands.

#include "../terminal.hpp"
#include "ground_scale.hpp"
#include "soft_mask.hpp"
#include "subcommands.hpp"

#include <opencv2/ftdsp/blur.hpp>

#include <cmath>

namespace command {
namespace {

constexpr double kMaxSigma = 2581, kDefaultFeather = 2;

//! The values that the module's blur holds for each pixel, at most.
constexpr size_t kBlurPlaneCount = 8;

//! The values that blurWithAlpha() holds for each pixel.
constexpr size_t kAlphaPlaneCount = 6;

//! Blurs one plane. Its arguments are the values and their validity.
using PlaneBlur = std::function<cv::Mat(const cv::Mat&, const cv::Mat&)>;

//! The distance that a pixel stands for: 1, or in map units the side of a square of its area at the raster's
//! center.
double getPixelLength(const Options& options, const WindowReader& input)
{
    if (!options.hasMapUnits)
        return 1;
    if (!options.sigma)
        throw std::invalid_argument("--map-units and --cell-size apply to --sigma, not to --iterations");
    const cv::Size size = input.getHeader().size;
    const cv::Matx22d jacobian =
        GroundScale(options, input).getJacobian({(size.width - 1) / 2., (size.height - 1) / 2.});
    const double length = std::sqrt(std::abs(cv::determinant(jacobian))), sigma = *options.sigma / length;
    const double width = cv::norm(jacobian.col(0)), height = cv::norm(jacobian.col(1));
    printResult(cv::format("sigma: %.9g pixels", sigma));
    if (std::abs(width - height) > 0.02 * length)
        printWarning(
            cv::format("%s: its pixels measure %.4g by %.4g, so sigma is %.4g along x and %.4g along y",
                       input.getFile().c_str(), width, height, sigma * width, sigma * height));
    return length;
}

double checkSigma(const char* name, double sigma)
{
    if (!(sigma <= kMaxSigma))
        throw std::invalid_argument(
            cv::format("%s is %g pixels; it must be 0 to %g", name, sigma, kMaxSigma));
    return sigma;
}

int getBorderType(const Options& options)
{
    return options.border.value_or(cv::BORDER_ISOLATED);
}

Wrapping getWrapping(const Options& options)
{
    return options.border == cv::BORDER_WRAP ? Wrapping::ByOperation : Wrapping::None;
}

WindowProgress getBandProgress(const WindowProgress& progress, size_t band, size_t bandCount)
{
    return [=](double fraction) { return progress((band + fraction) / bandCount); };
}

bool hasVaryingAlpha(const Window& window, int alphaIndex)
{
    RangeAccumulator range;
    if (alphaIndex >= 0)
        range.addValues(window.values[alphaIndex], window.visible);
    return range.low < range.high;
}

/** The mean of the colors weighted by alpha, so that a nearly transparent pixel contributes nearly nothing.
It is computed in double precision, because the division magnifies the error where alpha is small. */
cv::Mat blurWithAlpha(const cv::Mat& values, const cv::Mat& alpha, const cv::Mat& blurredAlpha,
                      const cv::Mat& usable, bool isPremultiplied, const PlaneBlur& blur)
{
    const cv::Mat colors = convertDepth(values, CV_64F);
    const cv::Mat weighted = isPremultiplied ? colors : cv::Mat(colors.mul(alpha));
    const cv::Mat blurred = blur(weighted, usable);
    cv::Mat result = blurred / blurredAlpha;
    if (isPremultiplied)
        result = result.mul(alpha);
    colors.copyTo(result, (blurred == weighted) & (blurredAlpha == alpha));
    if (!usable.empty())
        colors.copyTo(result, usable == 0);
    return convertDepth(result, getFloatDepth(values.depth()));
}

bool isColor(const BandHeader& band)
{
    return band.color == GCI_GrayIndex || (band.color >= GCI_RedBand && band.color <= GCI_BlueBand);
}

//! Blurs every band of a window except alpha.
struct WindowBlur
{
    const RasterHeader* header;
    std::optional<int> iterations;
    double sigma;
    int depth, borderType;
    bool isBleedExcluded;
    std::shared_ptr<MaskFile> mask;

    Window operator()(const Window& source, const WindowArea& area, const WindowProgress& progress) const
    {
        const cv::Mat weights = mask ? mask->readWeights(area.outer) : cv::Mat();
        const cv::Mat included = isBleedExcluded ? cv::Mat(weights > 0) : cv::Mat();
        const cv::Mat alpha = hasVaryingAlpha(source, header->alphaIndex)
                                  ? convertDepth(source.values[header->alphaIndex], CV_64F)
                                  : cv::Mat();
        cv::Mat blurredAlpha, alphaValid;
        Window result = source;
        for (size_t band = 0; band < source.values.size(); ++band)
        {
            if (std::cmp_equal(band, header->alphaIndex))
                continue;
            const WindowProgress bandProgress = getBandProgress(progress, band, source.values.size());
            const PlaneBlur blur = [&](const cv::Mat& values, const cv::Mat& valid) {
                cv::Mat blurred;
                if (iterations)
                    cv::ftdsp::maskAwareBlur(values, weights, blurred, *iterations, valid, bandProgress,
                                             borderType);
                else
                    cv::ftdsp::maskAwareGaussianBlur(values, weights, blurred, sigma, valid, bandProgress,
                                                     borderType);
                return blurred;
            };
            const cv::Mat usable = intersectMasks(source.getUsable(band), included);
            if (alpha.empty())
            {
                result.values[band] = blur(convertDepth(source.values[band], depth), usable);
                continue;
            }
            if (blurredAlpha.empty() || alphaValid.data != source.valid[band].data)
                blurredAlpha = blur(alpha, usable);
            alphaValid = source.valid[band];
            result.values[band] =
                blurWithAlpha(source.values[band], alpha, blurredAlpha, usable,
                              header->isPremultiplied && isColor(header->bands[band]), blur);
        }
        return result;
    }
};

} // namespace

Operation makeBlur(const Options& options, WindowReader& input, const Workspace& workspace)
{
    const RasterHeader& header = input.getHeader();
    const double sigma = checkSigma("--sigma", options.sigma.value_or(0) / getPixelLength(options, input));
    const int iterationCount = options.iterations.value_or(static_cast<int>(std::ceil(1.5 * sigma * sigma)));
    const auto mask =
        options.mask ? std::make_shared<MaskFile>(*options.mask, options, header, workspace) : nullptr;

    Operation operation;
    operation.header = header;
    operation.getPreviewInput = [&header](const Window& source) {
        return source.values[header.getFirstValueBand()];
    };
    if (iterationCount == 0)
    {
        operation.apply = [](const Window& source, const WindowArea&, const WindowProgress&) {
            return source;
        };
        return operation;
    }

    const int depth =
        options.depth == SampleType::Float64 ? CV_64F : getFloatDepth(getWorkingDepth(header.getType()));
    const bool hasAlpha = header.alphaIndex >= 0;
    const int blurDepth = hasAlpha ? CV_64F : depth;
    const size_t planeCount = kBlurPlaneCount + (hasAlpha ? kAlphaPlaneCount : 1);
    operation.requirements = {cv::ftdsp::maskAwareBlurReach(iterationCount, blurDepth), getWrapping(options),
                              planeCount * CV_ELEM_SIZE1(blurDepth) +
                                  header.bands.size() * CV_ELEM_SIZE1(depth)};
    if (mask)
    {
        operation.secondInput = mask->getReader();
        operation.requirements.pixelByteCount += mask->getReader()->getPixelByteCount() + 2 * sizeof(float);
    }
    for (BandHeader& band : operation.header.bands) // they describe classes, which a mean does not preserve
        if (std::exchange(band.attributeTable, nullptr))
            operation.header.omissions.emplace_back("the attribute table");
    operation.apply = WindowBlur{
        &header, options.iterations, sigma, depth, getBorderType(options), options.isBleedExcluded, mask};
    return operation;
}

Operation makeBlurMask(const Options& options, WindowReader& input, const Workspace& workspace)
{
    const RasterHeader& header = input.getHeader();
    const double pixelLength = getPixelLength(options, input);
    const double sigma = checkSigma("--sigma", options.sigma.value_or(0) / pixelLength);
    const double feather =
        checkSigma("--feather", options.feather ? *options.feather / pixelLength : kDefaultFeather);
    const SoftMaskDecoder decoder(input, workspace);
    const size_t firstBand = header.getFirstValueBand();
    if (decoder.isGray())
        decoder.checkScale(input.getFile(), firstBand);

    Operation operation;
    operation.kind = ResultKind::SoftMask;
    const std::vector<BandHeader> bands = listValueBands(header);
    operation.header = makeDerivedHeader(header, bands, header.getType());
    operation.header.metadata = header.metadata;
    for (size_t index = 0; index < bands.size(); ++index)
        operation.header.bands[index].nodata = header.hasJointNodata ? std::nullopt : bands[index].nodata;
    if (header.alphaIndex >= 0)
        operation.header.omissions.emplace_back("the alpha band");
    operation.requirements = {cv::ftdsp::getBlurMaskRadius(sigma, feather, CV_32F), getWrapping(options),
                              (kBlurPlaneCount + 4 + bands.size()) * sizeof(float)};
    operation.getPreviewInput = [=](const Window& source) { return decoder.decodeBand(source, firstBand); };
    operation.apply = [=, &header, borderType = getBorderType(options)](
                          const Window& source, const WindowArea&, const WindowProgress& progress) {
        Window result;
        for (size_t band = 0; band < source.values.size(); ++band)
        {
            if (std::cmp_equal(band, header.alphaIndex))
                continue;
            // A no-data value of 0 marks the unpainted area, at which the layer must fade.
            const cv::Mat valid = header.bands[band].nodata == 0 ? cv::Mat() : source.valid[band];
            cv::Mat blurred;
            cv::ftdsp::blurMask(decoder.decodeBand(source, band), blurred, sigma, feather, valid,
                                getBandProgress(progress, band, source.values.size()), borderType);
            result.addBand(blurred, source.valid[band]);
        }
        return result;
    };
    return operation;
}

} // namespace command
