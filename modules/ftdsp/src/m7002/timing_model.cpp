// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "timing_model.hpp"

namespace cv::ftdsp::m7002 {

int64 CoreTimingModel::arbitrateBus(std::span<CoreTimingModel> cores)
{
    for (;;)
    {
        CoreTimingModel* next = nullptr;
        int64 end = 0, busFreeAt = 0;
        for (CoreTimingModel& core : cores)
        {
            core.advanceToNextTransfer();
            end = std::max(end, core.now_);
            busFreeAt = std::max(busFreeAt, core.getLastCompletionCycle());
            if (core.hasPendingTransfer() &&
                (!next || core.getBusRequestCycle() < next->getBusRequestCycle()))
                next = &core;
        }
        if (!next)
            return end;
        next->serveTransfer(busFreeAt);
    }
}

void CoreTimingModel::addCounts() const
{
    for (auto count : {&M7002Report::macOps, &M7002Report::bitOps, &M7002Report::loadStoreOps,
                       &M7002Report::scalarCycles, &M7002Report::latencyStallCycles, &M7002Report::dmaBytes})
        report_.*count += core_.pipeline.counts.*count;
}

//! The cycle in which the next transfer has reached the head of its queue and completed its start-up.
int64 CoreTimingModel::getBusRequestCycle() const
{
    return std::max(now_, getLastCompletionCycle()) + core_.model.dmaStartupCycles;
}

void CoreTimingModel::serveTransfer(int64 busFreeAt)
{
    const DmaEvent& event = core_.events[nextEvent_++];
    const int64 begin = std::max(busFreeAt, getBusRequestCycle());
    const auto cycles =
        static_cast<int64>(std::ceil(static_cast<double>(event.busBytes) / core_.model.dmaBytesPerCycle));
    report_.dmaBusyCycles += cycles;
    recordActivity(event.readsDdr ? Activity::Read : Activity::Write, begin, cycles);
    completionCycles_.push_back(begin + cycles);
}

void CoreTimingModel::advanceToNextTransfer()
{
    for (; hasPendingTransfer(); ++nextEvent_)
    {
        const DmaEvent& event = core_.events[nextEvent_];
        computeUntil(event.cycle);
        if (event.awaitedTransferId == 0)
            return;
        const int64 stall = std::max<int64>(0, completionCycles_[event.awaitedTransferId - 1] - now_);
        report_.dmaStallCycles += stall;
        now_ += stall;
    }
    computeUntil(core_.pipeline.drain());
}

void CoreTimingModel::computeUntil(int64 coreCycle)
{
    recordActivity(Activity::Compute, now_, coreCycle - computedCycles_);
    now_ += coreCycle - computedCycles_;
    computedCycles_ = coreCycle;
}

void CoreTimingModel::recordActivity(Activity::Kind kind, int64 begin, int64 cycles) const
{
    if (timeline_ && cycles > 0)
        timeline_->activities.push_back(
            {.kind = kind, .core = coreIndex_, .begin = begin, .end = begin + cycles});
}

} // namespace cv::ftdsp::m7002
