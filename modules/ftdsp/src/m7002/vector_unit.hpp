// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_VECTOR_UNIT_HPP
#define OPENCV_FTDSP_M7002_VECTOR_UNIT_HPP

// The vector instructions of the emulated core that the calling thread is running. The dialect's backend and
// the programs that m7002-cc builds both get each instruction's result and timing from here.

#include "opcodes.hpp"

#include "opencv2/core/cvdef.h"

#include <array>
#include <cstdint>

namespace cv::ftdsp::m7002 {

constexpr int kLanes = 16;
constexpr int kWordBytes = 4;
constexpr int kRegisterBytes = kLanes * kWordBytes;

struct VectorRegister
{
    uint32_t lane[kLanes];
    int64 readyAt; //!< the first cycle in which another instruction can read it
};

//! Sixteen 64-bit values: the low words, then the high words.
using RegisterPair = std::array<VectorRegister, 2>;

//! Issues `op` for each of `count` consecutive registers. An unused operand must repeat a used one.
CV_EXPORTS void execute(Op op, int count, VectorRegister* result, const VectorRegister* a,
                        const VectorRegister* b, const VectorRegister* c);

inline VectorRegister execute(Op op, const VectorRegister& a, const VectorRegister& b,
                              const VectorRegister& c)
{
    VectorRegister result;
    execute(op, 1, &result, &a, &b, &c);
    return result;
}

inline VectorRegister execute(Op op, const VectorRegister& a, const VectorRegister& b)
{
    return execute(op, a, b, b);
}

inline VectorRegister execute(Op op, const VectorRegister& a)
{
    return execute(op, a, a, a);
}

CV_EXPORTS RegisterPair execute(PairOp op, const RegisterPair& a, const RegisterPair& b,
                                const RegisterPair& c);

//! A constant that is part of an instruction, or is set up outside the loop, and so takes no cycles.
CV_EXPORTS VectorRegister immediate(int value);

//! Copies the 32-bit scalar at `word` to every lane.
CV_EXPORTS VectorRegister broadcast(const void* word, int64 scalarReadyAt = 0);

//! Lane i of the result is word pattern[i] of the 32 in (a, b). The address `pattern` identifies the mode.
CV_EXPORTS VectorRegister shuffleWords(const uint8_t* pattern, const VectorRegister& a,
                                       const VectorRegister& b);

//! Halfword i of the result is halfword pattern[i] of the 64 in (a, b).
CV_EXPORTS VectorRegister shuffleHalfwords(const uint8_t* pattern, const VectorRegister& a,
                                           const VectorRegister& b);

//! Returns the integer sum of all lanes in lane `resultLane`. The other lanes are assumed to become 0.
CV_EXPORTS VectorRegister sumLanes(const VectorRegister& a, int resultLane);

//! Charges a move to the registers that scalar code can read (SVR). Returns when they are ready.
CV_EXPORTS int64 moveToScalarUnit(const VectorRegister& a);

constexpr unsigned kAllLanes = 0xFFFF;

constexpr int getByteCount(MemoryLayout layout)
{
    return layout == MemoryLayout::Halfwords ? kRegisterBytes / 2
           : layout == MemoryLayout::Words   ? kRegisterBytes
                                             : 2 * kRegisterBytes;
}

constexpr int getRegisterCount(MemoryLayout layout)
{
    return layout >= MemoryLayout::Pair ? 2 : 1;
}

//! The data movement of a load, without checks or timing.
CV_EXPORTS void copyToLanes(MemoryLayout layout, const void* address, VectorRegister* registers);

//! The data movement of a store, without checks or timing. Bit i of laneMask enables lane i.
CV_EXPORTS void copyFromLanes(MemoryLayout layout, const VectorRegister* registers, void* address,
                              unsigned laneMask);

CV_EXPORTS void load(MemoryLayout layout, const void* address, VectorRegister* registers,
                     int64 addressReadyAt = 0);

//! Only the lanes in laneMask are checked and written. The caller charges for setting the mask.
CV_EXPORTS void store(MemoryLayout layout, const VectorRegister* registers, void* address, unsigned laneMask,
                      int64 addressReadyAt = 0);

//! Loads words, of which the caller uses the first laneCount. The others are not checked, and read as NaN.
CV_EXPORTS VectorRegister load(const void* address, int laneCount = kLanes);

//! Stores the first laneCount lanes. For fewer than kLanes, it sets the lane mask and then restores it.
CV_EXPORTS void store(const VectorRegister& value, void* address, int laneCount = kLanes);

//! Charges the branch that ends a loop iteration, and the pointer update that starts the next one.
CV_EXPORTS void endIteration();

} // namespace cv::ftdsp::m7002

#endif
