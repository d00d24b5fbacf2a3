// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_KERNEL_SHAPES_HPP
#define OPENCV_FTDSP_SEPARABLE_KERNEL_SHAPES_HPP

// The shapes for which SeparableKernel is compiled. filter_stages.cpp composes every other filter from them.

#include "kernels.hpp"

namespace cv::ftdsp {

struct ShapeList
{
    constexpr void add(const KernelShape& shape)
    {
        if (includesDouble ||
            (shape.srcDepth != CV_64F && shape.sumDepth != CV_64F && shape.dstDepth != CV_64F))
            shapes[count++] = shape;
    }

    //! Adds `shape` as it is, and with its axes exchanged.
    constexpr void addBothAxes(KernelShape shape)
    {
        add(shape);
        std::swap(shape.row, shape.column);
        // OpenCV's row filters for CV_64F read the center, and its column filters do not.
        if (shape.column.symmetry == Symmetry::AntisymmetricWithCenter)
            shape.column.symmetry = Symmetry::Antisymmetric;
        add(shape);
    }

    bool includesDouble;
    size_t count = 0;
    KernelShape shapes[192] = {};
};

consteval ShapeList listKernelShapes(bool includesDouble)
{
    using enum Symmetry;
    constexpr bool kScaled = true;
    const auto unit = [](schar radius, Symmetry symmetry) { return AxisShape{radius, symmetry, true}; };
    const auto weighted = [](schar radius, Symmetry symmetry) { return AxisShape{radius, symmetry, false}; };
    ShapeList list{includesDouble};

    // First derivatives at ksize 3, and Scharr's, in one pass.
    for (const uchar dst : {CV_16S, CV_8U, CV_32F, CV_64F})
        list.addBothAxes({CV_8U, CV_16S, dst, unit(1, Antisymmetric), unit(1, Symmetric)});
    list.addBothAxes({CV_8U, CV_16S, CV_16S, unit(1, Antisymmetric), weighted(1, Symmetric)});
    for (const uchar dst : {CV_32F, CV_16S, CV_8U, CV_64F})
        list.addBothAxes({CV_8U, CV_16S, dst, unit(1, Antisymmetric), weighted(1, Symmetric), kScaled});
    list.addBothAxes({CV_32F, CV_32F, CV_32F, unit(1, Antisymmetric), unit(1, Symmetric)});
    for (const uchar src : {CV_32F, CV_16U, CV_16S})
        list.addBothAxes({src, CV_32F, CV_32F, unit(1, Antisymmetric), weighted(1, Symmetric), kScaled});
    list.addBothAxes({CV_16S, CV_32F, CV_16S, unit(1, Antisymmetric), weighted(1, Symmetric), kScaled});
    list.addBothAxes(
        {CV_64F, CV_64F, CV_64F, unit(1, AntisymmetricWithCenter), weighted(1, Symmetric), kScaled});

    // First derivatives at ksize 5.
    list.addBothAxes({CV_8U, CV_16S, CV_16S, unit(2, Antisymmetric), unit(2, Symmetric)});
    for (const uchar dst : {CV_32F, CV_64F})
        list.addBothAxes({CV_8U, CV_16S, dst, unit(2, Antisymmetric), unit(2, Symmetric), kScaled});
    list.addBothAxes({CV_32F, CV_32F, CV_32F, unit(2, Antisymmetric), unit(2, Symmetric)});

    // Second and mixed derivatives.
    for (const Symmetry symmetry : {Symmetric, Antisymmetric})
    {
        for (const schar radius : {1, 2})
        {
            list.add({CV_8U, CV_16S, CV_16S, unit(radius, symmetry), unit(radius, symmetry)});
            list.add({CV_8U, CV_16S, CV_32F, unit(radius, symmetry), unit(radius, symmetry), kScaled});
        }
        list.add({CV_32F, CV_32F, CV_32F, weighted(1, symmetry), weighted(1, symmetry), kScaled});
    }
    list.add(
        {CV_32F, CV_32F, CV_32F, unit(1, Symmetric), unit(2, Symmetric)}); // the dilated d2/dx2 at ksize 5

    // One axis: ksize 1, and the stages of all other filters.
    list.addBothAxes({CV_8U, CV_16S, CV_16S, unit(1, Antisymmetric)});
    for (const Symmetry symmetry : {Symmetric, Antisymmetric})
    {
        list.add({CV_8U, CV_16S, CV_32F, {}, unit(3, symmetry)});
        list.add({CV_32F, CV_32F, CV_16S, unit(3, symmetry), {}, kScaled});
        for (const schar radius : {schar{1}, schar{2}, schar{3}, kAnyRadius})
        {
            list.add({CV_32F, CV_32F, CV_32F, {}, weighted(radius, symmetry)});
            list.add({CV_32F, CV_32F, CV_32F, weighted(radius, symmetry), {}, kScaled});
        }
        for (const schar radius : {schar{1}, schar{2}, schar{3}, kAnyRadius})
            list.add({CV_64F, CV_64F, CV_64F, {}, weighted(radius, symmetry)});
        list.add({CV_64F, CV_64F, CV_64F, weighted(kAnyRadius, symmetry), {}, kScaled});
    }
    for (const schar radius : {schar{3}, kAnyRadius})
        list.add({CV_32F, CV_32F, CV_32F, weighted(radius, AntisymmetricWithCenter), {}, kScaled});
    list.add({CV_64F, CV_64F, CV_64F, weighted(kAnyRadius, AntisymmetricWithCenter), {}, kScaled});

    // Conversions to and from the depths of the sums.
    for (const uchar real : {CV_32F, CV_64F})
    {
        for (const uchar integer : {CV_8U, CV_16U, CV_16S})
        {
            list.add({integer, real, real});
            list.add({real, real, integer, {}, {}, kScaled});
        }
        for (const uchar otherReal : {CV_32F, CV_64F})
            list.add({real, std::max(real, otherReal), otherReal, {}, {}, kScaled});
    }
    return list;
}

//! The shapes that sum the columns first, where a register is wide enough, and then all of the host's others.
consteval ShapeList listSlidingKernelShapes(int registerBytes)
{
    using enum Symmetry;
    constexpr bool kScaled = true;
    const auto unit = [](schar radius, Symmetry symmetry) { return AxisShape{radius, symmetry, true}; };
    const AxisShape weightedSmoothing{1, Symmetric, false};
    ShapeList list{true};

    for (const uchar dst : {CV_16S, CV_8U, CV_32F, CV_64F})
        list.addBothAxes({CV_8U, CV_16S, dst, unit(1, Antisymmetric), unit(1, Symmetric)});
    list.addBothAxes({CV_8U, CV_16S, CV_16S, unit(1, Antisymmetric), weightedSmoothing});
    list.addBothAxes({CV_8U, CV_16S, CV_32F, unit(1, Antisymmetric), unit(1, Symmetric), kScaled});
    list.addBothAxes({CV_8U, CV_16S, CV_32F, unit(1, Antisymmetric), weightedSmoothing, kScaled});
    list.addBothAxes({CV_16S, CV_32F, CV_16S, unit(1, Antisymmetric), unit(1, Symmetric)});
    list.addBothAxes({CV_32F, CV_32F, CV_32F, unit(1, Antisymmetric), unit(1, Symmetric)});
    for (const uchar src : {CV_32F, CV_16U, CV_16S})
        list.addBothAxes({src, CV_32F, CV_32F, unit(1, Antisymmetric), weightedSmoothing, kScaled});
    list.addBothAxes({CV_64F, CV_64F, CV_64F, unit(1, AntisymmetricWithCenter), weightedSmoothing, kScaled});

    list.addBothAxes({CV_8U, CV_16S, CV_16S, unit(2, Antisymmetric), unit(2, Symmetric)});
    list.addBothAxes({CV_8U, CV_16S, CV_32F, unit(2, Antisymmetric), unit(2, Symmetric)});
    for (const uchar dst : {CV_32F, CV_64F})
        list.addBothAxes({CV_8U, CV_16S, dst, unit(2, Antisymmetric), unit(2, Symmetric), kScaled});
    for (const uchar src : {CV_32F, CV_16U, CV_16S})
        list.addBothAxes({src, CV_32F, CV_32F, unit(2, Antisymmetric), unit(2, Symmetric)});

    list.addBothAxes({CV_8U, CV_32F, CV_32F, unit(3, Antisymmetric), unit(3, Symmetric), kScaled});
    list.addBothAxes({CV_32F, CV_32F, CV_32F, unit(3, AntisymmetricWithCenter), unit(3, Symmetric)});
    list.addBothAxes({CV_8U, CV_32F, CV_32F, unit(4, Antisymmetric), unit(4, Symmetric), kScaled});

    for (const Symmetry symmetry : {Symmetric, Antisymmetric})
        for (const schar radius : {1, 2})
        {
            list.add({CV_8U, CV_16S, CV_16S, unit(radius, symmetry), unit(radius, symmetry)});
            list.add({CV_8U, CV_16S, CV_32F, unit(radius, symmetry), unit(radius, symmetry), kScaled});
            list.add({CV_32F, CV_32F, CV_32F, unit(radius, symmetry), unit(radius, symmetry)});
        }

    ShapeList result{true};
    for (KernelShape shape : std::span(list.shapes, list.count))
        if (shape.sumsColumnsFirst = true;
            2 * shape.row.radius * CV_ELEM_SIZE1(shape.sumDepth) <= registerBytes)
            result.add(shape);
    const ShapeList others = listKernelShapes(true);
    for (const KernelShape& shape : std::span(others.shapes, others.count))
        result.add(shape);
    return result;
}

} // namespace cv::ftdsp

#endif
