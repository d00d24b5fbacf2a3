// SPDX-License-Identifier: Apache-2.0

#include "test_precomp.hpp"

#include "allocation_failure.hpp"

#ifdef __linux__
#include <malloc.h>

namespace opencv_test {
namespace {

struct AllocationState
{
    bool isActive = false;
    int remainingCount = 0;
    int64 liveBytes = 0, peakBytes = 0;

    void checkLimit()
    {
        if (isActive && remainingCount-- == 0)
            throw std::bad_alloc();
    }

    void addBytes(int64 byteCount)
    {
        liveBytes += byteCount;
        peakBytes = std::max(peakBytes, liveBytes);
    }
};

thread_local AllocationState state;

} // namespace

ScopedAllocationLimit::ScopedAllocationLimit(int successCount)
{
    Mat::setDefaultAllocator(this);
    state = {.isActive = true, .remainingCount = successCount};
}

ScopedAllocationLimit::~ScopedAllocationLimit()
{
    state.isActive = false;
    Mat::setDefaultAllocator(standard_);
}

int64 ScopedAllocationLimit::getLiveBytes()
{
    return state.liveBytes;
}

int64 ScopedAllocationLimit::getPeakBytes()
{
    return state.peakBytes;
}

UMatData* ScopedAllocationLimit::allocate(int dims, const int* sizes, int type, void* data, size_t* step,
                                          AccessFlag flags, UMatUsageFlags usage) const
{
    state.checkLimit();
    UMatData* block = standard_->allocate(dims, sizes, type, data, step, flags, usage);
    block->currAllocator = this;
    state.addBytes(static_cast<int64>(block->size));
    return block;
}

bool ScopedAllocationLimit::allocate(UMatData* block, AccessFlag /*flags*/, UMatUsageFlags /*usage*/) const
{
    return block != nullptr;
}

void ScopedAllocationLimit::deallocate(UMatData* block) const
{
    state.addBytes(-static_cast<int64>(block->size));
    standard_->deallocate(block);
}

} // namespace opencv_test

#pragma GCC visibility push(default)

void* operator new[](size_t byteCount)
{
    opencv_test::state.checkLimit();
    void* memory = operator new(byteCount);
    opencv_test::state.addBytes(static_cast<int64>(malloc_usable_size(memory)));
    return memory;
}

void* operator new[](size_t byteCount, const std::nothrow_t& tag) noexcept
{
    return operator new(byteCount, tag);
}

void operator delete[](void* memory) noexcept
{
    opencv_test::state.addBytes(-static_cast<int64>(malloc_usable_size(memory)));
    operator delete(memory);
}

void operator delete[](void* memory, size_t /*byteCount*/) noexcept
{
    operator delete[](memory);
}

#pragma GCC visibility pop

#endif
