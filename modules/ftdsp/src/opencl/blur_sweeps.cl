// SPDX-License-Identifier: Apache-2.0

// The sweeps on a tile and its halo. Each work item keeps a block of 4x4 pixels in registers, and only the blocks'
// edges go through local memory. sweep_kernel.hpp and schedule.hpp explain the arithmetic.
//
// The build defines the work-group's size, GROUP_X by GROUP_Y, and RECURRENCE.

#define JACOBI 0
#define COMPENSATED_CHEBYSHEV 2

#define ITEM_COUNT (GROUP_X * GROUP_Y)
#define TILE_KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))

typedef struct
{
    REAL sourceWeight, stepSize, inactiveFactor;
} SweepCoefficients;

typedef struct
{
    REAL4 value[4], weight[4], source[4], increment[4], carry[4];
} Block;

typedef struct
{
    REAL4 top[ITEM_COUNT], bottom[ITEM_COUNT], left[ITEM_COUNT], right[ITEM_COUNT];
    int hasMaskedBlock; //!< whether any block is next to an invalid pixel
} BlockEdges;

//! The block's rows and the two around them, each also shifted to its pixels' left and right neighbors.
typedef struct
{
    REAL4 left[6], center[6], right[6];
} Neighborhood;

int2 getTileSize(int halo)
{
    return 4 * (int2)(GROUP_X, GROUP_Y) - 2 * halo;
}

//! Returns the block's first pixel, relative to the tile's.
int2 getBlockOffset(int halo)
{
    return 4 * (int2)(get_local_id(0), get_local_id(1)) - halo;
}

//! Returns how many sweeps it takes the block to affect the tile; 0 if it overlaps the tile.
int getDistanceToTile(int halo)
{
    const int2 distances = max(-3 - getBlockOffset(halo), getBlockOffset(halo) + 1 - getTileSize(halo));
    return max(0, max(distances.x, distances.y));
}

//! At the outer edge of the halo, a block replaces its missing neighbor. That error never reaches the tile.
INLINE exchangeEdges(const Block* block, __local BlockEdges* edges, Neighborhood* neighborhood)
{
    const int x = get_local_id(0), y = get_local_id(1), item = y * GROUP_X + x;
    const REAL4* value = block->value;
    edges->top[item] = value[0];
    edges->bottom[item] = value[3];
    edges->left[item] = (REAL4)(value[0].x, value[1].x, value[2].x, value[3].x);
    edges->right[item] = (REAL4)(value[0].w, value[1].w, value[2].w, value[3].w);
    barrier(CLK_LOCAL_MEM_FENCE);

    const int west = item - (x > 0), east = item + (x < GROUP_X - 1);
    const int north = y > 0 ? -GROUP_X : 0, south = y < GROUP_Y - 1 ? GROUP_X : 0;
    const REAL4 l = edges->right[west], r = edges->left[east];
    const REAL left[6] = {edges->right[west + north].w, l.x, l.y, l.z, l.w, edges->right[west + south].x};
    const REAL right[6] = {edges->left[east + north].w, r.x, r.y, r.z, r.w, edges->left[east + south].x};
    neighborhood->center[0] = edges->bottom[item + north];
    neighborhood->center[5] = edges->top[item + south];
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_UNROLLED(i, 4) neighborhood->center[i + 1] = value[i];
    FOR_UNROLLED(i, 6) neighborhood->left[i] = (REAL4)(left[i], neighborhood->center[i].xyz);
    FOR_UNROLLED(i, 6) neighborhood->right[i] = (REAL4)(neighborhood->center[i].yzw, right[i]);
}

REAL4 zeroIfNan(REAL4 tested, REAL4 value)
{
    return select(value, (REAL4)0, isnan(tested));
}

//! Divides the weights by the number of valid pixels in each window, and says whether that is always nine.
INLINE divideByValidCount(Block* block, const Neighborhood* n, bool* isInterior)
{
    REAL4 rowCounts[6];
    FOR_UNROLLED(i, 6) rowCounts[i] = zeroIfNan(n->left[i], 1) + zeroIfNan(n->center[i], 1) + zeroIfNan(n->right[i], 1);
    *isInterior = true;
    FOR_UNROLLED(i, 6) *isInterior &= all(rowCounts[i] == 3);
    if (*isInterior)
        FOR_UNROLLED(i, 4) block->weight[i] *= (REAL)1 / 9;
    else
        FOR_UNROLLED(i, 4) block->weight[i] /= fmax(rowCounts[i] + rowCounts[i + 1] + rowCounts[i + 2], (REAL)1);
}

