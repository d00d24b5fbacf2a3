// SPDX-License-Identifier: Apache-2.0

#include "formats.hpp"

#include <opencv2/core.hpp>

#include <algorithm>

namespace command {
namespace {

const std::vector<Format>& getFormats()
{
    using enum SampleType;
    // clang-format off
    static const std::vector<Format> formats = {
        // extensions       driver     types                      band counts   no-data palette RGB order
        {{".tif", ".tiff"}, "GTiff",   {},                        {},           true,   true,   false},
        {{".png"},          "PNG",     {UInt8, UInt16},           {1, 2, 3, 4}, true,   true,   true},
        {{".jpg", ".jpeg"}, "JPEG",    {UInt8},                   {1, 3},       false,  false,  true},
        {{".exr"},          "EXR",     {Float32, UInt32},         {},           false,  false,  true},
        {{".pfm"},          "PFM",     {Float32},                 {1, 3},       false,  false,  true},
        {{".asc"},          "AAIGrid", {Int32, Float32, Float64}, {1},          true,   false,  false},
        {{".hgt"},          "SRTMHGT", {Int16},                   {1},          true,   false,  false},
        {{".r16"},          "RAW",     {UInt16},                  {1},          false,  false,  false},
        {{".r32"},          "RAW",     {Float32},                 {1},          false,  false,  false},
        {{".raw"},          "RAW",     {UInt16, UInt8, Float32},  {1},          false,  false,  false}};
    // clang-format on
    return formats;
}

} // namespace

bool Format::supportsBandCount(size_t bandCount) const
{
    return bandCounts.empty() || std::ranges::count(bandCounts, bandCount) > 0;
}

const Format* findFormat(const Path& file)
{
    const std::string extension = cv::toLowerCase(file.extension().string());
    for (const Format& format : getFormats())
        if (std::ranges::count(format.extensions, extension) > 0)
            return &format;
    return nullptr;
}

const Format& getOutputFormat(const Path& file)
{
    if (const Format* format = findFormat(file))
        return *format;
    std::string extensions;
    for (const Format& format : getFormats())
        extensions += " " + format.extensions.front();
    throw FileError(file, "the extension is not that of an output format; use one of" + extensions);
}

} // namespace command
