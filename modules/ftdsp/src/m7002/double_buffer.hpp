// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_DOUBLE_BUFFER_HPP
#define OPENCV_FTDSP_M7002_DOUBLE_BUFFER_HPP

#include "chip.hpp"

namespace cv::ftdsp::m7002 {

/** Processes tiles [first, last) with two sets of buffers, so that transfers overlap computation.

Each function takes a tile index and a set index (0 or 1). loadTile and storeTile queue transfers and return
the last one. The DMA queue is in order, so a set's previous store has completed when its next load has. */
template <class LoadTile, class ComputeTile, class StoreTile>
void runDoubleBuffered(int64 first, int64 last, LoadTile loadTile, ComputeTile computeTile,
                       StoreTile storeTile)
{
    if (first >= last)
        return;
    Transfer pendingLoad = loadTile(first, 0), pendingStore;
    int set = 0;
    for (int64 tile = first; tile < last; ++tile, set ^= 1)
    {
        const Transfer currentLoad = pendingLoad;
        if (tile + 1 < last)
            pendingLoad = loadTile(tile + 1, set ^ 1);
        dma_wait(currentLoad);
        computeTile(tile, set);
        pendingStore = storeTile(tile, set);
    }
    dma_wait(pendingStore);
}

} // namespace cv::ftdsp::m7002

#endif
