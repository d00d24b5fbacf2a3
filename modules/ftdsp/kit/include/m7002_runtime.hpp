// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_M7002_RUNTIME_HPP
#define OPENCV_FTDSP_KIT_M7002_RUNTIME_HPP

// The entry points through which a board program's vector code reaches the emulator. On a fault, each prints
// the cause and the source line, and exits.

#include "m7002/opcodes.hpp"

#pragma GCC visibility push(default)

namespace cv::ftdsp::kit {

using m7002::MemoryLayout;
using m7002::Op;
using m7002::PairOp;

//! A vector in a variable or in vector memory, or an immediate.
struct Operand
{
    const void* address; //!< before the offset is added
    MemoryLayout layout;
    int elementBytes;
    long offsetBytes;
    bool hasVariableOffset; //!< whether the offset needs address arithmetic at run time
    bool isImmediate;
    int immediate;
};

//! A variable stays in registers until the program accesses it as memory of another shape.
void createVariable(const void* address, int byteCount);
void destroyVariable(const void* address);

//! A load, a store or a copy between variables. An assignment obeys the lane mask, and an initialization does
//! not.
void assignVector(const Operand& dst, const Operand& src);
void initializeVector(const Operand& dst, const Operand& src);

// Each of these initializes the variable `result`.

void executeLanewise(Op op, const Operand& result, const Operand& a, const Operand& b, const Operand& c);
void executeWidening(Op lowOp, Op highOp, const Operand& result, const Operand& a, const Operand& b);
void executeOnPairs(PairOp op, const Operand& result, const Operand& a, const Operand& b, const Operand& c);
void conjugatePair(const Operand& result, const Operand& a);
void broadcastScalar(const Operand& result, const void* scalar);
void shuffleElements(int elementBytes, const Operand& result, const Operand& a, const Operand& b);
void reduceLanes(const Operand& result, const Operand& a, int mode, int resultLane);
void readScalarVectorRegisters(const Operand& result);

void writeScalarVectorRegisters(const Operand& a);
int readScalarVectorRegister(int index);
void writeScalarVectorRegister(int index, int value);
void setLaneMask(unsigned mask);
void setShuffleMode(int mode);

} // namespace cv::ftdsp::kit

#pragma GCC visibility pop

#endif
