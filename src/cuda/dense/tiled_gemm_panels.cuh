// A block's rows of a factor, which asynchronous copies bring to shared memory a slab of k at a
// time. Whatever lies outside the matrix arrives as zero.
#pragma once

#include "cuda/dense/tiled_gemm.h"
#include "cuda/primitives/shared.cuh"
#include "cuda/primitives/vectors.cuh"

// It has predicates in place of branches, so that it can be scheduled among the multiplications.
template <int bytes, bool is_cached = true>
__device__ void copy_async(bool wanted, int to, const void *from, bool is_inside)
{
#define CP_ASYNC(level)                                                                            \
    asm volatile("{.reg .pred wanted, outside; setp.ne.s32 wanted, %0, 0;"                         \
                 "setp.eq.s32 outside, %4, 0;"                                                     \
                 "@wanted cp.async." level ".shared.global.L2::128B [%1], [%2], %3, outside;}"     \
                 :                                                                                 \
                 : "r"(int{wanted}), "r"(to), "l"(from), "n"(bytes), "r"(int{is_inside}))
    if constexpr (is_cached)
        CP_ASYNC("ca");
    else
        CP_ASYNC("cg");
#undef CP_ASYNC
}

template <class T>
__device__ const T *element_of(const lam_gemm_factor &M, const T *item, int row, int col)
{
    return item + int64_t{row} * M.row_stride + int64_t{col} * M.col_stride;
}

// For outer products a slab is stored by columns, whatever the matrix's orientation.
template <class T, int rows, int depth, int line_bytes> struct ColumnPanel {
    static constexpr int pitch = line_bytes;
    // The block copies so many elements at once, which are whole sectors in either orientation.
    static constexpr int pass_cols = 32 / sizeof(T), pass_rows = LAM_BLOCK_THREADS / pass_cols;
    static constexpr int size = Vector<T>::size, vector_cols = LAM_BLOCK_THREADS * size / rows;
    const lam_gemm_factor &M;
    const bool by_cols = M.row_stride == 1, by_vectors = by_cols && M.is_aligned;
    const T *from;
    int row = threadIdx.x / pass_cols, col = threadIdx.x % pass_cols, rows_left;

    __device__ explicit ColumnPanel(const lam_gemm_factor &matrix) : M(matrix)
    {
        const int run = threadIdx.x / pass_rows;
        if (by_vectors)
            row = threadIdx.x * size % rows, col = threadIdx.x * size / rows;
        else if (by_cols)
            row = threadIdx.x % pass_rows, col = run / 2 + run % 2 * (pass_cols / 2);
    }

    __device__ void start(const T *item, int first_row)
    {
        from = element_of(M, item, first_row + row, col);
        rows_left = M.rows - first_row - row;
    }

    __device__ void fetch_next(int slab, int cols_left)
    {
        const int to = slab + col * pitch + row * sizeof(T);
        const auto by_elements = [&](auto source) {
            UNROLLED (j, depth / pass_cols) {
                const int count = col + j * pass_cols < cols_left ? rows_left : 0;
                UNROLLED (i, rows / pass_rows)
                    copy_async<sizeof(T)>(
                        true, to + j * pass_cols * pitch + i * pass_rows * sizeof(T),
                        source(i * pass_rows, j * pass_cols), i * pass_rows < count);
            }
        };
        if (by_vectors)
            UNROLLED (j, depth / vector_cols)
                copy_async<16, false>(true, to + j * vector_cols * pitch,
                                      advanced(from, j * vector_cols, M.col_stride),
                                      rows_left > 0 && col + j * vector_cols < cols_left);
        else if (by_cols)
            by_elements([&](int i, int j) { return advanced(from, j, M.col_stride) + i; });
        else
            by_elements([&](int i, int j) { return advanced(from, i, M.row_stride) + j; });
        from = advanced(from, depth, M.col_stride);
    }
};

// For the tensor cores a slab is a stack of squares, whose lines are the matrix's contiguous ones.
// A thread copies `unit` bytes at once.
template <class T, int rows, int side, int line_bytes, int unit> struct SquarePanel {
    static constexpr int pitch = line_bytes, size = (unit < 4 ? 4 : unit) / sizeof(T);
    static constexpr int pass_lines = LAM_BLOCK_THREADS * size / side;
    const lam_gemm_factor &M;
    const bool by_cols = M.row_stride == 1;
    const int line = threadIdx.x * size / side, place = threadIdx.x * size % side;
    const T *from;
    int rows_left;

    __device__ explicit SquarePanel(const lam_gemm_factor &matrix) : M(matrix) {}

    __device__ int offset_of(int row, int col) const
    {
        constexpr int bytes = sizeof(T);
        return row / side * side * pitch +
               (by_cols ? col * pitch + row % side * bytes : row % side * pitch + col * bytes);
    }

    __device__ void start(const T *item, int first_row)
    {
        const int row = first_row + (by_cols ? place : line);
        from = element_of(M, item, row, by_cols ? line : place);
        rows_left = M.rows - row;
    }

    // No asynchronous copy is as small as a half. All the loads go out before the first store.
    __device__ void load_halves(int slab, int cols_left, int ld) const
    {
        static_assert(rows == side);
        const int length = by_cols ? rows_left : cols_left - place;
        const int lines = length <= 0 ? 0 : by_cols ? cols_left - line : rows_left;
        const int lines_of_second = length > 1 ? lines : 0;
        unsigned pairs[side / pass_lines][2];
        UNROLLED (j, side / pass_lines) {
            const auto *pair =
                reinterpret_cast<const uint16_t *>(advanced(from, j * pass_lines, ld));
            pairs[j][0] = load_if(j * pass_lines < lines, pair);
            pairs[j][1] = load_if(j * pass_lines < lines_of_second, pair + 1);
        }
        UNROLLED (j, side / pass_lines)
            staged_at<unsigned>(slab + (j * pass_lines + line) * pitch + place * sizeof(T)) =
                pairs[j][0] | pairs[j][1] << 16;
    }

    __device__ void copy_units(int slab, int cols_left, int ld) const
    {
        const bool wanted = sizeof(T) == 2 || cols_left > 0; // in half, the caller has asked
        UNROLLED (j, side / pass_lines) {
            const int step = j * pass_lines;
            const int count = (by_cols ? line + step : place) >= cols_left ? 0
                              : by_cols                                    ? rows_left
                                                                           : rows_left - step;
            const T *first = j ? advanced(from, step, ld) : from;
            UNROLLED (i, rows / side) {
                const int to = slab + (i * side + step + line) * pitch + place * sizeof(T);
                const T *source = i ? advanced(first, i * side, M.row_stride) : first;
                // Smaller copies always go by the first cache, and d does not gain from it.
                const bool is_cached = unit < 16 || (sizeof(T) == 2 && M.is_cached);
                if constexpr (unit < 16 || sizeof(T) == 2)
                    copy_async<unit>(wanted && is_cached, to, source, i * side < count);
                if constexpr (unit == 16)
                    copy_async<unit, false>(wanted && !is_cached, to, source, i * side < count);
            }
        }
    }

    __device__ void fetch_next(int slab, int cols_left)
    {
        const int ld = by_cols ? M.col_stride : M.row_stride;
        if constexpr (unit < 4)
            load_halves(slab, cols_left, ld);
        else
            copy_units(slab, cols_left, ld);
        from = advanced(from, side, M.col_stride);
    }
};
