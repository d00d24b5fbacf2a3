// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_SCALAR_UNIT_HPP
#define OPENCV_FTDSP_KIT_SCALAR_UNIT_HPP

#include "board_memory.hpp"

#include "m7002/core.hpp"

namespace cv::ftdsp::kit {

//! Charges the scalar work that the instrumentation of a program reveals: branches, addresses and accesses.
class ScalarUnit
{
public:
    explicit ScalarUnit(m7002::Core& core) : core_(core) {}

    void enterFunction();
    void leaveFunction();

    //! A jump to a lower address starts a loop iteration.
    void enterBlock(uintptr_t address);
    uintptr_t getBlockAddress() const { return blockAddresses_.back(); }

    /** Must precede each vector instruction. A forward branch is charged only here, and only if vector
    arithmetic precedes it. The compiler merges a block that merely loads or sets operands into its successor.
  */
    void beginVectorInstruction(bool isArithmetic = false);

    //! Returns when an address with this variable offset is ready. Equal offsets in a block share the work.
    int64 computeAddress(long offsetBytes, int laneBytes);

    void chargeAccess(MemorySpace space);

    //! The runtime cannot follow scalar values, so a scalar operand is assumed to need the latest scalar
    //! load.
    int64 getScalarReadyAt() const { return scalarReadyAt_; }

private:
    void resetBlock();

    m7002::Core& core_;
    std::vector<uintptr_t> blockAddresses_{0}; //!< the current basic block of each active function
    std::map<std::pair<long, int>, int64> addressesReadyAt_;
    bool hasArithmetic_ = false, hasPendingBranch_ = false;
    int64 scalarReadyAt_ = 0;
};

} // namespace cv::ftdsp::kit

#endif
