// SPDX-License-Identifier: Apache-2.0

#include "creation_options.hpp"

#include <cmath>

namespace command {
namespace {

std::string chooseTiffCompression(const RasterHeader& header)
{
    const Storage& storage = header.storage;
    if (storage.driver != "GTiff")
        return getTraits(header.getType()).isFloat ? "NONE" : "LZW";
    if (storage.compression.empty())
        return "NONE";
    const std::string_view supported = getDriver("GTiff").GetMetadataItem(GDAL_DMD_CREATIONOPTIONLIST);
    const int bitCount = header.bands[0].packedBitCount;
    const bool fitsSamples =
        storage.compression.starts_with("CCITT") ? bitCount == 1 && header.bands.size() == 1
        : storage.compression.starts_with("LERC")
            ? bitCount == 0 && header.getType() != SampleType::Int64 && header.getType() != SampleType::UInt64
            : true;
    return !storage.isLossy && fitsSamples && supported.contains("<Value>" + storage.compression + "<")
               ? storage.compression
               : "DEFLATE";
}

//! Predictor 2 takes differences of whole samples, and 3 of the bytes of floats.
bool supportsPredictor(const RasterHeader& header)
{
    if (header.storage.predictor == "3")
        return getTraits(header.getType()).isFloat;
    return header.storage.predictor == "2" && header.bands[0].packedBitCount % 16 == 0;
}

CPLStringList getCommonTiffOptions(const RasterHeader& header)
{
    CPLStringList options;
    const std::string compression = chooseTiffCompression(header);
    options.SetNameValue("COMPRESS", compression.c_str()).SetNameValue("BIGTIFF", "IF_SAFER");
    if (compression != "NONE")
        options.SetNameValue("NUM_THREADS", std::to_string(cv::getNumThreads()).c_str());
    if (header.storage.isSparse)
        options.SetNameValue("SPARSE_OK", "YES");
    return options;
}

CPLStringList getTiffOptions(const RasterHeader& header)
{
    const Storage& storage = header.storage;
    const std::vector<BandHeader>& bands = header.bands;
    CPLStringList options = getCommonTiffOptions(header);
    if (const auto profile = header.metadata.find("COLOR_PROFILE"); profile != header.metadata.end())
        options.Assign(CSLMerge(options.StealList(), profile->second.List()));
    if (supportsPredictor(header))
        options.SetNameValue("PREDICTOR", storage.predictor.c_str());
    if (!storage.interleave.empty() && bands.size() > 1)
        options.SetNameValue("INTERLEAVE", storage.interleave.c_str());
    if (storage.isTiled)
        options.SetNameValue("TILED", "YES")
            .SetNameValue("BLOCKXSIZE", std::to_string(storage.blockSize.width).c_str())
            .SetNameValue("BLOCKYSIZE", std::to_string(storage.blockSize.height).c_str());
    if (bands[0].packedBitCount > 0)
        options.SetNameValue("NBITS", std::to_string(bands[0].packedBitCount).c_str());
    if (header.getType() == SampleType::Int8 && getGdalType(SampleType::Int8) == GDT_Byte)
        options.SetNameValue("PIXELTYPE", "SIGNEDBYTE");

    const bool isRgb = bands.size() >= 3 && bands[0].color == GCI_RedBand &&
                       bands[1].color == GCI_GreenBand && bands[2].color == GCI_BlueBand;
    const bool isCmyk = bands.size() >= 4 && bands[0].color == GCI_CyanBand;
    options.SetNameValue("PHOTOMETRIC", isRgb                ? "RGB"
                                        : isCmyk             ? "CMYK"
                                        : header.isWhiteZero ? "MINISWHITE"
                                        : bands[0].palette   ? "PALETTE"
                                                             : "MINISBLACK");
    if (const size_t firstExtra = isRgb ? 3 : 1; bands.size() > firstExtra && bands[firstExtra].isAlpha())
        options.SetNameValue("ALPHA", header.isPremultiplied ? "PREMULTIPLIED" : "YES");
    return options;
}

CPLStringList getCloudOptimizedOptions(const RasterHeader& header)
{
    CPLStringList options = getCommonTiffOptions(header);
    if (supportsPredictor(header))
        options.SetNameValue("PREDICTOR", header.storage.predictor == "3" ? "FLOATING_POINT" : "STANDARD");
    options.SetNameValue("BLOCKSIZE", std::to_string(header.storage.blockSize.width).c_str());
    options.SetNameValue("RESAMPLING", header.bands[0].palette ? "NEAREST" : "AVERAGE");
    if (const size_t overviewCount = header.storage.overviewFactors.size(); overviewCount > 0)
        options.SetNameValue("OVERVIEW_COUNT", std::to_string(overviewCount).c_str());
    else
        options.SetNameValue("OVERVIEWS", "NONE");
    return options;
}

//! 9 digits identify a float and 17 a double. 15 reproduce the decimals that an input grid had.
const char* chooseGridDigitCount(const RasterHeader& header)
{
    if (std::abs(header.bands[0].nodata.value_or(0)) > 1e30) // -FLT_MAX must not be rounded out of range
        return "17";
    return header.getType() == SampleType::Float32 ? "9" : header.storage.driver == "AAIGrid" ? "15" : "17";
}

} // namespace

CPLStringList getCreationOptions(const std::string& driver, const RasterHeader& header)
{
    if (driver == "GTiff")
        return getTiffOptions(header);
    if (driver == "COG")
        return getCloudOptimizedOptions(header);
    CPLStringList options;
    if (driver == "JPEG")
    {
        options.SetNameValue("QUALITY", "95");
        if (const auto items = header.metadata.find(""); items != header.metadata.end())
            options.SetNameValue("COMMENT", items->second.FetchNameValue("COMMENT"));
    }
    else if (driver == "AAIGrid")
        options.SetNameValue("SIGNIFICANT_DIGITS", chooseGridDigitCount(header));
    else if (driver == "PNG")
        options.SetNameValue("WRITE_METADATA_AS_TEXT", "YES").SetNameValue("ZLEVEL", "1");
    return options;
}

} // namespace command