INLINE computeInteriorLaplacian(const Neighborhood* n, REAL4* laplacian)
{
    REAL4 secondDiffX[6], diffY[5];
    FOR_UNROLLED(i, 6) secondDiffX[i] = (n->right[i] - n->center[i]) - (n->center[i] - n->left[i]);
    FOR_UNROLLED(i, 5) diffY[i] = n->center[i + 1] - n->center[i];
    FOR_UNROLLED(i, 4) laplacian[i] = 3 * (diffY[i + 1] - diffY[i]) + (secondDiffX[i] + secondDiffX[i + 1] + secondDiffX[i + 2]);
}

INLINE computeMaskedLaplacian(const Neighborhood* n, REAL4* laplacian)
{
    FOR_UNROLLED(i, 4)
    {
        const REAL4 center = n->center[i + 1];
        laplacian[i] = 0;
        FOR_UNROLLED(row, 3)
        {
            const REAL4 a = n->left[i + row] - center, b = n->center[i + row] - center, c = n->right[i + row] - center;
            laplacian[i] += zeroIfNan(a, a) + (row == 1 ? (REAL4)0 : zeroIfNan(b, b)) + zeroIfNan(c, c);
        }
    }
}

INLINE updateRow(Block* block, int i, REAL4 laplacian, __global const SweepCoefficients* sweep)
{
#if RECURRENCE == JACOBI
    block->value[i] += block->weight[i] * laplacian;
#else
    block->increment[i] += block->weight[i] * laplacian;
    const REAL4 step = block->increment[i] + sweep->sourceWeight * block->source[i];
#if RECURRENCE == COMPENSATED_CHEBYSHEV
    const REAL4 change = block->carry[i] + sweep->stepSize * step, sum = block->value[i] + change;
    block->carry[i] = change - (sum - block->value[i]);
    block->value[i] = sum;
#else
    block->value[i] += sweep->stepSize * step;
#endif
#endif
}

//! Every work item exchanges edges in all sweeps, and computes the first `requiredSweepCount` of them.
INLINE runSweeps(Block* block, __local BlockEdges* edges, bool isInterior, int requiredSweepCount, int sweepCount,
                 __global const SweepCoefficients* sweeps)
{
    for (int sweep = 0; sweep < sweepCount; ++sweep)
    {
        Neighborhood neighborhood;
        exchangeEdges(block, edges, &neighborhood);
        if (sweep < requiredSweepCount)
        {
            REAL4 laplacian[4];
            if (isInterior)
                computeInteriorLaplacian(&neighborhood, laplacian);
            else
                computeMaskedLaplacian(&neighborhood, laplacian);
            FOR_UNROLLED(i, 4) updateRow(block, i, laplacian[i], sweeps + sweep);
        }
    }
}

INLINE sweepBlock(Block* block, __local BlockEdges* edges, int halo, int sweepCount, __global const SweepCoefficients* sweeps)
{
    // The division takes an exchange of its own: inside the loop, it would slow every sweep on a GPU.
    if (get_local_id(0) == 0 && get_local_id(1) == 0)
        edges->hasMaskedBlock = 0;
    Neighborhood neighborhood;
    exchangeEdges(block, edges, &neighborhood);
    bool isInterior;
    divideByValidCount(block, &neighborhood, &isInterior);
    if (!isInterior)
        edges->hasMaskedBlock = 1;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Most tiles are far from any invalid pixel. The constant arguments remove the branches from their copy of the loop.
    if (!edges->hasMaskedBlock)
        runSweeps(block, edges, true, sweepCount, sweepCount, sweeps);
    else
    {
        // The series also changes the values of pixels with weight 0, which their neighbors read.
        const bool changes = RECURRENCE != JACOBI || any(block->weight[0] + block->weight[1] + block->weight[2] + block->weight[3] > 0);
        runSweeps(block, edges, isInterior, changes ? sweepCount - getDistanceToTile(halo) : 0, sweepCount, sweeps);
    }
}
