// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_KERNELS_HPP
#define OPENCV_FTDSP_SEPARABLE_KERNELS_HPP

// The table of separable kernels that each target compiles.

#include "taps.hpp"

#include "../stencil/pipeline.hpp"

namespace cv::ftdsp {

//! In the table, stands for a kernel that loops over any radius.
constexpr schar kAnyRadius = -1;

//! What a kernel assumes about the taps of one axis. The default is no filter.
struct AxisShape
{
    schar radius = 0;
    Symmetry symmetry = Symmetry::Symmetric;
    bool outerTapIsOne = true;

    //! Whether a kernel that assumes this shape is right for taps of the `actual` shape.
    constexpr bool accepts(const AxisShape& actual) const
    {
        return (radius == actual.radius || (radius == kAnyRadius && actual.radius > 0)) &&
               symmetry == actual.symmetry && (actual.outerTapIsOne || !outerTapIsOne);
    }
};

struct KernelShape
{
    uchar srcDepth, sumDepth, dstDepth;
    AxisShape row = {}, column = {};
    bool isScaled = false;         //!< whether it applies scale and delta
    bool sumsColumnsFirst = false; //!< which needs one channel, and row taps without dilation

    //! Sums that fit CV_16S are exact in CV_32F too. A CV_32S kernel is for integer sums that CV_32F holds
    //! exactly.
    constexpr bool accepts(const KernelShape& actual) const
    {
        return srcDepth == actual.srcDepth && dstDepth == actual.dstDepth && row.accepts(actual.row) &&
               column.accepts(actual.column) && (isScaled || !actual.isScaled) &&
               (sumDepth == actual.sumDepth || (sumDepth == CV_32F && actual.sumDepth == CV_16S) ||
                (sumDepth == CV_32S && actual.sumDepth == CV_32F));
    }
};

//! Null taps stand for an axis that is not filtered.
struct SeparableParameters
{
    const Taps *row, *column;
    double scale, delta;
};

struct SeparableEntry
{
    KernelShape shape;
    Kernel kernel;
};

//! The first entry that accepts a shape is the fastest for it.
using SeparableKernels = std::span<const SeparableEntry>;

const SeparableKernels& getSeparableKernels(Target target);

} // namespace cv::ftdsp

#endif
