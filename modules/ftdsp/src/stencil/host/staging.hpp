// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_HOST_STAGING_HPP
#define OPENCV_FTDSP_STENCIL_HOST_STAGING_HPP

// Runs the first stage on a source whose rows lack the pixels that it reads beyond their ends.

#include "layout.hpp"

namespace cv::ftdsp {

/** Runs `stage` on the part of the band that it can read in place, and then on staged copies of the rest.

`pixels` is the band's range of columns. `stagingRows` lists a row of the staging buffer for each source row.
*/
void runWithStaging(const Stage& stage, Band& band, Range pixels, const HostLayout& layout,
                    uchar* const* stagingRows);

} // namespace cv::ftdsp

#endif
