// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SEPARABLE_SCALE_DELTA_EPILOGUE_HPP
#define OPENCV_FTDSP_SEPARABLE_SCALE_DELTA_EPILOGUE_HPP

// The depths' element types, and the last step of every linear filter. Include a backend of the dialect
// first.

#include "../stencil/row_block.hpp"

#include <tuple>

namespace cv::ftdsp::FT_TARGET {

template <int Depth>
using ElementOf = std::tuple_element_t<Depth, std::tuple<uchar, schar, ushort, short, int, float, double>>;

//! The lane type that holds sums of CV_16S, CV_32F or CV_64F.
template <int Depth>
using LaneOf = std::conditional_t<Depth == CV_16S, ShortLane, ElementOf<Depth>>;

//! Computes sum x scale + delta in floating point, or returns the sum as it is unless IsScaled.
template <Vector Sum, class Destination, bool IsScaled>
class ScaleDeltaEpilogue
{
public:
    FT_INLINE ScaleDeltaEpilogue(double scale, double delta)
    {
        if constexpr (IsScaled)
        {
            scale_ = vec_svbcast<V>(scale);
            delta_ = vec_svbcast<V>(delta);
        }
    }

    FT_INLINE auto operator()(const Sum& sum) const
    {
        if constexpr (IsScaled)
            return vec_mula(vec_cvt<typename V::Lane>(sum), scale_, delta_);
        else
            return sum;
    }

private:
    using V = WithLane<std::common_type_t<typename Sum::Lane, Destination, float>, Sum>;

    V scale_, delta_;
};

} // namespace cv::ftdsp::FT_TARGET

#endif
