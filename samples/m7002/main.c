/* SPDX-License-Identifier: Apache-2.0 */

/* A board program. Build and run it on a PC with:

       m7002-cc main.c moving_average.c -o moving_average && M7002_REPORT=1 ./moving_average */

#include "M7002.h"
#include "moving_average.h"

#include <stdio.h>

#define OUTPUT_COUNT 1000
#define INPUT_COUNT (OUTPUT_COUNT + WINDOW_SIZE - 1)

static float input[INPUT_COUNT], output[OUTPUT_COUNT];

int main(void)
{
    /* The last loads read a whole vector, beyond the input. */
    vector float* src = vmalloc(sizeof(input) + sizeof(vector float));
    vector float* dst = vmalloc(sizeof(output));
    unsigned ticks;
    int i, mismatch_count = 0;

    for (i = 0; i < INPUT_COUNT; ++i)
        input[i] = (float)i;
    M7002_datatrans(input, src, sizeof(input));

    TimerStart(0);
    compute_moving_average(src, dst, OUTPUT_COUNT);
    ticks = GetTimerCount(0);

    M7002_datatrans(dst, output, sizeof(output));
    for (i = 0; i < OUTPUT_COUNT; ++i)
        mismatch_count += output[i] != (float)i + 1.5f;
    printf("%d outputs, %d mismatches, %u modeled cycles\n", OUTPUT_COUNT, mismatch_count, 16 * ticks);

    vfree(src);
    vfree(dst);
    return mismatch_count != 0;
}
