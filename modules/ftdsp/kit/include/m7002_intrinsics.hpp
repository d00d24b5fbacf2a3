// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_M7002_INTRINSICS_HPP
#define OPENCV_FTDSP_KIT_M7002_INTRINSICS_HPP

// The intrinsics under the vendor's names. Each selects an instruction of the emulator by its operands'
// types. doc/m7002-kit.md lists their meanings.

#include "m7002_vector.hpp"

namespace cv::ftdsp::kit {

template <class T>
concept IntegerWord = __is_same(T, int) || __is_same(T, unsigned);

template <class T>
concept Word = IntegerWord<T> || kIsFloat<T>;

template <class T>
concept Halfword = sizeof(T) == 2;

template <class T>
M7002_WRAPPER Vector<T, 64> apply(Op op, const auto& a, const auto& b, const auto& c)
{
    Vector<T, 64> result;
    executeLanewise(op, makeOperand(result), makeOperand(a), makeOperand(b), makeOperand(c));
    return result;
}

template <class T>
M7002_WRAPPER Vector<T, 64> apply(Op op, const auto& a, const auto& b)
{
    return apply<T>(op, a, b, 0);
}

template <class Result>
M7002_WRAPPER Result applyToPairs(PairOp op, const auto& a, const auto& b, const auto& c)
{
    Result result;
    executeOnPairs(op, makeOperand(result), makeOperand(a), makeOperand(b), makeOperand(c));
    return result;
}

M7002_WRAPPER Vector<int, 128> applyWidening(Op lowOp, Op highOp, In<short> a, In<short> b)
{
    Vector<int, 128> result;
    executeWidening(lowOp, highOp, makeOperand(result), makeOperand(a), makeOperand(b));
    return result;
}

//! An offset counts the bytes of one lane, which is a sixteenth of the vector.
template <class T, int Bytes>
M7002_WRAPPER Operand makeMemoryOperand(long offset, bool isConstant, bool isInterleaved,
                                        const Vector<T, Bytes>* p)
{
    Operand operand = makeOperand(*p);
    operand.layout = isInterleaved ? MemoryLayout::Interleaved : operand.layout;
    operand.offsetBytes = offset * (Bytes / 16);
    operand.hasVariableOffset = !isConstant;
    return operand;
}

template <bool Interleaved, class T, int Bytes>
    requires(!Interleaved || Bytes == 128)
M7002_WRAPPER Vector<T, Bytes> loadVector(long offset, bool isConstant, const Vector<T, Bytes>* p)
{
    Vector<T, Bytes> result;
    initializeVector(makeOperand(result), makeMemoryOperand(offset, isConstant, Interleaved, p));
    return result;
}

template <bool Interleaved, class Value, class T, int Bytes>
    requires(!Interleaved || Bytes == 128)
M7002_WRAPPER void storeVector(In<Value, Bytes> v, long offset, bool isConstant, Vector<T, Bytes>* p)
{
    assignVector(makeMemoryOperand(offset, isConstant, Interleaved, p), makeOperand(v));
}

template <class Result, class T>
M7002_WRAPPER Result broadcast(T scalar)
{
    Result result;
    broadcastScalar(makeOperand(result), &scalar);
    return result;
}

template <class T, class Other>
M7002_WRAPPER Vector<T, 64> shuffle(int elementBytes, In<T> a, In<Other> b)
{
    Vector<T, 64> result;
    shuffleElements(elementBytes, makeOperand(result), makeOperand(a), makeOperand(b));
    return result;
}

template <class T>
M7002_WRAPPER Vector<T, 64> moveFromScalarUnit()
{
    Vector<T, 64> result;
    readScalarVectorRegisters(makeOperand(result));
    return result;
}

#define vec_ld(offset, p) cv::ftdsp::kit::loadVector<false>(offset, __builtin_constant_p(offset), p)
#define vec_ldm2(offset, p) cv::ftdsp::kit::loadVector<true>(offset, __builtin_constant_p(offset), p)
#define vec_st(v, offset, p) cv::ftdsp::kit::storeVector<false>(v, offset, __builtin_constant_p(offset), p)
#define vec_stm16(v, offset, p) cv::ftdsp::kit::storeVector<true>(v, offset, __builtin_constant_p(offset), p)

namespace intrinsics {

// clang-format off
#define M7002_INTEGER_BINARY(name, op)                                                                       \
    template <IntegerWord T, IntegerWord U>                                                                  \
    M7002_WRAPPER auto name(In<T> a, In<U> b) { return apply<T>(op, a, b); }
#define M7002_ARITHMETIC(name, operation)                                                                    \
    M7002_INTEGER_BINARY(name, Op::Int##operation)                                                           \
    M7002_WRAPPER auto name(In<float> a, In<float> b) { return apply<float>(Op::Float##operation, a, b); }   \
    M7002_WRAPPER auto name(In<double, 128> a, In<double, 128> b)                                            \
    { return applyToPairs<Vector<double, 128>>(PairOp::Double##operation, a, b, 0); }
#define M7002_MULTIPLY_ADD(name, operation)                                                                  \
    M7002_WRAPPER auto name(In<float> a, In<float> b, In<float> c)                                           \
    { return apply<float>(Op::Float##operation, a, b, c); }                                                  \
    M7002_WRAPPER auto name(In<double, 128> a, In<double, 128> b, In<double, 128> c)                         \
    { return applyToPairs<Vector<double, 128>>(PairOp::Double##operation, a, b, c); }
#define M7002_SHIFT(name, op)                                                                                \
    template <IntegerWord T> M7002_WRAPPER auto name(int count, In<T> v) { return apply<T>(op, v, count); }  \
    template <IntegerWord T, IntegerWord U>                                                                  \
    M7002_WRAPPER auto name(In<U> count, In<T> v) { return apply<T>(op, v, count); }
#define M7002_SCALAR_VECTOR_REGISTER(index)                                                                  \
    M7002_WRAPPER int mov_from_svr##index() { return readScalarVectorRegister(index); }                      \
    M7002_WRAPPER void mov_to_svr##index(int value) { writeScalarVectorRegister(index, value); }

M7002_ARITHMETIC(vec_add, Add)
M7002_ARITHMETIC(vec_sub, Sub)
M7002_ARITHMETIC(vec_muli, Mul)
M7002_MULTIPLY_ADD(vec_mula, MulAdd)
M7002_MULTIPLY_ADD(vec_mulb, MulSub)
M7002_SHIFT(vec_shfar, Op::ShiftRightArithmetic)
M7002_INTEGER_BINARY(vec_bale2, Op::PackHalves)
M7002_INTEGER_BINARY(vec_sbale2, Op::PackHalvesSaturated)

M7002_WRAPPER auto vec_mula(In<short, 32> a, In<short, 32> b, In<int> c) { return apply<int>(Op::IntMulAdd16, a, b, c); }
M7002_WRAPPER auto vec_mula(int a, In<short, 32> b, In<int> c) { return apply<int>(Op::IntMulAdd16, a, b, c); }
M7002_WRAPPER auto vec_mul(In<short> a, In<short> b) { return applyWidening(Op::IntMulLow16, Op::IntMulHigh16, a, b); }
M7002_WRAPPER auto vec_neg(In<float> a) { return apply<float>(Op::Xor, a, -__INT_MAX__ - 1); }

M7002_WRAPPER auto vec_cmul16t(In<short> a, In<short> b) { return applyWidening(Op::IntComplexReal, Op::IntComplexImag, a, b); }
template <class T, class U>
M7002_WRAPPER auto vec_fcreal32(In<T, 128> a, In<U, 128> b) { return applyToPairs<Vector<float, 64>>(PairOp::FloatComplexReal, a, b, 0); }
template <class T, class U>
M7002_WRAPPER auto vec_fcimag32(In<T, 128> a, In<U, 128> b) { return applyToPairs<Vector<float, 64>>(PairOp::FloatComplexImag, a, b, 0); }

template <class T>
M7002_WRAPPER Vector<T, 128> complex_vmov(In<T, 128> a)
{
    Vector<T, 128> result;
    conjugatePair(makeOperand(result), makeOperand(a));
    return result;
}

M7002_WRAPPER auto vec_svbcast(int scalar) { return broadcast<Vector<int, 64>>(scalar); }
M7002_WRAPPER auto vec_svbcast(unsigned scalar) { return broadcast<Vector<unsigned, 64>>(scalar); }
M7002_WRAPPER auto vec_svbcast(double scalar) { return broadcast<Vector<float, 64>>(static_cast<float>(scalar)); }
M7002_WRAPPER auto vec_svbcast(float scalar) { return broadcast<Vector<float, 64>>(scalar); }
M7002_WRAPPER auto vec_svbcast2(double scalar) { return broadcast<Vector<double, 128>>(scalar); }
template <class T> requires(sizeof(T) == 8 && T(1) / 2 == 0)
M7002_WRAPPER auto vec_svbcast2(T scalar) { return broadcast<Vector<int, 128>>(scalar); }
M7002_WRAPPER auto vec_movi(int immediate) { return apply<int>(Op::Or, immediate, 0); }

// shuff_mode selects the pattern. The instruction has no operand for the first argument.
template <Word T, Word U> M7002_WRAPPER auto vec_shufw(int, In<T> a, In<U> b) { return shuffle(4, a, b); }
template <Halfword T, Halfword U> M7002_WRAPPER auto vec_shufh(int, In<T> a, In<U> b) { return shuffle(2, a, b); }
M7002_WRAPPER void shuff_mode(int mode) { setShuffleMode(mode); }

template <IntegerWord T>
M7002_WRAPPER Vector<T, 64> vec_reduc16(In<T> a, int mode, int resultLane)
{
    Vector<T, 64> result;
    reduceLanes(makeOperand(result), makeOperand(a), mode, resultLane);
    return result;
}

M7002_WRAPPER void mov_to_vlr(unsigned mask) { setLaneMask(mask); }
M7002_WRAPPER void mov_to_svr_v16sf(In<float> a) { writeScalarVectorRegisters(makeOperand(a)); }
template <IntegerWord T> M7002_WRAPPER void mov_to_svr_v16si(In<T> a) { writeScalarVectorRegisters(makeOperand(a)); }
M7002_WRAPPER auto mov_from_svr_v16sf() { return moveFromScalarUnit<float>(); }
M7002_WRAPPER auto mov_from_svr_v16si() { return moveFromScalarUnit<int>(); }
M7002_SCALAR_VECTOR_REGISTER(0)  M7002_SCALAR_VECTOR_REGISTER(1)  M7002_SCALAR_VECTOR_REGISTER(2)
M7002_SCALAR_VECTOR_REGISTER(3)  M7002_SCALAR_VECTOR_REGISTER(4)  M7002_SCALAR_VECTOR_REGISTER(5)
M7002_SCALAR_VECTOR_REGISTER(6)  M7002_SCALAR_VECTOR_REGISTER(7)  M7002_SCALAR_VECTOR_REGISTER(8)
M7002_SCALAR_VECTOR_REGISTER(9)  M7002_SCALAR_VECTOR_REGISTER(10) M7002_SCALAR_VECTOR_REGISTER(11)
M7002_SCALAR_VECTOR_REGISTER(12) M7002_SCALAR_VECTOR_REGISTER(13) M7002_SCALAR_VECTOR_REGISTER(14)
M7002_SCALAR_VECTOR_REGISTER(15)

// The vendor's compiler has these instructions, but their C names and meanings are assumed.
M7002_INTEGER_BINARY(vec_and, Op::And)
M7002_INTEGER_BINARY(vec_or, Op::Or)
M7002_INTEGER_BINARY(vec_xor, Op::Xor)
M7002_INTEGER_BINARY(vec_min, __is_same(T, int) ? Op::IntMin : Op::UnsignedMin)
M7002_INTEGER_BINARY(vec_max, __is_same(T, int) ? Op::IntMax : Op::UnsignedMax)
M7002_SHIFT(vec_shfll, Op::ShiftLeft)
M7002_SHIFT(vec_shflr, Op::ShiftRightLogical)
template <IntegerWord T> M7002_WRAPPER auto vec_not(In<T> a) { return apply<T>(Op::Xor, a, -1); }
M7002_WRAPPER auto vec_abs(In<int> a) { return apply<int>(Op::IntAbs, a, 0); }
M7002_WRAPPER auto vec_abs(In<float> a) { return apply<float>(Op::FloatAbs, a, 0); }
// clang-format on

#undef M7002_INTEGER_BINARY
#undef M7002_ARITHMETIC
#undef M7002_MULTIPLY_ADD
#undef M7002_SHIFT
#undef M7002_SCALAR_VECTOR_REGISTER

} // namespace intrinsics
} // namespace cv::ftdsp::kit

using namespace cv::ftdsp::kit::intrinsics;

#endif
