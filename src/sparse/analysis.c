#include "sparse/analysis.h"

#include "routines.h"
#include "sparse/convert.h"
#include "sparse/validate.h"

#include <string.h>

static lam_status keep_pattern(lam_call *call, const lam_square *M, lam_purpose purpose,
                               lam_analysis *kept)
{
    lam_csr A = M->A;
    A.values = NULL;
    /* A solve without a plan stops at the diagonal of a sorted row. */
    const bool ignores_order = purpose == LAM_FOR_SOLVES && lam_sparse(call)->plan_sptrsv;
    LAM_TRY(lam_check_matrix(call, &A, 0, ignores_order ? LAM_ANY_ORDER : LAM_FIND_ORDER));
    kept->skipped = A.columns ? (int32_t)(A.columns - M->A.columns) : 0;
    kept->pattern = A;
    LAM_TRY(lam_allocate_structure(call, lam_object_alloc, &kept->pattern, false));
    return lam_copy_matrix(call, &A, &kept->pattern);
}

static lam_status find_repeat(lam_call *call, lam_analysis *kept)
{
    const lam_csr *S = &kept->matrix;
    int32_t entry = LAM_NO_ROW;
    LAM_TRY_FIND(call, &entry, find_bad_index, S->rows, *S);
    if (entry == LAM_NO_ROW)
        return LAM_OK;
    LAM_TRY(call->ctx->ops->read(call, &entry, S->perm + entry, sizeof entry));
    kept->repeat = entry + kept->skipped;
    return LAM_OK;
}

/* Each element of a block becomes an entry, and each level of block rows as many levels as a block
 * has rows. */
static lam_status take_blocks_apart(lam_call *call, lam_analysis *kept)
{
    const lam_blocks blocks = {kept->block, kept->block, kept->is_by_rows != kept->is_transposed};
    const lam_levels of_blocks = kept->levels;
    LAM_TRY(lam_expanded(call, lam_object_alloc, kept->matrix, blocks, &kept->matrix));
    LAM_TRY(lam_allocate_levels(call, lam_object_alloc, kept->matrix.rows, &kept->levels));
    kept->levels.count *= kept->block;
    return LAM_RUN(call, expand_levels, kept->matrix.rows, of_blocks, kept->levels, kept->block,
                   kept->is_lower);
}

lam_status lam_check_no_repeats(const lam_call *call, const lam_analysis *analysis,
                                const lam_square *M)
{
    const int32_t repeat = analysis->repeat;
    if (repeat == LAM_NO_ROW)
        return LAM_OK;
    return lam_refuse(call->function, M->A.columns_name,
                      "%s[%" PRId32
                      "] is repeated in its row, so the factors would not fit in place",
                      M->A.columns_name, repeat);
}

lam_status lam_analyse(lam_call *call, lam_square M, lam_op op, lam_purpose purpose)
{
    lam_analysis *kept = NULL;
    lam_pivoting *info = NULL;
    LAM_TRY(lam_settings(call, &info, sizeof *info));
    LAM_TRY(lam_begin_fill(call, &kept, sizeof *kept));
    kept->is_transposed = op != LAM_OP_N;
    kept->is_lower = (M.descr.fill == LAM_FILL_LOWER) != kept->is_transposed;
    kept->is_by_rows = M.direction == LAM_DIRECTION_ROW;
    kept->block = (int32_t)M.block;
    kept->descr = M.descr;
    LAM_TRY(keep_pattern(call, &M, purpose, kept));
    const bool is_untidy = purpose != LAM_FOR_SOLVES && !kept->pattern.is_canonical;
    const bool expands =
        M.block > 1 && (purpose == LAM_FOR_SOLVES || !lam_typed(call)->incomplete_bsr);
    const lam_allocator allocate = expands ? lam_workspace_alloc : lam_object_alloc;
    kept->matrix = kept->pattern;
    kept->repeat = LAM_NO_ROW;
    if (kept->is_transposed || is_untidy)
        LAM_TRY(lam_sorted(call, allocate, kept->pattern, kept->is_transposed, &kept->matrix));
    if (is_untidy)
        LAM_TRY(find_repeat(call, kept));
    if (purpose == LAM_FOR_FACTORISATIONS)
        LAM_TRY(lam_check_no_repeats(call, kept, &M));
    const lam_csr structure = kept->matrix;
    LAM_TRY(lam_find_levels(call, allocate, &structure, kept->is_lower, &kept->levels));
    if (expands)
        LAM_TRY(take_blocks_apart(call, kept));
    if (purpose != LAM_FOR_FACTORISATIONS && structure.nnz && lam_sparse(call)->plan_sptrsv)
        LAM_TRY(lam_sparse(call)->plan_sptrsv(
            call, &(lam_schedule){kept->matrix, kept->is_lower, .levels = kept->levels},
            &kept->plan));
    if (!info->zero_pivot)
        LAM_TRY(
            lam_contents_alloc(call, &info->contents, &info->zero_pivot, sizeof *info->zero_pivot));
    LAM_TRY(lam_fill_indices(call, info->zero_pivot, 1, LAM_NO_ROW));
    const int64_t rows = M.descr.diag == LAM_DIAG_UNIT ? 0 : structure.rows;
    return LAM_RUN(call, find_no_diagonal, rows, info->zero_pivot, structure);
}

