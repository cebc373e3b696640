/* The launcher of SpMM by row split. */
#include "cuda/primitives/pack.h"
#include "cuda/sparse/partition.h"
#include "cuda/sparse/sparse.h"

enum { MOST_PACKED_BYTES = 512 << 20 };

/* With more than a few products, packing B pays once each of its elements is read several times. */
bool lam_cuda_prefers_rows(const lam_call *call, const lam_spmm_task *t)
{
    const int64_t least_reads = t->B.col_stride == 1 ? 4 : 10;
    if (t->acts_mirrored || t->cols == 1 || t->nnz == 0 || t->A.cols == 0 ||
        !lam_cuda_has_workspace(call->ctx))
        return false;
    return lam_is_packed(call, t->B, t->cols) || lam_has_few_products(call, t) ||
           (t->B.col_stride == 1 && t->cols >= LAM_PANEL_COLS && t->nnz >= t->A.cols) ||
           (t->cols >= 3 && t->nnz / least_reads >= t->A.cols);
}

static lam_spmm_arguments arguments_for(const lam_call *call, const lam_spmm_task *task)
{
    enum { MOST_ENTRIES = 64, LEAST_ENTRIES = 4, LEAST_VECTOR_BITS = 3, MOST_TURNS = 8 };
    enum { SMALL_CHUNK_BITS = 9, LONG_ENTRIES = 32, LEAST_WAVES = 4 };
    const int64_t rows = task->A.rows;
    const int64_t average = task->nnz / rows;
    const int64_t vectors = lam_vectors_in(call, task->cols);
    const int64_t threads = lam_cuda_threads(call);
    const bool is_few = lam_has_few_products(call, task);
    /* Where B is read by columns, as it lies, neighbouring lanes want neighbouring rows. */
    const bool goes_down = is_few && task->B.row_stride == 1 && vectors > 2;
    const lam_row_lanes lanes =
        lam_lanes_for(call, task, goes_down ? 0 : lam_lane_bits(1, vectors, 1), LEAST_VECTOR_BITS,
                      lam_lane_bits(rows, task->nnz, MOST_ENTRIES),
                      lam_lane_bits(rows, task->nnz, LEAST_ENTRIES >> is_few));
    const int vector_bits = lanes.vector_bits;
    const int share_bits = lanes.share_bits;

    /* The rows of a turn share the cost of finding their group. */
    const int64_t waves = lam_saturating_mul(rows, vectors << share_bits) / threads;
    const int64_t turns = lam_is_within(call, rows, LEAST_WAVES * threads / vectors)
                              ? 1
                              : lam_min(lam_min(lam_max(waves / LEAST_WAVES, 2), MOST_TURNS),
                                        (MOST_ENTRIES << share_bits) / (average + 1));
    /* Where the rows are unknown, small chunks cost little if they cut no average group. */
    const bool is_cheap_to_cut =
        (is_few || (vector_bits >= LEAST_VECTOR_BITS && vectors <= 1 << vector_bits)) &&
        average * (LAM_BLOCK_THREADS >> (vector_bits + share_bits)) < 1 << SMALL_CHUNK_BITS;
    const bool has_small_chunks =
        task->plan.longest_row ? !lam_has_even_rows(task) : is_cheap_to_cut;
    const int64_t long_row = lam_max(LONG_ENTRIES << share_bits, 2 * average);
    const bool has_long_rows = !task->plan.longest_row || task->plan.longest_row > long_row;
    return (lam_spmm_arguments){
        *task,
        lam_partition_for(task, vector_bits + share_bits, (int)lam_max(turns, 1),
                          has_small_chunks ? SMALL_CHUNK_BITS : LAM_CHUNK_BITS),
        .vector_bits = vector_bits, has_long_rows ? (lam_uindex)long_row : LAM_UINDEX_MAX,
        lam_is_packed(call, task->C, task->cols)};
}

lam_status lam_cuda_spmm_rows(lam_call *call, const lam_spmm_task *task)
{
    lam_spmm_arguments a = arguments_for(call, task);
    const int64_t bytes = lam_bytes_of(call->element);
    const int64_t work_items = (int64_t)a.partition.groups + a.partition.long_blocks;
    const int64_t parts = lam_bytes_of(lam_compute_type(call)) / bytes;
    const bool is_packed = lam_is_packed(call, task->B, task->cols);
    const bool packs = !is_packed && (LAM_INDEX_BITS == 64 || !lam_has_few_products(call, task));
    const lam_kernel *kernel = &lam_kernel_spmm_rows;
#if LAM_INDEX_BITS == 32
    if (!is_packed && !packs)
        kernel = &lam_kernel_spmm_rows_strided;
#endif

    /* As many tiles of columns at a time as keep the grid, the partial sums and the copy small. */
    const int64_t tile_cols = (LAM_VECTOR_BYTES << a.vector_bits) / bytes;
    int64_t tiles =
        lam_min(INT32_MAX / work_items,
                LAM_MOST_PARTIALS / (parts * (a.partition.long_blocks + 1) << a.vector_bits));
    if (packs)
        tiles =
            lam_min(tiles, lam_ceil_div(MOST_PACKED_BYTES,
                                        (int64_t)lam_packed_bytes(call, task->A.cols, tile_cols)));
    const int64_t most = lam_min(tiles * tile_cols, task->cols);
    char *room = NULL;
    if (packs)
        LAM_TRY(lam_cuda_quick_workspace(call, lam_packed_bytes(call, task->A.cols, most), &room));
    if (a.partition.long_blocks > 0)
        LAM_TRY(lam_cuda_partials(call,
                                  a.partition.long_blocks * parts * lam_vectors_in(call, most),
                                  &a.partition.partials));
    for (int64_t col = 0; col < task->cols; col += most) {
        LAM_TRY(lam_take_columns(call, &a.task, task, col, most, room));
        LAM_TRY(
            lam_cuda_launch(call, kernel, work_items * lam_ceil_div(a.task.cols, tile_cols), &a));
    }
    return LAM_OK;
}
