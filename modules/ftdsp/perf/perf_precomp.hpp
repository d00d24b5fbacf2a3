// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PERF_PERF_PRECOMP_HPP
#define OPENCV_FTDSP_PERF_PERF_PRECOMP_HPP

#include "opencv2/ts.hpp"

#include "opencv2/ftdsp.hpp"

namespace opencv_test {

//! Records in the XML report the target and, on the emulator, the modeled cycles of the latest call.
template <class Parameter>
class TargetPerfTest : public ::perf::TestBaseWithParam<Parameter>
{
protected:
    void SetUp() override
    {
        ::perf::TestBaseWithParam<Parameter>::SetUp();
        cv::ftdsp::resetStats();
    }

    void TearDown() override
    {
        const char* targetNames[] = {"none", "host", "m7002"};
        testing::Test::RecordProperty("ftdsp_target", targetNames[cv::ftdsp::getTarget()]);
        if (cv::ftdsp::getStats().cycles > 0)
            testing::Test::RecordProperty("modeled_cycles",
                                          std::to_string(cv::ftdsp::getM7002Report().cycles));
        ::perf::TestBaseWithParam<Parameter>::TearDown();
    }
};

} // namespace opencv_test

#endif
