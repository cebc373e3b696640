/* SpMV and SpMM on the GPU: which kernel. */
#include "cuda/sparse/partition.h"
#include "cuda/sparse/sparse.h"

enum { CACHED_ENTRIES = 1 << 21, LONG_LAUNCH_ENTRIES = 1 << 23 };

/* A short launch wants many blocks, and a long one wants each pass of a block to be full. */
static int lane_bits_for(const lam_spmm_task *task, const lam_kernel *kernel)
{
    const bool is_long = task->nnz > LONG_LAUNCH_ENTRIES;
    const int64_t lane_entries =
        kernel == &lam_kernel_spmv_stream_cached || kernel == &lam_kernel_spmv_scatter
            ? LAM_CACHED_LANE_ENTRIES
            : LAM_LANE_ENTRIES << (is_long && task->cols == 1);
    return lam_lane_bits(task->A.rows, task->nnz, lane_entries);
}

/* While the device has room, halving the groups and the chunks shortens the longest block. */
static lam_partition partition_for(const lam_call *call, const lam_spmm_task *task,
                                   const lam_kernel *kernel)
{
    enum { FEW_ENTRIES = 1 << 10 }; /* for a multiprocessor */
    const int lane_bits = lane_bits_for(task, kernel);
    const bool halves = 1 << lane_bits < LAM_WARP_THREADS &&
                        lam_saturating_mul(lam_max(task->nnz, task->A.rows), task->cols) <=
                            (int64_t)FEW_ENTRIES * call->ctx->cuda->multiprocessors;
    return lam_partition_for(task, lane_bits + halves, 1, LAM_CHUNK_BITS - halves);
}

static bool is_general(const lam_spmm_task *t)
{
    return !t->skips_lower && !t->skips_upper;
}

static bool is_vector_product(const lam_spmm_task *t)
{
    return t->cols == 1 && is_general(t) && t->B.row_stride == 1 && t->C.row_stride == 1 &&
           !t->B.is_conjugated && !(t->acts_directly && t->conjugates_directly);
}

/* Atomic additions go one by one, and a long sum of those would drift in single precision. */
static lam_datatype type_of_sums(const lam_call *call)
{
    return lam_is_complex(call->element) ? LAM_C_64F : LAM_R_64F;
}

/* As many columns at a time as keep the grid and the partial sums small. */
static lam_status multiply(lam_call *call, const lam_spmm_task *task, lam_strided sums)
{
    const lam_kernel *kernel = !is_vector_product(task) ? &lam_kernel_spmm_vector
                               : task->acts_mirrored    ? &lam_kernel_spmv_scatter
                               : lam_is_within(call, task->nnz, CACHED_ENTRIES)
                                   ? &lam_kernel_spmv_stream_cached
                                   : &lam_kernel_spmv_stream;
    lam_spmm_arguments a = {*task, partition_for(call, task, kernel), .sums = sums};
    if (kernel == &lam_kernel_spmv_stream && 1 << a.partition.lane_bits == LAM_WARP_THREADS)
        kernel = &lam_kernel_spmv_stream_long_rows;
    const int64_t work_items = (int64_t)a.partition.groups + a.partition.long_blocks;
    const int64_t by_grid = INT32_MAX / work_items;
    const int64_t by_partials = LAM_MOST_PARTIALS / (a.partition.long_blocks + 1);
    const int64_t most = by_grid < by_partials ? by_grid : by_partials;
    if (a.partition.long_blocks > 0 && !task->acts_mirrored)
        LAM_TRY(lam_cuda_partials(call,
                                  a.partition.long_blocks * (task->cols < most ? task->cols : most),
                                  &a.partition.partials));
    for (int64_t col = 0; col < task->cols; col += most) {
        a.task.cols = task->cols - col < most ? task->cols - col : most;
        a.task.B.data = lam_column_of(task->B, call->element, col);
        a.task.C.data = lam_column_of(task->C, call->element, col);
        a.sums.data = lam_column_of(sums, type_of_sums(call), col);
        const int64_t blocks = work_items * lam_ceil_div(a.task.cols, LAM_PANEL_COLS);
        LAM_TRY(lam_cuda_launch(call, kernel, blocks, &a));
    }
    return LAM_OK;
}

/* Mirrored entries add up in C itself, unless its type is too narrow to hold the sums. */
lam_status lam_cuda_spmm(lam_call *call, const lam_spmm_task *task)
{
#if LAM_INDEX_BITS == 32
    if (task->plan.sell)
        return lam_cuda_sell_spmv(call, task);
    if (is_vector_product(task) && !task->acts_mirrored &&
        (task->plan.tile_rows || task->plan.has_even_rows))
        return lam_cuda_planned_spmv(call, task);
    if (task->plan.segments && lam_cuda_prefers_segments(call, task))
        return lam_cuda_spmm_segments(call, task);
#endif
    if (is_general(task) && lam_cuda_prefers_rows(call, task))
        return lam_cuda_spmm_rows(call, task);
    if (!task->acts_mirrored)
        return multiply(call, task, task->C);

    lam_spmm_arguments arguments = {*task, .sums = task->C};
    const int64_t count = task->rows * task->cols;
    const bool is_narrow = type_of_sums(call) != call->element;
    if (is_narrow) {
        arguments.sums = (lam_strided){.row_stride = 1, .col_stride = task->rows};
        LAM_TRY(lam_cuda_quick_workspace(
            call, (size_t)lam_saturating_mul(count, lam_bytes_of(type_of_sums(call))),
            &arguments.sums.data));
    }
    LAM_TRY(lam_cuda_launch_over(call, &lam_kernel_begin_sums, count, &arguments));
    if (task->A.rows > 0)
        LAM_TRY(multiply(call, task, arguments.sums));
    return is_narrow ? lam_cuda_launch_over(call, &lam_kernel_round_sums, count, &arguments)
                     : LAM_OK;
}

lam_status lam_cuda_sum_runs(lam_call *call, const lam_sum_runs_task *task)
{
    return lam_cuda_launch_each(call, &lam_kernel_sum_runs, task->runs.rows, task);
}
