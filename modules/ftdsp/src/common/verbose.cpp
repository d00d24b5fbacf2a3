// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "verbose.hpp"

#include "target.hpp"

#include "opencv2/ftdsp/version.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <string>

namespace cv::ftdsp {
namespace {

class CallReport
{
public:
    void record(const char* functionName, const char* declineReason)
    {
        const std::scoped_lock lock(mutex_);
        Counts& counts = countsByFunction_[functionName];
        ++(declineReason ? counts.declined : counts.handled);
        if (declineReason)
            ++counts.declinedByReason[declineReason];
    }

    void print()
    {
        const std::scoped_lock lock(mutex_);
        std::fprintf(stderr, "ftdsp: version %s, OpenCV %s, target %s, instruction set %s\n",
                     CV_FTDSP_VERSION, CV_VERSION, getTargetName(), getInstructionSet().c_str());
        if (countsByFunction_.empty())
            std::fprintf(stderr, "ftdsp: no call reached the module\n");
        for (const auto& [name, counts] : countsByFunction_)
        {
            std::fprintf(stderr, "ftdsp: %s: %llu handled, %llu declined\n", name.c_str(), counts.handled,
                         counts.declined);
            for (const auto& [reason, count] : counts.declinedByReason)
                std::fprintf(stderr, "ftdsp:     %llu declined: %s\n", count, reason.c_str());
        }
    }

private:
    struct Counts
    {
        unsigned long long handled = 0, declined = 0;
        std::map<std::string, unsigned long long> declinedByReason;
    };

    std::mutex mutex_;
    std::map<std::string, Counts> countsByFunction_;
};

//! Returns null unless the report is requested. The report is never destroyed, since threads may outlive
//! main.
CallReport* getReport()
{
    static CallReport* const report = [] {
        if (!isVerboseRequested() || std::atexit([] { getReport()->print(); }) != 0)
            return static_cast<CallReport*>(nullptr);
        return new CallReport;
    }();
    return report;
}

// Registers the report at load time, so that a process that makes no call prints one too.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
[[maybe_unused]] const CallReport* const kInitialReport = getReport();

} // namespace

void recordCall(const char* functionName, const char* declineReason)
{
    if (CallReport* report = getReport()) [[unlikely]]
        report->record(functionName, declineReason);
}

String getModuleVersion()
{
    return CV_FTDSP_VERSION;
}

} // namespace cv::ftdsp
