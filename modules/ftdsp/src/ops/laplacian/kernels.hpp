// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_LAPLACIAN_KERNELS_HPP
#define OPENCV_FTDSP_OPS_LAPLACIAN_KERNELS_HPP

#include "../../stencil/pipeline.hpp"

namespace cv::ftdsp {

enum class LaplacianStencil : uchar
{
    Axial,      //!< ksize 1
    Diagonal,   //!< ksize 3
    SumOfPlanes //!< from ksize 5, the sum of two second derivatives that earlier stages wrote
};

constexpr size_t kStencilCount = 3;

struct LaplacianShape
{
    LaplacianStencil stencil;
    int srcDepth, dstDepth;
    bool isScaled;
};

struct LaplacianParameters
{
    double scale, delta;
};

struct LaplacianEntry
{
    LaplacianShape shape;
    Kernel kernel;
};

using LaplacianKernels = std::span<const LaplacianEntry>;

const LaplacianKernels& getLaplacianKernels(Target target);

} // namespace cv::ftdsp

#endif
