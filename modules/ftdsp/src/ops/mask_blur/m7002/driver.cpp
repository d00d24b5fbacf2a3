// SPDX-License-Identifier: Apache-2.0

// In each pass, a tile makes one DMA round trip with its halo for up to kMaxPassSweeps sweeps.

#include "../../../precomp.hpp"
#include "driver.hpp"

#include "conversions.hpp"

#include "../setup_kernels.hpp"
#include "../sweep_kernel.hpp"

#include <span>

namespace cv::ftdsp::mask_blur {
namespace m7002 {
namespace {

using V = FloatVector;

constexpr int kMaxPassSweeps = 8;

//! The size of a tile with its halo. Two sets of six such planes nearly fill vector memory.
constexpr int kPaddedWidth = 2 * V::lanes, kPaddedHeight = 76;
constexpr ptrdiff_t kStride = kPaddedWidth + 2;

//! The pixel updates that the emulator does in about 50 ms.
constexpr double kWorkPerReport = 1 << 20;

void fill(float* first, ptrdiff_t count, float value)
{
    const auto lanes = vec_svbcast(value);
    for (ptrdiff_t i = 0; i < count; i += lanes.lanes)
        vec_st_partial(lanes, i, first, static_cast<int>(std::min<ptrdiff_t>(lanes.lanes, count - i)));
}

//! Fills everything in a plane that surrounds `size` pixels.
void fillGuard(float* plane, Size size, const GuardValues<float>& values)
{
    fill(plane - kStride - 1, kStride, values.top);
    for (ptrdiff_t index = 0; index < size.height * kStride; index += kStride)
    {
        fill(plane + index - 1, 1, values.left);
        fill(plane + index + size.width, kStride - 1 - size.width, values.right);
    }
    fill(plane + size.height * kStride - 1, kStride, values.bottom);
}

struct Pass
{
    Recurrence recurrence;
    std::span<const SweepCoefficients> sweeps;
    int index;
};

//! One core's share of a pass. Its work items are the channels of the active tiles.
class PassStage
{
public:
    PassStage(const BlurJob& job, const State& state, std::span<const Rect> tiles, const Pass& pass)
        : job_(job), state_(state), tiles_(tiles), pass_(pass)
    {
        const auto allocatePlane = [] {
            return vmalloc<float>((kPaddedHeight + 2) * kStride + V::lanes) + kStride + 1;
        };
        for (Planes<float>& planes : sets_)
            planes = {.current = allocatePlane(),
                      .next = allocatePlane(),
                      .weight = allocatePlane(),
                      .source = allocatePlane(),
                      .increment = allocatePlane(),
                      .carry =
                          pass.recurrence == Recurrence::CompensatedChebyshev ? allocatePlane() : nullptr,
                      .stride = kStride};
    }

    Transfer load(int64 index, int setIndex) const
    {
        const Planes<float>& planes = sets_[setIndex];
        const WorkItem item = getWorkItem(index);
        Transfer last;
        forEachWrappedPart(
            item.padded, Size(job_.src.cols, job_.src.rows), [&](const Rect& part, Point offset) {
                const auto loadPlane = [&](const Mat& from, float* to) {
                    last = startLoad(from, part, to + offset.y * kStride + offset.x, kStride * sizeof(float));
                };
                loadPlane(state_.weight, planes.weight);
                loadPlane(item.channel.source, planes.source);
                if (pass_.index > 0)
                    loadPlane(item.channel.values[pass_.index % 2], planes.current);
                if (pass_.index > 0 && pass_.recurrence != Recurrence::Jacobi)
                    loadPlane(item.channel.increments[pass_.index % 2], planes.increment);
            });
        return last;
    }

    void compute(int64 index, int setIndex) const
    {
        const Planes<float>& planes = sets_[setIndex];
        const WorkItem item = getWorkItem(index);
        const Size size = item.padded.size();
        fillGuard(planes.source, size, GuardValues<float>(item.padded, job_));
        fillGuard(planes.weight, size, GuardValues<float>());
        (pass_.index > 0 ? initializeState<V, true, float>
                         : initializeState<V, false, float>)(planes, -kStride - 1,
                                                             (size.height + 1) * kStride - 1,
                                                             item.channel.range.getOrigin(), pass_.sweeps[0]);

        switch (pass_.recurrence)
        {
        case Recurrence::Jacobi: return sweepTile<Recurrence::Jacobi>(planes, item);
        case Recurrence::Chebyshev: return sweepTile<Recurrence::Chebyshev>(planes, item);
        default: return sweepTile<Recurrence::CompensatedChebyshev>(planes, item);
        }
    }

    Transfer store(int64 index, int setIndex) const
    {
        const Planes<float>& planes = sets_[setIndex];
        const WorkItem item = getWorkItem(index);
        const Point offset = item.tile.tl() - item.padded.tl();
        const auto storePlane = [&](const float* from, const Mat& to) {
            return startStore(from + offset.y * kStride + offset.x, kStride * sizeof(float), to, item.tile);
        };
        const int copyIndex = (pass_.index + 1) % 2;
        if (pass_.recurrence != Recurrence::Jacobi)
            storePlane(planes.increment, item.channel.increments[copyIndex]);
        return storePlane(pass_.sweeps.size() % 2 != 0 ? planes.next : planes.current,
                          item.channel.values[copyIndex]);
    }

private:
    struct WorkItem
    {
        Rect tile, padded;
        const State::Channel& channel;
    };

