// GEMV for a small matrix, and the product with a triangle in tiles, each of which is read once.
#include "cuda/dense/gemv.h"
#include "cuda/primitives/warp.cuh"

#include <initializer_list>

// Neighbouring threads read neighbouring elements. Each row's parts then meet in one warp.
template <class W, class Part>
__device__ W sum_of_rows(int block, bool parts_are_adjacent, int rows, int &row, Part part_of)
{
    __shared__ W sums[LAM_GEMV_ROWS][WARP + 1];
    const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    const int own = parts_are_adjacent ? warp : threadIdx.x % LAM_GEMV_ROWS;
    const int part = parts_are_adjacent ? lane : threadIdx.x / LAM_GEMV_ROWS;
    const int first = block * LAM_GEMV_ROWS;
    sums[own][part] = first + own < rows ? part_of(first + own, part) : W{};
    __syncthreads();
    row = lane == 0 ? first + warp : rows;
    return sum_of_lanes(sums[warp][lane], WARP);
}

template <class T> __device__ void small_gemv(const lam_gemv_arguments &a)
{
    using W = Compute<T>;
    pdl_wait();
    pdl_launch_dependents();
    lam_strided A = a.A, x = a.x, y = a.y;
    unsigned block = blockIdx.x;
    if (sizeof(T) == 2 && a.item_blocks) {
        const unsigned item = block / a.item_blocks;
        block -= item * a.item_blocks;
        for (lam_strided *table : {&A, &x, &y})
            table->data = static_cast<void **>(table->data)[item];
    }
    int row = 0;
    const W total = sum_of_rows<W>(block, a.A.col_stride == 1, a.m, row, [&](int i, int part) {
        W sum{};
#pragma unroll 8
        for (int j = part; j < a.n; j += WARP)
            sum = multiply_add(conjugate_if(a.A.is_conjugated, upcast(at<T>(A, i, j))),
                               upcast(at<T>(x, j, 0)), sum);
        return sum;
    });
    const W alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    if (row < a.m && !changes_nothing(alpha, beta))
        update(at<T>(y, row, 0), term(alpha, total), beta);
}

constexpr int TILE = LAM_TRIANGLE_TILE;

// A lane has a few rows of the tile, and a warp takes a few columns at a time.
template <class T, bool is_whole>
__device__ void multiply_tile(const lam_triangle_mv_arguments &a, int first_row, int first_col,
                              T *of_rows, T *of_columns)
{
    constexpr int height = TILE / WARP, width = sizeof(T) > 8 ? 2 : 4;
    const int n = static_cast<int>(a.A.rows), lane = threadIdx.x % WARP;
    const bool is_lower = a.A.above == 0;
    T sums[height] = {}, x_of_rows[height];
    for (int i = 0; i < height; i++)
        x_of_rows[i] = at<T>(a.x, min(first_row + lane + i * WARP, n - 1), 0);
#pragma unroll 1
    for (int first = threadIdx.x / WARP * width; first < TILE; first += LAM_GEMV_ROWS * width) {
        const auto holds = [&](int i, int j) {
            const int row = first_row + lane + i * WARP, col = first_col + first + j;
            return is_whole || (row < n && col < n && (is_lower ? row >= col : row <= col));
        };
        T values[width][height], x_of_columns[width];
#pragma unroll
        for (int j = 0; j < width; j++) {
            const int col = min(first_col + first + j, n - 1);
            const T *column = static_cast<const T *>(a.A.data) + lam_offset(&a.A, 0, col);
            x_of_columns[j] = at<T>(a.x, col, 0);
            for (int i = 0; i < height; i++)
                values[j][i] = holds(i, j) ? load_once(column + first_row + lane + i * WARP) : T{};
        }
#pragma unroll
        for (int j = 0; j < width; j++) {
            T down{};
            for (int i = 0; i < height; i++) {
                T value = values[j][i];
                const bool is_diagonal =
                    !is_whole && first_row + lane + i * WARP == first_col + first + j;
                if (is_diagonal && a.has_unit_diagonal)
                    value = T{1};
                if constexpr (is_complex<T>)
                    value.im = is_diagonal && a.A.has_real_diagonal ? 0 : value.im;
                if (holds(i, j))
                    sums[i] = multiply_add(value, x_of_columns[j], sums[i]);
                if (holds(i, j) && !(is_diagonal && a.sums_rows))
                    down =
                        multiply_add(conjugate_if(a.conjugates_columns, value), x_of_rows[i], down);
            }
            if (a.sums_columns)
                down = sum_of_lanes(down, WARP);
            if (lane == 0)
                of_columns[first + j] = down;
        }
    }
    for (int i = 0; i < height; i++)
        of_rows[lane + i * WARP] = sums[i];
}

// Tile (I, J) leaves its rows' sums as their J-th partial sums, and its columns' as their I-th.
template <class T> __device__ void triangle_mv(const lam_triangle_mv_arguments &a)
{
    __shared__ T of_rows[LAM_GEMV_ROWS][TILE], of_columns[TILE];
    const int64_t n = a.A.rows;
    const int larger = static_cast<int>((sqrt(8.0 * blockIdx.x + 1) - 1) / 2);
    const int smaller = static_cast<int>(blockIdx.x - larger * (larger + 1LL) / 2);
    const int down = a.A.above == 0 ? larger : smaller, across = larger + smaller - down;
    pdl_wait();
    if (down != across && (larger + 1) * TILE <= n)
        multiply_tile<T, true>(a, down * TILE, across * TILE, of_rows[threadIdx.x / WARP],
                               of_columns);
    else
        multiply_tile<T, false>(a, down * TILE, across * TILE, of_rows[threadIdx.x / WARP],
                                of_columns);
    __syncthreads();
    const int i = threadIdx.x;
    if (i >= TILE)
        return;
    T *partials = static_cast<T *>(a.partials);
    T along_row{};
    for (int warp = 0; warp < LAM_GEMV_ROWS && a.sums_rows; warp++)
        along_row = along_row + of_rows[warp][i];
    if (a.sums_rows && down * TILE + i < n)
        partials[across * n + down * TILE + i] = along_row;
    if (a.sums_columns && across * TILE + i < n)
        partials[down * n + across * TILE + i] = of_columns[i] + (down == across ? along_row : T{});
}

template <class T> __device__ void triangle_mv_sum(const lam_triangle_mv_arguments &a)
{
    const int n = static_cast<int>(a.A.rows);
    const bool is_lower = a.A.above == 0;
    const bool has_earlier = is_lower ? a.sums_rows : a.sums_columns;
    const bool has_later = is_lower ? a.sums_columns : a.sums_rows;
    pdl_wait();
    int row = 0;
    const T total = sum_of_rows<T>(blockIdx.x, false, n, row, [&](int i, int part) {
        T sum{};
        const int end = has_later ? a.tiles : i / TILE + 1;
#pragma unroll 4
        for (int tile = part + (has_earlier ? 0 : i / TILE); tile < end; tile += WARP)
            sum = sum + static_cast<const T *>(a.partials)[int64_t{tile} * n + i];
        return sum;
    });
    if (row < n)
        update(at<T>(a.y, row, 0), scaled(value_of<T>(a.alpha), total), value_of<T>(a.beta));
}
