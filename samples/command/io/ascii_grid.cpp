// SPDX-License-Identifier: Apache-2.0

#include "ascii_grid.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <optional>
#include <sstream>
#include <utility>

namespace command {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF", kWhitespace = " \t\r\n";

struct GridSummary
{
    std::string header; //!< one key and its value on each line
    size_t valueOffset = 0, valueCount = 0;
    bool hasDecimals = false, needsFloat64 = false;
    bool isIrregular = false; //!< GDAL would not find the start of the header, or that of the values
};

bool isHeaderKey(std::string_view token)
{
    constexpr std::string_view kKeys[] = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                          "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    return std::ranges::count(kKeys, cv::toLowerCase(std::string(token))) > 0;
}

//! Accepts what GDAL reads correctly, which includes a decimal comma.
std::optional<double> parseValue(std::string token)
{
    if (token == "null")
        return NAN;
    std::ranges::replace(token, ',', '.');
    double value = 0;
    const char* end = token.data() + token.size();
    const auto result = std::from_chars(token.data() + token.starts_with('+'), end, value);
    return result.ptr == end && result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

//! `key` is that of a value in the header, and empty for a pixel.
void addValue(GridSummary& summary, const std::string& key, const std::string& token, double value)
{
    if (key.empty() || key == "nodata_value")
    {
        const bool isDecimal = token.find_first_not_of("+-0123456789") != std::string::npos;
        summary.hasDecimals |= isDecimal;
        summary.needsFloat64 |= !canHoldValue(isDecimal ? SampleType::Float32 : SampleType::Int32, value);
    }
    if (key.empty())
        ++summary.valueCount;
    else
        summary.header += key + " " + token + "\n";
}

GridSummary scanGrid(const Path& file)
{
    GridSummary summary;
    std::ifstream stream(file, std::ios::binary);
    std::string line, key;
    for (size_t lineNumber = 1, lineOffset = 0; std::getline(stream, line);
         ++lineNumber, lineOffset += line.size() + 1)
    {
        if (summary.valueCount == 0 && line.find_first_not_of(kWhitespace) == std::string::npos)
            summary.isIrregular = true;
        size_t end = lineNumber == 1 && line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
        for (size_t start = 0; (start = line.find_first_not_of(kWhitespace, end)) != std::string::npos;)
        {
            end = line.find_first_of(kWhitespace, start);
            const std::string token = line.substr(start, end - start);
            const bool isAfterHeaderValue = summary.valueCount == 0 && key.empty();
            if (isAfterHeaderValue && isHeaderKey(token))
            {
                summary.isIrregular |= start > 0;
                key = cv::toLowerCase(token);
                continue;
            }
            if ((summary.header.empty() && key.empty()) ||
                token == "\x1A") // not a grid, or the end mark of DOS
                return summary;
            const std::optional<double> value = parseValue(token);
            if (!value)
                throw FileError(
                    file, cv::format("line %zu: '%.40s' is not a number; values are separated by spaces",
                                     lineNumber, token.c_str()));
            if (isAfterHeaderValue)
            {
                summary.valueOffset = lineOffset + start;
                summary.isIrregular |=
                    (start == 0 && !std::isfinite(*value)) || start != line.find_first_not_of(kWhitespace);
            }
            addValue(summary, std::exchange(key, {}), token, *value);
        }
    }
    return summary;
}

//! Copies the grid, with a regular header, and its sidecars to GDAL's in-memory file system.
std::string writeRegularGrid(const Path& file, const GridSummary& summary)
{
    static int copyCount = 0;
    const Path copy = cv::format("/vsimem/grid%d.asc", copyCount++);
    std::ostringstream text;
    text << summary.header << ' '
         << std::ifstream(file, std::ios::binary)
                .seekg(static_cast<std::streamoff>(summary.valueOffset))
                .rdbuf();
    VSILFILE* stream = VSIFOpenL(copy.c_str(), "wb");
    VSIFWriteL(text.view().data(), 1, text.view().size(), stream);
    VSIFCloseL(stream);
    for (const char* extension : {".prj", ".PRJ", ".asc.aux.xml"})
        CPLCopyFile(Path(copy).replace_extension(extension).c_str(),
                    Path(file).replace_extension(extension).c_str());
    return copy;
}

} // namespace

GDALDatasetUniquePtr openAsciiGrid(const Path& file, bool keepsTextPrecision)
{
    const GridSummary summary = scanGrid(file);
    if (summary.header.empty())
        return nullptr;
    const bool isFloat64 = summary.needsFloat64 || (summary.hasDecimals && keepsTextPrecision);
    const char* const options[] = {isFloat64             ? "DATATYPE=Float64"
                                   : summary.hasDecimals ? "DATATYPE=Float32"
                                                         : "DATATYPE=Int32",
                                   nullptr};
    const char* const drivers[] = {"AAIGrid", nullptr};
    const std::string name = summary.isIrregular ? writeRegularGrid(file, summary) : file.string();
    GDALDatasetUniquePtr dataset(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER, drivers, options));
    if (!dataset)
        throw FileError(
            file, "the ASCII grid has no values, or its header lacks a positive ncols, nrows or cellsize");
    const int width = dataset->GetRasterXSize(), height = dataset->GetRasterYSize();
    if (summary.valueCount != static_cast<size_t>(width) * height)
        throw FileError(file, cv::format("the header declares %dx%d values, but %zu follow it", width, height,
                                         summary.valueCount));
    return dataset;
}

} // namespace command
