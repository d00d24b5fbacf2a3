// SPDX-License-Identifier: Apache-2.0

#include "devices.hpp"

#include "board.hpp"

#include <cstring>

namespace cv::ftdsp::kit {
namespace {

using m7002::kWordBytes;

constexpr uintptr_t kScalarModeStatus = 0x4014'0000;
constexpr uintptr_t kDmaParameterBase = 0x401A'0000, kDmaCompletion = 0x401B'FFD0, kDmaStart = 0x401B'FFF8;
constexpr int kCyclesPerTick = 16;

//! The parameter words of a DMA channel. A count word has a frame field above a 16-bit word count.
struct DmaParameters
{
    uint32_t control; //!< bits 31:28 and 27:24 extend the two addresses to 36 bits
    uint32_t mode;    //!< in a transposition, 0 selects elements of two words
    uint32_t src, srcCounts, dst, dstCounts, gaps, blockIndex;
};

m7002::DmaRequest decodeDmaParameters()
{
    constexpr uint32_t kTransposeFlag = 0x100;
    DmaParameters p;
    std::memcpy(&p, toPointer(kDmaParameterBase), sizeof(p));
    const uchar* src = toPointer(uintptr_t{p.control >> 28} << 32 | p.src);
    uchar* dst = toPointer(uintptr_t{p.control >> 24 & 0xF} << 32 | p.dst);
    const int frameField = static_cast<int>(p.srcCounts >> 16),
              wordCount = static_cast<int>(p.srcCounts & 0xFFFF);
    if (p.control & kTransposeFlag)
    {
        m7002::DmaRequest request = makeDmaRequest(src, dst, frameField, wordCount, 0);
        request.transposedElementBytes = p.mode == 0 ? 2 * kWordBytes : kWordBytes;
        return request;
    }
    if (p.srcCounts != p.dstCounts)
        CV_Error_(
            Error::StsNotImplemented,
            ("DMA with source counts 0x%08x and destination counts 0x%08x; only equal shapes are emulated",
             p.srcCounts, p.dstCounts));
    return makeDmaRequest(src, dst, frameField + 1, wordCount, p.gaps);
}

} // namespace

int64 Devices::Timer::getElapsedCycles() const
{
    return earlierCycles + (isRunning ? getBoard().getCycleCount() - resumedAt : 0);
}

uint32_t Devices::readRegister(uintptr_t address)
{
    for (size_t i = 0; i < std::size(timers_); ++i)
    {
        const Timer& timer = timers_[i];
        if (address == kTimerBases[i] + kTimerCountOffset)
            return static_cast<uint32_t>(timer.getElapsedCycles() / kCyclesPerTick %
                                         (int64{timer.period} + 1));
        if (address == kTimerBases[i] + kTimerPeriodOffset)
            return timer.period;
    }
    if (address == kDmaCompletion) // one read stands for the whole polling loop
    {
        m7002::dma_wait(pendingTransfer_);
        isTransferComplete_ |= std::exchange(pendingTransfer_, {}).number != 0;
        if (!isTransferComplete_)
            CV_Error(Error::StsError, "the program polls for DMA completion, but has started no transfer");
        return 1;
    }
    return address == kScalarModeStatus ? 0
                                        : *toPointer<uint32_t>(address); // a mode change completes at once
}

void Devices::writeRegister(uintptr_t address, uint32_t value)
{
    for (size_t i = 0; i < std::size(timers_); ++i)
    {
        Timer& timer = timers_[i];
        if (address == kTimerBases[i] + kTimerPeriodOffset)
            timer.period = value;
        if (address == kTimerBases[i] + kTimerControlOffset)
        {
            timer.earlierCycles = value == kTimerRestart ? 0 : timer.getElapsedCycles();
            timer.resumedAt = getBoard().getCycleCount();
            timer.isRunning = value == kTimerRestart || value == kTimerResume;
        }
    }
    if (address == kDmaCompletion && (value & 1))
        isTransferComplete_ = false;
    if (address == kDmaStart && value > 1)
        CV_Error_(Error::StsNotImplemented,
                  ("DMA start with channel mask 0x%x; only channel 0 is emulated", value));
    if (address == kDmaStart && value == 1)
        pendingTransfer_ = startDma(decodeDmaParameters());
}

m7002::Transfer startDma(const m7002::DmaRequest& request)
{
    Board& board = getBoard();
    const m7002::Transfer transfer = board.core.startTransfer(request); // no data moves until the wait
    for (const AddressRange& range : {request.getSourceRange(), request.getDestinationRange()})
        if (board.memory.getSpace(range.begin) != MemorySpace::Vector)
            board.memory.checkScalarRange(range, "DMA");
    return transfer;
}

m7002::DmaRequest makeDmaRequest(const void* src, void* dst, int rowCount, int wordsPerRow, uint32_t gaps)
{
    return m7002::DmaRequest::fromGaps(src, dst, rowCount, wordsPerRow, gaps & 0xFFFF, gaps >> 16);
}

} // namespace cv::ftdsp::kit
