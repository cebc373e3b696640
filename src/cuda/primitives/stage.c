#include "cuda/primitives/stage.h"

/* A group is about a unit for each thread. Skewed columns repeat after `period`. */
static lam_moves moves_of(int64_t rows, int64_t cols, int64_t period)
{
    enum { THREADS = 256 };
    const int64_t group = lam_min(cols, lam_max(THREADS / rows / period, 1) * period);
    return (lam_moves){lam_divisor_of(rows), lam_divisor_of(rows * group), (int32_t)group,
                       (int32_t)cols};
}

/* An odd number of units, since even distances put neighbouring threads into each other's banks. */
static int32_t odd_units(int64_t elements, int64_t unit)
{
    return (int32_t)((lam_ceil_div(elements, unit) | 1) * unit);
}

static int8_t triangle_of(const lam_array *array)
{
    return (int8_t)(array->structure == LAM_GENERAL ? 0 : array->fill == LAM_FILL_LOWER ? 1 : -1);
}

/* Wide moves bypass the first cache, and many more of them can be under way. */
lam_stage lam_stage_of(const lam_array *array, int needs)
{
    const int64_t bytes = lam_bytes_of(array->type);
    const int32_t width = (int32_t)(LAM_WIDE_BYTES / bytes);
    const int32_t rows = (int32_t)lam_rows(array);
    const int32_t cols = (int32_t)lam_cols(array);
    const int32_t size = rows * cols;
    const int64_t ld = cols == 1 ? rows : array->ld;
    /* A kernel finds out whether the entries of a table lie so. */
    const int64_t stride = array->is_table ? ld * cols : array->stride;
    const bool is_odd = needs & LAM_STAGE_ODD;
    const bool may_widen = width > 1 && array->data && !(is_odd && rows % 2 == 0);
    const bool is_aligned =
        may_widen && (array->is_table || (uintptr_t)array->data % LAM_WIDE_BYTES == 0);
    const int32_t period = triangle_of(array) ? cols : 1;
    const bool pads_columns = cols > 1 && (is_odd || rows * bytes % 64 == 0);
    lam_stage s = {array->data,
                   moves_of(rows, cols, period),
                   .ld = ld,
                   .stride = stride,
                   .staged_ld = rows,
                   .element_bytes = (int32_t)bytes,
                   .triangle = triangle_of(array),
                   .is_table = array->is_table,
                   .is_shared = array->data && stride == 0 && !(needs & LAM_STAGE_EACH)};
    if (is_aligned && (rows | ld | stride) % width == 0) {
        s.runs = LAM_COLUMN_RUNS;
        s.wide = moves_of(rows / width, cols, period);
        s.staged_ld = pads_columns ? odd_units(rows, width) : rows;
    } else if (is_aligned && ld == rows && (size | stride) % width == 0) {
        s.runs = LAM_ITEM_RUNS;
        s.wide = moves_of(size / width, 1, 1);
    } else if (may_widen && ld == rows && stride == size && size % width) {
        s.runs = LAM_BLOCK_RUN;
    } else if (may_widen && !array->is_table && stride % width == 0 && rows >= 4 * width) {
        s.runs = LAM_SKEWED_RUNS;
        s.wide = moves_of(lam_ceil_div(rows + width - 1, width), cols, width);
        s.staged_ld = rows + width + (int32_t)((ld - rows) % width);
    } else {
        s.staged_ld = rows | pads_columns;
    }
    s.staged_stride =
        s.runs == LAM_BLOCK_RUN ? size : odd_units((int64_t)s.staged_ld * cols, s.runs ? width : 1);
    const bool has_whole_units = s.runs == LAM_COLUMN_RUNS || s.runs == LAM_ITEM_RUNS || width == 1;
    if (has_whole_units && array->data && ld == rows && stride == size && !s.triangle)
        s.packing =
            (lam_packing){lam_divisor_of(lam_ceil_div(rows, width)), lam_divisor_of(size / width),
                          (s.staged_ld - rows) * s.element_bytes,
                          (s.staged_stride - s.staged_ld * cols) * s.element_bytes};
    return s;
}

