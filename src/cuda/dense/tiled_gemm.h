/* A real product in tiles of C, which applies an epilogue to the sums in their registers. */
#pragma once

#define LAM_BLOCK_THREADS 128
#include "cuda/dense/tiled_product.h"

typedef enum lam_tile_size {
    LAM_SMALL_TILES,
    LAM_MEDIUM_TILES,
    LAM_LARGE_TILES,
    LAM_TILE_SIZES
} lam_tile_size;

typedef struct lam_gemm_tiling {
    int rows, cols;     /* of a block's tile, of which each warp has a quarter */
    int depth, stages;  /* the values of k in a slab, and the slabs in the pipeline */
    int blocks;         /* for a multiprocessor */
    bool is_persistent; /* a block goes on to further tiles, and fetches ahead for them */
    int a_pitch, b_pitch, a_bytes, b_bytes; /* of a slab's lines, and of the slab */
    int c_cols, c_pitch, c_bytes;           /* of a warp's buffer for C, and of all four */
} lam_gemm_tiling;

#ifdef __CUDACC__
#define LAM_CONSTEXPR __host__ __device__ constexpr
#else
#define LAM_CONSTEXPR static inline
#endif

LAM_CONSTEXPR bool lam_has_tiles(lam_tile_size size, int element_bytes, bool is_aligned)
{
    return size == LAM_LARGE_TILES ? is_aligned : size == LAM_MEDIUM_TILES || element_bytes > 2;
}

/* The pitches keep a warp's loads in different banks. */
LAM_CONSTEXPR lam_gemm_tiling lam_gemm_tiling_of(lam_tile_size size, int element_bytes)
{
    const bool is_single = element_bytes == 4;
    const bool is_double = element_bytes == 8;
    const bool is_medium = size == LAM_MEDIUM_TILES;
    lam_gemm_tiling t = {0};
    t.rows = size == LAM_LARGE_TILES ? 128 : is_medium || is_single ? 64 : 32;
    t.cols = size == LAM_SMALL_TILES ? 32 : 64;
    t.depth = element_bytes == 2 ? 64 : 16;
    t.stages = size == LAM_SMALL_TILES || (is_single && !is_medium) ? 4 : 3;
    t.blocks = is_double ? 4 - (int)size : 4 + is_medium;
    t.is_persistent = is_double && is_medium;
    t.a_pitch = is_single ? 4 * t.rows + 16 : is_double ? 160 : 144;
    t.b_pitch = is_single ? 4 * t.cols + 16 : t.a_pitch;
    t.a_bytes = t.a_pitch * (is_single ? t.depth : t.rows);
    t.b_bytes = t.b_pitch * (is_single ? t.depth : t.cols);
    t.c_cols = is_single ? 16 : 8;
    t.c_pitch = t.rows / 2 * element_bytes + 16;
    t.c_bytes = 4 * t.c_cols * t.c_pitch;
    return t;
}

#define LAM_TILED_GEMM(name, TYPES, size)                                                          \
    LAM_KERNEL(name, lam_tiled_product, TYPES, LAM_PDL | LAM_ALL_SHARED,                           \
               LAM_BLOCKS_AT_ONCE(lam_gemm_tiling_of(size, sizeof(KernelElement)).blocks))
LAM_TILED_GEMM(tiled_gemm_small, IN_SD, LAM_SMALL_TILES)
LAM_TILED_GEMM(tiled_gemm_medium, IN_SDHB, LAM_MEDIUM_TILES)
LAM_TILED_GEMM(tiled_gemm_large, IN_SDHB, LAM_LARGE_TILES)

#ifndef __CUDACC__
#include "cuda/dense/gemm_times.h"

static inline int64_t lam_tiled_gemm_bytes(const lam_gemm_tiling *t, int64_t k, bool buffers_c)
{
    const int64_t stages =
        t->is_persistent ? t->stages : lam_min(t->stages, lam_tiles_in(k, t->depth));
    return stages * (t->a_bytes + t->b_bytes) + (buffers_c ? t->c_bytes : 0);
}

enum { LAM_LONGEST_TILED_SUM = 1024 };

/* Gives their time, which is infinite if none fit. */
float lam_choose_tiles(const lam_gemm_args *args, const lam_tiled_product *product,
                       lam_tile_size *best);
#endif
