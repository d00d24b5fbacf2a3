// SPDX-License-Identifier: Apache-2.0

#include "page.hpp"

#include "ascii_grid.hpp"
#include "exr_file.hpp"
#include "formats.hpp"
#include "picture_tags.hpp"
#include "raw_file.hpp"

#include <ImfTestFile.h>

namespace command {
namespace {

int countSubdatasets(GDALDataset& dataset)
{
    return CSLCount(dataset.GetMetadata("SUBDATASETS")) / 2; // a name and a description each
}

Page openWithGdal(const Path& file, const OpenOptions& options, int pageIndex)
{
    Page page;
    page.file = file;
    const auto openDataset = [&](const char* name) {
        clearGdalFailure();
        GDALDatasetUniquePtr dataset(GDALDataset::Open(name, GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
        if (!dataset)
            checkGdal(file, false);
        return dataset;
    };
    const Format* format = findFormat(file);
    page.dataset =
        format && format->driver == "AAIGrid" ? openAsciiGrid(file, options.keepsTextPrecision) : nullptr;
    if (!page.dataset)
        page.dataset = openDataset(file.c_str());

    const int subdatasetCount = countSubdatasets(*page.dataset);
    const auto getSubdatasetName = [&](int index) -> std::string {
        return CPLParseNameValue(page.dataset->GetMetadata("SUBDATASETS")[2 * index], nullptr);
    };
    if (page.dataset->GetRasterCount() == 0)
        throw FileError(file, subdatasetCount == 0
                                  ? "it has no raster band"
                                  : cv::format("it holds %d rasters; name one as the input, such as '%s'",
                                               subdatasetCount, getSubdatasetName(0).c_str()));
    int tiffDirectory = 0;
    if (std::string_view(page.dataset->GetDriverName()) == "GTiff")
    {
        checkGdal(file); // a damaged directory ends the list of pages
        page.pageCount = std::max(1, subdatasetCount);
        if (pageIndex > 0)
        {
            const std::string name = getSubdatasetName(pageIndex); // GTIFF_DIR:<directory from 1>:<file>
            tiffDirectory = std::stoi(name.substr(name.find(':') + 1)) - 1;
            page.dataset = openDataset(name.c_str());
        }
    }
    page.header = readHeader(*page.dataset);
    readPictureTags(page, tiffDirectory);
    clearGdalFailure(); // an unknown CRS or a malformed tag does not affect the pixels
    return page;
}

} // namespace

Page openPage(const Path& file, const OpenOptions& options, int pageIndex)
{
    std::error_code error;
    if (std::filesystem::is_regular_file(file, error) && std::filesystem::is_empty(file, error))
        throw FileError(file, "the file is empty");

    const Format* format = findFormat(file);
    const std::string driver = format ? format->driver : "";
    if (driver == "PFM")
        return openPfm(file);
    if (driver == "RAW" &&
        !std::filesystem::exists(Path(file).replace_extension(".hdr"), error)) // as in ENVI
        return openHeaderless(file, *format, options);
    // GDAL opens an .hgt file only if its name is that of an SRTM tile, which gives its position.
    if (const char* const drivers[] = {"SRTMHGT", nullptr};
        driver == "SRTMHGT" && !GDALIdentifyDriverEx(file.c_str(), GDAL_OF_RASTER, drivers, nullptr))
        return openHeaderless(file, *format, options);
    return Imf::isOpenExrFile(file.c_str()) ? openExr(file) : openWithGdal(file, options, pageIndex);
}

} // namespace command
