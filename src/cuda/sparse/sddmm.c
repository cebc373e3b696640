#include "cuda/sparse/sddmm.h"
#include "cuda/primitives/pack.h"
#include "cuda/sparse/partition.h"
#include "cuda/sparse/sparse.h"

/* The kernel counts a matrix's vectors in an unsigned index. */
static bool is_countable(const lam_call *call, int64_t rows, int64_t cols)
{
    return (uint64_t)lam_saturating_mul(rows, lam_vectors_in(call, cols)) < LAM_UINDEX_MAX;
}

static size_t bytes_to_pack(const lam_call *call, lam_strided M, int64_t rows, int64_t k)
{
    return lam_is_packed(call, M, k) && is_countable(call, rows, M.row_stride)
               ? 0
               : lam_packed_bytes(call, rows, k);
}

static lam_status sample(lam_call *call, const lam_sddmm_task *task)
{
    const int64_t k = task->k;
    lam_sddmm_arguments a = {*task, .vectors = (int)lam_vectors_in(call, k)};
    a.lane_bits = (int)lam_min(lam_lane_bits(1, a.vectors, 1), LAM_MOST_SDDMM_LANE_BITS);
    const size_t x_bytes = bytes_to_pack(call, task->X, task->A.rows, k);
    const size_t y_bytes = bytes_to_pack(call, task->Y, task->A.cols, k);
    char *room = NULL;
    if (x_bytes || y_bytes)
        LAM_TRY(lam_cuda_quick_workspace(call, x_bytes + y_bytes, &room));
    if (x_bytes)
        LAM_TRY(lam_cuda_pack(call, &a.task.X, task->A.rows, k, room));
    if (y_bytes)
        LAM_TRY(lam_cuda_pack(call, &a.task.Y, task->A.cols, k, room + x_bytes));
    const int64_t padded =
        task->A.rows * lam_ceil_div(task->longest_row, LAM_WARP_THREADS) * LAM_WARP_THREADS;
    a.is_by_panels = a.vectors >= 1 << LAM_MOST_SDDMM_LANE_BITS &&
                     lam_is_nearly_dense(&task->A, task->A.nnz) && padded / 2 < task->A.nnz &&
                     padded < INT32_MAX;
    return lam_cuda_launch_each(call, &lam_kernel_sddmm, a.is_by_panels ? padded : task->A.nnz, &a);
}

/* Operands that are too large to count go through copies of some columns at a time. */
lam_status lam_cuda_sddmm(lam_call *call, const lam_sddmm_task *task)
{
    const int64_t copied_bytes = 4L << 30;
    const int64_t k = lam_equals(task->alpha, 0) ? 0 : task->k;
    const int64_t rows = lam_max(task->A.rows, task->A.cols);
    const int64_t most =
        lam_min(is_countable(call, rows, k)
                    ? INT32_MAX / 2
                    : lam_ceil_div(copied_bytes, rows * lam_bytes_of(call->element)),
                call->ctx->piece_limit);
    const int mark = call->workspace->count;
    lam_sddmm_task piece = *task;
    for (int64_t first = 0; first == 0 || first < k; first += most) {
        piece.k = lam_min(k - first, most);
        piece.X.data = lam_column_of(task->X, call->element, first);
        piece.Y.data = lam_column_of(task->Y, call->element, first);
        LAM_TRY(sample(call, &piece));
        lam_workspace_release(call, mark);
        piece.beta = lam_scalar_of(1);
    }
    return LAM_OK;
}
