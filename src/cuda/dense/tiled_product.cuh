// Finds a tile, and takes a warp's sums to C.
#pragma once

#include "cuda/dense/activation.cuh"
#include "cuda/dense/tiled_product.h"
#include "cuda/primitives/shared.cuh"
#include "cuda/primitives/vectors.cuh"

// Where a tile starts.
template <class T> struct Place {
    const lam_tiled_product &a;
    int item = 0, row, col;

    __device__ Place(const lam_tiled_product &arguments, int tile, int rows, int cols)
        : a(arguments)
    {
        if (tile >= a.item_tiles) {
            item = static_cast<unsigned>(tile) / a.item_tiles;
            tile -= item * a.item_tiles;
        }
        const int along = quotient(tile, a.tiles_across);
        const int across = tile - along * a.tiles_across.value;
        row = (a.is_tall ? along : across) * rows;
        col = (a.is_tall ? across : along) * cols;
    }

    __device__ T *item_of(const lam_items &items) const
    {
        return a.by_table ? static_cast<T *const *>(items.data)[item]
                          : static_cast<T *>(items.data) + item * items.stride;
    }
};

// The compiler would branch around a store of a vector, and compute its address anew.
template <class Unit> __device__ void store_if(bool wanted, void *to, Unit unit)
{
    if constexpr (sizeof(Unit) == 16) {
        asm volatile("{.reg .pred wanted; setp.ne.s32 wanted, %0, 0;"
                     "@wanted st.global.v4.b32 [%1], {%2,%3,%4,%5};}"
                     :
                     : "r"(int{wanted}), "l"(to), "r"(unit.x), "r"(unit.y), "r"(unit.z), "r"(unit.w)
                     : "memory");
    } else if (wanted) {
        __builtin_assume(__isGlobal(to));
        *static_cast<Unit *>(to) = unit;
    }
}

// C from some row and column on.
template <class T> struct Corner {
    T *first;
    int ld, rows, cols;

    __device__ Corner(const lam_tiled_product &a, T *item, int row, int col)
        : first(item + int64_t{col} * a.ldc + row), ld(a.ldc), rows(a.A.rows - row),
          cols(a.B.rows - col)
    {
    }
    __device__ T *column(int col) const { return advanced(first, col, ld); }
    __device__ int rows_in(int col) const { return col < cols ? rows : 0; }
};

// The bias from some row on, which is zero where there is none.
template <class T> struct Bias {
    const T *first;
    int rows;

    __device__ Bias(const lam_tiled_product &a, int row)
        : first(advanced(static_cast<const T *>(a.epilogue.bias), 1, row)),
          rows(a.epilogue.bias ? a.A.rows - row : 0)
    {
    }
    __device__ Compute<T> operator[](int row) const
    {
        return upcast(load_if(row < rows, first + row));
    }
};

// `bias` starts at the lane's first row.
template <class R, class Addends, class Sums>
__device__ void scale_and_add_bias(Sums &to, R alpha, const Sums &sums, const Addends &bias)
{
    UNROLLED (i, Sums::runs)
        UNROLLED (r, Sums::run) {
            const R added = bias[Sums::row(i) + r];
            UNROLLED (j, Sums::cols)
                to.of[i][j][r] = fma(alpha, sums.of[i][j][r], added);
        }
}

template <class T, class Sums>
__device__ void add_c_and_activate(const lam_tiled_product &a, Compute<T> beta, const Corner<T> &C,
                                   Sums &sums)
{
    if (beta != 0)
        UNROLLED (j, Sums::cols) {
            const T *column = C.column(Sums::col(j));
            const int count = C.rows_in(Sums::col(j));
            UNROLLED (i, Sums::runs)
                UNROLLED (r, Sums::run) {
                    const int row = Sums::row(i) + r;
                    sums.of[i][j][r] += beta * upcast(load_if(row < count, column + row));
                }
        }
    const auto activate = [&](lam_activation activation) {
        UNROLLED (j, Sums::cols)
            UNROLLED (i, Sums::runs)
                UNROLLED (r, Sums::run)
                    sums.of[i][j][r] = activated<T>(activation, sums.of[i][j][r]);
    };
    if (a.epilogue.activation == LAM_ACTIVATION_GELU)
        activate(LAM_ACTIVATION_GELU);
    else if (a.epilogue.activation == LAM_ACTIVATION_RELU)
        activate(LAM_ACTIVATION_RELU);
}

template <class T, int length> __device__ auto rounded(const Compute<T> (&run)[length])
{
    T elements[length];
    UNROLLED (r, length)
        assign(elements[r], run[r]);
    Word<T[length]> word;
    memcpy(&word, elements, sizeof word);
    return word;
}

// For a lane's C, where its runs are aligned vectors.
template <class T, class Sums> __device__ void store_runs(const Corner<T> &C, const Sums &sums)
{
    UNROLLED (j, Sums::cols) {
        T *column = C.column(Sums::col(j));
        const int count = C.rows_in(Sums::col(j));
        UNROLLED (i, Sums::runs)
            store_if(Sums::row(i) < count, column + Sums::row(i), rounded<T>(sums.of[i][j]));
    }
}

// For a warp's C. A few columns at a time pass through shared memory, so that neighbouring lanes
// store neighbouring units.
template <class Unit, int buffer_cols, class T, class Sums>
__device__ void store_buffered(const Corner<T> &C, const Sums &sums, Matrix<T> buffer)
{
    constexpr int size = sizeof(Unit) / sizeof(T), units = Sums::row(Sums::runs) / size;
    constexpr int lanes = units < WARP ? units : WARP, groups = Sums::col(Sums::cols) / buffer_cols;
    const int row = threadIdx.x % lanes * size, col = threadIdx.x % WARP / lanes;
    T *to = C.column(col) + row;
    UNROLLED (group, groups) {
        UNROLLED (j, Sums::cols / groups)
            UNROLLED (i, Sums::runs) {
                auto run = rounded<T>(sums.of[i][group * (Sums::cols / groups) + j]);
                staged_at<decltype(run)>(buffer.address_of(Sums::first_row() + Sums::row(i),
                                                           Sums::first_col() + Sums::col(j))) = run;
            }
        __syncwarp();
#pragma unroll 4
        for (int j = 0; j < buffer_cols; j += WARP / lanes, to = advanced(to, WARP / lanes, C.ld))
            UNROLLED (i, units / lanes)
                store_if(i * lanes * size < C.rows - row && group * buffer_cols + j < C.cols - col,
                         to + i * lanes * size,
                         staged_at<Unit>(buffer.address_of(row + i * lanes * size, col + j)));
        __syncwarp();
    }
}
