/* SPDX-License-Identifier: Apache-2.0 */

/* Each intrinsic against scalar C, and the properties of the vector types that real code depends on. */

#include "check.h"
#include "vsip.h"

#include <math.h>
#include <string.h>

static int ints[64];
static short shorts[128];
static float floats[64];
static double doubles[16];
static vector int* am_ints;
static hvector short* am_shorts;
static vector float* am_floats;
static vector int global_vectors[2];

static union
{
    int i[32];
    short s[64];
    float f[32];
    double d[16];
} out;

/* Stores the value to vector memory, fetches it into `out`, and checks each index. */
#define CHECK_VECTOR(value, count, condition)                                                                \
    do                                                                                                       \
    {                                                                                                        \
        __typeof__(value)* copy = vmalloc(sizeof(*copy));                                                    \
        *copy = (value);                                                                                     \
        M7002_datatrans(copy, &out, sizeof(*copy));                                                          \
        vfree(copy);                                                                                         \
        CHECK_EACH(count, condition);                                                                        \
    } while (0)

static void* upload(void* data, int bytes)
{
    void* block = vmalloc(bytes);
    M7002_datatrans(data, block, bytes);
    return block;
}

static int saturate(int value)
{
    return value < -32768 ? -32768 : value > 32767 ? 32767 : value;
}

static void check_types(void)
{
    const vector int listed = {5, 6, 7}, zero = {0};
    M7002_vector unsigned int bits = *am_ints;
    volatile vector signed short halves = bits;
    hvector short* half_pointer = (hvector short*)&halves;

    CHECK(sizeof(hvector short) == 32 && sizeof(vector float) == 64 && sizeof(lvector double) == 128);
    CHECK(strlen("vector float") == 12);
    CHECK_VECTOR(am_ints[1], 16, out.i[i] == ints[16 + i]);
    CHECK_VECTOR(vec_add(listed, zero), 16, out.i[i] == (i < 3 ? 5 + i : 0));
    CHECK_VECTOR(half_pointer[1], 16, out.s[i] == ((short*)ints)[16 + i]);
    CHECK_VECTOR((vector float)bits, 16, out.i[i] == ints[i]);
    global_vectors[1] = bits;
    CHECK_VECTOR(vec_ld(15, global_vectors), 16, out.i[i] == (i == 0 ? 0 : ints[i - 1]));
}

static void check_memory(void)
{
    lvector int pair = vec_ldm2(1, (lvector int*)am_ints);
    CHECK_VECTOR(vec_ld(3, am_ints), 16, out.i[i] == ints[3 + i]);
    CHECK_VECTOR(vec_ld(6, am_shorts), 16, out.s[i] == shorts[6 + i]);
    CHECK_VECTOR(vec_ld(6, (vector short*)am_shorts), 32, out.s[i] == shorts[12 + i]);
    CHECK_VECTOR(pair, 32, out.i[i] == ints[2 + i % 16 * 2 + i / 16]);
    vec_stm16(pair, 0, &pair);
    CHECK_VECTOR(pair, 32, out.i[i] == ints[2 + i]);
    vec_st(am_ints[2], 16, global_vectors);
    CHECK_VECTOR(global_vectors[1], 16, out.i[i] == ints[32 + i]);
}

static void check_integers(void)
{
    vector int a = am_ints[0], b = am_ints[1];
    vector short x = *(vector short*)am_shorts, y = ((vector short*)am_shorts)[1];
    const short *p = shorts, *q = shorts + 32;
    CHECK_VECTOR(vec_svbcast(-9), 16, out.i[i] == -9);
    CHECK_VECTOR(vec_movi(3), 16, out.i[i] == 3);
    CHECK_VECTOR(vec_add(a, b), 16, out.i[i] == ints[i] + ints[16 + i]);
    CHECK_VECTOR(vec_sub(a, b), 16, out.i[i] == ints[16 + i] - ints[i]);
    CHECK_VECTOR(vec_muli(a, b), 16, out.i[i] == ints[i] * ints[16 + i]);
    CHECK_VECTOR(vec_mula(am_shorts[0], am_shorts[1], a), 16, out.i[i] == p[i] * p[16 + i] + ints[i]);
    CHECK_VECTOR(vec_mula(-3, am_shorts[0], a), 16, out.i[i] == -3 * p[i] + ints[i]);
    CHECK_VECTOR(vec_mul(x, y), 32, out.i[i % 2 * 16 + i / 2] == p[i] * q[i]);
    CHECK_VECTOR(vec_cmul16t(x, y), 16, out.i[i] == p[2 * i] * q[2 * i] - p[2 * i + 1] * q[2 * i + 1]);
    CHECK_VECTOR(vec_cmul16t(x, y), 16, out.i[16 + i] == p[2 * i] * q[2 * i + 1] + p[2 * i + 1] * q[2 * i]);
    CHECK_VECTOR(vec_shfar(5, a), 16, out.i[i] == ints[i] >> 5);
    CHECK_VECTOR(vec_shfar(vec_svbcast(2U), a), 16, out.i[i] == ints[i] >> 2);
    CHECK_VECTOR(vec_shfll(5, a), 16, out.i[i] == ints[i] * 32);
    CHECK_VECTOR(vec_shflr(5, a), 16, out.i[i] == (int)((unsigned)ints[i] >> 5));
    CHECK_VECTOR(vec_sbale2(a, b), 32, out.s[i] == saturate(ints[i % 2 * 16 + i / 2]));
    CHECK_VECTOR(vec_bale2(a, b), 32, out.s[i] == (short)ints[i % 2 * 16 + i / 2]);
    CHECK_VECTOR(vec_xor(vec_and(a, b), vec_not(vec_or(a, b))), 16, out.i[i] == ~(ints[i] ^ ints[16 + i]));
    CHECK_VECTOR(vec_sub(vec_min(a, b), vec_max(a, b)), 16, out.i[i] == abs(ints[i] - ints[16 + i]));
    CHECK_VECTOR(vec_abs(a), 16, out.i[i] == abs(ints[i]));
    CHECK_VECTOR(vec_reduc16(vec_svbcast(7), 0, 2), 1, out.i[2] == 7 * 16);
}

