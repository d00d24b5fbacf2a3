// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_M7002_HPP
#define OPENCV_FTDSP_DIALECT_M7002_HPP

// The FT intrinsics on the emulated FT-M7002. They may be called only inside Chip::run.
// The host backend documents each operation, and doc/m7002.md lists them.

#include "m7002_sequences.hpp"

#include <climits>

#define FT_TARGET m7002
#define FT_INLINE inline
#define FT_KERNEL
#define FT_NOINLINE

namespace cv::ftdsp::m7002 {

constexpr int kRegisterCount = 64;

template <class T>
using Register = VectorRegister;

template <class T>
constexpr int kRegisterLanes = kLanes;

constexpr bool kHasDoubleLanes = false;
constexpr bool kHasDataCache = false;
constexpr bool kHasFastLaneShuffles = false;
constexpr bool kHasStreamingStores = false;
constexpr bool kHasNarrowAddressing = false;

using ShortLane = int;
using UnsignedShortLane = unsigned;

//! Four registers hide most latencies, and their bytes pack into exactly one register.
template <class T>
constexpr int kPreferredLanes = 4 * kLanes;

inline void vec_loop_end()
{
    endIteration();
}

} // namespace cv::ftdsp::m7002

#include "vector.hpp"

namespace cv::ftdsp::m7002 {

//! Issues one instruction for each register of its operands.
template <class V, class Result = V>
Result issue(Op op, const V& a, const V& b, const V& c)
{
    Result result;
    execute(op, V::registers, result.r, a.r, b.r, c.r);
    return result;
}

template <class V>
V issue(Op op, const V& a, const V& b)
{
    return issue(op, a, b, b);
}

template <class V>
V issue(Op op, const V& a, int constant)
{
    V result;
    executeWithConstant(op, V::registers, result.r, a.r, constant);
    return result;
}

template <class V>
constexpr bool kHasFloatLanes = std::is_floating_point_v<typename V::Lane>;

template <class V>
constexpr bool kHasUnsignedLanes = std::is_unsigned_v<typename V::Lane>;

template <class T>
constexpr int kNarrowDepth =
    sizeof(T) == 1 ? (std::is_signed_v<T> ? CV_8S : CV_8U) : (std::is_signed_v<T> ? CV_16S : CV_16U);

template <class ExplicitVector = void, class T, class V = VectorOr<ExplicitVector, T>>
V vec_svbcast(T scalar)
{
    const auto value = static_cast<typename V::Lane>(scalar);
    static_assert(sizeof(value) == kWordBytes, "the chip's lanes are 32 bits wide");
    V result;
    std::fill_n(result.r, V::registers, broadcast(&value));
    return result;
}

template <class To, Vector V>
    requires(sizeof(To) == kWordBytes)
WithLane<To, V> vec_cast(const V& v)
{
    WithLane<To, V> result;
    std::copy_n(v.r, V::registers, result.r);
    return result;
}

template <class To, Vector V>
    requires(sizeof(To) == kWordBytes)
WithLane<To, V> vec_cvt(const V& v)
{
    if constexpr (std::is_floating_point_v<To> == kHasFloatLanes<V>)
        return vec_cast<To>(v);
    else
        return issue<V, WithLane<To, V>>(kHasFloatLanes<V> ? Op::FloatToInt : Op::IntToFloat, v, v, v);
}

//! The address must be a multiple of 4, for 8-bit and 16-bit elements too.
template <class ExplicitVector = void, class T, class V = VectorOr<ExplicitVector, T>>
V vec_ld(std::ptrdiff_t offset, const T* p)
{
    static_assert(sizeof(T) <= kWordBytes, "the chip's lanes are 32 bits wide");
    using Loaded = WithLane<std::conditional_t<sizeof(T) < kWordBytes, int, T>, V>;
    if constexpr (std::is_same_v<Loaded, V>)
    {
        V result;
        if constexpr (sizeof(T) < kWordBytes)
            loadWidened(kNarrowDepth<T>, p + offset, V::registers, result.r);
        else
            loadWords(p + offset, V::registers, result.r);
        return result;
    }
    else
        return vec_cvt<typename V::Lane>(vec_ld<Loaded>(offset, p));
}

template <Vector V>
void vec_st_partial(const V& v, std::ptrdiff_t offset, typename V::Lane* p, int count)
{
    storeWords(v.r, p + offset, count);
}

template <Vector V, class T>
void vec_st(const V& v, std::ptrdiff_t offset, T* p)
{
    if constexpr (std::is_floating_point_v<T> != kHasFloatLanes<V>)
        vec_st(vec_cvt<std::conditional_t<kHasFloatLanes<V>, int, T>>(v), offset, p);
    else if constexpr (sizeof(T) < kWordBytes)
        storeNarrowed(kNarrowDepth<T>, v.r, p + offset, V::registers);
    else
    {
        static_assert(sizeof(T) == kWordBytes, "the chip's lanes are 32 bits wide");
        storeWords(v.r, p + offset, V::lanes);
    }
}

template <Vector V>
    requires(V::registers % 2 == 0)
void vec_st_mask(const V& mask, std::ptrdiff_t offset, uchar* p)
{
    storeMaskBits(mask.r, p + offset / CHAR_BIT, V::registers);
}

// Vector memory has no cache to bypass or to fill.

template <Vector V, class T>
void vec_st_stream(const V& v, std::ptrdiff_t offset, T* p)
{
    vec_st(v, offset, p);
}

template <class V, class T>
void vec_prefetch(std::ptrdiff_t, const T*)
{}

template <Vector V>
V vec_mov(const V& a)
{
    return issue(Op::Move, a, a);
}

template <Vector V>
V vec_add(const V& a, const V& b)
{
    return issue(kHasFloatLanes<V> ? Op::FloatAdd : Op::IntAdd, a, b);
}

template <Vector V>
V vec_sub(const V& a, const V& b)
{
    return issue(kHasFloatLanes<V> ? Op::FloatSub : Op::IntSub, a, b);
}

template <Vector V>
V vec_muli(const V& a, const V& b)
{
    return issue(kHasFloatLanes<V> ? Op::FloatMul : Op::IntMul, a, b);
}

template <Vector V>
V vec_mula(const V& a, const V& b, const V& c)
{
    if constexpr (kHasFloatLanes<V>)
        return issue(Op::FloatMulAdd, a, b, c);
    else
        return vec_add(vec_muli(a, b), c); // the chip has no 32-bit integer multiply-add
}

//! vec_mula in one instruction, for integer lanes of a and b in the range of int16.
template <Vector V>
V vec_mula16(const V& a, const V& b, const V& c)
{
    return issue(kHasFloatLanes<V> ? Op::FloatMulAdd : Op::IntMulAdd16, a, b, c);
}

template <Vector V>
V vec_mulh16(const V& a, const V& b)
{
    return issue(Op::ShiftRightArithmetic, vec_muli(a, b), 16);
}

//! The error is at most one unit in the last place.
template <Vector V>
    requires kHasFloatLanes<V>
V vec_div(const V& a, const V& b)
{
    V result;
    computeQuotient(V::registers, result.r, a.r, b.r);
    return result;
}

//! The error is at most one unit in the last place.
template <Vector V>
    requires kHasFloatLanes<V>
V vec_sqrt(const V& a)
{
    V result;
    computeSquareRoot(V::registers, result.r, a.r);
    return result;
}

template <Vector V>
V vec_abs(const V& a)
{
    if constexpr (kHasUnsignedLanes<V>)
        return a;
    else
        return issue(kHasFloatLanes<V> ? Op::FloatAbs : Op::IntAbs, a, a);
}

template <Vector V>
V vec_gt(const V& a, const V& b)
{
    if constexpr (kHasUnsignedLanes<V>) // no unsigned comparison is known, so bias both operands
        return issue(Op::IntGreater, issue(Op::IntAdd, a, INT_MIN), issue(Op::IntAdd, b, INT_MIN));
    else
        return issue(kHasFloatLanes<V> ? Op::FloatGreater : Op::IntGreater, a, b);
}

template <Vector V>
V vec_lt(const V& a, const V& b)
{
    return vec_gt(b, a);
}

template <Vector V>
V vec_eq(const V& a, const V& b)
{
    return issue(kHasFloatLanes<V> ? Op::FloatEqual : Op::IntEqual, a, b);
}

template <Vector V>
V vec_and(const V& a, const V& b)
{
    return issue(Op::And, a, b);
}

template <Vector V>
V vec_or(const V& a, const V& b)
{
    return issue(Op::Or, a, b);
}

template <Vector V>
V vec_xor(const V& a, const V& b)
{
    return issue(Op::Xor, a, b);
}

template <Vector V>
V vec_not(const V& a)
{
    return issue(Op::Xor, a, -1);
}

template <Vector V>
V vec_shfll(int count, const V& a)
{
    return issue(Op::ShiftLeft, a, count);
}

template <Vector V>
V vec_shflr(int count, const V& a)
{
    return issue(Op::ShiftRightLogical, a, count);
}

template <Vector V>
V vec_shfar(int count, const V& a)
{
    return issue(Op::ShiftRightArithmetic, a, count);
}

template <Vector V>
V vec_sel(const V& mask, const V& a, const V& b)
{
    V result;
    selectLanes(V::registers, result.r, mask.r, a.r, b.r);
    return result;
}

template <Vector V>
V vec_min(const V& a, const V& b)
{
    if constexpr (kHasFloatLanes<V>) // the chip has minimum and maximum instructions for integers only
        return vec_sel(vec_lt(a, b), a, b);
    else
        return issue(kHasUnsignedLanes<V> ? Op::UnsignedMin : Op::IntMin, a, b);
}

template <Vector V>
V vec_max(const V& a, const V& b)
{
    if constexpr (kHasFloatLanes<V>)
        return vec_sel(vec_gt(a, b), a, b);
    else
        return issue(kHasUnsignedLanes<V> ? Op::UnsignedMax : Op::IntMax, a, b);
}

template <Vector V>
bool vec_any(const V& mask)
{
    return testAnyLane(mask.r, V::registers);
}

} // namespace cv::ftdsp::m7002

#endif
