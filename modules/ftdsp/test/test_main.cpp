// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

namespace {

//! The reference is OpenCV's own C++ code. IPP is turned off before each test, since cv::setUseOptimized
//! turns it on.
class IppDisabler : public testing::EmptyTestEventListener
{
    void OnTestStart(const testing::TestInfo& /*test*/) override { cv::ipp::setUseIPP(false); }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): CV_TEST_MAIN leaves no other place
[[maybe_unused]] const bool kIsRegistered = [] {
    testing::UnitTest::GetInstance()->listeners().Append(new IppDisabler);
    return true;
}();

} // namespace

CV_TEST_MAIN("")
