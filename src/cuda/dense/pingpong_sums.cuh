// A warp's part of a tile, and the steps that add the product of a slab to it.
#pragma once

#include "cuda/dense/pingpong_ring.cuh"
#include "cuda/primitives/mma.cuh"
#include "cuda/primitives/wgmma.cuh"

constexpr int WARP_COLS = 16;

template <class T> struct StripSums : MmaSums<T, LINE<T>, WARP_COLS> {
    static constexpr int count = LINE<T> * WARP_COLS / WARP;
};

// In h and b the four warps of a group multiply together, and go on while that runs.
template <class T, int strips, bool a_by_cols, bool b_by_cols> struct WarpgroupStep {
    float *const sums;

    __device__ explicit WarpgroupStep(StripSums<T> *first) : sums(first->of[0][0]) {}

    __device__ void operator()(int A, int B) const
    {
        wgmma_begin();
        UNROLLED (l, LINE<T> / 16)
            wgmma<T, strips, b_by_cols, a_by_cols>(sums, matrix_descriptor<b_by_cols>(B, 16 * l),
                                                   matrix_descriptor<a_by_cols>(A, 16 * l));
        wgmma_commit();
        wgmma_wait<1>();
    }

    __device__ void finish() const
    {
        wgmma_wait<0>();
        fence_sums<strips * StripSums<T>::count>(sums);
    }
};

// Where a lane finds its operands in a strip of doubles. The swizzle XORs the number of a line into
// that of each 16 bytes. A step takes four values of k that lie in different banks either way.
struct LaneOperands {
    int first[2], next_step; // for the upper and the lower eight rows

    __device__ explicit LaneOperands(bool by_cols)
    {
        const int row = threadIdx.x % WARP / 4,
                  col = threadIdx.x % 2 * 3 + threadIdx.x / 2 % 2 * 12;
        const int line = by_cols ? col : row, place = by_cols ? row : col;
        first[0] = line * LAM_LINE_BYTES + (place * 8 ^ line % 8 * 16);
        next_step = by_cols ? 2 * (LAM_LINE_BYTES + 16) : 16;
        first[1] = first[0] ^ (by_cols ? 64 : 8 * LAM_LINE_BYTES);
    }

    // `i` counts eights of rows from `strip` on.
    __device__ double operator()(int strip, int step, int i) const
    {
        return staged_at<double>(((strip + first[i % 2]) ^ step * next_step) +
                                 i / 2 * LINE<double> * LAM_LINE_BYTES);
    }
};

template <int strips> struct WarpStep {
    StripSums<double> *const sums;
    const LaneOperands in_a, in_b;

    __device__ void operator()(int A, int B) const
    {
        UNROLLED (l, LINE<double> / 4) {
            const double of_b[] = {in_b(B, l, 0), in_b(B, l, 1)};
            UNROLLED (i, 2 * strips)
                mma(reinterpret_cast<double(&)[4]>(sums[i / 2].of[i % 2]), of_b, in_a(A, l, i));
        }
    }

    __device__ void finish() const {}
};
