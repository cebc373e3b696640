#include "cuda/sparse/spmm_segments.h"
#include "cuda/primitives/pack.h"
#include "cuda/sparse/partition.h"
#include "cuda/sparse/sparse.h"

/* A small matrix's product takes as long as its longest segment. */
static int segment_length(const lam_call *call, int64_t nnz)
{
    enum { SHORTEST = 32, LONGEST = 256, LEAST_SEGMENTS = 1 << 14 };
    int length = SHORTEST;
    while (length < LONGEST && nnz / length >= 2L * LEAST_SEGMENTS)
        length *= 2;
    return (int)lam_min(length, call->ctx->piece_limit);
}

lam_status lam_cuda_make_segments(lam_call *call, const lam_csr *A, int64_t longest_row,
                                  lam_segments *s)
{
    enum { FEW_ROWS = 4096, LONG_ROW = 1024 };
    const bool is_even =
        longest_row / 4 <= A->nnz / A->rows && (A->rows > FEW_ROWS || longest_row <= LONG_ROW);
    const int length = segment_length(call, A->nnz);
    if (longest_row <= length || (is_even && lam_is_within(call, longest_row, INT32_MAX)))
        return LAM_OK;
    const size_t most_cut = (size_t)(A->nnz / length);
    lam_index counts[2];
    s->length = length;
    LAM_TRY(lam_object_alloc(call, &s->list, (3 * most_cut + (size_t)A->rows) * sizeof *s->list));
    s->cut_rows = s->list + 2 * most_cut + A->rows;
    lam_cutting_arguments a = {*A, .segments = *s};
    LAM_TRY(lam_cuda_filled_workspace(call, &a.counts, sizeof counts, 0));
    LAM_TRY(lam_workspace_alloc(call, &a.bins, lam_index_bytes(3L * A->rows)));
    LAM_TRY(lam_cuda_launch_over(call, &lam_kernel_cut_long_rows, A->rows, &a));
    lam_index *order = a.bins + 2L * A->rows;
    const lam_csr bins = {1, (lam_index)lam_ceil_div(A->rows, LAM_BINNING_WINDOW) * LAM_LENGTH_BINS,
                          .columns = a.bins, .nnz = A->rows};
    LAM_TRY(lam_sparse(call)->sort(call, &bins, NULL, a.bins + A->rows, order));
    LAM_TRY(lam_cuda_read(call, counts, a.counts, sizeof counts));
    s->partial_count = counts[0];
    s->cut_count = counts[1];
    a.segments = *s;
    a.bins = order;
    return lam_cuda_launch_over(call, &lam_kernel_list_rows, A->rows, &a);
}

/* A C by columns is written in short runs, which only a narrow or a small one can afford. */
bool lam_cuda_prefers_segments(const lam_call *call, const lam_spmm_task *task)
{
    enum { MOST_VECTORS = 8, LEAST_ENTRIES = 2 }; /* in an average row, for each vector */
    const int64_t vectors = lam_vectors_in(call, task->cols);
    return lam_cuda_prefers_rows(call, task) &&
           (task->C.col_stride == 1 || lam_has_few_products(call, task) ||
            (vectors <= MOST_VECTORS && task->nnz / task->A.rows >= LEAST_ENTRIES * vectors));
}

static lam_segments_arguments arguments_for(const lam_call *call, const lam_spmm_task *task)
{
    enum { BATCH = 4, LINE_BITS = 3, HALF_A_WARP = LAM_WARP_THREADS / 2 };
    const lam_segments *s = task->plan.segments;
    const int64_t rows = task->A.rows;
    const int64_t vectors = lam_vectors_in(call, task->cols);
    const int64_t longest = s->list ? s->length : task->nnz / rows;
    const int64_t typical = s->list ? longest / 4 : longest;
    const int64_t lane_entries = vectors < 4 ? 32 : 128;
    /* With narrower tiles, more rows of a block share what the first cache holds of B. */
    const bool is_narrowed = vectors > HALF_A_WARP && lam_is_nearly_dense(&task->A, task->nnz);
    const lam_row_lanes lanes =
        lam_lanes_for(call, task, is_narrowed ? LINE_BITS : lam_lane_bits(1, vectors, 1),
                      s->list ? LAM_WARP_BITS : LINE_BITS, lam_lane_bits(1, typical, lane_entries),
                      lam_lane_bits(1, longest, BATCH));

    lam_segments_arguments a = {
        *task,
        *s,
        .vector_bits = lanes.vector_bits,
        lanes.vector_bits + lanes.share_bits,
        (int)lam_min(lanes.vector_bits + lam_lane_bits(1, s->length, BATCH), LAM_WARP_BITS),
        .is_c_packed = lam_is_packed(call, task->C, task->cols)};
    a.partial_blocks =
        (unsigned)lam_ceil_div(s->partial_count, LAM_BLOCK_THREADS >> a.partial_lane_bits);
    a.blocks = a.partial_blocks + (unsigned)lam_ceil_div(rows, LAM_BLOCK_THREADS >> a.lane_bits);
    return a;
}

lam_status lam_cuda_spmm_segments(lam_call *call, const lam_spmm_task *task)
{
    enum { MOST_BYTES = 512 << 20 };
    const lam_segments *s = task->plan.segments;
    lam_segments_arguments a = arguments_for(call, task);
    const bool is_packed = lam_is_packed(call, task->B, task->cols);
    const bool packs = !is_packed && !lam_has_few_products(call, task);
    const lam_kernel *kernel =
        is_packed || packs ? &lam_kernel_spmm_segments : &lam_kernel_spmm_segments_strided;

    /* As many tiles of columns at a time as keep the grid, the partial sums and the copy small. */
    const int64_t tile_cols = (LAM_VECTOR_BYTES << a.vector_bits) / lam_bytes_of(call->element);
    const int64_t partial_bytes =
        s->partial_count * tile_cols * lam_bytes_of(lam_compute_type(call));
    const int64_t tile_bytes =
        partial_bytes + (packs ? (int64_t)lam_packed_bytes(call, task->A.cols, tile_cols) : 0);
    const int64_t tiles =
        lam_min(lam_min(INT32_MAX / a.blocks, lam_ceil_div(MOST_BYTES, tile_bytes + 1)),
                lam_ceil_div(task->cols, tile_cols));
    if (tile_bytes)
        LAM_TRY(lam_cuda_quick_workspace(call, (size_t)(tiles * tile_bytes), &a.partials));
    for (int64_t col = 0; col < task->cols; col += tiles * tile_cols) {
        LAM_TRY(lam_take_columns(call, &a.task, task, col, tiles * tile_cols,
                                 packs ? (char *)a.partials + tiles * partial_bytes : NULL));
        a.tiles = (unsigned)lam_ceil_div(a.task.cols, tile_cols);
        LAM_TRY(lam_cuda_launch(call, kernel, (int64_t)a.blocks * a.tiles, &a));
        LAM_TRY(lam_cuda_launch(call, &lam_kernel_add_partial_rows, (int64_t)s->cut_count * a.tiles,
                                &a));
    }
    return LAM_OK;
}
