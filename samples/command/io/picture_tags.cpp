// SPDX-License-Identifier: Apache-2.0

#include "picture_tags.hpp"

#include <libexif/exif-data.h>
#include <png.h>
#include <tiffio.h>

#include <algorithm>
#include <cstdio>

namespace command {
namespace {

int ignoreTiffError(TIFF*, void*, const char*, const char*, va_list)
{
    return 1;
}

//! libtiff adds a missing ExtraSamples tag, and only this warning tells that the file had none.
int detectMissingExtraSamples(TIFF*, void* isMissing, const char*, const char* format, va_list)
{
    *static_cast<bool*>(isMissing) |= std::string_view(format).contains("ExtraSamples");
    return 1;
}

//! Private tags hold such things as Photoshop's layers and IPTC captions, and GDAL drops most of them.
void listPrivateTags(TIFF* tiff, std::vector<std::string>& omissions)
{
    constexpr uint32_t kFirstPrivateTag = 32768;
    // GeoTIFF's, GDAL's, the copyright, EXIF, GPS, the color profile, and Photoshop's editor state.
    constexpr uint32_t kExpectedTags[] = {33550, 33920, 33922, 34264, 34735, 34736, 34737, 42112, 42113,
                                          50674, 50844, 50908, 50909, 33432, 34665, 34853, 34675, 34377};
    for (int index = 0; index < TIFFGetTagListCount(tiff); ++index)
        if (const uint32_t tag = TIFFGetTagListEntry(tiff, index);
            tag >= kFirstPrivateTag && std::ranges::count(kExpectedTags, tag) == 0)
            omissions.push_back("TIFF tag " + std::to_string(tag));
}

void readTiffTags(Page& page, int directory)
{
    bool lacksExtraSamples = false;
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignoreTiffError, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), detectMissingExtraSamples, &lacksExtraSamples);
    // "c" leaves one large strip undivided, and "O" loads no strip offsets.
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
        TIFFOpenExt(page.file.c_str(), "rmcO", options.get()), TIFFClose);
    if (!tiff || (directory > 0 && !TIFFSetDirectory(tiff.get(), directory)))
        return; // one of GDAL's virtual paths

    RasterHeader& header = page.header;
    if (uint16_t orientation = 1; TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &orientation))
        page.orientation = orientation;
    uint16_t extraCount = 0, *extraKinds = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extraKinds))
        header.isPremultiplied = std::count(extraKinds, extraKinds + extraCount, EXTRASAMPLE_ASSOCALPHA) > 0;
    if (lacksExtraSamples && header.bands.size() == 4 && header.bands[0].color == GCI_RedBand)
        header.bands[3].color = GCI_AlphaBand; // OpenCV writes RGBA without that tag

    listPrivateTags(tiff.get(), header.omissions);
    header.storage.isTiled = TIFFIsTiled(tiff.get());
    // GDAL presents one large compressed strip as rows, which it can decode only in order.
    header.storage.isSequential = !header.storage.compression.empty() && !header.storage.isTiled &&
                                  TIFFNumberOfStrips(tiff.get()) <= header.bands.size();
}

int parseExifOrientation(const png_byte* bytes, size_t byteCount)
{
    std::vector<uchar> segment = {'E', 'x', 'i', 'f', 0, 0};
    std::copy_n(bytes, byteCount, std::back_inserter(segment));
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(segment.data(), static_cast<unsigned>(segment.size())), exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
}

//! libpng reports an error by longjmp, so this function holds no object with a destructor.
bool readPngInfo(png_structp png, png_infop info, FILE* stream)
{
    if (setjmp(png_jmpbuf(png))) // NOLINT(modernize-avoid-setjmp-longjmp)
        return false;
    png_init_io(png, stream);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, reinterpret_cast<png_const_bytep>("acTL"), 1);
    png_read_info(png, info);
    return true;
}

void readPngTags(Page& page)
{
    FILE* stream = std::fopen(page.file.c_str(), "rb");
    if (!stream)
        return;
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_structp failed, png_const_charp) { png_longjmp(failed, 1); },
        [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);
    if (readPngInfo(png, info, stream))
    {
        png_bytep exif = nullptr;
        if (png_uint_32 byteCount = 0; png_get_eXIf_1(png, info, &byteCount, &exif))
            page.orientation = parseExifOrientation(exif, byteCount);
        if (png_unknown_chunkp chunks = nullptr; png_get_unknown_chunks(png, info, &chunks) > 0)
            page.header.omissions.emplace_back("the animation");
    }
    png_destroy_read_struct(&png, &info, nullptr);
    std::fclose(stream);
}

} // namespace

void readPictureTags(Page& page, int tiffDirectory)
{
    if (const auto items = page.header.metadata.find(""); items != page.header.metadata.end())
        if (const char* value = items->second.FetchNameValue("EXIF_Orientation"))
        {
            page.orientation = static_cast<int>(CPLAtof(value));
            items->second.SetNameValue("EXIF_Orientation", "1"); // the output is upright
        }
    if (page.header.storage.driver == "GTiff")
        readTiffTags(page, tiffDirectory);
    else if (page.header.storage.driver == "PNG")
        readPngTags(page);

    // Georeferencing refers to the stored rows and columns, and GIS programs ignore the orientation.
    if (page.header.isGeoreferenced() || page.orientation < 1 || page.orientation > 8)
        page.orientation = 1;
}

} // namespace command
