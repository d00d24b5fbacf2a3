// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_M7002_CONVERSIONS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_M7002_CONVERSIONS_HPP

#include "../conversion_table.hpp"
#include "state.hpp"

namespace cv::ftdsp::mask_blur::m7002 {

/** Converts between the images and the planes on the chip.

DMA moves only aligned words. So scalar code repacks interleaved channels, CV_64F masks, unaligned rows and
images narrower than a block, and is charged for that. */
class Conversions
{
public:
    Conversions(Chip& chip, const BlurJob& job);

    //! The size of the planes, which may be wider than the image.
    Size getPlaneSize() const { return planeSize_; }

    //! Fills the weight, the sources, the ranges and the flags. Returns false if canceled.
    bool load(State& state, ProgressReporter& progress) const;

    //! Writes the destination from copy `copyIndex` of the values.
    void store(const State& state, int copyIndex, Recurrence recurrence) const;

private:
    class LoadStage;
    class StoreStage;

    bool isDmaReady(const Mat& image) const;
    Mat getDmaReadyChannel(const Mat& image, int channel) const;
    void chargeRepacking() const;

    TileGrid getBlockGrid() const { return {planeSize_, {kBlockWidth, kBlockHeight}}; }
    Rect getBlock(int64 index) const { return getBlockGrid().getTile(index); }

    Chip& chip_;
    const BlurJob& job_;
    Size planeSize_;
    Mat channels_[kMaxChannels], mask_, valid_;
    ConversionTable<float> table_{};
};

} // namespace cv::ftdsp::mask_blur::m7002

#endif
