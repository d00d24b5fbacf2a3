// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_M7002_STATE_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_M7002_STATE_HPP

// What the stages of a blur on the chip share: the planes in DDR, and the progress reports.

#include "../../../dialect/m7002.hpp"
#include "../../../stencil/m7002/tiling.hpp"
#include "../planes.hpp"
#include "../progress.hpp"

namespace cv::ftdsp::mask_blur::m7002 {

using namespace ftdsp::m7002;

using FloatVector = ft_vector<float, kPreferredLanes<float>>;

//! The conversions work on blocks of this size.
constexpr int kBlockWidth = FloatVector::lanes, kBlockHeight = 48;

struct State
{
    //! Tiles read their neighbors' values and increments, so a pass reads one copy and writes the other.
    struct Channel
    {
        Mat source, values[2], increments[2];
        ValueRange range;
    };

    Mat weight;
    Channel channels[kMaxChannels];
    Mat_<uchar> isBlockActive; //!< whether a block holds a non-zero weight
    SourceFlags flags;
};

//! runOnCores() for all tiles, in as many runs as the progress reports need. Returns false if canceled.
template <class MakeStage>
bool runStage(Chip& chip, int64 tileCount, double tileWork, ProgressReporter& progress, MakeStage makeStage)
{
    for (int64 first = 0; first < tileCount;)
    {
        const auto count = static_cast<int64>(
            std::min<double>(static_cast<double>(tileCount - first),
                             std::max<double>(chip.cores(), progress.getMaxBatchWork() / tileWork)));
        runOnCores(chip, first, count, makeStage);
        first += count;
        if (!progress.advance(tileWork * static_cast<double>(count)))
            return false;
    }
    return true;
}

} // namespace cv::ftdsp::mask_blur::m7002

#endif
