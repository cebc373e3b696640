/* The functions that a fused product applies to each element. */
#pragma once

#include "base/gelu.h"
#include "host/simd/arithmetic.h"

/* 2^n times the Taylor series of the rest. Past the range it gives a number near the range's end.
 */
LAM_INLINE simd exponential(simd x)
{
    enum {
        MANTISSA = IS_DOUBLE ? 52 : 23,
        BIAS = IS_DOUBLE ? 1023 : 127,
        TERMS = IS_DOUBLE ? 13 : 7
    };
    const real most = IS_DOUBLE ? 700 : 86;
    const real shifter = (real)1.5 * (real)(INT64_C(1) << MANTISSA); /* leaves an integer */
    const double ln2_high = 0x1.62e4p-1;
    const double ln2_low = 0x1.7f7d1cf79abcap-20;
    x = blend(x > most, ZEROS + most, blend(x < -most, ZEROS - most, x));
    const simd shifted = x * (real)M_LOG2E + shifter;
    const simd n = shifted - shifter;
    const simd rest = x - n * (real)ln2_high - n * (real)ln2_low;
    simd sum = ZEROS + 1;
    UNROLL
    for (int i = TERMS; i > 0; i--)
        sum = 1 + sum * (rest * ((real)1 / (real)i));
    return sum * (simd)((((simd_mask)shifted + BIAS) & (2 * BIAS + 1)) << MANTISSA);
}

LAM_INLINE simd activated(int32_t activation, simd x)
{
    if (activation == LAM_ACTIVATION_RELU)
        return blend(x < 0, ZEROS, x);
    if (activation != LAM_ACTIVATION_GELU)
        return x;
    const simd power = x * ((real)LAM_GELU_LINEAR + (real)LAM_GELU_CUBIC * x * x);
    return blend(power > (IS_DOUBLE ? 700 : 86), x * 0, x / (1 + exponential(power)));
}
