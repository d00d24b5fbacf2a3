// SPDX-License-Identifier: Apache-2.0

#include "perf_precomp.hpp"

#include "blur_cases.hpp"

#include "opencv2/core/ocl.hpp"

namespace opencv_test {
namespace {

using namespace cv::ftdsp::perf;

using BlurPerf = TargetPerfTest<BlurCase>;
using BlurSigmaPerf = TargetPerfTest<double>;

PERF_TEST_P(BlurPerf, maskAwareBlur, testing::ValuesIn(getBlurCases()))
{
    const BlurCall call = GetParam().make();
    Mat dst;
    TEST_CYCLE() ftdsp::maskAwareBlur(call.src, call.mask, dst, call.iterations);
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(BlurPerf, maskAwareBlur_UMat,
            testing::Values(BlurCase{2048, 10, CV_32F, MaskKind::Disc},
                            BlurCase{1024, 1000, CV_32F, MaskKind::Disc},
                            BlurCase{1024, 1000, CV_8UC3, MaskKind::Disc}))
{
    const BlurCall call = GetParam().make();
    UMat src, mask, dst;
    call.src.copyTo(src);
    call.mask.copyTo(mask);
    const auto runBlur = [&] {
        ftdsp::maskAwareBlur(src, mask, dst, call.iterations);
        cv::ocl::finish();
    };
    runBlur(); // builds the kernels
    TEST_CYCLE() runBlur();
    RecordProperty("ftdsp_opencl", ftdsp::getStats().openclCalls > 0 ? "yes" : "no");
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(BlurSigmaPerf, maskAwareGaussianBlur_wrap, testing::Values(2., 10., 60.))
{
    const BlurCall call = BlurCase{1024, 0, CV_32F, MaskKind::None}.make();
    Mat dst;
    TEST_CYCLE() ftdsp::maskAwareGaussianBlur(call.src, call.mask, dst, GetParam(), noArray(), BORDER_WRAP);
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(BlurSigmaPerf, maskAwareGaussianBlur, testing::Values(2., 10., 60.))
{
    const BlurCall call = BlurCase{1024, 0, CV_32F, MaskKind::Smooth}.make();
    Mat dst;
    TEST_CYCLE() ftdsp::maskAwareGaussianBlur(call.src, call.mask, dst, GetParam());
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(BlurSigmaPerf, blurMask, testing::Values(2., 10., 60.))
{
    const BlurCall call = BlurCase{1024, 0, CV_8U, MaskKind::Disc}.make();
    const Mat layer = call.src & call.mask;
    Mat dst;
    TEST_CYCLE() ftdsp::blurMask(layer, dst, GetParam());
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
