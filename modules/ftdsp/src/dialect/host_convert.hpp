// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_HOST_CONVERT_HPP
#define OPENCV_FTDSP_DIALECT_HOST_CONVERT_HPP

// The part of host.hpp that changes a vector's lane type.

namespace cv::ftdsp::FT_TARGET {

template <class To, class R>
FT_INLINE Register<To> castRegister(const R& r)
{
    if constexpr (std::is_same_v<To, short>)
        return v_reinterpret_as_s16(r);
    else if constexpr (std::is_same_v<To, ushort>)
        return v_reinterpret_as_u16(r);
    else if constexpr (std::is_same_v<To, int>)
        return v_reinterpret_as_s32(r);
    else if constexpr (std::is_same_v<To, unsigned>)
        return v_reinterpret_as_u32(r);
    else if constexpr (std::is_same_v<To, float>)
        return v_reinterpret_as_f32(r);
    else
        return v_reinterpret_as_f64(r);
}

//! Reinterprets the bits of each lane.
template <class To, Vector V>
    requires(sizeof(To) == sizeof(typename V::Lane))
FT_INLINE WithLane<To, V> vec_cast(const V& v)
{
    using Result = WithLane<To, V>;
    FT_RETURN_EACH(Result, castRegister<To>(v.r[i]));
}

//! Register `half` of the pair that narrows into register i. A lone register is paired with itself.
template <class V>
FT_INLINE const auto& getPairedRegister(const V& v, int i, int half)
{
    return v.r[std::min(2 * i + half, V::registers - 1)];
}

template <class R>
FT_INLINE auto convertHalfToDouble(const R& r, bool isHighHalf)
{
#if CV_NEON && CV_SIMD128_64F // OpenCV converts int32 through float, which rounds from 2^24
    if constexpr (std::is_same_v<R, v_int32>)
        return v_cvt_f64(isHighHalf ? v_expand_high(r) : v_expand_low(r));
    else
#endif
        return isHighHalf ? v_cvt_f64_high(r) : v_cvt_f64(r);
}

//! Converts each lane, rounding to even and saturating.
template <class To, Vector V>
FT_INLINE WithLane<To, V> vec_cvt(const V& v)
{
    using From = typename V::Lane;
    using Result = WithLane<To, V>;
    constexpr bool fromWord = sizeof(From) == 4;
    constexpr bool halvesInteger = std::is_integral_v<From> && sizeof(From) == 2 * sizeof(To);
    if constexpr (std::is_same_v<From, To>)
        return v;
    else if constexpr (std::is_same_v<From, unsigned>) // the lanes must be below 2^31
        return vec_cvt<To>(vec_cast<int>(v));
    else if constexpr (sizeof(From) == 2 && std::is_same_v<To, int>)
    {
        FT_RETURN_EACH(Result,
                       castRegister<int>(i % 2 ? v_expand_high(v.r[i / 2]) : v_expand_low(v.r[i / 2])));
    }
    else if constexpr (fromWord && std::is_same_v<To, double>)
    {
        FT_RETURN_EACH(Result, convertHalfToDouble(v.r[i / 2], i % 2 != 0));
    }
    else if constexpr (fromWord && std::is_same_v<To, float>)
    {
        FT_RETURN_EACH(Result, v_cvt_f32(v.r[i]));
    }
    else if constexpr (fromWord && std::is_same_v<To, int>)
    {
        FT_RETURN_EACH(Result, v_round(v.r[i]));
    }
    else if constexpr (std::is_same_v<From, double> && std::is_same_v<To, float>)
    {
        FT_RETURN_EACH(Result, v_cvt_f32(getPairedRegister(v, i, 0), getPairedRegister(v, i, 1)));
    }
    else if constexpr (std::is_same_v<From, double> && std::is_same_v<To, int>)
    {
        FT_RETURN_EACH(Result, v_round(getPairedRegister(v, i, 0), getPairedRegister(v, i, 1)));
    }
    else if constexpr (std::is_same_v<To, unsigned>) // likewise
        return vec_cast<unsigned>(vec_cvt<int>(v));
    else if constexpr (halvesInteger && std::is_signed_v<From> == std::is_signed_v<To>)
    {
        FT_RETURN_EACH(Result, v_pack(getPairedRegister(v, i, 0), getPairedRegister(v, i, 1)));
    }
    else if constexpr (halvesInteger)
    {
        FT_RETURN_EACH(Result, v_pack_u(getPairedRegister(v, i, 0), getPairedRegister(v, i, 1)));
    }
    else
        return vec_cvt<To>(vec_cvt<std::conditional_t<std::is_same_v<From, int>, short, int>>(v));
}

} // namespace cv::ftdsp::FT_TARGET

#endif
