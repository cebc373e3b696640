// A tile of a product of two matrices in shared memory: a thread's, or a warp's on the tensor
// cores. `add` takes every `shares`-th step along k, from step `share` on.
#pragma once

#include "cuda/dense/batched_gemm.h"
#include "cuda/primitives/mma.cuh"
#include "cuda/primitives/stage.cuh"

__device__ inline void keep_in_register(int &value)
{
    asm volatile("" : "+r"(value));
}

template <class T, int height, int width> struct ThreadTile {
    static constexpr int threads = 1;
    int rows[height], cols[width];
    Compute<T> sums[height][width] = {};

    __device__ ThreadTile(const lam_staged_product &a, int tile_row, int tile_col)
    {
        UNROLLED (i, height)
            rows[i] = spread(tile_row, i, a.tiles_down.value, a.m);
        UNROLLED (j, width)
            cols[j] = spread(tile_col, j, a.tiles_across, a.n);
    }

    template <bool conjugates_b>
    __device__ void add(Matrix<T> A, Matrix<T> B, int length, int share, int shares)
    {
        int left[height], right[width];
        UNROLLED (i, height)
            left[i] = A.address_of(rows[i], 0);
        UNROLLED (j, width)
            right[j] = B.address_of(0, cols[j]);
        // Short of registers, the compiler would work these out from the ops in every step.
        if constexpr (is_complex<T>) {
            keep_in_register(A.col_step);
            keep_in_register(B.row_step);
            UNROLLED (i, height)
                keep_in_register(left[i]);
            UNROLLED (j, width)
                keep_in_register(right[j]);
        }
#pragma unroll(is_complex<T> ? 1 : 2) // more would spill
        for (int k = share; k < length; k += shares) {
            Compute<T> of_a[height];
            UNROLLED (i, height)
                of_a[i] = upcast(staged_at<T>(left[i] + k * A.col_step));
            UNROLLED (j, width) {
                const auto b =
                    conjugate_if(conjugates_b, upcast(staged_at<T>(right[j] + k * B.row_step)));
                UNROLLED (i, height)
                    sums[i][j] = multiply_add(of_a[i], b, sums[i][j]);
            }
        }
    }

    template <class OfRow> __device__ void scale_and_add(Compute<T> factor, OfRow of_row)
    {
        UNROLLED (i, height) {
            const Compute<T> added = of_row(rows[i]);
            UNROLLED (j, width)
                sums[i][j] = factor * sums[i][j] + added;
        }
    }

    // A row or column that repeats comes twice.
    template <class Body> __device__ void each(Body body)
    {
#pragma unroll
        for (int place = 0; place < height * width; place++)
            body(sums[place % height][place / height], rows[place % height], cols[place / height],
                 true);
    }
};

// The tensor cores would round single precision.
template <class T>
constexpr bool has_warp_tiles = !std::is_same_v<T, float> && !std::is_same_v<T, Complex<float>>;

// The items may have any size and alignment, so the fragments are gathered element by element.
template <class T> struct WarpTile {
    static constexpr int threads = WARP;
    const int group = threadIdx.x % WARP / 4, member = threadIdx.x % 4;
    const int first_row, first_col, m, n;
    Compute<T> sums[2][4] = {};

    __device__ WarpTile(const lam_staged_product &a, int tile_row, int tile_col)
        : first_row(tile_row * LAM_MMA_TILE), first_col(tile_col * LAM_MMA_TILE), m(a.m), n(a.n)
    {
    }

    template <bool conjugates_b>
    __device__ void add(Matrix<T> A, Matrix<T> B, int length, int share, int shares)
    {
        constexpr int depth = sizeof(T) == 2 ? 16 : 4;
        int left[2], right[2];
        UNROLLED (i, 2) {
            left[i] = A.address_of(min(first_row + group + 8 * i, m - 1), 0);
            right[i] = B.address_of(0, min(first_col + group + 8 * i, n - 1));
        }
        const auto element = [&](int first, int step, int k) {
            using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, T>;
            Bits value{};
            if (k < length)
                value = staged_at<Bits>(first + k * step);
            return value;
        };
#pragma unroll(sizeof(T) == 8 ? 2 : 1)
        for (int k = share * depth; k < length; k += shares * depth) {
            if constexpr (sizeof(T) == 2) {
                const auto word = [&](int first, int step, int half) {
                    const int l = k + 2 * member + 8 * half;
                    return __byte_perm(element(first, step, l), element(first, step, l + 1),
                                       0x5410);
                };
                unsigned of_a[4], of_b[4];
                UNROLLED (i, 4) {
                    of_a[i] = word(left[i % 2], A.col_step, i / 2);
                    of_b[i] = word(right[i / 2], B.row_step, i % 2);
                }
                mma<T>(sums[0], of_a, of_b);
                mma<T>(sums[1], of_a, of_b + 2);
            } else {
                T of_a[2], of_b[2];
                UNROLLED (i, 2) {
                    of_a[i] = element(left[i], A.col_step, k + member);
                    of_b[i] = conjugate_if(conjugates_b, element(right[i], B.row_step, k + member));
                }
                UNROLLED (i, 4)
                    if (first_row + i % 2 * 8 < m && first_col + i / 2 * 8 < n)
                        mma(sums[i / 2][i % 2 * 2], sums[i / 2][i % 2 * 2 + 1], of_a[i % 2],
                            of_b[i / 2]);
            }
        }
    }

    template <class OfRow> __device__ void scale_and_add(Compute<T> factor, OfRow of_row)
    {
        const Compute<T> added[] = {of_row(first_row + group), of_row(first_row + group + 8)};
        UNROLLED (i, 8)
            sums[i / 4][i % 4] = factor * sums[i / 4][i % 4] + added[i % 4 / 2];
    }

    template <class Body> __device__ void each(Body body)
    {
#pragma unroll
        for (int i = 0; i < 8; i++) {
            const int row = first_row + group + i % 4 / 2 * 8;
            const int col = first_col + 2 * member + i % 2 + i / 4 * 8;
            body(sums[i / 4][i % 4], row, col, row < m && col < n);
        }
    }
};

template <class Type> struct Tag {
    using Tile = Type;
};

// Calls `body` with the product's kind of tile, and with whether to conjugate B. conj(a) b is the
// conjugate of a conj(b), so A never needs it in the loop.
template <class T, class Thread, class Body>
__device__ void with_tiling(const lam_staged_product &a, Body body)
{
    const auto with_conjugation = [&](auto tag) {
        if constexpr (is_complex<T>)
            if ((a.op_a == LAM_OP_C) != (a.op_b == LAM_OP_C))
                return body(tag, std::true_type{});
        body(tag, std::false_type{});
    };
    if (a.tiling == LAM_ELEMENT_TILES)
        with_conjugation(Tag<ThreadTile<T, 1, 1>>{});
    else if (a.tiling == LAM_THREAD_TILES)
        with_conjugation(Tag<Thread>{});
    else if constexpr (has_warp_tiles<T>)
        with_conjugation(Tag<WarpTile<T>>{});
}
