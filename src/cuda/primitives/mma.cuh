// A warp's multiply-accumulate on the tensor cores. They do nothing before Ampere.
#pragma once

#include "cuda/primitives/elements.cuh"

// A warp's sums. From its own first row and column on, a lane has `runs` runs of neighbouring rows,
// in each of `cols` columns. The tensor cores multiply the transposes, so that runs go downwards.
template <class T, int height, int width> struct MmaSums {
    static constexpr int run = 2, runs = height / 8, cols = width / 8;
    Compute<T> of[runs][cols][run] = {};

    __device__ static int first_row() { return threadIdx.x % 4 * 2; }
    __device__ static int first_col() { return threadIdx.x % WARP / 4; }
    __device__ static constexpr int row(int i) { return 8 * i; }
    __device__ static constexpr int col(int j) { return 8 * j; }
};

// Four matrices of 8 by 8 halves from shared memory. Each lane names one of their lines.
__device__ inline void load_matrices(unsigned (&words)[4], int line, bool transposes)
{
#define LDMATRIX(trans)                                                                            \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" trans ".shared.b16 {%0,%1,%2,%3}, [%4];"          \
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])                  \
                 : "r"(line))
#if __CUDA_ARCH__ >= 800
    if (transposes)
        LDMATRIX(".trans");
    else
        LDMATRIX("");
#endif
#undef LDMATRIX
}

// 16 by 8 by 16. A word holds two neighbours along k.
template <class T> __device__ void mma(float (&sums)[4], const unsigned (&a)[4], const unsigned *b)
{
#define MMA(type)                                                                                  \
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." type "." type ".f32 "                    \
                 "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"                           \
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                      \
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
#if __CUDA_ARCH__ >= 800
    if constexpr (std::is_same_v<T, __half>)
        MMA("f16");
    else
        MMA("bf16");
#endif
#undef MMA
}

// 8 by 8 by 4.
__device__ inline void mma(double &first, double &second, double a, double b)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                 : "+d"(first), "+d"(second)
                 : "d"(a), "d"(b));
#endif
}

__device__ inline void mma(Widest &first, Widest &second, Widest a, Widest b)
{
    mma(first.re, second.re, a.re, b.re);
    mma(first.im, second.im, a.re, b.im);
    mma(first.re, second.re, a.im, -b.im);
    mma(first.im, second.im, a.im, b.re);
}

// 16 by 8 by 4, which on Hopper is twice as fast as its two halves.
__device__ inline void mma(double (&sums)[4], const double (&a)[2], double b)
{
#if __CUDA_ARCH__ >= 900
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                 "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
                 : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
                 : "d"(a[0]), "d"(a[1]), "d"(b));
#else
    mma(sums[0], sums[1], a[0], b);
    mma(sums[2], sums[3], a[1], b);
#endif
}
