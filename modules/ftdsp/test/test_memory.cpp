// SPDX-License-Identifier: Apache-2.0

// Guard pages, offsets beyond 32 bits, overlap, small stacks, the size limits and failed allocations.

#include "test_precomp.hpp"

#include "reference/blur.hpp"
#include "reference/canny.hpp"
#include "reference/corner.hpp"
#include "reference/laplacian.hpp"
#include "reference/sobel.hpp"

#ifdef __linux__
#include "allocation_failure.hpp"
#include "guarded_buffer.hpp"

#include <pthread.h>

namespace opencv_test {
namespace {

class Memory : public TargetTest
{
protected:
    RNG rng_{9};
};

TEST_P(Memory, images_beside_guard_pages)
{
    const GuardedBuffer srcPages(1 << 20), dstPages(1 << 20), maskPages(1 << 20);
    for (int i = 0; i < 300; ++i)
    {
        const Size size{rng_.uniform(1, chooseRandom(rng_, {8, 280})), rng_.uniform(1, 20)};
        const int depth = chooseRandom(rng_, kDepths), type = CV_MAKETYPE(depth, chooseRandom(rng_, {1, 3}));
        const Mat src = srcPages.copyNextToGuardPage(makeRandomImage(rng_, size, type), i % 2),
                  dst = dstPages.copyNextToGuardPage(src, i % 2);
        const SobelCall sobel{
            depth, 1, 1, chooseRandom(rng_, {1, 3, 5, 7, 9}), 1. / 64, 0, chooseRandom(rng_, kBorders)};
        resetStats();
        sobel(src, dst);
        ASSERT_EQ(1, getStats().handled);
        ASSERT_EQ("", describeFirstMismatch(sobel.computeReference(src), dst, sobel.getTolerance(src)));

        const BlurCall blur{
            src,
            maskPages.copyNextToGuardPage(
                makeMask(chooseRandom(rng_, {MaskKind::Speckled, MaskKind::Noisy}), size, rng_), i % 2),
            chooseRandom(rng_, {1, 45})};
        maskAwareBlur(src, blur.mask, dst, blur.iterations);
        ASSERT_EQ("", blur.validateResult(dst));
    }
}

TEST_P(Memory, row_offsets_beyond_32_bits_28402)
{
    constexpr size_t kStep = size_t{1} << 29;
    const Mat compact = makeRandomImage(rng_, {200, 12}, CV_8UC1);
    const GuardedBuffer pages(kStep * compact.rows);
    const Mat src(compact.size(), CV_8U, pages.begin(), kStep),
        dst(compact.size(), CV_8U, pages.begin() + 4096, kStep);
    compact.copyTo(src);
    const SobelCall sobel{CV_8U, 0, 1};
    resetStats();
    sobel(src, dst);
    EXPECT_EQ(1, getStats().handled);
    EXPECT_TRUE(isBitExact(sobel.computeReference(compact), dst));
    maskAwareBlur(src, src, dst, 50);
    EXPECT_EQ("", (BlurCall{compact, compact, 50}.validateResult(dst)));
}

TEST_P(Memory, overlapping_source_and_destination)
{
    for (const Point& shift : {Point(1, 0), Point(0, 1), Point(-3, -2), Point(5, -1)})
    {
        const Mat parent = makeRandomImage(rng_, {200, 60}, CV_16SC1);
        const Rect from(8, 8, 180, 40);
        const Mat expected = SobelCall().computeReference(parent(from));
        resetStats();
        SobelCall()(parent(from), parent(from + shift));
        EXPECT_EQ(1, getStats().handled);
        EXPECT_TRUE(isBitExact(expected, parent(from + shift))) << shift;
    }
}

TEST_P(Memory, sizes_past_the_limits_are_refused_without_allocating)
{
    const GuardedBuffer pages((size_t{1} << 30) + 1);
    const ScopedAllocationLimit limit(INT_MAX);
    Mat dst;
    for (const Size& size : {Size((1 << 30) + 1, 1), Size(1, (1 << 30) + 1)})
    {
        const Mat src(size, CV_8U, pages.begin());
        EXPECT_ERROR("at most 2^30", maskAwareBlur(src, noArray(), dst, 1));
        EXPECT_ERROR("at most 2^30", sobelEdges(src, dst, 1));
    }
    EXPECT_LT(ScopedAllocationLimit::getPeakBytes(), 1 << 16);
}

TEST_P(Memory, drop_ins_beside_guard_pages)
{
    const GuardedBuffer srcPages(1 << 20), dstPages(1 << 20);
    for (int i = 0; i < 150; ++i)
    {
        const Size size{rng_.uniform(1, chooseRandom(rng_, {8, 280})), rng_.uniform(1, 20)};
        const int ksize = chooseRandom(rng_, {3, 3, 5, 7});
        const auto check = [&](const auto& call, int channels, double tolerance) {
            const Mat src =
                srcPages.copyNextToGuardPage(makeRandomImage(rng_, size, CV_8UC(channels)), i % 2);
            const Mat expected = computeWithOpenCV([&](Mat& dst) { call(src.clone(), dst); });
            Mat dst = dstPages.copyNextToGuardPage(Mat::zeros(size, expected.type()), i % 2);
            resetStats();
            call(src, dst);
            EXPECT_EQ(1, getStats().handled);
            return describeFirstMismatch(expected, dst,
                                         tolerance * std::max(1., getMaxFiniteMagnitude(expected)));
        };
        ASSERT_EQ("", check(CannyCall{300, 600, ksize}, chooseRandom(rng_, {1, 3}), 0));
        ASSERT_EQ("", check(LaplacianCall{CV_16S, ksize - 2}, chooseRandom(rng_, {1, 3}), 0));
        ASSERT_EQ("", check(CornerCall{CornerFunction::Harris, rng_.uniform(2, 15), ksize}, 1, 1e-3));
    }
}

FTDSP_ON_BOTH_TARGETS(Memory);

TEST(HostMemory, a_failed_allocation_leaks_nothing_and_leaves_the_source)
{
    const ScopedThreads threads(1);
    RNG rng(9);
    const std::pair<int, std::function<void(Mat&)>> calls[] = {
        {CV_32F, [](Mat& image) { Sobel(image.rowRange(0, 199), image.rowRange(1, 200), -1, 1, 0, 7); }},
        {CV_32F, [](Mat& image) { Sobel(image, image, -1, 1, 0); }},
        {CV_32F, [](Mat& image) { Laplacian(image, image, -1, 5); }},
        {CV_32F, [](Mat& image) { cornerHarris(image, image, 5, 3, 0.04); }},
        {CV_8U, [](Mat& image) { Canny(image, image, 100, 900); }},
        {CV_32F, [](Mat& image) { maskAwareBlur(image, image, image, 2); }},
        {CV_32F, [](Mat& image) { maskAwareBlur(image, noArray(), image, 50); }}};
    for (const auto& [depth, call] : calls)
    {
        const Mat original = makeRandomImage(rng, {900, 200}, depth);
        for (int successCount = 0;; ++successCount)
        {
            Mat image = original.clone();
            bool hasFailed = false;
            try
            {
                const ScopedAllocationLimit limit(successCount);
                call(image);
            }
            catch (const std::bad_alloc&)
            {
                hasFailed = true;
            }
            EXPECT_EQ(0, ScopedAllocationLimit::getLiveBytes());
            EXPECT_EQ(hasFailed, isBitExact(original, image));
            if (!hasFailed)
            {
                EXPECT_GT(successCount, 0);
                break;
            }
        }
    }
}

TEST(HostMemory, the_blur_takes_at_most_8_floats_per_element)
{
    const ScopedThreads threads(2);
    const Mat src = Mat::zeros(1500, 1500, CV_32F), dst = src.clone();
    const ScopedAllocationLimit limit(INT_MAX);
    maskAwareBlur(src, noArray(), dst, 2000);
    EXPECT_GT(ScopedAllocationLimit::getPeakBytes(), 0);
    EXPECT_LE(ScopedAllocationLimit::getPeakBytes(), static_cast<int64>(8 * src.total() * sizeof(float)));
}

TEST(HostMemory, the_drop_ins_hold_no_full_size_temporary)
{
    const ScopedThreads threads(2);
    RNG rng(9);
    const Mat src = makeRandomImage(rng, {2000, 2000}, CV_8U), edges = src.clone(),
              response(src.size(), CV_32F);
    const ScopedAllocationLimit limit(INT_MAX);
    Canny(src, edges, 100, 900);
    cornerHarris(src, response, 5, 5, 0.04);
    Laplacian(src, response, CV_32F, 7);
    EXPECT_LT(ScopedAllocationLimit::getPeakBytes(), static_cast<int64>(src.total()));
}

// A sanitizer or a debug build enlarges the frames.
#if defined(NDEBUG) && defined(__x86_64__)
TEST(HostMemory, the_drop_ins_run_on_a_stack_of_16_kb)
{
    RNG rng(9);
    std::vector<Mat> sources;
    for (const int type : {CV_8UC1, CV_8UC3, CV_32FC1})
        sources.push_back(makeRandomImage(rng, {300, 40}, type));
    const auto runCalls = [](void* argument) -> void* {
        for (const Mat& src : *static_cast<std::vector<Mat>*>(argument))
            for (const int ksize : {3, 7})
            {
                Mat dst;
                Sobel(src, dst, CV_32F, 1, 0, ksize);
                Laplacian(src, dst, CV_32F, ksize);
                src.depth() == CV_8U ? Canny(src, dst, 100, 900, ksize)
                                     : cornerHarris(src, dst, 3, ksize, 0.04);
            }
        return nullptr;
    };
    runCalls(&sources); // the dynamic linker's first lookups need more
    const GuardedBuffer stack(size_t{1} << 20);
    std::memset(stack.begin(), 0xA5, size_t{1} << 20);
    const auto measureStack = [&](void* (*function)(void*)) {
        pthread_attr_t attributes;
        pthread_t thread{};
        CV_Assert(pthread_attr_init(&attributes) == 0 &&
                  pthread_attr_setstack(&attributes, stack.begin(), size_t{1} << 20) == 0 &&
                  pthread_create(&thread, &attributes, function, &sources) == 0 &&
                  pthread_join(thread, nullptr) == 0);
        pthread_attr_destroy(&attributes);
        return stack.begin() + (1 << 20) -
               std::find_if(stack.begin(), stack.begin() + (1 << 20),
                            [](uchar byte) { return byte != 0xA5; });
    };
    // The libraries' thread-local storage is also carved from the stack, and differs between programs.
    const ptrdiff_t idleBytes = measureStack([](void*) -> void* { return nullptr; });
    resetStats();
    EXPECT_LT(measureStack(runCalls) - idleBytes, 11 << 10);
    EXPECT_EQ(18, getStats().handled);
}
#endif

TEST(HostMemory, more_than_2_to_the_31_elements)
{
    const Size size(65536 + 64, 32768);
    const GuardedBuffer srcPages(size_t{1} * size.width * size.height);
    Mat src(size, CV_8U, srcPages.begin()), dst(size, CV_8U);
    const Rect corner(size.width - 100, size.height - 50, 100, 50),
        inner(corner.x + 10, corner.y + 10, 90, 40);
    RNG rng(10);
    makeRandomImage(rng, inner.size(), CV_8U).copyTo(src(inner));
    const Mat patch = src(corner).clone();
    const SobelCall sobel{CV_8U};
    resetStats();
    sobel(src, dst);
    EXPECT_EQ(1, getStats().handled);
    EXPECT_TRUE(isBitExact(sobel.computeReference(patch), dst(corner)));
    maskAwareBlur(src, src, dst, 50);
    EXPECT_EQ("", (BlurCall{patch, patch, 50}.validateResult(dst(corner))));
}

} // namespace
} // namespace opencv_test

#endif
