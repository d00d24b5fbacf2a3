// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_DIALECT_M7002_SEQUENCES_HPP
#define OPENCV_FTDSP_DIALECT_M7002_SEQUENCES_HPP

// The dialect operations that take several instructions on the chip. They work on `count` consecutive
// registers and are compiled once, which keeps the instantiations of the kernels small.

#include "../m7002/vector_unit.hpp"

namespace cv::ftdsp::m7002 {

//! Issues `op` with the constant b as its second operand.
CV_EXPORTS void executeWithConstant(Op op, int count, VectorRegister* result, const VectorRegister* a, int b);

CV_EXPORTS void loadWords(const void* address, int count, VectorRegister* result);

//! Stores the first laneCount lanes of consecutive registers.
CV_EXPORTS void storeWords(const VectorRegister* values, void* address, int laneCount);

//! Loads elements of depth CV_8U, CV_8S, CV_16U or CV_16S into 32-bit lanes.
CV_EXPORTS void loadWidened(int depth, const void* address, int count, VectorRegister* result);

//! Saturates signed 32-bit lanes to one of those depths, and stores them.
CV_EXPORTS void storeNarrowed(int depth, const VectorRegister* values, void* address, int count);

//! Stores one bit per lane. `count` must be even.
CV_EXPORTS void storeMaskBits(const VectorRegister* masks, void* address, int count);

CV_EXPORTS bool testAnyLane(const VectorRegister* masks, int count);

CV_EXPORTS void selectLanes(int count, VectorRegister* result, const VectorRegister* masks,
                            const VectorRegister* a, const VectorRegister* b);

CV_EXPORTS void computeQuotient(int count, VectorRegister* result, const VectorRegister* a,
                                const VectorRegister* b);

CV_EXPORTS void computeSquareRoot(int count, VectorRegister* result, const VectorRegister* a);

} // namespace cv::ftdsp::m7002

#endif
