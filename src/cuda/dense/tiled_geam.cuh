// geam with a transposed operand, in half. A warp reads each operand's tile along the side that is
// adjacent in memory, and a transposed tile then turns in shared memory.
#pragma once

#include "cuda/dense/elementwise.h"
#include "cuda/primitives/elements.cuh"

// A thread's elements of one operand's tile.
template <class T> struct TileShare {
    static constexpr int side = LAM_TRANSPOSE_TILE, lines = LAM_BLOCK_THREADS / side;
    static constexpr int steps = side / lines;
    T of[steps] = {};
    bool is_transposed;

    static __device__ int lane() { return threadIdx.x % side; }
    static __device__ int line(int step) { return threadIdx.x / side + step * lines; }

    template <class Body>
    __device__ void each_place(const lam_strided &M, int64_t row, int64_t col, int rows, int cols,
                               Body body)
    {
        is_transposed = M.row_stride != 1;
        const int64_t ld = is_transposed ? M.row_stride : M.col_stride;
        const int end = lane() < (is_transposed ? cols : rows) ? is_transposed ? rows : cols : 0;
        T *place = &at<T>(M, row, col) + lane() + line(0) * ld;
        UNROLLED (step, steps) {
            if (step * lines < end - line(0))
                body(of[step], *place);
            place += lines * ld;
        }
    }

    __device__ void turn(T (&tile)[side][side + 2])
    {
        if (!is_transposed)
            return;
        UNROLLED (step, steps)
            tile[line(step)][lane()] = of[step];
        __syncthreads();
        UNROLLED (step, steps)
            of[step] = tile[lane()][line(step)];
    }
};

template <class T> __device__ void tiled_geam(const lam_elementwise_arguments &a)
{
    using Share = TileShare<T>;
    __shared__ T tiles[2][Share::side][Share::side + 2];
    const lam_elementwise_task &t = a.task;
    const int64_t row = int64_t{blockIdx.x % a.tiles_down} * Share::side;
    const int64_t col = int64_t{blockIdx.x / a.tiles_down} * Share::side;
    const int rows = static_cast<int>(min(t.rows - row, int64_t{Share::side}));
    const int cols = static_cast<int>(min(t.cols - col, int64_t{Share::side}));
    const auto load = [](T &own, const T &stored) { own = stored; };
    pdl_wait();
    const Compute<T> alpha = value_of<T>(t.alpha), beta = value_of<T>(t.beta);
    const bool reads_x = t.x.data && !is_zero(alpha), reads_y = t.y.data && !is_zero(beta);
    Share x{}, y{};
    if (reads_x)
        x.each_place(t.x, row, col, rows, cols, load);
    if (reads_y)
        y.each_place(t.y, row, col, rows, cols, load);
    x.turn(tiles[0]);
    y.turn(tiles[1]);
    UNROLLED (step, Share::steps) {
        const Compute<T> first = alpha * upcast(x.of[step]), second = beta * upcast(y.of[step]);
        assign(x.of[step], !reads_y ? first : !reads_x ? second : first + second);
    }
    x.each_place(t.z, row, col, rows, cols, [](const T &own, T &stored) { stored = own; });
}
