// SPDX-License-Identifier: Apache-2.0

// The loads and stores of vector_unit.hpp.

#include "../precomp.hpp"
#include "vector_unit.hpp"

#include "core.hpp"

#include <bit>

namespace cv::ftdsp::m7002 {
namespace {

//! The offset in bytes of one lane of one register.
int getLaneOffset(MemoryLayout layout, int registerIndex, int lane)
{
    if (layout == MemoryLayout::Halfwords)
        return lane * kWordBytes / 2;
    return kWordBytes *
           (layout == MemoryLayout::Interleaved ? 2 * lane + registerIndex : registerIndex * kLanes + lane);
}

int getLaneBytes(MemoryLayout layout)
{
    return layout == MemoryLayout::Halfwords ? kWordBytes / 2 : kWordBytes;
}

void checkLaneCount(int laneCount)
{
    if (laneCount < 1 || laneCount > kLanes)
        CV_Error_(Error::StsOutOfRange, ("M7002: laneCount is %d; it must be 1 to %d", laneCount, kLanes));
}

} // namespace

void copyToLanes(MemoryLayout layout, const void* address, VectorRegister* registers)
{
    const auto* bytes = static_cast<const uchar*>(address);
    if (layout == MemoryLayout::Halfwords)
    {
        uint16_t halfwords[kLanes];
        std::memcpy(halfwords, bytes, sizeof(halfwords));
        std::ranges::copy(halfwords, registers->lane);
        return;
    }
    for (int r = 0; r < getRegisterCount(layout); ++r)
        for (int i = 0; i < kLanes; ++i)
            std::memcpy(&registers[r].lane[i], bytes + getLaneOffset(layout, r, i), kWordBytes);
}

void copyFromLanes(MemoryLayout layout, const VectorRegister* registers, void* address, unsigned laneMask)
{
    if (layout == MemoryLayout::Words && laneMask == kAllLanes)
    {
        std::memcpy(address, registers->lane, kRegisterBytes);
        return;
    }
    for (int r = 0; r < getRegisterCount(layout); ++r)
        for (int i = 0; i < kLanes; ++i)
            if (laneMask >> i & 1)
                std::memcpy(static_cast<uchar*>(address) + getLaneOffset(layout, r, i), &registers[r].lane[i],
                            getLaneBytes(layout));
}

void load(MemoryLayout layout, const void* address, VectorRegister* registers, int64 addressReadyAt)
{
    Core& core = Core::getCurrent();
    core.checkVectorAccess({address, static_cast<size_t>(getByteCount(layout))}, Access::Load);
    copyToLanes(layout, address, registers);
    registers[0].readyAt = registers[getRegisterCount(layout) - 1].readyAt =
        core.pipeline.issueLoad(addressReadyAt);
}

void store(MemoryLayout layout, const VectorRegister* registers, void* address, unsigned laneMask,
           int64 addressReadyAt)
{
    Core& core = Core::getCurrent();
    const int last = getRegisterCount(layout) - 1;
    if (laneMask != 0)
    {
        const int lastLane = std::bit_width(laneMask) - 1;
        const size_t byteCount = getLaneOffset(layout, last, lastLane) + getLaneBytes(layout);
        core.checkVectorAccess({address, byteCount}, Access::Store);
        copyFromLanes(layout, registers, address, laneMask);
    }
    core.pipeline.issueStore(std::max({registers[0].readyAt, registers[last].readyAt, addressReadyAt}));
}

VectorRegister load(const void* address, int laneCount)
{
    checkLaneCount(laneCount);
    Core& core = Core::getCurrent();
    const size_t byteCount = static_cast<size_t>(laneCount) * kWordBytes;
    core.checkVectorAccess({address, byteCount}, Access::Load);
    VectorRegister result;
    if (laneCount == kLanes)
        std::memcpy(result.lane, address, kRegisterBytes);
    else
    {
        std::ranges::fill(result.lane, ~0U);
        std::memcpy(result.lane, address, byteCount);
    }
    result.readyAt = core.pipeline.issueLoad(0);
    return result;
}

void store(const VectorRegister& value, void* address, int laneCount)
{
    checkLaneCount(laneCount);
    if (laneCount == kLanes)
        return store(MemoryLayout::Words, &value, address, kAllLanes);
    InstructionPipeline& pipeline = Core::getCurrent().pipeline;
    pipeline.writeLaneMask();
    store(MemoryLayout::Words, &value, address, (1U << laneCount) - 1);
    pipeline.writeLaneMask();
}

} // namespace cv::ftdsp::m7002
