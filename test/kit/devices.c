/* SPDX-License-Identifier: Apache-2.0 */

/* DMA, the timers and the mode registers, through the library and through their addresses. This file only
points to vectors, so it is compiled as C, which the identifier `new` and `void main` depend on. */

#include "check.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define REGISTER(address) (*(volatile unsigned*)(address))
#define LARGE_COUNT 65536

static int* const vector_memory = (int*)0x40000000;
static int* const scalar_memory = (int*)0x40100000;

static void start_channel(const void* src, void* dst, unsigned counts, unsigned gaps)
{
    const uintptr_t from = (uintptr_t)src, to = (uintptr_t)dst;
    const unsigned parameters[8] = {
        from >> 32 << 28 | to >> 32 << 24 | 0x5002, 1, from, counts, to, counts, gaps};
    REGISTER(0x401BFFD0) = ~0U;
    for (int i = 0; i < 8; ++i)
        REGISTER(0x401A0000UL + 4 * i) = parameters[i];
    REGISTER(0x401BFFF8) = 1;
}

static void wait_for_channel(void)
{
    while (!(REGISTER(0x401BFFD0) & 1))
        continue;
}

static void check_library_transfers(int* numbers)
{
    int* new = calloc(LARGE_COUNT, sizeof(int));
    M7002_datatrans(numbers, vector_memory, 4 * LARGE_COUNT);
    M7002_datatrans_cv(vector_memory, new, 4 * LARGE_COUNT);
    CHECK(memcmp(numbers, new, 4 * LARGE_COUNT) == 0);

    M7002_datatrans_index(vector_memory, new, 2, 2, 4 << 16 | 32); /* three rows */
    CHECK_EACH(10, new[i] == (i % 3 == 2 || i == 9 ? i : i / 3 * 10 + i % 3));
    M7002_mat_transpose(vector_memory, new, 8, 16, 0);
    CHECK_EACH(128, new[i] == i % 8 * 16 + i / 8);
    M7002_mat_transpose(vector_memory, new, 4, 16, 1);
    CHECK_EACH(64, new[i] == i / 2 % 4 * 16 + i / 8 * 2 + i % 2);

    M7002_datatrans(numbers + 5, scalar_memory, 16);
    ++scalar_memory[1];
    dma_wait(dma_start(scalar_memory, new, 1, 4, 0, 0));
    CHECK_EACH(4, new[i] == 5 + i + (i == 1));
    free(new);
}

static void check_register_transfers(const int* numbers)
{
    static int global[4];
    int local[4];
    start_channel(numbers + LARGE_COUNT - 6, vector_memory, 1 << 16 | 2, 8); /* two rows, from the heap */
    wait_for_channel();
    start_channel(vector_memory, local, 4, 0);
    wait_for_channel();
    start_channel(vector_memory, global, 4, 0);
    wait_for_channel();
    CHECK_EACH(4, local[i] == LARGE_COUNT - 6 + i / 2 * 4 + i % 2 && global[i] == local[i]);
}

static void check_timers(int* numbers)
{
    /* On the low setting, a transfer of 64,000 bytes takes 400 + 10,000 cycles, which is 650 ticks. */
    SetTimerPeriod(0, 0xFFFFFFFF);
    TimerStart(0);
    M7002_datatrans(numbers, vector_memory, 64000);
    CHECK(GetTimerCount(0) / 5 == 650 / 5);

    REGISTER(0x401D0000) = 3;
    M7002_datatrans(numbers, vector_memory, 64000);
    REGISTER(0x401D0000) = 1;
    M7002_datatrans(numbers, vector_memory, 64000);
    REGISTER(0x401D0000) = 2;
    M7002_datatrans(numbers, vector_memory, 64000);
    CHECK(REGISTER(0x401D0008) / 10 == 1300 / 10);
    REGISTER(0x401D0004) = 999;
    CHECK(GetTimerCount(1) / 20 == 300 / 20);
}

void main()
{
    int* numbers = malloc(4 * LARGE_COUNT);
    for (int i = 0; i < LARGE_COUNT; ++i)
        numbers[i] = i;

    REGISTER(0x40140004) = 1;
    REGISTER(0x40140000) = 1;
    CHECK(REGISTER(0x40140000) == 0);
    check_library_transfers(numbers);
    check_register_transfers(numbers);
    check_timers(numbers);
    printf("%d checks\n", check_count);
}
