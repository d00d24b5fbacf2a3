// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_RAW_LAYOUT_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_RAW_LAYOUT_HPP

// Where the samples of a headerless or PFM file are. GDAL has a driver for neither.

#include "../file_error.hpp"
#include "sample_type.hpp"

#include <opencv2/core.hpp>

#include <bit>
#include <string_view>

namespace command {

struct RawLayout
{
    cv::Size size;
    SampleType type = SampleType::Float32;
    int bandCount = 1; //!< interleaved by pixel
    std::endian byteOrder = std::endian::little;
    bool isBottomUp = false;
    size_t headerByteCount = 0;
    double pfmScale = 1; //!< a unit that the samples are not multiplied by

    size_t getRowByteCount() const;
    size_t getRowOffset(int row) const;

    //! Converts one row between the file's byte order and the machine's.
    void convertByteOrder(uchar* row) const;
};

//! Checks that `byteCount` bytes are `size` pixels of `type`. An empty `size` means a square.
RawLayout getHeaderlessLayout(const Path& file, size_t byteCount, SampleType type, cv::Size size);

//! The type of a .raw file: 16 bits, unless `byteCount` and `size` fit only 8 or 32 bits.
SampleType inferRawType(size_t byteCount, cv::Size size);

//! `prefix` is the start of a PFM file of `byteCount` bytes.
RawLayout parsePfmHeader(const Path& file, std::string_view prefix, size_t byteCount);

std::string formatPfmHeader(const RawLayout& layout);

} // namespace command

#endif
