// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_HOST_MEMORY_HPP
#define OPENCV_FTDSP_DIALECT_HOST_MEMORY_HPP

// The loads and stores of host.hpp.

namespace cv::ftdsp::FT_TARGET {

//! Loads from p + offset, converting each element to V's lane type.
template <class ExplicitVector = void, class T, class V = VectorOr<ExplicitVector, T>>
FT_INLINE V vec_ld(std::ptrdiff_t offset, const T* p)
{
    using Lane = typename V::Lane;
    constexpr int laneCount = kRegisterLanes<Lane>;
    p += offset;
    if constexpr (std::is_same_v<T, Lane>)
    {
        FT_RETURN_EACH(V, vx_load(p + i * laneCount));
    }
    else if constexpr (std::is_integral_v<Lane> && sizeof(Lane) == 2 * sizeof(T))
    {
        FT_RETURN_EACH(V, castRegister<Lane>(vx_load_expand(p + i * laneCount)));
    }
    else if constexpr (std::is_integral_v<Lane> && sizeof(Lane) == 4 * sizeof(T))
    {
        FT_RETURN_EACH(V, castRegister<Lane>(vx_load_expand_q(p + i * laneCount)));
    }
    else
    {
        using Loaded = std::conditional_t<std::is_integral_v<T> && !std::is_integral_v<Lane>, int, T>;
        return vec_cvt<Lane>(vec_ld<WithLane<Loaded, V>>(0, p));
    }
}

//! Stores the first `count` lanes to p + offset.
template <Vector V>
FT_INLINE void vec_st_partial(const V& v, std::ptrdiff_t offset, typename V::Lane* p, int count)
{
    using Lane = typename V::Lane;
    Lane lanes[V::registers * kRegisterLanes<Lane>];
    FT_UNROLL
    for (int i = 0; i < V::registers; ++i)
        v_store(lanes + i * kRegisterLanes<Lane>, v.r[i]);
    std::memcpy(p + offset, lanes, count * sizeof(Lane));
}

//! Stores to p + offset, rounding to even and saturating.
template <Vector V, class T>
FT_INLINE void vec_st(const V& v, std::ptrdiff_t offset, T* p)
{
    const auto stored = vec_cvt<T>(v);
    if constexpr (2 * V::lanes == kRegisterLanes<T>)
        v_store_low(p + offset, stored.r[0]);
    else if constexpr (V::lanes < kRegisterLanes<T>)
        vec_st_partial(stored, offset, p, V::lanes);
    else
    {
        FT_UNROLL
        for (int i = 0; i < stored.registers; ++i)
            v_store(p + offset + i * kRegisterLanes<T>, stored.r[i]);
    }
}

//! vec_st that may bypass the cache. If the vector fills whole cache lines, the address must start one.
template <Vector V, class T>
FT_INLINE void vec_st_stream(const V& v, std::ptrdiff_t offset, T* p)
{
    if constexpr (V::lanes * sizeof(T) < kCacheLine)
        vec_st(v, offset, p);
    else
    {
        const auto stored = vec_cvt<T>(v);
        FT_UNROLL
        for (int i = 0; i < stored.registers; ++i)
            v_store_aligned_nocache(p + offset + i * kRegisterLanes<T>, stored.r[i]);
    }
}

//! Stores one bit per lane of a comparison's result, from bit `offset` of p. Lane 0 is the lowest bit.
template <Vector V>
    requires(V::lanes >= 32)
FT_INLINE void vec_st_mask(const V& mask, std::ptrdiff_t offset, uchar* p)
{
    constexpr int bytesPerRegister = std::min(V::lanes, kRegisterLanes<schar>) / CHAR_BIT;
    const auto bytes = vec_cvt<schar>(vec_cast<std::make_signed_t<typename V::Lane>>(mask));
    FT_UNROLL
    for (int i = 0; i < bytes.registers; ++i)
    {
        const auto bits = v_signmask(bytes.r[i]);
        std::memcpy(p + (offset >> 3) + i * bytesPerRegister, &bits, bytesPerRegister);
    }
}

//! Hints that a vector of T will soon be used, `bytes` after p. That address need not be valid.
template <class V, class T>
FT_INLINE void vec_prefetch([[maybe_unused]] std::ptrdiff_t bytes, [[maybe_unused]] const T* p)
{
#ifdef __GNUC__
    FT_UNROLL
    for (size_t line = 0; line < V::lanes * sizeof(T); line += kCacheLine)
        // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the array
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(p) + bytes + line));
#endif
}

} // namespace cv::ftdsp::FT_TARGET

#endif
