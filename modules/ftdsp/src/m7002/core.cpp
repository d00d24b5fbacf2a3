// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "core.hpp"

#include "vector_unit.hpp"

namespace cv::ftdsp::m7002 {
namespace {

//! Each row of a transfer occupies whole beats of the 8-word bus.
constexpr int kBeatBytes = 8 * kWordBytes;

thread_local Core* currentCore = nullptr;

void checkLimits(const DmaRequest& request)
{
    if (request.rowCount < 1 || request.rowCount > kMaxDmaRows)
        CV_Error_(Error::StsOutOfRange,
                  ("M7002: DMA of %d rows; the limit is 1 to %d", request.rowCount, kMaxDmaRows));
    const auto wordCount = static_cast<ptrdiff_t>(request.rowBytes) / kWordBytes;
    if (wordCount < 1 || wordCount > kMaxDmaWords)
        CV_Error_(Error::StsOutOfRange,
                  ("M7002: DMA of %td words per row; the limit is 1 to %d", wordCount, kMaxDmaWords));
    if (request.transposedElementBytes != 0 && request.rowBytes % request.transposedElementBytes != 0)
        CV_Error_(
            Error::StsBadArg,
            ("M7002: transposing DMA of %td words per row; two-word elements need an even count", wordCount));
    const size_t srcGap = request.srcStep - request.rowBytes, dstGap = request.dstStep - request.rowBytes;
    if (std::max(srcGap, dstGap) > kMaxDmaGap)
        CV_Error_(Error::StsOutOfRange,
                  ("M7002: DMA gap of %zu bytes; the limit is %d", std::max(srcGap, dstGap), kMaxDmaGap));
    const auto src = reinterpret_cast<uintptr_t>(request.src), dst = reinterpret_cast<uintptr_t>(request.dst);
    if ((src | dst | srcGap | dstGap) % kWordBytes != 0)
        CV_Error_(
            Error::StsBadArg,
            ("M7002: misaligned DMA: src=0x%zx, dst=0x%zx, srcGap=%zu and dstGap=%zu must be multiples of 4",
             src, dst, srcGap, dstGap));
}

//! Whether the range overlaps a row on one side of the transfer. The gaps between rows do not count.
bool overlapsRows(const AddressRange& range, const AddressRange& bounds, size_t rowBytes, size_t step)
{
    if (!bounds.overlaps(range))
        return false;
    if (range.begin <= bounds.begin)
        return true;
    const size_t column = (range.begin - bounds.begin) % step;
    return column < rowBytes || column + range.size() > step;
}

void copyData(const DmaRequest& request)
{
    const size_t elementBytes = request.transposedElementBytes;
    for (int row = 0; row < request.rowCount; ++row)
    {
        const uchar* src = request.src + row * request.srcStep;
        if (elementBytes == 0)
            std::memcpy(request.dst + row * request.dstStep, src, request.rowBytes);
        else
            for (size_t offset = 0; offset < request.rowBytes; offset += elementBytes)
                std::memcpy(request.dst + offset * request.rowCount + row * elementBytes, src + offset,
                            elementBytes);
    }
}

int convertToWordCount(size_t byteCount)
{
    if (byteCount % kWordBytes != 0)
        CV_Error_(Error::StsBadArg, ("M7002: DMA of %zu bytes, which is not a multiple of 4", byteCount));
    return static_cast<int>(std::min<size_t>(byteCount / kWordBytes, INT_MAX));
}

} // namespace

Core& Core::getCurrent()
{
    if (!currentCore)
        CV_Error(Error::StsError, "M7002: no core is running on this thread; call this inside Chip::run");
    return *currentCore;
}

Core* Core::setCurrent(Core* core)
{
    return std::exchange(currentCore, core);
}

void Core::checkVectorAccess(const AddressRange& range, Access access) const
{
    const char* accessName = access == Access::Load ? "vector load" : "vector store";
    if (range.begin % kWordBytes != 0)
        CV_Error_(Error::StsBadArg,
                  ("M7002: misaligned %s: address 0x%zx is not a multiple of 4", accessName, range.begin));
    memory.checkVectorRange(range, access, accessName);
    checkDmaRace(range, access, accessName);
}

void Core::checkDmaRace(const AddressRange& range, Access access, const char* accessName) const
{
    for (const DmaRequest& request : pendingRequests_)
    {
        const bool isDestination =
            overlapsRows(range, request.getDestinationRange(), request.rowBytes, request.dstStep);
        if (isDestination || (access == Access::Store && overlapsRows(range, request.getSourceRange(),
                                                                      request.rowBytes, request.srcStep)))
            CV_Error_(Error::StsError,
                      ("M7002: DMA race: %s at 0x%zx, in the %s of a transfer that was not waited for",
                       accessName, range.begin, isDestination ? "destination" : "source"));
    }
}

void Core::checkDmaIdle() const
{
    if (!pendingRequests_.empty())
        CV_Error(Error::StsError, "M7002: the program ended with a transfer that was not waited for");
}

Transfer Core::startTransfer(const DmaRequest& request)
{
    const AddressRange source = request.getSourceRange(), destination = request.getDestinationRange();
    const MemorySpace srcSpace = memory.getSpace(source.begin), dstSpace = memory.getSpace(destination.begin);
    if (srcSpace == dstSpace)
        CV_Error_(Error::StsBadArg,
                  ("M7002: DMA from 0x%zx to 0x%zx has both sides in %s; they must be in different memories",
                   source.begin, destination.begin,
                   srcSpace == MemorySpace::Ddr ? "DDR" : "one on-chip memory"));
    checkLimits(request);
    if (srcSpace == MemorySpace::Vector)
        memory.checkVectorRange(source, Access::Load, "DMA read");
    if (dstSpace == MemorySpace::Vector)
        memory.checkVectorRange(destination, Access::Store, "DMA write");

    pendingRequests_.push_back(request);
    const size_t byteCount = request.rowCount * request.rowBytes;
    const bool isContiguous = request.srcStep == request.rowBytes && request.dstStep == request.rowBytes;
    const size_t busBytes = isContiguous ? alignSize(byteCount, kBeatBytes)
                                         : request.rowCount * alignSize(request.rowBytes, kBeatBytes);
    pipeline.counts.dmaBytes += static_cast<int64>(byteCount);
    events.push_back({.cycle = pipeline.drain(),
                      .busBytes = static_cast<int64>(busBytes),
                      .readsDdr = srcSpace == MemorySpace::Ddr});
    return {++startedCount_};
}

void Core::waitForTransfer(Transfer transfer)
{
    if (transfer.number < 0 || transfer.number > startedCount_)
        CV_Error_(Error::StsBadArg, ("M7002: dma_wait for transfer %lld, which this core did not start",
                                     static_cast<long long>(transfer.number)));
    if (transfer.number > 0)
        events.push_back({.cycle = pipeline.drain(), .awaitedTransferId = transfer.number});

    // Copy the data only now, so that a program that omits the wait reads stale data.
    for (; startedCount_ - std::ssize(pendingRequests_) < transfer.number; pendingRequests_.pop_front())
        copyData(pendingRequests_.front());
}

void* vmalloc(size_t bytes)
{
    return Core::getCurrent().memory.allocate(bytes);
}

void chargeScalar(int64 accesses, int64 otherCycles)
{
    Core& core = Core::getCurrent();
    core.pipeline.runScalar(accesses * core.model.scalarAccessCycles + otherCycles);
}

Transfer dma_start(const void* src, void* dst, int rows, int words, size_t srcGap, size_t dstGap)
{
    return Core::getCurrent().startTransfer(DmaRequest::fromGaps(src, dst, rows, words, srcGap, dstGap));
}

void dma_wait(Transfer transfer)
{
    Core::getCurrent().waitForTransfer(transfer);
}

Transfer dma_start_rectangle(const void* src, size_t srcStep, void* dst, size_t dstStep, int rows,
                             size_t rowBytes)
{
    const int wordCount = convertToWordCount(rowBytes);
    if (rows > 1 && std::max(srcStep, dstStep) - rowBytes <= kMaxDmaGap)
        return dma_start(src, dst, rows, wordCount, srcStep - rowBytes, dstStep - rowBytes);
    Transfer last;
    for (int row = 0; row < rows; ++row)
        last = dma_start(static_cast<const uchar*>(src) + row * srcStep,
                         static_cast<uchar*>(dst) + row * dstStep, 1, wordCount, 0, 0);
    return last;
}

void M7002_datatrans(const void* src, void* dst, size_t bytes)
{
    // Beyond the limit of one row, the chip's routine programs kMaxDmaRows rows of equal length.
    const int wordCount = convertToWordCount(bytes), rowCount = wordCount > kMaxDmaWords ? kMaxDmaRows : 1;
    if (wordCount % rowCount != 0)
        CV_Error_(
            Error::StsBadArg,
            ("M7002: M7002_datatrans of %zu bytes would drop the last %d; from 256 KB, the size must be a "
             "multiple of 256 KB",
             bytes, wordCount % rowCount * kWordBytes));
    dma_wait(dma_start(src, dst, rowCount, wordCount / rowCount, 0, 0));
}

} // namespace cv::ftdsp::m7002
