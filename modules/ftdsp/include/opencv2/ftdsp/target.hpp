// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TARGET_HPP
#define OPENCV_FTDSP_TARGET_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace ftdsp {

//! @addtogroup ftdsp_target
//! @{

//! Where the kernels run.
enum Target
{
    TARGET_NONE = 0, //!< the drop-ins decline every call; the module's own functions use the host
    TARGET_HOST = 1, //!< the CPU's vector unit; the default
    TARGET_M7002 = 2 //!< the FT-M7002 emulator; arithmetic on 64-bit floats stays on the host
};

/** @brief Chooses the target for the whole process.

Until the first call, the target is the one that the environment variable `OPENCV_FTDSP_TARGET` names:
`none`, `host` or `m7002`. A call that is already running finishes on the target that it started with.
`cv::setUseOptimized(false)` turns the drop-ins off on every target.
*/
CV_EXPORTS_W void setTarget(Target target);

/** @brief Returns the current target. Throws if it comes from a misspelled `OPENCV_FTDSP_TARGET`. */
CV_EXPORTS_W Target getTarget();

/** @brief Returns the instruction set of the host's kernels: "SSE", "AVX2", "AVX512-SKX" or "NEON".

OpenCV's dispatcher selects it, so it follows `OPENCV_CPU_DISABLE` and cv::setUseOptimized.
*/
CV_EXPORTS_W String getInstructionSet();

/** @brief Totals over all threads since resetStats().

One call adds one to `handled` or to `declined`, whatever it is composed of. With `OPENCV_FTDSP_VERBOSE=1` in
the environment, the process prints these two by function at exit, with the reasons for declining.
*/
struct CV_EXPORTS_W_SIMPLE Stats
{
    CV_PROP int64 handled;     //!< calls that the module ran
    CV_PROP int64 declined;    //!< calls that it passed on
    CV_PROP int64 openclCalls; //!< of the handled calls, those run on an OpenCL device
    CV_PROP int64 cycles;      //!< modeled M7002 cycles
    CV_PROP int64 dmaBytes;    //!< bytes that the emulator's DMA moved
    CV_PROP int64 amPeakBytes; //!< the most vector memory that one emulated core held
};

/** @brief Reads the counters. */
CV_EXPORTS_W Stats getStats();

/** @brief Sets the counters to zero. */
CV_EXPORTS_W void resetStats();

/** @brief Returns why the calling thread's latest declined call was declined, or "" if there was none.

The string is valid for the life of the process.
*/
CV_EXPORTS const char* getLastDeclineReason();

//! @}

} // namespace ftdsp
} // namespace cv

#endif
