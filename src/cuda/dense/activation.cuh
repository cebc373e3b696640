// The functions that a fused product applies to each element.
#pragma once

#include "base/gelu.h"
#include "cuda/primitives/elements.cuh"

constexpr double LOG2_E = 1.4426950408889634074;

// Each form is as precise as T needs. Rounding the exponent costs more than their shortcuts do.
template <class T> __device__ float gelu(float x)
{
#if __CUDA_ARCH__ >= 750
    if constexpr (sizeof(T) == 2) {
        float tanh;
        asm("tanh.approx.f32 %0, %1;"
            : "=f"(tanh)
            : "f"(x * (float(-LAM_GELU_LINEAR / 2) + float(-LAM_GELU_CUBIC / 2) * (x * x))));
        return fmaf(x / 2, tanh, x / 2);
    }
#endif
    float power, reciprocal;
    asm("ex2.approx.ftz.f32 %0, %1;"
        : "=f"(power)
        : "f"(x * (float(LAM_GELU_LINEAR * LOG2_E) + float(LAM_GELU_CUBIC * LOG2_E) * (x * x))));
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(1 + power));
    return x * reciprocal;
}

// With the exponential as 2^n P(f) / P(-f), where |f| <= 1/2, one division serves for both. P is a
// rational interpolant's numerator, at Chebyshev's nodes.
template <class T> __device__ double gelu(double x)
{
    constexpr double shifter = 0x1.8p52;        // a sum with it is an integer, in the low word
    constexpr int high_word_of_21 = 0x40350000; // past which 2^n is out of range
    const double slope = LAM_GELU_LINEAR * LOG2_E + LAM_GELU_CUBIC * LOG2_E * (x * x);
    const double shifted = fma(x, slope, shifter);
    const double f = fma(x, slope, shifter - shifted), s = f * f;
    const double even = 1 + s * (0.05338207084645415 + s * 0.00022892633909228074);
    const double odd = 0.34657359027997264 + s * (0.004624788783630829 + s * 5.286665299786202e-06);
    const double scale = __hiloint2double((__double2loint(shifted) + 1023) << 20, 0);
    const double below = fma(-f, odd, even), divisor = fma(scale, fma(f, odd, even), below);
    double guess;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(divisor));
    const double error = fma(-divisor, guess, 1.0), rough = below * guess;
    const int high = __double2hiint(x);
    return x * ((high & INT32_MAX) < high_word_of_21 ? fma(rough, fma(error, error, error), rough)
                : high < 0                           ? 0.0
                                                     : 1.0);
}

// Unlike fmax, it keeps NaN.
template <class R> __device__ R relu(R x)
{
#if __CUDA_ARCH__ >= 800
    if constexpr (std::is_same_v<R, float>) {
        asm("max.NaN.f32 %0, %0, 0f00000000;" : "+f"(x));
        return x;
    }
#endif
    return x < 0 ? 0 : x;
}

template <class T> __device__ Compute<T> activated(int32_t activation, Compute<T> x)
{
    if constexpr (!is_complex<T>) {
        if (activation == LAM_ACTIVATION_GELU)
            return gelu<T>(x);
        if (activation == LAM_ACTIVATION_RELU)
            return relu(x);
    }
    return x;
}
