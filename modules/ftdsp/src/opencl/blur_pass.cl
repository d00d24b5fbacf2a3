// SPDX-License-Identifier: Apache-2.0

// One pass of a long blur, from planes to planes. It follows blur_sweeps.cl.

//! One work-group per tile and channel. `halo` and the area's x and width are multiples of 4.
TILE_KERNEL void runPass(PLANES, int passIndex, int halo, int2 firstTile, int tileColumnCount, __global const REAL* statistics,
                         int statisticsPerTile, int firstSweep, int sweepCount, __global const SweepCoefficients* sweeps)
{
    __local BlockEdges edges;
    const int2 tile = firstTile + (int2)(get_group_id(0), get_group_id(1));
    if (((int)statistics[(tile.y * tileColumnCount + tile.x) * statisticsPerTile] & FLAG_ACTIVE) == 0)
        return;

    const int2 position = tile * getTileSize(halo) + getBlockOffset(halo) - area.xy;
    const int rowCount = position.x >= 0 && position.x < area.z && position.y >= 0 ? area.w - position.y : 0;
    const int stride = area.z / 4, channel = get_group_id(2), copy = passIndex % 2;
    const size_t planeSize = (size_t)area.w * stride;
    __global REAL4* first = (__global REAL4*)planes + ((long)position.y * stride + position.x / 4);
#define BLOCK_ROW(plane, i) first[(plane) * planeSize + i * stride]

    // No pass writes an inactive tile, so a pixel with weight 0 takes its value from the source.
    Block block;
    const REAL inactiveFactor = sweeps[firstSweep].inactiveFactor;
    FOR_UNROLLED(i, 4)
    {
        const bool isInside = i < rowCount, resumes = isInside && passIndex > 0;
        block.weight[i] = isInside ? BLOCK_ROW(0, i) : 0;
        block.source[i] = isInside ? BLOCK_ROW(SOURCE_PLANE(channel), i) : NAN;
        block.value[i] = resumes ? BLOCK_ROW(VALUE_PLANE(channel, copy), i) : block.source[i] * inactiveFactor;
        block.increment[i] = RECURRENCE != JACOBI && resumes ? BLOCK_ROW(INCREMENT_PLANE(channel, copy), i) : 0;
        block.carry[i] = 0;
    }
    FOR_UNROLLED(i, 4)
    {
        block.value[i] = select(block.source[i] * inactiveFactor, block.value[i], block.weight[i] > 0);
        block.increment[i] = select((REAL4)0, block.increment[i], block.weight[i] > 0);
    }

    sweepBlock(&block, &edges, halo, sweepCount, sweeps + firstSweep);

    const int storedRowCount = getDistanceToTile(halo) == 0 ? rowCount : 0;
    FOR_UNROLLED(i, 4)
    {
        if (i < storedRowCount)
            BLOCK_ROW(VALUE_PLANE(channel, 1 - copy), i) = block.value[i];
        if (RECURRENCE != JACOBI && i < storedRowCount)
            BLOCK_ROW(INCREMENT_PLANE(channel, 1 - copy), i) = block.increment[i];
    }
}
