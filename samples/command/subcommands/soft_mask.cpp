// SPDX-License-Identifier: Apache-2.0

#include "soft_mask.hpp"

#include "../io/lost_properties.hpp"
#include "../terminal.hpp"

#include <opencv2/ftdsp/blur.hpp>

#include <algorithm>

namespace command {
namespace {

//! A weight below this gives a twentieth of the requested sigma.
constexpr double kNegligibleWeight = 0.05;

double getBandScale(const BandHeader& band, bool hasOnlyZeroAndOne)
{
    const int depth = getWorkingDepth(band.type);
    if (hasOnlyZeroAndOne || (band.packedBitCount == 0 && band.type != SampleType::Int8 && depth != CV_64F))
        return cv::ftdsp::getMaskScale(depth, hasOnlyZeroAndOne);
    return 1 / band.getFullScale(); // the type's maximum is not that of its working depth
}

std::shared_ptr<WindowReader> openMask(const Path& file, const Options& options, const RasterHeader& input)
{
    auto reader =
        std::make_shared<WindowReader>(openPage(file, {input.size, options.rawByteOrder}), ReadOptions());
    const RasterHeader& header = reader->getHeader();
    if (header.size != input.size)
        throw FileError(file, cv::format("the mask is %dx%d, but the image is %dx%d", header.size.width,
                                         header.size.height, input.size.width, input.size.height));
    if (header.transform && input.transform &&
        !isSameTransform(*input.transform, *header.transform, input.size, 0.5))
        printWarning(file.string() +
                     ": the mask's transform differs from the input's; it is applied pixel by pixel");
    return reader;
}

} // namespace

SoftMaskDecoder::SoftMaskDecoder(WindowReader& reader, const Workspace& workspace)
    : alphaIndex_(reader.getHeader().alphaIndex), isPremultiplied_(reader.getHeader().isPremultiplied),
      bands_(reader.getHeader().bands), ranges_(bands_.size()), isBinary_(bands_.size(), true)
{
    const size_t firstBand = reader.getHeader().getFirstValueBand();
    workspace.scanWindows(reader, {.pixelByteCount = 4}, [&](const Window& window, const WindowArea&) {
        for (size_t band = 0; band < bands_.size(); ++band)
        {
            const cv::Mat &values = window.values[band], usable = window.getUsable(band);
            ranges_[band].addValues(values, usable);
            if (isBinary_[band])
                isBinary_[band] =
                    cv::countNonZero(intersectMasks((values != 0) & (values != 1), usable)) == 0;
            if (isGray_ && band != firstBand && std::cmp_not_equal(band, alphaIndex_))
                isGray_ = cv::countNonZero(intersectMasks(values != window.values[firstBand], usable)) == 0;
        }
    });
    for (size_t band = 0; band < bands_.size(); ++band)
    {
        // A declared scale says what the values mean, as 0.01 does for percentages.
        const bool hasScale = bands_[band].scale != 1 && bands_[band].offset == 0;
        scales_.push_back(hasScale ? bands_[band].scale : getBandScale(bands_[band], isBinary_[band]));
    }
    if (alphaIndex_ >= 0 &&
        ranges_[alphaIndex_].high == UCHAR_MAX) // gdalwarp writes opaque as 255 in floats too
        scales_[alphaIndex_] = 1. / UCHAR_MAX;
}

cv::Mat SoftMaskDecoder::decodeBand(const Window& window, size_t band) const
{
    cv::Mat weights;
    window.values[band].convertTo(weights, CV_32F, scales_[band]);
    if (alphaIndex_ >= 0 && !isPremultiplied_)
    {
        cv::Mat alpha;
        window.values[alphaIndex_].convertTo(alpha, CV_32F, scales_[alphaIndex_]);
        weights = weights.mul(alpha);
    }
    if (const cv::Mat usable = window.getUsable(band); !usable.empty())
        weights.setTo(0, usable == 0);
    return weights;
}

void SoftMaskDecoder::checkScale(const Path& file, size_t band) const
{
    const double highest = ranges_[band].isEmpty() ? 0 : ranges_[band].high, white = 1 / scales_[band];
    const std::string prefix =
        file.string() + ": the mask's highest value is " + formatSample(highest, bands_[band].type);
    if (highest < kNegligibleWeight * white)
        printWarning(prefix + cv::format(" and white is %.10g, so it is almost entirely black", white));
    else if (highest > 2 * white && !isBinary_[band])
        printWarning(prefix + cv::format(", but every value from %.10g up is white", white));
}

MaskFile::MaskFile(const Path& file, const Options& options, const RasterHeader& input,
                   const Workspace& workspace)
    : reader_(openMask(file, options, input)), decoder_(*reader_, workspace),
      band_(reader_->getHeader().getFirstValueBand())
{
    if (!decoder_.isGray())
        throw FileError(file, "the bands of the mask differ; it must be gray");
    decoder_.checkScale(file, band_);
}

} // namespace command
