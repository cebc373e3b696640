#include "cuda/dense/level1.h"
#include "cuda/primitives/partial_sums.cuh"
#include "cuda/primitives/vectors.cuh"

template <class T> __device__ void rot(const lam_rot_arguments &a)
{
    pdl_wait();
    const Compute<T> c = value_of<T>(a.c), s = value_of<T>(a.s);
    const auto rotate = [&](T &x, T &y) {
        const T old = x;
        x = a.swaps ? y : Element<T>::downcast(c * upcast(old) + s * upcast(y));
        y = a.swaps ? old
                    : Element<T>::downcast(c * upcast(y) - conjugate_if(true, s) * upcast(old));
    };
    FOR_EACH_INDEX (i, a.vectors) {
        Vector<T> x = load_vector(static_cast<Vector<T> *>(a.x.data) + i);
        Vector<T> y = load_vector(static_cast<Vector<T> *>(a.y.data) + i);
        for (int k = 0; k < Vector<T>::size; k++)
            rotate(x.of[k], y.of[k]);
        static_cast<int4 *>(a.x.data)[i] = bit_cast<int4>(x);
        static_cast<int4 *>(a.y.data)[i] = bit_cast<int4>(y);
    }
    const int64_t done = a.vectors * Vector<T>::size;
    FOR_EACH_INDEX (i, a.n - done)
        rotate(at<T>(a.x, done + i, 0), at<T>(a.y, done + i, 0));
}

template <class> __device__ void complex_rotg(const lam_rotg_arguments &a)
{
    if (threadIdx.x != 0)
        return;
    const Widest f = load_number(a.type, a.a);
    const Widest g = load_number(a.type, a.b);
    const double of_f = hypot(f.re, f.im);
    const double length = hypot(of_f, hypot(g.re, g.im));
    const Widest phase = of_f == 0 ? Widest{1, 0} : Widest{f.re / of_f, f.im / of_f};
    const bool is_done = g.re == 0 && g.im == 0;
    store_number(a.real_type, a.c, {is_done ? 1 : of_f / length, 0});
    store_number(a.type, a.s, is_done ? Widest{} : phase * Widest{g.re / length, -g.im / length});
    store_number(a.type, a.a, is_done ? f : Widest{phase.re * length, phase.im * length});
}

template <class T> __device__ void divide(const lam_divide_arguments &a)
{
    if (threadIdx.x == 0)
        *static_cast<T *>(a.result) =
            value_of<T>(a.alpha) * (*static_cast<const T *>(a.a) / *static_cast<const T *>(a.b));
}

// Products of halves are exact in single precision while they stay in its range. Converting each to
// double would take longer than loading it.
template <class T> __device__ double dot_of(int4 x_bits, int4 y_bits)
{
    const auto x = bit_cast<Vector<T>>(x_bits), y = bit_cast<Vector<T>>(y_bits);
    if constexpr (sizeof(T) == 2) {
        float sum = 0;
        for (int k = 0; k < Vector<T>::size; k++)
            sum += upcast(x.of[k]) * upcast(y.of[k]);
        if (std::is_same_v<T, __half> || (fabs(sum) > 0x1p-100F && isfinite(sum)))
            return sum;
    }
    double sum = 0;
    for (int k = 0; k < Vector<T>::size; k++)
        sum += double{upcast(x.of[k])} * upcast(y.of[k]);
    return sum;
}

// For real types. It sums in double, whose range holds the square of any float.
template <class T> __device__ void dot(const lam_dot_arguments &a)
{
    constexpr int steps = 4;
    const int64_t threads = int64_t{gridDim.x} * LAM_BLOCK_THREADS;
    const auto *x = static_cast<const int4 *>(a.x.data), *y = static_cast<const int4 *>(a.y.data);
    pdl_wait();
    double sum = 0;
#pragma unroll 1
    for (int64_t i = blockIdx.x * LAM_BLOCK_THREADS + threadIdx.x; i < a.vectors;
         i += steps * threads) {
        int4 xs[steps] = {}, ys[steps] = {};
        for (int k = 0; k < steps; k++) {
            if (i + k * threads < a.vectors) {
                xs[k] = x[i + k * threads];
                ys[k] = y[i + k * threads];
            }
        }
        for (int k = 0; k < steps; k++)
            sum += dot_of<T>(xs[k], ys[k]);
    }
    const int64_t done = a.vectors * Vector<T>::size;
#pragma unroll 8
    FOR_EACH_INDEX_UNROLLED (i, a.n - done)
        sum += double{upcast(at<T>(a.x, done + i, 0))} * upcast(at<T>(a.y, done + i, 0));
    if (grid_reduce(a.partials, sum))
        store_number(a.result_type, a.result, {a.take_root ? sqrt(sum) : a.start + sum, 0});
}
