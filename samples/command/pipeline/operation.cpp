// SPDX-License-Identifier: Apache-2.0

#include "operation.hpp"

namespace command {

RasterHeader makeDerivedHeader(const RasterHeader& input, const std::vector<BandHeader>& bands,
                               SampleType type)
{
    RasterHeader header = input;
    header.bands.clear();
    for (const BandHeader& source : bands)
    {
        BandHeader& band = header.bands.emplace_back();
        band.type = type;
        band.color = source.color == GCI_PaletteIndex ? GCI_GrayIndex : source.color;
        band.name = source.name;
    }
    header.alphaIndex = -1;
    header.hasJointNodata = header.isWhiteZero = header.isPremultiplied = false;
    std::erase_if(header.metadata,
                  [](const auto& entry) { return entry.first != "RPC" && entry.first != "GEOLOCATION"; });
    if (const auto items = input.metadata.find(""); items != input.metadata.end())
        if (const char* value = items->second.FetchNameValue(GDALMD_AREA_OR_POINT))
            header.metadata[""].SetNameValue(GDALMD_AREA_OR_POINT, value);
    std::erase(header.omissions, "the palette");
    if (header.storage.isLossy &&
        header.storage.driver != "JPEG") // a new quantity has no compression to keep
        header.storage.compression = header.exrHeader ? "ZIP" : "DEFLATE";
    return header;
}

std::vector<BandHeader> listValueBands(const RasterHeader& header)
{
    std::vector<BandHeader> bands = header.bands;
    if (header.alphaIndex >= 0)
        bands.erase(bands.begin() + header.alphaIndex);
    return bands;
}

} // namespace command
