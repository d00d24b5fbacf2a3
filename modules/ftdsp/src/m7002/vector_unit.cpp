// SPDX-License-Identifier: Apache-2.0

// The arithmetic, shuffle and reduction instructions. vector_access.cpp has the loads and stores.

#include "../precomp.hpp"
#include "vector_unit.hpp"

#include "core.hpp"

#include <bit>

namespace cv::ftdsp::m7002 {
namespace {

// doc/m7002-model.md gives the source of each latency, here and in execute().
constexpr int kBroadcastLatency = 4, kReductionLatency = 7, kScalarMoveLatency = 2, kMultiplyAddLatency = 6,
              kComplexLatency = 7;

using Word = uint32_t;

float truncateMantissa(float exact)
{
    return std::bit_cast<float>(std::bit_cast<Word>(exact) & 0xFFFF8000U);
}

//! The product of the signed low halfwords, as a word so that sums wrap.
Word multiplyLow(Word x, Word y)
{
    return static_cast<Word>(static_cast<short>(x) * static_cast<short>(y));
}

Word packHalves(Word low, Word high)
{
    return (low & 0xFFFFU) | high << 16;
}

//! One instruction on `count` consecutive registers.
struct Instruction
{
    int count;
    VectorRegister* result;
    const VectorRegister *a, *b, *c;

    //! Applies function(x), function(x, y) or function(x, y, z) to lanes of type T.
    template <class T, Unit Kind, class Function>
    CV_ALWAYS_INLINE void executeLanewise(int latency, Function function) const
    {
        InstructionPipeline& pipeline = Core::getCurrent().pipeline;
        for (int r = 0; r < count; ++r)
        {
            Word lanes[kLanes]; // `result` may alias an operand, which would prevent vectorization
            for (int i = 0; i < kLanes; ++i)
            {
                const auto x = std::bit_cast<T>(a[r].lane[i]), y = std::bit_cast<T>(b[r].lane[i]);
                if constexpr (std::is_invocable_v<Function, T>)
                    lanes[i] = std::bit_cast<Word>(function(x));
                else if constexpr (std::is_invocable_v<Function, T, T>)
                    lanes[i] = std::bit_cast<Word>(function(x, y));
                else
                    lanes[i] = std::bit_cast<Word>(function(x, y, std::bit_cast<T>(c[r].lane[i])));
            }
            result[r].readyAt =
                pipeline.issue<Kind>(latency, std::max({a[r].readyAt, b[r].readyAt, c[r].readyAt}));
            std::memcpy(result[r].lane, lanes, sizeof(lanes));
        }
    }
};

//! a * b + sign * c, rounded once.
struct FusedMultiplyAdd
{
    float sign;

