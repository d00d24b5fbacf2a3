// SPDX-License-Identifier: Apache-2.0

// Defines m7002_runtime.hpp on the emulator's instructions.

#include "operands.hpp"

namespace cv::ftdsp::kit {
namespace {

using namespace m7002;

constexpr int kShuffleModeCount = 32, kScalarVectorLatency = 2;

//! Initializes `result` with instruction(board, values of the operands...).
template <class Instruction>
void runInstruction(const Operand& result, Instruction instruction, const auto&... operands)
{
    callOnBoard([&](Board& board) {
        board.scalarUnit.beginVectorInstruction((!operands.isImmediate || ...));
        const std::array<RegisterPair, sizeof...(operands)> values{readOperand(board, operands)...};
        writeOperand(
            board, result,
            std::apply([&](const auto&... v) { return RegisterPair{instruction(board, v...)}; }, values));
    });
}

using Pair = const RegisterPair&;

} // namespace

void createVariable(const void* address, int byteCount)
{
    callOnBoard([&](Board& board) {
        board.memory.variables[reinterpret_cast<uintptr_t>(address)] = {.byteCount =
                                                                            static_cast<size_t>(byteCount)};
    });
}

void destroyVariable(const void* address)
{
    callOnBoard([&](Board& board) { board.memory.variables.erase(reinterpret_cast<uintptr_t>(address)); });
}

void assignVector(const Operand& dst, const Operand& src)
{
    callOnBoard([&](Board& board) { writeOperand(board, dst, readOperand(board, src), board.laneMask); });
}

void initializeVector(const Operand& dst, const Operand& src)
{
    callOnBoard([&](Board& board) { writeOperand(board, dst, readOperand(board, src)); });
}

void executeLanewise(Op op, const Operand& result, const Operand& a, const Operand& b, const Operand& c)
{
    runInstruction(
        result, [&](Board&, Pair x, Pair y, Pair z) { return execute(op, x[0], y[0], z[0]); }, a, b, c);
}

void executeWidening(Op lowOp, Op highOp, const Operand& result, const Operand& a, const Operand& b)
{
    const auto instruction = [&](Board&, Pair x, Pair y) {
        return RegisterPair{execute(lowOp, x[0], y[0]), execute(highOp, x[0], y[0])};
    };
    runInstruction(result, instruction, a, b);
}

void executeOnPairs(PairOp op, const Operand& result, const Operand& a, const Operand& b, const Operand& c)
{
    runInstruction(result, [&](Board&, Pair x, Pair y, Pair z) { return execute(op, x, y, z); }, a, b, c);
}

void conjugatePair(const Operand& result, const Operand& a)
{
    const auto instruction = [](Board&, Pair x) {
        return RegisterPair{execute(Op::Move, x[0]), execute(Op::Xor, x[1], immediate(INT_MIN))};
    };
    runInstruction(result, instruction, a);
}

void broadcastScalar(const Operand& result, const void* scalar)
{
    runInstruction(result, [&](Board& board) {
        RegisterPair value{};
        for (int i = 0; i < getRegisterCount(result.layout); ++i)
            value[i] = broadcast(static_cast<const uchar*>(scalar) + i * kWordBytes,
                                 board.scalarUnit.getScalarReadyAt());
        return value;
    });
}

void shuffleElements(int elementBytes, const Operand& result, const Operand& a, const Operand& b)
{
    const auto instruction = [&](Board& board, Pair x, Pair y) {
        const uint8_t* pattern = toPointer(kShufflePatternBase) + board.shuffleMode * kLanes;
        return elementBytes == kWordBytes ? shuffleWords(pattern, x[0], y[0])
                                          : shuffleHalfwords(pattern, x[0], y[0]);
    };
    runInstruction(result, instruction, a, b);
}

void reduceLanes(const Operand& result, const Operand& a, int mode, int resultLane)
{
    const auto instruction = [&](Board&, Pair x) {
        if (mode != 0)
            CV_Error_(Error::StsNotImplemented,
                      ("vec_reduc16 with mode %d; only the meaning of 0, the sum, is known", mode));
        return sumLanes(x[0], resultLane);
    };
    runInstruction(result, instruction, a);
}

void readScalarVectorRegisters(const Operand& result)
{
    runInstruction(result, [](Board& board) {
        VectorRegister value = board.scalarVectorRegisters;
        value.readyAt = board.core.pipeline.issue<Unit::Bit>(kScalarVectorLatency, value.readyAt);
        return value;
    });
}

void writeScalarVectorRegisters(const Operand& a)
{
    callOnBoard([&](Board& board) {
        board.scalarUnit.beginVectorInstruction();
        board.scalarVectorRegisters = readOperand(board, a)[0];
        board.scalarVectorRegisters.readyAt = moveToScalarUnit(board.scalarVectorRegisters);
    });
}

int readScalarVectorRegister(int index)
{
    return callOnBoard([&](Board& board) {
        board.core.pipeline.issue<Unit::ScalarInteger>(1, board.scalarVectorRegisters.readyAt);
        return static_cast<int>(board.scalarVectorRegisters.lane[index]);
    });
}

void writeScalarVectorRegister(int index, int value)
{
    callOnBoard([&](Board& board) {
        VectorRegister& registers = board.scalarVectorRegisters;
        registers.lane[index] = static_cast<uint32_t>(value);
        registers.readyAt = board.core.pipeline.issue<Unit::ScalarInteger>(1, registers.readyAt);
    });
}

void setLaneMask(unsigned mask)
{
    callOnBoard([&](Board& board) {
        board.scalarUnit.beginVectorInstruction();
        board.core.pipeline.writeLaneMask();
        board.laneMask = mask & kAllLanes;
    });
}

void setShuffleMode(int mode)
{
    callOnBoard([&](Board& board) {
        if (mode < 0 || mode >= kShuffleModeCount)
            CV_Error_(Error::StsOutOfRange,
                      ("shuff_mode is %d; it must be 0 to %d", mode, kShuffleModeCount - 1));
        board.shuffleMode = mode;
    });
}

} // namespace cv::ftdsp::kit
