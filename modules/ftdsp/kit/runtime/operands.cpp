// SPDX-License-Identifier: Apache-2.0

#include "operands.hpp"

namespace cv::ftdsp::kit {
namespace {

using namespace m7002;

//! The chip rounds an address down to a word. Kernels on 16-bit data rely on that; for wider data it is an
//! error.
AddressRange getRange(const Operand& operand)
{
    uintptr_t address = reinterpret_cast<uintptr_t>(operand.address) + operand.offsetBytes;
    if (address % kWordBytes != 0 && operand.elementBytes < kWordBytes)
    {
        warnOnce("misaligned vector access",
                 format("the chip rounds address 0x%zx down to a multiple of 4", address));
        address -= address % kWordBytes;
    }
    return {address, static_cast<size_t>(getByteCount(operand.layout))};
}

int64 computeAddress(Board& board, const Operand& operand)
{
    board.scalarUnit.beginVectorInstruction();
    return operand.hasVariableOffset
               ? board.scalarUnit.computeAddress(operand.offsetBytes, getByteCount(operand.layout) / kLanes)
               : 0;
}

//! Whether the access is to the whole of a variable, which can then stay in registers.
bool isRegisterAccess(const Operand& operand, const AddressRange& range,
                      const std::pair<const uintptr_t, Variable>& variable)
{
    return operand.layout != MemoryLayout::Interleaved && range.begin == variable.first &&
           range.size() == variable.second.byteCount;
}

} // namespace

RegisterPair readOperand(Board& board, const Operand& operand)
{
    RegisterPair value{};
    if (operand.isImmediate)
        return {immediate(operand.immediate)};
    const AddressRange range = getRange(operand);
    auto* entry = board.memory.findVariable(range.begin);
    if (!entry)
    {
        load(operand.layout, toPointer(range.begin), value.data(), computeAddress(board, operand));
        return value;
    }

    Variable& variable = entry->second;
    int64 readyAt = variable.readyAt;
    if (isRegisterAccess(operand, range, *entry))
        board.core.checkDmaRace(range, Access::Load, "read of a vector variable");
    else
    {
        board.core.checkVectorAccess(range, Access::Load);
        const int64 addressReadyAt = computeAddress(board, operand);
        if (!std::exchange(variable.isSpilled, true))
            board.core.pipeline.issueStore(variable.readyAt);
        readyAt = board.core.pipeline.issueLoad(addressReadyAt);
    }
    copyToLanes(operand.layout, toPointer(range.begin), value.data());
    value[0].readyAt = value[1].readyAt = readyAt;
    return value;
}

void writeOperand(Board& board, const Operand& operand, const RegisterPair& value, unsigned laneMask)
{
    const AddressRange range = getRange(operand);
    auto* entry = board.memory.findVariable(range.begin);
    if (!entry)
        return store(operand.layout, value.data(), toPointer(range.begin), laneMask,
                     computeAddress(board, operand));

    Variable& variable = entry->second;
    const int64 readyAt = std::max(value[0].readyAt, value[1].readyAt);
    if (isRegisterAccess(operand, range, *entry))
    {
        board.core.checkDmaRace(range, Access::Store, "assignment to a vector variable");
        variable.readyAt = readyAt;
        variable.isSpilled = false;
    }
    else
    {
        board.core.checkVectorAccess(range, Access::Store);
        variable.isSpilled = true;
        board.core.pipeline.issueStore(std::max(readyAt, computeAddress(board, operand)));
        variable.readyAt = board.core.pipeline.issueLoad(0);
    }
    copyFromLanes(operand.layout, value.data(), toPointer(range.begin), laneMask);
}

} // namespace cv::ftdsp::kit
