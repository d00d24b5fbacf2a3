// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_M7002_TILING_HPP
#define OPENCV_FTDSP_STENCIL_M7002_TILING_HPP

// What every driver on the chip shares: the grid of tiles, its division among the cores, and DMA of
// rectangles.

#include "../../m7002/double_buffer.hpp"

#include "opencv2/core.hpp"

namespace cv::ftdsp::m7002 {

//! DMA moves only aligned words of this size.
constexpr int kDmaAlignment = 4;

//! Partitions an image into tiles, which are numbered row by row.
class TileGrid
{
public:
    //! Only the last column and the last row of tiles may be smaller than tileSize.
    TileGrid(Size imageSize, Size tileSize)
        : TileGrid(imageSize, tileSize.width, tileSize.height, divUp(imageSize.height, tileSize.height))
    {}

    //! Divides the image's blocks of blockRowCount rows evenly among at most maxRowCount rows of tiles.
    TileGrid(Size imageSize, int tileWidth, int blockRowCount, int maxRowCount)
        : imageSize_(imageSize), tileWidth_(tileWidth), blockRowCount_(blockRowCount),
          blockCount_(divUp(imageSize.height, blockRowCount)),
          counts_(divUp(imageSize.width, tileWidth), std::min(blockCount_, maxRowCount))
    {}

    //! The numbers of columns and rows of tiles.
    Size getCounts() const { return counts_; }
    int64 getTileCount() const { return int64{counts_.width} * counts_.height; }

    Rect getTile(int64 index) const
    {
        const int left = static_cast<int>(index % counts_.width) * tileWidth_;
        const int top = getFirstRow(index / counts_.width), bottom = getFirstRow(index / counts_.width + 1);
        return {left, top, std::min(tileWidth_, imageSize_.width - left), bottom - top};
    }

private:
    int getFirstRow(int64 tileRow) const
    {
        return static_cast<int>(
            std::min<int64>(imageSize_.height, blockCount_ * tileRow / counts_.height * blockRowCount_));
    }

    Size imageSize_;
    int tileWidth_, blockRowCount_, blockCount_;
    Size counts_;
};

//! One core's buffers and its work on them. The arguments are those of runDoubleBuffered()'s functions.
template <class Worker>
concept TileWorker = requires(const Worker worker, int64 tileIndex, int setIndex) {
    { worker.load(tileIndex, setIndex) } -> std::same_as<Transfer>;
    worker.compute(tileIndex, setIndex);
    { worker.store(tileIndex, setIndex) } -> std::same_as<Transfer>;
};

//! Divides `count` tiles from index `first` evenly among the cores. Each core calls makeWorker() once.
template <class MakeWorker>
void runOnCores(Chip& chip, int64 first, int64 count, const MakeWorker& makeWorker)
{
    chip.run([&](int core) {
        const TileWorker auto worker = makeWorker();
        runDoubleBuffered(
            first + count * core / chip.cores(), first + count * (core + 1) / chip.cores(),
            [&](int64 tile, int set) { return worker.load(tile, set); },
            [&](int64 tile, int set) { worker.compute(tile, set); },
            [&](int64 tile, int set) { return worker.store(tile, set); });
    });
}

//! Whether every row of the image consists of aligned words.
inline bool isWordAligned(const Mat& image)
{
    return (reinterpret_cast<uintptr_t>(image.data) | image.step[0] | image.cols * image.elemSize()) %
               kDmaAlignment ==
           0;
}

//! Queues a transfer of `rect` of an image to vector memory.
inline Transfer startLoad(const Mat& image, const Rect& rect, void* buffer, size_t bufferStep)
{
    return dma_start_rectangle(image.ptr(rect.y, rect.x), image.step[0], buffer, bufferStep, rect.height,
                               rect.width * image.elemSize());
}

inline Transfer startStore(const void* buffer, size_t bufferStep, const Mat& image, const Rect& rect)
{
    return dma_start_rectangle(buffer, bufferStep, const_cast<uchar*>(image.ptr(rect.y, rect.x)),
                               image.step[0], rect.height, rect.width * image.elemSize());
}

} // namespace cv::ftdsp::m7002

#endif
