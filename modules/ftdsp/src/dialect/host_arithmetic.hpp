// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_HOST_ARITHMETIC_HPP
#define OPENCV_FTDSP_DIALECT_HOST_ARITHMETIC_HPP

// The arithmetic, logic and comparisons of host.hpp.

namespace cv::ftdsp::FT_TARGET {

// OpenCV 4.6 spells these as operators, and later versions as functions.
#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 9
#define FT_BINARY(function, symbol, a, b) ((a)symbol(b))
#else
#define FT_BINARY(function, symbol, a, b) function(a, b)
#endif

template <class V>
constexpr bool kHasShortLanes = sizeof(typename V::Lane) == 2;

template <class ExplicitVector = void, class T, class V = VectorOr<ExplicitVector, T>>
FT_INLINE V vec_svbcast(T scalar)
{
    using Lane = typename V::Lane;
    const auto value = static_cast<Lane>(scalar);
    if constexpr (kHasShortLanes<V>)
    {
        FT_RETURN_EACH(V, castRegister<Lane>(vx_setall_s16(static_cast<short>(value))));
    }
    else if constexpr (std::is_integral_v<Lane>)
    {
        FT_RETURN_EACH(V, castRegister<Lane>(vx_setall_s32(static_cast<int>(value))));
    }
    else if constexpr (std::is_same_v<Lane, float>)
    {
        FT_RETURN_EACH(V, vx_setall_f32(value));
    }
    else
    {
        FT_RETURN_EACH(V, vx_setall_f64(value));
    }
}

//! A copy that a loop makes from one register to another.
template <Vector V>
FT_INLINE V vec_mov(const V& a)
{
    return a;
}

// 16-bit lanes wrap, because that issues on more ports than saturating does.
#define FT_ARITHMETIC(wrapping, function, symbol, x, y)                                                      \
    if constexpr (kHasShortLanes<V>)                                                                         \
    {                                                                                                        \
        FT_RETURN_EACH(V, wrapping((x).r[i], (y).r[i]));                                                     \
    }                                                                                                        \
    else                                                                                                     \
    {                                                                                                        \
        FT_RETURN_EACH(V, FT_BINARY(function, symbol, (x).r[i], (y).r[i]));                                  \
    }

template <Vector V>
FT_INLINE V vec_add(const V& a, const V& b)
{
    FT_ARITHMETIC(v_add_wrap, v_add, +, a, b)
}

//! b - a, in the chip's operand order.
template <Vector V>
FT_INLINE V vec_sub(const V& a, const V& b)
{
    FT_ARITHMETIC(v_sub_wrap, v_sub, -, b, a)
}

template <Vector V>
FT_INLINE V vec_muli(const V& a, const V& b)
{
    FT_ARITHMETIC(v_mul_wrap, v_mul, *, a, b)
}

//! (a * b) >> 16, for lanes in the range of int16.
template <Vector V>
FT_INLINE V vec_mulh16(const V& a, const V& b)
{
    FT_RETURN_EACH(V, v_mul_hi(a.r[i], b.r[i]));
}

//! a * b + c
template <Vector V>
FT_INLINE V vec_mula(const V& a, const V& b, const V& c)
{
    if constexpr (std::is_integral_v<typename V::Lane>)
        return vec_add(vec_muli(a, b), c);
    else
    {
        FT_RETURN_EACH(V, v_fma(a.r[i], b.r[i], c.r[i]));
    }
}

//! vec_mula for floats, or for integers a and b in the range of int16, which the chip does in one
//! instruction.
template <Vector V>
FT_INLINE V vec_mula16(const V& a, const V& b, const V& c)
{
    return vec_mula(a, b, c);
}

template <Vector V>
FT_INLINE V vec_div(const V& a, const V& b)
{
    FT_RETURN_EACH(V, FT_BINARY(v_div, /, a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_sqrt(const V& a)
{
    FT_RETURN_EACH(V, v_sqrt(a.r[i]));
}

template <Vector V>
FT_INLINE V vec_abs(const V& a)
{
    if constexpr (std::is_unsigned_v<typename V::Lane>)
        return a;
    else
    {
        FT_RETURN_EACH(V, castRegister<typename V::Lane>(v_abs(a.r[i])));
    }
}

template <Vector V>
FT_INLINE V vec_min(const V& a, const V& b)
{
    FT_RETURN_EACH(V, v_min(a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_max(const V& a, const V& b)
{
    FT_RETURN_EACH(V, v_max(a.r[i], b.r[i]));
}

//! All ones in the lanes where a > b, which is false for NaN.
template <Vector V>
FT_INLINE V vec_gt(const V& a, const V& b)
{
    FT_RETURN_EACH(V, FT_BINARY(v_gt, >, a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_lt(const V& a, const V& b)
{
    return vec_gt(b, a);
}

template <Vector V>
FT_INLINE V vec_eq(const V& a, const V& b)
{
    FT_RETURN_EACH(V, FT_BINARY(v_eq, ==, a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_and(const V& a, const V& b)
{
    FT_RETURN_EACH(V, FT_BINARY(v_and, &, a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_or(const V& a, const V& b)
{
    FT_RETURN_EACH(V, FT_BINARY(v_or, |, a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_xor(const V& a, const V& b)
{
    FT_RETURN_EACH(V, FT_BINARY(v_xor, ^, a.r[i], b.r[i]));
}

template <Vector V>
FT_INLINE V vec_not(const V& a)
{
    using Bits = WithLane<std::conditional_t<kHasShortLanes<V>, short, int>, V>;
    const Register<typename Bits::Lane> ones = vec_svbcast<Bits>(-1).r[0];
    FT_RETURN_EACH(V, FT_BINARY(v_xor, ^, a.r[i], castRegister<typename V::Lane>(ones)));
}

//! Shifts left. As on the chip, the count comes first.
template <Vector V>
FT_INLINE V vec_shfll(int count, const V& a)
{
    FT_RETURN_EACH(V, FT_BINARY(v_shl, <<, a.r[i], count));
}

//! Shifts right, as lanes of Shifted.
template <class Shifted, Vector V>
FT_INLINE V shiftRight(int count, const V& a)
{
    FT_RETURN_EACH(
        V, castRegister<typename V::Lane>(FT_BINARY(v_shr, >>, castRegister<Shifted>(a.r[i]), count)));
}

//! Shifts right, filling with zeros.
template <Vector V>
FT_INLINE V vec_shflr(int count, const V& a)
{
    return shiftRight<std::make_unsigned_t<typename V::Lane>>(count, a);
}

//! Shifts right, filling with the highest bit.
template <Vector V>
FT_INLINE V vec_shfar(int count, const V& a)
{
    return shiftRight<std::make_signed_t<typename V::Lane>>(count, a);
}

//! a in the lanes where a comparison's result is all ones, and b elsewhere.
template <Vector V>
FT_INLINE V vec_sel(const V& mask, const V& a, const V& b)
{
    FT_RETURN_EACH(V, v_select(mask.r[i], a.r[i], b.r[i]));
}

//! Whether any lane of a comparison's result is all ones.
template <Vector V>
FT_INLINE bool vec_any(const V& mask)
{
    Register<typename V::Lane> merged = mask.r[0];
    FT_UNROLL
    for (int i = 1; i < V::registers; ++i)
        merged = FT_BINARY(v_or, |, merged, mask.r[i]);
    return v_check_any(merged);
}

#undef FT_ARITHMETIC
#undef FT_BINARY

} // namespace cv::ftdsp::FT_TARGET

#endif
