// SPDX-License-Identifier: Apache-2.0

// What is particular to the blur on OpenCL: aliased buffers, and the fallback to the CPU.

#include "test_blur.hpp"

namespace opencv_test {
namespace {

TEST(OpenCL, requested_device_is_available)
{
    const char* device = std::getenv("OPENCV_OPENCL_DEVICE");
    if (!device || std::string(device) == "disabled")
        FTDSP_SKIP("OPENCV_OPENCL_DEVICE names no device");
    EXPECT_TRUE(cv::ocl::useOpenCL());
}

TEST(OpenCL, dst_may_wrap_the_memory_of_src)
{
    FTDSP_SKIP_WITHOUT_OPENCL();
    RNG rng(1);
    for (const int n : {4, 60})
    {
        const BlurCall call{makeRandomImage(rng, {256, 200}, CV_32F), Mat(), n};
        const Mat image = call.src.clone();
        resetStats();
        {
            UMat dst = image.getUMat(ACCESS_RW);
            maskAwareBlur(image, noArray(), dst, n);
        }
        EXPECT_EQ(1, getStats().openclCalls);
        EXPECT_EQ("", call.validateResult(image)) << n;
    }
}

TEST(OpenCL, mapped_input_falls_back_to_the_cpu)
{
    FTDSP_SKIP_WITHOUT_OPENCL();
    RNG rng(1);
    const BlurCall call{makeRandomImage(rng, {64, 64}, CV_32F), Mat(), 5};
    const UMat src = upload(call.src);
    const Mat view = src.getMat(ACCESS_READ);
    UMat dst;
    resetStats();
    maskAwareBlur(src, noArray(), dst, call.iterations);
    EXPECT_EQ(0, getStats().openclCalls);
    EXPECT_EQ("", call.validateResult(download(dst)));
}

TEST(OpenCL, wide_range_image_in_place)
{
    FTDSP_SKIP_WITHOUT_OPENCL();
    RNG rng(1);
    for (const int n : {4, 60})
    {
        BlurCall call{makeRandomImage(rng, {200, 100}, CV_32F), Mat(), n};
        call.src.at<float>(99, 199) = FLT_MAX;
        UMat image = upload(call.src);
        maskAwareBlur(image, noArray(), image, n);
        EXPECT_EQ("", call.validateResult(download(image))) << n;
    }
}

TEST(SmallDevice, leaves_the_blur_to_the_cpu)
{
    FTDSP_SKIP_WITHOUT_OPENCL();
    if (cv::ocl::Device::getDefault().maxWorkGroupSize() >= 256)
        FTDSP_SKIP("the device runs 256 work items");
    RNG rng(1);
    for (const int n : {3, 60})
    {
        const BlurCall call{makeRandomImage(rng, {70, 50}, CV_32F), Mat(), n};
        UMat image = upload(call.src);
        resetStats();
        maskAwareBlur(image, noArray(), image, n);
        EXPECT_EQ("", call.validateResult(download(image)));
        EXPECT_EQ(0, getStats().openclCalls);
    }
}

} // namespace
} // namespace opencv_test
