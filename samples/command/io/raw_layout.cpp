// SPDX-License-Identifier: Apache-2.0

#include "raw_layout.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace command {
namespace {

//! Divides, because the product of an untrusted size and `pixelByteCount` can overflow.
bool matchesByteCount(cv::Size size, size_t pixelByteCount, size_t byteCount)
{
    return byteCount % pixelByteCount == 0 &&
           byteCount / pixelByteCount == static_cast<size_t>(size.width) * static_cast<size_t>(size.height);
}

cv::Size getNearestSquare(size_t pixelCount)
{
    const int side = static_cast<int>(std::clamp<double>(std::round(std::sqrt(pixelCount)), 1, INT_MAX));
    return {side, side};
}

//! Parses the next whitespace-separated token of `text`, and removes it.
template <class Number>
bool consumeNumber(std::string_view& text, Number& value)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(end - text.data());
    return error == std::errc() && text.find_first_of(" \t\r\n") == 0;
}

} // namespace

size_t RawLayout::getRowByteCount() const
{
    return static_cast<size_t>(size.width) * bandCount * getTraits(type).byteCount;
}

size_t RawLayout::getRowOffset(int row) const
{
    return headerByteCount + getRowByteCount() * (isBottomUp ? size.height - 1 - row : row);
}

void RawLayout::convertByteOrder(uchar* row) const
{
    if (byteOrder == std::endian::native)
        return;
    const int sampleByteCount = getTraits(type).byteCount;
    for (const uchar* end = row + getRowByteCount(); row < end; row += sampleByteCount)
        std::reverse(row, row + sampleByteCount);
}

RawLayout getHeaderlessLayout(const Path& file, size_t byteCount, SampleType type, cv::Size size)
{
    const size_t pixelByteCount = getTraits(type).byteCount;
    const RawLayout layout{.size = size.empty() ? getNearestSquare(byteCount / pixelByteCount) : size,
                           .type = type};
    if (matchesByteCount(layout.size, pixelByteCount, byteCount))
        return layout;
    if (size.empty())
        throw FileError(file, cv::format("%zu bytes are not a square of %zu-byte pixels; unless the file is "
                                         "truncated, pass --size WIDTHxHEIGHT",
                                         byteCount, pixelByteCount));
    throw FileError(file, cv::format("%zu bytes are not %dx%d pixels of %zu bytes", byteCount, size.width,
                                     size.height, pixelByteCount));
}

SampleType inferRawType(size_t byteCount, cv::Size size)
{
    if (size.empty())
    {
        // An 8-bit square with an even side has the byte count of a 32-bit square, so it needs --size.
        const cv::Size square = getNearestSquare(byteCount);
        return square.width % 2 == 1 && matchesByteCount(square, 1, byteCount) ? SampleType::UInt8
                                                                               : SampleType::UInt16;
    }
    for (const SampleType type : {SampleType::UInt8, SampleType::Float32})
        if (matchesByteCount(size, getTraits(type).byteCount, byteCount))
            return type;
    return SampleType::UInt16;
}

RawLayout parsePfmHeader(const Path& file, std::string_view prefix, size_t byteCount)
{
    if (!prefix.starts_with("Pf") && !prefix.starts_with("PF"))
        throw FileError(file, "it is not a PFM file: it starts with neither Pf nor PF");
    RawLayout layout{.size = {}, .bandCount = prefix[1] == 'F' ? 3 : 1, .isBottomUp = true};
    std::string_view rest = prefix.substr(2);
    double scale = 0;
    if (!consumeNumber(rest, layout.size.width) || !consumeNumber(rest, layout.size.height) ||
        !consumeNumber(rest, scale) || layout.size.empty() || !std::isnormal(scale))
        throw FileError(file, "the PFM header lacks a positive width, a positive height or a non-zero scale");
    layout.byteOrder = scale < 0 ? std::endian::little : std::endian::big;
    layout.pfmScale = std::abs(scale);

    // One whitespace character ends the header, but writers on Windows emit CR LF.
    for (const size_t terminatorLength : {1, rest.starts_with("\r\n") ? 2 : 1})
    {
        layout.headerByteCount = prefix.size() - rest.size() + terminatorLength;
        if (matchesByteCount(layout.size, sizeof(float) * layout.bandCount,
                             byteCount - layout.headerByteCount))
            return layout;
    }
    throw FileError(file,
                    cv::format("the PFM header declares %dx%d pixels of %zu bytes, but %zu bytes follow it",
                               layout.size.width, layout.size.height, sizeof(float) * layout.bandCount,
                               byteCount - layout.headerByteCount));
}

std::string formatPfmHeader(const RawLayout& layout)
{
    return cv::format("P%c\n%d %d\n%s%s\n", layout.bandCount == 3 ? 'F' : 'f', layout.size.width,
                      layout.size.height, layout.byteOrder == std::endian::little ? "-" : "",
                      formatSample(layout.pfmScale).c_str());
}

} // namespace command
