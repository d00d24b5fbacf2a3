// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_LOST_PROPERTIES_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_LOST_PROPERTIES_HPP

#include "raster_header.hpp"

namespace command {

//! Whether no term of the transforms moves a corner of a raster of `size` by more than `pixelTolerance`
//! pixels.
bool isSameTransform(const GeoTransform& expected, const GeoTransform& actual, cv::Size size,
                     double pixelTolerance);

//! Names each property of `expected` that `actual`, the header read back from the written file, lacks.
std::vector<std::string> listLostProperties(const RasterHeader& expected, const RasterHeader& actual);

} // namespace command

#endif
