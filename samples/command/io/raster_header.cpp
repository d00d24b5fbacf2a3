// SPDX-License-Identifier: Apache-2.0

#include "raster_header.hpp"

#include <gdal_pam.h>
#include <gdal_rat.h>

#include <algorithm>
#include <cmath>

namespace command {
namespace {

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> values)
{
    return std::ranges::find(values, text) != values.end();
}

std::string getStructureItem(GDALMajorObject& object, const char* key)
{
    const char* value = object.GetMetadataItem(key, "IMAGE_STRUCTURE");
    return value ? value : "";
}

//! Omits the items that describe the storage or the old pixel values, and those that restate a default.
Metadata readMetadata(GDALMajorObject& object)
{
    Metadata metadata;
    const CPLStringList domains(object.GetMetadataDomainList());
    for (int index = 0; index < domains.size(); ++index)
    {
        const char* domain = domains[index];
        if (isOneOf(domain, {"IMAGE_STRUCTURE", "SUBDATASETS", "DERIVED_SUBDATASETS", "xml:VRT",
                             "vrt_sources", "LocationInfo"}))
            continue;
        for (CSLConstList item = object.GetMetadata(domain); item && *item; ++item)
            if (const std::string_view text = *item; !text.starts_with("STATISTICS_") &&
                                                     !text.starts_with("NODATA_VALUES=") &&
                                                     text != "AREA_OR_POINT=Area" && !text.ends_with('='))
                metadata[domain].AddString(*item);
    }
    return metadata;
}

SampleType readType(GDALRasterBand& band)
{
    const GDALDataType gdalType = band.GetRasterDataType();
    if (getStructureItem(band, "PIXELTYPE") == "SIGNEDBYTE")
        return SampleType::Int8;
    for (int index = 0; index <= static_cast<int>(SampleType::Float64); ++index)
        if (getGdalType(static_cast<SampleType>(index)) == gdalType)
            return static_cast<SampleType>(index);
    if (GDALDataTypeIsComplex(gdalType))
        throw FileError(band.GetDataset()->GetDescription(),
                        cv::format("band %d has the complex type %s; only real types are supported",
                                   band.GetBand(), GDALGetDataTypeName(gdalType)));
    return SampleType::Float32; // Float16, from GDAL 3.11
}

std::optional<Sample> readNodata(GDALRasterBand& band, SampleType type)
{
    int isDeclared = FALSE;
    Sample value = 0;
    if (type == SampleType::Int64)
        value = band.GetNoDataValueAsInt64(&isDeclared);
    else if (type == SampleType::UInt64)
        value = band.GetNoDataValueAsUInt64(&isDeclared);
    else
        value = band.GetNoDataValue(&isDeclared);
    return isDeclared ? std::optional(value) : std::nullopt;
}

BandHeader readBandHeader(GDALRasterBand& band)
{
    BandHeader header;
    header.type = readType(band);
    const std::string bitCount = getStructureItem(band, "NBITS");
    if (!bitCount.empty() && std::stoi(bitCount) < 8 * getTraits(header.type).byteCount)
        header.packedBitCount = std::stoi(bitCount);
    header.color = band.GetColorInterpretation();
    header.nodata = readNodata(band, header.type);
    if (const int flags = band.GetMaskFlags(); !(flags & (GMF_ALL_VALID | GMF_ALPHA | GMF_NODATA)))
        header.maskBand = flags & GMF_PER_DATASET ? MaskBand::PerDataset : MaskBand::PerBand;
    header.scale = band.GetScale();
    header.offset = band.GetOffset();
    header.name = band.GetDescription();
    header.unit = band.GetUnitType();
    header.metadata = readMetadata(band);
    if (const GDALColorTable* palette = band.GetColorTable())
        header.palette.reset(palette->Clone());
    if (const GDALRasterAttributeTable* table = band.GetDefaultRAT(); table && table->GetRowCount() > 0)
        header.attributeTable.reset(table->Clone());
    header.categoryNames.Assign(CSLDuplicate(band.GetCategoryNames()));
    return header;
}

Storage readStorage(GDALDataset& dataset)
{
    Storage storage;
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    storage.driver = dataset.GetDriver() ? dataset.GetDriverName() : "";
    band.GetBlockSize(&storage.blockSize.width, &storage.blockSize.height);
    storage.isSequential = !isOneOf(storage.driver, {"", "GTiff", "VRT", "SRTMHGT", "ENVI", "EHdr", "HFA"});
    storage.isLossy = storage.driver == "JPEG";

    bool hasStoredOverviews = storage.driver == "GTiff"; // a JPEG reports overviews that it computes
    const CPLStringList files(dataset.GetFileList());
    for (int index = 1; index < files.size(); ++index)
    {
        storage.hasSidecar = true;
        hasStoredOverviews |= std::string_view(files[index]).ends_with(".ovr");
    }
    for (int index = 0; hasStoredOverviews && index < band.GetOverviewCount(); ++index)
        if (GDALRasterBand* overview = band.GetOverview(index))
            storage.overviewFactors.push_back(GDALComputeOvFactor(overview->GetXSize(), band.GetXSize(),
                                                                  overview->GetYSize(), band.GetYSize()));
    if (storage.driver != "GTiff")
        return storage;

    storage.compression = getStructureItem(dataset, "COMPRESSION");
    storage.predictor = getStructureItem(dataset, "PREDICTOR");
    storage.interleave = getStructureItem(dataset, "INTERLEAVE");
    storage.isCloudOptimized = getStructureItem(dataset, "LAYOUT") == "COG";
    storage.isLossy = storage.compression.contains("JPEG") || isOneOf(storage.compression, {"WEBP", "JXL"});
    storage.isSparse =
        band.GetDataCoverageStatus(0, 0, band.GetXSize(), band.GetYSize(), GDAL_DATA_COVERAGE_STATUS_EMPTY) &
        GDAL_DATA_COVERAGE_STATUS_EMPTY;
    return storage;
}

void writeNodata(const RasterHeader& header, const BandHeader& bandHeader, GDALRasterBand& band)
{
    if (!bandHeader.nodata)
        return;
    const Sample value = *bandHeader.nodata;
    const bool isUniform = std::ranges::all_of(header.bands, [&](const BandHeader& other) {
        return other.nodata ? *other.nodata == value || (std::isnan(*other.nodata) && std::isnan(value))
                            : other.isAlpha();
    });
    auto* sidecarBand = dynamic_cast<GDALPamRasterBand*>(&band);
    if (bandHeader.type == SampleType::Int64)
        band.SetNoDataValueAsInt64(static_cast<int64_t>(value));
    else if (bandHeader.type == SampleType::UInt64)
        band.SetNoDataValueAsUInt64(static_cast<uint64_t>(value));
    else if (!isUniform && sidecarBand && band.GetDataset()->GetDriver() == &getDriver("GTiff"))
        sidecarBand->GDALPamRasterBand::SetNoDataValue(
            static_cast<double>(value)); // a TIFF has one tag for all bands
    else
        band.SetNoDataValue(static_cast<double>(value));
}

void writeBandHeader(const BandHeader& header, bool writesPalette, GDALRasterBand& band)
{
    if (header.palette && writesPalette)
        band.SetColorTable(header.palette.get());
    else if (header.color != GCI_Undefined && header.color != band.GetColorInterpretation())
        band.SetColorInterpretation(header.color);
    if (header.scale != 1 || header.offset != 0)
    {
        band.SetScale(header.scale);
        band.SetOffset(header.offset);
    }
    if (!header.name.empty())
        band.SetDescription(header.name.c_str());
    if (!header.unit.empty())
        band.SetUnitType(header.unit.c_str());
    if (header.attributeTable)
        band.SetDefaultRAT(header.attributeTable.get());
    if (!header.categoryNames.empty())
        band.SetCategoryNames(CPLStringList(header.categoryNames).List());
    writeMetadata(header.metadata, band);
}

} // namespace

