// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_STENCIL_HOST_LAYOUT_HPP
#define OPENCV_FTDSP_STENCIL_HOST_LAYOUT_HPP

// How the host partitions a call: threads take stripes of rows, and all stages run on one band of a stripe
// while it is in the cache. Each intermediate plane is a ring of rows in the thread's scratch memory.

#include "../pipeline.hpp"

#include <optional>

namespace cv::ftdsp {

constexpr int kCacheLineBytes = 64, kMaxBlockRowCount = 8, kMaxBandRowCount = 64;

//! Which parts of the source rows the first stage reads from a copy that includes the extrapolated border.
enum class Staging : uchar
{
    None,
    Edges,
    WholeRows
};

//! The input of a stage, or the destinations.
struct PlaneSet
{
    Domain domain;
    int planeCount, channels;
    ptrdiff_t pixelBytes;

    // For intermediate planes only.
    int ringRowCount;
    size_t rowStep, planeBytes;
    size_t originOffset; //!< of the first row's pixel 0, in a thread's scratch memory
};

//! Bounds the row lists of a direct run, which are on the stack.
constexpr int kMaxDirectRadius = 8;

/** Returns the row ends if the call needs no HostLayout: one kernel goes from one source to one destination,
on one thread and without scratch memory. The call must not be in place. */
std::optional<RowEnds> planDirectRun(const Pipeline& pipeline, const StencilImages& images);

struct HostLayout
{
    //! Adds to the pipeline the copy stages that the call needs.
    HostLayout(Pipeline& pipeline, const StencilImages& images, bool inPlace);

    //! The stripes start at multiples of the row block.
    Range getStripeRows(size_t stripeIndex) const
    {
        const auto start = static_cast<int>(stripeIndex) * stripeRowCount;
        return {start, std::min(start + stripeRowCount, planes[0].domain.y.size)};
    }

    std::span<const Stage> stages;
    union
    {
        PlaneSet
            planes[Pipeline::kMaxStageCount + 1]; //!< a union member, so that the unused are not initialized
    };

    int workerCount = 1, stripeCount = 1, stripeRowCount, bandRowCount;
    bool justifiesWakeUp = false; //!< whether several workers gain even if the thread pool is asleep

    Staging staging = Staging::None;
    RowEnds ends; //!< that the first stage extrapolates itself, in place of staging
    int edgeElementCount = 0, edgePixelCount = 0; //!< at each end of a row
    int stagingRowCount = 0;
    size_t stagingStep = 0;

    // A thread's scratch memory holds three row lists, the staging buffer and the rings.
    size_t listLength = 0, stagingOffset, workerBytes;
    bool hasUnusedLanes = false; //!< whether a kernel reads elements that no stage writes

    size_t zeroRowBytes = 0, zeroRowOrigin = 0; //!< the row that BORDER_CONSTANT shares between threads
    size_t savedRowBytes = 0;                   //!< per row that an in-place call saves for another stripe

private:
    void addCopyStages(Pipeline& pipeline, const StencilImages& images, bool inPlace);
    void describePlanes(const Pipeline& pipeline, const StencilImages& images);
    void chooseStripes(bool inPlace);
    void layOutScratch();
};

} // namespace cv::ftdsp

#endif
