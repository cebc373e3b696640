/* Matrix times vector. */
#pragma once

#include "cuda/primitives/kernel.h"

enum { LAM_GEMV_ROWS = LAM_BLOCK_THREADS / LAM_WARP_THREADS, LAM_TRIANGLE_TILE = 128 };

/* A block has LAM_GEMV_ROWS rows of A. */
typedef struct lam_gemv_arguments {
    lam_strided A, x, y;
    int32_t m, n;
    uint32_t item_blocks; /* if the three are tables of halves, or else 0 */
    lam_scalar alpha, beta;
} lam_gemv_arguments;

/* For one stored triangle, which gives the sums along its rows, along its columns, or both. */
typedef struct lam_triangle_mv_arguments {
    lam_view A;
    lam_strided x, y;
    void *partials; /* n numbers for each tile along a side */
    int32_t tiles;  /* along a side */
    bool sums_rows, sums_columns, conjugates_columns, has_unit_diagonal;
    lam_scalar alpha, beta;
} lam_triangle_mv_arguments;

LAM_KERNEL(small_gemv, lam_gemv_arguments, IN_SDCZHB, LAM_PDL)
LAM_KERNEL(triangle_mv, lam_triangle_mv_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_BY_SIZE(4, 3, 2))
LAM_KERNEL(triangle_mv_sum, lam_triangle_mv_arguments, IN_SDCZ, LAM_PDL)
