// SPDX-License-Identifier: Apache-2.0

#include "../precomp.hpp"
#include "m7002_sequences.hpp"

#include "../m7002/core.hpp"

#include <bit>

namespace cv::ftdsp::m7002 {
namespace {

template <class Function>
constexpr VectorRegister makeConstant(Function computeLane)
{
    VectorRegister result{};
    for (int i = 0; i < kLanes; ++i)
        result.lane[i] = computeLane(i);
    return result;
}

template <class Function>
constexpr std::array<uint8_t, 2 * kLanes> makePattern(Function computeIndex)
{
    std::array<uint8_t, 2 * kLanes> pattern{};
    for (int i = 0; i < 2 * kLanes; ++i)
        pattern[i] = static_cast<uint8_t>(computeIndex(i));
    return pattern;
}

//! After two packs, of registers 0 and 1 and of registers 2 and 3, the index of the halfword that holds
//! `element`.
constexpr int getPackedIndex(int element)
{
    return element / (2 * kLanes) * 2 * kLanes + element % kLanes * 2 + element / kLanes % 2;
}

VectorRegister makeFloatConstant(float value)
{
    return immediate(std::bit_cast<int>(value));
}

//! The chip has no select instruction.
VectorRegister select(const VectorRegister& mask, const VectorRegister& a, const VectorRegister& b)
{
    return execute(Op::Xor, b, execute(Op::And, mask, execute(Op::Xor, a, b)));
}

VectorRegister clamp(const VectorRegister& value, int low, int high)
{
    return execute(Op::IntMin, execute(Op::IntMax, value, immediate(low)), immediate(high));
}

/** The chip has no byte load. A shuffle copies each word to four lanes, a multiplication moves each lane's
byte to the top, and a shift extends it. Multiplying spares the single bit unit a second shift. */
void loadBytes(bool isSigned, const uchar* bytes, int count, VectorRegister* result)
{
    static constexpr auto kPattern = makePattern([](int i) { return i / kWordBytes; });
    static constexpr auto kFactors = makeConstant([](int i) { return 1U << (24 - 8 * (i % kWordBytes)); });
    for (int i = 0; i < count; ++i)
    {
        const VectorRegister words = load(bytes + i * kLanes, kLanes / kWordBytes);
        result[i] = execute(Op::IntMul, shuffleWords(kPattern.data(), words, words), kFactors);
    }
    executeWithConstant(isSigned ? Op::ShiftRightArithmetic : Op::ShiftRightLogical, count, result, result,
                        24);
}

//! How the halfword load extends is not public, so neither sequence reads the high half of a lane.
void loadHalfwords(bool isSigned, const ushort* halfwords, int count, VectorRegister* result)
{
    for (int i = 0; i < count; ++i)
    {
        load(MemoryLayout::Halfwords, halfwords + i * kLanes, &result[i]);
        result[i] = isSigned ? execute(Op::IntMulAdd16, result[i], immediate(1), immediate(0))
                             : execute(Op::And, result[i], immediate(USHRT_MAX));
    }
}

void storeHalfwords(bool isSigned, const VectorRegister* values, ushort* halfwords, int count)
{
    static constexpr auto kPattern = makePattern(getPackedIndex);
    for (int i = 0; i < count; i += 2)
    {
        const int last = std::min(i + 1, count - 1);
        const VectorRegister packed = isSigned ? execute(Op::PackHalvesSaturated, values[i], values[last])
                                               : execute(Op::PackHalves, clamp(values[i], 0, USHRT_MAX),
                                                         clamp(values[last], 0, USHRT_MAX));
        store(shuffleHalfwords(kPattern.data(), packed, packed), halfwords + i * kLanes,
              (last - i + 1) * kLanes / 2);
    }
}

//! Packs four registers into the halfwords of two, and merges the even and the odd elements into bytes.
void storeBytes(bool isSigned, const VectorRegister* values, uchar* bytes, int count)
{
    static constexpr auto kEvenPattern = makePattern([](int i) { return getPackedIndex(2 * i); });
    static constexpr auto kOddPattern = makePattern([](int i) { return getPackedIndex(2 * i + 1); });
    for (int first = 0; first < count; first += kWordBytes)
    {
        const int groupCount = std::min(kWordBytes, count - first);
        VectorRegister clamped[kWordBytes] = {};
        for (int i = 0; i < groupCount; ++i)
            clamped[i] = isSigned ? execute(Op::And, clamp(values[first + i], SCHAR_MIN, SCHAR_MAX),
                                            immediate(UCHAR_MAX))
                                  : clamp(values[first + i], 0, UCHAR_MAX);
        const VectorRegister low = execute(Op::PackHalves, clamped[0], clamped[1]),
                             high = execute(Op::PackHalves, clamped[2], clamped[3]);
        const VectorRegister odd = shuffleHalfwords(kOddPattern.data(), low, high);
        const VectorRegister even = shuffleHalfwords(kEvenPattern.data(), low, high);
        store(execute(Op::IntAdd, even, execute(Op::ShiftLeft, odd, immediate(CHAR_BIT))),
              bytes + first * kLanes, groupCount * kLanes / kWordBytes);
    }
}

VectorRegister divide(const VectorRegister& a, const VectorRegister& b)
{
    // Scale both operands by 2^(31 - E / 4), where E is b's biased exponent, so that 1 / b is a normal
    // number.
    const VectorRegister quarterExponent =
        execute(Op::And, execute(Op::ShiftRightLogical, b, immediate(2)), immediate(63 << 23));
    const VectorRegister scale = execute(Op::IntSub, quarterExponent, makeFloatConstant(0x1p31F));
    const VectorRegister dividend = execute(Op::FloatMul, a, scale),
                         divisor = execute(Op::FloatMul, b, scale);
    const VectorRegister negatedDivisor = execute(Op::Xor, divisor, immediate(INT_MIN));

    const VectorRegister estimate = execute(Op::ReciprocalEstimate, divisor);
    VectorRegister reciprocal = estimate;
    for (int step = 0; step < 2; ++step)
        reciprocal =
            execute(Op::FloatMulAdd, reciprocal,
                    execute(Op::FloatMulAdd, negatedDivisor, reciprocal, makeFloatConstant(1)), reciprocal);
    // For a divisor of 0 or infinity the Newton steps yield NaN, and the estimate is exact.
    reciprocal = select(execute(Op::FloatEqual, reciprocal, reciprocal), reciprocal, estimate);

    // The remainder corrects the last bit, unless the quotient is 0 or infinite.
    const VectorRegister quotient = execute(Op::FloatMul, dividend, reciprocal);
    const VectorRegister remainder = execute(Op::FloatMulAdd, negatedDivisor, quotient, dividend);
    const VectorRegister corrected = execute(Op::FloatMulAdd, remainder, reciprocal, quotient);
    return select(execute(Op::FloatGreater, execute(Op::FloatAbs, corrected), immediate(0)), corrected,
                  quotient);
}

//! Goldschmidt's iteration: `root` converges to sqrt(a), and `factor` to -0.5 / sqrt(a).
VectorRegister extractRoot(const VectorRegister& a)
{
    const VectorRegister estimate = execute(Op::InverseSqrtEstimate, a);
    VectorRegister root = execute(Op::FloatMul, a, estimate);
    VectorRegister factor = execute(Op::FloatMul, estimate, makeFloatConstant(-0.5F));
    for (int step = 0; step < 2; ++step)
    {
        const VectorRegister error = execute(Op::FloatMulAdd, root, factor, makeFloatConstant(0.5F));
        root = execute(Op::FloatMulAdd, root, error, root);
        factor = execute(Op::FloatMulAdd, factor, error, factor);
    }
    root = execute(Op::FloatMulAdd, execute(Op::FloatMulSub, root, root, a), factor, root);
    // The iteration yields NaN for 0 and infinity, which are their own roots. All ones is NaN too.
    const VectorRegister specialRoot = execute(Op::Or, a, execute(Op::FloatGreater, immediate(0), a));
    return select(execute(Op::FloatEqual, root, root), root, specialRoot);
}

} // namespace

void executeWithConstant(Op op, int count, VectorRegister* result, const VectorRegister* a, int b)
{
    const VectorRegister constant = immediate(b);
    for (int i = 0; i < count; ++i)
        execute(op, 1, result + i, a + i, &constant, &constant);
}

void loadWords(const void* address, int count, VectorRegister* result)
{
    for (int i = 0; i < count; ++i)
        result[i] = load(static_cast<const uchar*>(address) + i * kRegisterBytes);
}

void storeWords(const VectorRegister* values, void* address, int laneCount)
{
    for (int first = 0; first < laneCount; first += kLanes)
        store(values[first / kLanes], static_cast<uchar*>(address) + first * kWordBytes,
              std::min(kLanes, laneCount - first));
}

void loadWidened(int depth, const void* address, int count, VectorRegister* result)
{
    if (depth == CV_8U || depth == CV_8S)
        loadBytes(depth == CV_8S, static_cast<const uchar*>(address), count, result);
    else
        loadHalfwords(depth == CV_16S, static_cast<const ushort*>(address), count, result);
}

void storeNarrowed(int depth, const VectorRegister* values, void* address, int count)
{
    if (depth == CV_8U || depth == CV_8S)
        storeBytes(depth == CV_8S, values, static_cast<uchar*>(address), count);
    else
        storeHalfwords(depth == CV_16S, values, static_cast<ushort*>(address), count);
}

void storeMaskBits(const VectorRegister* masks, void* address, int count)
{
    static constexpr auto kLowBits = makeConstant([](int i) { return 1U << i; });
    static constexpr auto kHighBits = makeConstant([](int i) { return 1U << (i + kLanes); });
    for (int first = 0; first < count / 2; first += kLanes)
    {
        const int wordCount = std::min(kLanes, count / 2 - first);
        VectorRegister words = immediate(0);
        for (int i = 0; i < wordCount; ++i, masks += 2)
        {
            const VectorRegister bits = execute(Op::IntAdd, execute(Op::And, masks[0], kLowBits),
                                                execute(Op::And, masks[1], kHighBits));
            words = execute(Op::IntAdd, words, sumLanes(bits, i));
        }
        store(words, static_cast<uchar*>(address) + first * kWordBytes, wordCount);
    }
}

bool testAnyLane(const VectorRegister* masks, int count)
{
    VectorRegister sum = masks[0];
    for (int i = 1; i < count; ++i)
        sum = execute(Op::IntAdd, sum, masks[i]);
    sum = sumLanes(sum, 0);
    InstructionPipeline& pipeline = Core::getCurrent().pipeline;
    pipeline.branch(
        pipeline.issue<Unit::ScalarInteger>(1, moveToScalarUnit(sum))); // the caller branches on it
    return sum.lane[0] != 0;
}

void selectLanes(int count, VectorRegister* result, const VectorRegister* masks, const VectorRegister* a,
                 const VectorRegister* b)
{
    for (int i = 0; i < count; ++i)
        result[i] = select(masks[i], a[i], b[i]);
}

void computeQuotient(int count, VectorRegister* result, const VectorRegister* a, const VectorRegister* b)
{
    std::transform(a, a + count, b, result, divide);
}

void computeSquareRoot(int count, VectorRegister* result, const VectorRegister* a)
{
    std::transform(a, a + count, result, extractRoot);
}

} // namespace cv::ftdsp::m7002
