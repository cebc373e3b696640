// The functions that a fused product applies to each element.
#pragma once

#include "base/gelu.h"
#include "cuda/primitives/elements.cuh"

// Rounding the exponent costs more accuracy than these faster forms do.
__device__ inline float over_one_plus_exp(float x, float exponent)
{
    return __fdividef(x, 1 + __expf(exponent));
}

__device__ inline double over_one_plus_exp(double x, double exponent)
{
    return x / (1 + exp(exponent));
}

template <class R> __device__ R activated(int32_t activation, R x)
{
    if constexpr (!is_complex<R>) {
        if (activation == LAM_ACTIVATION_GELU)
            return over_one_plus_exp(x, x * (R(LAM_GELU_LINEAR) + R(LAM_GELU_CUBIC) * x * x));
        if (activation == LAM_ACTIVATION_RELU && x < 0)
            return 0;
    }
    return x;
}
