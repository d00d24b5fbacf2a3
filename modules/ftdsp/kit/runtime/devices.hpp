// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_DEVICES_HPP
#define OPENCV_FTDSP_KIT_DEVICES_HPP

#include "board_memory.hpp"

#include "m7002/core.hpp"

namespace cv::ftdsp::kit {

constexpr uintptr_t kTimerBases[] = {0x401C'0000, 0x401D'0000};
constexpr uintptr_t kTimerControlOffset = 0, kTimerPeriodOffset = 4, kTimerCountOffset = 8;
constexpr uint32_t kTimerPause = 1, kTimerResume = 2, kTimerRestart = 3;

//! The memory-mapped registers of the timers, of DMA channel 0 and of the scalar memory's mode.
class Devices
{
public:
    //! Returns the value of the register. An address that is no register keeps the value that it was given.
    uint32_t readRegister(uintptr_t address);
    void writeRegister(uintptr_t address, uint32_t value);

private:
    struct Timer
    {
        int64 getElapsedCycles() const;

        uint32_t period = UINT32_MAX;
        bool isRunning = false;
        int64 resumedAt = 0, earlierCycles = 0;
    };

    Timer timers_[std::size(kTimerBases)];
    m7002::Transfer pendingTransfer_;
    bool isTransferComplete_ = false;
};

//! Checks both sides of a transfer against the memory map, and queues it.
m7002::Transfer startDma(const m7002::DmaRequest& request);

//! `gaps` has the source's gap in bytes in its low half, and the destination's in its high half.
m7002::DmaRequest makeDmaRequest(const void* src, void* dst, int rowCount, int wordsPerRow, uint32_t gaps);

} // namespace cv::ftdsp::kit

#endif
