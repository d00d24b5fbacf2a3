// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_IO_PICTURE_TAGS_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_IO_PICTURE_TAGS_HPP

#include "page.hpp"

namespace command {

/** Adds to `page` what GDAL does not report about a TIFF, PNG or JPEG: the orientation, the kind of alpha,
the tiling, private tags, and animation. `tiffDirectory` is the index of the page's directory. */
void readPictureTags(Page& page, int tiffDirectory);

} // namespace command

#endif
