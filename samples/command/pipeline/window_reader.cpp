// SPDX-License-Identifier: Apache-2.0

#include "window_reader.hpp"

#include "nodata.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace command {
namespace {

RasterHeader selectBand(const Page& page, std::optional<int> band)
{
    RasterHeader header = page.header;
    if (!band)
        return header;
    if (*band > std::ssize(header.bands))
        throw FileError(page.file, cv::format("--band is %d, but it has %zu", *band, header.bands.size()));
    header.bands = {page.header.bands[*band - 1]};
    if (page.header.bands.size() > 1)
    {
        header.bands[0].color = GCI_GrayIndex;
        header.omissions.emplace_back("the other bands");
    }
    if (header.hasJointNodata) // one band does not tell whether the others have their no-data value
        header.bands[0].nodata.reset();
    header.hasJointNodata = false;
    return header;
}

std::vector<int> listBandNumbers(const RasterHeader& header, std::optional<int> band)
{
    std::vector<int> numbers(header.bands.size());
    std::iota(numbers.begin(), numbers.end(), band.value_or(1));
    return numbers;
}

//! Rows of red, green, blue and alpha, by index. The no-data index is transparent.
cv::Mat makeLookupTables(const BandHeader& band)
{
    cv::Mat tables(4, 256, CV_8U);
    for (int index = 0; index < tables.cols; ++index)
    {
        const short gray = band.palette || index == 0 ? 0 : 255;
        GDALColorEntry color = {gray, gray, gray, 255};
        if (band.palette)
            band.palette->GetColorEntryAsRGB(index, &color);
        for (int row = 0;
             const int component : {+color.c1, +color.c2, +color.c3, band.nodata == index ? 0 : +color.c4})
            tables.at<uchar>(row++, index) = static_cast<uchar>(component);
    }
    return tables;
}

template <class Integer>
cv::Mat convertExactValues(const cv::Mat& exactValues)
{
    cv::Mat values(exactValues.size(), CV_64F);
    for (int y = 0; y < values.rows; ++y)
        std::copy_n(exactValues.ptr<Integer>(y), values.cols, values.ptr<double>(y));
    return values;
}

cv::Mat dropIfAllValid(const cv::Mat& mask)
{
    return static_cast<size_t>(cv::countNonZero(mask)) == mask.total() ? cv::Mat() : mask;
}

} // namespace

WindowReader::WindowReader(Page page, const ReadOptions& options)
    : options_(options), header_(selectBand(page, options.band)),
      planes_(std::move(page), listBandNumbers(header_, options.band), header_.getType())
{
    header_.size = planes_.getSize();
    for (const int number : listBandNumbers(header_, options.band))
        sources_.push_back({.planeIndex = sources_.size(), .bandNumber = number, .lookupTable = {}});

    const BandHeader& first = header_.bands[0];
    if (options.decodesColors && header_.isWhiteZero && first.packedBitCount != 1)
        decodeWhiteZero();
    else if (options.decodesColors && header_.getType() == SampleType::UInt8 &&
             (first.palette || first.packedBitCount == 1))
        decodePalette();
    header_.isWhiteZero &= !options.decodesColors;

    for (int index = 0; index < std::ssize(header_.bands); ++index)
        if (header_.bands[index].isAlpha() && header_.bands.size() > 1 && !options.isAlphaData)
            header_.alphaIndex = index;
    checkNodataOption();
}

void WindowReader::decodeWhiteZero()
{
    BandHeader& band = header_.bands[0];
    band.palette.reset();
    band.color = GCI_GrayIndex;
    sources_[0].isInverted = band.type == SampleType::UInt8 || band.type == SampleType::UInt16;
    if (sources_[0].isInverted && band.nodata)
        band.nodata = band.getHighestValue() - *band.nodata;
}

void WindowReader::decodePalette()
{
    const BandHeader indices = header_.bands[0];
    const BandSource source = sources_[0];
    const cv::Mat tables = makeLookupTables(indices);
    const bool isGray =
        cv::countNonZero((tables.row(0) != tables.row(1)) | (tables.row(0) != tables.row(2))) == 0;
    const bool hasAlpha = cv::countNonZero(tables.row(3) != 255) > 0;
    header_.bands.erase(header_.bands.begin());
    sources_.erase(sources_.begin());
    for (int row = 3; row >= 0; --row)
    {
        if (row == 3 ? !hasAlpha : isGray && row > 0)
            continue;
        BandHeader band;
        band.color = isGray && row == 0 ? GCI_GrayIndex : static_cast<GDALColorInterp>(GCI_RedBand + row);
        band.maskBand = indices.maskBand;
        header_.bands.insert(header_.bands.begin(), band);
        sources_.insert(sources_.begin(), {source.planeIndex, source.bandNumber, tables.row(row)});
    }
    if (!isGray || indices.attributeTable || !indices.categoryNames.empty())
        header_.omissions.emplace_back("the palette");
}

