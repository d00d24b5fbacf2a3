/* SPDX-License-Identifier: Apache-2.0 */

#ifndef OPENCV_FTDSP_KIT_C6X_C_H
#define OPENCV_FTDSP_KIT_C6X_C_H

/* The vector types and intrinsics. They are built into the vendor's compiler, so m7002-cc includes this file
in every source. It rewrites each qualified type, such as `hvector signed short`, to one of the names below.
*/

#ifdef __cplusplus
extern "C++"
{
#include "m7002_intrinsics.hpp"
}
#define M7002_DEFINE_TYPE(name, Element, bytes) typedef cv::ftdsp::kit::Vector<Element, bytes> name
#else
/* A file that is compiled as C only points to vectors. The const member makes an assignment an error. */
#define M7002_DEFINE_TYPE(name, Element, bytes)                                                              \
    typedef struct                                                                                           \
    {                                                                                                        \
        const Element m7002_elements[(bytes) / sizeof(Element)];                                             \
    } name
#endif

M7002_DEFINE_TYPE(m7002_vector_short, short, 64);
M7002_DEFINE_TYPE(m7002_vector_unsigned_short, unsigned short, 64);
M7002_DEFINE_TYPE(m7002_vector_int, int, 64);
M7002_DEFINE_TYPE(m7002_vector_unsigned_int, unsigned, 64);
M7002_DEFINE_TYPE(m7002_vector_float, float, 64);
M7002_DEFINE_TYPE(m7002_hvector_short, short, 32);
M7002_DEFINE_TYPE(m7002_hvector_unsigned_short, unsigned short, 32);
M7002_DEFINE_TYPE(m7002_lvector_int, int, 128);
M7002_DEFINE_TYPE(m7002_lvector_unsigned_int, unsigned, 128);
M7002_DEFINE_TYPE(m7002_lvector_double, double, 128);

#undef M7002_DEFINE_TYPE

#endif
