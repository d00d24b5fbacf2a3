// SPDX-License-Identifier: Apache-2.0

// Reads the caller's pixels. The build defines:
//   CHANNELS, T and TO_T         the channel count, the element type, and the conversion that rounds to it
//   MASK_T and VALID_SIZE        the mask's element type and the element size of `valid`, if those images exist
//   WRAP                         1 if opposite edges are joined
//   FLUSHES_PIXELS               1 if the device would flush a denormal T to zero
//   SCALE_EXPONENT, LIMIT_EXPONENT and MIN_RELATIVE_CHANGE   the constants of scaling.hpp

#define SCALE ldexp((REAL)1, SCALE_EXPONENT)
#define INVERSE_SCALE ldexp((REAL)1, -SCALE_EXPONENT)

#define INPUT(name) __global const uchar *name, int name##Step, int name##Offset
#define ROW(Type, name, y) ((__global Type*)(name + ((y) * name##Step + name##Offset)))
#define ELEMENT(name, position, channel) ROW(T, name, (position).y)[(position).x * CHANNELS + channel]
#define INPUTS INPUT(src), INPUT(mask), INPUT(valid), int2 size
#define INPUT_ARGUMENTS src, srcStep, srcOffset, mask, maskStep, maskOffset, valid, validStep, validOffset, size
#define OUTPUT __global uchar *dst, int dstStep, int dstOffset

int2 wrapPosition(int2 position, int2 size)
{
    return (position % size + size) % size;
}

//! Returns the mask clamped to [0, 1], or -1 for an invalid pixel. The position is inside the image.
REAL readMask(INPUTS, int2 position)
{
    bool isValid = true;
    for (int c = 0; c < CHANNELS; ++c)
        isValid &= isfinite((REAL)ELEMENT(src, position, c));
    // Comparing bits accepts a denormal on a device that flushes it, and rejects NaN.
#if VALID_SIZE == 1
    isValid &= ROW(uchar, valid, position.y)[position.x] != 0;
#elif VALID_SIZE == 4
    isValid &= (ROW(uint, valid, position.y)[position.x] & 0x7FFFFFFFU) - 1 < 0x7F800000U;
#elif VALID_SIZE == 8
    isValid &= fabs(ROW(double, valid, position.y)[position.x]) > 0;
#endif
#ifdef MASK_T
    const REAL value = ROW(MASK_T, mask, position.y)[position.x];
#else
    const REAL value = 1;
#endif
    return isValid ? (value > 0 ? min(value, (REAL)1) : 0) : -1;
}

//! Returns FLAG_OUT_OF_RANGE, FLAG_TINY or 0 for an element of a valid pixel.
int checkMagnitude(REAL element)
{
#if FLUSHES_PIXELS
    if ((as_uint(element) & 0x7FFFFFFFU) - 1 < as_uint(0x1p-96f))
        return FLAG_TINY;
#endif
    return fabs(element) >= ldexp((REAL)1, LIMIT_EXPONENT) ? FLAG_OUT_OF_RANGE : 0;
}

//! Returns the element, or NaN, and gain * mask^2. It has no branch, so that a work item's loads overlap.
REAL2 loadPixel(INPUTS, REAL gain, int2 position, int channel)
{
    const int2 inside = WRAP ? wrapPosition(position, size) : clamp(position, (int2)0, size - 1);
    const REAL maskValue = readMask(INPUT_ARGUMENTS, inside), element = ELEMENT(src, inside, channel);
    const bool isValid = (maskValue >= 0) & (WRAP | ((position.x == inside.x) & (position.y == inside.y)));
    return (REAL2)(isValid ? element : NAN, isValid ? maskValue * maskValue * gain : 0);
}