Sample BandHeader::getLowestValue() const
{
    const SampleTraits traits = getTraits(type);
    return traits.isFloat && packedBitCount == 16 ? -getHighestValue() : traits.lowest;
}

Sample BandHeader::getHighestValue() const
{
    constexpr Sample kHighestHalf = 65504;
    const SampleTraits traits = getTraits(type);
    if (traits.isFloat)
        return packedBitCount == 16 ? kHighestHalf : traits.highest;
    return packedBitCount > 0 && traits.lowest == 0 ? std::ldexp(1.L, packedBitCount) - 1 : traits.highest;
}

double BandHeader::getFullScale() const
{
    return getTraits(type).isFloat ? 1 : static_cast<double>(getHighestValue());
}

SampleType RasterHeader::getType() const
{
    SampleType type = bands.front().type;
    for (const BandHeader& band : bands)
        type = getCommonType(type, band.type);
    return type;
}

size_t RasterHeader::countValueBands() const
{
    return bands.size() - std::ranges::count_if(bands, &BandHeader::isAlpha);
}

bool RasterHeader::isGeoreferenced() const
{
    return transform || crs || !controlPoints.empty() || metadata.contains("RPC");
}

RasterHeader readHeader(GDALDataset& dataset)
{
    RasterHeader header;
    header.size = {dataset.GetRasterXSize(), dataset.GetRasterYSize()};
    for (GDALRasterBand* band : dataset.GetBands())
        header.bands.push_back(readBandHeader(*band));
    const CPLStringList jointValues(CSLTokenizeString(dataset.GetMetadataItem("NODATA_VALUES")));
    header.hasJointNodata = jointValues.size() == dataset.GetRasterCount();
    for (int index = 0; header.hasJointNodata && index < jointValues.size(); ++index)
        header.bands[index].nodata = CPLAtof(jointValues[index]);
    header.isWhiteZero = getStructureItem(dataset, "MINISWHITE") == "YES";

    if (GeoTransform transform; GDALGetGeoTransform(&dataset, transform.data()) == CE_None)
        header.transform = transform;
    else
        header.controlPoints.assign(dataset.GetGCPs(), dataset.GetGCPs() + dataset.GetGCPCount());
    const OGRSpatialReference* crs =
        header.controlPoints.empty() ? dataset.GetSpatialRef() : dataset.GetGCPSpatialRef();
    if (crs && !crs->IsEmpty())
        header.crs = std::make_shared<OGRSpatialReference>(*crs);
    if (header.transform && dataset.GetGCPCount() > 0)
        header.omissions.emplace_back("the ground control points");
    if (const std::string space = getStructureItem(dataset, "SOURCE_COLOR_SPACE");
        !space.empty() && space != "YCbCr")
        header.omissions.push_back("the " + space + " color space"); // GDAL converts it to RGB
    header.metadata = readMetadata(dataset);
    header.storage = readStorage(dataset);
    return header;
}

