#include "sparse/analysis.h"

#include "sparse_routines.h"

static lam_status keep_structure(lam_call *call, const lam_square *M, lam_contents *kept)
{
    lam_csr A = M->A;
    kept->stored_values = kept->entries;
    if (M->block > 1) {
        const lam_blocks blocks = {(int32_t)M->block, (int32_t)M->block,
                                   M->direction == LAM_DIRECTION_ROW};
        LAM_TRY(lam_expanded(call, kept->is_transposed ? lam_scratch : lam_keep, &M->A, blocks,
                             &kept->entries, &A));
    }
    kept->has_structure = M->block > 1 || kept->is_transposed;
    kept->matrix = A;
    return kept->is_transposed ? lam_transposed(call, lam_keep, &A, kept->entries, &kept->matrix)
                               : LAM_OK;
}

/* Sorting rows by level is transposing a matrix that has one entry in each row, at its level. */
lam_status lam_find_levels(lam_call *call, lam_allocator allocate, const lam_csr *A, bool is_lower,
                           lam_levels *levels)
{
    const int32_t rows = A->rows;
    lam_levelling task = {{*A, is_lower, .cols = 1}, .levels = NULL};
    int32_t deepest = -1;
    LAM_TRY(allocate(call, &task.levels, lam_index_bytes(rows)));
    if (rows > 0) {
        LAM_TRY(lam_scratch(call, &task.deepest, sizeof deepest));
        LAM_TRY(lam_fill_indices(call, task.deepest, 1, 0));
        LAM_TRY(lam_ops(call)->find_levels(call, &task));
        LAM_TRY(lam_ops(call)->read(call, &deepest, task.deepest, sizeof deepest));
    }
    lam_csr by_row = {rows, deepest + 1, .columns = task.levels};
    lam_csr by_level = {.rows = by_row.cols};
    LAM_TRY(lam_scratch(call, &by_row.offsets, lam_index_bytes((int64_t)rows + 1)));
    LAM_TRY(lam_take_steps(
        call, (lam_steps){LAM_STEP_COUNT_UP, (int64_t)rows + 1, .list = by_row.offsets}));
    LAM_TRY(lam_allocate_structure(call, allocate, &by_level, rows, false));
    LAM_TRY(lam_scratch(call, &by_level.slots, lam_index_bytes(rows)));
    *levels = (lam_levels){by_level.rows, task.levels, by_level.columns, by_level.offsets};
    return lam_transpose_into(call, &by_row, rows, &by_level);
}

lam_status lam_analyse(lam_call *call, lam_square M, lam_op op)
{
    lam_contents *kept = &call->object->contents;
    kept->is_transposed = op != LAM_OP_N;
    kept->is_lower = (M.descr.fill == LAM_FILL_LOWER) != kept->is_transposed;
    kept->block = (int32_t)M.block;
    kept->base = (int32_t)M.descr.base;
    LAM_TRY(lam_count_entries(call, &M.A, M.offsets_name, M.entries, &kept->entries));
    LAM_TRY(keep_structure(call, &M, kept));
    LAM_TRY(lam_find_levels(call, lam_keep, &kept->matrix, kept->is_lower, &kept->levels));
    LAM_TRY(lam_keep(call, &kept->zero_pivot, sizeof *kept->zero_pivot));
    LAM_TRY(lam_fill_indices(call, kept->zero_pivot, 1, LAM_NO_ROW));
    const int64_t rows = M.descr.diag == LAM_DIAG_UNIT ? 0 : kept->matrix.rows;
    return lam_take_steps(
        call, (lam_steps){LAM_STEP_FIND_NO_DIAGONAL, rows, kept->matrix, .list = kept->zero_pivot});
}

lam_status lam_begin_sweep(lam_call *call, const lam_square *M, bool is_lower, lam_sweep *sweep)
{
    const lam_contents *kept = &call->object->contents;
    if (call->object->is_the_vendors || kept->block != M->block ||
        kept->matrix.rows != M->A.rows * M->block)
        return lam_refuse(call->function, call->object_name,
                          "%s was made for a matrix of another size", call->object_name);
    *sweep = (lam_sweep){kept->has_structure ? kept->matrix : M->A, is_lower,
                         .zero_pivot = kept->zero_pivot, .cols = 1};
    sweep->A.values = M->A.values;
    /* The levels of one triangle say nothing about the other. */
    if (is_lower == kept->is_lower)
        sweep->levels = kept->levels;
    return lam_fill_indices(call, kept->zero_pivot, 1, LAM_NO_ROW);
}

lam_status lam_check_as_analysed(lam_call *call, lam_array *values, lam_array *columns)
{
    LAM_TRY(lam_check_late(call, values, call->object->contents.stored_values));
    return lam_check_late(call, columns, call->object->contents.stored_values);
}

static lam_status zero_pivot(lam_call *call, const lam_object *info, const lam_array *position)
{
    const lam_contents *kept = &info->contents;
    int32_t row = LAM_NO_ROW;
    if (kept->zero_pivot)
        LAM_TRY(lam_ops(call)->read(call, &row, kept->zero_pivot, sizeof row));
    if (row == LAM_NO_ROW)
        return lam_deliver(call, position, -1);
    row = row / kept->block + kept->base;
    LAM_TRY(lam_deliver(call, position, row));
    return lam_fail(LAM_ERROR_ZERO_PIVOT, call->function,
                    "the pivot of row %" PRId32 " is missing or zero", row);
}

#define ZERO_PIVOT(name)                                                                           \
    lam_status lam_sparse_x##name##_zero_pivot(lam_x##name##_zero_pivot_args *args)                \
    {                                                                                              \
        return zero_pivot(&args->call, args->info, &args->position);                               \
    }

ZERO_PIVOT(csrsv2)
ZERO_PIVOT(csrsm2)
ZERO_PIVOT(bsrsv2)
ZERO_PIVOT(csrilu02)
ZERO_PIVOT(csric02)
ZERO_PIVOT(bsrilu02)
ZERO_PIVOT(bsric02)

lam_status lam_sparse_get_level_info(lam_get_level_info_args *args)
{
    const lam_contents *kept = &args->info->contents;
    *args->levelPtr = kept->levels.offsets;
    *args->levelInd = kept->levels.order;
    return lam_deliver(&args->call, &args->nlevels, kept->levels.count);
}
