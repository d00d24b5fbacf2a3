// SPDX-License-Identifier: Apache-2.0

// DMA moves only aligned words. Scalar code repacks the images that it cannot address, and is charged for
// that.

#include "../../precomp.hpp"
#include "driver.hpp"

#include "tile_runner.hpp"
#include "tiling.hpp"

#include "../../common/counters.hpp"

namespace cv::ftdsp::m7002 {
namespace {

//! Allocates images whose rows are whole words.
std::vector<Mat> allocatePaddedPlanes(int count, Size size, int type)
{
    std::vector<Mat> planes;
    for (int i = 0; i < count; ++i)
    {
        Mat padded(size.height, static_cast<int>(alignSize(size.width, kDmaAlignment)), type);
        std::memset(padded.data, 0, padded.total() * padded.elemSize());
        planes.push_back(padded.colRange(0, size.width));
    }
    return planes;
}

//! Both cores share the work, except for a scalar stage of the operation itself.
void copyChannels(Chip& chip, const std::vector<Mat>& src, std::vector<Mat> dst)
{
    const int channelCount = static_cast<int>(src.size()) * src[0].channels();
    std::vector<int> pairs(2 * static_cast<size_t>(channelCount));
    for (size_t i = 0; i < pairs.size(); ++i)
        pairs[i] = static_cast<int>(i / 2);
    mixChannels(src.data(), src.size(), dst.data(), dst.size(), pairs.data(), channelCount);
    chip.run(
        [&](int) { chargeScalar(2 * static_cast<int64>(src[0].total()) * channelCount / chip.cores()); });
}

//! Returns the source planes with their margins, repacked if DMA cannot read the images as they are.
std::vector<Mat> prepareSources(Chip& chip, const Pipeline& pipeline, const StencilImages& images)
{
    std::vector<Mat> sources;
    bool isAddressable = pipeline.getChannels() == images.channels;
    for (int i = 0; i < images.getSourceCount(); ++i)
    {
        isAddressable &= isWordAligned(sources.emplace_back(images.getParent(i)));
    }
    if (isAddressable)
        return sources;
    std::vector<Mat> planes = allocatePaddedPlanes(pipeline.getSourcePlaneCount(), sources[0].size(),
                                                   CV_MAKETYPE(images.srcDepth, pipeline.getChannels()));
    copyChannels(chip, sources, planes);
    return planes;
}

//! Returns headers of the destinations. A bitmap, whose rows are whole 64-bit words, is returned as bytes.
std::vector<Mat> getDestinations(const Pipeline& pipeline, const StencilImages& images)
{
    const bool isBitmap = pipeline.getDepth() == kBitDepth;
    const int channels = pipeline.getChannels() * pipeline.getPlaneCount() / images.getDestinationCount();
    std::vector<Mat> destinations;
    destinations.reserve(2);
    for (int i = 0; i < images.getDestinationCount(); ++i)
        destinations.emplace_back(images.y.size, isBitmap ? divUp(images.x.size, 64) * 8 : images.x.size,
                                  isBitmap ? CV_8U : CV_MAKETYPE(pipeline.getDepth(), channels),
                                  images.dst[i].data, images.dst[i].step);
    return destinations;
}

} // namespace

bool runTiles(const Pipeline& pipeline, const StencilImages& images, const ScalarStage& scalarStage)
{
    const std::optional<TileLayout> layout = TileLayout::choose(pipeline, images);
    if (!layout)
        return false;

    Chip chip;
    const std::vector<Mat> sources = prepareSources(chip, pipeline, images);
    const std::vector<Mat> destinations = getDestinations(pipeline, images);
    const bool isAddressable = pipeline.getPlaneCount() == images.getDestinationCount() &&
                               std::ranges::all_of(destinations, isWordAligned);
    const std::vector<Mat> results =
        isAddressable ? destinations
                      : allocatePaddedPlanes(pipeline.getPlaneCount(), destinations[0].size(),
                                             CV_MAKETYPE(destinations[0].depth(), pipeline.getChannels()));

    runPipelineTiles(chip, *layout, sources, results);

    if (!isAddressable)
        copyChannels(chip, results, destinations);
    if (scalarStage)
    {
        const ScalarWork work = scalarStage();
        chip.run([&](int core) { core == 0 ? chargeScalar(work.accessCount, work.operationCount) : void(); });
    }
    countEmulated(chip.report());
    return true;
}

} // namespace cv::ftdsp::m7002
