// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_KIT_BOARD_MEMORY_HPP
#define OPENCV_FTDSP_KIT_BOARD_MEMORY_HPP

#include "m7002/chip.hpp"
#include "m7002/local_memory.hpp"

#include <map>

namespace cv::ftdsp::kit {

using m7002::Access;
using m7002::AddressRange;
using m7002::MemorySpace;

// The memory map. The process maps these addresses, so a program's integer-to-pointer casts work.
constexpr uintptr_t kVectorMemoryBase = 0x4000'0000, kScalarMemoryBase = 0x4010'0000,
                    kDeviceBase = 0x4014'0000, kShufflePatternBase = 0x4016'0000, kChipEnd = 0x401E'0000;
constexpr size_t kScalarMemoryBytes = 32 * 1024;

template <class T = uchar>
T* toPointer(uintptr_t address)
{
    return reinterpret_cast<T*>(address); // NOLINT(performance-no-int-to-ptr): the memory map is fixed
}

//! A vector variable of the program. On the chip it is in registers, or on the stack in vector memory.
struct Variable
{
    size_t byteCount;
    int64 readyAt = 0;
    bool isSpilled = false; //!< whether the vector stack holds its current value
};

//! The on-chip memory of a board program: vector memory with its heap, scalar memory, and vector variables.
class BoardMemory final : public m7002::LocalMemory
{
public:
    BoardMemory();

    void* allocate(size_t byteCount) override;
    void deallocate(void* block);
    size_t getPeakHeapBytes() const { return peakHeapBytes_; }

    MemorySpace getSpace(uintptr_t address) const override;

    //! Reading beyond a block is a warning, because existing kernels load whole vectors at the end of an
    //! array.
    void checkVectorRange(const AddressRange& range, Access access, const char* accessName) override;

    //! Throws unless the range is within scalar memory, or is mapped DDR.
    void checkScalarRange(const AddressRange& range, const char* accessName) const;

    //! Returns the variable that contains the address, or null.
    std::pair<const uintptr_t, Variable>* findVariable(uintptr_t address);

    std::map<uintptr_t, Variable> variables;

private:
    size_t getValidBytes(uintptr_t address, const char* accessName);

    std::map<uintptr_t, size_t> blocks_; //!< the size of each allocated block
    uintptr_t heapEnd_;                  //!< the end of the highest block that was ever allocated
    size_t heapBytes_ = 0, peakHeapBytes_ = 0;
};

} // namespace cv::ftdsp::kit

#endif
