// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_TIMING_MODEL_HPP
#define OPENCV_FTDSP_M7002_TIMING_MODEL_HPP

#include "core.hpp"

#include <span>

namespace cv::ftdsp::m7002 {

/** Converts one core's event log to the chip's time, which includes DMA stalls. The log may grow between
calls. Stalls and bus cycles are added to `report`, and intervals to `timeline` unless it is null. */
class CV_EXPORTS CoreTimingModel
{
public:
    CoreTimingModel(Core& core, int coreIndex, M7002Report& report, Timeline* timeline)
        : core_(core), coreIndex_(coreIndex), report_(report), timeline_(timeline), now_(report.cycles)
    {}

    //! Serves the cores' logged transfers on one bus, in order of request. Returns the last core's time.
    static int64 arbitrateBus(std::span<CoreTimingModel> cores);

    //! Adds the core's operation counts to the report. Call it once, after the last arbitrateBus.
    void addCounts() const;

private:
    bool hasPendingTransfer() const { return nextEvent_ < core_.events.size(); }
    int64 getLastCompletionCycle() const { return completionCycles_.empty() ? 0 : completionCycles_.back(); }
    int64 getBusRequestCycle() const;
    void serveTransfer(int64 busFreeAt);
    void advanceToNextTransfer();
    void computeUntil(int64 coreCycle);
    void recordActivity(Activity::Kind kind, int64 begin, int64 cycles) const;

    Core& core_;
    int coreIndex_;
    M7002Report& report_;
    Timeline* timeline_;
    int64 now_, computedCycles_ = 0;
    size_t nextEvent_ = 0;
    std::vector<int64> completionCycles_; //!< of each served transfer
};

} // namespace cv::ftdsp::m7002

#endif
