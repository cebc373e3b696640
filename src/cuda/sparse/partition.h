/* What the launchers of the kernels on partition.cuh share. */
#pragma once

#include "cuda/primitives/pack.h"
#include "cuda/sparse/spmm.h"

enum { LAM_CHUNK_BITS = 11, LAM_MOST_PARTIALS = 1 << 20 };

/* Whether even the longest row is known to be not far above the average. */
static inline bool lam_has_even_rows(const lam_spmm_task *task)
{
    return task->plan.longest_row && task->plan.longest_row / 4 <= task->nnz / task->A.rows;
}

/* Then the rows that run at once share enough rows of a dense operand for the first cache to help.
 */
static inline bool lam_is_nearly_dense(const lam_csr *A, int64_t nnz)
{
    enum { LEAST_ENTRIES = 256, LEAST_DENSITY = 32 };
    return nnz / A->rows >= lam_max(LEAST_ENTRIES, A->cols / LEAST_DENSITY);
}

/* So few that packing B would cost more as a launch than it saves. */
static inline bool lam_has_few_products(const lam_call *call, const lam_spmm_task *task)
{
    enum { FEW_PRODUCTS = 1 << 20 };
    return lam_is_within(call, lam_saturating_mul(task->nnz, task->cols), FEW_PRODUCTS);
}

/* A row's lanes: two to these powers have a vector of columns each, and share its entries. */
typedef struct lam_row_lanes {
    int vector_bits, share_bits;
} lam_row_lanes;

enum { LAM_WARP_BITS = 5 };

/* Lets more lanes share a row for as long as the device has room. They come out of those that have
 * vectors, down to `least_vector_bits`. */
static inline lam_row_lanes lam_lanes_for(const lam_call *call, const lam_spmm_task *task,
                                          int vector_bits, int least_vector_bits, int share_bits,
                                          int most_share_bits)
{
    const int64_t threads = lam_cuda_threads(call);
    const int64_t vectors = lam_vectors_in(call, task->cols);
    share_bits = (int)lam_min(share_bits, LAM_WARP_BITS - vector_bits);
    while (share_bits < most_share_bits &&
           lam_saturating_mul(task->A.rows, vectors << share_bits) <= threads / 2 &&
           share_bits + lam_min(vector_bits, least_vector_bits) < LAM_WARP_BITS)
        share_bits++;
    return (lam_row_lanes){(int)lam_min(vector_bits, LAM_WARP_BITS - share_bits), share_bits};
}

static inline void *lam_column_of(lam_strided matrix, lam_datatype type, int64_t col)
{
    return (char *)matrix.data + col * matrix.col_stride * lam_bytes_of(type);
}

/* At most `count` columns from `first` on. If there is room for it, B is packed there. */
static inline lam_status lam_take_columns(lam_call *call, lam_spmm_task *part,
                                          const lam_spmm_task *whole, int64_t first, int64_t count,
                                          void *room)
{
    part->cols = lam_min(whole->cols - first, count);
    part->B = whole->B;
    part->B.data = lam_column_of(whole->B, call->element, first);
    part->C.data = lam_column_of(whole->C, call->element, first);
    return room ? lam_cuda_pack(call, &part->B, whole->A.cols, part->cols, room) : LAM_OK;
}

/* Each 2^lane_bits threads of a group have `turns` rows. */
static inline lam_partition lam_partition_for(const lam_spmm_task *task, int lane_bits, int turns,
                                              int least_chunk_bits)
{
    enum { MOST_LONG_BLOCKS = 2048, LEAST_UNCUT_GROUPS = 64 };
    lam_partition s = {lane_bits, .chunk_bits = least_chunk_bits};
    s.group_rows = turns * (LAM_BLOCK_THREADS >> s.lane_bits);
    s.groups = (lam_index)lam_ceil_div(task->A.rows, s.group_rows);
    const int64_t longest = task->plan.longest_row;
    const bool needs_no_cuts = lam_has_even_rows(task) && s.groups > LEAST_UNCUT_GROUPS;
    while (task->nnz >> s.chunk_bits > MOST_LONG_BLOCKS ||
           (needs_no_cuts && longest * s.group_rows >> s.chunk_bits))
        s.chunk_bits++;
    const bool is_uncut = !task->nnz || (longest && !(longest * s.group_rows >> s.chunk_bits));
    s.long_blocks = is_uncut ? 0 : (lam_uindex)((task->nnz - 1) >> s.chunk_bits);
    s.groups_for_an_entry =
        s.long_blocks ? (float)task->A.rows / (float)(task->nnz * s.group_rows) : 0;
    return s;
}
