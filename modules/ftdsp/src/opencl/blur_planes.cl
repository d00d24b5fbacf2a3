// SPDX-License-Identifier: Apache-2.0

// What comes before, between and after the passes of a long blur. It follows blur_pixels.cl.

#define ANALYSIS_X 32
#define ANALYSIS_Y 4
#define IN_PLANE(plane, position) planes[((size_t)(plane) * area.w + (position).y - area.y) * area.z + (position).x - area.x]

REAL getChannel(REAL4 values, int channel)
{
    return channel == 0 ? values.x : channel == 1 ? values.y : channel == 2 ? values.z : values.w;
}

//! One work-group per tile. A tile's statistics are its flags, and then -low and high of each channel.
__kernel __attribute__((reqd_work_group_size(ANALYSIS_X, ANALYSIS_Y, 1))) void analyzeTiles(INPUTS, int2 tileSize, __global REAL* statistics)
{
    __local REAL groupMaxima[2 * CHANNELS][ANALYSIS_X * ANALYSIS_Y];
    __local int groupFlags[ANALYSIS_X * ANALYSIS_Y];
    REAL maxima[2 * CHANNELS];
    FOR_UNROLLED(i, 2 * CHANNELS) maxima[i] = -INFINITY;
    int flags = 0;

    const int2 first = (int2)(get_group_id(0), get_group_id(1)) * tileSize, end = min(first + tileSize, size);
    for (int x = first.x + get_local_id(0); x < end.x; x += ANALYSIS_X)
        for (int y = first.y + get_local_id(1); y < end.y; y += ANALYSIS_Y)
        {
            const REAL maskValue = readMask(INPUT_ARGUMENTS, (int2)(x, y));
            const bool isValid = maskValue >= 0;
            flags |= maskValue > 0 ? FLAG_ACTIVE : isValid ? 0 : FLAG_INVALID;
            FOR_UNROLLED(c, CHANNELS)
            {
                const REAL element = ELEMENT(src, (int2)(x, y), c);
                flags |= isValid ? checkMagnitude(element) : 0;
                maxima[2 * c] = fmax(maxima[2 * c], isValid ? -element : -INFINITY);
                maxima[2 * c + 1] = fmax(maxima[2 * c + 1], isValid ? element : -INFINITY);
            }
        }

    const int item = get_local_id(1) * ANALYSIS_X + get_local_id(0);
    groupFlags[item] = flags;
    FOR_UNROLLED(i, 2 * CHANNELS) groupMaxima[i][item] = maxima[i];
    for (int distance = ANALYSIS_X * ANALYSIS_Y / 2; distance > 0; distance /= 2)
    {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < distance)
        {
            groupFlags[item] |= groupFlags[item + distance];
            FOR_UNROLLED(i, 2 * CHANNELS) groupMaxima[i][item] = fmax(groupMaxima[i][item], groupMaxima[i][item + distance]);
        }
    }
    if (item == 0)
    {
        statistics += (get_group_id(1) * get_num_groups(0) + get_group_id(0)) * (1 + 2 * CHANNELS);
        statistics[0] = groupFlags[0];
        FOR_UNROLLED(i, 2 * CHANNELS) statistics[1 + i] = groupMaxima[i][0];
    }
}

//! One work item per pixel of the area.
__kernel void initializePlanes(INPUTS, REAL gain, REAL4 origins, PLANES)
{
    const int2 position = area.xy + (int2)(get_global_id(0), get_global_id(1));
    if (any(position >= area.xy + area.zw))
        return;
    for (int c = 0; c < CHANNELS; ++c)
    {
        const REAL2 loaded = loadPixel(INPUT_ARGUMENTS, gain, position, c);
        IN_PLANE(0, position) = loaded.y;
        IN_PLANE(SOURCE_PLANE(c), position) = loaded.x * SCALE - getChannel(origins, c) * SCALE;
    }
}

//! One work item per pixel of the area. Copies the state at each edge of the image to the opposite margin.
__kernel void renewMargins(PLANES, int2 size, int copy)
{
    const int2 position = area.xy + (int2)(get_global_id(0), get_global_id(1));
    if (any(position >= area.xy + area.zw) || all(position >= 0 && position < size))
        return;
    const int2 inside = wrapPosition(position, size);
    for (int c = 0; c < CHANNELS; ++c)
        for (int plane = VALUE_PLANE(c, copy); plane < SOURCE_PLANE(c + 1); plane += 2)
            IN_PLANE(plane, position) = IN_PLANE(plane, inside);
}

//! One work item per pixel of the image. storeResult() of conversion_kernels.hpp does the same.
__kernel void writeOutput(INPUT(src), int2 size, OUTPUT, REAL4 origins, REAL4 lows, REAL4 highs, PLANES, int copy)
{
    const int2 position = (int2)(get_global_id(0), get_global_id(1));
    if (any(position >= size))
        return;
    const bool isActive = all(position >= area.xy && position < area.xy + area.zw) && IN_PLANE(0, position) > 0;
    for (int c = 0; c < CHANNELS; ++c)
    {
        T element = ELEMENT(src, position, c);
        if (isActive)
        {
            const REAL origin = getChannel(origins, c);
            const REAL result = clamp(fma(IN_PLANE(VALUE_PLANE(c, copy), position), INVERSE_SCALE, origin), getChannel(lows, c), getChannel(highs, c));
            if (fabs(result - element) >= fabs(element - origin) * MIN_RELATIVE_CHANGE)
                element = TO_T(result);
        }
        ELEMENT(dst, position, c) = element;
    }
}
