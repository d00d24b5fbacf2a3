// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "run_stencil.hpp"

#include "host/driver.hpp"
#include "m7002/driver.hpp"

#include "../common/image_memory.hpp"

namespace cv::ftdsp {
namespace {

enum class Overlap
{
    None,
    InPlace, //!< each row of a destination overlaps only the same row of a source
    Partial
};

Overlap findOverlap(const Pipeline& pipeline, const StencilImages& images)
{
    const size_t elementsPerRow = static_cast<size_t>(images.x.size) * pipeline.getChannels();
    const size_t dstRowBytes = getRowBytes(pipeline.getDepth(), elementsPerRow * pipeline.getPlaneCount()) >>
                               (images.getDestinationCount() - 1);
    Overlap overlap = Overlap::None;
    for (int s = 0; s < images.getSourceCount(); ++s)
    {
        const StridedRange src(images.getParentOrigin(s), images.src[s].step,
                               images.y.getParentRange().size(),
                               images.x.getParentRange().size() * images.getSourcePixelBytes());
        for (int d = 0; d < images.getDestinationCount(); ++d)
        {
            if (!src.overlaps({images.dst[d].data, size_t(images.dst[d].step), images.y.size, dstRowBytes}))
                continue;
            if (images.dst[d].data != images.src[s].data || images.dst[d].step != images.src[s].step ||
                dstRowBytes != size_t(images.x.size * images.getSourcePixelBytes()))
                return Overlap::Partial;
            overlap = Overlap::InPlace;
        }
    }
    return overlap;
}

bool runOnTarget(Pipeline& pipeline, const StencilImages& images, bool inPlace,
                 const ScalarStage& scalarStage)
{
    if (pipeline.target == TARGET_M7002)
        return m7002::runTiles(pipeline, images, scalarStage);
    runStripes(pipeline, images, inPlace);
    if (scalarStage)
        scalarStage();
    return true;
}

bool runOnCopy(Pipeline& pipeline, StencilImages images, const ScalarStage& scalarStage)
{
    Mat copies[2];
    for (int i = 0; i < images.getSourceCount(); ++i)
    {
        copies[i] = images.getParent(i).clone();
        images.src[i] = {copies[i].ptr(images.y.marginBefore, images.x.marginBefore), copies[i].step};
    }
    return runOnTarget(pipeline, images, false, scalarStage);
}

} // namespace

bool runPipeline(Pipeline& pipeline, StencilImages& images, const ScalarStage& scalarStage)
{
    const Domain domain = pipeline.getDomain(0, images);
    images.x = domain.x;
    images.y = domain.y;
    const Overlap overlap = findOverlap(pipeline, images);
    if (overlap == Overlap::Partial || (overlap == Overlap::InPlace && pipeline.target == TARGET_M7002))
        return runOnCopy(pipeline, images, scalarStage);
    return runOnTarget(pipeline, images, overlap == Overlap::InPlace, scalarStage);
}

} // namespace cv::ftdsp
