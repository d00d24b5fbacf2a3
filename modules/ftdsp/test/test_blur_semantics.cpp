// SPDX-License-Identifier: Apache-2.0

// The properties of the blur that users rely on.

#include "test_blur.hpp"

#include <atomic>
#include <thread>

namespace opencv_test {
namespace {

using BlurSemantics = BlurTest;

TEST_P(BlurSemantics, binary_mask_matches_iterated_box_filter)
{
    const Mat src = makeRandomImage(rng_, {50, 40}, CV_64F),
              mask = makeMask(MaskKind::Disc, src.size(), rng_);
    Mat expected = src.clone(), sum, count;
    const Mat result = runBlur({src, mask, 200});
    const ScopedTarget unaccelerated(TARGET_NONE);
    boxFilter(Mat::ones(src.size(), CV_64F), count, -1, {3, 3}, {-1, -1}, false, BORDER_CONSTANT);
    for (int i = 0; i < 200; ++i)
    {
        boxFilter(expected, sum, -1, {3, 3}, {-1, -1}, false, BORDER_CONSTANT);
        Mat(sum / count).copyTo(expected, mask);
    }
    EXPECT_EQ("", describeFirstMismatch(expected, result, 1e-11 * 1000));
}

TEST_P(BlurSemantics, a_mask_of_ones_is_no_mask)
{
    const BlurCall call{makeRandomImage(rng_, {50, 40}, CV_16UC3), Mat(), 150};
    const Mat unmasked = runBlur(call);
    EXPECT_EQ("", call.validateResult(unmasked));
    for (const int depth : {CV_8U, CV_32F, CV_64F})
        EXPECT_TRUE(isBitExact(unmasked, runBlur({call.src, Mat::ones(call.src.size(), depth), 150})));
}

TEST_P(BlurSemantics, invalid_pixels_do_not_affect_a_valid_shape)
{
    const Mat shape = makeMask(MaskKind::Disc, {60, 60}, rng_);
    EXPECT_TRUE(isBitExact(shape, runBlur({shape, shape, 5000, shape})));
    EXPECT_LT(runBlur({shape, shape, 5000}).at<uchar>(30, 30), 128);
}

TEST_P(BlurSemantics, an_impulse_spreads_by_sigma)
{
    Mat impulse = Mat::zeros(121, 121, CV_32F);
    impulse.at<float>(60, 60) = 1;
    Mat_<float> squaredOffsets(impulse.size());
    for (int x = 0; x < impulse.cols; ++x)
        squaredOffsets.col(x) = static_cast<float>((x - 60) * (x - 60));
    for (const double sigma : {0.5, 2.3, 9.})
        for (const double maskValue : {1., 0.5})
        {
            const Mat spread =
                runGaussianBlur(impulse, Mat(impulse.size(), CV_32F, Scalar(maskValue)), sigma);
            EXPECT_NEAR(1, sum(spread)[0], 1e-4);
            EXPECT_NEAR(sigma * maskValue, std::sqrt(spread.dot(squaredOffsets)), 1e-3 * sigma);
            EXPECT_NEAR(sigma * maskValue, std::sqrt(spread.dot(squaredOffsets.t())), 1e-3 * sigma);
        }
}

TEST_P(BlurSemantics, a_mask_is_blurred_under_itself_in_place)
{
    for (const int n : {2, 120})
    {
        const Mat mask = makeMask(MaskKind::Smooth, {400, 200}, rng_);
        const Mat result = runOnBackend({mask}, [&](InputArray src, InputArray, OutputArray dst, InputArray) {
            src.copyTo(dst);
            maskAwareBlur(dst, dst, dst, n);
        });
        EXPECT_EQ("", (BlurCall{mask, mask, n}.validateResult(result)));
    }
}

TEST_P(BlurSemantics, overlapping_regions_of_one_image)
{
    for (const int n : {0, 2, 60})
    {
        const Mat parent = makeRandomImage(rng_, {310, 190}, CV_16SC1);
        const Rect from(1, 2, 300, 180), to(7, 5, 300, 180);
        const Mat result =
            runOnBackend({parent, Mat(), n}, [&](InputArray src, InputArray, OutputArray dst, InputArray) {
                src.copyTo(dst);
                if (dst.isUMat())
                    maskAwareBlur(dst.getUMat()(from), noArray(), dst.getUMat()(to), n);
                else
                    maskAwareBlur(dst.getMat()(from), noArray(), dst.getMat()(to), n);
            });
        EXPECT_EQ("", (BlurCall{parent(from), Mat(), n}.validateResult(result(to))));
        result(to).copyTo(parent(to));
        EXPECT_TRUE(isBitExact(parent, result));
    }
}

TEST_P(BlurSemantics, result_is_independent_of_the_thread_count)
{
    const Size size(640, 420);
    const BlurCall call{makeRandomImage(rng_, size, CV_32F), makeMask(MaskKind::Disc, size, rng_), 70};
    const Mat first = runBlur(call);
    EXPECT_EQ("", call.validateResult(first));
    for (const int count : {1, 5})
    {
        const ScopedThreads threads(count);
        EXPECT_TRUE(isBitExact(first, runBlur(call)));
    }
}

TEST_P(BlurSemantics, pixels_beyond_the_support_radius_have_no_effect)
{
    const int n = 400, reach = maskAwareBlurReach(n, CV_32F);
    EXPECT_LT(reach, 6 * std::sqrt(n));
    const Mat src = makeRandomImage(rng_, {2 * reach, 12}, CV_32F);
    const Mat expected = BlurCall{src, Mat(), n}.computeReference().colRange(0, 10);
    EXPECT_EQ("",
              describeFirstMismatch(
                  expected, convertToDouble(runBlur({src.colRange(0, 10 + reach), Mat(), n}).colRange(0, 10)),
                  5e-6 * 1000));
}

TEST_P(BlurSemantics, support_radius_covers_the_bound_of_64f)
{
    const int n = 400, reach = maskAwareBlurReach(n);
    Mat_<double> src(4, 2 * reach, 0.);
    src.colRange(reach + 1, src.cols) = 1;
    EXPECT_LT((BlurCall{src, Mat(), n}.computeReference().at<double>(0, 0)), 1e-12);
    EXPECT_LT(runBlur({src, Mat(), n}).at<double>(0, 0), 1e-12);
}

TEST_P(BlurSemantics, flat_area_is_unchanged)
{
    Mat_<float> src(GetParam() == BLUR_HOST ? 300 : 20, 400, 123.456F);
    src.colRange(0, 10) = -77;
    src.colRange(390, 400) = 900;
    for (const Mat& mask : {Mat(), Mat(src.size(), CV_32F, Scalar(0.9))})
        for (const int n : {7, 1000})
            EXPECT_TRUE(isBitExact(src.colRange(190, 210), runBlur({src, mask, n}).colRange(190, 210))) << n;
}

TEST_P(BlurSemantics, wrapped_blur_commutes_with_a_cyclic_shift)
{
    const Mat src = makeRandomImage(rng_, {70, 50}, CV_32F);
    const auto shift = [](const Mat& image) {
        return repeat(image, 2, 2)(Rect(Point(31, 17), image.size()));
    };
    EXPECT_EQ(
        "", describeFirstMismatch(shift(runBlur({.src = src, .iterations = 300, .borderType = BORDER_WRAP})),
                                  runBlur({.src = shift(src), .iterations = 300, .borderType = BORDER_WRAP}),
                                  5e-6 * 1000));
}

TEST_P(BlurSemantics, restores_the_floating_point_mode_of_every_thread)
{
    const ScopedThreads threads(2);
    for (const int n : {5, 50})
        runBlur({makeRandomImage(rng_, {600, 300}, CV_32F), Mat(), n});

    // Each task waits for the other, so that a thread of the pool runs one of them.
    std::atomic<int> startedCount = 0, flushingCount = 0;
    parallel_for_(Range(0, 2), [&](const Range& tasks) {
        startedCount += tasks.size();
        for (int i = 0; i < 1000 && startedCount < 2; ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const volatile float smallestNormal = FLT_MIN, denormal = smallestNormal / 4;
        flushingCount += denormal * 4 != smallestNormal;
    });
    EXPECT_EQ(0, flushingCount);
}

TEST_P(BlurSemantics, progress_rises_to_one_and_can_cancel)
{
    const Mat image = makeRandomImage(rng_, {40, 30}, CV_32F), old = Mat::ones(image.size(), CV_32F);
    for (const double stopAt : {0.5, 2.})
    {
        std::vector<double> fractions;
        const Mat result =
            runOnBackend({image}, [&](InputArray src, InputArray, OutputArray dst, InputArray) {
                old.copyTo(dst);
                const bool completed =
                    maskAwareBlur(src, noArray(), dst, 20000, noArray(), [&](double fraction) {
                        fractions.push_back(fraction);
                        return fraction < stopAt;
                    });
                EXPECT_EQ(stopAt > 1, completed);
            });
        EXPECT_TRUE(std::ranges::is_sorted(fractions));
        EXPECT_EQ(stopAt > 1, fractions.back() == 1);
        EXPECT_EQ(stopAt < 1, isBitExact(old, result));
    }
}

TEST_P(BlurSemantics, canceling_does_not_reallocate_dst)
{
    const Mat image = makeRandomImage(rng_, {40, 30}, CV_32F), old = Mat::ones(2, 3, CV_8U);
    const BlurProgress cancelHalfway = [](double fraction) { return fraction < 0.5; };
    for (const double scale : {1., 1e30})
    {
        Mat hostDst = old.clone();
        UMat deviceDst = upload(old);
        const _OutputArray dst = usesUMat() ? _OutputArray(deviceDst) : _OutputArray(hostDst);
        EXPECT_FALSE(maskAwareBlur(image * scale, noArray(), dst, 20000, noArray(), cancelHalfway));
        EXPECT_FALSE(blurMask(image * scale, dst, 5, 50, noArray(), cancelHalfway));
        EXPECT_TRUE(isBitExact(old, download(dst)));
    }
}

TEST_P(BlurSemantics, an_exception_from_the_callback_reaches_the_caller)
{
    UMat deviceDst;
    Mat hostDst;
    int throwCount = 0;
    EXPECT_ERROR("from the callback",
                 maskAwareBlur(makeRandomImage(rng_, {40, 30}, CV_32F), noArray(),
                               usesUMat() ? _OutputArray(deviceDst) : _OutputArray(hostDst), 5000, noArray(),
                               [&](double fraction) {
                                   if (fraction > 0 && ++throwCount > 0)
                                       CV_Error(Error::StsError, "from the callback");
                                   return true;
                               }));
    EXPECT_EQ(1, throwCount);
}

FTDSP_ON_EVERY_BACKEND(BlurSemantics);
INSTANTIATE_TEST_CASE_P(UMatOnCpu, BlurSemantics, testing::Values(BLUR_UMAT_ON_CPU));

TEST(BlurProgressReports, a_short_blur_of_a_large_image_can_be_canceled)
{
    const ScopedTarget host(TARGET_HOST);
    const Mat src(2500, 2500, CV_8U, Scalar(7)), dst = Mat::zeros(src.size(), CV_8U);
    const std::thread::id caller = std::this_thread::get_id();
    EXPECT_FALSE(maskAwareBlur(src, noArray(), dst, 30, noArray(), [&](double fraction) {
        EXPECT_EQ(caller, std::this_thread::get_id());
        return fraction == 0;
    }));
    EXPECT_EQ(0, countNonZero(dst));
}

#ifdef __linux__
TEST(BlurStack, every_depth_runs_on_a_16_kb_stack)
{
    const ScopedTarget host(TARGET_HOST);
    const ScopedThreads threads(1);
    RNG rng(2);
    struct Blur
    {
        BlurCall call;
        Mat result;
    };
    std::vector<Blur> blurs;
    for (const int depth : kDepths)
        for (const int n : {3, 80})
            blurs.push_back({{makeRandomImage(rng, {50, 20}, CV_MAKETYPE(depth, 4)),
                              makeMask(MaskKind::Noisy, {50, 20}, rng), n},
                             Mat()});
    const auto runBlurs = [](void* argument) -> void* {
        for (auto& [call, result] : *static_cast<std::vector<Blur>*>(argument))
            maskAwareBlur(call.src, call.mask, result, call.iterations);
        return nullptr;
    };
#ifdef NDEBUG
    const size_t stackSize = std::max<size_t>(16 << 10, PTHREAD_STACK_MIN);
#else
    const size_t stackSize = 2 << 20; // unoptimized and sanitized frames are far larger
#endif
    pthread_attr_t attributes;
    pthread_t thread;
    ASSERT_EQ(0, pthread_attr_init(&attributes));
    // Thread-local storage is carved from the stack, and that of some OpenCV builds alone exceeds stackSize.
    const auto isAccepted = [&](size_t byteCount) {
        return pthread_attr_setstacksize(&attributes, byteCount) == 0 &&
               pthread_create(
                   &thread, &attributes, [](void*) -> void* { return nullptr; }, nullptr) == 0 &&
               pthread_join(thread, nullptr) == 0;
    };
    size_t acceptedSize = stackSize;
    while (acceptedSize < 256 * stackSize && !isAccepted(acceptedSize))
        acceptedSize += 4096;
    ASSERT_EQ(0, pthread_attr_setstacksize(
                     &attributes, acceptedSize == stackSize ? stackSize : acceptedSize + (12 << 10)));
    ASSERT_EQ(0, pthread_create(&thread, &attributes, runBlurs, &blurs));
    ASSERT_EQ(0, pthread_join(thread, nullptr));
    pthread_attr_destroy(&attributes);
    for (const auto& [call, result] : blurs)
        EXPECT_EQ("", call.validateResult(result));
}
#endif

TEST(BlurArguments, are_named_before_dst_is_touched)
{
    const Mat src = Mat::zeros(4, 6, CV_32F), none, old = Mat::ones(2, 2, CV_8U);
    Mat dst = old.clone();
    EXPECT_ERROR("src is empty", maskAwareBlur(none, none, dst, 1));
    EXPECT_ERROR("src is CV_32SC1", maskAwareBlur(Mat::zeros(4, 6, CV_32S), none, dst, 1));
    EXPECT_ERROR("src has 5 channels", maskAwareBlur(Mat(4, 6, CV_8UC(5)), none, dst, 1));
    EXPECT_ERROR("src has 3 dimensions", maskAwareBlur(Mat(std::vector<int>{2, 2, 2}, CV_8U), none, dst, 1));
    EXPECT_ERROR("mask is 4x6", maskAwareBlur(src, Mat::ones(6, 4, CV_8U), dst, 1));
    EXPECT_ERROR("valid is 4x6", maskAwareBlur(src, none, dst, 1, Mat::ones(6, 4, CV_8U)));
    EXPECT_ERROR("borderType is 4", maskAwareBlur(src, none, dst, 1, none, BORDER_REFLECT_101));
    EXPECT_ERROR("convertToSoftMask", maskAwareBlur(src, Mat::ones(4, 6, CV_16U), dst, 1));
    EXPECT_ERROR("mask has 3 channels", maskAwareBlur(src, Mat::ones(4, 6, CV_8UC3), dst, 1));
    for (const int iterations : {-1, 10000001})
        EXPECT_ERROR("it must be 0 to 10000000", maskAwareBlur(src, none, dst, iterations));
    for (const double sigma : {-1., 2582., double{NAN}, double{INFINITY}})
        EXPECT_ERROR("sigma is", maskAwareGaussianBlur(src, none, dst, sigma));
    EXPECT_TRUE(isBitExact(old, dst));
}

#ifdef CV_Bool
TEST(BlurArguments, a_bool_mask_is_binary)
{
    RNG rng(1);
    const BlurCall call{makeRandomImage(rng, {30, 20}, CV_32F), makeMask(MaskKind::Disc, {30, 20}, rng), 9};
    Mat mask, dst;
    call.mask.convertTo(mask, CV_Bool);
    maskAwareBlur(call.src, mask, dst, call.iterations);
    EXPECT_EQ("", call.validateResult(dst));
}
#endif

} // namespace
} // namespace opencv_test
