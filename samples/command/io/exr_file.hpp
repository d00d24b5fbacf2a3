// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_EXR_FILE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_EXR_FILE_HPP

// Reads and writes OpenEXR files. Each channel is a band, in the order R, G, B, Y, A, then the others by
// name.

#include "page.hpp"

namespace command {

Page openExr(const Path& file);

void writeExr(const Path& file, const RasterHeader& header, GDALDataset& pixels);

//! Whether the data window differs from the display window.
bool hasDistinctWindows(const Imf::Header& header);

} // namespace command

#endif
