// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_VECTOR_MEMORY_HPP
#define OPENCV_FTDSP_M7002_VECTOR_MEMORY_HPP

#include "local_memory.hpp"

#include "opencv2/core.hpp"

#include <vector>

namespace cv::ftdsp::m7002 {

//! The vector memory of one core of a Chip. Every access must lie within one allocated block.
class VectorMemory final : public LocalMemory
{
public:
    VectorMemory();

    void* allocate(size_t byteCount) override;
    size_t getAllocatedBytes() const { return allocatedBytes_; }
    void freeAll();

    MemorySpace getSpace(uintptr_t address) const override;
    void checkVectorRange(const AddressRange& range, Access access, const char* accessName) override;

private:
    Mat storage_;
    size_t allocatedBytes_ = 0;
    std::vector<AddressRange> blocks_;
};

} // namespace cv::ftdsp::m7002

#endif
