// SPDX-License-Identifier: Apache-2.0

#include "strip_dataset.hpp"

namespace command {
namespace {

class StripDataset final : public GDALDataset
{
public:
    StripDataset(cv::Size size, const std::vector<SampleType>& bandTypes, int stripHeight,
                 StripDecoder decoder)
        : decoder_(std::move(decoder)), stripHeight_(std::min(stripHeight, size.height))
    {
        nRasterXSize = size.width;
        nRasterYSize = size.height;
        for (const SampleType type : bandTypes)
        {
            SetBand(nBands + 1, new Band(*this, getGdalType(type), pixelByteCount_));
            pixelByteCount_ += getTraits(type).byteCount;
        }
        GDALDataset::SetMetadataItem("INTERLEAVE", "PIXEL",
                                     "IMAGE_STRUCTURE"); // read all bands of a strip together
    }

private:
    class Band final : public GDALRasterBand
    {
    public:
        Band(StripDataset& dataset, GDALDataType type, int byteOffset)
            : dataset_(dataset), byteOffset_(byteOffset)
        {
            eDataType = type;
            nBlockXSize = dataset.nRasterXSize;
            nBlockYSize = dataset.stripHeight_;
        }

    private:
        CPLErr IReadBlock(int, int stripIndex, void* block) override
        {
            try
            {
                const uchar* samples = dataset_.loadStrip(stripIndex) + byteOffset_;
                GDALCopyWords64(samples, eDataType, dataset_.pixelByteCount_, block, eDataType,
                                GDALGetDataTypeSizeBytes(eDataType), GPtrDiff_t{nBlockXSize} * nBlockYSize);
                return CE_None;
            }
            catch (const std::exception& error)
            {
                CPLError(CE_Failure, CPLE_FileIO, "%s", error.what());
                return CE_Failure;
            }
        }

        StripDataset& dataset_;
        int byteOffset_;
    };

    const uchar* loadStrip(int index)
    {
        if (index != loadedIndex_)
        {
            samples_.resize(static_cast<size_t>(nRasterXSize) * stripHeight_ * pixelByteCount_);
            const int firstRow = index * stripHeight_;
            decoder_({firstRow, firstRow + std::min(stripHeight_, nRasterYSize - firstRow)}, samples_.data());
            loadedIndex_ = index;
        }
        return samples_.data();
    }

    StripDecoder decoder_;
    int stripHeight_, pixelByteCount_ = 0, loadedIndex_ = -1;
    std::vector<uchar> samples_;
};

} // namespace

GDALDatasetUniquePtr makeStripDataset(cv::Size size, const std::vector<SampleType>& bandTypes,
                                      int stripHeight, StripDecoder decoder)
{
    return GDALDatasetUniquePtr(new StripDataset(size, bandTypes, stripHeight, std::move(decoder)));
}

} // namespace command
