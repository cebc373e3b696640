/* SpGEMM and SpGEAM on the GPU. */
#include "cuda/sparse/spgemm.h"
#include "cuda/sparse/sparse.h"

enum { MOST_BITMAP_BYTES = 256 << 20 };

static double average(int64_t nnz, lam_index rows)
{
    return (double)nnz / (rows ? rows : 1);
}

static int lanes_for(double nnz)
{
    int lanes = 2;
    while (lanes < LAM_WARP_THREADS && lanes < nnz)
        lanes *= 2;
    return lanes;
}

lam_status lam_cuda_spgeam_count(lam_call *call, const lam_spgemm_task *task, int64_t *nnz)
{
    enum { MOST_BLOCKS = 1024, LANE_ENTRIES = 24 };
    lam_spgemm_arguments a = {
        *task, .lanes = 1 << lam_lane_bits(task->C.rows, task->stated_nnz, LANE_ENTRIES)};
    int64_t totals[MOST_BLOCKS];
    const int64_t blocks =
        lam_min(lam_cuda_blocks(call, &lam_kernel_spgeam_count, (int64_t)task->C.rows * a.lanes),
                MOST_BLOCKS);
    LAM_TRY(lam_cuda_readback(call, &a.totals, (size_t)blocks * sizeof *totals));
    LAM_TRY(lam_cuda_launch(call, &lam_kernel_spgeam_count, blocks, &a));
    LAM_TRY(lam_cuda_await(call, totals, a.totals, (size_t)blocks * sizeof *totals));
    *nnz = 0;
    for (int64_t i = 0; i < blocks && *nnz >= 0; i++)
        *nnz = totals[i] < 0 ? -1 : *nnz + totals[i];
    return LAM_OK;
}

lam_status lam_cuda_spgeam(lam_call *call, const lam_spgemm_task *task)
{
    const lam_spgemm_arguments a = {
        *task, .lanes = lanes_for(average(task->stated_nnz, task->C.rows) / 2)};
    return lam_cuda_launch_each(call, &lam_kernel_spgeam_merge, (int64_t)task->C.rows * a.lanes,
                                &a);
}

/* Rows that are too few to fill the device get several blocks each. */
static lam_status mark_rows(lam_call *call, lam_symbolic_arguments *pattern, lam_index count)
{
    enum { MOST_PARTS = 32 };
    const lam_kernel *kernel = &lam_kernel_spgemm_bitmap;
    const bool is_wide = pattern->task.C.cols / 32 >= LAM_SHARED_BITMAP_WORDS;
    const size_t bytes =
        (size_t)(pattern->summary_words * LAM_WORDS_WITH_SUMMARY + 1) * sizeof(uint32_t);
    const int64_t resident = lam_cuda_blocks(call, kernel, INT64_MAX);
    const int64_t bitmaps =
        lam_min(lam_min(count, resident), lam_ceil_div(MOST_BITMAP_BYTES, (int64_t)bytes));
    pattern->parts = is_wide && bitmaps == count ? (int)lam_min(resident / count, MOST_PARTS) : 1;
    if (is_wide)
        LAM_TRY(lam_cuda_filled_workspace(call, &pattern->bitmaps, (size_t)bitmaps * bytes, 0));
    return lam_cuda_launch(call, kernel, bitmaps * pattern->parts, pattern);
}

static bool merges_rows(const lam_spgemm_task *task)
{
    return task->has_product && !task->has_addend && !task->a_is_identity && task->B.is_canonical &&
           !task->A.perm && !task->B.perm &&
           task->A.nnz <= (int64_t)LAM_MERGED_TERMS * task->C.rows;
}

/* Several waves of blocks, since rows differ. */
static lam_status launch_warps(lam_call *call, const lam_kernel *kernel, lam_index rows,
                               const void *arguments)
{
    enum { WAVES = 5 };
    return lam_cuda_launch(call, kernel,
                           lam_min(lam_ceil_div(rows, LAM_BLOCK_THREADS / LAM_WARP_THREADS),
                                   WAVES * lam_cuda_blocks(call, kernel, INT64_MAX)),
                           arguments);
}

