// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_M7002_TILE_LAYOUT_HPP
#define OPENCV_FTDSP_STENCIL_M7002_TILE_LAYOUT_HPP

// How the chip partitions a call: each tile makes one DMA round trip, and all stages run on it in vector
// memory.

#include "../pipeline.hpp"

#include <optional>
#include <vector>

namespace cv::ftdsp::m7002 {

//! The width of every kernel's vectors.
constexpr int kVectorLanes = 64;

//! The input of a stage, or the output of the last one, for one tile.
struct TileBuffer
{
    //! Whether the elements must be widened to lanes before a kernel can read them at any offset.
    bool isNarrow() const { return depth != kBitDepth && CV_ELEM_SIZE1(depth) < 4; }

    Domain domain;
    int depth, planeCount, rowCount;
    size_t step;

    size_t getByteCount(size_t rowStep) const { return rowStep * rowCount * planeCount; }
};

struct TileLayout
{
    //! Returns none if the smallest tile does not fit in vector memory.
    static std::optional<TileLayout> choose(const Pipeline& pipeline, const StencilImages& images);

    TileLayout(const Pipeline& pipeline, const StencilImages& images, Size size);

    //! The source and the result are double-buffered.
    size_t getVectorMemoryBytes() const;

    std::span<const Stage> stages;
    int channels;
    Size tileSize;
    int blockRowCount = 1; //!< divides the height of every tile but the last, so that no kernel repeats rows

    std::vector<TileBuffer> buffers;
    int paddingElementCount; //!< before the first element that DMA loads, in every input's rows
    size_t laneStep;         //!< of an input's rows once they hold 32-bit lanes
    size_t widenedBytes = 0; //!< for the narrow input of the stage that is running
};

} // namespace cv::ftdsp::m7002

#endif
