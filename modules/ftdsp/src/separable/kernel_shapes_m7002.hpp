// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_KERNEL_SHAPES_M7002_HPP
#define OPENCV_FTDSP_SEPARABLE_KERNEL_SHAPES_M7002_HPP

// The shapes that only the chip compiles. Its 64 registers hold the row sums of a 7x7 filter, so it runs in
// one pass what the host runs as one stage per axis.

#include "kernel_shapes.hpp"

namespace cv::ftdsp {

consteval ShapeList listM7002KernelShapes()
{
    using enum Symmetry;
    constexpr AxisShape kSmoothing{.radius = 3, .symmetry = Symmetric},
        kDerivative{.radius = 3, .symmetry = Antisymmetric},
        kFloatDerivative{.radius = 3, .symmetry = AntisymmetricWithCenter};
    ShapeList list = listKernelShapes(false);

    // The terms that vec_mula16 multiplies are at most 2 x 64 x 255, which fits int16. Only their sum does
    // not.
    list.addBothAxes({CV_8U, CV_32S, CV_16S, kDerivative, kSmoothing});
    for (const uchar dst : {CV_16S, CV_32F})
        list.addBothAxes({CV_8U, CV_32S, dst, kDerivative, kSmoothing, true});
    list.addBothAxes({CV_32F, CV_32F, CV_32F, kFloatDerivative, kSmoothing});
    return list;
}

} // namespace cv::ftdsp

#endif
