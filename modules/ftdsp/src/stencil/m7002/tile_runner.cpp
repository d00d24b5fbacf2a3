// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "tile_runner.hpp"

#include "row_preparation.hpp"
#include "tiling.hpp"

#include "../row_list.hpp"

namespace cv::ftdsp::m7002 {
namespace {

Range expandRange(Range range, int radius)
{
    return {range.start - radius, range.end + radius};
}

class TileRunner
{
public:
    TileRunner(const TileLayout& layout, const TileGrid& grid, const std::vector<Mat>& sources,
               const std::vector<Mat>& destinations)
        : layout_(layout), grid_(grid), sources_(sources), destinations_(destinations),
          source_(layout.buffers.front()),
          widened_(layout.widenedBytes > 0 ? vmalloc<uchar>(layout.widenedBytes) : nullptr),
          zeros_(vmalloc<uchar>(layout.laneStep))
    {
        bool needsZeros = false;
        for (size_t i = 0; i < layout.buffers.size(); ++i)
        {
            const TileBuffer& buffer = layout.buffers[i];
            const bool isDoubleBuffered = i == 0 || i == layout.stages.size();
            memory_[0][i] = vmalloc<uchar>(buffer.getByteCount(buffer.step));
            memory_[1][i] =
                isDoubleBuffered ? vmalloc<uchar>(buffer.getByteCount(buffer.step)) : memory_[0][i];
            needsZeros |= buffer.domain.border == BORDER_CONSTANT;
        }
        if (needsZeros)
            fillWithZeros(zeros_, layout.laneStep);
    }

    Transfer load(int64 index, int set) const { return loadTile(getTile(index), set); }

    void compute(int64 index, int set) const
    {
        for (size_t stage = 0; stage < layout_.stages.size(); ++stage)
            runStage(getTile(index), stage, set);
    }

    Transfer store(int64 index, int set) const { return storeTile(getTile(index), set); }

private:
    struct Tile
    {
        Range pixels, rows;
        int origin; //!< the element of an image row that is first in the rows of every input buffer

        //! The part of a buffer's domain that this tile needs.
        Range getPixels(const Domain& domain) const
        {
            return expandRange(pixels, domain.halo.x) & domain.x.getParentRange();
        }
        Range getRows(const Domain& domain) const
        {
            return expandRange(rows, domain.halo.y) & domain.y.getParentRange();
        }
    };

    Tile getTile(int64 index) const
    {
        const Rect rect = grid_.getTile(index);
        Tile tile{.pixels = {rect.x, rect.br().x}, .rows = {rect.y, rect.br().y}, .origin = 0};
        // Words are counted from the first element of the source's margin.
        const int margin = source_.domain.x.marginBefore * layout_.channels;
        const int firstLoaded = (tile.getPixels(source_.domain).start * layout_.channels + margin) & -4;
        tile.origin = firstLoaded - margin - layout_.paddingElementCount;
        return tile;
    }

    //! The elements of an input buffer's rows that hold `pixels`, from a multiple of four.
    Range getElements(const Tile& tile, Range pixels) const
    {
        return {(pixels.start * layout_.channels - tile.origin) & -4,
                pixels.end * layout_.channels - tile.origin};
    }

    static uchar* getRow(uchar* memory, const TileBuffer& buffer, size_t step, int plane, int rowIndex)
    {
        return memory + (static_cast<size_t>(plane) * buffer.rowCount + rowIndex) * step;
    }

    Transfer loadTile(const Tile& tile, int set) const
    {
        const Range rows = tile.getRows(source_.domain),
                    elements = getElements(tile, tile.getPixels(source_.domain));
        const int firstInSource =
            elements.start + tile.origin + source_.domain.x.marginBefore * layout_.channels;
        Transfer last;
        for (int plane = 0; plane < source_.planeCount; ++plane)
            last = dma_start_rectangle(sources_[plane].ptr(rows.start + source_.domain.y.marginBefore) +
                                           getRowBytes(source_.depth, firstInSource),
                                       sources_[plane].step,
                                       getRow(memory_[set][0], source_, source_.step, plane, 0) +
                                           getRowBytes(source_.depth, elements.start),
                                       source_.step, rows.size(),
                                       alignSize(getRowBytes(source_.depth, elements.size()), sizeof(int)));
        return last;
    }

    Transfer storeTile(const Tile& tile, int set) const
    {
        const TileBuffer& result = layout_.buffers.back();
        const auto getBytes = [&](int pixelCount) {
            return getRowBytes(result.depth, size_t{1} * pixelCount * layout_.channels);
        };
        Transfer last;
        for (int plane = 0; plane < result.planeCount; ++plane)
            last = dma_start_rectangle(
                getRow(memory_[set][layout_.stages.size()], result, result.step, plane, 0), result.step,
                const_cast<uchar*>(destinations_[plane].ptr(tile.rows.start)) + getBytes(tile.pixels.start),
                destinations_[plane].step, tile.rows.size(),
                alignSize(getBytes(tile.pixels.size()), sizeof(int)));
        return last;
    }

