// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_ASCII_GRID_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_ASCII_GRID_HPP

#include "gdal_support.hpp"

namespace command {

/** Opens an ESRI ASCII grid, or returns null if `file` does not start with the header of one.

GDAL's driver reads a word or a missing last value as 0, and ignores surplus values. So this first checks
every value and their count, and chooses the type from them: Int32, or for decimals Float32, or Float64 if
`keepsTextPrecision`. */
GDALDatasetUniquePtr openAsciiGrid(const Path& file, bool keepsTextPrecision);

} // namespace command

#endif
