// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "driver.hpp"

#include "column_copy.hpp"
#include "layout.hpp"
#include "staging.hpp"

#include "../../common/parallel_tasks.hpp"
#include "../row_list.hpp"

#include <chrono>

namespace cv::ftdsp {
namespace {

//! In place, a stripe reads the rows around it from this copy, since other stripes overwrite them.
class SavedRows
{
public:
    SavedRows(const HostLayout& layout, const StencilImages& images, uchar* memory)
        : layout_(layout), images_(images), memory_(memory)
    {}

    static size_t getSize(const HostLayout& layout)
    {
        return layout.savedRowBytes * 2 * layout.planes[0].domain.halo.y * layout.planes[0].planeCount *
               layout.stripeCount;
    }

    void save() const
    {
        for (int stripe = 0; stripe < layout_.stripeCount; ++stripe)
            for (int plane = 0; plane < images_.getSourceCount(); ++plane)
                forEachRow(stripe, plane, Range(0, images_.y.size), [&](int y, uchar* copy) {
                    std::memcpy(copy - getMarginBytes(),
                                images_.src[plane].data + y * images_.src[plane].step - getMarginBytes(),
                                layout_.savedRowBytes);
                });
    }

    //! Calls visit(y, pixel 0 of its copy) for those of `rows` that are in the ROI and in the stripe's halo.
    template <class Visit>
    void forEachRow(size_t stripeIndex, int plane, Range rows, Visit visit) const
    {
        const Range stripe = layout_.getStripeRows(stripeIndex);
        const int halo = layout_.planes[0].domain.halo.y;
        for (int i = 0; i < 2 * halo; ++i)
        {
            const int y = i < halo ? stripe.start - halo + i : stripe.end - halo + i;
            const size_t index = (stripeIndex * layout_.planes[0].planeCount + plane) * 2 * halo + i;
            if (y >= std::max(0, rows.start) && y < std::min(images_.y.size, rows.end))
                visit(y, memory_ + index * layout_.savedRowBytes + getMarginBytes());
        }
    }

private:
    ptrdiff_t getMarginBytes() const { return images_.x.marginBefore * images_.getSourcePixelBytes(); }

    const HostLayout& layout_;
    const StencilImages& images_;
    uchar* memory_;
};

//! Runs every stage on one stripe, band by band.
struct StripeRunner
{
    void run() const
    {
        const Range stripe = layout.getStripeRows(stripeIndex);
        fillRowPointers(scratch + layout.stagingOffset, static_cast<ptrdiff_t>(layout.stagingStep),
                        layout.stagingRowCount, getList(2));
        for (int y = stripe.start; y < stripe.end; y += layout.bandRowCount)
            for (size_t i = 0; i < layout.stages.size(); ++i)
            {
                // Each stage stays ahead of the band by the halo of the stages after it.
                const Domain& output = layout.planes[i + 1].domain;
                const Range parent = output.y.getParentRange();
                const Range rows(
                    y == stripe.start ? std::max(parent.start, y - output.halo.y) : y + output.halo.y,
                    std::min(parent.end, std::min(stripe.end, y + layout.bandRowCount) + output.halo.y));
                if (rows.start < rows.end)
                    runStage(i, BandRows(layout.stages[i].kernel, rows));
            }
    }

    uchar** getList(int index) const
    {
        return reinterpret_cast<uchar**>(scratch) + index * layout.listLength;
    }

    RowList listPlanes(size_t setIndex, Range rows, int repeatCount, uchar** list) const
    {
        const PlaneSet& set = layout.planes[setIndex];
        return listRows(
            rows, repeatCount, set.planeCount, set.domain, zeros, list,
            [&](int plane, Range inside, uchar** pointers) {
                if (setIndex > 0 && setIndex < layout.stages.size())
                    return listRing(set, plane, inside, pointers);
                const ImageRows& image = setIndex == 0 ? images.src[plane] : images.dst[plane];
                fillRowPointers(image.data + inside.start * image.step, image.step, inside.size(), pointers);
                if (setIndex == 0 && layout.savedRowBytes > 0)
                    savedRows.forEachRow(stripeIndex, plane, inside,
                                         [&](int y, uchar* copy) { pointers[y - inside.start] = copy; });
            });
    }

    void listRing(const PlaneSet& set, int plane, Range rows, uchar** pointers) const
    {
        uchar* origin = scratch + set.originOffset + plane * set.planeBytes;
        const auto step = static_cast<ptrdiff_t>(set.rowStep);
        const int slot = (rows.start + set.domain.y.marginBefore) % set.ringRowCount;
        const int countToWrap = std::min(rows.size(), set.ringRowCount - slot);
        fillRowPointers(origin + slot * step, step, countToWrap, pointers);
        fillRowPointers(origin, step, rows.size() - countToWrap, pointers + countToWrap);
    }

