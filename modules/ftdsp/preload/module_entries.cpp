// SPDX-License-Identifier: Apache-2.0

// The functions of libopencv_ftdsp that the preload library calls: each tries an adapter, then the original.

#include "../src/common/counters.hpp"

#include "opencv2/ftdsp/hal/imgproc.hpp"
#include "opencv2/ftdsp/hal/nested_call_scope.hpp"

#include <atomic>
#include <optional>

namespace cv::ftdsp {
namespace {

//! The number of declined calls that OpenCV is running, over all threads.
std::atomic<int> activeFallbackCount;

struct FallbackScope : hooks::NestedCallScope
{
    FallbackScope() { ++activeFallbackCount; }
    ~FallbackScope() { --activeFallbackCount; }
};

template <class TryAdapter, class CallOriginal>
void runDropIn(bool isCalledByOpenCV, TryAdapter tryAdapter, CallOriginal callOriginal)
{
    // OpenCV's Canny calls Sobel on worker threads, and nothing tells for whom a worker runs. So while any
    // fallback is active, every call from inside OpenCV is taken to be part of it. This affects only
    // counting.
    std::optional<hooks::NestedCallScope> workerScope;
    if (isCalledByOpenCV && activeFallbackCount > 0)
        workerScope.emplace();
    if (tryAdapter())
        return;
    const FallbackScope scope;
    callOriginal();
}

//! Declines a call that sets a parameter which this version of OpenCV has and the adapter lacks.
bool checkExtraParameters(const char* functionName, bool haveDefaultValues)
{
    if (!haveDefaultValues)
        countDeclined(functionName, "a parameter that is new in this OpenCV does not have its default value");
    return haveDefaultValues;
}

} // namespace

#define FTDSP_EXPAND(...) __VA_ARGS__
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FTDSP_DROP_IN(name, function, symbol, parameters, arguments, adapterCall, haveDefaultValues)         \
    extern "C" CV_EXPORTS void ftdsp_preload_##name(void(*original) parameters, bool isCalledByOpenCV,       \
                                                    FTDSP_EXPAND parameters)                                 \
    {                                                                                                        \
        runDropIn(                                                                                           \
            isCalledByOpenCV,                                                                                \
            [&] { return checkExtraParameters(#function, haveDefaultValues) && hooks::adapterCall; },        \
            [&] { original arguments; });                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)
#include "drop_ins.inc"

} // namespace cv::ftdsp