    CV_ALWAYS_INLINE float operator()(float x, float y, float z) const
    {
        return __builtin_fmaf(x, y, sign * z);
    }
};

#ifdef __x86_64__
//! The x86-64 baseline has no FMA instruction, and calls the C library for each lane.
[[gnu::target("fma")]] void executeWithFma(const Instruction& instruction, float sign)
{
    instruction.executeLanewise<float, Unit::Mac>(kMultiplyAddLatency, FusedMultiplyAdd{sign});
}
#endif

void executeMultiplyAdd(const Instruction& instruction, float sign)
{
#ifdef __x86_64__
    static const bool hasFma = checkHardwareSupport(CV_CPU_FMA3);
    if (hasFma)
        return executeWithFma(instruction, sign);
#endif
    instruction.executeLanewise<float, Unit::Mac>(kMultiplyAddLatency, FusedMultiplyAdd{sign});
}

double getDouble(const RegisterPair& pair, int lane)
{
    return std::bit_cast<double>(uint64_t{pair[1].lane[lane]} << 32 | pair[0].lane[lane]);
}

//! Each product is assumed to be rounded, so the compiler must not contract it into the sum.
float multiplyRounded(Word x, Word y)
{
    const volatile float product = std::bit_cast<float>(x) * std::bit_cast<float>(y);
    return product;
}

uint64_t computePairLane(PairOp op, const RegisterPair& a, const RegisterPair& b, const RegisterPair& c,
                         int lane)
{
    const double x = getDouble(a, lane), y = getDouble(b, lane), z = getDouble(c, lane);
    const auto multiply = [&](int i, int j) { return multiplyRounded(a[i].lane[lane], b[j].lane[lane]); };
    switch (op)
    {
    case PairOp::DoubleAdd: return std::bit_cast<uint64_t>(x + y);
    case PairOp::DoubleSub: return std::bit_cast<uint64_t>(y - x);
    case PairOp::DoubleMul: return std::bit_cast<uint64_t>(x * y);
    case PairOp::DoubleMulAdd: return std::bit_cast<uint64_t>(std::fma(x, y, z));
    case PairOp::DoubleMulSub: return std::bit_cast<uint64_t>(std::fma(x, y, -z));
    case PairOp::FloatComplexReal: return std::bit_cast<Word>(multiply(0, 0) - multiply(1, 1));
    case PairOp::FloatComplexImag: return std::bit_cast<Word>(multiply(0, 1) + multiply(1, 0));
    }
    CV_Error_(Error::StsBadArg, ("M7002: unknown pair opcode %d", static_cast<int>(op)));
}

template <class Element>
VectorRegister shuffle(const uint8_t* pattern, const VectorRegister& a, const VectorRegister& b)
{
    constexpr int count = kRegisterBytes / sizeof(Element);
    Element source[2 * count], selected[count];
    std::memcpy(source, a.lane, kRegisterBytes);
    std::memcpy(source + count, b.lane, kRegisterBytes);
    for (int i = 0; i < count; ++i)
        selected[i] = source[pattern[i] % (2 * count)];
    VectorRegister result;
    std::memcpy(result.lane, selected, kRegisterBytes);
    result.readyAt = Core::getCurrent().pipeline.issueShuffle(pattern, std::max(a.readyAt, b.readyAt));
    return result;
}

} // namespace

void execute(Op op, int count, VectorRegister* result, const VectorRegister* a, const VectorRegister* b,
             const VectorRegister* c)
{
    const Instruction instruction{.count = count, .result = result, .a = a, .b = b, .c = c};
// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` is the parameter list of a lambda
#define FT_INSTRUCTION(name, T, unit, latency, parameters, expression)                                       \
    case Op::name:                                                                                           \
        return instruction.executeLanewise<T, Unit::unit>(latency, [] parameters { return expression; })
    // NOLINTEND(bugprone-macro-parentheses)

    // clang-format off
    switch (op)
    {
    FT_INSTRUCTION(Move,           Word, Mac, 1, (Word x), x);
    FT_INSTRUCTION(IntAdd,         Word, Mac, 1, (Word x, Word y), x + y);
    FT_INSTRUCTION(IntSub,         Word, Mac, 1, (Word x, Word y), y - x);
    FT_INSTRUCTION(IntMul,         Word, Mac, 3, (Word x, Word y), x * y);
    FT_INSTRUCTION(IntMulAdd16,    Word, Mac, 3, (Word x, Word y, Word z), multiplyLow(x, y) + z);
    FT_INSTRUCTION(IntComplexReal, Word, Mac, 4, (Word x, Word y), multiplyLow(x, y) - multiplyLow(x >> 16, y >> 16));
    FT_INSTRUCTION(IntComplexImag, Word, Mac, 4, (Word x, Word y), multiplyLow(x, y >> 16) + multiplyLow(x >> 16, y));
    FT_INSTRUCTION(IntMulLow16,    Word, Mac, 4, (Word x, Word y), multiplyLow(x, y));
    FT_INSTRUCTION(IntMulHigh16,   Word, Mac, 4, (Word x, Word y), multiplyLow(x >> 16, y >> 16));
    FT_INSTRUCTION(IntAbs,         Word, Bit, 1, (Word x), x >> 31 ? 0 - x : x);
    FT_INSTRUCTION(IntMin,         int,  Bit, 1, (int x, int y), std::min(x, y));
    FT_INSTRUCTION(IntMax,         int,  Bit, 1, (int x, int y), std::max(x, y));
    FT_INSTRUCTION(UnsignedMin,    Word, Bit, 1, (Word x, Word y), std::min(x, y));
    FT_INSTRUCTION(UnsignedMax,    Word, Bit, 1, (Word x, Word y), std::max(x, y));
    FT_INSTRUCTION(IntEqual,       int,  Bit, 1, (int x, int y), x == y ? -1 : 0);
    FT_INSTRUCTION(IntGreater,     int,  Bit, 1, (int x, int y), x > y ? -1 : 0);

    FT_INSTRUCTION(FloatAdd,            float, FirstMac, 3, (float x, float y), x + y);
    FT_INSTRUCTION(FloatSub,            float, FirstMac, 3, (float x, float y), y - x);
    FT_INSTRUCTION(FloatMul,            float, Mac,      4, (float x, float y), x * y);
    FT_INSTRUCTION(FloatAbs,            Word,  Bit,      1, (Word x), x & 0x7FFFFFFFU);
    FT_INSTRUCTION(FloatEqual,          float, FirstMac, 3, (float x, float y), x == y ? -1 : 0);
    FT_INSTRUCTION(FloatGreater,        float, FirstMac, 3, (float x, float y), x > y ? -1 : 0);
    FT_INSTRUCTION(ReciprocalEstimate,  float, FirstMac, 3, (float x), truncateMantissa(1 / x));
    FT_INSTRUCTION(InverseSqrtEstimate, float, FirstMac, 3, (float x), truncateMantissa(1 / std::sqrt(x)));
    FT_INSTRUCTION(IntToFloat,          int,   FirstMac, 3, (int x), static_cast<float>(x));
    FT_INSTRUCTION(FloatToInt,          float, FirstMac, 3, (float x), cvRound(x));
    case Op::FloatMulAdd: return executeMultiplyAdd(instruction, 1);
    case Op::FloatMulSub: return executeMultiplyAdd(instruction, -1);

    FT_INSTRUCTION(And,                  Word, Bit, 1, (Word x, Word y), x & y);
    FT_INSTRUCTION(Or,                   Word, Bit, 1, (Word x, Word y), x | y);
    FT_INSTRUCTION(Xor,                  Word, Bit, 1, (Word x, Word y), x ^ y);
    FT_INSTRUCTION(ShiftLeft,            Word, Bit, 1, (Word x, Word y), x << y % 32);
    FT_INSTRUCTION(ShiftRightLogical,    Word, Bit, 1, (Word x, Word y), x >> y % 32);
    FT_INSTRUCTION(ShiftRightArithmetic, int,  Bit, 1, (int x, int y), x >> (y & 31));
    FT_INSTRUCTION(PackHalves,           Word, Bit, 1, (Word x, Word y), packHalves(x, y));
    FT_INSTRUCTION(PackHalvesSaturated,  int,  Bit, 1, (int x, int y),
                   packHalves(std::clamp(x, SHRT_MIN, SHRT_MAX), std::clamp(y, SHRT_MIN, SHRT_MAX)));
    }
    // clang-format on
#undef FT_INSTRUCTION
    CV_Error_(Error::StsBadArg, ("M7002: unknown opcode %d", static_cast<int>(op)));
}

RegisterPair execute(PairOp op, const RegisterPair& a, const RegisterPair& b, const RegisterPair& c)
{
    RegisterPair result;
    for (int i = 0; i < kLanes; ++i)
    {
        const uint64_t bits = computePairLane(op, a, b, c, i);
        result[0].lane[i] = static_cast<Word>(bits);
        result[1].lane[i] = static_cast<Word>(bits >> 32);
    }
    const int64 operandsReadyAt =
        std::max({a[0].readyAt, a[1].readyAt, b[0].readyAt, b[1].readyAt, c[0].readyAt, c[1].readyAt});
    result[0].readyAt = result[1].readyAt = Core::getCurrent().pipeline.issue<Unit::Mac>(
        op >= PairOp::FloatComplexReal ? kComplexLatency : kMultiplyAddLatency, operandsReadyAt);
    return result;
}

VectorRegister immediate(int value)
{
    VectorRegister result;
    std::fill_n(result.lane, kLanes, static_cast<Word>(value));
    result.readyAt = 0;
    return result;
}

VectorRegister broadcast(const void* word, int64 scalarReadyAt)
{
    int value = 0;
    std::memcpy(&value, word, kWordBytes);
    VectorRegister result = immediate(value);
    result.readyAt = Core::getCurrent().pipeline.issue<Unit::ScalarMac>(kBroadcastLatency, scalarReadyAt);
    return result;
}

VectorRegister shuffleWords(const uint8_t* pattern, const VectorRegister& a, const VectorRegister& b)
{
    return shuffle<Word>(pattern, a, b);
}

VectorRegister shuffleHalfwords(const uint8_t* pattern, const VectorRegister& a, const VectorRegister& b)
{
    return shuffle<uint16_t>(pattern, a, b);
}

VectorRegister sumLanes(const VectorRegister& a, int resultLane)
{
    if (resultLane < 0 || resultLane >= kLanes)
        CV_Error_(Error::StsOutOfRange, ("M7002: the result lane of a reduction is %d; it must be 0 to %d",
                                         resultLane, kLanes - 1));
    VectorRegister result = immediate(0);
    for (const Word lane : a.lane)
        result.lane[resultLane] += lane;
    result.readyAt = Core::getCurrent().pipeline.issue<Unit::Bit>(kReductionLatency, a.readyAt);
    return result;
}

int64 moveToScalarUnit(const VectorRegister& a)
{
    return Core::getCurrent().pipeline.issue<Unit::Bit>(kScalarMoveLatency, a.readyAt);
}

void endIteration()
{
    Core::getCurrent().pipeline.endIteration();
}

} // namespace cv::ftdsp::m7002
