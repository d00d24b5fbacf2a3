// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_CANNY_HYSTERESIS_HPP
#define OPENCV_FTDSP_OPS_CANNY_HYSTERESIS_HPP

// Canny's last stage, on bitmaps of 64 pixels per word.

#include "../../stencil/run_stencil.hpp"

namespace cv::ftdsp {

//! The weak pixels (candidates that are no edges yet) and the edges.
class EdgeBitmaps
{
public:
    explicit EdgeBitmaps(Size size);

    //! The suppression stage writes these. It may leave any bits after the end of a row.
    ImageRows getWeakRows() { return {getWeakWords() + getRowIndex(0), wordStep_ * sizeof(uint64)}; }
    ImageRows getEdgeRows() { return {getEdgeWords() + getRowIndex(0), wordStep_ * sizeof(uint64)}; }

    /** Makes an edge of every weak pixel that is 8-connected to one, and writes the edges as 255 and all else
    as 0.

    A word is revisited only when a neighbor gains a pixel, so time and memory are linear in the area. */
    ScalarWork writeConnectedEdges(ImageRows dst, int threadCount);

private:
    class Propagator;

    uint64* getWeakWords() { return words_.data(); }
    uint64* getEdgeWords() { return words_.data() + words_.size() / 2; }

    //! Each row has a zero word on either side.
    ptrdiff_t getRowIndex(int y) const { return y * wordStep_ + 1; }

    void clearPadding(Range rows);
    void expandEdges(Range rows, ImageRows dst);

    Size size_;
    ptrdiff_t wordsPerRow_, wordStep_;
    AutoBuffer<uint64, 64> words_;
};

} // namespace cv::ftdsp

#endif
