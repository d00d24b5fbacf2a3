// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "vector_memory.hpp"

#include "chip.hpp"
#include "vector_unit.hpp"

namespace cv::ftdsp::m7002 {

VectorMemory::VectorMemory() : storage_(1, kVectorMemoryBytes, CV_8U) {}

void* VectorMemory::allocate(size_t byteCount)
{
    if (byteCount > kVectorMemoryBytes - allocatedBytes_)
        CV_Error_(Error::StsNoMem,
                  ("M7002: out of vector memory: vmalloc requested %zu bytes, but %zu of %d bytes are free",
                   byteCount, kVectorMemoryBytes - allocatedBytes_, kVectorMemoryBytes));
    uchar* block = storage_.data + allocatedBytes_;
    // Fill with NaN, so that a result that depends on uninitialized memory fails its test.
    std::memset(block, 0xFF, byteCount);
    blocks_.emplace_back(block, byteCount);
    allocatedBytes_ += alignSize(byteCount, kRegisterBytes);
    return block;
}

void VectorMemory::freeAll()
{
    blocks_.clear();
    allocatedBytes_ = 0;
}

MemorySpace VectorMemory::getSpace(uintptr_t address) const
{
    return AddressRange(storage_.data, kVectorMemoryBytes).contains(address) ? MemorySpace::Vector
                                                                             : MemorySpace::Ddr;
}

void VectorMemory::checkVectorRange(const AddressRange& range, Access, const char* accessName)
{
    for (const AddressRange& block : blocks_)
        if (block.contains(range))
            return;
    const AddressRange whole(storage_.data, kVectorMemoryBytes);
    if (!whole.overlaps(range))
        CV_Error_(Error::StsOutOfRange,
                  ("M7002: out-of-range %s: address 0x%zx is not in this core's vector memory", accessName,
                   range.begin));
    CV_Error_(Error::StsOutOfRange,
              ("M7002: out-of-range %s: %zu bytes at offset %td of vector memory are not within one "
               "allocated block",
               accessName, range.size(), static_cast<ptrdiff_t>(range.begin - whole.begin)));
}

} // namespace cv::ftdsp::m7002
