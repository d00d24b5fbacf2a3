/* SPDX-License-Identifier: Apache-2.0 */

/* Prints the modeled cycles per iteration of several loops. */

#include "M7002.h"

#include <stdio.h>

#define ITERATION_COUNT 160

#define TIME_LOOP(name, ...)                                                                                 \
    TimerStart(0);                                                                                           \
    for (int i = 0; i < ITERATION_COUNT; ++i)                                                                \
    {                                                                                                        \
        __VA_ARGS__;                                                                                         \
    }                                                                                                        \
    printf("%s %u\n", name, 16 * GetTimerCount(0) / ITERATION_COUNT)

int main(int argc, char** argv)
{
    vector float* p = vmalloc(64 * ITERATION_COUNT);
    vector float v = vec_svbcast(1.0f);
    hvector short half;

    TIME_LOOP("empty", );
    TIME_LOOP("dependent", *p = vec_muli(vec_muli(*p, v), v));
    TIME_LOOP("independent", v = vec_add(vec_muli(p[0], p[1]), vec_muli(p[2], p[3])));
    TIME_LOOP("one_offset", v = vec_add(vec_ld(i, p), vec_ld(i, p + 1)));
    TIME_LOOP("two_offsets", v = vec_add(vec_ld(i, p), vec_ld(i + 1, p)));
    TIME_LOOP("spill", v = vec_muli(v, v), half = *(hvector short*)&v);
    TIME_LOOP("branch", v = vec_muli(*p, v); if (argc > 0) v = vec_muli(*p, v));
    TIME_LOOP("ddr", argv[0] = 0);
    return 0;
}
