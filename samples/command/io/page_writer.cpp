// SPDX-License-Identifier: Apache-2.0

#include "page_writer.hpp"

#include "../terminal.hpp"
#include "creation_options.hpp"
#include "exr_file.hpp"
#include "lost_properties.hpp"
#include "raw_file.hpp"

#include <algorithm>
#include <fstream>

namespace command {
namespace {

//! GDAL ignores the result of closing a PNG, so a failure to write the last buffer shows only in the file.
void checkPngTrailer(const Path& file)
{
    constexpr std::string_view kTrailer = "IEND\xAE\x42\x60\x82";
    std::string trailer(kTrailer.size(), '\0');
    std::ifstream(file, std::ios::binary)
        .seekg(-std::ssize(trailer), std::ios::end)
        .read(trailer.data(), std::ssize(trailer));
    if (trailer != kTrailer)
        throw FileError(file, "the write was incomplete; the disk is full or the file is too large");
}

bool isWrittenMask(const BandHeader& band, size_t index)
{
    return band.maskBand == MaskBand::PerBand || (band.maskBand == MaskBand::PerDataset && index == 0);
}

} // namespace

PageWriter::PageWriter(const StagedFile& file, RasterHeader header, int pageIndex, std::endian rawByteOrder)
    : file_(file.getStagedPath()), format_(getOutputFormat(file_)), header_(std::move(header)),
      pageIndex_(pageIndex), rawByteOrder_(rawByteOrder)
{
    if (format_.driver != "GTiff" || header_.storage.isCloudOptimized)
        return;
    CPLStringList options = getCreationOptions("GTiff", header_);
    if (pageIndex > 0)
        options.SetNameValue("APPEND_SUBDATASET", "YES");
    tiff_.reset(getDriver("GTiff").Create(file_.c_str(), header_.size.width, header_.size.height,
                                          static_cast<int>(header_.bands.size()),
                                          getGdalType(header_.getType()), options.List()));
    checkGdal(file_, tiff_ != nullptr);
    RasterHeader properties = header_;
    properties.metadata.erase("COLOR_PROFILE"); // a TIFF takes it only as creation options
    writeHeader(properties, *tiff_);
    clearGdalFailure(); // finish() reports what GDAL rejected
    createMaskBands(*tiff_);
}

PageWriter::~PageWriter()
{
    if (tiff_) // do not fill in the unwritten blocks of a failed file
        tiff_->MarkSuppressOnClose();
}

cv::Size PageWriter::getBlockSize() const
{
    cv::Size size(1, 1);
    if (tiff_)
        tiff_->GetRasterBand(1)->GetBlockSize(&size.width, &size.height);
    return size;
}

void PageWriter::begin(cv::Size windowSize, const PixelStoreFactory& stores)
{
    const cv::Size blockSize = getBlockSize();
    const bool hasWholeBlocks =
        (windowSize.width == header_.size.width || windowSize.width % blockSize.width == 0) &&
        (windowSize.height == header_.size.height || windowSize.height % blockSize.height == 0);
    if (tiff_ && hasWholeBlocks)
        return;
    store_ = stores.createStore(header_.size, header_.bands.size(), header_.getType());
    createMaskBands(*store_);
}

void PageWriter::createMaskBands(GDALDataset& dataset) const
{
    if (header_.bands[0].maskBand == MaskBand::PerDataset)
    {
        checkGdal(file_, dataset.CreateMaskBand(GMF_PER_DATASET) == CE_None);
        return;
    }
    const CPLConfigOptionSetter useSidecar("GDAL_TIFF_INTERNAL_MASK", "NO",
                                           false); // a TIFF holds only one mask
    for (int index = 0; index < std::ssize(header_.bands); ++index)
        if (isWrittenMask(header_.bands[index], index))
            checkGdal(file_, dataset.GetRasterBand(index + 1)->CreateMaskBand(0) == CE_None);
}

void PageWriter::write(cv::Rect area, const cv::Mat& samples, const std::vector<cv::Mat>& maskBands)
{
    GDALDataset& dataset = store_ ? *store_ : *tiff_;
    const auto rowStep = static_cast<GSpacing>(samples.step[0]);
    checkGdal(file_,
              dataset.RasterIO(GF_Write, area.x, area.y, area.width, area.height, samples.data, area.width,
                               area.height, getGdalType(header_.getType()), dataset.GetRasterCount(), nullptr,
                               0, rowStep, rowStep * area.height, nullptr) == CE_None);
    for (int index = 0; index < dataset.GetRasterCount(); ++index)
    {
        GDALRasterBand& band = *dataset.GetRasterBand(index + 1);
        checkGdal(file_, store_ || band.FlushCache() == CE_None); // the blocks of a store may be incomplete
        if (!isWrittenMask(header_.bands[index], index))
            continue;
        const cv::Mat& mask = maskBands[index];
        checkGdal(file_,
                  band.GetMaskBand()->RasterIO(GF_Write, area.x, area.y, area.width, area.height, mask.data,
                                               area.width, area.height, GDT_Byte, 0,
                                               static_cast<GSpacing>(mask.step[0]), nullptr) == CE_None);
        checkGdal(file_, store_ || band.GetMaskBand()->FlushCache() == CE_None);
    }
}

std::vector<std::string> PageWriter::finish()
{
    if (tiff_)
        finishTiff();
    else if (format_.driver == "EXR")
        writeExr(file_, header_, *store_);
    else if (format_.driver == "RAW" || format_.driver == "PFM" || format_.driver == "SRTMHGT")
        writeRawFile(file_, format_, header_, *store_, rawByteOrder_);
    else
        copyStoreWithDriver(format_.driver == "GTiff" ? "COG" : format_.driver);
    store_.reset();
    checkGdal(file_);
    if (!needsSidecar())
        std::filesystem::remove(file_.string() + ".aux.xml");

    const Page written =
        openPage(file_, {.rawSize = header_.size, .rawByteOrder = rawByteOrder_}, pageIndex_);
    return listLostProperties(header_, written.header);
}

void PageWriter::finishTiff()
{
    if (store_)
    {
        checkGdal(file_, GDALDatasetCopyWholeRaster(store_.get(), tiff_.get(), nullptr, forwardGdalProgress,
                                                    nullptr) == CE_None);
        for (int index = 0; index < std::ssize(header_.bands); ++index)
            if (isWrittenMask(header_.bands[index], index))
                checkGdal(file_,
                          GDALRasterBandCopyWholeRaster(store_->GetRasterBand(index + 1)->GetMaskBand(),
                                                        tiff_->GetRasterBand(index + 1)->GetMaskBand(),
                                                        nullptr, nullptr, nullptr) == CE_None);
    }
    buildOverviews(*tiff_);
    tiff_.reset();
}

void PageWriter::copyStoreWithDriver(const std::string& driver)
{
    // A VRT holds any header, whatever the format of the store.
    const GDALDatasetUniquePtr source(
        getDriver("VRT").CreateCopy("", store_.get(), FALSE, nullptr, nullptr, nullptr));
    checkGdal(file_, source != nullptr);
    source->SetMetadata(nullptr);
    for (GDALRasterBand* band : source->GetBands())
    {
        band->SetColorInterpretation(GCI_Undefined);
        if (const int bitCount = header_.bands[0].packedBitCount; bitCount > 0)
            band->SetMetadataItem("NBITS", std::to_string(bitCount).c_str(), "IMAGE_STRUCTURE");
        if (header_.getType() == SampleType::Int8 && band->GetRasterDataType() == GDT_Byte)
            band->SetMetadataItem("PIXELTYPE", "SIGNEDBYTE", "IMAGE_STRUCTURE");
    }
    writeHeader(header_, *source);
    // GDAL writes the rows of an ASCII grid bottom-up unless a transform says that north is up.
    if (GeoTransform unit = {0, 1, 0, 1. * header_.size.height, 0, -1};
        driver == "AAIGrid" && !header_.transform)
        GDALSetGeoTransform(source.get(), unit.data());
    clearGdalFailure();

    CPLStringList options = getCreationOptions(driver, header_);
    const GDALDatasetUniquePtr result(getDriver(driver).CreateCopy(
        file_.c_str(), source.get(), FALSE, options.List(), forwardGdalProgress, nullptr));
    checkGdal(file_, result != nullptr);
    if (driver == "COG")
        return;
    if (driver == "PNG")
        checkPngTrailer(file_);
    if (needsSidecar())
        writeMetadata(header_.metadata, *result);
    if (header_.storage.driver == driver)
        buildOverviews(*result);
}

void PageWriter::buildOverviews(GDALDataset& dataset) const
{
    std::vector<int> factors = header_.storage.overviewFactors;
    const char* method = header_.bands[0].palette ? "NEAREST" : "AVERAGE";
    if (!factors.empty())
        checkGdal(file_,
                  GDALBuildOverviews(&dataset, method, static_cast<int>(factors.size()), factors.data(), 0,
                                     nullptr, forwardGdalProgress, nullptr) == CE_None);
}

//! GDAL puts whatever a format lacks in FILE.aux.xml. That suits GIS data, but not a photograph or an
//! engine's texture.
bool PageWriter::needsSidecar() const
{
    return format_.driver == "GTiff" || header_.isGeoreferenced() || header_.storage.hasSidecar;
}

} // namespace command