    //! Extrapolates those of `pixels` that lie outside the domain.
    void fillBorder(const Tile& tile, const Domain& domain, Range pixels, const TileRows& rows) const
    {
        const auto getElement = [&](int x) { return x * layout_.channels - tile.origin; };
        const auto fillPixel = [&](int x, Side side) {
            std::optional<int> srcElement;
            if (domain.border != BORDER_CONSTANT)
                srcElement = getElement(domain.x.extrapolateIndex(x, domain.border));
            fillBorderPixel(rows, side, srcElement, getElement(x), layout_.channels);
        };
        const Range parent = domain.x.getParentRange();
        for (int x = parent.start - 1; x >= pixels.start; --x)
            fillPixel(x, Side::Left);
        for (int x = parent.end; x < pixels.end; ++x)
            fillPixel(x, Side::Right);
    }

    //! Returns the stage's input as rows of 32-bit lanes, with the border that the stage reads.
    uchar* prepareInput(const Tile& tile, size_t index, int set) const
    {
        const TileBuffer& input = layout_.buffers[index];
        const Range readPixels = expandRange(tile.getPixels(layout_.buffers[index + 1].domain),
                                             layout_.stages[index].kernel.radius.x);
        uchar* lanes = input.isNarrow() ? widened_ : memory_[set][index];
        for (int plane = 0; plane < input.planeCount; ++plane)
        {
            const auto getRows = [&](uchar* memory, size_t step) {
                return TileRows{.data = getRow(memory, input, step, plane, 0),
                                .step = step,
                                .count = tile.getRows(input.domain).size()};
            };
            if (input.isNarrow())
                widenRows(input.depth, getRows(memory_[set][index], input.step),
                          getRows(lanes, layout_.laneStep), getElements(tile, tile.getPixels(input.domain)));
            fillBorder(tile, input.domain, readPixels, getRows(lanes, layout_.laneStep));
        }
        return lanes;
    }

    void runStage(const Tile& tile, size_t index, int set) const
    {
        const Stage& stage = layout_.stages[index];
        const TileBuffer &input = layout_.buffers[index], &output = layout_.buffers[index + 1];
        const BandRows rows(stage.kernel, tile.getRows(output.domain));
        std::vector<uchar*> lists[2];
        const auto listPlanes = [&](const TileBuffer& buffer, uchar* memory, size_t step, Range listed,
                                    std::vector<uchar*>& list) {
            list.resize(static_cast<size_t>(rows.repeatCount + listed.size()) * buffer.planeCount);
            return listRows(listed, rows.repeatCount, buffer.planeCount, buffer.domain, zeros_, list.data(),
                            [&](int plane, Range inside, uchar** pointers) {
                                const int first = inside.start - tile.getRows(buffer.domain).start;
                                fillRowPointers(getRow(memory, buffer, step, plane, first),
                                                static_cast<ptrdiff_t>(step), inside.size(), pointers);
                            });
        };

        const bool isLast = index + 1 == layout_.stages.size();
        Range elements = getElements(tile, tile.getPixels(output.domain));
        if (isLast)
            elements.start = tile.pixels.start * layout_.channels - tile.origin;
        Band band{.src =
                      listPlanes(input, prepareInput(tile, index, set), layout_.laneStep, rows.src, lists[0]),
                  .dst = listPlanes(output, memory_[set][index + 1], output.step, rows.dst, lists[1]),
                  .rowCount = rows.getRowCount(),
                  .width = static_cast<int>(alignSize(elements.size(), kVectorLanes)),
                  .channels = layout_.channels};
        band.src.rows += stage.kernel.radius.y;
        band.src.offset = elements.start;
        band.dst.offset = isLast ? 0 : elements.start;
        stage.kernel.run(band, stage.parameters);
    }

    const TileLayout& layout_;
    const TileGrid& grid_;
    const std::vector<Mat>&sources_, &destinations_;
    const TileBuffer& source_;
    uchar *widened_, *zeros_;
    uchar* memory_[2][Pipeline::kMaxStageCount + 1] = {};
};

} // namespace

void runPipelineTiles(Chip& chip, const TileLayout& layout, const std::vector<Mat>& sources,
                      const std::vector<Mat>& destinations)
{
    const Domain& domain = layout.buffers.front().domain;
    // An even number of tile rows gives two cores the same work.
    const auto rowCount = static_cast<int>(alignSize(divUp(domain.y.size, layout.tileSize.height), 2));
    const TileGrid grid({domain.x.size, domain.y.size}, layout.tileSize.width, layout.blockRowCount,
                        rowCount);
    runOnCores(chip, 0, grid.getTileCount(), [&] { return TileRunner(layout, grid, sources, destinations); });
}

} // namespace cv::ftdsp::m7002
