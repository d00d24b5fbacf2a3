// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "hysteresis.hpp"

#include "../../common/parallel_tasks.hpp"

#include <array>

namespace cv::ftdsp {
namespace {

constexpr int kWordBits = 64;
constexpr size_t kPixelsPerStripe = 96 << 10;

//! Extends `seeds`, a subset of `mask`, over the runs of consecutive bits in `mask` that contain them.
uint64 fillRuns(uint64 seeds, uint64 mask)
{
    // A carry fills each run upward. Doubling shifts fill it downward.
    uint64 filled = (((mask + seeds) ^ mask) & mask) | seeds;
    if (((filled >> 1) & mask & ~filled) == 0)
        return filled;
    for (int shift = 1; shift < kWordBits; shift *= 2)
    {
        filled |= (filled >> shift) & mask;
        mask &= mask >> shift;
    }
    return filled;
}

//! For each value of 8 bits, the 8 bytes of 0 or 255, in memory order on a little-endian CPU.
constexpr auto kExpandedBits = [] {
    std::array<uint64, 256> table{};
    for (size_t bits = 0; bits < table.size(); ++bits)
        for (int i = 0; i < CHAR_BIT; ++i)
            table[bits] |= (bits >> i & 1) * uint64{UCHAR_MAX} << (CHAR_BIT * i);
    return table;
}();

} // namespace

//! Propagates the edges within a range of rows, and touches no word outside it.
class EdgeBitmaps::Propagator
{
public:
    Propagator(EdgeBitmaps& bitmaps, Range rows)
        : weak_(bitmaps.getWeakWords()), edges_(bitmaps.getEdgeWords()), step_(bitmaps.wordStep_),
          begin_(rows.start * step_), end_(rows.end * step_)
    {}

    //! Visits every word of some of the rows, and follows each new edge as far as it leads.
    void propagateFrom(Range rows)
    {
        for (ptrdiff_t scanned = rows.start * step_ + 1; scanned < rows.end * step_ - 1; ++scanned)
        {
            if (weak_[scanned] == 0)
                continue;
            size_t pendingCount = 0;
            for (ptrdiff_t index = scanned;; index = pending_[--pendingCount])
            {
                pendingCount = update(index, pendingCount);
                if (pendingCount == 0)
                    break;
            }
        }
    }

    int64 visitCount = 0;

private:
    //! Promotes the word's weak pixels that touch an edge, and queues each neighbor that can change in turn.
    size_t update(ptrdiff_t index, size_t pendingCount)
    {
        ++visitCount;
        // At the first and last row, the word itself stands in for the missing neighbor.
        const ptrdiff_t above = index - step_ >= begin_ ? index - step_ : index;
        const ptrdiff_t below = index + step_ < end_ ? index + step_ : index;
        const auto mergeRows = [&](ptrdiff_t dx) {
            return edges_[above + dx] | edges_[index + dx] | edges_[below + dx];
        };
        const uint64 center = mergeRows(0), weak = weak_[index];
        const uint64 seeds =
            weak & (center | center << 1 | center >> 1 | mergeRows(-1) >> 63 | mergeRows(1) << 63);
        if (seeds == 0)
            return pendingCount;
        const uint64 added = fillRuns(seeds, weak);
        weak_[index] = weak & ~added;
        edges_[index] |= added;

        if (pending_.size() < pendingCount + 9)
            pending_.resize(2 * pending_.size() + 9);
        const auto queueIf = [&](uint64 touchedBits, ptrdiff_t neighbor) {
            pending_[pendingCount] = neighbor;
            pendingCount += (touchedBits & weak_[neighbor]) != 0;
        };
        const uint64 dilated = added | added << 1 | added >> 1;
        queueIf(dilated, above);
        queueIf(dilated, below);
        if ((added << 63 | added >> 63) != 0)
            for (const ptrdiff_t row : {above, index, below})
            {
                queueIf(added << 63, row - 1);
                queueIf(added >> 63, row + 1);
            }
        return pendingCount;
    }

