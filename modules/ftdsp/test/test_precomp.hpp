// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_TEST_PRECOMP_HPP
#define OPENCV_FTDSP_TEST_TEST_PRECOMP_HPP

#include "opencv2/ts.hpp"

#include "opencv2/ftdsp.hpp"
#include "opencv2/imgproc.hpp"

#include "reference/images.hpp"

namespace opencv_test {

using namespace cv::ftdsp;
using namespace cv::ftdsp::reference;

//! Runs each test on one target.
class TargetTest : public testing::TestWithParam<Target>
{
    ScopedTarget target_{GetParam()};
};

#define FTDSP_ON_BOTH_TARGETS(Suite)                                                                         \
    INSTANTIATE_TEST_CASE_P(Host, Suite, testing::Values(TARGET_HOST));                                      \
    INSTANTIATE_TEST_CASE_P(M7002, Suite, testing::Values(TARGET_M7002))

//! Whether the call throws a cv::Exception whose message contains `expectedSubstring`.
template <class Call>
testing::AssertionResult throwsWithMessage(const std::string& expectedSubstring, Call call)
{
    try
    {
        call();
    }
    catch (const cv::Exception& error)
    {
        if (error.err.find(expectedSubstring) != std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the message is: " << error.err;
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

#define EXPECT_ERROR(expectedSubstring, ...)                                                                 \
    EXPECT_TRUE(throwsWithMessage(expectedSubstring, [&] { __VA_ARGS__; }))

//! Whether call(dst) throws on the current target, with the message that OpenCV's own implementation gives.
template <class Call>
testing::AssertionResult throwsAsOpenCV(Call call)
{
    const auto getMessage = [&](Target target) -> std::string {
        const ScopedTarget scope(target);
        try
        {
            Mat dst;
            call(dst);
            return "";
        }
        catch (const cv::Exception& error)
        {
            return error.msg;
        }
    };
    const std::string expected = getMessage(TARGET_NONE), actual = getMessage(getTarget());
    if (expected.empty() || actual != expected)
        return testing::AssertionFailure()
               << "OpenCV's message is '" << expected << "', and the target's is '" << actual << "'";
    return testing::AssertionSuccess();
}

#define EXPECT_SAME_EXCEPTION(...) EXPECT_TRUE(throwsAsOpenCV([&](Mat& dst) { __VA_ARGS__; }))

} // namespace opencv_test

#endif
