// SPDX-License-Identifier: Apache-2.0

#include "raw_file.hpp"

#include "../terminal.hpp"
#include "raw_layout.hpp"
#include "strip_dataset.hpp"

#include <cstring>
#include <fstream>

namespace command {
namespace {

size_t getFileSize(const Path& file)
{
    std::error_code error;
    const size_t byteCount = std::filesystem::file_size(file, error);
    if (error)
        throw FileError(file, error.message());
    return byteCount;
}

std::ifstream openStream(const Path& file)
{
    std::ifstream stream(file, std::ios::binary);
    if (!stream)
        throw FileError(file, std::strerror(errno));
    return stream;
}

Page openLayout(const Path& file, const RawLayout& layout, const std::string& driver)
{
    const auto stream = std::make_shared<std::ifstream>(openStream(file));
    const auto decodeRow = [stream, layout](cv::Range rows, uchar* samples) {
        stream->seekg(static_cast<std::streamoff>(layout.getRowOffset(rows.start)));
        if (!stream->read(reinterpret_cast<char*>(samples),
                          static_cast<std::streamsize>(layout.getRowByteCount())))
            throw std::runtime_error(cv::format("row %d cannot be read", rows.start));
        layout.convertByteOrder(samples);
    };
    Page page;
    page.file = file;
    page.dataset = makeStripDataset(layout.size, std::vector(layout.bandCount, layout.type), 1, decodeRow);
    page.header = readHeader(*page.dataset);
    page.header.storage.driver = driver;
    page.header.storage.pfmScale = layout.pfmScale;
    for (int index = 0; index < layout.bandCount; ++index)
        page.header.bands[index].color =
            layout.bandCount == 1 ? GCI_GrayIndex : static_cast<GDALColorInterp>(GCI_RedBand + index);
    return page;
}

std::endian getByteOrder(const Format& format, std::endian requested)
{
    return format.driver == "RAW"       ? requested
           : format.driver == "SRTMHGT" ? std::endian::big
                                        : std::endian::little;
}

} // namespace

Page openHeaderless(const Path& file, const Format& format, const OpenOptions& options)
{
    const size_t byteCount = getFileSize(file);
    const SampleType type =
        format.types.size() > 1 ? inferRawType(byteCount, options.rawSize) : format.types.front();
    RawLayout layout = getHeaderlessLayout(file, byteCount, type, options.rawSize);
    layout.byteOrder = getByteOrder(format, options.rawByteOrder);
    if (options.rawSize.empty())
        printNote(cv::format("%s: assuming %dx%d pixels (%s, %s-endian); see --size and --byte-order",
                             file.c_str(), layout.size.width, layout.size.height,
                             describeType(type, 1).c_str(),
                             layout.byteOrder == std::endian::big ? "big" : "little"));
    Page page = openLayout(file, layout, format.driver);
    if (format.driver == "SRTMHGT")
    {
        page.header.bands[0].nodata = SHRT_MIN;
        page.header.bands[0].unit = "m";
    }
    return page;
}

Page openPfm(const Path& file)
{
    const size_t byteCount = getFileSize(file);
    std::string prefix(std::min<size_t>(byteCount, 256), '\0');
    openStream(file).read(prefix.data(), std::ssize(prefix));
    return openLayout(file, parsePfmHeader(file, prefix, byteCount), "PFM");
}

void writeRawFile(const Path& file, const Format& format, const RasterHeader& header, GDALDataset& pixels,
                  std::endian byteOrder)
{
    const RawLayout layout{.size = header.size,
                           .type = header.getType(),
                           .bandCount = pixels.GetRasterCount(),
                           .byteOrder = getByteOrder(format, byteOrder),
                           .isBottomUp = format.driver == "PFM",
                           .pfmScale = header.storage.pfmScale};
    std::ofstream stream(file, std::ios::binary);
    if (format.driver == "PFM")
        stream << formatPfmHeader(layout);
    const int width = layout.size.width, height = layout.size.height,
              sampleByteCount = getTraits(layout.type).byteCount;
    std::vector<uchar> row(layout.getRowByteCount());
    for (int index = 0; index < height && stream; ++index)
    {
        checkGdal(file, pixels.RasterIO(GF_Read, 0, layout.isBottomUp ? height - 1 - index : index, width, 1,
                                        row.data(), width, 1, getGdalType(layout.type), layout.bandCount,
                                        nullptr, sampleByteCount * layout.bandCount, 0, sampleByteCount,
                                        nullptr) == CE_None);
        layout.convertByteOrder(row.data());
        stream.write(reinterpret_cast<const char*>(row.data()), std::ssize(row));
        updateProgress((index + 1.) / height);
    }
    stream.close();
    if (!stream)
        throw FileError(file, std::strerror(errno));
}

} // namespace command
