#include "cuda/sparse/sptrsv.h"
#include "cuda/sparse/sparse.h"

static lam_status make_signals(lam_call *call, lam_schedule *schedule, int64_t signal_bytes)
{
    char *workspace = NULL;
    LAM_TRY(lam_cuda_filled_workspace(call, &workspace,
                                      (size_t)(LAM_ENTRY_ALIGNMENT + signal_bytes), UINT8_MAX));
    schedule->last_ticket = (unsigned *)workspace;
    schedule->signals = workspace + LAM_ENTRY_ALIGNMENT;
    return LAM_OK;
}

lam_status lam_cuda_sync_free(lam_call *call, const lam_kernel *kernel, lam_schedule *schedule,
                              int64_t signal_bytes, unsigned shared_bytes)
{
    const int64_t threads = schedule->A.rows * schedule->cols << schedule->lane_bits;
    LAM_TRY(make_signals(call, schedule, signal_bytes));
    return lam_cuda_launch_with(call, kernel, lam_ceil_div(threads, kernel->threads), shared_bytes,
                                schedule);
}

lam_status lam_cuda_find_levels(lam_call *call, const lam_levels_task *task)
{
    lam_levels_task copy = *task;
    LAM_TRY(lam_fill_indices(call, task->levels, task->schedule.A.rows, -1));
    return lam_cuda_sync_free(call, &lam_kernel_find_levels, &copy.schedule, 0, 0);
}

/* A row that takes several batches is sorted, so that it uses what is known while it waits. */
lam_status lam_cuda_plan_sptrsv(lam_call *call, const lam_schedule *schedule, lam_sptrsv_plan *plan)
{
    const lam_index chunks = (lam_index)lam_ceil_div(schedule->A.rows, LAM_CHUNK_ROWS);
    int64_t longest = 0;
    LAM_TRY(lam_longest_row(call, &schedule->A, &longest));
    const bool sorts = !lam_is_within(call, longest, (int64_t)LAM_WARP_THREADS * LAM_SOLVE_BATCH);
    LAM_TRY(lam_triangle_of(call, sorts ? lam_workspace_alloc : lam_object_alloc, &schedule->A,
                            schedule->is_lower, schedule->levels.order, &plan->matrix));
    if (sorts)
        LAM_TRY(lam_sorted(call, lam_object_alloc, plan->matrix, false, &plan->matrix));
    lam_index *lanes = NULL;
    LAM_TRY(lam_workspace_alloc(call, &lanes, lam_index_bytes(chunks)));
    plan->first_blocks = lanes;
    LAM_TRY(lam_cuda_launch(call, &lam_kernel_choose_lanes, chunks, plan));
    LAM_TRY(lam_sparse(call)->reduce(call, lanes, chunks, &plan->blocks));
    lam_csr blocks = {chunks, .nnz = (lam_index)plan->blocks};
    LAM_TRY(lam_allocate_structure(call, lam_object_alloc, &blocks, false));
    LAM_TRY(lam_offsets_from_counts(call, lanes, &blocks));
    plan->first_blocks = blocks.offsets;
    plan->chunks = blocks.columns;
    return lam_row_indices(call, &blocks, plan->chunks);
}

/* Without a plan, a row that needs a second batch holds up all that wait for it, so the lanes
 * suffice for twice the average. Several right-hand sides fill a warp by themselves. */
lam_status lam_cuda_sptrsv(lam_call *call, const lam_sptrsv_task *task)
{
    lam_sptrsv_task copy = *task;
    lam_schedule *schedule = &copy.schedule;
    const int64_t signal_bytes =
        schedule->A.rows * schedule->cols * lam_bytes_of(lam_compute_type(call));
    const int64_t blocks = lam_saturating_mul(task->plan.blocks, schedule->cols);
    if (blocks && blocks < INT32_MAX && !lam_is_within(call, schedule->A.rows, LAM_CHUNK_ROWS)) {
        schedule->A = task->plan.matrix;
        schedule->is_lower = true;
        LAM_TRY(make_signals(call, schedule, signal_bytes));
        return lam_cuda_launch(call, &lam_kernel_sptrsv, blocks, &copy);
    }
    copy.plan.chunks = NULL;
    while (schedule->cols << schedule->lane_bits < LAM_WARP_THREADS &&
           (int64_t)schedule->A.rows * (LAM_SOLVE_BATCH / 2) << schedule->lane_bits < task->nnz)
        schedule->lane_bits++;
    return lam_cuda_sync_free(call, &lam_kernel_sptrsv, schedule, signal_bytes, 0);
}
