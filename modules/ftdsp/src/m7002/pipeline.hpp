// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_PIPELINE_HPP
#define OPENCV_FTDSP_M7002_PIPELINE_HPP

#include "opencv2/ftdsp/m7002.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace cv::ftdsp::m7002 {

enum class Unit : uint8_t
{
    Mac,      //!< any of the three vector multiply-add units
    FirstMac, //!< the only one of them that adds floats
    Bit,
    LoadStore,
    ScalarMac,     //!< either of the two scalar multiply-add units
    ScalarInteger, //!< shifts, logic, comparisons and writes to control registers
    ScalarLoadStore
};

/** Schedules a core's instructions as the vendor's compiler does.

Each instruction takes the first free slot of its unit in which its operands are ready, so independent
instructions overtake each other. None moves out of its basic block, so loop iterations do not overlap.
A load does not move above a store, which the compiler must assume to alias it. */
class InstructionPipeline
{
public:
    //! Returns the cycle in which the result is ready.
    template <Unit Kind>
    int64 issue(int latency, int64 operandsReadyAt)
    {
        const int64 readyAt = reserveSlot<Kind>(operandsReadyAt) + latency;
        resultsReadyAt_ = std::max(resultsReadyAt_, readyAt);
        return readyAt;
    }

    int64 issueLoad(int64 addressReadyAt)
    {
        const int64 readyAt = issue<Unit::LoadStore>(
            kLoadLatency, std::max({addressReadyAt, pointersReadyAt_, lastStore_ + 1}));
        lastLoad_ = std::max(lastLoad_, readyAt - kLoadLatency);
        return readyAt;
    }

    void issueStore(int64 operandsReadyAt)
    {
        lastStore_ =
            std::max(lastStore_,
                     reserveSlot<Unit::LoadStore>(std::max({operandsReadyAt, pointersReadyAt_, lastLoad_})));
    }

    //! A change of `pattern` costs a write to the shuffle mode register.
    int64 issueShuffle(const void* pattern, int64 operandsReadyAt)
    {
        if (std::exchange(shufflePattern_, pattern) != pattern)
            shuffleModeReadyAt_ = issue<Unit::ScalarInteger>(kControlWriteLatency, lastShuffle_);
        const int64 readyAt =
            issue<Unit::Bit>(kShuffleLatency, std::max(operandsReadyAt, shuffleModeReadyAt_));
        lastShuffle_ = std::max(lastShuffle_, readyAt - kShuffleLatency);
        return readyAt;
    }

    //! No vector instruction moves across a write to the lane mask.
    void writeLaneMask() { laneMaskReadyAt_ = issue<Unit::ScalarInteger>(kControlWriteLatency, lastIssue_); }

    /** Ends a loop iteration with an increment, a comparison and a branch. The iteration's own instructions
    fill the delay slots. The next one starts by advancing its pointers. */
    void endIteration()
    {
        const int64 conditionReadyAt = issue<Unit::ScalarInteger>(1, issue<Unit::ScalarMac>(1, 0));
        branch(conditionReadyAt);
        pointersReadyAt_ = blockStart_ + kPointerUpdateLatency;
    }

    //! Ends the basic block with a branch.
    void branch(int64 conditionReadyAt)
    {
        startBlock(std::max(
            {conditionReadyAt + 1 + kBranchDelaySlots, blockStart_ + 1 + kBranchDelaySlots, getBlockEnd()}));
    }

    //! Lets every issued instruction complete, and returns the cycle in which the last one does.
    int64 drain()
    {
        startBlock(std::max(getBlockEnd(), lastStore_ + kStoreLatency));
        counts.latencyStallCycles = blockStart_ - issueCycleCount_ - counts.scalarCycles;
        return blockStart_;
    }

    //! Charges scalar code that nothing overlaps.
    void runScalar(int64 cycles)
    {
        startBlock(drain() + cycles);
        counts.scalarCycles += cycles;
    }

    M7002Report counts{}; //!< the operations and the scalar cycles; drain() updates the latency stalls

private:
    // doc/m7002-model.md gives the source of each value.
    static constexpr int kLoadLatency = 8, kStoreLatency = 4, kShuffleLatency = 3, kControlWriteLatency = 3,
                         kBranchDelaySlots = 6, kPointerUpdateLatency = 5;

    //! The number of cycles in the reservation table, and so the furthest that an instruction moves up.
    static constexpr int kWindowCycles = 64;

    struct SlotRange
    {
        int first, count;
    };

    static constexpr int kSlotCount = 10;

    //! Indexed by Unit. FirstMac is the last choice of a Mac instruction.
    static constexpr SlotRange kUnitSlots[] = {{0, 3}, {2, 1}, {3, 1}, {4, 2}, {6, 2}, {8, 1}, {9, 1}};

    template <Unit Kind>
    int64 reserveSlot(int64 earliest)
    {
        constexpr SlotRange slots = kUnitSlots[static_cast<int>(Kind)];
        constexpr bool isVector = Kind <= Unit::LoadStore;
        int64 cycle = std::max({earliest, windowStart_, isVector ? laneMaskReadyAt_ : 0});
        if (cycle - windowStart_ < kWindowCycles)
        {
            uint64_t full = ~uint64_t{0};
            for (int i = 0; i < slots.count; ++i)
                full &= occupied_[slots.first + i];
            cycle += std::countr_one(full >> (cycle - windowStart_));
        }
        if (cycle - windowStart_ >= kWindowCycles)
            moveWindow(cycle - kWindowCycles + 1);

        const uint64_t bit = uint64_t{1} << (cycle - windowStart_);
        int slot = slots.first;
        while (slot < slots.first + slots.count - 1 && (occupied_[slot] & bit))
            ++slot;
        occupied_[slot] |= bit;
        issueCycleCount_ += !(occupied_[kSlotCount] & bit);
        occupied_[kSlotCount] |= bit;
        lastIssue_ = std::max(lastIssue_, cycle);
        if constexpr (isVector)
            ++(Kind == Unit::Bit         ? counts.bitOps
               : Kind == Unit::LoadStore ? counts.loadStoreOps
                                         : counts.macOps);
        return cycle;
    }

    void moveWindow(int64 start)
    {
        const int64 distance = start - windowStart_;
        for (uint64_t& cycles : occupied_)
            cycles = distance < kWindowCycles ? cycles >> distance : 0;
        windowStart_ = start;
    }

    //! The pipeline is exposed, so a block lasts until its results are in their registers.
    int64 getBlockEnd() const { return std::max({blockStart_, lastIssue_ + 1, resultsReadyAt_}); }

    void startBlock(int64 cycle)
    {
        moveWindow(cycle);
        blockStart_ = cycle;
    }

    //! Bit i of an element is cycle windowStart_ + i of that slot. The last element is the union of the
    //! others.
    uint64_t occupied_[kSlotCount + 1] = {};
    int64 windowStart_ = 0, blockStart_ = 0, issueCycleCount_ = 0;
    int64 resultsReadyAt_ = 0, pointersReadyAt_ = 0, laneMaskReadyAt_ = 0, shuffleModeReadyAt_ = 0;
    int64 lastIssue_ = -1, lastLoad_ = 0, lastStore_ = -kStoreLatency, lastShuffle_ = 0;
    const void* shufflePattern_ = nullptr;
};

} // namespace cv::ftdsp::m7002

#endif
