/* SPDX-License-Identifier: Apache-2.0 */

#ifndef OPENCV_FTDSP_KIT_M7002_H
#define OPENCV_FTDSP_KIT_M7002_H

/* The board's runtime: the vector heap, DMA and the timers. A project may define the DMA and timer functions
itself, on the device registers; its definitions then replace these. */

#ifdef __cplusplus
extern "C"
{
#endif

    /* Allocates vector memory, aligned to 64 bytes. */
    void* vmalloc(unsigned long bytes);
    void vfree(void* block);

    /* Copies from vector memory to DDR. */
    void vmemcpy(void* dst, const void* src, unsigned long bytes);

    /* Copies whole words and waits. From 256 KB, it copies whole multiples of 256 KB. */
    void M7002_datatrans(void* src, void* dst, unsigned long bytes);
    void M7002_datatrans_cv(void* src, void* dst, unsigned long bytes);

    /* Copies lastRow + 1 rows and waits. After each row it skips the low 16 bits of `gaps` as bytes in src,
    and the high 16 bits in dst. */
    void M7002_datatrans_index(void* src, void* dst, int lastRow, int wordsPerRow, int gaps);

    /* Transposes a matrix and waits. Its elements are words, or pairs of words if hasDoubleWords is 1. */
    void M7002_mat_transpose(void* src, void* dst, int rowCount, int wordsPerRow, int hasDoubleWords);

    /* Queues a transfer and returns its number. The board has no such call: there, write the DMA registers.
     */
    long dma_start(const void* src, void* dst, int rowCount, int wordsPerRow, unsigned long srcGap,
                   unsigned long dstGap);

    /* Waits for a transfer and for all earlier ones. */
    void dma_wait(long transfer);

    /* Timer 0 or 1 counts ticks of 16 modeled cycles. */
    void SetTimerPeriod(unsigned int timer, unsigned int period);
    void TimerStart(unsigned int timer);
    unsigned int GetTimerCount(unsigned int timer);

#ifdef __cplusplus
}

/* Existing programs also pass a vector variable in place of its address. */
extern "C++" template <class Element, int Bytes>
M7002_WRAPPER void vmemcpy(void* dst, const cv::ftdsp::kit::Vector<Element, Bytes>& src, unsigned long bytes)
{
    vmemcpy(dst, src.elements, bytes);
}
#endif

#endif
