// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_COMMON_TARGET_HPP
#define OPENCV_FTDSP_COMMON_TARGET_HPP

#include "opencv2/ftdsp/target.hpp"

#include <expected>

namespace cv::ftdsp {

//! Returns the target of a drop-in for an OpenCV function, or the reason to leave every such call to OpenCV.
std::expected<Target, const char*> getDropInTarget();

//! Returns the current target as OPENCV_FTDSP_TARGET spells it, or "invalid" where getTarget() would throw.
const char* getTargetName();

//! Returns TARGET_M7002 or TARGET_HOST. The chip's dialect has no 64-bit lanes, so those stay on the host.
inline Target resolveTarget(Target requested, bool usesDouble)
{
    return requested == TARGET_M7002 && !usesDouble ? TARGET_M7002 : TARGET_HOST;
}

} // namespace cv::ftdsp

#endif
