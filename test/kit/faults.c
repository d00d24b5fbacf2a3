/* SPDX-License-Identifier: Apache-2.0 */

/* Runs the case whose line number is the argument. Each case names the diagnostic that it must cause. */

#include "M7002.h"

#include <stdio.h>
#include <stdlib.h>

#define CASE(diagnostic, ...)                                                                                \
    if (line == __LINE__)                                                                                    \
    __VA_ARGS__

int main(int argc, char** argv)
{
    const int line = atoi(argv[argc - 1]);
    vector int *block = vmalloc(64), *next = vmalloc(64), *top = (vector int*)0x40080000;
    vector int v = vec_svbcast(1);
    int ddr[32] = {0};

    /* clang-format off */
    CASE("warning: over-read: vector load of 64 bytes at 0x40010004, of which 60", for (int i = 0; i < 3; ++i) v = vec_ld(1, block));
    CASE("warning: over-read: vector load", v = (vfree(next), *next));
    CASE("warning: misaligned vector access: the chip rounds address 0x40010002", vec_ld(1, (hvector short*)block));
    CASE("warning: truncated DMA: the chip copies only 4 of 7 bytes", M7002_datatrans(ddr, block, 7));
    CASE("warning: scalar access to vector memory", ddr[0] = *(int*)block);
    CASE("error: out-of-range vector store of 64 bytes at 0x40010040, of which 0", block[1] = v);
    CASE("error: out-of-range vector store", vec_st(v, 1000, &v));
    CASE("error: out-of-range vector load: address 0x40080000 is not in vector memory", v = *top);
    CASE("error: out-of-range vector load: 64 bytes at 0x4007fffc", v = vec_ld(-1, top));
    CASE("error: out-of-range vector load", v = *(vector int*)ddr);
    CASE("error: misaligned vector store: address 0x40010002", *(vector int*)((char*)block + 2) = v);
    CASE("error: DMA race: vector load at 0x40010000", v = (dma_start(ddr, block, 1, 16, 0, 0), *block));
    CASE("error: DMA race: scalar load", ddr[31] = (dma_start(block, ddr, 1, 16, 0, 0), ddr[15]));
    CASE("error: out-of-range DMA write of 68 bytes", M7002_datatrans(ddr, block, 68));
    CASE("error: out-of-range DMA: 64 bytes at 0x40107fe0 are not in scalar memory", M7002_datatrans(ddr, (void*)0x40107FE0, 64));
    CASE("error: out-of-range DMA: 64 bytes at 0x0 are not in the program's memory", M7002_datatrans(block, NULL, 64));
    CASE("error: DMA of 0 words", M7002_datatrans(ddr, block, 0));
    CASE("error: out-of-range scalar store", *(int*)0x40108000 = 0);
    CASE("error: the program polls for DMA completion", ddr[0] = *(int*)0x401BFFD0);
    CASE("error: out of vector memory: vmalloc requested 524288 bytes", vmalloc(524288));
    CASE("error: vfree of 0x40010004", vfree((int*)block + 1));
    CASE("error: shuff_mode is 32", shuff_mode(32));
    CASE("error: vec_reduc16 with mode 1", vec_reduc16(v, 1, 0));
    CASE("error: timer is 2", TimerStart(2));
    /* clang-format on */
    puts("completed");
    return 0;
}
