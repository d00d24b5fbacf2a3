// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_CREATION_OPTIONS_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_CREATION_OPTIONS_HPP

#include "formats.hpp"
#include "raster_header.hpp"

namespace command {

//! The options with which the GDAL driver `driver` stores `header` without loss, and as the input was stored.
CPLStringList getCreationOptions(const std::string& driver, const RasterHeader& header);

} // namespace command

#endif
