// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_CORNER_KERNELS_HPP
#define OPENCV_FTDSP_OPS_CORNER_KERNELS_HPP

#include "../../stencil/pipeline.hpp"

namespace cv::ftdsp {

//! The structure tensor has the planes dx^2, dx dy and dy^2.
constexpr int kTensorPlaneCount = 3;

//! The larger eigenvalue, the smaller one, and the x and y of each one's eigenvector.
constexpr int kEigenPlaneCount = 6;

struct CornerParameters
{
    int blockSize;
    double scale; //!< of the derivatives
    double k;     //!< Harris's free parameter
};

struct CornerKernels
{
    Kernel productsFrom8U3x3, productsFrom32F3x3, productsFromStored16S, productsFromStored32F;

    //! The sums over a block of any size, one axis at a time. The caller sets their radius.
    Kernel columnSums, rowSums;

    //! Element i sums a block of size i + 1 itself.
    Kernel harris[3], minEigenvalue[3];
    Kernel eigenDecomposition;
};

const CornerKernels& getCornerKernels(Target target);

} // namespace cv::ftdsp

#endif
