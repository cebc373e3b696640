/* Tridiagonal solves: by the partition method, or by cyclic reduction with pivoting. */
#pragma once

#include "cuda/primitives/kernel.h"
#include "sparse/tasks.h"

/* Maximum norms of one tridiagonal system. A scaled vector has each row over that row's norm. */
enum {
    LAM_NORM_OF_SCALED_RESIDUAL,
    LAM_NORM_OF_SCALED_B,
    LAM_NORM_OF_B,
    LAM_NORM_OF_X,
    LAM_SYSTEM_NORMS,
};

typedef struct lam_system_norms {
    unsigned long long largest[LAM_SYSTEM_NORMS]; /* as bits, which put NaN above all numbers */
} lam_system_norms;

enum { LAM_SHORT_PARTITION = 4, LAM_LONG_PARTITION = 8 }; /* rows for a thread */
enum { LAM_TILE_ROWS = LAM_SHORT_PARTITION * LAM_BLOCK_THREADS };

enum { LAM_REDUCE_GROUPS, LAM_JOIN_GROUPS, LAM_SOLVE_GROUPS };

typedef struct lam_gtsv_arguments {
    lam_gtsv_task task;
    lam_index first_system, count; /* of this launch; the task's arrays begin at the first */
    int lanes, chunks;             /* for a tile of rows, and the tiles in a system */
    int group_tiles, join;         /* with pivoting, for the kernel that joins the tiles */
    void *upper;                   /* room for three diagonals of each system */
    lam_system_norms *norms;
} lam_gtsv_arguments;

LAM_KERNEL(gtsv_short, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(4, 3, 2))
LAM_KERNEL(gtsv_long, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(3, 2, 1))
LAM_KERNEL(gtsv_tips, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(6, 4, 2))
LAM_KERNEL(gtsv_tiles, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(4, 3, 2))
LAM_KERNEL(gtsv_accept, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(4))
LAM_KERNEL(gtsv_reduce_tiles, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(6, 4, 2))
LAM_KERNEL(gtsv_join_tiles, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL)
LAM_KERNEL(gtsv_solve_tiles, lam_gtsv_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(5, 3, 1))
