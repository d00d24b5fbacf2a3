// SPDX-License-Identifier: Apache-2.0

// The blur's modeled cycles. The model is deterministic, so any change in them comes from the code.

#include "test_blur.hpp"

namespace opencv_test {
namespace {

//! Blurs on two cores under the middle setting.
M7002Report runOnEmulator(const BlurCall& call)
{
    M7002Model model(M7002_MIDDLE);
    model.cores = 2;
    const Scoped<getM7002Model, setM7002Model> scopedModel(model);
    const ScopedTarget target(TARGET_M7002);
    Mat dst;
    maskAwareBlur(call.src, call.mask, dst, call.iterations);
    EXPECT_EQ("", call.validateResult(dst));
    return getM7002Report();
}

TEST(EmulatedBlur, modeled_cycles_are_pinned)
{
    RNG rng(3);
    const Size size(448, 120);
    const Mat disc = makeMask(MaskKind::Disc, size, rng);
    EXPECT_EQ(418076, runOnEmulator({makeRandomImage(rng, size, CV_8U), disc, 4}).cycles);
    EXPECT_EQ(3526029, runOnEmulator({makeRandomImage(rng, size, CV_32F), Mat(), 100}).cycles);
}

TEST(EmulatedBlur, conversions_run_on_the_chip)
{
    // With a mask of zeros no tile is swept, so only the conversions remain.
    const Mat src(96, 256, CV_16U, Scalar(9));
    const M7002Report report = runOnEmulator({src, Mat::zeros(src.size(), CV_8U), 10});
    const auto pixelCount = static_cast<int64>(src.total());
    EXPECT_EQ((2 + 1 + 8) * pixelCount + (8 + 2 + 2) * pixelCount, report.dmaBytes);
    EXPECT_GT(report.macOps, 0);
}

} // namespace
} // namespace opencv_test
