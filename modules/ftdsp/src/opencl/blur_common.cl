// SPDX-License-Identifier: Apache-2.0

// Starts each of the blur's programs. The build defines REAL, the type of the sweeps, as float or double.
// An invalid pixel, like a position outside the image, has the value NaN and the weight 0.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define REAL2 JOIN(REAL, 2)
#define REAL4 JOIN(REAL, 4)

#define FOR_UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < count; ++i)
#define INLINE __attribute__((always_inline)) void

// PixelFlag of opencl/driver.cpp.
#define FLAG_ACTIVE 1
#define FLAG_INVALID 2
#define FLAG_OUT_OF_RANGE 4
#define FLAG_TINY 8

// The planes cover `area` (x, y, width, height) of the image. Plane 0 holds gain * mask^2, and the planes of each
// channel follow. Tiles read their neighbors' values and increments, so a pass reads one copy and writes the other.
#define PLANES __global REAL *planes, int4 area, int planesPerChannel
#define SOURCE_PLANE(channel) (1 + (channel) * planesPerChannel)
#define VALUE_PLANE(channel, copy) (SOURCE_PLANE(channel) + 1 + (copy))
#define INCREMENT_PLANE(channel, copy) (SOURCE_PLANE(channel) + 3 + (copy))
