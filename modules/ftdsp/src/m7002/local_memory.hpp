// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_LOCAL_MEMORY_HPP
#define OPENCV_FTDSP_M7002_LOCAL_MEMORY_HPP

#include <cstddef>
#include <cstdint>

namespace cv::ftdsp::m7002 {

struct AddressRange
{
    AddressRange(uintptr_t start, size_t byteCount) : begin(start), end(start + byteCount) {}
    AddressRange(const void* start, size_t byteCount)
        : AddressRange(reinterpret_cast<uintptr_t>(start), byteCount)
    {}

    size_t size() const { return end - begin; }
    bool contains(uintptr_t address) const { return begin <= address && address < end; }
    bool contains(const AddressRange& other) const { return begin <= other.begin && other.end <= end; }
    bool overlaps(const AddressRange& other) const { return begin < other.end && other.begin < end; }

    uintptr_t begin, end;
};

enum class MemorySpace : uint8_t
{
    Ddr,
    Vector, //!< the core's array memory (AM)
    Scalar  //!< the core's scalar memory (SM)
};

enum class Access : uint8_t
{
    Load,
    Store
};

//! The on-chip memory of one core: which addresses belong to it, and which of them a program may access.
class LocalMemory
{
public:
    virtual ~LocalMemory() = default;

    virtual void* allocate(size_t byteCount) = 0;

    virtual MemorySpace getSpace(uintptr_t address) const = 0;

    //! Throws unless the range is valid vector memory. The message includes accessName.
    virtual void checkVectorRange(const AddressRange& range, Access access, const char* accessName) = 0;
};

} // namespace cv::ftdsp::m7002

#endif
