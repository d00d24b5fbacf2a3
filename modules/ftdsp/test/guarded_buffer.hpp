// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_GUARDED_BUFFER_HPP
#define OPENCV_FTDSP_TEST_GUARDED_BUFFER_HPP

#include "opencv2/core.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace opencv_test {

//! Zeroed pages that cost nothing until they are written, between two unreadable guard pages.
class GuardedBuffer
{
public:
    explicit GuardedBuffer(size_t byteCount)
        : byteCount_(cv::alignSize(byteCount, static_cast<int>(pageBytes_))),
          base_(static_cast<uchar*>(mmap(nullptr, byteCount_ + 2 * pageBytes_, PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)))
    {
        CV_Assert(base_ != MAP_FAILED && mprotect(begin(), byteCount_, PROT_READ | PROT_WRITE) == 0);
    }
    ~GuardedBuffer() { munmap(base_, byteCount_ + 2 * pageBytes_); }
    GuardedBuffer(const GuardedBuffer&) = delete;
    GuardedBuffer& operator=(const GuardedBuffer&) = delete;

    uchar* begin() const { return base_ + pageBytes_; }

    cv::Mat copyNextToGuardPage(const cv::Mat& image, bool atEnd) const
    {
        cv::Mat copy(image.size(), image.type(),
                     begin() + (atEnd ? byteCount_ - image.total() * image.elemSize() : 0));
        image.copyTo(copy);
        return copy;
    }

private:
    size_t pageBytes_ = sysconf(_SC_PAGESIZE), byteCount_;
    uchar* base_;
};

} // namespace opencv_test

#endif
