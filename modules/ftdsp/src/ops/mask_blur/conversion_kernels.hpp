// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_MASK_BLUR_CONVERSION_KERNELS_HPP
#define OPENCV_FTDSP_OPS_MASK_BLUR_CONVERSION_KERNELS_HPP

// Converts between pixels and planes, on every target. Include a backend of the dialect first.
//
// T is the element type of an image. While a block is being loaded, a weight of NaN marks an invalid pixel.

#include "conversion_table.hpp"

namespace cv::ftdsp::mask_blur::FT_TARGET {

using namespace ftdsp::FT_TARGET;

//! Calls function(row of the image, x, index in the planes) for each vector of a block.
template <Vector V, class T, class Function>
FT_INLINE void forEachVector(PixelRows image, ptrdiff_t stride, Size size, Function function)
{
    for (int y = 0; y < size.height; ++y)
    {
        const T* row = image.getRow<T>(y);
        for (ptrdiff_t x = 0; x < size.width; x += V::lanes)
        {
            function(row, x, y * stride + x);
            vec_loop_end();
        }
    }
}

//! T is void if there is no mask.
template <Vector V, class T, class Real>
FT_KERNEL void loadWeights(PixelRows mask, double gain, Real* weight, ptrdiff_t stride, Size size)
{
    const V zero = vec_svbcast<V>(0), one = vec_svbcast<V>(1), maxWeight = vec_svbcast<V>(gain / 9);
    forEachVector<V, T>(mask, stride, size,
                        [&]([[maybe_unused]] const T* row, [[maybe_unused]] ptrdiff_t x, ptrdiff_t index) {
                            if constexpr (std::is_void_v<T>)
                                vec_st(maxWeight, index, weight);
                            else if constexpr (std::is_integral_v<T>)
                                vec_st(vec_and(vec_gt(vec_ld<V>(x, row), zero), maxWeight), index, weight);
                            else
                            {
                                const V value = vec_ld<V>(x, row),
                                        clamped = vec_and(vec_gt(value, zero), vec_min(value, one));
                                vec_st(clamped * clamped * maxWeight, index, weight);
                            }
                        });
}

template <Vector V, class T, class Real>
FT_KERNEL void markInvalid(PixelRows valid, Real* weight, ptrdiff_t stride, Size size)
{
    using Wide = WithLane<std::common_type_t<T, Real>, V>; // a tiny double would be 0 as a float
    const Wide zero = vec_svbcast<Wide>(0), nan = vec_svbcast<Wide>(NAN);
    forEachVector<V, T>(valid, stride, size, [&](const T* row, ptrdiff_t x, ptrdiff_t index) {
        const Wide mark = vec_sel(vec_gt(vec_abs(vec_ld<Wide>(x, row)), zero), zero, nan);
        vec_st(vec_ld<V>(index, weight) + vec_cvt<Real>(mark), index, weight);
    });
}

//! 0 * pixel is NaN unless the pixel is finite.
template <Vector V, class Real>
FT_KERNEL void markNonFinite(PixelRows src, Real* weight, ptrdiff_t stride, Size size)
{
    const V zero = vec_svbcast<V>(0);
    forEachVector<V, Real>(src, stride, size, [&](const Real* row, ptrdiff_t x, ptrdiff_t index) {
        vec_st(vec_mula(vec_ld<V>(x, row), zero, vec_ld<V>(index, weight)), index, weight);
    });
}

//! `weight` is null if no pixel can be invalid.
template <Vector V, class T, class Real>
FT_KERNEL SourceFlags loadSource(PixelRows src, Real* values, Real* weight, bool clearsMarks,
                                 ptrdiff_t stride, Size size)
{
    const V zero = vec_svbcast<V>(0), scale = vec_svbcast<V>(Scaling<Real>::kScale);
    if (std::is_integral_v<T> && !weight)
    {
        forEachVector<V, T>(src, stride, size, [&](const T* row, ptrdiff_t x, ptrdiff_t index) {
            vec_st(vec_ld<V>(x, row) * scale, index, values);
        });
        return {};
    }
    V allValid = vec_eq(zero, zero), maxMagnitude = zero;
    forEachVector<V, T>(src, stride, size, [&](const T* row, ptrdiff_t x, ptrdiff_t index) {
        const V pixel = vec_ld<V>(x, row), marked = vec_mula(pixel, zero, vec_ld<V>(index, weight));
        const V isValid = vec_eq(marked, marked);
        vec_st(vec_mula(marked, zero, pixel * scale), index, values);
        vec_st(clearsMarks ? vec_and(isValid, marked) : marked, index, weight);
        allValid = vec_and(allValid, isValid);
        maxMagnitude = vec_max(maxMagnitude, vec_and(isValid, vec_abs(pixel)));
    });
    return {.hasInvalidPixels = vec_any(vec_not(allValid)),
            .isOutOfRange =
                vec_any(vec_not(vec_lt(maxMagnitude, vec_svbcast<V>(Scaling<Real>::kMagnitudeLimit))))};
}

//! Writes the blurred values, and the source's pixels wherever the weight is 0.
template <Vector V, class T, class Real>
FT_KERNEL void storeResult(const Real* values, const Real* weight, ptrdiff_t stride, const ValueRange* range,
                           PixelRows src, PixelRows dst, Size size)
{
    const V zero = vec_svbcast<V>(0), inverseScale = vec_svbcast<V>(1 / Scaling<Real>::kScale);
    const auto storeRows = [&](auto convertValue) {
        for (int y = 0; y < size.height; ++y)
        {
            const T* srcRow = src.getRow<T>(y);
            T* dstRow = dst.getRow<T>(y);
            for (ptrdiff_t x = 0; x < size.width; x += V::lanes)
            {
                const V pixel = vec_ld<V>(x, srcRow),
                        isActive = vec_gt(vec_ld<V>(y * stride + x, weight), zero);
                vec_st(vec_sel(isActive, convertValue(vec_ld<V>(y * stride + x, values), pixel), pixel), x,
                       dstRow);
                vec_loop_end();
            }
        }
    };
    if (!range)
        return storeRows([&](const V& value, const V& /*pixel*/) { return value * inverseScale; });

    const V origin = vec_svbcast<V>(range->getOrigin()), low = vec_svbcast<V>(range->low),
            high = vec_svbcast<V>(range->high),
            minRelativeChange = vec_svbcast<V>(Scaling<Real>::kMinRelativeChange);
    storeRows([&](const V& value, const V& pixel) {
        const V result = vec_min(vec_max(vec_mula(value, inverseScale, origin), low), high);
        return vec_sel(vec_lt(vec_abs(result - pixel), vec_abs(pixel - origin) * minRelativeChange), pixel,
                       result);
    });
}

template <Vector V, class Real = V::Lane>
ConversionTable<Real> makeConversionTable(int srcDepth, const Mat& mask, const Mat& valid)
{
    ConversionTable<Real> table{};
    const auto dispatchByDepth = [](const Mat& image, auto function) {
        if (image.depth() == CV_8U)
            function(uchar());
        else if (image.depth() == CV_32F)
            function(float());
        else if constexpr (kHasDoubleLanes)
            function(double());
    };
    dispatchByDepth(mask, [&]<class T>(T) { table.loadWeights = loadWeights<V, T>; });
    dispatchByDepth(valid, [&]<class T>(T) { table.markInvalid = markInvalid<V, T>; });
    if (!mask.data)
        table.loadWeights = loadWeights<V, void>;

    const auto selectSource = [&]<class T>(T) {
        table.loadSource = loadSource<V, T>;
        table.storeResult = storeResult<V, T>;
    };
    if (srcDepth >= CV_32F)
    {
        selectSource(Real());
        table.markNonFinite = markNonFinite<V>;
    }
    else if constexpr (std::is_same_v<Real, float>)
        srcDepth == CV_8U    ? selectSource(uchar())
        : srcDepth == CV_16U ? selectSource(ushort())
                             : selectSource(short());
    return table;
}

} // namespace cv::ftdsp::mask_blur::FT_TARGET

#endif
