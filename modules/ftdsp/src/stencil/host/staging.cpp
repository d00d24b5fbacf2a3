// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "staging.hpp"

#include "column_copy.hpp"

namespace cv::ftdsp {

void runWithStaging(const Stage& stage, Band& band, Range pixels, const HostLayout& layout,
                    uchar* const* stagingRows)
{
    const PlaneSet& source = layout.planes[0];
    const Range parent = source.domain.x.getParentRange();
    const Radius radius = stage.kernel.radius;
    uchar* const* sourceRows = band.src.rows - radius.y;
    const int listedRowCount = static_cast<int>(band.src.planeStep) * source.planeCount;

    // Copies pixels and their halo to the staging rows, from pixel `position` of those.
    const auto stagePixels = [&](int first, int count, int position) {
        const Range range(first - radius.x, first + count + radius.x);
        const Range inside(std::max(range.start, parent.start), std::min(range.end, parent.end));
        const ptrdiff_t origin = (position - range.start) * source.pixelBytes,
                        offset = inside.start * source.pixelBytes;
        copyColumns({sourceRows, offset}, {stagingRows, origin + offset}, listedRowCount,
                    inside.size() * source.pixelBytes);
        fillBorder({sourceRows, 0}, {stagingRows, origin}, listedRowCount, range, source.domain,
                   source.pixelBytes);
    };
    const auto run = [&](ptrdiff_t srcOffset, ptrdiff_t dstOffset, int width) {
        band.src.offset = srcOffset;
        band.dst.offset = dstOffset;
        band.width = width;
        stage.kernel.run(band, stage.parameters);
    };

    const ptrdiff_t begin = band.dst.offset, end = begin + band.width,
                    halo = ptrdiff_t{radius.x} * band.channels;
    if (layout.staging == Staging::WholeRows)
    {
        stagePixels(pixels.start, pixels.size(), 0);
        band.src.rows = stagingRows + radius.y;
        return run(halo, begin, std::max(band.width, stage.kernel.lanes));
    }

    // The interior comes first, since it brings the edges' source into the cache.
    const int edge = layout.edgeElementCount, sidePixelCount = layout.edgePixelCount + 2 * radius.x;
    const bool stagesLeft =
        pixels.start - radius.x<parent.start, stagesRight = pixels.end + radius.x> parent.end;
    const ptrdiff_t interior = begin + (stagesLeft ? edge : 0);
    run(interior, interior, band.width - (stagesLeft + stagesRight) * edge);
    if (stagesLeft)
        stagePixels(pixels.start, layout.edgePixelCount, 0);
    if (stagesRight)
        stagePixels(pixels.end - layout.edgePixelCount, layout.edgePixelCount, sidePixelCount);
    band.src.rows = stagingRows + radius.y;
    if (stagesLeft)
        run(halo, begin, edge);
    if (stagesRight)
        run(ptrdiff_t{2} * sidePixelCount * band.channels - halo - edge, end - edge, edge);
}

} // namespace cv::ftdsp
