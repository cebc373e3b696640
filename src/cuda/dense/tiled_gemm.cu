// GEMM with a multistage pipeline of asynchronous copies, and the epilogue fused in. It needs
// Ampere.
#include "cuda/dense/tiled_gemm_sums.cuh"
#include "cuda/dense/tiled_product.cuh"

#include <cuda_pipeline_primitives.h>

// A ring of slabs in shared memory, whose copies run ahead of the multiplications.
template <class T, lam_tile_size size, int unit> class Pipeline
{
    static constexpr lam_gemm_tiling t = lam_gemm_tiling_of(size, sizeof(T));
    template <int rows, int pitch>
    using Panel = std::conditional_t<sizeof(T) == 4, ColumnPanel<T, rows, t.depth, pitch>,
                                     SquarePanel<T, rows, t.depth, pitch, unit>>;
    const lam_tiled_product &a;
    Panel<t.rows, t.a_pitch> A;
    Panel<t.cols, t.b_pitch> B;
    const int k;
    int tile = blockIdx.x, cols_left, stage = 0; // of the next slab to fetch

    __device__ int slab_in(int stage) const
    {
        return staged_address(a.first_slab + stage * (t.a_bytes + t.b_bytes));
    }
    __device__ int next_stage() const { return stage + 1 == t.stages ? 0 : stage + 1; }

    __device__ void start()
    {
        const Place<T> place(a, tile, t.rows, t.cols);
        A.start(place.item_of(a.A.items), place.row);
        B.start(place.item_of(a.B.items), place.col);
        cols_left = k;
    }

    __device__ void fetch()
    {
        if (cols_left > 0) {
            A.fetch_next(slab_in(stage), cols_left);
            B.fetch_next(slab_in(stage) + t.a_bytes, cols_left);
        }
    }

    __device__ void advance()
    {
        __pipeline_commit();
        stage = next_stage();
        cols_left -= t.depth;
        if (t.is_persistent && cols_left <= 0 && tile + gridDim.x < a.tiles) {
            tile += gridDim.x;
            start();
        }
    }

  public:
    __device__ Pipeline(const lam_tiled_product &arguments, int length)
        : a(arguments), A(a.A), B(a.B), k(length)
    {
        start();
#pragma unroll 1
        for (int i = 1; i < t.stages; i++) {
            fetch();
            advance();
        }
    }

    // A warp in d has few others to cover for it, but time to spare between its multiplications.
    template <class Sums> __device__ void multiply_next_tile(Sums &sums, int2 warp_corner)
    {
        constexpr bool interleaves = sizeof(T) == 8;
#pragma unroll 1
        for (int left = k; left > 0; left -= t.depth) {
            __pipeline_wait_prior(t.stages - 2);
            __syncthreads();
            if (!interleaves)
                fetch();
            const int slab = slab_in(next_stage());
            const auto meanwhile = [&](int step) {
                if (interleaves && step == 0)
                    A.fetch_next(slab_in(stage), cols_left);
                if (interleaves && step == 1)
                    B.fetch_next(slab_in(stage) + t.a_bytes, cols_left);
            };
            sums.template add<t.depth>(A, slab, B, slab + t.a_bytes, warp_corner, left, meanwhile);
            advance();
        }
    }
};

template <class T, lam_tile_size size, int unit>
__device__ void multiply_tiles(const lam_tiled_product &a)
{
    constexpr lam_gemm_tiling t = lam_gemm_tiling_of(size, sizeof(T));
    using Sums = WarpSums<T, t.rows / 2, t.cols / 2>;
    const int warp = uniform_warp();
    const int2 in_tile = {warp % 2 * t.rows / 2, warp / 2 * t.cols / 2};
    pdl_wait();
    const Compute<T> alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    if (changes_nothing(alpha, beta))
        return;
    Pipeline<T, size, unit> pipeline(a, alpha == 0 ? 0 : a.k);
    int tile = blockIdx.x;
    do {
        const Place<T> place(a, tile, t.rows, t.cols);
        const int row = place.row + in_tile.x, col = place.col + in_tile.y;
        const int bias_row = row + threadIdx.x % WARP * t.rows / 2 / WARP;
        if (a.epilogue.bias && bias_row < a.A.rows)
            prefetch_to_l1(static_cast<const T *>(a.epilogue.bias) + bias_row);
        Sums sums;
        pipeline.multiply_next_tile(sums, in_tile);
        if (row >= a.A.rows || col >= a.B.rows)
            continue;
        T *C = place.item_of(a.C);
        const Corner<T> of_lane(a, C, row + Sums::first_row(), col + Sums::first_col());
        scale_and_add_bias(sums, alpha, sums, Bias<T>(a, row + Sums::first_row()));
        add_c_and_activate(a, beta, of_lane, sums);
        if constexpr (sizeof(T) > 2)
            if (a.is_c_aligned || !lam_has_tiles(size, sizeof(T), false)) {
                store_runs(of_lane, sums);
                continue;
            }
        store_buffered<Word<char[sizeof(T) == 2 ? unit : sizeof(T)]>, t.c_cols>(
            Corner<T>(a, C, row, col), sums,
            Matrix<T>{staged_address(warp * t.c_cols * t.c_pitch), sizeof(T), t.c_pitch});
    } while (t.is_persistent && (tile += gridDim.x) < a.tiles);
}

template <class T, lam_tile_size size> __device__ void tiled_gemm(const lam_tiled_product &a)
{
#if __CUDA_ARCH__ >= 800
    // In single precision each panel looks at its own alignment.
    if constexpr (sizeof(T) != 4 && lam_has_tiles(size, sizeof(T), false)) {
        if (a.unit == sizeof(T))
            return multiply_tiles<T, size, sizeof(T)>(a);
        if constexpr (sizeof(T) == 2)
            if (a.unit < 16)
                return multiply_tiles<T, size, 4>(a);
    }
    multiply_tiles<T, size, 16>(a);
#endif
}

template <class T> __device__ void tiled_gemm_small(const lam_tiled_product &a)
{
    tiled_gemm<T, LAM_SMALL_TILES>(a);
}

template <class T> __device__ void tiled_gemm_medium(const lam_tiled_product &a)
{
    tiled_gemm<T, LAM_MEDIUM_TILES>(a);
}

template <class T> __device__ void tiled_gemm_large(const lam_tiled_product &a)
{
    tiled_gemm<T, LAM_LARGE_TILES>(a);
}
