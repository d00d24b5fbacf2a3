// SPDX-License-Identifier: Apache-2.0

#include "../../../precomp.hpp"
#include "image_access.hpp"

#include "opencv2/core/hal/hal.hpp"

namespace cv::ftdsp::mask_blur {
namespace {

//! hal::split bypasses the cache if all of its planes are aligned alike, so the pitch is odd.
constexpr size_t kChannelPitch = BlockBuffer::kMaxBlockArea + kRowAlignment + 1;

bool isZero(const uchar* bytes, size_t count)
{
    return count == 0 || (bytes[0] == 0 && std::memcmp(bytes, bytes + 1, count - 1) == 0);
}

//! Calls function(element, split, merge) with an integer of `size` bytes and OpenCV's two functions for it.
template <class Function>
void dispatchByElementSize(size_t size, Function function)
{
    switch (size)
    {
    case 1: return function(uchar(), hal::split8u, hal::merge8u);
    case 2: return function(ushort(), hal::split16u, hal::merge16u);
    case 4: return function(int(), hal::split32s, hal::merge32s);
    default: return function(int64(), hal::split64s, hal::merge64s);
    }
}

} // namespace

Rect findActiveBounds(const Mat& mask, const Rect& rect)
{
    if (!mask.data)
        return rect;
    const size_t pixelSize = mask.elemSize();
    const auto isRunZero = [&](int y, int start, int end) {
        return isZero(mask.ptr(rect.y + y) + (rect.x + start) * pixelSize,
                      (std::min(end, rect.width) - start) * pixelSize);
    };
    int top = 0, bottom = rect.height;
    while (top < bottom && isRunZero(top, 0, rect.width))
        ++top;
    if (top == bottom)
        return {};
    while (isRunZero(bottom - 1, 0, rect.width))
        --bottom;

    int left = rect.width, right = 0;
    for (int y = top; y < bottom && (left > 0 || right < rect.width); ++y)
    {
        if (!isRunZero(y, 0, left))
            for (left = 0; isRunZero(y, left, left + kRowAlignment);)
                left += kRowAlignment;
        if (right < rect.width && !isRunZero(y, right, rect.width))
            for (right = static_cast<int>(alignSize(rect.width, kRowAlignment));
                 isRunZero(y, right - kRowAlignment, right);)
                right -= kRowAlignment;
    }
    return {rect.x + left, rect.y + top, std::min(right, rect.width) - left, bottom - top};
}

void copySourceAround(const BlurJob& job, const Rect& rect, const Rect& excluded)
{
    if (job.src.data == job.dst.data || rect == excluded)
        return;
    const size_t pixelSize = job.src.elemSize();
    const auto copyRun = [&](int y, int start, int end) {
        std::memcpy(const_cast<uchar*>(job.dst.ptr(y)) + start * pixelSize,
                    job.src.ptr(y) + start * pixelSize, (end - start) * pixelSize);
    };
    for (int y = rect.y; y < rect.br().y; ++y)
        if (y < excluded.y || y >= excluded.br().y)
            copyRun(y, rect.x, rect.br().x);
        else
        {
            copyRun(y, rect.x, excluded.x);
            copyRun(y, excluded.br().x, rect.br().x);
        }
}

size_t BlockBuffer::getByteCount(const Mat& image)
{
    return image.data ? alignSize(kChannelPitch * image.elemSize(), sizeof(double)) : 0;
}

PixelRows BlockBuffer::getRows(const Rect& block, int channel) const
{
    if (!image_.data)
        return {};
    if (isDirect(block))
        return {.data = const_cast<uchar*>(image_.ptr(block.y, block.x)), .step = image_.step[0]};
    return {.data = memory_ + channel * kChannelPitch * image_.elemSize1(),
            .step = std::max(block.width, kRowAlignment) * image_.elemSize1()};
}

void BlockBuffer::read(const Rect& block) const
{
    if (!image_.data || isDirect(block))
        return;
    const int channelCount = image_.channels();
    dispatchByElementSize(image_.elemSize1(), [&]<class T>(T, auto split, auto /*merge*/) {
        for (int y = 0; y < block.height; ++y)
        {
            T* rows[kMaxChannels];
            for (int c = 0; c < channelCount; ++c)
                rows[c] = getRows(block, c).template getRow<T>(y);
            split(image_.ptr<T>(block.y + y, block.x), rows, block.width, channelCount);
            // Repeating the last pixel leaves the range and the SourceFlags unchanged.
            for (int c = 0; c < channelCount && block.width < kRowAlignment; ++c)
                std::fill(rows[c] + block.width, rows[c] + kRowAlignment, rows[c][block.width - 1]);
        }
    });
}

void BlockBuffer::write(const Rect& block) const
{
    if (isDirect(block))
        return;
    const int channelCount = image_.channels();
    dispatchByElementSize(image_.elemSize1(), [&]<class T>(T, auto /*split*/, auto merge) {
        for (int y = 0; y < block.height; ++y)
        {
            const T* rows[kMaxChannels];
            for (int c = 0; c < channelCount; ++c)
                rows[c] = getRows(block, c).template getRow<T>(y);
            merge(rows, const_cast<T*>(image_.ptr<T>(block.y + y, block.x)), block.width, channelCount);
        }
    });
}

void BlockBuffer::prefetch([[maybe_unused]] const Rect& block) const
{
#ifdef __GNUC__
    constexpr size_t kCacheLineBytes = 64;
    const size_t rowBytes = image_.data ? block.width * image_.elemSize() : 0;
    for (int y = block.y; y < std::min(block.br().y, image_.rows); ++y)
    {
        const uchar* row = image_.ptr(y, block.x);
        for (size_t offset = 0; offset < rowBytes; offset += kCacheLineBytes)
            __builtin_prefetch(row + offset, 0, 2);
    }
#endif
}

} // namespace cv::ftdsp::mask_blur
