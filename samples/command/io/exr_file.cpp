// SPDX-License-Identifier: Apache-2.0

#include "exr_file.hpp"

#include "../terminal.hpp"
#include "strip_dataset.hpp"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfTiledOutputFile.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace command {
namespace {

constexpr int kStripHeight = 64;
constexpr int kSampleByteCount = 4; // a half is widened to float

struct StandardChannel
{
    std::string_view name;
    GDALColorInterp color;
};

constexpr std::array<StandardChannel, 5> kStandardChannels = {{{"R", GCI_RedBand},
                                                               {"G", GCI_GreenBand},
                                                               {"B", GCI_BlueBand},
                                                               {"Y", GCI_GrayIndex},
                                                               {"A", GCI_AlphaBand}}};

auto findStandardChannel(std::string_view name)
{
    return std::ranges::find(kStandardChannels, name, &StandardChannel::name);
}

std::string getCompressionName(Imf::Compression compression)
{
    constexpr std::array kNames = {"", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A", "DWAA", "DWAB"};
    return compression < std::ssize(kNames) ? kNames[compression] : std::to_string(compression);
}

bool isLossy(const Imf::Header& header)
{
    const Imf::Compression compression = header.compression();
    if (compression != Imf::PXR24_COMPRESSION)
        return compression >= Imf::B44_COMPRESSION && compression <= Imf::DWAB_COMPRESSION;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
        if (channel.channel().type == Imf::FLOAT)
            return true;
    return false;
}

std::vector<std::string> listChannels(const Path& file, const Imf::Header& header)
{
    std::vector<std::string> names;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
    {
        if (channel.channel().xSampling != 1 || channel.channel().ySampling != 1)
            throw FileError(
                file, cv::format("EXR channel %s is subsampled, which is not supported", channel.name()));
        names.emplace_back(channel.name());
    }
    if (names.empty())
        throw FileError(file, "it has no channel");
    std::ranges::stable_sort(names, {}, findStandardChannel);
    return names;
}

std::vector<std::string> chooseChannelNames(const RasterHeader& header)
{
    const size_t valueBandCount = header.countValueBands();
    const bool hasColors =
        std::ranges::count(header.bands, GCI_RedBand, &BandHeader::color) > 0 || header.exrHeader;
    std::vector<std::string> names;
    for (const BandHeader& band : header.bands)
    {
        const auto* standard = std::ranges::find(kStandardChannels, band.color, &StandardChannel::color);
        std::string name = band.isAlpha() ? "A" : band.name;
        if (name.empty() && valueBandCount == 3 && !hasColors && names.size() < 3)
            name = kStandardChannels[names.size()].name;
        else if (name.empty() && standard != kStandardChannels.end() && (hasColors || valueBandCount == 1))
            name = standard->name;
        else if (name.empty() && valueBandCount == 1)
            name = "Y";
        if (name.empty() || std::ranges::count(names, name) > 0)
            name = cv::format("band%05zu", names.size() + 1);
        names.push_back(name);
    }
    return names;
}

Imf::PixelType getPixelType(const BandHeader& band)
{
    return band.type == SampleType::UInt32 ? Imf::UINT : band.packedBitCount == 16 ? Imf::HALF : Imf::FLOAT;
}

Imath::Box2i getStripBox(const Imath::Box2i& dataWindow, cv::Range rows)
{
    return {{dataWindow.min.x, dataWindow.min.y + rows.start},
            {dataWindow.max.x, dataWindow.min.y + rows.end - 1}};
}

Imf::Header makeExrHeader(const RasterHeader& header, const std::vector<std::string>& names)
{
    Imf::Header result =
        header.exrHeader ? *header.exrHeader : Imf::Header(header.size.width, header.size.height);
    for (const char* staleAttribute : {"preview", "chunkCount"})
        result.erase(staleAttribute);
    result.lineOrder() = Imf::INCREASING_Y;
    result.channels() = {};
    for (size_t index = 0; index < names.size(); ++index)
        result.channels().insert(names[index], Imf::Channel(getPixelType(header.bands[index])));
    if (isLossy(result))
        result.compression() = Imf::ZIP_COMPRESSION;
    if (result.hasTileDescription())
        result.tileDescription().mode = Imf::ONE_LEVEL;
    return result;
}

//! Reads `rows` of one band into `samples`, and returns the slice over them.
Imf::Slice loadSlice(const Path& file, GDALRasterBand& band, Imf::PixelType type, cv::Range rows,
                     const Imath::Box2i& dataWindow, cv::Mat& samples)
{
    const int width = band.GetXSize();
    samples.create(rows.size(), width, CV_32F);
    checkGdal(file,
              band.RasterIO(GF_Read, 0, rows.start, width, rows.size(), samples.data, width, rows.size(),
                            type == Imf::UINT ? GDT_UInt32 : GDT_Float32, 0, 0, nullptr) == CE_None);
    for (size_t index = 0; type == Imf::HALF && index < samples.total(); ++index)
    {
        const uint16_t bits = Imath::half(samples.ptr<float>()[index]).bits();
        std::memcpy(samples.ptr<float>() + index, &bits, sizeof bits);
    }
    return Imf::Slice::Make(type, samples.data, getStripBox(dataWindow, rows), kSampleByteCount,
                            samples.step);
}

Page readExrHeader(const Path& file)
{
    const auto input = std::make_shared<Imf::MultiPartInputFile>(file.c_str());
    const Imf::Header& exrHeader = input->header(0);
    if (exrHeader.hasType() && Imf::isDeepData(exrHeader.type()))
        throw FileError(file, "it holds deep EXR data, which is not a raster");
    const std::vector<std::string> names = listChannels(file, exrHeader);
    std::vector<SampleType> types(names.size());
    std::ranges::transform(names, types.begin(), [&](const std::string& name) {
        return exrHeader.channels()[name].type == Imf::UINT ? SampleType::UInt32 : SampleType::Float32;
    });

    const Imath::Box2i dataWindow = exrHeader.dataWindow();
    const cv::Size size(dataWindow.size().x + 1, dataWindow.size().y + 1);
    const auto decodeStrip = [=](cv::Range rows, uchar* samples) {
        const size_t pixelByteCount = kSampleByteCount * names.size();
        const Imath::Box2i box = getStripBox(dataWindow, rows);
        Imf::FrameBuffer buffer;
        for (size_t index = 0; index < names.size(); ++index)
            buffer.insert(names[index],
                          Imf::Slice::Make(types[index] == SampleType::UInt32 ? Imf::UINT : Imf::FLOAT,
                                           samples + index * kSampleByteCount, box, pixelByteCount,
                                           pixelByteCount * size.width));
        Imf::InputPart part(*input, 0);
        part.setFrameBuffer(buffer);
        part.readPixels(box.min.y, box.max.y);
    };

    Page page;
    page.file = file;
    page.dataset = makeStripDataset(size, types, kStripHeight, decodeStrip);
    RasterHeader& header = page.header = readHeader(*page.dataset);
    for (size_t index = 0; index < names.size(); ++index)
    {
        BandHeader& band = header.bands[index];
        if (const auto* standard = findStandardChannel(names[index]); standard != kStandardChannels.end())
            band.color = standard->color;
        else
            band.name = names[index];
        band.packedBitCount = exrHeader.channels()[names[index]].type == Imf::HALF ? 16 : 0;
    }
    header.isPremultiplied = true;
    header.exrHeader = std::make_shared<Imf::Header>(exrHeader);
    header.storage.driver = "EXR";
    header.storage.compression = getCompressionName(exrHeader.compression());
    header.storage.isLossy = isLossy(exrHeader);
    if (input->parts() > 1)
        header.omissions.emplace_back("the EXR parts after the first");
    if (exrHeader.hasTileDescription() && exrHeader.tileDescription().mode != Imf::ONE_LEVEL)
        header.omissions.emplace_back("the mipmap levels");
    return page;
}

void writeStrips(const Path& file, Imf::OStream& stream, const RasterHeader& header, GDALDataset& pixels)
{
    const std::vector<std::string> names = chooseChannelNames(header);
    const Imf::Header exrHeader = makeExrHeader(header, names);
    std::optional<Imf::TiledOutputFile> tiledFile;
    std::optional<Imf::OutputFile> scanlineFile;
    if (exrHeader.hasTileDescription())
        tiledFile.emplace(stream, exrHeader);
    else
        scanlineFile.emplace(stream, exrHeader);

    const int height = header.size.height,
              stripHeight = tiledFile ? static_cast<int>(tiledFile->tileYSize()) : kStripHeight;
    std::vector<cv::Mat> samples(names.size());
    for (int row = 0; row < height; row += stripHeight)
    {
        const cv::Range rows(row, std::min(row + stripHeight, height));
        Imf::FrameBuffer buffer;
        for (int index = 0; index < std::ssize(names); ++index)
            buffer.insert(names[index],
                          loadSlice(file, *pixels.GetRasterBand(index + 1), getPixelType(header.bands[index]),
                                    rows, exrHeader.dataWindow(), samples[index]));
        if (tiledFile)
        {
            tiledFile->setFrameBuffer(buffer);
            tiledFile->writeTiles(0, tiledFile->numXTiles() - 1, row / stripHeight, row / stripHeight);
        }
        else if (scanlineFile)
        {
            scanlineFile->setFrameBuffer(buffer);
            scanlineFile->writePixels(rows.size());
        }
        updateProgress(1. * rows.end / height);
    }
}

} // namespace

Page openExr(const Path& file)
{
    try
    {
        Imf::setGlobalThreadCount(cv::getNumThreads());
        return readExrHeader(file);
    }
    catch (const Iex::BaseExc& error)
    {
        throw FileError(file, error.what());
    }
}

void writeExr(const Path& file, const RasterHeader& header, GDALDataset& pixels)
{
    // The stream is ours, because OpenEXR writes its offset table in a destructor and ignores errors there.
    std::ofstream stream(file, std::ios::binary);
    try
    {
        Imf::setGlobalThreadCount(cv::getNumThreads());
        Imf::StdOFStream exrStream(stream, file.c_str());
        writeStrips(file, exrStream, header, pixels);
    }
    catch (const Iex::BaseExc& error)
    {
        throw FileError(file, error.what());
    }
    stream.close();
    if (!stream)
        throw FileError(file, errno != 0 ? std::strerror(errno) : "the write was incomplete");
}

bool hasDistinctWindows(const Imf::Header& header)
{
    return header.dataWindow() != header.displayWindow();
}

} // namespace command
