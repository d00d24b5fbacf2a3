// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_HPP
#define OPENCV_FTDSP_M7002_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace ftdsp {

//! @addtogroup ftdsp_m7002
//! @{

//! Three estimates of the speed of the chip's memory system, which is not public.
enum M7002Setting
{
    M7002_LOW = 0,
    M7002_MIDDLE = 1,
    M7002_HIGH = 2
};

//! The parameters of the cycle model.
struct CV_EXPORTS_W_SIMPLE M7002Model
{
    /** @brief Both cores, with the memory system of a setting. */
    CV_WRAP explicit M7002Model(M7002Setting setting = M7002_MIDDLE);

    CV_PROP_RW int cores;               //!< 1 or 2
    CV_PROP_RW double dmaBytesPerCycle; //!< DDR bandwidth, which the cores share
    CV_PROP_RW int dmaStartupCycles;    //!< from the head of the queue to a transfer's first word
    CV_PROP_RW int scalarAccessCycles;  //!< one scalar load or store in DDR
};

/** @brief Sets the model for the whole process. It changes the modeled cycles, never the pixels. */
CV_EXPORTS_W void setM7002Model(const M7002Model& model);

/** @brief Returns the current model. */
CV_EXPORTS_W M7002Model getM7002Model();

//! The statistics of one call on the emulator. Every cycle is modeled. Counts and stalls are summed over the
//! cores.
struct CV_EXPORTS_W_SIMPLE M7002Report
{
    CV_PROP int64 cycles;             //!< from the start until the last core finishes
    CV_PROP int64 macOps;             //!< operations on the three multiply-add units
    CV_PROP int64 bitOps;             //!< operations on the integer and bit unit
    CV_PROP int64 loadStoreOps;       //!< operations on the two load and store units
    CV_PROP int64 scalarCycles;       //!< cycles of scalar code
    CV_PROP int64 latencyStallCycles; //!< cycles in which nothing issued: latencies and branch delay slots
    CV_PROP int64 dmaStallCycles;     //!< cycles spent waiting for a transfer
    CV_PROP int64 dmaBusyCycles;      //!< cycles in which the DDR bus was moving data
    CV_PROP int64 dmaBytes;           //!< bytes moved
    CV_PROP int64 amPeakBytes;        //!< the peak use of vector memory (AM) on one core
};

/** @brief Returns the report of the calling thread's latest call on the emulator. */
CV_EXPORTS_W M7002Report getM7002Report();

//! @}

} // namespace ftdsp
} // namespace cv

#endif
