// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_RASTER_HEADER_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_RASTER_HEADER_HPP

// Everything about a raster except its pixels.

#include "gdal_support.hpp"

#include <opencv2/core.hpp>

#include <ImfForward.h>

#include <array>
#include <map>
#include <optional>

namespace command {

//! Items of the form KEY=VALUE, by GDAL metadata domain.
using Metadata = std::map<std::string, CPLStringList>;

//! GDAL's affine transform from (column, row) to map coordinates.
using GeoTransform = std::array<double, 6>;

enum class MaskBand : std::uint8_t
{
    None,
    PerDataset,
    PerBand
};

struct BandHeader
{
    SampleType type = SampleType::UInt8;
    int packedBitCount =
        0; //!< GDAL's NBITS, where it is below the type's width. 16 in Float32 is half precision
    GDALColorInterp color = GCI_Undefined;
    std::optional<Sample> nodata;
    MaskBand maskBand = MaskBand::None;
    double scale = 1, offset = 0;
    std::string name, unit;
    Metadata metadata;
    std::shared_ptr<GDALColorTable> palette;
    std::shared_ptr<GDALRasterAttributeTable> attributeTable;
    CPLStringList categoryNames;

    bool isAlpha() const { return color == GCI_AlphaBand; }

    //! The range of the type, narrowed by packedBitCount.
    Sample getLowestValue() const;
    Sample getHighestValue() const;

    //! The value that means white or opaque.
    double getFullScale() const;
};

//! How a file arranges its pixels.
struct Storage
{
    std::string driver; //!< GDAL's short name, or EXR, PFM or RAW
    std::string compression, predictor, interleave;
    cv::Size blockSize;
    bool isTiled = false, isSparse = false, isCloudOptimized = false;
    bool isLossy = false;      //!< encoding the pixels again would change them
    bool isSequential = false; //!< reading an earlier row decodes the file from its start
    bool hasSidecar = false;
    std::vector<int> overviewFactors;
    double pfmScale = 1;
};

struct RasterHeader
{
    cv::Size size;
    std::vector<BandHeader> bands;
    int alphaIndex = -1;         //!< the band that is applied as transparency, not processed as values
    bool hasJointNodata = false; //!< a pixel is no-data only if every band has its no-data value
    bool isPremultiplied = false;
    bool isWhiteZero = false;

    std::optional<GeoTransform> transform;
    std::shared_ptr<const OGRSpatialReference> crs; //!< of the transform, or else of the control points
    std::vector<GDAL_GCP> controlPoints;            //!< their strings belong to the input dataset
    Metadata metadata;
    std::shared_ptr<const Imf::Header> exrHeader;
    Storage storage;

    //! What the input has and this header lacks, as noun phrases for a message.
    std::vector<std::string> omissions;

    //! The narrowest type that holds every band.
    SampleType getType() const;
    size_t countValueBands() const;
    size_t getFirstValueBand() const { return alphaIndex == 0 ? 1 : 0; }
    bool isGeoreferenced() const;
};

RasterHeader readHeader(GDALDataset& dataset);

//! Sets all but the size, types and storage, which creation options fix.
void writeHeader(const RasterHeader& header, GDALDataset& dataset);

void writeMetadata(const Metadata& metadata, GDALMajorObject& object);

} // namespace command

#endif