    void runStage(size_t index, const BandRows& rows) const
    {
        const Stage& stage = layout.stages[index];
        const PlaneSet &input = layout.planes[index], &output = layout.planes[index + 1];
        const Range pixels = output.domain.x.getParentRange();
        Band band{.src = listPlanes(index, rows.src, rows.repeatCount, getList(0)),
                  .dst = listPlanes(index + 1, rows.dst, rows.repeatCount, getList(1)),
                  .rowCount = rows.getRowCount(),
                  .width = pixels.size() * output.channels,
                  .channels = output.channels,
                  .ends = index == 0 ? layout.ends : RowEnds()};
        band.src.rows += stage.kernel.radius.y;
        band.src.offset = ptrdiff_t{pixels.start} * input.channels;
        band.dst.offset = ptrdiff_t{pixels.start} * output.channels;
        if (index == 0 && layout.staging != Staging::None)
            runWithStaging(stage, band, pixels, layout, getList(2));
        else
        {
            band.width = stage.kernel.dstDepth == kBitDepth
                             ? static_cast<int>(alignSize(band.width, stage.kernel.lanes))
                             : std::max(band.width, stage.kernel.lanes);
            stage.kernel.run(band, stage.parameters);
        }

        if (index + 1 == layout.stages.size() || layout.stages[index + 1].kernel.radius.x == 0)
            return;
        const Range next = layout.planes[index + 2].domain.x.getParentRange();
        const int radius = layout.stages[index + 1].kernel.radius.x;
        const Column column{getList(1), 0};
        fillBorder(column, column, band.rowCount * output.planeCount,
                   Range(next.start - radius, next.end + radius), output.domain, output.pixelBytes);
    }

    const HostLayout& layout;
    const StencilImages& images;
    const SavedRows& savedRows;
    uchar *zeros, *scratch;
    size_t stripeIndex;
};

//! Runs the stripes on the calling thread alone if the call is short and follows no other: OpenCV's workers
//! spin only briefly after a task, and then sleep.
template <class RunStripe>
void runOnWorkers(const HostLayout& layout, const RunStripe& runStripe)
{
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds kMaxIdleTime(200);
    static std::atomic<Clock::time_point> previousEnd;

    const bool isParallel = layout.workerCount > 1;
    const bool usesPool =
        isParallel &&
        (layout.justifiesWakeUp || Clock::now() - previousEnd.load(std::memory_order_relaxed) < kMaxIdleTime);
    runTasks(layout.stripeCount, usesPool ? layout.workerCount : 1, runStripe);
    if (isParallel)
        previousEnd.store(Clock::now(), std::memory_order_relaxed);
}

//! Runs the only stage from image to image. On a small image, a HostLayout would cost more than the kernel.
void runDirectly(const Stage& stage, const StencilImages& images, RowEnds ends)
{
    uchar *srcList[kMaxBandRowCount + 2 * kMaxDirectRadius], *dstList[kMaxBandRowCount];
    const Domain domain{.x = images.x, .y = images.y, .border = images.border, .halo = {}};
    const auto listImageRows = [&](const ImageRows& image, Range rows, int repeatCount, uchar** list) {
        return listRows(
            rows, repeatCount, 1, domain, nullptr, list, [&](int, Range inside, uchar** pointers) {
                fillRowPointers(image.data + inside.start * image.step, image.step, inside.size(), pointers);
            });
    };
    for (int y = 0; y < images.y.size; y += kMaxBandRowCount)
    {
        const BandRows rows(stage.kernel, {y, std::min(y + kMaxBandRowCount, images.y.size)});
        Band band{.src = listImageRows(images.src[0], rows.src, rows.repeatCount, srcList),
                  .dst = listImageRows(images.dst[0], rows.dst, rows.repeatCount, dstList),
                  .rowCount = rows.getRowCount(),
                  .width = images.x.size * images.channels,
                  .channels = images.channels,
                  .ends = ends};
        band.src.rows += stage.kernel.radius.y;
        stage.kernel.run(band, stage.parameters);
    }
}

} // namespace

void runStripes(Pipeline& pipeline, const StencilImages& images, bool inPlace)
{
    if (const std::optional<RowEnds> ends = planDirectRun(pipeline, images); ends && !inPlace)
        return runDirectly(pipeline.getStages().front(), images, *ends);

    const HostLayout layout(pipeline, images, inPlace);
    const size_t workersBytes = layout.workerCount * layout.workerBytes;
    // Scratch memory is on the heap, since cv::Sobel must run on a thread stack of 16 KB.
    AutoBuffer<uchar, kCacheLineBytes> memory(kCacheLineBytes + layout.zeroRowBytes + workersBytes +
                                              SavedRows::getSize(layout));
    uchar* zeros = alignPtr(memory.data(), kCacheLineBytes);
    uchar* scratch = zeros + layout.zeroRowBytes;
    if (layout.zeroRowBytes > 0)
        std::memset(zeros, 0, layout.zeroRowBytes);
    if (layout.hasUnusedLanes) // they could otherwise hold denormals, which are slow
        std::memset(scratch, 0, workersBytes);
    const SavedRows savedRows(layout, images, scratch + workersBytes);
    if (layout.savedRowBytes > 0)
        savedRows.save();

    runOnWorkers(layout, [&](int workerIndex, size_t stripeIndex) {
        StripeRunner{.layout = layout,
                     .images = images,
                     .savedRows = savedRows,
                     .zeros = zeros + layout.zeroRowOrigin,
                     .scratch = scratch + workerIndex * layout.workerBytes,
                     .stripeIndex = stripeIndex}
            .run();
    });
}

} // namespace cv::ftdsp
