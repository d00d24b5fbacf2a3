/* SPDX-License-Identifier: Apache-2.0 */

#include "c6x-c.h"
#include "moving_average.h"

#define LANE_COUNT 16

void compute_moving_average(vector float* src, vector float* dst, int count)
{
    const vector float weight = vec_svbcast(1.0f / WINDOW_SIZE);
    int remaining;
    for (remaining = count; remaining > 0; remaining -= LANE_COUNT, ++src, ++dst)
    {
        /* An offset counts words. Constant offsets need no address arithmetic. */
        const vector float sum =
            vec_add(vec_add(vec_ld(0, src), vec_ld(1, src)), vec_add(vec_ld(2, src), vec_ld(3, src)));
        if (remaining < LANE_COUNT)
            mov_to_vlr((1 << remaining) - 1);
        *dst = vec_muli(sum, weight);
    }
    mov_to_vlr(0xFFFF);
}
