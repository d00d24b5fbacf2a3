// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_HOST_HPP
#define OPENCV_FTDSP_DIALECT_HOST_HPP

// The FT intrinsics on OpenCV's universal intrinsics, in one namespace per instruction set.
// The register width is a compile-time constant, which rules out RVV and SVE.

#include "opencv2/core.hpp"
#include "opencv2/core/hal/intrin.hpp"

#include <cstring>

#ifdef CV_CPU_OPTIMIZATION_NAMESPACE
#define FT_TARGET CV_CPU_OPTIMIZATION_NAMESPACE
#else
#define FT_TARGET host
#endif

// A kernel inlines all that it calls, except FT_NOINLINE functions. Debug builds skip that to compile faster.
#if defined(__GNUC__) && defined(NDEBUG)
#define FT_INLINE CV_ALWAYS_INLINE
#ifndef __clang__
#define FT_UNROLL _Pragma("GCC unroll 32")
#endif
#define FT_KERNEL __attribute__((flatten))
#define FT_NOINLINE __attribute__((noinline))
#else
#define FT_INLINE inline
#define FT_KERNEL
#define FT_NOINLINE
#endif

namespace cv::ftdsp::FT_TARGET {

constexpr int kCacheLine = 64;
constexpr int kRegisterCount = CV_SIMD_WIDTH == 64 || CV_NEON ? 32 : 16;

template <class T>
using Register = decltype(vx_load(static_cast<const T*>(nullptr)));

template <class T>
constexpr int kRegisterLanes = CV_SIMD_WIDTH / static_cast<int>(sizeof(T));

constexpr bool kHasDoubleLanes = true;
constexpr bool kHasDataCache = true;

//! Non-temporal stores are faster only where one store fills a cache line.
constexpr bool kHasStreamingStores = CV_SIMD_WIDTH == kCacheLine;

/** Whether moving lanes costs less than loading them again. SSE2 has no instruction for vec_extract or
vec_permute, and on AVX-512 OpenCV shifts lanes by compress and expand instructions. */
constexpr bool kHasFastLaneShuffles = CV_NEON || CV_SIMD_WIDTH == 32;

//! Whether 8-bit and 16-bit elements load from any address.
constexpr bool kHasNarrowAddressing = true;

//! The cheapest lanes that hold 16-bit integers.
using ShortLane = short;
using UnsignedShortLane = ushort;

//! The lane count at which a loop on T runs fastest: whole cache lines, and whole float registers.
template <class T>
constexpr int kPreferredLanes = std::max(kCacheLine / static_cast<int>(sizeof(T)), kRegisterLanes<float>);

//! Marks the end of a loop iteration, which only the emulator charges for.
FT_INLINE void vec_loop_end() {}

} // namespace cv::ftdsp::FT_TARGET

#include "vector.hpp"
#include "host_convert.hpp"
#include "host_arithmetic.hpp"
#include "host_memory.hpp"
#include "host_shuffle.hpp"

#endif
