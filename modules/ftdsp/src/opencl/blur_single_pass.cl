// SPDX-License-Identifier: Apache-2.0

// A blur of one pass, from the source to the destination. It follows blur_pixels.cl and blur_sweeps.cl.
// Global memory is read and written along rows, and a plane in local memory converts rows to blocks and back.

typedef union
{
    REAL pixels[16 * ITEM_COUNT];
    REAL4 blockRows[4 * GROUP_Y][GROUP_X];
    BlockEdges edges;
} LocalMemory;

#define BLOCK_ROW(memory, i) (memory)->blockRows[4 * get_local_id(1) + i][get_local_id(0)]
#define ROWS_PER_LOAD (GROUP_Y / 4)

//! Returns the position of the first pixel that this work item loads. The others are ROWS_PER_LOAD rows apart.
int2 getFirstPosition(void)
{
    const uint item = get_local_id(1) * GROUP_X + get_local_id(0);
    return (int2)(item % (4 * GROUP_X), item / (4 * GROUP_X));
}

INLINE convertToBlock(const REAL* pixels, __local LocalMemory* memory, REAL4* rows)
{
    FOR_UNROLLED(i, 16) memory->pixels[i * ITEM_COUNT + get_local_id(1) * GROUP_X + get_local_id(0)] = pixels[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_UNROLLED(i, 4) rows[i] = BLOCK_ROW(memory, i);
    barrier(CLK_LOCAL_MEM_FENCE);
}

//! One work-group per tile and channel. The halo is `sweepCount` pixels wide.
TILE_KERNEL void blurSinglePass(INPUTS, REAL gain, OUTPUT, int sweepCount, __global int* foundFlags)
{
    __local LocalMemory memory;
    __local int isTileActive;
    const int halo = sweepCount, channel = get_group_id(2);
    const int2 origin = (int2)(get_group_id(0), get_group_id(1)) * getTileSize(halo) - halo;
    if (get_local_id(0) == 0 && get_local_id(1) == 0)
        isTileActive = 0;

    REAL elements[16], weights[16], weightSum = 0;
    int flags = 0;
    FOR_UNROLLED(i, 16)
    {
        const REAL2 loaded = loadPixel(INPUT_ARGUMENTS, gain, origin + getFirstPosition() + (int2)(0, i * ROWS_PER_LOAD), channel);
        flags |= checkMagnitude(loaded.x);
        elements[i] = loaded.x * SCALE;
        weights[i] = loaded.y;
        weightSum += loaded.y;
    }
    if (flags)
        atomic_or(foundFlags, flags);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (weightSum > 0)
        isTileActive = 1;
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool isActive = isTileActive;
    if (isActive)
    {
        Block block;
        convertToBlock(elements, &memory, block.value);
        convertToBlock(weights, &memory, block.weight);
        sweepBlock(&block, &memory.edges, halo, sweepCount, 0);
        FOR_UNROLLED(i, 4) BLOCK_ROW(&memory, i) = select((REAL4)NAN, block.value[i], block.weight[i] > 0);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    const int2 end = min(halo + getTileSize(halo), size - origin);
    for (int2 offset = halo + getFirstPosition(); offset.x < end.x && offset.y < end.y; offset.y += ROWS_PER_LOAD)
    {
        const REAL value = isActive ? memory.pixels[offset.y * 4 * GROUP_X + offset.x] : NAN;
        const int2 position = origin + offset;
        ELEMENT(dst, position, channel) = isnan(value) ? ELEMENT(src, position, channel) : TO_T(value * INVERSE_SCALE);
    }
}