void lam_overlay_first(lam_batch *batch, lam_stage *result)
{
    const lam_stage *first = batch->stages;
    const bool are_congruent =
        !first->is_table &&
        ((uintptr_t)first->data ^ (uintptr_t)result->data) % LAM_WIDE_BYTES == 0;
    result->overlays_first = first->runs == result->runs && first->staged_ld == result->staged_ld &&
                             first->staged_stride == result->staged_stride &&
                             (first->runs < LAM_BLOCK_RUN || are_congruent);
}

/* Returns where they end. */
static int64_t place_stages(lam_batch *batch, int64_t items)
{
    int64_t end = 0;
    for (lam_stage *s = batch->stages; s < batch->stages + LAM_STAGES; s++) {
        s->start = s->overlays_first ? 0 : (int32_t)end;
        if (s->overlays_first)
            continue;
        end += (s->is_shared ? 1 : items) * s->staged_stride * s->element_bytes;
        end = (lam_ceil_div(end, LAM_WIDE_BYTES) + (s->runs >= LAM_BLOCK_RUN)) * LAM_WIDE_BYTES;
    }
    return end;
}

bool lam_lay_out_batch(const lam_call *call, lam_batch *batch, lam_block_wishes wishes)
{
    enum { BLOCKS_AT_ONCE = 4 };
    int64_t item_bytes = wishes.item_bytes;
    for (const lam_stage *s = batch->stages; s < batch->stages + LAM_STAGES; s++) {
        item_bytes += s->is_shared || s->overlays_first ? 0 : s->staged_stride * s->element_bytes;
        batch->has_tables |= s->is_table;
    }
    item_bytes = lam_max(item_bytes, 1);
    const int64_t fixed = place_stages(batch, 0) + (int64_t)LAM_STAGES * LAM_WIDE_BYTES;
    const int64_t most = (LAM_MOST_STAGE_BYTES - fixed) / item_bytes;
    if (most < 1 || call->batch > INT32_MAX)
        return false;
    const int64_t rounds = lam_max((wishes.bytes - fixed) / item_bytes / wishes.multiple, 1);
    /* A short batch is spread thin. */
    const int64_t spread =
        lam_ceil_div(call->batch, (int64_t)call->ctx->cuda->multiprocessors * BLOCKS_AT_ONCE);
    batch->items = call->batch;
    batch->block_items = (int32_t)lam_min(lam_min(rounds * wishes.multiple, most), spread);
    batch->end = (int32_t)place_stages(batch, batch->block_items);
    return true;
}

int64_t lam_slab_rows(const lam_call *call, int64_t columns, int64_t most_bytes)
{
    int64_t bytes = 128;
    while (2 * bytes * columns <= most_bytes)
        bytes *= 2;
    return bytes / lam_bytes_of(call->element);
}

typedef struct slabs {
    int64_t *size, slab;
    lam_stateful_step step;
    void *state;
} slabs;

static lam_status run_as_batch(lam_call *call, void *state)
{
    const slabs *s = state;
    const int64_t total = *s->size;
    *s->size = lam_min(total, s->slab);
    call->batch = total / *s->size;
    LAM_EACH_ARRAY (array, call)
        array->stride = array->rows == s->size   ? *s->size
                        : array->cols == s->size ? *s->size * array->ld
                                                 : 0;
    const lam_status status = s->step(call, s->state);
    call->batch = 1;
    *s->size = total;
    return status;
}

lam_status lam_for_slabs(lam_call *call, int64_t *size, int64_t slab, lam_stateful_step step,
                         void *state)
{
    slab = lam_min(slab, lam_min(*size, call->ctx->piece_limit));
    return lam_for_each_piece(call, size, *size - *size % slab, run_as_batch,
                              &(slabs){size, slab, step, state});
}
