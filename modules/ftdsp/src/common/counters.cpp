// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "counters.hpp"

#include "verbose.hpp"

#include "opencv2/ftdsp/hal/nested_call_scope.hpp"
#include "opencv2/ftdsp/target.hpp"

#include <atomic>

namespace cv::ftdsp {
namespace {

std::atomic<int64> handled, declined, openclCalls, cycles, dmaBytes, amPeakBytes;

// These must stay trivially destructible: registering a thread's destructor takes the dynamic loader's lock.
thread_local M7002Report latestReport;
thread_local const char* lastDeclineReason = "";
thread_local int nestingDepth = 0;
static_assert(std::is_trivially_destructible_v<M7002Report>);

} // namespace

hooks::NestedCallScope::NestedCallScope()
{
    ++nestingDepth;
}

hooks::NestedCallScope::~NestedCallScope()
{
    --nestingDepth;
}

void countHandled(const char* functionName)
{
    if (nestingDepth > 0)
        return;
    ++handled;
    recordCall(functionName, nullptr);
}

void countDeclined(const char* functionName, const char* reason)
{
    if (nestingDepth > 0)
        return;
    ++declined;
    lastDeclineReason = reason;
    recordCall(functionName, reason);
}

const char* getLastDeclineReason()
{
    return lastDeclineReason;
}

void countOpenCL()
{
    ++openclCalls;
}

void countEmulated(const M7002Report& report)
{
    latestReport = report;
    cycles += report.cycles;
    dmaBytes += report.dmaBytes;
    int64 peak = amPeakBytes;
    while (peak < report.amPeakBytes && !amPeakBytes.compare_exchange_weak(peak, report.amPeakBytes))
        continue;
}

Stats getStats()
{
    return {handled, declined, openclCalls, cycles, dmaBytes, amPeakBytes};
}

void resetStats()
{
    for (std::atomic<int64>* counter : {&handled, &declined, &openclCalls, &cycles, &dmaBytes, &amPeakBytes})
        *counter = 0;
}

M7002Report getM7002Report()
{
    return latestReport;
}

} // namespace cv::ftdsp
