// SPDX-License-Identifier: Apache-2.0

#include "plane_reader.hpp"

#include "../terminal.hpp"
#include "window.hpp"

namespace command {
namespace {

//! An EXIF orientation: mirror the stored image, and then transpose it.
struct Orientation
{
    bool mirrorsX, mirrorsY, transposes;
};

Orientation getOrientation(int exifValue)
{
    constexpr Orientation kOrientations[] = {{false, false, false}, {true, false, false}, {true, true, false},
                                             {false, true, false},  {false, false, true}, {false, true, true},
                                             {true, true, true},    {true, false, true}};
    return kOrientations[exifValue - 1];
}

//! Splits [start, start + length) where it crosses a multiple of `period`, and calls visit(offset, wrapped
//! range).
void forEachWrappedRange(int start, int length, int period, const std::function<void(int, cv::Range)>& visit)
{
    for (int offset = 0; offset < length;)
    {
        const int wrappedStart = cv::borderInterpolate(start + offset, period, cv::BORDER_WRAP);
        const int count = std::min(length - offset, period - wrappedStart);
        visit(offset, {wrappedStart, wrappedStart + count});
        offset += count;
    }
}

} // namespace

PlaneReader::PlaneReader(Page page, std::vector<int> bandNumbers, SampleType type)
    : page_(std::move(page)), bandNumbers_(std::move(bandNumbers)), type_(type),
      blockSize_(page_.header.storage.blockSize)
{}

cv::Size PlaneReader::orientSize(cv::Size size) const
{
    return getOrientation(page_.orientation).transposes ? cv::Size(size.height, size.width) : size;
}

void PlaneReader::prepareForWindows(cv::Size windowSize, const PixelStoreFactory& stores)
{
    const cv::Size size = page_.header.size, window = orientSize(windowSize);
    const double blockRowByteCount =
        1. * size.width * blockSize_.height * bandNumbers_.size() * getTraits(type_).byteCount;
    const bool splitsBlocks =
        std::min(blockSize_.width, size.width) > 2LL * window.width ||
        (blockSize_.height > 2LL * window.height && blockRowByteCount > GDALGetCacheMax64() / 4.);
    if (store_ || window == size || !(page_.header.storage.isSequential || splitsBlocks))
        return;

    GDALDatasetUniquePtr store = stores.createStore(size, bandNumbers_.size(), type_);
    beginProgressStage(0.15);
    const cv::Size step(std::min(size.width, page_.header.storage.isTiled ? blockSize_.width : size.width),
                        page_.header.storage.isTiled ? blockSize_.height : std::min(blockSize_.height, 16));
    std::vector<uchar> samples(static_cast<size_t>(step.width) * step.height * bandNumbers_.size() *
                               getTraits(type_).byteCount);
    for (cv::Point corner; corner.y < size.height; corner.y += step.height)
        for (corner.x = 0; corner.x < size.width; corner.x += step.width)
        {
            const cv::Rect area = cv::Rect(corner, step) & cv::Rect({}, size);
            const auto transfer = [&](GDALDataset& dataset, GDALRWFlag direction, int* bandNumbers) {
                return dataset.RasterIO(direction, area.x, area.y, area.width, area.height, samples.data(),
                                        area.width, area.height, getGdalType(type_),
                                        static_cast<int>(bandNumbers_.size()), bandNumbers, 0, 0, 0,
                                        nullptr) == CE_None;
            };
            checkGdal(page_.file, transfer(*page_.dataset, GF_Read, bandNumbers_.data()));
            checkGdal(stores.getOutputPath(), transfer(*store, GF_Write, nullptr));
            updateProgress(1. * corner.y / size.height);
        }
    store->FlushCache();
    checkGdal(stores.getOutputPath());
    page_.dataset->FlushCache();
    store_ = std::move(store);
    store_->GetRasterBand(1)->GetBlockSize(&blockSize_.width, &blockSize_.height);
}

std::vector<cv::Mat> PlaneReader::readStored(cv::Rect area)
{
    const int bandCount = static_cast<int>(bandNumbers_.size()), depth = getWorkingDepth(type_);
    const bool isWidened = type_ == SampleType::Int32 || type_ == SampleType::UInt32;
    cv::Mat stack(area.height * bandCount, area.width, type_ == SampleType::Int8 ? CV_8S : depth);
    GDALDataset& dataset = store_ ? *store_ : *page_.dataset;
    checkGdal(page_.file,
              dataset.RasterIO(GF_Read, area.x, area.y, area.width, area.height, stack.data, area.width,
                               area.height, isWidened ? GDT_Float64 : getGdalType(type_), bandCount,
                               store_ ? nullptr : bandNumbers_.data(), 0, 0, 0, nullptr) == CE_None);
    // Later windows need few of these strips, and reusing their memory is faster than filling the cache.
    if (!store_ && !page_.header.storage.isSequential && area.width == page_.header.size.width &&
        blockSize_.height * 8LL <= area.height)
        dataset.FlushCache();
    stack = convertDepth(stack, depth);
    std::vector<cv::Mat> planes(bandCount);
    for (int index = 0; index < bandCount; ++index)
        planes[index] = stack.rowRange(index * area.height, (index + 1) * area.height);
    return planes;
}

std::vector<cv::Mat> PlaneReader::readUpright(cv::Rect area, const StoredReader& read) const
{
    const auto [mirrorsX, mirrorsY, transposes] = getOrientation(page_.orientation);
    cv::Rect stored = transposes ? cv::Rect(area.y, area.x, area.height, area.width) : area;
    if (mirrorsX)
        stored.x = page_.header.size.width - stored.br().x;
    if (mirrorsY)
        stored.y = page_.header.size.height - stored.br().y;
    std::vector<cv::Mat> planes = read(stored);
    for (cv::Mat& plane : planes)
    {
        if (mirrorsX || mirrorsY)
            cv::flip(plane, plane, mirrorsX && mirrorsY ? -1 : mirrorsX ? 1 : 0);
        if (transposes)
            plane = cv::Mat(plane.t());
    }
    return planes;
}

std::vector<cv::Mat> PlaneReader::readWrapped(cv::Rect area, const StoredReader& read) const
{
    const cv::Size size = getSize();
    if ((area & cv::Rect({}, size)) == area)
        return readUpright(area, read);
    std::vector<cv::Mat> planes;
    forEachWrappedRange(area.y, area.height, size.height, [&](int y, cv::Range rows) {
        forEachWrappedRange(area.x, area.width, size.width, [&](int x, cv::Range columns) {
            const std::vector<cv::Mat> parts =
                readUpright({columns.start, rows.start, columns.size(), rows.size()}, read);
            planes.resize(parts.size());
            for (size_t index = 0; index < parts.size(); ++index)
            {
                planes[index].create(area.size(), parts[index].type());
                parts[index].copyTo(planes[index](cv::Rect({x, y}, parts[index].size())));
            }
        });
    });
    return planes;
}

std::vector<cv::Mat> PlaneReader::readBands(cv::Rect area)
{
    return readWrapped(area, [this](cv::Rect stored) { return readStored(stored); });
}

cv::Mat PlaneReader::readMaskBand(cv::Rect area, int bandNumber)
{
    GDALRasterBand& band = *page_.dataset->GetRasterBand(bandNumber)->GetMaskBand();
    return readWrapped(area, [&](cv::Rect stored) {
        cv::Mat mask(stored.size(), CV_8U);
        checkGdal(page_.file,
                  band.RasterIO(GF_Read, stored.x, stored.y, stored.width, stored.height, mask.data,
                                stored.width, stored.height, GDT_Byte, 0, 0, nullptr) == CE_None);
        return std::vector{mask};
    })[0];
}

} // namespace command
