#include "cuda/sparse/gtsv.h"
#include "cuda/sparse/sparse.h"

enum { MOST_WORKSPACE_BYTES = 512 << 20, GROUP_TILES = 64 };

static lam_status launch(lam_call *call, const lam_kernel *kernel, const lam_gtsv_arguments *a)
{
    return lam_cuda_launch_each(call, kernel, (int64_t)a->count * a->chunks * a->lanes, a);
}

static lam_status solve_in_tiles(lam_call *call, lam_gtsv_arguments a)
{
    a.lanes = LAM_BLOCK_THREADS;
    LAM_TRY(launch(call, &lam_kernel_gtsv_tips, &a));
    LAM_TRY(launch(call, &lam_kernel_gtsv_tiles, &a));
    return launch(call, &lam_kernel_gtsv_accept, &a);
}

static int lanes_for(int64_t rows, int64_t each)
{
    int lanes = 1;
    while (lanes < LAM_BLOCK_THREADS && lanes * each < rows)
        lanes *= 2;
    return lanes;
}

static lam_status solve_by_partition(lam_call *call, lam_gtsv_arguments a)
{
    const bool is_short = a.task.m <= LAM_TILE_ROWS;
    a.lanes = lanes_for(a.task.m, is_short ? LAM_SHORT_PARTITION : LAM_LONG_PARTITION);
    a.chunks = 1;
    return launch(call, is_short ? &lam_kernel_gtsv_short : &lam_kernel_gtsv_long, &a);
}

static lam_status solve_with_pivoting(lam_call *call, lam_gtsv_arguments a)
{
    a.lanes = lanes_for(a.task.m, LAM_SHORT_PARTITION);
    if (a.chunks == 1)
        return launch(call, &lam_kernel_gtsv_solve_tiles, &a);
    LAM_TRY(launch(call, &lam_kernel_gtsv_reduce_tiles, &a));
    /* One block would take long over many tiles, so groups of them are reduced first. */
    const bool has_groups = a.chunks > 2 * LAM_BLOCK_THREADS;
    const int64_t groups = has_groups ? lam_ceil_div(a.chunks, GROUP_TILES) : 0;
    a.group_tiles = has_groups ? GROUP_TILES : 1;
    for (a.join = LAM_REDUCE_GROUPS; a.join <= LAM_SOLVE_GROUPS; a.join++)
        LAM_TRY(lam_cuda_launch(call, &lam_kernel_gtsv_join_tiles,
                                a.count * (a.join == LAM_JOIN_GROUPS ? 1 : groups), &a));
    LAM_TRY(launch(call, &lam_kernel_gtsv_solve_tiles, &a));
    return launch(call, &lam_kernel_gtsv_accept, &a);
}

lam_status lam_cuda_gtsv(lam_call *call, const lam_gtsv_task *task)
{
    enum { ALIGNMENT = 256 };
    const int64_t bytes = lam_bytes_of(call->element);
    /* The partition method is faster, but takes only as many tiles as a block has threads. */
    const bool pivots =
        task->pivots || !lam_is_within(call, task->m, (int64_t)LAM_TILE_ROWS * LAM_BLOCK_THREADS);
    const bool has_tiles = task->m > LAM_LONG_PARTITION * LAM_BLOCK_THREADS;
    lam_gtsv_arguments a = {*task, .chunks = (lam_index)lam_ceil_div(task->m, LAM_TILE_ROWS)};
    const int64_t system_bytes = 3 * bytes * task->m;
    const int64_t most = lam_min(lam_ceil_div(MOST_WORKSPACE_BYTES, system_bytes), task->count);
    const int64_t norms =
        a.chunks > 1 ? lam_ceil_div(most * (int64_t)sizeof *a.norms, ALIGNMENT) * ALIGNMENT : 0;
    LAM_TRY(lam_cuda_quick_workspace(call, (size_t)(norms + most * system_bytes), &a.norms));
    a.upper = (char *)a.norms + norms;
    for (int64_t first = 0; first < task->count; first += most) {
        const int64_t skipped = first * task->diagonal_stride * bytes;
        a.first_system = (lam_index)first;
        a.count = (lam_index)lam_min(task->count - first, most);
        a.task.below = (const char *)task->below + skipped;
        a.task.diagonal = (const char *)task->diagonal + skipped;
        a.task.above = (const char *)task->above + skipped;
        a.task.x = (char *)task->x + first * task->x_stride * bytes;
        LAM_TRY((pivots      ? solve_with_pivoting
                 : has_tiles ? solve_in_tiles
                             : solve_by_partition)(call, a));
    }
    return LAM_OK;
}
