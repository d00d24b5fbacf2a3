// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_OPS_CANNY_KERNELS_HPP
#define OPENCV_FTDSP_OPS_CANNY_KERNELS_HPP

#include "../../stencil/pipeline.hpp"

namespace cv::ftdsp {

//! The planes between the two stages. The derivatives are 16-bit lanes, whatever the magnitude's depth is.
enum CannyPlane : uchar
{
    kMagnitudePlane,
    kDxPlane,
    kDyPlane,
    kCannyPlaneCount
};

struct MagnitudeParameters
{
    int channels;
};

//! A pixel is a candidate if its magnitude is above `low`, and an edge if it is above `high`.
struct Thresholds
{
    int low, high;
};

//! The kernels for one type of magnitude.
struct CannyStages
{
    Kernel magnitudeFrom8U3x3;
    Kernel magnitudeFromPlanes; //!< reads dx of every channel, and then dy of every channel
    Kernel suppression; //!< writes the bitmap of the candidates that are no edges yet, and that of the edges
};

struct CannyKernels
{
    CannyStages shortL1; //!< where |dx| + |dy| fits 16 bits
    CannyStages intL1, intL2;
};

const CannyKernels& getCannyKernels(Target target);

} // namespace cv::ftdsp

#endif
