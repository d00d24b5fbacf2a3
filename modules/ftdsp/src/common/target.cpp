// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "target.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <string_view>

namespace cv::ftdsp {
namespace {

constexpr int kUninitialized = -1;
constexpr const char* kTargetVariable = "OPENCV_FTDSP_TARGET";
constexpr std::array kTargetNames = {"none", "host", "m7002"}; // indexed by Target
std::atomic<int> currentTarget{kUninitialized};

//! Returns the current target, or kUninitialized if it would come from an invalid OPENCV_FTDSP_TARGET.
int initializeTarget()
{
    if (const int target = currentTarget; target != kUninitialized) [[likely]]
        return target;
    const char* value = std::getenv(kTargetVariable);
    const std::string_view name = value && *value ? value : kTargetNames[TARGET_HOST];
    int expected = kUninitialized;
    if (const auto match = std::ranges::find(kTargetNames, name); match != kTargetNames.end())
        currentTarget.compare_exchange_strong(expected, static_cast<int>(match - kTargetNames.begin()));
    return currentTarget;
}

} // namespace

void setTarget(Target target)
{
    const int code = target;
    if (code < TARGET_NONE || code > TARGET_M7002)
        CV_Error_(Error::StsBadArg,
                  ("target is %d; it must be TARGET_NONE, TARGET_HOST or TARGET_M7002", code));
    currentTarget = code;
}

Target getTarget()
{
    const int target = initializeTarget();
    if (target == kUninitialized)
        CV_Error_(Error::StsBadArg, ("%s is '%s'; it must be none, host or m7002", kTargetVariable,
                                     std::getenv(kTargetVariable)));
    return static_cast<Target>(target);
}

const char* getTargetName()
{
    const int target = initializeTarget();
    return target == kUninitialized ? "invalid" : kTargetNames[target];
}

std::expected<Target, const char*> getDropInTarget()
{
    const Target target = getTarget();
    if (target == TARGET_NONE)
        return std::unexpected("the target is none");
    if (!useOptimized())
        return std::unexpected("cv::useOptimized() is false");
    return target;
}

} // namespace cv::ftdsp
