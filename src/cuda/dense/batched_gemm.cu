// Batched GEMM from shared memory, on register tiles or on the tensor cores.
#include "cuda/dense/activation.cuh"
#include "cuda/dense/split_k_gemm.cuh"

// Calls `body(item, tile)`. A thread keeps to one place in C, so that from item to item it only has
// to add. Warps are too few for that to share the work evenly, and half or an epilogue lacks the
// registers.
template <class T, class Tile, bool is_fused, class Body>
__device__ void each_tile(const lam_staged_product &a, int items, Body body)
{
    constexpr bool keeps_place = Tile::threads == 1 && sizeof(T) > 2 && !is_fused;
    const int slots = keeps_place ? max(quotient(LAM_BLOCK_THREADS, a.tiles), 1) : items;
#pragma unroll 1
    for (int i = Tile::threads == 1 ? threadIdx.x : uniform_warp(); i < slots * a.tiles.value;
         i += LAM_BLOCK_THREADS / Tile::threads) {
        const int slot = quotient(i, a.tiles), place = i - slot * a.tiles.value;
        const int tile_col = quotient(place, a.tiles_down);
        const Tile empty(a, place - tile_col * a.tiles_down.value, tile_col);
        if constexpr (keeps_place) {
#pragma unroll 1
            for (int item = slot; item < items; item += slots)
                body(item, empty);
        } else {
            body(slot, empty);
        }
    }
}

// So that its trip to memory overlaps those of the matrices.
template <class T> __device__ void prefetch_bias(const lam_staged_product &a, const Items &items)
{
    constexpr int sector = 32 / sizeof(T);
    const T *bias = static_cast<const T *>(a.epilogue.bias);
    const int row = threadIdx.x * sector;
    if (bias && row < (items.count - 1) * a.bias_stride + a.m)
        prefetch_to_l1(bias + items.first * a.bias_stride + row);
}

template <class T, class Tile>
__device__ void scale_and_add_bias(const lam_staged_product &a, Compute<T> alpha, int64_t item,
                                   Tile &tile)
{
    const T *bias = static_cast<const T *>(a.epilogue.bias) + item * a.bias_stride;
    const int rows = a.epilogue.bias ? a.m : 0;
    tile.scale_and_add(alpha, [&](int row) { return upcast(load_if(row < rows, bias + row)); });
}

template <class T, class Tile> __device__ void activate(const lam_staged_product &a, Tile &tile)
{
    if (a.epilogue.activation == LAM_ACTIVATION_GELU)
        tile.each(
            [](Compute<T> &sum, int, int, bool) { sum = activated<T>(LAM_ACTIVATION_GELU, sum); });
    else if (a.epilogue.activation == LAM_ACTIVATION_RELU)
        tile.each(
            [](Compute<T> &sum, int, int, bool) { sum = activated<T>(LAM_ACTIVATION_RELU, sum); });
}

template <class T, bool is_fused> __device__ void multiply_items(const lam_staged_product &a)
{
    using W = Compute<T>;
    using Thread = ThreadTile<T, LAM_GEMM_TILE_ROWS(sizeof(W)), LAM_GEMM_TILE_COLS(sizeof(W))>;
    pdl_wait();
    const W alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    if (!is_fused && changes_nothing(alpha, beta))
        return;
    const Items items(a.batch, blockIdx.x);
    const Stage<T> A(a.batch.stages[0], items), B(a.batch.stages[1], items);
    const Stage<T> C(a.batch.stages[2], items);
    A.fetch();
    B.fetch();
    if (a.stages_c && !is_zero(beta))
        C.fetch();
    if constexpr (is_fused)
        prefetch_bias<T>(a, items);
    await_fetches();

    with_tiling<T, Thread>(a, [&](auto tag, auto conjugates_b) {
        using Tile = typename decltype(tag)::Tile;
        each_tile<T, Tile, is_fused>(a, items.count, [&](int item, Tile tile) {
            tile.template add<conjugates_b.value>(A[item].transposed_if(a.op_a != LAM_OP_N),
                                                  B[item].transposed_if(a.op_b != LAM_OP_N),
                                                  is_zero(alpha) ? 0 : a.k, 0, 1);
            // A row or column that repeats is stored twice, so all are read first.
            if constexpr (is_fused)
                scale_and_add_bias<T>(a, alpha, items.first + item, tile);
            else
                tile.each([&](W &sum, int, int, bool) {
                    sum = alpha * conjugate_if(a.op_a == LAM_OP_C, sum);
                });
            const auto finish = [&](auto at) {
                if (!is_zero(beta))
                    tile.each([&](W &sum, int row, int col, bool is_inside) {
                        if (is_inside)
                            sum = multiply_add(beta, upcast(at(row, col)), sum);
                    });
                if constexpr (is_fused)
                    activate<T>(a, tile);
                tile.each([&](W &sum, int row, int col, bool is_inside) {
                    if (is_inside)
                        assign(at(row, col), sum);
                });
            };
            if (sizeof(T) == 2 || a.stages_c)
                return finish(C[item]);
            T *first = C.entry(item);
            __builtin_assume(__isGlobal(first));
            // Hoisted out of the loop, each element's offset would take two registers.
            int64_t ld = a.batch.stages[2].ld;
            if (sizeof(T) > 4)
                asm volatile("" : "+l"(ld) : "r"(item));
            finish([&](int row, int col) -> T & { return (first + col * ld)[row]; });
        });
    });
    if (!a.stages_c)
        return;
    __syncthreads();
    C.store();
}

template <class T> __device__ void batched_gemm(const lam_staged_product &a)
{
    multiply_items<T, false>(a);
}

template <class T> __device__ void tall_gemm_fused(const lam_staged_product &a)
{
    multiply_items<T, true>(a);
}

// A transposed matrix is read along its own columns, and turned in shared memory.
template <class T> __device__ void batched_geam(const lam_staged_product &a)
{
    using W = Compute<T>;
    pdl_wait();
    const Items items(a.batch, blockIdx.x);
    const Stage<T> A(a.batch.stages[0], items), B(a.batch.stages[1], items);
    const Stage<T> C(a.batch.stages[2], items);
    fetch_stages<T>(a.batch, items, 2);
    const W alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    await_fetches();
#pragma unroll 1
    for (int place = threadIdx.x; place < a.tiles.value; place += LAM_BLOCK_THREADS) {
        const int col = quotient(place, a.tiles_down), row = place - col * a.m;
        const auto part = [&](W factor, Matrix<T> M, int op) {
            return scaled(factor, conjugate_if(op == LAM_OP_C,
                                               upcast(M.transposed_if(op != LAM_OP_N)(row, col))));
        };
#pragma unroll 1
        for (int item = 0; item < items.count; item++)
            assign(C[item](row, col),
                   is_zero(beta)    ? part(alpha, A[item], a.op_a)
                   : is_zero(alpha) ? part(beta, B[item], a.op_b)
                                    : part(alpha, A[item], a.op_a) + part(beta, B[item], a.op_b));
    }
    __syncthreads();
    C.store();
}
