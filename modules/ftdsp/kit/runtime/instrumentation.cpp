// SPDX-License-Identifier: Apache-2.0

// The functions that GCC's -fsanitize=thread and -fsanitize-coverage=trace-pc make a board program call. They
// replace the sanitizers' libraries, and give the emulator the program's scalar accesses and control flow.

#include "board.hpp"

namespace cv::ftdsp::kit {
namespace {

void accessDevice(Board& board, uintptr_t address, Access access)
{
    address -= address % m7002::kWordBytes;
    if (access == Access::Store)
        board.pendingRegisterAddress = address;
    else
        *toPointer<uint32_t>(address) = board.devices.readRegister(address);
}

//! Runs before the access itself.
void accessScalar(const void* address, size_t byteCount, Access access)
{
    callOnBoard([&](Board& board) {
        const AddressRange range(address, byteCount);
        const char* accessName = access == Access::Load ? "scalar load" : "scalar store";
        const bool isOnChip = range.begin >= kVectorMemoryBase && range.begin < kChipEnd;
        board.core.checkDmaRace(range, access, accessName);
        board.scalarUnit.chargeAccess(isOnChip ? MemorySpace::Scalar : MemorySpace::Ddr);
        if (!isOnChip)
            return;
        if (range.begin >= kDeviceBase)
            return accessDevice(board, range.begin, access);
        if (range.begin >= kScalarMemoryBase)
            return board.memory.checkScalarRange(range, accessName);
        board.memory.checkVectorRange(range, access, accessName);
        warnOnce("scalar access to vector memory",
                 format("%s at 0x%zx; the chip is not known to support this", accessName, range.begin));
    });
}

} // namespace

#pragma GCC visibility push(default)
extern "C"
{

    // clang-format off
#define FT_DEFINE_ACCESS_HOOKS(bytes)                                                                        \
    void __tsan_read##bytes(void* address) { accessScalar(address, bytes, Access::Load); }                   \
    void __tsan_write##bytes(void* address) { accessScalar(address, bytes, Access::Store); }
FT_DEFINE_ACCESS_HOOKS(1)
FT_DEFINE_ACCESS_HOOKS(2)
FT_DEFINE_ACCESS_HOOKS(4)
FT_DEFINE_ACCESS_HOOKS(8)
FT_DEFINE_ACCESS_HOOKS(16)
    // clang-format on

    void __tsan_read_range(void* address, size_t byteCount)
    {
        accessScalar(address, byteCount, Access::Load);
    }

    void __tsan_write_range(void* address, size_t byteCount)
    {
        accessScalar(address, byteCount, Access::Store);
    }

    void __tsan_init() {}

    void __tsan_func_entry(void*)
    {
        callOnBoard([](Board& board) { board.scalarUnit.enterFunction(); });
    }

    void __tsan_func_exit()
    {
        callOnBoard([](Board& board) { board.scalarUnit.leaveFunction(); });
    }

    void __sanitizer_cov_trace_pc()
    {
        const auto address = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
        callOnBoard([&](Board& board) { board.scalarUnit.enterBlock(address); });
    }

} // extern "C"
#pragma GCC visibility pop

} // namespace cv::ftdsp::kit
