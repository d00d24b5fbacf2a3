// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_HOST_IMAGE_ACCESS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_HOST_IMAGE_ACCESS_HPP

// Reads and writes rectangles of the caller's images, in the form that the conversions take.

#include "kernels.hpp"

namespace cv::ftdsp::mask_blur {

/** Returns the bounding box of the non-zero mask values within `rect`, rounded outward to kRowAlignment
columns. It is `rect` if there is no mask. */
Rect findActiveBounds(const Mat& mask, const Rect& rect);

//! Copies the pixels of `rect` that are not in `excluded` from the source to the destination.
void copySourceAround(const BlurJob& job, const Rect& rect, const Rect& excluded);

/** Presents a block of an image as one PixelRows per channel, at least kRowAlignment pixels wide.

Interleaved channels and narrower blocks go through a buffer. */
class BlockBuffer
{
public:
    static constexpr int kMaxBlockArea = 2048;

    //! Returns the size of the memory that a buffer for `image` needs.
    static size_t getByteCount(const Mat& image);

    BlockBuffer(const Mat& image, uchar* memory) : image_(image), memory_(memory) {}

    //! Returns where a channel is found after read(), or must be put before write().
    PixelRows getRows(const Rect& block, int channel = 0) const;

    void read(const Rect& block) const;
    void write(const Rect& block) const;

    //! Prefetches the part of `block` that is inside the image.
    void prefetch(const Rect& block) const;

private:
    bool isDirect(const Rect& block) const { return image_.channels() == 1 && block.width >= kRowAlignment; }

    const Mat& image_;
    uchar* const memory_;
};

/** Calls function(block) for blocks that cover `rect`. Each width is a multiple of kRowAlignment, unless
`rect` is narrower than that, so the last block of a row may overlap the one before. */
template <class Function>
void forEachBlock(const Rect& rect, Function function)
{
    const int alignedWidth = std::max(kRowAlignment, rect.width / kRowAlignment * kRowAlignment);
    const int width = std::min(alignedWidth, BlockBuffer::kMaxBlockArea),
              height = BlockBuffer::kMaxBlockArea / width;
    for (int y = 0; y < rect.height; y += height)
    {
        const int rowCount = std::min(height, rect.height - y);
        for (int x = 0; x < alignedWidth; x += width)
            function(Rect(rect.x + x, rect.y + y, std::min({width, alignedWidth - x, rect.width}), rowCount));
        if (rect.width > alignedWidth)
            function(Rect(rect.br().x - kRowAlignment, rect.y + y, kRowAlignment, rowCount));
    }
}

} // namespace cv::ftdsp::mask_blur

#endif
