/* SpMV and SpMM: a sparse matrix times a dense vector or matrix. */
#pragma once

#include "cuda/primitives/partial_sums.h"
#include "sparse/unified_values.h"

enum { LAM_PANEL_COLS = 8 };

/* The most that a lane has of an average row. A group's entries then fit one pass of its block. */
enum { LAM_LANE_ENTRIES = 8, LAM_CACHED_LANE_ENTRIES = 5 };

/* partition.cuh explains it. A row has 2^lane_bits threads, and a chunk 2^chunk_bits entries. */
typedef struct lam_partition {
    int lane_bits, chunk_bits;
    lam_index group_rows, groups;
    lam_uindex long_blocks; /* they come first, since those with work take the longest */
    float groups_for_an_entry;
    lam_partials partials; /* one for each long-row block and column */
} lam_partition;

typedef struct lam_spmm_arguments {
    lam_spmm_task task;
    lam_partition partition;
    lam_strided sums;    /* where mirrored entries add up, in double precision */
    int vector_bits;     /* two to this power of a row's lanes have a vector of columns each */
    lam_uindex long_row; /* a longer one gets the whole block */
    bool is_c_packed;
} lam_spmm_arguments;

typedef struct lam_bsrmv_arguments {
    lam_bsrmv_task task;
    int lane_bits;
    /* For small blocks: a block row has a thread for each element of `shares` blocks. */
    int shares, group_rows;
    unsigned per_block, per_elements, per_row; /* 2^16 over those counts, rounded up */
} lam_bsrmv_arguments;

typedef struct lam_planned_arguments {
    lam_spmm_task task;
    int lane_bits;
    void *carries; /* each tile's part of the row that goes on past it */
} lam_planned_arguments;

/* y = alpha op(A) x + beta y, for COO whose indices come in pairs. Types are lam_datatype's. */
typedef struct lam_coo_task {
    lam_view values, x, y;
    const void *pairs;
    void *sums;
    int base, op, scalar_type;
    bool is_wide;
    lam_scalar alpha, beta;
} lam_coo_task;

LAM_KERNEL(spmv_stream, lam_spmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_BY_SIZE(8, 5, 5))
LAM_KERNEL(spmv_stream_long_rows, lam_spmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(5))
LAM_KERNEL(spmv_stream_cached, lam_spmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(6))
LAM_KERNEL(spmm_vector, lam_spmm_arguments, IN_SDCZHB, LAM_SERIAL)
LAM_KERNEL(begin_sums, lam_spmm_arguments, IN_SDCZHB, LAM_PDL)
LAM_KERNEL(round_sums, lam_spmm_arguments, IN_SDCZHB, LAM_PDL)
LAM_KERNEL(spmm_rows, lam_spmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))
LAM_KERNEL(spmv_scatter, lam_spmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(6))
LAM_KERNEL(sum_runs, lam_sum_runs_task, IN_SDCZHB, LAM_SERIAL)
#if LAM_INDEX_BITS == 32
LAM_KERNEL(spmm_rows_strided, lam_spmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(3))
LAM_KERNEL(coo_spmv, lam_coo_task, UNTYPED, LAM_SERIAL)
LAM_KERNEL(coo_update, lam_coo_task, UNTYPED, LAM_SERIAL)
LAM_KERNEL(spmv_vector, lam_planned_arguments, IN_SDCZ, LAM_PDL)
LAM_KERNEL(spmv_nonzero_split, lam_planned_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_AT_ONCE(8))
LAM_KERNEL(carry_fixup, lam_planned_arguments, IN_SDCZ, LAM_PDL)
LAM_KERNEL(bsrmv, lam_bsrmv_arguments, IN_SDCZ, LAM_SERIAL)
LAM_KERNEL(bsrmv_small_blocks, lam_bsrmv_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_AT_ONCE(5))
#endif

#ifndef __CUDACC__
lam_status lam_cuda_coo_spmv(lam_call *call, lam_coo_task *task);
#endif
