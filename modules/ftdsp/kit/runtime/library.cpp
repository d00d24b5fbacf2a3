// SPDX-License-Identifier: Apache-2.0

// Defines the C functions of M7002.h and vsip.h.

#include "board.hpp"

#include "../include/m7002_vector.hpp"

#pragma GCC visibility push(default)
#include "../include/M7002.h"
#include "../include/vsip.h"
#pragma GCC visibility pop

#include "dialect/m7002_sequences.hpp"

namespace {

using namespace cv::ftdsp::kit;
namespace m7002 = cv::ftdsp::m7002;
using m7002::kLanes;
using m7002::kWordBytes;
using m7002::VectorRegister;

void runBlockingDma(const m7002::DmaRequest& request)
{
    callOnBoard([&](Board&) { m7002::dma_wait(startDma(request)); });
}

void copyWords(const void* src, void* dst, size_t byteCount)
{
    const auto wordCount = static_cast<int>(std::min<size_t>(byteCount / kWordBytes, INT_MAX));
    const int rowCount = wordCount > m7002::kMaxDmaWords ? m7002::kMaxDmaRows : 1;
    const m7002::DmaRequest request = makeDmaRequest(src, dst, rowCount, wordCount / rowCount, 0);
    if (const size_t copiedBytes = rowCount * request.rowBytes; copiedBytes != byteCount)
        warnOnce("truncated DMA",
                 cv::format("the chip copies only %zu of %zu bytes", copiedBytes, byteCount));
    runBlockingDma(request);
}

uintptr_t getTimerBase(unsigned timer)
{
    if (timer >= std::size(kTimerBases))
        CV_Error_(cv::Error::StsOutOfRange, ("timer is %u; it must be 0 or 1", timer));
    return kTimerBases[timer];
}

//! Stores compute(first, laneCount) for each vector of dst, as a loop in a library function.
template <class Compute>
void fillFloats(void* dst, int count, Compute compute)
{
    callOnBoard([&](Board& board) {
        board.scalarUnit.enterFunction();
        for (int first = 0; first < count; first += kLanes)
        {
            const int laneCount = std::min(kLanes, count - first);
            m7002::store(compute(first, laneCount), static_cast<float*>(dst) + first, laneCount);
            m7002::endIteration();
        }
        board.scalarUnit.leaveFunction();
    });
}

} // namespace

void* vmalloc(unsigned long bytes)
{
    return callOnBoard([&](Board& board) { return board.memory.allocate(bytes); });
}

void vfree(void* block)
{
    if (block)
        callOnBoard([&](Board& board) { board.memory.deallocate(block); });
}

void vmemcpy(void* dst, const void* src, unsigned long bytes)
{
    copyWords(src, dst, bytes);
}

void M7002_datatrans(void* src, void* dst, unsigned long bytes)
{
    copyWords(src, dst, bytes);
}

void M7002_datatrans_cv(void* src, void* dst, unsigned long bytes)
{
    copyWords(src, dst, bytes);
}

void M7002_datatrans_index(void* src, void* dst, int lastRow, int wordsPerRow, int gaps)
{
    runBlockingDma(makeDmaRequest(src, dst, lastRow + 1, wordsPerRow, gaps));
}

void M7002_mat_transpose(void* src, void* dst, int rowCount, int wordsPerRow, int hasDoubleWords)
{
    m7002::DmaRequest request = makeDmaRequest(src, dst, rowCount, wordsPerRow, 0);
    request.transposedElementBytes = hasDoubleWords == 1 ? 2 * kWordBytes : kWordBytes;
    runBlockingDma(request);
}

long dma_start(const void* src, void* dst, int rowCount, int wordsPerRow, unsigned long srcGap,
               unsigned long dstGap)
{
    return callOnBoard([&](Board&) {
        return startDma(m7002::DmaRequest::fromGaps(src, dst, rowCount, wordsPerRow, srcGap, dstGap)).number;
    });
}

void dma_wait(long transfer)
{
    callOnBoard([&](Board& board) { board.core.waitForTransfer({transfer}); });
}

void SetTimerPeriod(unsigned int timer, unsigned int period)
{
    callOnBoard(
        [&](Board& board) { board.devices.writeRegister(getTimerBase(timer) + kTimerPeriodOffset, period); });
}

void TimerStart(unsigned int timer)
{
    callOnBoard([&](Board& board) {
        board.devices.writeRegister(getTimerBase(timer) + kTimerControlOffset, kTimerRestart);
    });
}

unsigned int GetTimerCount(unsigned int timer)
{
    return callOnBoard(
        [&](Board& board) { return board.devices.readRegister(getTimerBase(timer) + kTimerCountOffset); });
}

void vsip_mfill_f_v(float value, void* dst, int count)
{
    fillFloats(dst, count, [&](int, int) { return m7002::broadcast(&value); });
}

void vsip_vsqrt_f_v(const void* src, void* dst, int count)
{
    fillFloats(dst, count, [&](int first, int laneCount) {
        VectorRegister value = m7002::load(static_cast<const float*>(src) + first, laneCount);
        m7002::computeSquareRoot(1, &value, &value);
        return value;
    });
}

void vsip_vsdiv_f_v(const void* src, float divisor, void* dst, int count)
{
    fillFloats(dst, count, [&](int first, int laneCount) {
        VectorRegister value = m7002::load(static_cast<const float*>(src) + first, laneCount);
        const VectorRegister divisors = m7002::broadcast(&divisor);
        m7002::computeQuotient(1, &value, &value, &divisors);
        return value;
    });
}
