// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_ALLOCATION_FAILURE_HPP
#define OPENCV_FTDSP_TEST_ALLOCATION_FAILURE_HPP

#include "opencv2/core.hpp"

namespace opencv_test {

/** While it exists, the calling thread's allocation after `successCount` others throws std::bad_alloc.

It covers Mats and `new[]`, which is what cv::AutoBuffer uses, and it counts their live bytes. */
class ScopedAllocationLimit : private cv::MatAllocator
{
public:
    explicit ScopedAllocationLimit(int successCount);
    ~ScopedAllocationLimit() override;
    ScopedAllocationLimit(const ScopedAllocationLimit&) = delete;
    ScopedAllocationLimit& operator=(const ScopedAllocationLimit&) = delete;

    static int64 getLiveBytes();
    static int64 getPeakBytes();

private:
    cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* step,
                           cv::AccessFlag flags, cv::UMatUsageFlags usage) const override;
    bool allocate(cv::UMatData* block, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override;
    void deallocate(cv::UMatData* block) const override;

    cv::MatAllocator* standard_ = cv::Mat::getDefaultAllocator();
};

} // namespace opencv_test

#endif
