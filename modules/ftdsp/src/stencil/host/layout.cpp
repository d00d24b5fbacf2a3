// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "layout.hpp"

#include "copy_stages.hpp"

namespace cv::ftdsp {
namespace {

constexpr int kMinBandRowCount = 4;

//! A band's intermediate rows should fit in the L1 cache.
constexpr size_t kBandBytes = 24 << 10;

//! The edges of a band should still be in the L2 cache after its interior.
constexpr size_t kEdgeReuseBytes = 256 << 10;

//! Copying a row of this size costs less than running the kernel on its two edges separately.
constexpr ptrdiff_t kMaxWholeRowBytes = 256;

//! A thread that is awake pays for this much work, counted in bytes that the kernels load and store. Waking
//! one costs the caller a system call, and the thread starts late, so that takes more work.
constexpr size_t kWorkPerThread = 640 << 10, kWorkPerWakeUp = 4 << 20;

//! Several stripes per thread let the caller take over the work of a thread that wakes late.
constexpr size_t kStripesPerThread = 8, kWorkPerStripe = 256 << 10;

int getElementCount(const Domain& domain, int channels)
{
    return domain.x.getParentRange().size() * channels;
}

//! Whether the first stage can do without staging. A margin that covers only part of the halo needs that.
bool canExtrapolate(const Pipeline& pipeline, const StencilImages& images)
{
    const Kernel& first = pipeline.getStages().front().kernel;
    if (!first.canExtrapolate || images.x.size < first.lanes + 2 * first.radius.x)
        return false;
    const auto computesMargins = [&] {
        return pipeline.getDomain(1, images).x.getParentRange().size() > images.x.size;
    };
    const auto isAbsentOrWhole = [&](int margin) {
        return margin == 0 || (margin == first.radius.x && !computesMargins());
    };
    return isAbsentOrWhole(images.x.marginBefore) && isAbsentOrWhole(images.x.marginAfter);
}

//! The bytes that a stage loads and stores per pixel.
size_t getWorkPerPixel(Radius radius, size_t inputBytes, size_t outputBytes)
{
    return inputBytes * (1 + radius.x + radius.y) + outputBytes;
}

RowEnds getRowEnds(const StencilImages& images)
{
    return {.extrapolatesLeft = images.x.marginBefore == 0,
            .extrapolatesRight = images.x.marginAfter == 0,
            .border = images.border};
}

} // namespace

std::optional<RowEnds> planDirectRun(const Pipeline& pipeline, const StencilImages& images)
{
    if (pipeline.getStages().size() > 1 || pipeline.getSourcePlaneCount() > 1 ||
        pipeline.getPlaneCount() > 1 || images.border == BORDER_CONSTANT || !canExtrapolate(pipeline, images))
        return std::nullopt;
    const Kernel& kernel = pipeline.getStages().front().kernel;
    const size_t workPerPixel = getWorkPerPixel(kernel.radius, images.getSourcePixelBytes(),
                                                getRowBytes(kernel.dstDepth, images.channels));
    if (kernel.radius.y > kMaxDirectRadius ||
        workPerPixel * images.x.size * images.y.size >= 2 * kWorkPerThread)
        return std::nullopt;
    return getRowEnds(images);
}

HostLayout::HostLayout(Pipeline& pipeline, const StencilImages& images, bool inPlace)
{
    addCopyStages(pipeline, images, inPlace);
    stages = pipeline.getStages();
    describePlanes(pipeline, images);
    chooseStripes(inPlace);
    layOutScratch();
    if (inPlace && stripeCount > 1)
        savedRowBytes = images.x.getParentRange().size() * images.getSourcePixelBytes();
}

void HostLayout::addCopyStages(Pipeline& pipeline, const StencilImages& images, bool inPlace)
{
    const Kernel &first = pipeline.getStages().front().kernel, &last = pipeline.getStages().back().kernel;
    const int channels = pipeline.getChannels(), width = images.x.size * channels;
    const int edgeWidth = first.radius.x > 0 ? std::max(first.lanes, first.radius.x * channels) : 0;

    // In place, the copy keeps each source row until the last destination row that depends on it is written.
    if (inPlace || channels != images.channels)
        prependCopyStage(pipeline, images);
    else if (canExtrapolate(pipeline, images))
        ends = getRowEnds(images);
    else if (width < first.lanes + 2 * int64{edgeWidth} ||
             (edgeWidth > 0 && images.x.size * images.getSourcePixelBytes() <= kMaxWholeRowBytes))
        staging = Staging::WholeRows;
    else if (edgeWidth > 0)
    {
        staging = Staging::Edges;
        edgeElementCount = edgeWidth;
        edgePixelCount = channels == 1 ? edgeWidth : divUp(edgeWidth, channels);
    }
    if (last.dstDepth != kBitDepth &&
        (width < last.lanes || pipeline.getPlaneCount() != images.getDestinationCount()))
        appendCopyStage(pipeline, images);
}

void HostLayout::describePlanes(const Pipeline& pipeline, const StencilImages& images)
{
    for (size_t i = 0; i <= stages.size(); ++i)
    {
        PlaneSet& set = planes[i];
        set.domain = pipeline.getDomain(static_cast<int>(i), images);
        set.planeCount = i == 0 ? images.getSourceCount() : stages[i - 1].dstPlaneCount;
        set.channels = i == 0 ? images.channels : pipeline.getChannels();
        set.pixelBytes = static_cast<ptrdiff_t>(
            getRowBytes(i == 0 ? images.srcDepth : stages[i - 1].kernel.dstDepth, set.channels));
    }
}

void HostLayout::chooseStripes(bool inPlace)
{
    const int height = planes[0].domain.y.size, haloRowCount = planes[0].domain.halo.y;
    const size_t width = planes[0].domain.x.size;
    size_t intermediateBytes = 0, workPerPixel = 0;
    for (size_t i = 0; i < stages.size(); ++i)
    {
        const size_t inputBytes = planes[i].pixelBytes * planes[i].planeCount;
        intermediateBytes += i > 0 ? inputBytes : 0;
        workPerPixel += getWorkPerPixel(stages[i].kernel.radius, inputBytes,
                                        planes[i + 1].pixelBytes * planes[i + 1].planeCount);
    }

    bandRowCount = kMaxBandRowCount;
    if (staging == Staging::WholeRows)
        intermediateBytes += planes[0].pixelBytes;
    else if (workPerPixel * width * kMaxBandRowCount > kEdgeReuseBytes)
        bandRowCount /= 2;
    while (bandRowCount > std::max(kMinBandRowCount, haloRowCount) &&
           bandRowCount * intermediateBytes * width > kBandBytes)
        bandRowCount /= 2;
    for (const Stage& stage : stages)
        bandRowCount = std::max(bandRowCount, stage.kernel.blockRowCount);
    // A later stage may group its sums by band, so the bands must not depend on the number of stripes.
    const int stripeAlignment =
        stages.size() > 1 ? std::max(bandRowCount, kMaxBlockRowCount) : kMaxBlockRowCount;
    bandRowCount = std::min(bandRowCount, height);
    stripeRowCount = height;

    // Each stripe recomputes its halo in the intermediate planes, so it must be much taller than that.
    const size_t work = workPerPixel * width * height;
    if (work < 2 * kWorkPerThread)
        return;
    const size_t maxStripeCount = height / std::max(kMinBandRowCount, 2 * haloRowCount);
    const size_t threadCount = std::min({work / kWorkPerThread, maxStripeCount, size_t(getNumThreads())});
    if (threadCount < 2)
        return;
    const size_t fineCount = std::min(work / kWorkPerStripe, maxStripeCount / (stages.size() > 1 ? 16 : 2));
    const size_t count =
        threadCount * std::clamp<size_t>(fineCount / threadCount, 1, inPlace ? 2 : kStripesPerThread);
    stripeRowCount =
        static_cast<int>(alignSize(divUp(height, static_cast<unsigned>(count)), stripeAlignment));
    stripeCount = divUp(height, stripeRowCount);
    workerCount = std::min(stripeCount, static_cast<int>(threadCount));
    justifiesWakeUp = work >= kWorkPerWakeUp;
}

void HostLayout::layOutScratch()
{
    const auto getMaxRowCount = [this](size_t i) {
        return static_cast<size_t>(bandRowCount) + 2 * planes[i].domain.halo.y + kMaxBlockRowCount - 1;
    };
    for (size_t i = 0; i <= stages.size(); ++i)
        listLength = std::max(listLength, getMaxRowCount(i) * planes[i].planeCount);
    stagingOffset = alignSize(3 * listLength * sizeof(uchar*), kCacheLineBytes);
    if (staging != Staging::None)
    {
        const Kernel& first = stages[0].kernel;
        const size_t pixelCount = staging == Staging::Edges ? 2 * (edgePixelCount + 2 * first.radius.x)
                                                            : std::max(planes[0].domain.x.size, first.lanes) +
                                                                  2 * planes[0].domain.halo.x;
        stagingStep = alignSize(pixelCount * planes[0].pixelBytes, 16);
        stagingRowCount = static_cast<int>(getMaxRowCount(0)) * planes[0].planeCount;
    }
    workerBytes = stagingOffset + alignSize(stagingRowCount * stagingStep, kCacheLineBytes);

    for (size_t i = 0; i < stages.size(); ++i)
    {
        PlaneSet& set = planes[i];
        const Kernel& reader = stages[i].kernel;
        const int lanes = std::max(reader.lanes, i > 0 ? stages[i - 1].kernel.lanes : 0);
        const size_t haloBytes = alignSize(set.domain.halo.x * set.pixelBytes, kCacheLineBytes);
        const size_t rowBytes = 2 * haloBytes + (set.domain.x.size + size_t{2} * lanes) * set.pixelBytes;
        hasUnusedLanes |= getElementCount(planes[i + 1].domain, set.channels) < reader.lanes ||
                          reader.dstDepth == kBitDepth;
        if (set.domain.border == BORDER_CONSTANT && reader.radius.y > 0)
        {
            zeroRowOrigin = std::max(zeroRowOrigin, haloBytes);
            zeroRowBytes = std::max(zeroRowBytes, rowBytes);
        }
        if (i == 0)
            continue;

        // An odd number of cache lines per row spreads a column over the cache's sets.
        set.rowStep = alignSize(rowBytes, kCacheLineBytes) | kCacheLineBytes;
        set.ringRowCount =
            std::min(bandRowCount + 2 * set.domain.halo.y, set.domain.y.getParentRange().size());
        // cv::hal::split bypasses the cache if all of its planes have the same alignment.
        const bool isSplitOutput = i == 1 && set.channels != planes[0].channels;
        set.planeBytes = set.ringRowCount * set.rowStep + (isSplitOutput ? 8 : 0);
        set.originOffset = workerBytes + haloBytes;
        workerBytes += alignSize(set.planeCount * set.planeBytes, kCacheLineBytes);
    }
    zeroRowBytes = alignSize(zeroRowOrigin + zeroRowBytes, kCacheLineBytes);
}

} // namespace cv::ftdsp
