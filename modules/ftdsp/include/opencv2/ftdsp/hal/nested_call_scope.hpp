// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_HAL_NESTED_CALL_SCOPE_HPP
#define OPENCV_FTDSP_HAL_NESTED_CALL_SCOPE_HPP

#include "opencv2/core/cvdef.h"

namespace cv {
namespace ftdsp {
namespace hooks {

/** @brief While an instance exists, the calling thread's calls add nothing to Stats::handled or
Stats::declined.

It encloses OpenCV's implementation of a call that was already counted, since that may call other drop-ins.
@ingroup ftdsp_hal
*/
class CV_EXPORTS NestedCallScope
{
public:
    NestedCallScope();
    ~NestedCallScope();
    NestedCallScope(const NestedCallScope&) = delete;
    NestedCallScope& operator=(const NestedCallScope&) = delete;
};

} // namespace hooks
} // namespace ftdsp
} // namespace cv

#endif
