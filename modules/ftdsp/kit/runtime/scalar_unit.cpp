// SPDX-License-Identifier: Apache-2.0

#include "scalar_unit.hpp"

namespace cv::ftdsp::kit {
namespace {

using m7002::Unit;

// From the compiler's listings. Scaling an int offset to a 36-bit address takes four shifts and an OR.
constexpr int kOffsetInstructionCount = 5, kAddressRegisterLatency = 2, kScalarLoadLatency = 6;

} // namespace

void ScalarUnit::enterFunction()
{
    blockAddresses_.push_back(0);
    core_.pipeline.branch(0);
    resetBlock();
}

void ScalarUnit::leaveFunction()
{
    blockAddresses_.pop_back();
    core_.pipeline.branch(0);
    resetBlock();
}

void ScalarUnit::enterBlock(uintptr_t address)
{
    if (address <= std::exchange(blockAddresses_.back(), address))
    {
        core_.pipeline.endIteration();
        resetBlock();
    }
    else
        hasPendingBranch_ = hasArithmetic_;
}

void ScalarUnit::beginVectorInstruction(bool isArithmetic)
{
    if (hasPendingBranch_)
    {
        core_.pipeline.branch(0);
        resetBlock();
    }
    hasArithmetic_ |= isArithmetic;
}

int64 ScalarUnit::computeAddress(long offsetBytes, int laneBytes)
{
    const auto [entry, isNew] = addressesReadyAt_.try_emplace({offsetBytes, laneBytes}, 0);
    int64& readyAt = entry->second;
    if (isNew)
    {
        for (int i = 0; i < kOffsetInstructionCount; ++i)
            readyAt = core_.pipeline.issue<Unit::ScalarInteger>(1, readyAt);
        readyAt = core_.pipeline.issue<Unit::ScalarMac>(kAddressRegisterLatency, readyAt);
    }
    return readyAt;
}

void ScalarUnit::chargeAccess(MemorySpace space)
{
    if (space == MemorySpace::Ddr)
        m7002::chargeScalar(1);
    else
        scalarReadyAt_ = core_.pipeline.issue<Unit::ScalarLoadStore>(kScalarLoadLatency, 0);
}

void ScalarUnit::resetBlock()
{
    hasArithmetic_ = hasPendingBranch_ = false;
    addressesReadyAt_.clear();
}

} // namespace cv::ftdsp::kit