void WindowReader::checkNodataOption() const
{
    const SampleType type = header_.getType();
    if (options_.nodata && !std::isnan(*options_.nodata) && !getTraits(type).isFloat &&
        !canHoldValue(type, *options_.nodata))
        throw FileError(getFile(), cv::format("--nodata %s cannot occur in it (%s)",
                                              formatSample(*options_.nodata).c_str(),
                                              describeType(type, header_.bands.size()).c_str()));
}

size_t WindowReader::getPixelByteCount() const
{
    constexpr size_t kMaskByteCount = 3; // validity, the mask band, and their intersection
    const size_t copyCount =
        planes_.getPage().orientation > 1 || getTraits(header_.getType()).byteCount == 8 ? 2 : 1;
    return header_.bands.size() *
           (copyCount * CV_ELEM_SIZE1(getWorkingDepth(header_.getType())) + kMaskByteCount);
}

Window WindowReader::read(cv::Rect area)
{
    const std::vector<cv::Mat> planes = planes_.readBands(area);
    const SampleType type = header_.getType();
    Window window;
    for (size_t index = 0; index < sources_.size(); ++index)
    {
        const BandSource& source = sources_[index];
        const cv::Mat& plane = planes[source.planeIndex];
        cv::Mat values;
        if (!source.lookupTable.empty())
            cv::LUT(plane, source.lookupTable, values);
        else if (source.isInverted)
            values = header_.bands[index].getFullScale() - plane;
        else if (type == SampleType::Int64 || type == SampleType::UInt64)
        {
            values = type == SampleType::Int64 ? convertExactValues<int64_t>(plane)
                                               : convertExactValues<uint64_t>(plane);
            window.exactValues.push_back(plane);
        }
        else
            values = plane;
        window.addBand(values, {});

        const MaskBand maskBand = header_.bands[index].maskBand;
        if (maskBand == MaskBand::PerDataset && index > 0 && header_.bands[0].maskBand == maskBand)
            window.maskBands[index] = window.maskBands[0];
        else if (maskBand != MaskBand::None)
            window.maskBands[index] = planes_.readMaskBand(area, source.bandNumber);
    }
    markNodata(window);
    return window;
}

//! Marks the pixels at which every value band has `value`, or else its own no-data value.
cv::Mat WindowReader::findJointNodata(const Window& window, std::optional<Sample> value) const
{
    cv::Mat matches;
    for (int index = 0; index < std::ssize(header_.bands); ++index)
        if (const BandHeader& band = header_.bands[index]; index != header_.alphaIndex)
            matches = intersectMasks(
                matches, findNodataPixels(window.values[index],
                                          window.exactValues.empty() ? cv::Mat() : window.exactValues[index],
                                          band.type, value.value_or(band.nodata.value_or(NAN))));
    return matches;
}

void WindowReader::markNodata(Window& window)
{
    cv::Mat jointValid;
    if (options_.nodata)
        jointValid = dropIfAllValid(~findJointNodata(window, options_.nodata));
    hasMatchedNodata_ |= !jointValid.empty();
    if (header_.hasJointNodata)
        jointValid = intersectMasks(jointValid, dropIfAllValid(~findJointNodata(window, std::nullopt)));

    for (int index = 0; index < std::ssize(header_.bands); ++index)
    {
        const BandHeader& band = header_.bands[index];
        if (index == header_.alphaIndex)
        {
            window.visible = dropIfAllValid(window.values[index] > 0);
            continue;
        }
        const cv::Mat exactValues = window.exactValues.empty() ? cv::Mat() : window.exactValues[index];
        cv::Mat& valid = window.valid[index];
        valid = findValidPixels(window.values[index], exactValues, band.type,
                                header_.hasJointNodata ? std::nullopt : band.nodata);
        valid = intersectMasks(valid, jointValid);
        if (!window.maskBands[index].empty())
            valid = intersectMasks(valid, dropIfAllValid(window.maskBands[index] != 0));
    }
}

} // namespace command
