// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_M7002_CHIP_HPP
#define OPENCV_FTDSP_M7002_CHIP_HPP

// The emulated FT-M7002 as a program sees it: cores, their vector memory, DMA and scalar time.

#include "opencv2/ftdsp/m7002.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace cv::ftdsp::m7002 {

constexpr int kVectorMemoryBytes = 512 * 1024;

//! An interval of modeled cycles in which a core computed, or its DMA occupied the DDR bus.
struct Activity
{
    enum Kind
    {
        Compute,
        Read,
        Write
    };
    Kind kind;
    int core;
    int64 begin, end;
};

//! Collects the activities of every run that the constructing thread starts during its lifetime.
class CV_EXPORTS Timeline
{
public:
    Timeline();
    ~Timeline();
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    std::vector<Activity> activities;

private:
    Timeline* previous_;
};

class VectorMemory;

class CV_EXPORTS Chip
{
public:
    explicit Chip(const M7002Model& model = getM7002Model());
    ~Chip();

    int cores() const { return model_.cores; }

    //! Runs program(core) on each core, with empty vector memory, and waits for them all.
    void run(const std::function<void(int core)>& program);

    //! The sum of all runs so far.
    const M7002Report& report() const { return report_; }

private:
    M7002Model model_;
    std::vector<std::unique_ptr<VectorMemory>> memories_;
    M7002Report report_{};
};

// The functions below act on the core that the calling thread is running.

//! Allocates vector memory until the end of the run.
CV_EXPORTS void* vmalloc(size_t bytes);

template <class T>
T* vmalloc(size_t count)
{
    return static_cast<T*>(vmalloc(count * sizeof(T)));
}

//! Charges scalar code for its loads and stores in DDR and for its other cycles.
CV_EXPORTS void chargeScalar(int64 accesses, int64 otherCycles = 0);

//! Identifies a transfer and every earlier one of its core. The default value identifies none.
struct Transfer
{
    int64 number = 0;
};

constexpr int kMaxDmaRows = 65536, kMaxDmaWords = 65535, kMaxDmaGap = 32764;

/** Queues a transfer between DDR and vector memory. The chip's asynchronous API is not public.

It copies `rows` rows of `words` words. A gap is the number of bytes skipped after the end of a row. */
CV_EXPORTS Transfer dma_start(const void* src, void* dst, int rows, int words, size_t srcGap, size_t dstGap);

CV_EXPORTS void dma_wait(Transfer transfer);

//! Queues a rectangle with any row steps, in as few transfers as the limits allow.
CV_EXPORTS Transfer dma_start_rectangle(const void* src, size_t srcStep, void* dst, size_t dstStep, int rows,
                                        size_t rowBytes);

//! The chip's blocking call. It throws for a size of which the chip would drop a part.
CV_EXPORTS void M7002_datatrans(const void* src, void* dst, size_t bytes);

} // namespace cv::ftdsp::m7002

#endif
