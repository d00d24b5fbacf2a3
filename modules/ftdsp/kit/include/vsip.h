/* SPDX-License-Identifier: Apache-2.0 */

#ifndef OPENCV_FTDSP_KIT_VSIP_H
#define OPENCV_FTDSP_KIT_VSIP_H

/* The library routines that public code calls. Each works on `count` floats in vector memory. */

#ifdef __cplusplus
extern "C"
{
#endif

    void vsip_mfill_f_v(float value, void* dst, int count);
    void vsip_vsqrt_f_v(const void* src, void* dst, int count);
    void vsip_vsdiv_f_v(const void* src, float divisor, void* dst, int count);

#ifdef __cplusplus
}
#endif

#endif