static lam_status refuse_analysis(const lam_call *call, const char *made_for)
{
    return lam_refuse(call->function, call->object_name, "%s was made for %s", call->object_name,
                      made_for);
}

lam_csr lam_with_values_of(const lam_call *call, lam_csr structure, const lam_square *M)
{
    const int64_t skipped = lam_analysis_of(call)->skipped * M->block * M->block;
    structure.values =
        skipped ? (char *)M->A.values + skipped * lam_bytes_of(call->element) : M->A.values;
    return structure;
}

lam_status lam_begin_schedule(lam_call *call, const lam_square *M, bool is_lower,
                              bool must_be_sorted, lam_schedule *schedule)
{
    const lam_pivoting *info = call->object->settings;
    const lam_analysis *kept = lam_analysis_of(call);
    if (kept->pattern.rows != M->A.rows)
        return lam_refuse(call->function, call->object_name,
                          "%s was made for %" PRId64 " rows, but the matrix has %" PRId64,
                          call->object_name, (int64_t)kept->pattern.rows, (int64_t)M->A.rows);
    if (kept->block != M->block)
        return refuse_analysis(call, "a matrix of another size");
    if (kept->block > 1 && kept->is_by_rows != (M->direction == LAM_DIRECTION_ROW))
        return refuse_analysis(call, "blocks in the other direction");
    LAM_TRY(lam_check_readable(call, &M->A));
    if (M->A.nnz < kept->skipped + kept->pattern.nnz)
        return refuse_analysis(call, "a matrix with more entries");
    *schedule = (lam_schedule){M->A,
                               is_lower,
                               .zero_pivot = info->zero_pivot,
                               .block = kept->block,
                               .base = (int32_t)kept->descr.base,
                               .values_name = M->values_name,
                               .reporter = lam_reporter_of(call),
                               .cols = 1};
    if (schedule->reporter.log)
        schedule->comparison = (lam_comparison){M->A, kept->pattern, kept->skipped};
    /* The old analysis has no routine that asks for a zero pivot. */
    if (strcmp(call->object->kind, "lam_solve_analysis_info") != 0)
        schedule->reporter.analysis = call->object->number;
    if (kept->block > 1 || kept->is_transposed || (must_be_sorted && kept->matrix.perm))
        schedule->A = lam_with_values_of(call, kept->matrix, M);
    /* The levels of one triangle say nothing about the other. */
    if (is_lower == kept->is_lower)
        schedule->levels = kept->levels;
    return lam_fill_indices(call, info->zero_pivot, 1, LAM_NO_ROW);
}

lam_status lam_check_as_analysed(lam_call *call, lam_array *values, lam_array *columns)
{
    const lam_analysis *kept = lam_analysis_of(call);
    LAM_TRY(lam_check_late(call, values, (int64_t)kept->skipped + kept->pattern.nnz));
    return lam_check_late(call, columns, values->count);
}

lam_status lam_deliver_zero_pivot(lam_call *call, const lam_array *position, int32_t row)
{
    LAM_TRY(lam_withdraw_zero_pivot(call->ctx, call->function, call->object->number));
    LAM_TRY(lam_deliver(call, position, row));
    if (row < 0)
        return LAM_OK;
    return lam_fail(LAM_ERROR_ZERO_PIVOT, call->function,
                    "the pivot of row %" PRId32 " is missing or zero", row);
}

static lam_status zero_pivot(lam_call *call, const lam_object *info, const lam_array *position)
{
    int32_t row = LAM_NO_ROW;
    const lam_pivoting *pivoting = info->settings;
    if (info->contents)
        LAM_TRY(call->ctx->ops->read(call, &row, pivoting->zero_pivot, sizeof row));
    return lam_deliver_zero_pivot(
        call, position, row == LAM_NO_ROW ? -1 : row + (int32_t)lam_analysis_of(call)->descr.base);
}

#define ZERO_PIVOT(name)                                                                           \
    LAM_PORTABLE(x##name##_zero_pivot, zero_pivot(&args->call, args->info, &args->position))

ZERO_PIVOT(csrsv2)
ZERO_PIVOT(csrsm2)
ZERO_PIVOT(bsrsv2)
ZERO_PIVOT(csrilu02)
ZERO_PIVOT(csric02)
ZERO_PIVOT(bsrilu02)
ZERO_PIVOT(bsric02)

lam_status lam_portable_get_level_info(lam_get_level_info_args *args)
{
    const lam_analysis *kept = args->info->contents;
    *args->levelPtr = kept->levels.offsets;
    *args->levelInd = kept->levels.order;
    return lam_deliver(&args->call, &args->nlevels, kept->levels.count);
}
