// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_TEST_BLUR_HPP
#define OPENCV_FTDSP_TEST_TEST_BLUR_HPP

#include "test_precomp.hpp"

#include "reference/blur.hpp"

#include "opencv2/core/ocl.hpp"

namespace opencv_test {

enum BlurBackend : uchar
{
    BLUR_HOST,
    BLUR_M7002,
    BLUR_OPENCL,
    BLUR_UMAT_ON_CPU
};

// OpenCV's copy of GoogleTest predates GTEST_SKIP.
#ifdef GTEST_SKIP
#define FTDSP_SKIP(reason) GTEST_SKIP() << (reason)
#else
#define FTDSP_SKIP(reason) throw cvtest::SkipTestException(reason)
#endif

#define FTDSP_SKIP_WITHOUT_OPENCL()                                                                          \
    if (!cv::ocl::useOpenCL())                                                                               \
    FTDSP_SKIP("there is no OpenCL device")

inline UMat upload(const Mat& image)
{
    UMat copy;
    image.copyTo(copy);
    return copy;
}

inline Mat download(InputArray image)
{
    Mat copy;
    image.copyTo(copy);
    return copy;
}

//! Runs each test through Mat on one target, or through UMat.
class BlurTest : public testing::TestWithParam<BlurBackend>
{
protected:
    void SetUp() override
    {
        if (GetParam() == BLUR_OPENCL)
        {
            FTDSP_SKIP_WITHOUT_OPENCL();
        }
    }

    bool usesUMat() const { return GetParam() == BLUR_OPENCL || GetParam() == BLUR_UMAT_ON_CPU; }

    //! Calls function(src, mask, dst, valid) with this backend's arrays, and checks where it ran.
    template <class Function>
    Mat runOnBackend(const BlurCall& call, Function function)
    {
        resetStats();
        Mat result;
        if (usesUMat())
        {
            UMat dst;
            function(upload(call.src), upload(call.mask), dst, upload(call.valid));
            result = download(dst);
        }
        else
        {
            const PaddedImage dst(call.src.size(), call.src.type(), 1);
            function(call.src, call.mask, dst.getImage(), call.valid);
            EXPECT_TRUE(dst.isPaddingIntact());
            result = dst.getImage();
        }
        EXPECT_EQ(1, getStats().handled);
        if (call.iterations > 0)
        {
            EXPECT_EQ(GetParam() == BLUR_OPENCL ? 1 : 0, getStats().openclCalls);
            EXPECT_EQ(GetParam() == BLUR_M7002 && call.src.depth() != CV_64F, getStats().cycles > 0);
        }
        return result;
    }

    Mat runBlur(const BlurCall& call)
    {
        return runOnBackend(call, [&](InputArray src, InputArray mask, OutputArray dst, InputArray valid) {
            maskAwareBlur(src, mask, dst, call.iterations, valid, call.borderType);
        });
    }

    Mat runGaussianBlur(const Mat& image, const Mat& maskImage, double sigma)
    {
        return runOnBackend({image, maskImage},
                            [&](InputArray src, InputArray mask, OutputArray dst, InputArray) {
                                maskAwareGaussianBlur(src, mask, dst, sigma);
                            });
    }

    std::string runAndValidate(const BlurCall& call) { return call.validateResult(runBlur(call)); }

    //! Scales the size of a random sweep to the speed of the backend.
    int getTrialCount(int hostCount) const
    {
        return GetParam() == BLUR_HOST ? hostCount : hostCount / (GetParam() == BLUR_M7002 ? 4 : 12);
    }

    RNG rng_{4};

private:
    ScopedTarget target_{GetParam() == BLUR_M7002 ? TARGET_M7002 : TARGET_HOST};
    Scoped<cv::ocl::useOpenCL, cv::ocl::setUseOpenCL> openCL_{GetParam() == BLUR_OPENCL &&
                                                              cv::ocl::useOpenCL()};
};

#define FTDSP_ON_EVERY_BACKEND(Suite)                                                                        \
    INSTANTIATE_TEST_CASE_P(Host, Suite, testing::Values(BLUR_HOST));                                        \
    INSTANTIATE_TEST_CASE_P(M7002, Suite, testing::Values(BLUR_M7002));                                      \
    INSTANTIATE_TEST_CASE_P(OpenCL, Suite, testing::Values(BLUR_OPENCL))

} // namespace opencv_test

#endif
