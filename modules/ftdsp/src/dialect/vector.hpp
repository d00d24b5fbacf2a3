// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_VECTOR_HPP
#define OPENCV_FTDSP_DIALECT_VECTOR_HPP

// The dialect's vector type. A backend includes this file after it has defined FT_TARGET, FT_INLINE,
// Register<T> and kRegisterLanes<T>. doc/m7002.md lists the operations.

#ifndef FT_TARGET
#error "Include a backend of the dialect (dialect/host.hpp or dialect/m7002.hpp) first"
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// The host backend defines this, since arrays stay in registers only if the loops over them are unrolled
// early.
#ifndef FT_UNROLL
#define FT_UNROLL
#endif

namespace cv::ftdsp::FT_TARGET {

/** N lanes of T, in as many registers as that takes.

An operation is issued for each register in turn, so a wider vector is an unrolled loop. */
template <class T, int N = kRegisterLanes<T>>
struct ft_vector
{
    using Lane = T;
    static constexpr int lanes = N;
    static constexpr int registers = std::max(1, N / kRegisterLanes<T>);

    ft_vector() = default;

    // GCC would copy the array through memory.
    FT_INLINE ft_vector(const ft_vector& other) { *this = other; }
    FT_INLINE ft_vector& operator=(const ft_vector& other) // NOLINT(bugprone-unhandled-self-assignment)
    {
        FT_UNROLL
        for (int i = 0; i < registers; ++i)
            r[i] = other.r[i];
        return *this;
    }

    mutable Register<T> r[registers]; // GCC 12 keeps a const vector on the stack, unless a member is mutable
};

template <class V>
concept Vector = std::is_same_v<V, ft_vector<typename V::Lane, V::lanes>>;

//! V's lane count with another lane type.
template <class T, class V>
using WithLane = ft_vector<T, V::lanes>;

//! The signed integer type that indexes lanes of T.
template <class T>
using LaneIndex =
    std::conditional_t<sizeof(T) == 2, short, std::conditional_t<sizeof(T) == 4, int, std::int64_t>>;

//! V if it is given, or else one register of T.
template <class V, class T>
using VectorOr = std::conditional_t<std::is_void_v<V>, ft_vector<T>, V>;

// The operators forward to the intrinsics, which argument-dependent lookup finds in the backend.

template <Vector V>
FT_INLINE V operator+(const V& a, const V& b)
{
    return vec_add(a, b);
}

template <Vector V>
FT_INLINE V operator-(const V& a, const V& b)
{
    return vec_sub(b, a);
}

template <Vector V>
FT_INLINE V operator*(const V& a, const V& b)
{
    return vec_muli(a, b);
}

//! Sets `result` to `expression`, which is evaluated for each register i, and returns it.
#define FT_RETURN_EACH(Result, expression)                                                                   \
    Result result;                                                                                           \
    FT_UNROLL                                                                                                \
    for (int i = 0; i < result.registers; ++i)                                                               \
        result.r[i] = (expression);                                                                          \
    return result

} // namespace cv::ftdsp::FT_TARGET

#endif
