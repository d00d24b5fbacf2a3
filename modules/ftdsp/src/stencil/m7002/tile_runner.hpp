// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_M7002_TILE_RUNNER_HPP
#define OPENCV_FTDSP_STENCIL_M7002_TILE_RUNNER_HPP

#include "tile_layout.hpp"

#include "../../m7002/chip.hpp"

namespace cv::ftdsp::m7002 {

/** Runs every stage on each tile, on all cores.

`sources` include their margins. Every row starts on a word, and may be accessed to the end of its last word.
*/
void runPipelineTiles(Chip& chip, const TileLayout& layout, const std::vector<Mat>& sources,
                      const std::vector<Mat>& destinations);

} // namespace cv::ftdsp::m7002

#endif
