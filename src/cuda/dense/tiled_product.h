/* A real product in tiles of C, as the kernels that apply an epilogue in registers take it. */
#pragma once

#include "cuda/primitives/divisor.h"

/* The first item of a batch and the elements from each to the next, or a table of them. */
typedef struct lam_items {
    void *data;
    int64_t stride;
} lam_items;

/* A matrix with k columns: A, or the transpose of B. */
typedef struct lam_gemm_factor {
    lam_items items;
    int32_t rows, row_stride, col_stride;
    bool is_aligned; /* to 16 bytes, at both ends of each contiguous line */
    bool is_cached;  /* every block reads it, which would queue them at a few slices of L2 */
} lam_gemm_factor;

/* The tiles go across C's shorter side first, so that the long factor is read from memory once. */
typedef struct lam_tiled_product {
    lam_gemm_factor A, B;
    lam_items C;
    int32_t ldc, k, tiles, item_tiles;
    lam_divisor tiles_across;
    int32_t first_slab; /* in shared memory, after any buffers for C */
    uint8_t unit;       /* the alignment of both factors, and in half of C too */
    bool is_c_aligned, is_tall, by_table;
    lam_scalar alpha, beta;
    lam_epilogue epilogue;
} lam_tiled_product;

#ifndef __CUDACC__
#include "routines.h"

/* Most sides are powers of two. Divisions would show in the time of a short call. */
static inline int64_t lam_tiles_in(int64_t size, int side)
{
    return side & (side - 1) ? lam_ceil_div(size, side)
                             : (size + side - 1) >> __builtin_ctz((unsigned)side);
}

/* Whether a kernel that counts in 32 bits should be considered. */
bool lam_suits_tiles(const lam_gemm_args *args, lam_epilogue epilogue, int64_t longest_sum);
/* All but the tiles. */
void lam_take_product(lam_tiled_product *product, const lam_gemm_args *args, lam_epilogue epilogue);
void lam_cut_into_tiles(lam_tiled_product *product, int rows, int cols, int64_t items);
#endif
