// SPDX-License-Identifier: Apache-2.0

#include "../../precomp.hpp"
#include "row_preparation.hpp"

#include "tile_layout.hpp"

#include "../../dialect/m7002.hpp"

namespace cv::ftdsp::m7002 {
namespace {

using OneRegister = ft_vector<int>;
static_assert(OneRegister::lanes == kBorderOverrun);

/** Calls store(load(y), y) for each row. One iteration loads 16 registers before it stores any, which hides
the latency of the loads. The last iteration repeats the last row. */
template <Vector V, class Load, class Store>
void copyRows(int rowCount, const Load& load, const Store& store)
{
    constexpr int kGroupRowCount = 16 / V::registers;
    for (int first = 0; first < rowCount; first += kGroupRowCount, vec_loop_end())
    {
        V values[kGroupRowCount];
        for (int i = 0; i < kGroupRowCount; ++i)
            values[i] = load(std::min(first + i, rowCount - 1));
        for (int i = 0; i < kGroupRowCount; ++i)
            store(values[i], std::min(first + i, rowCount - 1));
    }
}

template <class T>
T* getRow(const TileRows& rows, int y)
{
    return reinterpret_cast<T*>(rows.data + y * rows.step);
}

template <class T>
void widenRows(const TileRows& src, const TileRows& dst, Range elements)
{
    using V = ft_vector<int, kVectorLanes>;
    for (int x = elements.start; x < elements.end; x += V::lanes)
        copyRows<V>(
            src.count, [&](int y) { return vec_ld<V>(x, getRow<const T>(src, y)); },
            [&](const V& value, int y) { vec_st(value, x, getRow<int>(dst, y)); });
}

} // namespace

void widenRows(int depth, const TileRows& src, const TileRows& dst, Range elements)
{
    (depth == CV_8U    ? widenRows<uchar>
     : depth == CV_16U ? widenRows<ushort>
                       : widenRows<short>)(src, dst, elements);
}

void fillBorderPixel(const TileRows& rows, Side side, std::optional<int> srcElement, int dstElement,
                     int channels)
{
    const OneRegister zero = vec_svbcast<OneRegister>(0);
    for (int copied = 0; copied < channels; copied += OneRegister::lanes)
    {
        const int offset = side == Side::Right ? copied : channels - copied - OneRegister::lanes;
        copyRows<OneRegister>(
            rows.count,
            [&](int y) {
                return srcElement ? vec_ld<OneRegister>(*srcElement + offset, getRow<const int>(rows, y))
                                  : zero;
            },
            [&](const OneRegister& value, int y) {
                vec_st(value, dstElement + offset, getRow<int>(rows, y));
            });
    }
}

void fillWithZeros(uchar* row, size_t byteCount)
{
    using V = ft_vector<int, kVectorLanes>;
    const V zero = vec_svbcast<V>(0);
    const int count = static_cast<int>(byteCount / sizeof(int));
    for (int x = 0; x < count; x += V::lanes, vec_loop_end())
        vec_st_partial(zero, x, reinterpret_cast<int*>(row), std::min(V::lanes, count - x));
}

} // namespace cv::ftdsp::m7002
