// SPDX-License-Identifier: Apache-2.0

// The modeled cost of whole Sobel calls.

#include "test_precomp.hpp"

#include "reference/sobel.hpp"

namespace opencv_test {
namespace {

M7002Report runSobel(const SobelCall& call, const Mat& src, int coreCount,
                     M7002Setting setting = M7002_MIDDLE)
{
    M7002Model model(setting);
    model.cores = coreCount;
    const Scoped<getM7002Model, setM7002Model> scopedModel(model);
    const ScopedTarget target(TARGET_M7002);
    EXPECT_EQ("", compareWithReference(call, src, 0));
    return getM7002Report();
}

TEST(EmulatedSobel, transfers_little_more_than_its_images)
{
    RNG rng(7);
    const Mat src = makeRandomImage(rng, {1920, 1080}, CV_8UC1);
    const M7002Report report = runSobel({}, src, 2);
    EXPECT_EQ(report.cycles, getStats().cycles);
    EXPECT_EQ(report.dmaBytes, getStats().dmaBytes);
    EXPECT_EQ(report.amPeakBytes, getStats().amPeakBytes);
    EXPECT_GE(report.dmaBytes, 3 * 1920 * 1080);
    EXPECT_LE(report.dmaBytes, 3 * 1920 * 1080 * 115 / 100);
    EXPECT_GT(runSobel({}, src, 1).cycles, report.cycles);
}

// The model is deterministic, so these counts detect any change to a kernel, the tiling or the model. After
// an intended change, update them, and the table in doc/m7002-model.md.
TEST(EmulatedSobel, modeled_cycles_are_pinned)
{
    struct PinnedCase
    {
        int type, ksize;
        int64 cycles;
    };
    const PinnedCase cases[] = {{CV_8UC1, 3, 159826}, {CV_8UC1, 5, 215106},  {CV_8UC1, 7, 271666},
                                {CV_8UC3, 7, 808185}, {CV_32FC1, 3, 123522}, {CV_32FC1, 7, 285378}};
    RNG rng(8);
    for (const PinnedCase& pinned : cases)
    {
        const Mat src = makeRandomImage(rng, {512, 512}, pinned.type);
        const SobelCall call{.ddepth = src.depth() == CV_8U ? CV_16S : CV_32F, .ksize = pinned.ksize};
        EXPECT_EQ(pinned.cycles, runSobel(call, src, 1, M7002_HIGH).cycles) << call.describe(src);
    }
}

} // namespace
} // namespace opencv_test
