// Split-K GEMM, for a small C and a long sum. Blocks, and the threads of a tile, each take a share
// of k. Their sums are added in a fixed order.
#pragma once

#include "cuda/dense/tiles.cuh"

template <class T, class Tile, bool conjugates_b>
__device__ void sum_slabs(const lam_split_k_arguments &arguments)
{
    using W = Compute<T>;
    const lam_staged_product &a = arguments.product;
    const bool is_symmetric = !a.batch.stages[1].data;
    const int shares = quotient(LAM_BLOCK_THREADS / Tile::threads, a.tiles);
    const int share = quotient(threadIdx.x / Tile::threads, a.tiles);
    // A symmetric product has only the tiles on and below the diagonal.
    int tile_row = threadIdx.x / Tile::threads - share * a.tiles.value, tile_col = 0;
    for (; tile_row >= a.tiles_down.value; tile_col++)
        tile_row -= a.tiles_down.value - (is_symmetric ? tile_col + 1 : 0);
    Tile tile(a, tile_row, tile_col);

    for (int64_t turn = blockIdx.x; turn * a.batch.block_items < a.batch.items; turn += gridDim.x) {
        const Items items(a.batch, turn);
        const Stage<T> A(a.batch.stages[0], items), B(a.batch.stages[1], items);
        fetch_stages<T>(a.batch, items, 2);
        await_fetches();
#pragma unroll 1
        for (int item = 0; item < items.count && share < shares; item++)
            tile.template add<conjugates_b>(
                A[item].transposed_if(a.op_a != LAM_OP_N),
                (is_symmetric ? A[item] : B[item]).transposed_if(a.op_b != LAM_OP_N), a.k, share,
                shares);
        __syncthreads();
    }

    // The shares are added in pairs.
    W *of_threads = dynamic_shared<W>() + threadIdx.x;
    W *partials = static_cast<W *>(arguments.partials) + arguments.used + blockIdx.x;
    tile.each([&](W sum, int row, int col, bool is_inside) {
#pragma unroll 1
        for (int left = shares, half; left > 1; left = half) {
            half = (left + 1) / 2;
            if (share >= half && share < left)
                *of_threads = sum;
            __syncthreads();
            if (share + half < left)
                sum = sum + of_threads[half * a.tiles.value * Tile::threads];
        }
        __syncthreads();
        if (share != 0 || !is_inside)
            return;
        sum = conjugate_if(a.op_a == LAM_OP_C, sum);
        partials[(row + col * a.m) * arguments.stride] = sum;
        if (is_symmetric && tile_row != tile_col)
            partials[(col + row * a.m) * arguments.stride] =
                conjugate_if(a.op_a == LAM_OP_C || a.op_b == LAM_OP_C, sum);
    });
}

template <class T> __device__ void split_k_gemm(const lam_split_k_arguments &a)
{
    pdl_wait();
    with_tiling<T, ThreadTile<T, LAM_SPLIT_K_TILE(sizeof(T)), LAM_SPLIT_K_TILE(sizeof(T))>>(
        a.product, [&](auto tag, auto conjugates_b) {
            using Tile = typename decltype(tag)::Tile;
            if constexpr (!std::is_same_v<Tile, ThreadTile<T, 1, 1>>)
                sum_slabs<T, Tile, conjugates_b.value>(a);
        });
}

// A warp for each element of C.
template <class T> __device__ void split_k_sum(const lam_split_k_sum_arguments &a)
{
    using W = Compute<T>;
    const int rows = static_cast<int>(a.C.rows);
    const int element = (blockIdx.x * LAM_BLOCK_THREADS + threadIdx.x) / WARP;
    const int row = element % rows, col = element / rows;
    pdl_wait();
    if (col >= a.C.cols || row < lam_first_row(&a.C, col) || row >= lam_end_row(&a.C, col))
        return;
    const W alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    const auto term_at = [&](int place) {
        W sum{};
#pragma unroll 4
        for (int i = threadIdx.x % WARP; i < a.used; i += WARP)
            sum = sum + static_cast<const W *>(a.partials)[place * a.stride + i];
        return term(alpha, sum_of_lanes(sum, WARP));
    };
    W sum = term_at(element);
    if (a.terms == 2)
        sum = sum + conjugate_if(a.C.has_real_diagonal, term_at(col + row * rows));
    if (threadIdx.x % WARP != 0 || changes_nothing(alpha, beta))
        return;
    T &target = *static_cast<T *>(lam_element(&a.C, 0, row, col));
    update(target, sum, beta);
    if constexpr (is_complex<T>)
        if (a.C.has_real_diagonal && row == col)
            target.im = 0;
}