    WorkItem getWorkItem(int64 index) const
    {
        const int channelCount = job_.src.channels(), halo = static_cast<int>(pass_.sweeps.size());
        const Rect& tile = tiles_[index / channelCount];
        return {.tile = tile,
                .padded = addHalo(tile, Size(halo, halo), job_),
                .channel = state_.channels[index % channelCount]};
    }

    template <Recurrence R>
    void sweepTile(Planes<float> planes, const WorkItem& item) const
    {
        const Range allRows(0, item.padded.height);
        const int columnCount = divUp(item.padded.width, V::lanes);
        bool isMasked[kPaddedWidth / V::lanes] = {};
        for (int i = 0; i < columnCount; ++i)
        {
            isMasked[i] = isNearInvalidPixel<V>(planes.current, kStride, i * V::lanes, allRows);
            if (isMasked[i])
                divideByValidCount<V>(planes.current, planes.weight, kStride, i * V::lanes, allRows);
        }

        int margin = static_cast<int>(pass_.sweeps.size());
        for (const SweepCoefficients& sweep : pass_.sweeps)
        {
            --margin;
            const Range rows =
                (Range(item.tile.y - margin, item.tile.br().y + margin) - item.padded.y) & allRows;
            const SweepVectors<V> coefficients(sweep);
            for (int i = 0; i < columnCount; ++i)
                if (isMasked[i])
                    sweepColumn<MaskedStencil<V>, R>(planes, coefficients, i * V::lanes, rows);
                else
                    sweepColumn<InteriorStencil<V>, R>(planes, coefficients, i * V::lanes, rows);
            std::swap(planes.current, planes.next);
        }
    }

    const BlurJob& job_;
    const State& state_;
    const std::span<const Rect> tiles_;
    const Pass pass_;
    Planes<float> sets_[2]{};
};

//! Cuts the image into tiles of even height, and returns those that may hold a non-zero weight.
std::vector<Rect> findActiveTiles(const BlurJob& job, const Mat_<uchar>& isBlockActive)
{
    const Size image(job.src.cols, job.src.rows);
    const int width =
        !job.wrap && image.width <= kPaddedWidth ? kPaddedWidth : kPaddedWidth - 2 * kMaxPassSweeps;
    const int height = divUp(image.height, divUp(image.height, kPaddedHeight - 2 * kMaxPassSweeps));
    const TileGrid grid(image, {width, height});
    std::vector<Rect> tiles;
    for (int64 i = 0; i < grid.getTileCount(); ++i)
    {
        const Rect tile = grid.getTile(i);
        const Rect blocks(Point(tile.x / kBlockWidth, tile.y / kBlockHeight),
                          Point(divUp(tile.br().x, kBlockWidth), divUp(tile.br().y, kBlockHeight)));
        if (countNonZero(isBlockActive(blocks)) > 0)
            tiles.push_back(tile);
    }
    return tiles;
}

State allocateState(const BlurJob& job, Size size)
{
    State state;
    state.weight.create(size, CV_32F);
    for (State::Channel& channel : std::span(state.channels).first(job.src.channels()))
    {
        for (Mat* plane : {&channel.source, &channel.values[0], &channel.values[1]})
            plane->create(size, CV_32F);
        for (Mat& plane : channel.increments)
            plane.create(job.iterations > kMaxJacobiIterations ? size : Size(), CV_32F);
    }
    return state;
}

BlurStatus runBlur(Chip& chip, const BlurJob& job, const BlurProgress& callback)
{
    ProgressReporter progress(callback, kWorkPerReport);
    const Conversions conversions(chip, job);
    State state = allocateState(job, conversions.getPlaneSize());
    if (!conversions.load(state, progress))
        return BlurStatus::Canceled;
    if (state.flags.isOutOfRange)
        return BlurStatus::OutOfRange;

    const Schedule schedule(job.iterations, state.flags.hasInvalidPixels, false);
    const std::vector<Rect> tiles = findActiveTiles(job, state.isBlockActive);
    const int64 itemCount = static_cast<int64>(tiles.size()) * job.src.channels();
    constexpr double kPaddedArea = kPaddedWidth * kPaddedHeight;
    progress.setRemainingWork(static_cast<double>(itemCount) * kPaddedArea * schedule.getSweepCount());

    const int passCount = divUp(schedule.getSweepCount(), kMaxPassSweeps);
    std::span<const SweepCoefficients> remaining = schedule.sweeps;
    for (int i = 0; i < passCount; ++i)
    {
        const size_t sweepCount = remaining.size() / (passCount - i);
        const Pass pass{.recurrence = schedule.recurrence, .sweeps = remaining.first(sweepCount), .index = i};
        if (!runStage(chip, itemCount, kPaddedArea * static_cast<double>(sweepCount), progress,
                      [&] { return PassStage(job, state, tiles, pass); }))
            return BlurStatus::Canceled;
        remaining = remaining.subspan(sweepCount);
    }
    conversions.store(state, passCount % 2, schedule.recurrence);
    return BlurStatus::Completed;
}

} // namespace
} // namespace m7002

BlurStatus runOnM7002(ftdsp::m7002::Chip& chip, const BlurJob& job, const BlurProgress& progress)
{
    return m7002::runBlur(chip, job, progress);
}

} // namespace cv::ftdsp::mask_blur