static void check_floats(void)
{
    const float factor[] = {2, 4};
    vector float a = am_floats[0], b = am_floats[1], product = vec_muli(a, b);
    lvector double z = *(lvector double*)am_floats, w = vec_svbcast2(*(const double*)factor);
    const float *p = floats, *q = floats + 16;
    CHECK_VECTOR(vec_add(a, b), 16, out.f[i] == p[i] + q[i]);
    CHECK_VECTOR(vec_sub(a, b), 16, out.f[i] == q[i] - p[i]);
    CHECK_VECTOR(product, 16, out.f[i] == p[i] * q[i]);
    CHECK_VECTOR(vec_neg(vec_abs(a)), 16, out.f[i] == -fabsf(p[i]));
    /* These yield the rounding error of the product, which two roundings would make 0. */
    CHECK_VECTOR(vec_mula(a, b, vec_neg(product)), 16, out.f[i] == fmaf(p[i], q[i], -(p[i] * q[i])));
    CHECK_VECTOR(vec_mulb(a, b, product), 16, out.f[i] == fmaf(p[i], q[i], -(p[i] * q[i])) && out.f[0] != 0);
    CHECK_VECTOR(vec_fcreal32(z, w), 16, out.f[i] == 2 * p[i] - 4 * q[i]);
    CHECK_VECTOR(vec_fcimag32(z, w), 16, out.f[i] == 4 * p[i] + 2 * q[i]);
    CHECK_VECTOR(complex_vmov(z), 32, out.f[i] == (i < 16 ? p[i] : -p[i]));
}

static void check_doubles(void)
{
    lvector double* block = upload(doubles, sizeof(doubles));
    lvector double a = vec_ldm2(0, block), b = vec_svbcast2(0.1), result;
    vec_stm16(vec_mula(a, b, vec_muli(a, a)), 0, &result);
    CHECK_VECTOR(result, 16, out.d[i] == fma(doubles[i], 0.1, doubles[i] * doubles[i]));
    vec_stm16(vec_mulb(a, b, vec_sub(a, vec_add(b, b))), 0, &result);
    CHECK_VECTOR(result, 16, out.d[i] == fma(doubles[i], 0.1, -(0.2 - doubles[i])));
}

static void check_shuffles(void)
{
    unsigned char* patterns = (unsigned char*)0x40160000;
    vector short x = *(vector short*)am_shorts, y = ((vector short*)am_shorts)[1];
    for (int i = 0; i < 32; ++i)
    {
        patterns[16 + i % 16] = 31 - 2 * (i % 16);
        patterns[32 + i] = 63 - 2 * i;
    }
    shuff_mode(1);
    CHECK_VECTOR(vec_shufw(0, am_ints[0], am_ints[1]), 16, out.i[i] == ints[31 - 2 * i]);
    shuff_mode(2);
    CHECK_VECTOR(vec_shufh(0, x, y), 32, out.s[i] == shorts[63 - 2 * i]);
}

static void check_lane_mask(void)
{
    vector int variable = vec_svbcast(1);
    vector int* block = upload(ints, 128);
    mov_to_vlr(0x8005);
    variable = vec_add(variable, variable);
    block[0] = variable;
    vec_st(variable, 16, block);
    mov_to_vlr(0xFFFF);
    CHECK_VECTOR(variable, 16, out.i[i] == (0x8005 >> i & 1 ? 2 : 1));
    CHECK_VECTOR(*(lvector int*)block, 32, out.i[i] == (0x8005 >> i % 16 & 1 ? 2 : ints[i]));
}

static void check_scalar_registers(void)
{
    mov_to_svr_v16si(am_ints[0]);
    CHECK(mov_from_svr0() == ints[0] && mov_from_svr15() == ints[15]);
    mov_to_svr_v16sf(am_floats[0]);
    mov_to_svr3(0x40000000);
    CHECK_VECTOR(mov_from_svr_v16sf(), 16, out.f[i] == (i == 3 ? 2 : floats[i]));
}

static void check_library(void)
{
    vector float* block = upload(floats, 128);
    vector float variable = vec_svbcast(5.0f);
    vsip_mfill_f_v(36, block, 19);
    vsip_vsqrt_f_v(block, block, 18);
    vsip_vsdiv_f_v(block, 3, block, 17);
    CHECK_VECTOR(*(lvector int*)block, 32, out.f[i] == (i < 17 ? 2 : i == 17 ? 6 : i == 18 ? 36 : floats[i]));
    vmemcpy(&out, block, 4);
    vmemcpy(&out.f[1], variable, 4);
    CHECK(out.f[0] == 2 && out.f[1] == 5);
}

int main(void)
{
    for (int i = 0; i < 128; ++i)
    {
        shorts[i] = (short)(i * 7919 - 30000);
        ints[i / 2] = (i % 7 - 3) * (i * i * 5 + 11);
        floats[i / 2] = (float)(i - 21) / 7;
        doubles[i / 8] = i / 3.0;
    }
    am_ints = upload(ints, sizeof(ints));
    am_shorts = upload(shorts, sizeof(shorts));
    am_floats = upload(floats, sizeof(floats));

    check_types();
    check_memory();
    check_integers();
    check_floats();
    check_doubles();
    check_shuffles();
    check_lane_mask();
    check_scalar_registers();
    check_library();
    printf("%d checks\n", check_count);
    return 0;
}
