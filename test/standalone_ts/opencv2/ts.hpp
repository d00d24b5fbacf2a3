// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_STANDALONE_TS_OPENCV2_TS_HPP
#define OPENCV_FTDSP_TEST_STANDALONE_TS_OPENCV2_TS_HPP

// An installed OpenCV has no ts module. This is the little of it that the module's tests use.

#include "../plain_threads.hpp"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>

#undef INSTANTIATE_TEST_CASE_P
#define INSTANTIATE_TEST_CASE_P INSTANTIATE_TEST_SUITE_P

#define CV_TEST_MAIN(resources)                                                                              \
    int main(int argc, char** argv)                                                                          \
    {                                                                                                        \
        testing::InitGoogleTest(&argc, argv);                                                                \
        opencv_test::usePlainThreadsIfSanitized();                                                           \
        return RUN_ALL_TESTS();                                                                              \
    }

namespace opencv_test {
using namespace cv;
}

#endif
