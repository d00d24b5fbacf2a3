// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_COMMON_VERBOSE_HPP
#define OPENCV_FTDSP_COMMON_VERBOSE_HPP

// The report that OPENCV_FTDSP_VERBOSE prints at exit. The preload library includes this file too.

#include <cstdlib>
#include <initializer_list>

#include <strings.h>

namespace cv::ftdsp {

//! Whether OPENCV_FTDSP_VERBOSE is set to anything but an empty string, 0, false or off.
inline bool isVerboseRequested()
{
    const char* value = std::getenv("OPENCV_FTDSP_VERBOSE");
    for (const char* disabledValue : {"", "0", "false", "off"})
        if (!value || strcasecmp(value, disabledValue) == 0)
            return false;
    return true;
}

//! Adds a call to the report, if one is requested. `declineReason` is null for a handled call.
void recordCall(const char* functionName, const char* declineReason);

} // namespace cv::ftdsp

#endif