void writeHeader(const RasterHeader& header, GDALDataset& dataset)
{
    if (header.transform)
        GDALSetGeoTransform(&dataset, GeoTransform(*header.transform).data());
    if (!header.controlPoints.empty())
        dataset.SetGCPs(static_cast<int>(header.controlPoints.size()), header.controlPoints.data(),
                        header.crs.get());
    else if (header.crs)
        dataset.SetSpatialRef(header.crs.get());
    writeMetadata(header.metadata, dataset);

    std::string jointValues;
    for (int index = 0; const BandHeader& bandHeader : header.bands)
    {
        GDALRasterBand& band = *dataset.GetRasterBand(++index);
        writeBandHeader(bandHeader, !header.isWhiteZero, band); // GDAL derives that palette from PHOTOMETRIC
        if (header.hasJointNodata)
            jointValues += (index > 1 ? " " : "") + formatSample(bandHeader.nodata.value_or(0));
        else
            writeNodata(header, bandHeader, band);
    }
    if (header.hasJointNodata)
        dataset.SetMetadataItem("NODATA_VALUES", jointValues.c_str());
}

void writeMetadata(const Metadata& metadata, GDALMajorObject& object)
{
    for (const auto& [domain, items] : metadata)
        object.SetMetadata(CPLStringList(items).List(), domain.c_str());
}

} // namespace command