/* A row goes to a thread, a warp or a block, each of which passes on what is too much for it. */
lam_status lam_cuda_spgemm_symbolic(lam_call *call, const lam_spgemm_task *task,
                                    lam_symbolic *found)
{
    const lam_index rows = task->C.rows;
    /* With few rows, the slowest warp decides the time. */
    enum { LEAST_STEPS = 64, ROWS_FOR_A_STEP = 256 };
    lam_symbolic_arguments a = {
        *task, .most_steps = (int)lam_min(LEAST_STEPS + rows / ROWS_FOR_A_STEP, INT32_MAX),
        .summary_words = lam_ceil_div((int64_t)task->C.cols + 1, 1024)};
    LAM_TRY(lam_workspace_alloc(call, &a.found, sizeof *found + 2 * lam_index_bytes(rows)));
    LAM_TRY(lam_cuda_fill(call, a.found, sizeof *found, 0));
    a.unhashed = (lam_row_list){(lam_index *)(a.found + 1), &a.found->unhashed_rows};
    if (merges_rows(task)) {
        a.unmerged = (lam_row_list){a.unhashed.rows + rows, &a.found->unmerged_rows};
        LAM_TRY(lam_cuda_launch_each(call, &lam_kernel_spgemm_merge_columns, rows, &a));
    }
    LAM_TRY(launch_warps(call, &lam_kernel_spgemm_hash, rows, &a));
    LAM_TRY(call->ctx->ops->read(call, found, a.found, sizeof *found));
    if (found->unhashed_rows == 0)
        return LAM_OK;
    LAM_TRY(mark_rows(call, &a, found->unhashed_rows));
    return task->counts ? LAM_OK : call->ctx->ops->read(call, found, a.found, sizeof *found);
}

static lam_status add_in_windows(lam_call *call, lam_spgemm_arguments *a)
{
    const int64_t batches = lam_ceil_div(a->task.A.nnz, LAM_WARP_THREADS);
    LAM_TRY(lam_workspace_alloc(call, &a->ranges, (size_t)batches * sizeof *a->ranges));
    LAM_TRY(lam_cuda_launch_each(call, &lam_kernel_spgemm_ranges, a->task.A.nnz, a));
    return lam_cuda_launch_each(call, &lam_kernel_spgemm_windows,
                                lam_ceil_div(a->task.C.nnz, LAM_LONG_ROW_WINDOW) * LAM_WARP_THREADS,
                                a);
}

static lam_status add_short_rows(lam_call *call, lam_spgemm_arguments *a, lam_symbolic found)
{
    lam_index rows = a->task.C.rows;
    if (merges_rows(&a->task) && found.unmerged_rows < rows) {
        lam_row_list *list = &a->unmerged;
        LAM_TRY(lam_workspace_alloc(call, &list->count, lam_index_bytes(found.unmerged_rows + 1)));
        list->rows = list->count + 1;
        if (found.unmerged_rows > 0)
            LAM_TRY(lam_cuda_fill(call, list->count, sizeof *list->count, 0));
        LAM_TRY(lam_cuda_launch_each(call, &lam_kernel_spgemm_merge_values, rows, a));
        rows = found.unmerged_rows;
    }
    return launch_warps(call, &lam_kernel_spgemm_short_rows, rows, a);
}

lam_status lam_cuda_spgemm_numeric(lam_call *call, const lam_spgemm_task *task, lam_symbolic found)
{
    const int64_t nnz = task->C.nnz;
    const size_t bytes = (size_t)(nnz * lam_bytes_of(call->element));
    const bool is_single = lam_real_of(call->element) == LAM_R_32F;
    const bool has_windows =
        task->has_product && task->B.is_canonical && (!task->has_addend || task->D.is_canonical);
    lam_spgemm_arguments a = {*task, .are_all_long = found.has_many_repeats,
                              .long_sums = task->C.values};
    const bool has_long_rows = found.has_long_rows || a.are_all_long;
    if (has_long_rows && !has_windows)
        LAM_TRY(lam_cuda_fill(call, task->C.values, bytes, 0));
    LAM_TRY(add_short_rows(call, &a, found));
    if (!has_long_rows)
        return LAM_OK;
    if (has_windows)
        return add_in_windows(call, &a);
    if (is_single)
        LAM_TRY(lam_cuda_filled_workspace(call, &a.long_sums, 2 * bytes, 0));
    LAM_TRY(lam_cuda_launch_each(call, &lam_kernel_spgemm_long_rows,
                                 (int64_t)task->A.nnz + (task->has_addend ? task->C.rows : 0) + 1,
                                 &a));
    return is_single ? lam_cuda_launch_over(call, &lam_kernel_spgemm_round_sums, nnz, &a) : LAM_OK;
}
