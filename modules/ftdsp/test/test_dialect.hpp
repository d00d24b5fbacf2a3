// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_TEST_DIALECT_HPP
#define OPENCV_FTDSP_TEST_TEST_DIALECT_HPP

// The interface between the dialect's tests and its backends. test_dialect.simd.hpp compiles one small kernel
// for each operation and lane type, and test_dialect.cpp compares each kernel with scalar arithmetic.

#include <cstdint>
#include <type_traits>

namespace opencv_test::dialect {

constexpr int kLaneCount = 64;
constexpr int kPartialCount = 37; //!< the count of vec_st_partial
constexpr int kShiftCount = 3;
constexpr int kExtractedLane = 19; //!< the first lane of vec_extract

//! The index of vec_permute for a lane. It is -1 for some lanes, and reaches both halves of a register.
constexpr int getPermutationIndex(int lane, int registerLanes)
{
    return lane % 5 == 2 ? -1 : (lane * 7 + lane / registerLanes + 3) % registerLanes;
}

enum class ElementType : uint8_t
{
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Float32,
    Float64
};

template <class T>
constexpr ElementType kElementType =
    sizeof(T) == 1          ? ElementType::UInt8
    : sizeof(T) == 2        ? (std::is_signed_v<T> ? ElementType::Int16 : ElementType::UInt16)
    : std::is_integral_v<T> ? (std::is_signed_v<T> ? ElementType::Int32 : ElementType::UInt32)
    : sizeof(T) == 4        ? ElementType::Float32
                            : ElementType::Float64;

struct Kernel
{
    const char* operation;
    ElementType srcType, laneType, dstType;
    //! Reads the operands a, b and c, of kLaneCount elements each, and writes at most kLaneCount elements.
    void (*run)(const void* operands, void* results);
    int registerLanes = 0; //!< of laneType, for the operations that work within a register
};

//! Defined out of line, so that no container code is compiled for an instruction set that the CPU may lack.
void registerKernel(const Kernel& kernel);

} // namespace opencv_test::dialect

#endif
