// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "tile_layout.hpp"

#include "row_preparation.hpp"

#include "../../m7002/chip.hpp"

namespace cv::ftdsp::m7002 {
namespace {

constexpr int kMaxTileElementCount = 8 * kVectorLanes, kMaxTileRowCount = 64;

//! Larger tiles reload fewer halo pixels, but the first DMA read and the last DMA write do not overlap
//! computation.
constexpr int kTargetTileCount = 16;

//! A tile of this many pixels starts on a word, whatever the depth.
constexpr int kMinTileWidth = 4;

} // namespace

TileLayout::TileLayout(const Pipeline& pipeline, const StencilImages& images, Size size)
    : stages(pipeline.getStages()), channels(pipeline.getChannels()), tileSize(size)
{
    // A run of a kernel starts on a word of its narrow output, and its width is rounded up to whole vectors.
    const size_t haloElementCount = static_cast<size_t>(pipeline.getDomain(0, images).halo.x) * channels;
    const size_t tileElementCount = static_cast<size_t>(size.width) * channels;
    paddingElementCount = static_cast<int>(alignSize(haloElementCount + kBorderOverrun + 4, 4));
    const size_t rowElementCount = alignSize(
        paddingElementCount + tileElementCount + 2 * haloElementCount + 8 + size_t{2} * kVectorLanes, 4);
    laneStep = rowElementCount * sizeof(int);

    for (size_t i = 0; i <= stages.size(); ++i)
    {
        TileBuffer& buffer = buffers.emplace_back();
        buffer.domain = pipeline.getDomain(static_cast<int>(i), images);
        buffer.depth = i == 0 ? images.srcDepth : stages[i - 1].kernel.dstDepth;
        buffer.planeCount = i == 0 ? pipeline.getSourcePlaneCount() : stages[i - 1].dstPlaneCount;
        buffer.rowCount =
            std::min(size.height + 2 * buffer.domain.halo.y, buffer.domain.y.getParentRange().size());
        buffer.step = getRowBytes(
            buffer.depth, i < stages.size() ? rowElementCount : alignSize(tileElementCount, kVectorLanes));
        if (i < stages.size() && buffer.isNarrow())
            widenedBytes = std::max(widenedBytes, buffer.getByteCount(laneStep));
    }
}

size_t TileLayout::getVectorMemoryBytes() const
{
    constexpr int kAllocationAlignment = 64;
    size_t byteCount =
        alignSize(widenedBytes, kAllocationAlignment) + alignSize(laneStep, kAllocationAlignment);
    for (size_t i = 0; i < buffers.size(); ++i)
        byteCount += alignSize(buffers[i].getByteCount(buffers[i].step), kAllocationAlignment) *
                     (i == 0 || i == stages.size() ? 2 : 1);
    return byteCount;
}

std::optional<TileLayout> TileLayout::choose(const Pipeline& pipeline, const StencilImages& images)
{
    const auto fits = [&](int width, int height) {
        return TileLayout(pipeline, images, {width, height}).getVectorMemoryBytes() <= kVectorMemoryBytes;
    };
    const int minWidth = pipeline.getDepth() == kBitDepth ? kVectorLanes : kMinTileWidth;
    if (!fits(minWidth, 1))
        return std::nullopt;

    const int maxWidth = std::max(minWidth, kMaxTileElementCount / pipeline.getChannels());
    int width = divUp(images.x.size, divUp(images.x.size, maxWidth));
    width = static_cast<int>(alignSize(width, maxWidth >= kVectorLanes ? kVectorLanes : minWidth));
    const int minHeight = std::min(images.y.size, 4 * pipeline.getDomain(0, images).halo.y + 4);
    while (width > minWidth && !fits(width, minHeight))
        width -= width > kVectorLanes ? kVectorLanes : minWidth;

    const int targetRowCount = divUp(kTargetTileCount, divUp(images.x.size, width));
    int height = std::min(kMaxTileRowCount, std::max(minHeight, divUp(images.y.size, targetRowCount)));
    while (!fits(width, height))
        --height;

    const int kernelRowCount = pipeline.getStages().back().kernel.blockRowCount;
    const int blockRowCount = height >= kernelRowCount ? kernelRowCount : 1;
    TileLayout layout(pipeline, images, {width, height - height % blockRowCount});
    layout.blockRowCount = blockRowCount;
    return layout;
}

} // namespace cv::ftdsp::m7002
