// SPDX-License-Identifier: Apache-2.0

// OpenCV's own callers of the drop-ins.

#include "test_precomp.hpp"

#include "reference/drop_in.hpp"

namespace opencv_test {
namespace {

class Callers : public TargetTest
{
protected:
    //! Returns the results of call(scene, dst) in OpenCV's own implementation and on the target.
    template <class Call>
    std::pair<Mat, Mat> runBoth(const Call& call)
    {
        Mat scene = makeRandomImage(rng_, {400, 300}, CV_8UC1) / 16, result;
        circle(scene, {120, 140}, 60, 200, FILLED);
        rectangle(scene, Rect(240, 60, 110, 150), 130, FILLED);
        GaussianBlur(scene, scene, {5, 5}, 1.2);
        resetStats();
        call(scene, result);
        EXPECT_GT(getStats().handled, 0);
        EXPECT_EQ(0, getStats().declined);
        return {computeWithOpenCV([&](Mat& dst) { call(scene, dst); }), result};
    }

    RNG rng_{2};
};

TEST_P(Callers, hough_circles)
{
    const auto [expected, circles] = runBoth(
        [](const Mat& src, Mat& dst) { HoughCircles(src, dst, HOUGH_GRADIENT, 1, 100, 100, 20, 40, 80); });
    ASSERT_FALSE(expected.empty());
    EXPECT_TRUE(isBitExact(expected, circles));
}

TEST_P(Callers, pre_corner_detect)
{
    const auto [expected, response] = runBoth([](const Mat& src, Mat& dst) { preCornerDetect(src, dst, 3); });
    EXPECT_EQ("", describeFirstMismatch(expected, response, 1e-6 * getMaxFiniteMagnitude(expected)));
}

#if CV_VERSION_MAJOR < 5 // it then moves to the features module
TEST_P(Callers, good_features_to_track)
{
    const auto [expected, corners] =
        runBoth([](const Mat& src, Mat& dst) { goodFeaturesToTrack(src, dst, 10, 0.1, 10); });
    ASSERT_GE(expected.total(), 4U);
    EXPECT_TRUE(isBitExact(expected, corners));
}
#endif

FTDSP_ON_BOTH_TARGETS(Callers);

} // namespace
} // namespace opencv_test
