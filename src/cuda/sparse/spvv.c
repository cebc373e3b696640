#include "cuda/sparse/spvv.h"
#include "cuda/sparse/sparse.h"

enum { CACHED_ENTRIES = 1 << 20, ATOMIC_ROTATIONS = 1 << 18, ONE_BLOCK_DOT = 1 << 11 };

lam_status lam_cuda_spvv(lam_call *call, const lam_spvv_task *task)
{
    const int64_t slots = (int64_t)1 << task->sum_bits;
    lam_spvv_arguments arguments = {*task, .reads_first =
                                               !lam_is_within(call, task->x.nnz, CACHED_ENTRIES)};
    if (task->sum_bits)
        LAM_TRY(lam_cuda_filled_workspace(call, &arguments.task.sums,
                                          (size_t)slots * sizeof *task->sums, 0));
    /* Then atomic rotations cost more than a look at the indices' order. */
    if (task->kind == LAM_ROTATE && task->x.nnz > 1 &&
        !lam_is_within(call, task->x.nnz, ATOMIC_ROTATIONS)) {
        LAM_TRY(lam_cuda_partials(call, 1, &arguments.partials));
        LAM_TRY(lam_cuda_launch_each(call, &lam_kernel_find_descent,
                                     lam_ceil_div(task->x.nnz, LAM_DESCENT_BATCH), &arguments));
    }
    if (!task->result) {
        LAM_TRY(lam_cuda_launch_each(call, &lam_kernel_gather_scatter, task->x.nnz, &arguments));
        return task->sum_bits
                   ? lam_cuda_launch_over(call, &lam_kernel_add_hashed_sums, slots, &arguments.task)
                   : LAM_OK;
    }
    /* A short dot product is quicker in one block than as partial sums. */
    const int64_t blocks =
        task->x.nnz <= ONE_BLOCK_DOT
            ? 1
            : lam_cuda_blocks(call, &lam_kernel_spvv, lam_ceil_div(task->x.nnz, LAM_DOT_BATCH));
    if (blocks > 1)
        LAM_TRY(lam_cuda_partials(call, blocks, &arguments.partials));
    return lam_cuda_launch(call, &lam_kernel_spvv, blocks, &arguments);
}
