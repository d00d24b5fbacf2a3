// SPDX-License-Identifier: Apache-2.0

#include "board_memory.hpp"

#include "diagnostics.hpp"

#include "m7002/vector_unit.hpp"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace cv::ftdsp::kit {
namespace {

using m7002::kRegisterBytes;

constexpr uintptr_t kVectorMemoryEnd = kVectorMemoryBase + m7002::kVectorMemoryBytes;

// The heap starts where the public link scripts put it. It may grow up to the 4 KB vector stack.
constexpr uintptr_t kHeapBase = kVectorMemoryBase + 0x1'0000, kHeapLimit = kVectorMemoryEnd - 0x1000;

//! Unallocated bytes after each block, so that an overrun by a whole vector does not land in the next block.
constexpr size_t kGuardBytes = 2 * kRegisterBytes;

//! Returns the entry with the greatest key that is not above `address`, or the end.
auto findPreceding(auto& map, uintptr_t address)
{
    const auto next = map.upper_bound(address);
    return next == map.begin() ? map.end() : std::prev(next);
}

} // namespace

BoardMemory::BoardMemory() : heapEnd_(kHeapBase)
{
    if (mmap(toPointer(kVectorMemoryBase), kChipEnd - kVectorMemoryBase, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED)
        CV_Error_(Error::StsNoMem,
                  ("cannot map the chip's memory at 0x%zx: %s", kVectorMemoryBase, std::strerror(errno)));
}

void* BoardMemory::allocate(size_t byteCount)
{
    uintptr_t address = kHeapBase;
    for (const auto& [blockAddress, blockBytes] : blocks_)
    {
        if (blockAddress - address >= kGuardBytes && byteCount <= blockAddress - address - kGuardBytes)
            break;
        address = alignSize(blockAddress + blockBytes, kRegisterBytes) + kGuardBytes;
    }
    if (address > kHeapLimit || byteCount > kHeapLimit - address)
        CV_Error_(Error::StsNoMem, ("out of vector memory: vmalloc requested %zu bytes, and %zu of the "
                                    "heap's %zu bytes are allocated",
                                    byteCount, heapBytes_, kHeapLimit - kHeapBase));
    blocks_[address] = byteCount;
    heapEnd_ = std::max(heapEnd_, address + byteCount + kGuardBytes);
    heapBytes_ += byteCount;
    peakHeapBytes_ = std::max(peakHeapBytes_, heapBytes_);
    return toPointer(address);
}

void BoardMemory::deallocate(void* block)
{
    const auto entry = blocks_.find(reinterpret_cast<uintptr_t>(block));
    if (entry == blocks_.end())
        CV_Error_(Error::StsBadArg, ("vfree of %p, which is not an allocated block", block));
    heapBytes_ -= entry->second;
    blocks_.erase(entry);
}

std::pair<const uintptr_t, Variable>* BoardMemory::findVariable(uintptr_t address)
{
    const auto entry = findPreceding(variables, address);
    return entry != variables.end() && address - entry->first < entry->second.byteCount ? &*entry : nullptr;
}

MemorySpace BoardMemory::getSpace(uintptr_t address) const
{
    if (address >= kVectorMemoryBase && address < kChipEnd)
        return address < kScalarMemoryBase ? MemorySpace::Vector : MemorySpace::Scalar;
    return const_cast<BoardMemory*>(this)->findVariable(address) ? MemorySpace::Vector : MemorySpace::Ddr;
}

//! The number of bytes from `address` to the end of its block, or of its array of variables.
size_t BoardMemory::getValidBytes(uintptr_t address, const char* accessName)
{
    if (address >= kHeapBase && address < heapEnd_)
    {
        const auto block = findPreceding(blocks_, address);
        return block == blocks_.end() ? 0 : std::max(block->first + block->second, address) - address;
    }
    if (address >= kVectorMemoryBase && address < kVectorMemoryEnd)
        return kVectorMemoryEnd - address; // the program manages this memory itself
    uintptr_t end = address;
    while (const auto* variable = findVariable(end))
        end = variable->first + variable->second.byteCount;
    if (end == address)
        CV_Error_(Error::StsOutOfRange,
                  ("out-of-range %s: address 0x%zx is not in vector memory (0x%zx to 0x%zx)", accessName,
                   address, kVectorMemoryBase, kVectorMemoryEnd - 1));
    return end - address;
}

void BoardMemory::checkVectorRange(const AddressRange& range, Access access, const char* accessName)
{
    if (range.begin < kVectorMemoryEnd && range.end > kVectorMemoryEnd)
        CV_Error_(Error::StsOutOfRange,
                  ("out-of-range %s: %zu bytes at 0x%zx end beyond vector memory, at 0x%zx", accessName,
                   range.size(), range.begin, kVectorMemoryEnd));
    const size_t validBytes = getValidBytes(range.begin, accessName);
    if (range.size() <= validBytes)
        return;
    const std::string message = format("%s of %zu bytes at 0x%zx, of which %zu are in an allocated block",
                                       accessName, range.size(), range.begin, validBytes);
    if (access == Access::Store)
        CV_Error(Error::StsOutOfRange, "out-of-range " + message);
    warnOnce("over-read", message);
}

void BoardMemory::checkScalarRange(const AddressRange& range, const char* accessName) const
{
    if (getSpace(range.begin) == MemorySpace::Scalar)
    {
        if (!AddressRange(kScalarMemoryBase, kScalarMemoryBytes).contains(range))
            CV_Error_(Error::StsOutOfRange,
                      ("out-of-range %s: %zu bytes at 0x%zx are not in scalar memory (0x%zx to 0x%zx)",
                       accessName, range.size(), range.begin, kScalarMemoryBase,
                       kScalarMemoryBase + kScalarMemoryBytes - 1));
        return;
    }
    const uintptr_t page = range.begin - range.begin % getpagesize();
    if (msync(toPointer(page), range.end - page, MS_ASYNC) != 0) // fails if a page is not mapped
        CV_Error_(Error::StsOutOfRange,
                  ("out-of-range %s: %zu bytes at 0x%zx are not in the program's memory", accessName,
                   range.size(), range.begin));
}

} // namespace cv::ftdsp::kit
