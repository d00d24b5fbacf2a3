// SPDX-License-Identifier: Apache-2.0

// Runs against an OpenCV that has both ftdsp and vendor_hal.hpp. On a zero image, only the vendor writes
// non-zero.

#include "vendor_hal.hpp"

#include <gtest/gtest.h>
#include <opencv2/ftdsp.hpp>
#include <opencv2/imgproc.hpp>

namespace {

using namespace cv;

template <class Call>
int computeFirstPixel(ftdsp::Target target, int width, Call call)
{
    ftdsp::setTarget(target);
    ftdsp::resetStats();
    Mat dst(1, width, CV_8U, Scalar(1));
    call(Mat(1, width, CV_8U, Scalar(0)), dst);
    return dst.at<uchar>(0);
}

template <class Call>
void expectChaining(Call call)
{
    EXPECT_EQ(0, computeFirstPixel(ftdsp::TARGET_HOST, kVendorWidth, call));
    EXPECT_EQ(1, ftdsp::getStats().handled);
    EXPECT_EQ(kVendorMarker, computeFirstPixel(ftdsp::TARGET_NONE, kVendorWidth, call));
    EXPECT_EQ(1, ftdsp::getStats().declined);
    EXPECT_EQ(0, computeFirstPixel(ftdsp::TARGET_NONE, 10, call)) << "both HALs decline, so OpenCV must run";
}

TEST(VendorHal, gets_declined_sobel_calls)
{
    expectChaining([](const Mat& src, Mat& dst) { Sobel(src, dst, CV_8U, 1, 0); });
}

TEST(VendorHal, gets_declined_canny_calls)
{
    expectChaining([](const Mat& src, Mat& dst) { Canny(src, dst, 50, 150); });
}

TEST(VendorHal, precedes_the_modules_blur)
{
    const auto blur = [](const Mat& src, Mat& dst) { ftdsp::maskAwareBlur(src, noArray(), dst, 3); };
    EXPECT_EQ(kVendorMarker, computeFirstPixel(ftdsp::TARGET_HOST, kVendorWidth, blur));
    EXPECT_EQ(0, ftdsp::getStats().handled);
    EXPECT_EQ(0, computeFirstPixel(ftdsp::TARGET_HOST, 10, blur));
    EXPECT_EQ(1, ftdsp::getStats().handled);
}

} // namespace
