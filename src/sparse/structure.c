#include "sparse/structure.h"

#include "call/checks.h"

lam_status lam_take_steps(lam_call *call, lam_steps steps)
{
    if (!steps.pieces) {
        steps.piece_bytes = (int32_t)lam_bytes_of(lam_real_of(call->element));
        steps.pieces = lam_bytes_of(call->element) / steps.piece_bytes;
    }
    return steps.count ? lam_ops(call)->take_steps(call, &steps) : LAM_OK;
}

lam_status lam_fill_indices(lam_call *call, int32_t *list, int64_t count, int32_t value)
{
    return lam_take_steps(
        call, (lam_steps){LAM_STEP_FILL, list ? count : 0, .list = list, .number = value});
}

lam_status lam_clear(lam_call *call, const lam_array *array)
{
    lam_conversion zeroing = {lam_view_of(array), lam_view_of(array), 1, lam_factor_of(0),
                              .conjugate = false};
    return array->span ? call->ctx->ops->convert(call, &zeroing) : LAM_OK;
}

lam_status lam_count_entries(lam_call *call, const lam_csr *A, const char *name, int64_t most,
                             int64_t *entries)
{
    int32_t ends[2] = {A->base, A->base};
    if (A->rows > 0)
        LAM_TRY(lam_read_ends(call, A->offsets, A->rows, ends));
    const int32_t first = ends[0];
    const int32_t last = ends[1];
    *entries = (int64_t)last - first;
    if (first != A->base || last < first)
        return lam_refuse(call->function, name,
                          "%s runs from %" PRId32 " to %" PRId32
                          ", but must rise from the base, %" PRId32,
                          name, first, last, A->base);
    if (*entries > most && !call->ctx->is_legacy)
        return lam_refuse(call->function, name,
                          "%s counts %" PRId64 " entries, but the matrix is said to have %" PRId64,
                          name, *entries, most);
    return LAM_OK;
}

lam_status lam_find_first(lam_call *call, lam_steps search, int32_t *first)
{
    LAM_TRY(lam_scratch(call, &search.list, sizeof *first));
    LAM_TRY(lam_fill_indices(call, search.list, 1, LAM_NO_ROW));
    LAM_TRY(lam_take_steps(call, search));
    return lam_ops(call)->read(call, first, search.list, sizeof *first);
}

lam_status lam_find_long_run(lam_call *call, const int32_t *offsets, int64_t runs, int32_t most,
                             bool *is_found)
{
    const lam_steps search = {LAM_STEP_FIND_LONG_RUN, runs, .source = offsets, .number = most};
    int32_t first = LAM_NO_ROW;
    LAM_TRY(lam_find_first(call, search, &first));
    *is_found = first != LAM_NO_ROW;
    return LAM_OK;
}

lam_status lam_total_of(lam_call *call, const int32_t *counts, int64_t length, const char *name,
                        int64_t *total)
{
    *total = 0;
    if (length > 0)
        LAM_TRY(lam_ops(call)->total(call, counts, length, total));
    if (*total >= 0 && *total < INT32_MAX)
        return LAM_OK;
    return lam_refuse(call->function, name,
                      "%s would count %" PRId64
                      " entries, but 32-bit offsets allow at most %" PRId32,
                      name, *total, INT32_MAX - 1);
}

lam_status lam_finish_counting(lam_call *call, const int32_t *counts, const lam_csr *C,
                               const char *name, const lam_array *total)
{
    int64_t entries = 0;
    LAM_TRY(lam_total_of(call, counts, C->rows, name, &entries));
    if (C->rows > 0)
        LAM_TRY(lam_ops(call)->accumulate(call, counts, C->rows, C->base, C->offsets));
    else
        LAM_TRY(lam_fill_indices(call, C->offsets, 1, C->base));
    return total ? lam_deliver(call, total, entries) : LAM_OK;
}

lam_status lam_allocate_structure(lam_call *call, lam_allocator allocate, lam_csr *M,
                                  int64_t entries, bool with_slots)
{
    LAM_TRY(allocate(call, &M->offsets, lam_index_bytes((int64_t)M->rows + 1)));
    LAM_TRY(allocate(call, &M->columns, lam_index_bytes(entries)));
    M->slots = NULL;
    return with_slots ? allocate(call, &M->slots, lam_index_bytes(entries)) : LAM_OK;
}

