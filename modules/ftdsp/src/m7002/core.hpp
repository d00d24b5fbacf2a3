// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_CORE_HPP
#define OPENCV_FTDSP_M7002_CORE_HPP

#include "chip.hpp"
#include "local_memory.hpp"
#include "pipeline.hpp"

#include <deque>

namespace cv::ftdsp::m7002 {

//! A two-dimensional DMA transfer. A step is the distance in bytes between the starts of two rows.
struct DmaRequest
{
    //! A gap is the number of bytes skipped after the end of a row.
    static DmaRequest fromGaps(const void* src, void* dst, int rowCount, int wordsPerRow, size_t srcGap,
                               size_t dstGap)
    {
        const size_t rowBytes = static_cast<size_t>(wordsPerRow) * sizeof(uint32_t);
        return {.src = static_cast<const uchar*>(src),
                .dst = static_cast<uchar*>(dst),
                .rowCount = rowCount,
                .rowBytes = rowBytes,
                .srcStep = rowBytes + srcGap,
                .dstStep = rowBytes + dstGap};
    }

    AddressRange getSourceRange() const { return {src, (rowCount - 1) * srcStep + rowBytes}; }
    AddressRange getDestinationRange() const { return {dst, (rowCount - 1) * dstStep + rowBytes}; }

    const uchar* src;
    uchar* dst;
    int rowCount;
    size_t rowBytes, srcStep, dstStep;
    int transposedElementBytes = 0; //!< if not 0, dst is contiguous and receives the transposed matrix
};

//! A core's start of a transfer, or its wait for one.
struct DmaEvent
{
    int64 cycle;                 //!< excludes all earlier DMA stalls
    int64 awaitedTransferId = 0; //!< 0 if this event starts a transfer
    int64 busBytes = 0;          //!< the bytes of the started transfer, in whole bus beats
    bool readsDdr = false;
};

//! One core during a run. It executes the program and logs its DMA events, which CoreTimingModel then times.
class CV_EXPORTS Core
{
public:
    Core(LocalMemory& localMemory, const M7002Model& chipModel) : memory(localMemory), model(chipModel) {}

    //! Returns the core that the calling thread is running, or throws.
    static Core& getCurrent();

    //! Makes `core` the calling thread's current core, and returns the previous one. Either may be null.
    static Core* setCurrent(Core* core);

    //! Throws if the access is misaligned, is out of range, or races with a transfer.
    void checkVectorAccess(const AddressRange& range, Access access) const;

    //! Throws if a transfer that was not waited for writes the range, or reads a range that is stored to.
    void checkDmaRace(const AddressRange& range, Access access, const char* accessName) const;

    //! Throws if a transfer was not waited for.
    void checkDmaIdle() const;

    Transfer startTransfer(const DmaRequest& request);
    void waitForTransfer(Transfer transfer);

    LocalMemory& memory;
    const M7002Model model;
    InstructionPipeline pipeline;
    std::vector<DmaEvent> events;

private:
    std::deque<DmaRequest> pendingRequests_;
    int64 startedCount_ = 0;
};

} // namespace cv::ftdsp::m7002

#endif
