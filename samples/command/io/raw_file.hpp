// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_RAW_FILE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_RAW_FILE_HPP

// Reads and writes headerless and PFM files.

#include "formats.hpp"
#include "page.hpp"

namespace command {

Page openHeaderless(const Path& file, const Format& format, const OpenOptions& options);

Page openPfm(const Path& file);

//! Writes `pixels` in `format`, which is PFM or headerless. `byteOrder` does not apply to PFM or .hgt.
void writeRawFile(const Path& file, const Format& format, const RasterHeader& header, GDALDataset& pixels,
                  std::endian byteOrder);

} // namespace command

#endif