lam_status lam_transpose_into(lam_call *call, const lam_csr *A, int64_t entries, lam_csr *T)
{
    *T = (lam_csr){A->cols, A->rows, A->base, T->offsets, T->columns, A->values, T->slots};
    if (entries == 0)
        return lam_fill_indices(call, T->offsets, (int64_t)T->rows + 1, T->base);
    if (!A->slots)
        return lam_ops(call)->transpose(call, A, entries, T);
    /* The slots of the transpose lead to A's entries, and those to the values. */
    lam_csr first = *T;
    LAM_TRY(lam_scratch(call, &first.slots, lam_index_bytes(entries)));
    LAM_TRY(lam_ops(call)->transpose(call, A, entries, &first));
    first.values = A->slots;
    return lam_take_steps(call, (lam_steps){LAM_STEP_COPY_VALUES,
                                            entries,
                                            first,
                                            {.values = T->slots},
                                            .piece_bytes = sizeof(int32_t),
                                            .pieces = 1});
}

lam_status lam_transposed(lam_call *call, lam_allocator allocate, const lam_csr *A, int64_t entries,
                          lam_csr *T)
{
    T->rows = A->cols;
    LAM_TRY(lam_allocate_structure(call, allocate, T, entries, true));
    return lam_transpose_into(call, A, entries, T);
}

lam_status lam_copy_values(lam_call *call, const lam_csr *A, int64_t entries, int64_t per_entry,
                           void *to)
{
    const int64_t piece_bytes = lam_bytes_of(lam_real_of(call->element));
    const int64_t pieces = per_entry * lam_bytes_of(call->element) / piece_bytes;
    return lam_take_steps(call, (lam_steps){LAM_STEP_COPY_VALUES,
                                            entries * pieces,
                                            *A,
                                            {.values = to},
                                            .piece_bytes = (int32_t)piece_bytes,
                                            .pieces = pieces});
}

lam_status lam_store_transposed(lam_call *call, lam_csr A, const char *name, int64_t most,
                                const lam_array *offsets, const lam_array *columns,
                                bool with_values, const lam_array *from, const lam_array *to)
{
    int64_t entries = 0;
    LAM_TRY(lam_count_entries(call, &A, name, most, &entries));
    with_values &= entries > 0;
    if (with_values) {
        LAM_TRY(lam_check_not_null(call->function, from->name, from->data));
        LAM_TRY(lam_check_not_null(call->function, to->name, to->data));
    }
    A.values = from->data;
    lam_csr T = {.offsets = offsets->data, .columns = columns->data};
    const int64_t per_entry = most ? from->count / most : 1;
    if (with_values && per_entry == 1 && call->element == lam_work_type(call) &&
        ((uintptr_t)from->data | (uintptr_t)to->data) % 16 == 0)
        return lam_ops(call)->transpose(
            call, &A, entries,
            &(lam_csr){A.cols, A.rows, A.base, T.offsets, T.columns, to->data, NULL});
    LAM_TRY(lam_scratch(call, &T.slots, lam_index_bytes(entries)));
    LAM_TRY(lam_transpose_into(call, &A, entries, &T));
    return with_values ? lam_copy_values(call, &T, entries, per_entry, to->data) : LAM_OK;
}

lam_status lam_expanded(lam_call *call, lam_allocator allocate, const lam_csr *A, lam_blocks blocks,
                        int64_t *entries, lam_csr *E)
{
    const int64_t rows = (int64_t)A->rows * blocks.rows;
    const int64_t cols = (int64_t)A->cols * blocks.cols;
    *entries = lam_times(*entries, (int64_t)blocks.rows * blocks.cols);
    if (rows >= INT32_MAX || cols >= INT32_MAX || *entries >= INT32_MAX)
        return lam_refuse(call->function, "mb",
                          "the blocks make %" PRId64 " by %" PRId64 " with %" PRId64
                          " elements, but each must be below %" PRId32,
                          rows, cols, *entries, INT32_MAX);
    *E = (lam_csr){(int32_t)rows, (int32_t)cols, .values = A->values};
    LAM_TRY(lam_allocate_structure(call, allocate, E, *entries, true));
    return lam_take_steps(call, (lam_steps){LAM_STEP_EXPAND, rows, *A, *E, .blocks = blocks});
}

lam_status lam_copy_matrix(lam_call *call, const lam_csr *A, int64_t entries, const lam_csr *C)
{
    if (entries == 0)
        return lam_fill_indices(call, C->offsets, (int64_t)A->rows + 1, C->base);
    const int32_t shift = C->base - A->base;
    LAM_TRY(
        lam_take_steps(call, (lam_steps){LAM_STEP_SHIFT, (int64_t)A->rows + 1, .list = C->offsets,
                                         .source = A->offsets, .number = shift}));
    LAM_TRY(lam_take_steps(call, (lam_steps){LAM_STEP_SHIFT, entries, .list = C->columns,
                                             .source = A->columns, .number = shift}));
    return lam_copy_values(call, A, entries, 1, C->values);
}
