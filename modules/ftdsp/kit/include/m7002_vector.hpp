// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_M7002_VECTOR_HPP
#define OPENCV_FTDSP_KIT_M7002_VECTOR_HPP

// The vector types of board programs. m7002-cc compiles without the C++ standard library, so that <math.h>
// and the other headers keep their C meaning.

#include "m7002_runtime.hpp"

// The runtime observes a program's scalar accesses and branches through compiler instrumentation, which the
// wrappers around the runtime must not trigger.
#define M7002_WRAPPER __attribute__((no_sanitize_thread, no_sanitize_coverage)) inline

namespace cv::ftdsp::kit {

template <class T>
constexpr bool kIsFloat = __is_same(T, float);

template <class T>
concept Scalar = requires(T value) { value * 1.0; };

template <class Element, int Bytes>
struct Vector;

//! A parameter that accepts any vector expression without copying it.
template <class Element, int Bytes = 64>
using In = const Vector<Element, Bytes>&;

template <class Element, int Bytes>
M7002_WRAPPER Operand makeOperand(In<Element, Bytes> v)
{
    constexpr MemoryLayout layout = Bytes == 32   ? MemoryLayout::Halfwords
                                    : Bytes == 64 ? MemoryLayout::Words
                                                  : MemoryLayout::Pair;
    return {&v, layout, sizeof(Element), 0, false, false, 0};
}

M7002_WRAPPER Operand makeOperand(int immediate)
{
    return {nullptr, MemoryLayout::Words, sizeof(int), 0, false, true, immediate};
}

/** Has the size and the memory layout of the chip's type, so pointer arithmetic and casts work as they do
there.

Every read and write goes through the runtime, which tells a variable from vector memory by its address. */
template <class Element, int Bytes>
struct Vector
{
    M7002_WRAPPER Vector() { createVariable(this, Bytes); }
    M7002_WRAPPER ~Vector() { destroyVariable(this); }
    M7002_WRAPPER Vector(const Vector& other) : Vector()
    {
        initializeVector(makeOperand(*this), makeOperand(other));
    }

    //! Keeps the bits. As with -flax-vector-conversions, only a change between float and integer needs a
    //! cast.
    template <class Other>
    M7002_WRAPPER explicit(kIsFloat<Element> != kIsFloat<Other>) Vector(In<Other, Bytes> other) : Vector()
    {
        initializeVector(makeOperand(*this), makeOperand(other));
    }

    //! The initializer {0}. Only a literal zero converts to nullptr, so no other scalar becomes a vector.
    M7002_WRAPPER Vector(decltype(nullptr)) : Vector(0, 0) {}

    //! Any longer brace-enclosed initializer.
    template <Scalar... Values>
        requires(sizeof...(Values) > 0)
    M7002_WRAPPER Vector(Scalar auto first, Values... rest)
        : elements{static_cast<Element>(first), static_cast<Element>(rest)...}
    {
        createVariable(this, Bytes);
    }

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): that is a load and a store, like any other
    M7002_WRAPPER Vector& operator=(const Vector& other) { return operator= <Element>(other); }

    template <class Other>
        requires(kIsFloat<Element> == kIsFloat<Other>)
    M7002_WRAPPER Vector& operator=(In<Other, Bytes> other)
    {
        assignVector(makeOperand(*this), makeOperand(other));
        return *this;
    }

    alignas(4) alignas(Element) Element elements[Bytes / sizeof(Element)];
};

} // namespace cv::ftdsp::kit

#endif