    uint64 *weak_, *edges_;
    const ptrdiff_t step_, begin_, end_;
    AutoBuffer<ptrdiff_t, 64> pending_;
};

EdgeBitmaps::EdgeBitmaps(Size size)
    : size_(size), wordsPerRow_(divUp(size.width, kWordBits)), wordStep_(wordsPerRow_ + 2),
      words_(2 * wordStep_ * size.height)
{}

void EdgeBitmaps::clearPadding(Range rows)
{
    const uint64 lastWordMask = ~uint64{0} >> (-size_.width & (kWordBits - 1));
    for (uint64* words : {getWeakWords(), getEdgeWords()})
        for (int y = rows.start; y < rows.end; ++y)
        {
            uint64* row = words + getRowIndex(y);
            row[-1] = row[wordsPerRow_] = 0;
            row[wordsPerRow_ - 1] &= lastWordMask;
        }
}

void EdgeBitmaps::expandEdges(Range rows, ImageRows dst)
{
    const int width = size_.width, wholeByteCount = width / CHAR_BIT;
    for (int y = rows.start; y < rows.end; ++y)
    {
        const auto* bits = reinterpret_cast<const uchar*>(getEdgeWords() + getRowIndex(y));
        uchar* pixels = dst.data + y * dst.step;
        int i = 0;
        for (; i + 8 <= wholeByteCount; i += 8, pixels += kWordBits)
        {
            uint64 expanded[8];
            for (int j = 0; j < 8; ++j)
                expanded[j] = kExpandedBits[bits[i + j]];
            std::memcpy(pixels, expanded, sizeof(expanded));
        }
        for (; i < wholeByteCount; ++i, pixels += CHAR_BIT)
            std::memcpy(pixels, &kExpandedBits[bits[i]], CHAR_BIT);
        for (int bit = 0; bit < width % CHAR_BIT; ++bit)
            pixels[bit] = bits[i] >> bit & 1 ? UCHAR_MAX : 0;
    }
}

ScalarWork EdgeBitmaps::writeConnectedEdges(ImageRows dst, int threadCount)
{
    const size_t area = static_cast<size_t>(size_.width) * size_.height;
    const size_t stripeCount = threadCount <= 1 ? 1
                                                : std::clamp<size_t>(area / kPixelsPerStripe, 1,
                                                                     std::min(size_.height, 4 * threadCount));
    const auto getStripe = [&](size_t i) {
        return Range(static_cast<int>(size_.height * i / stripeCount),
                     static_cast<int>(size_.height * (i + 1) / stripeCount));
    };

    std::atomic<int64> visitCount = 0;
    runTasks(stripeCount, threadCount, [&](int, size_t i) {
        clearPadding(getStripe(i));
        Propagator propagator(*this, getStripe(i));
        propagator.propagateFrom(getStripe(i));
        visitCount += propagator.visitCount;
    });
    Propagator acrossStripes(*this, Range(0, size_.height));
    for (size_t i = 1; i < stripeCount; ++i)
        acrossStripes.propagateFrom(Range(getStripe(i).start - 1, getStripe(i).start + 1));
    runTasks(stripeCount, threadCount, [&](int, size_t i) { expandEdges(getStripe(i), dst); });

    // In 32-bit words: the scan reads the weak bitmap, a visit reads or writes up to 14 words of 64 bits, and
    // the expansion reads the edge bitmap and writes four pixels at a time.
    const auto bitmapWordCount = static_cast<int64>(2 * wordsPerRow_ * size_.height);
    const auto outputWordCount = static_cast<int64>(area / 4);
    return {.accessCount = 2 * bitmapWordCount + 28 * visitCount + outputWordCount,
            .operationCount = bitmapWordCount + 60 * visitCount + 2 * outputWordCount};
}

} // namespace cv::ftdsp
