// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_TEST_VENDOR_HAL_HPP
#define OPENCV_FTDSP_TEST_VENDOR_HAL_HPP

// A vendor's HAL for the tests. It takes only images of kVendorWidth x 1 pixels, and writes a marker to them.

#include "opencv2/core/hal/interface.h"

constexpr int kVendorWidth = 7919;
constexpr unsigned char kVendorMarker = 42;

inline int writeVendorMarker(unsigned char* dst, int width, int height)
{
    if (width != kVendorWidth || height != 1)
        return CV_HAL_ERROR_NOT_IMPLEMENTED;
    dst[0] = kVendorMarker;
    return CV_HAL_ERROR_OK;
}

template <class... Ignored>
int runMarkerHook(const unsigned char*, size_t, unsigned char* dst, size_t, int width, int height,
                  const Ignored&...)
{
    return writeVendorMarker(dst, width, height);
}

// Real HALs define both object-like and function-like macros.
#undef cv_hal_sobel
#define cv_hal_sobel runMarkerHook
#undef cv_hal_canny
#define cv_hal_canny(src, srcStep, dst, dstStep, width, height, cn, low, high, ksize, l2)                    \
    runMarkerHook(src, srcStep, dst, dstStep, width, height, cn, low, high, ksize, l2)
#undef cv_hal_maskAwareBlur
#define cv_hal_maskAwareBlur runMarkerHook

#endif
