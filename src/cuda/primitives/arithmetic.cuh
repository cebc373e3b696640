// What eliminations do with a real or complex number.
#pragma once

#include "cuda/primitives/kernel.h"

template <class T> struct RealOf {
    using Type = T;
};
template <class R> struct RealOf<Complex<R>> {
    using Type = R;
};
template <class T> using Real = typename RealOf<T>::Type;

template <class T> __device__ Real<T> real_part(T value)
{
    if constexpr (is_complex<T>)
        return value.re;
    else
        return value;
}

template <class T> __device__ T from_real(Real<T> value)
{
    if constexpr (is_complex<T>)
        return {value, 0};
    else
        return value;
}

// As LAPACK compares pivots.
template <class T> __device__ Real<T> magnitude(T value)
{
    if constexpr (is_complex<T>)
        return fabs(value.re) + fabs(value.im);
    else
        return fabs(value);
}

template <class T> __device__ T times_real(T value, Real<T> factor)
{
    if constexpr (is_complex<T>)
        return {value.re * factor, value.im * factor};
    else
        return value * factor;
}

// c - a b
template <class T> __device__ T less_product(T c, T a, T b)
{
    if constexpr (is_complex<T>)
        return multiply_add(T{-a.re, -a.im}, b, c);
    else
        return c - a * b;
}
