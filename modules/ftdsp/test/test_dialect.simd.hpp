// SPDX-License-Identifier: Apache-2.0

// The kernels of the dialect's tests, compiled once for each backend and instruction set. See
// test_dialect.hpp.

#include "test_dialect.hpp"

#ifdef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY

namespace cv::ftdsp {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN
void registerDialectKernels();
CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::ftdsp

#else

#ifndef FT_TARGET
#include "../src/dialect/host.hpp"
#endif

namespace cv::ftdsp::FT_TARGET {
namespace {

using namespace opencv_test::dialect;

//! Registers the kernel that loads a, b and c from Src into lanes of Lane, and then calls Body()(a, b, c,
//! dst).
template <class Src, class Lane, class Dst, class Body>
void addKernel(const char* operation, Body)
{
    using V = ft_vector<Lane, kLaneCount>;
    registerKernel({.operation = operation,
                    .srcType = kElementType<Src>,
                    .laneType = kElementType<Lane>,
                    .dstType = kElementType<Dst>,
                    .run = [](const void* operands, void* results) {
                        const auto* src = static_cast<const Src*>(operands);
                        Body()(vec_ld<V>(0, src), vec_ld<V>(kLaneCount, src), vec_ld<V>(2 * kLaneCount, src),
                               static_cast<Dst*>(results));
                        vec_loop_end();
                    }});
}

#define FT_ADD_KERNEL(operation, Src, Dst, ...)                                                              \
    addKernel<Src, T, Dst>(operation, []([[maybe_unused]] const V& a, [[maybe_unused]] const V& b,           \
                                         [[maybe_unused]] const V& c, auto* dst) { __VA_ARGS__; })
#define FT_ADD_LANEWISE(operation, ...) FT_ADD_KERNEL(operation, T, T, vec_st(__VA_ARGS__, 0, dst))

template <class T>
void addCommonKernels()
{
    using V = ft_vector<T, kLaneCount>;
    FT_ADD_LANEWISE("mov", vec_mov(a));
    FT_ADD_LANEWISE("svbcast", vec_svbcast<V>(-7));
    FT_ADD_LANEWISE("add", a + b);
    FT_ADD_LANEWISE("sub", vec_sub(a, b));
    FT_ADD_LANEWISE("minus", a - b);
    FT_ADD_LANEWISE("muli", (a * b));
    FT_ADD_LANEWISE("mula", vec_mula(a, b, c));
    FT_ADD_LANEWISE("abs", vec_abs(a));
    FT_ADD_LANEWISE("min", vec_min(a, b));
    FT_ADD_LANEWISE("max", vec_max(a, b));
    FT_ADD_LANEWISE("gt", vec_gt(a, b));
    FT_ADD_LANEWISE("lt", vec_lt(a, b));
    FT_ADD_LANEWISE("eq", vec_eq(a, b));
    FT_ADD_LANEWISE("and", vec_and(a, b));
    FT_ADD_LANEWISE("or", vec_or(a, b));
    FT_ADD_LANEWISE("xor", vec_xor(a, b));
    FT_ADD_LANEWISE("not", vec_not(a));
    FT_ADD_LANEWISE("sel", vec_sel(vec_gt(a, b), b, c));
    FT_ADD_KERNEL("any", T, T, vec_st(vec_svbcast<V>(vec_any(vec_eq(a, b)) ? 1 : 0), 0, dst));
    FT_ADD_KERNEL("st_partial", T, T, vec_st_partial(a, -4, dst + 4, kPartialCount));
    FT_ADD_KERNEL("st_stream", T, T, vec_prefetch<V>(1 << 20, dst), vec_st_stream(a, -4, dst + 4));
}

template <class T>
void addIntegerKernels()
{
    using V = ft_vector<T, kLaneCount>;
    using Opposite = std::conditional_t<std::is_signed_v<T>, std::make_unsigned_t<T>, std::make_signed_t<T>>;
    addCommonKernels<T>();
    FT_ADD_LANEWISE("shfll", vec_shfll(kShiftCount, a));
    FT_ADD_LANEWISE("shflr", vec_shflr(kShiftCount, a));
    FT_ADD_LANEWISE("shfar", vec_shfar(kShiftCount, a));
    FT_ADD_KERNEL("st_mask", T, uchar, vec_st_mask(vec_gt(a, b), kLaneCount, dst));
    FT_ADD_KERNEL("cast", T, Opposite, vec_st(vec_cast<Opposite>(a), 0, dst));
}

template <class T>
void addFloatKernels()
{
    using V = ft_vector<T, kLaneCount>;
    addCommonKernels<T>();
    FT_ADD_LANEWISE("div", vec_div(a, b));
    FT_ADD_LANEWISE("sqrt", vec_sqrt(a));
}

template <class T, class... Sources>
void addWideningLoads()
{
    using V = ft_vector<T, kLaneCount>;
    (FT_ADD_KERNEL("ld", Sources, T, vec_st(a, 0, dst)), ...);
}

template <class T, class... Destinations>
void addConvertingStores()
{
    using V = ft_vector<T, kLaneCount>;
    (FT_ADD_KERNEL("st", T, Destinations, vec_st(a, 0, dst)), ...);
}

template <class T, class... Lanes>
void addConversions()
{
    using V = ft_vector<T, kLaneCount>;
    (FT_ADD_KERNEL("cvt", T, Lanes, vec_st(vec_cvt<std::remove_pointer_t<decltype(dst)>>(a), 0, dst)), ...);
}

//! Copies through vectors of one register, whose narrow elements fill only a part of a register.
template <class Element>
void addOneRegisterCopy()
{
    registerKernel({.operation = "ld",
                    .srcType = kElementType<Element>,
                    .laneType = ElementType::Float32,
                    .dstType = kElementType<Element>,
                    .run = [](const void* operands, void* results) {
                        using V = ft_vector<float>;
                        for (int i = kLaneCount - V::lanes; i >= 0; i -= V::lanes)
                            vec_st(vec_ld<V>(i, static_cast<const Element*>(operands)), i,
                                   static_cast<Element*>(results));
                    }});
}

template <class T>
void addShortKernels()
{
    using V = ft_vector<T, kLaneCount>;
    FT_ADD_KERNEL("mulh16", short, T, vec_st(vec_mulh16(a, b), 0, dst));
    FT_ADD_KERNEL("mula16", short, T, vec_st(vec_mula16(a, b, c), 0, dst));
}

template <class T>
void addFloatCast()
{
    using V = ft_vector<T, kLaneCount>;
    FT_ADD_KERNEL("cast", T, int, vec_st(vec_cast<int>(a), 0, dst));
}

template <class T>
void addShuffleKernels()
{
    using V = ft_vector<T, kLaneCount>;
    FT_ADD_LANEWISE("extract", vec_extract<kExtractedLane, V>(a, b));
    registerKernel({.operation = "permute",
                    .srcType = kElementType<T>,
                    .laneType = kElementType<T>,
                    .dstType = kElementType<T>,
                    .run =
                        [](const void* operands, void* results) {
                            LaneIndex<T> indices[kLaneCount];
                            for (int i = 0; i < kLaneCount; ++i)
                                indices[i] =
                                    static_cast<LaneIndex<T>>(getPermutationIndex(i, kRegisterLanes<T>));
                            for (int i = 0; i < kLaneCount; i += kRegisterLanes<T>)
                                vec_st(vec_permute(vec_ld(i, static_cast<const T*>(operands)), indices + i),
                                       i, static_cast<T*>(results));
                        },
                    .registerLanes = kRegisterLanes<T>});
}

//! The lane types and operations that only the host has. This is a template so that the other backend
//! discards them.
template <class Short, class UnsignedShort, class Float, class Double>
void addHostKernels()
{
    if constexpr (sizeof(Short) == 2)
    {
        addIntegerKernels<Short>();
        addIntegerKernels<UnsignedShort>();
        addWideningLoads<Short, uchar>();
        addWideningLoads<UnsignedShort, uchar>();
        addConvertingStores<Short, uchar, float>();
        addConvertingStores<UnsignedShort, uchar, float>();
        addConversions<Short, int, float>();
        addConversions<UnsignedShort, int, unsigned, float>();
        addConversions<int, Short, UnsignedShort>();
        addConversions<float, Short>();
        addShuffleKernels<Short>();
    }
    if constexpr (kHasDoubleLanes)
    {
        addFloatKernels<Double>();
        addWideningLoads<Double, uchar, short, ushort, float>();
        addConvertingStores<Double, uchar, short, ushort, float>();
        addConversions<Double, int, float>();
        addConversions<int, Double>();
        addShuffleKernels<Double>();
        addShuffleKernels<Float>();
    }
}

#undef FT_ADD_LANEWISE
#undef FT_ADD_KERNEL

} // namespace

void registerDialectKernels();

void registerDialectKernels()
{
    addIntegerKernels<int>();
    addIntegerKernels<unsigned>();
    addFloatKernels<float>();
    addShortKernels<ShortLane>();
    addFloatCast<float>();
    addWideningLoads<int, uchar, short, ushort>();
    addWideningLoads<unsigned, uchar, ushort>();
    addWideningLoads<float, uchar, short, ushort, int>();
    addConvertingStores<int, uchar, short, ushort, float>();
    addConvertingStores<unsigned, uchar, ushort, float>();
    addConvertingStores<float, uchar, short, ushort, int>();
    addConversions<int, float>();
    addConversions<float, int>();
    addOneRegisterCopy<uchar>();
    addOneRegisterCopy<short>();
    addHostKernels<ShortLane, UnsignedShortLane, float, double>();
}

} // namespace cv::ftdsp::FT_TARGET

#endif
