/* The table of sparse kernels, which each back end fills. */
#pragma once

#include "runtime/context.h"
#include "sparse/unified_values.h"

/* In the call's element type. Nothing is empty. */
typedef struct lam_typed_kernels {
    lam_status (*spvv)(lam_call *call, const lam_spvv_task *task);
    lam_status (*spmm)(lam_call *call, const lam_spmm_task *task);
    /* NULL where products have no use for one. Its memory goes to the call's object. */
    lam_status (*plan_spmv)(lam_call *call, const lam_csr *A, lam_spmv_plan *plan);
    /* NULL, or a copy for faster SpMV, as yet without values. Its memory goes there too. */
    lam_status (*make_sell)(lam_call *call, const lam_csr *A, lam_sell *sell);
    /* Whether that serves so many dense columns too. NULL where it serves one alone. */
    bool (*suits_sell)(const lam_csr *A, int64_t cols);
    /* As make_sell, for solves with one triangle. It leaves zeros where slices would not pay. */
    lam_status (*slice_triangle)(lam_call *call, const lam_csr *A, bool is_lower, lam_sell *sell);
    /* NULL, or what SpMM prepares. It leaves zeros where the rows will do as they are. */
    lam_status (*make_segments)(lam_call *call, const lam_csr *A, int64_t longest_row,
                                lam_segments *segments);
    lam_status (*sddmm)(lam_call *call, const lam_sddmm_task *task);
    lam_status (*sum_runs)(lam_call *call, const lam_sum_runs_task *task);
    lam_status (*bsrmv)(lam_call *call, const lam_bsrmv_task *task);
    lam_status (*sptrsv)(lam_call *call, const lam_sptrsv_task *task);
    lam_status (*incomplete)(lam_call *call, const lam_incomplete_task *task);
    /* Over a pattern of blocks. Where it is NULL, `incomplete` takes the blocks apart. */
    lam_status (*incomplete_bsr)(lam_call *call, const lam_incomplete_task *task);
    /* The numeric phase: writes the values of C's pattern. */
    lam_status (*spgemm_numeric)(lam_call *call, const lam_spgemm_task *task, lam_symbolic found);
    /* Writes the columns, and any values, of a sum that spgeam_count has vouched for. */
    lam_status (*spgeam)(lam_call *call, const lam_spgemm_task *task);
    lam_status (*gtsv)(lam_call *call, const lam_gtsv_task *task);
} lam_typed_kernels;

#define LAM_UNIFIED_SLOT(name) lam_status (*name)(lam_call *, const lam_##name##_task *);

typedef struct lam_sparse_kernels {
    const lam_typed_kernels *(*math)(const lam_call *call);
    LAM_UNIFIED_KERNELS(LAM_UNIFIED_SLOT)
    int most_lane_bits; /* a row is worth sharing among at most two to this power */
    /* At most LAM_MOST_INSPECTED matrices, each with rows. Their columns may be NULL. It waits. */
    lam_status (*inspect)(lam_call *call, const lam_csr *matrices, int count, bool wants_order,
                          lam_findings *found);
    lam_status (*copy)(lam_call *call, void *to, const void *from, size_t bytes);
    lam_status (*reduce)(lam_call *call, const lam_index *counts, int64_t length, int64_t *total);
    /* Writes length + 1 offsets, from `base` on. */
    lam_status (*scan)(lam_call *call, const lam_index *counts, int64_t length, lam_index base,
                       lam_index *offsets);
    /* A stable sort of A's columns. `order` is NULL, or a number for each to bring in place of its
     * own. No two of the arrays overlap. */
    lam_status (*sort)(lam_call *call, const lam_csr *A, const lam_index *order, lam_index *sorted,
                       lam_index *perm);
    /* Writes T's offsets and sorted columns, in A's base; and its `perm`, or else its values, which
     * like A's must then be aligned to 16 bytes. It ignores A's `perm`. */
    lam_status (*transpose)(lam_call *call, const lam_csr *A, const lam_csr *T);
    lam_status (*find_levels)(lam_call *call, const lam_levels_task *task);
    /* NULL where solves have no use for one. Its memory goes to the call's object. */
    lam_status (*plan_sptrsv)(lam_call *call, const lam_schedule *schedule, lam_sptrsv_plan *plan);
    bool needs_levels; /* for a factorisation, which otherwise goes row by row */
    /* The symbolic phase: writes the counts, or else as many of C's columns as fit its rows. */
    lam_status (*spgemm_symbolic)(lam_call *call, const lam_spgemm_task *task, lam_symbolic *found);
    bool merges_rows; /* of a product's second operand, if it is known to be canonical */
    /* NULL, or a quicker way for two unchecked matrices. It writes the counts, or else holds them
     * against C's offsets. `*nnz` is their total; or -1 unless all is valid and canonical. */
    lam_status (*spgeam_count)(lam_call *call, const lam_spgemm_task *task, int64_t *nnz);
} lam_sparse_kernels;

extern const lam_sparse_kernels lam_host_sparse_kernels, lam_cuda_sparse_kernels;
extern const lam_sparse_kernels lam_host_sparse_kernels_64, lam_cuda_sparse_kernels_64;

static inline const lam_sparse_kernels *lam_sparse(const lam_call *call)
{
    return call->ctx->ops->LAM_INDEXED(sparse);
}

static inline const lam_typed_kernels *lam_typed(const lam_call *call)
{
    return lam_sparse(call)->math(call);
}

/* Runs a unified kernel. The members of its task follow, from the count on. */
#define LAM_RUN(call, name, ...) lam_sparse(call)->name(call, &(lam_##name##_task){__VA_ARGS__})

static inline int lam_row_lane_bits(const lam_call *call, int64_t rows, int64_t nnz)
{
    return (int)lam_min(lam_lane_bits(rows, nnz, 2), lam_sparse(call)->most_lane_bits);
}
