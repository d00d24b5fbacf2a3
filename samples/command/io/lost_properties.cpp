// SPDX-License-Identifier: Apache-2.0

#include "lost_properties.hpp"

#include "exr_file.hpp"

#include <algorithm>
#include <cmath>

namespace command {
namespace {

//! Text formats round a number to 12 decimals or 15 digits.
bool isClose(Sample expected, Sample actual, double relativeTolerance = 1e-12)
{
    return expected == actual || (std::isnan(expected) && std::isnan(actual)) ||
           std::abs(expected - actual) <= 1e-12 + relativeTolerance * std::abs(expected);
}

bool isSameCrs(const OGRSpatialReference& expected, const OGRSpatialReference& actual)
{
    const char* const options[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                   "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS", nullptr};
    return expected.IsSame(&actual, options);
}

//! Compares keys only, because drivers reformat values. An XML or JSON domain is one item without a key.
void listLostMetadata(const Metadata& expected, const Metadata& actual, std::vector<std::string>& lost)
{
    for (const auto& [domain, items] : expected)
    {
        const auto found = actual.find(domain);
        if (found == actual.end() && !domain.empty())
            lost.push_back("the " + domain + " metadata");
        else if (!domain.contains(':'))
            for (int index = 0; index < items.size(); ++index)
            {
                const std::string key(items[index], std::strcspn(items[index], "="));
                if (found == actual.end() || found->second.FindName(key.c_str()) < 0)
                {
                    lost.push_back("metadata such as " + key);
                    break;
                }
            }
    }
}

} // namespace

bool isSameTransform(const GeoTransform& expected, const GeoTransform& actual, cv::Size size,
                     double pixelTolerance)
{
    const double tolerance = pixelTolerance * std::hypot(expected[1], expected[4]);
    const double extents[] = {1, 1. * size.width, 1. * size.height};
    for (size_t index = 0; index < expected.size(); ++index)
        if (std::abs(expected[index] - actual[index]) * extents[index % 3] > tolerance)
            return false;
    return true;
}

std::vector<std::string> listLostProperties(const RasterHeader& expected, const RasterHeader& actual)
{
    std::vector<std::string> lost;
    const auto require = [&](bool isKept, const std::string& property) {
        if (!isKept && std::ranges::find(lost, property) == lost.end())
            lost.push_back(property);
    };
    require(!expected.crs || (actual.crs && isSameCrs(*expected.crs, *actual.crs)), "the CRS");
    require(!expected.transform ||
                (actual.transform &&
                 isSameTransform(*expected.transform, *actual.transform, expected.size, 1e-3)),
            "the transform");
    require(expected.controlPoints.size() <= actual.controlPoints.size(), "the ground control points");
    require(!expected.exrHeader || actual.exrHeader || !hasDistinctWindows(*expected.exrHeader),
            "the EXR data and display windows");
    require(expected.isPremultiplied == actual.isPremultiplied ||
                expected.countValueBands() == expected.bands.size(),
            expected.isPremultiplied ? "premultiplied alpha" : "straight alpha");
    if (expected.storage.driver == actual.storage.driver)
    {
        require(expected.storage.compression == actual.storage.compression,
                "the " + expected.storage.compression + " compression");
        require(expected.storage.overviewFactors.size() <= actual.storage.overviewFactors.size(),
                "the overviews");
    }

    for (size_t index = 0; index < expected.bands.size(); ++index)
    {
        const BandHeader &band = expected.bands[index], &other = actual.bands.at(index);
        const bool isNodataKept =
            !band.nodata || std::isnan(*band.nodata) ||
            (other.nodata && isClose(*band.nodata, *other.nodata, getTraits(band.type).isFloat ? 1e-7 : 0));
        const bool isTyped = actual.storage.driver == "GTiff" || actual.storage.driver == "PNG";
        require(!isTyped || (band.type == other.type && band.packedBitCount == other.packedBitCount),
                "the sample type");
        require(isNodataKept, "the no-data value");
        require(band.maskBand == MaskBand::None || other.maskBand != MaskBand::None, "the mask band");
        require(band.isAlpha() == other.isAlpha(), cv::format("the role of band %zu", index + 1));
        require(isClose(band.scale, other.scale) && isClose(band.offset, other.offset),
                "the scale and offset");
        require(band.unit.empty() || band.unit == other.unit, "the unit");
        require(band.name.empty() || std::ranges::count(actual.bands, band.name, &BandHeader::name) > 0,
                "the band names");
        require(!band.palette || other.palette, "the palette");
        require(!band.attributeTable || other.attributeTable, "the attribute table");
        require(band.categoryNames.empty() || !other.categoryNames.empty(), "the category names");
        std::vector<std::string> lostItems;
        listLostMetadata(band.metadata, other.metadata, lostItems);
        require(lostItems.empty(), "the band metadata");
    }
    listLostMetadata(expected.metadata, actual.metadata, lost);
    return lost;
}

} // namespace command
