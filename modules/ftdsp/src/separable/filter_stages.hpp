// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_FILTER_STAGES_HPP
#define OPENCV_FTDSP_SEPARABLE_FILTER_STAGES_HPP

// Turns separable filters into stages of a pipeline, by the shape of their actual taps.

#include "kernels.hpp"

namespace cv::ftdsp {

/** Applies one or two filters to each of the pipeline's planes. The filters must outlive the pipeline's run.

Filter f of plane p becomes plane f * planeCount + p. A filter that has no kernel of its own runs as one stage
per axis, between conversions to and from floating point. */
void appendFilters(Pipeline& pipeline, std::span<const SeparableFilter> filters, int dstDepth);

//! Converts the planes, rounding and saturating, unless they have that depth. One of the depths is
//! floating-point.
void appendConversion(Pipeline& pipeline, int dstDepth);

//! The filters for the derivatives of one order along x and along y.
struct AxisDerivatives
{
    //! Floating-point sums take the differences first, so that their error is relative to the differences.
    AxisDerivatives(int order, int ksize, int srcDepth, bool sumsInDouble);

    SeparableFilter filters[2];
};

} // namespace cv::ftdsp

#endif
