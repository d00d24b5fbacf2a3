// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_PAGE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_PAGE_HPP

#include "raster_header.hpp"

#include <bit>

namespace command {

//! One raster of an open file. Only a TIFF has more than one.
struct Page
{
    Path file;
    GDALDatasetUniquePtr dataset;
    RasterHeader header;
    int orientation = 1; //!< the EXIF value: 1 is upright, and 5 to 8 exchange rows and columns
    int pageCount = 1;
};

struct OpenOptions
{
    cv::Size rawSize; //!< of a headerless file; empty means a square
    std::endian rawByteOrder = std::endian::little;
    bool keepsTextPrecision = false; //!< read the decimals of an .asc file as Float64, not Float32
};

Page openPage(const Path& file, const OpenOptions& options, int pageIndex = 0);

} // namespace command

#endif
