// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

#include "reference/corner.hpp"

namespace opencv_test {
namespace {

class Corners : public TargetTest
{
protected:
    static constexpr CornerFunction kFunctions[] = {CornerFunction::Harris, CornerFunction::MinEigenVal,
                                                    CornerFunction::EigenValsAndVecs};
    RNG rng_{12};
};

TEST_P(Corners, random_calls)
{
    for (int i = 0; i < (GetParam() == TARGET_HOST ? 500 : 150); ++i)
        ASSERT_EQ("", checkRandomCorner(rng_)) << "call " << i;
}

TEST_P(Corners, every_block_size_to_50_and_one_beyond_the_image)
{
    const Mat src = makeRandomImage(rng_, {75, 37}, CV_8UC1);
    for (int blockSize = 1; blockSize <= 50; ++blockSize)
        ASSERT_EQ("",
                  (CornerCall{CornerFunction::Harris, blockSize, 3, kBorders[blockSize % 4]}.compare(src)));
    EXPECT_EQ("", (CornerCall{CornerFunction::MinEigenVal, 301}.compare(src)));
}

TEST_P(Corners, any_thread_count_is_bit_exact)
{
    const Mat src =
        makeRandomImage(rng_, GetParam() == TARGET_HOST ? Size(640, 703) : Size(600, 70), CV_32FC1);
    for (const int blockSize : {2, 6, 37})
    {
        const CornerCall call{CornerFunction::MinEigenVal, blockSize};
        EXPECT_EQ("", call.compare(src));
        Mat results[2];
        for (const int count : {1, 5})
        {
            const ScopedThreads threads(count);
            call(src, results[count > 1]);
        }
        EXPECT_TRUE(isBitExact(results[0], results[1])) << "blockSize " << blockSize;
    }
}

TEST_P(Corners, a_flat_image_has_no_response)
{
    for (const CornerFunction function : kFunctions)
    {
        Mat response;
        CornerCall{function}(Mat(20, 70, CV_32F, Scalar(4000.1)), response);
        EXPECT_EQ("", describeFirstMismatch(Mat::zeros(response.size(), response.type()), response));
    }
}

TEST_P(Corners, nan_stays_in_the_blocks_that_contain_it)
{
    Mat src = makeRandomImage(rng_, {60, 50}, CV_32FC1), response;
    src.at<float>(20, 30) = NAN;
    cornerMinEigenVal(src, response, 15);
    EXPECT_EQ(17 * 17,
              std::ranges::count_if(Mat_<float>(response), [](float value) { return std::isnan(value); }));
}

TEST_P(Corners, the_destination_may_be_the_source)
{
    const ScopedThreads threads(3);
    for (const int depth : {CV_8U, CV_32F})
    {
        Mat image = makeRandomImage(rng_, {500, 400}, depth);
        const CornerCall call{CornerFunction::Harris};
        const Mat expected = computeWithOpenCV([&](Mat& dst) { call(image, dst); });
        resetStats();
        call(image, image);
        EXPECT_EQ(1, getStats().handled);
        EXPECT_EQ("", describeFirstMismatch(expected, image, 1e-5 * getMaxFiniteMagnitude(expected)));
    }
}

TEST_P(Corners, eigenvalues_keep_a_destination_of_one_channel)
{
    const Mat src = makeRandomImage(rng_, {40, 9}, CV_8UC1);
    Mat dst(9, 6 * 40, CV_32FC1);
    const Mat expected = computeWithOpenCV([&](Mat& result) { cornerEigenValsAndVecs(src, result, 3, 3); });
    cornerEigenValsAndVecs(src, dst, 3, 3);
    EXPECT_EQ("", describeFirstMismatch(expected.reshape(1), dst, 1e-3));
}

TEST_P(Corners, rejects_what_opencv_rejects)
{
    const Mat gray = Mat::zeros(8, 8, CV_8UC1);
    for (const CornerFunction function : kFunctions)
    {
        for (const int type : {CV_8UC3, CV_16UC1, CV_64FC1})
            EXPECT_SAME_EXCEPTION(CornerCall{function}(Mat::zeros(8, 8, type), dst));
        EXPECT_SAME_EXCEPTION(CornerCall{function, 3, 4}(gray, dst));
        EXPECT_SAME_EXCEPTION(CornerCall{function, 3, 3, BORDER_WRAP}(gray, dst));
    }
}

FTDSP_ON_BOTH_TARGETS(Corners);

} // namespace
} // namespace opencv_test
