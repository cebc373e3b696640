/* What the first use of each kind prepares. It lasts as long as the pattern. */
#include "spmat/matrix.h"

/* Which part of which matrix to make. */
typedef struct request {
    lam_matrix *A;
    lam_orientation *of;
    bool is_lower;
} request;

/* Meanwhile lam_object_alloc gives memory to that matrix. A failure leaves the matrix as it was. */
static lam_status prepare(lam_call *call, lam_status (*make)(lam_call *, request), request r)
{
    LAM_TRY(lam_check_may_wait(call, "it is the first of its kind for this pattern"));
    lam_contents *const filling = call->filling;
    const lam_matrix before = *r.A;
    const int mark = call->workspace->count;
    call->filling = &r.A->stored.contents;
    lam_status status = make(call, r);
    if (status == LAM_OK)
        status = call->ctx->ops->sync(call->ctx, call->function);
    call->filling = filling;
    lam_workspace_release(call, mark);
    if (status != LAM_OK) {
        lam_contents_release(&r.A->stored.contents, before.stored.contents.count);
        const lam_contents contents = r.A->stored.contents;
        *r.A = before;
        r.A->stored.contents = contents;
    }
    return status;
}

static lam_status add_copy(lam_call *call, lam_matrix *A, lam_value_copy copy)
{
    lam_context *ctx = call->ctx;
    LAM_TRY(ctx->ops->copy(ctx, call->function, LAM_UPLOAD, A->copies + A->copy_count, &copy,
                           sizeof copy));
    A->copy_count++;
    return lam_refresh(call, A);
}

static lam_status make_transpose(lam_call *call, request r)
{
    return lam_transposed(call, lam_object_alloc, lam_csr_in(r.A), &r.of->matrix);
}

lam_status lam_prepare_orientation(lam_call *call, lam_matrix *A, bool is_transposed)
{
    lam_orientation *of = &A->orientations[is_transposed];
    return of->matrix.offsets ? LAM_OK : prepare(call, make_transpose, (request){A, .of = of});
}

static lam_status make_sell(lam_call *call, request r)
{
    LAM_TRY(lam_typed(call)->make_sell(call, &r.of->matrix, &r.of->sell));
    return add_copy(call, r.A, r.of->sell.copy);
}

static lam_status make_csr_plan(lam_call *call, request r)
{
    const lam_csr *M = &r.of->matrix;
    LAM_TRY(lam_longest_row(call, M, &r.of->longest_row));
    if (lam_typed(call)->make_segments)
        LAM_TRY(lam_typed(call)->make_segments(call, M, r.of->longest_row, &r.of->segments));
    if (r.of->values)
        return LAM_OK;
    LAM_TRY(lam_object_alloc(call, &r.of->values, lam_value_bytes(call, M->nnz)));
    return add_copy(call, r.A, (lam_value_copy){M->perm, r.of->values, M->nnz});
}

static bool takes_slices(const lam_typed_kernels *math, const lam_csr *A, const lam_spmm_task *task)
{
    return math->make_sell && A->nnz && task->B.row_stride == 1 && task->C.row_stride == 1 &&
           (task->cols == 1 || (math->suits_sell && math->suits_sell(A, task->cols)));
}

lam_status lam_prepare_product(lam_call *call, lam_matrix *A, bool is_transposed,
                               lam_spmm_task *task)
{
    lam_orientation *of = &A->orientations[is_transposed];
    LAM_TRY(lam_prepare_orientation(call, A, is_transposed));
    const bool uses_sell = takes_slices(lam_typed(call), &of->matrix, task);
    if (A->stored.nnz && (uses_sell ? !of->sell.slices : !of->longest_row))
        LAM_TRY(prepare(call, uses_sell ? make_sell : make_csr_plan, (request){A, .of = of}));
    task->A = of->matrix;
    task->A.values = of->values;
    task->A.perm = NULL;
    task->plan = (lam_spmv_plan){
        .longest_row = of->longest_row, .sell = uses_sell ? &of->sell : NULL, &of->segments};
    return LAM_OK;
}

static lam_status make_levels(lam_call *call, request r)
{
    return lam_find_levels(call, lam_object_alloc, &r.of->matrix, r.is_lower,
                           &r.of->triangles[r.is_lower].levels);
}

static lam_status make_solve_plan(lam_call *call, request r)
{
    lam_prepared_triangle *triangle = &r.of->triangles[r.is_lower];
    const lam_schedule schedule = {r.of->matrix, r.is_lower, .levels = triangle->levels};
    return lam_sparse(call)->plan_sptrsv(call, &schedule, &triangle->plan);
}

static lam_status make_triangle_slices(lam_call *call, request r)
{
    lam_prepared_triangle *triangle = &r.of->triangles[r.is_lower];
    triangle->has_tried_slices = true;
    LAM_TRY(lam_typed(call)->slice_triangle(call, &r.of->matrix, r.is_lower, &triangle->sell));
    return triangle->sell.slices ? add_copy(call, r.A, triangle->sell.copy) : LAM_OK;
}

lam_status lam_prepare_triangle(lam_call *call, lam_matrix *A, bool is_transposed, bool is_lower,
                                bool for_solves)
{
    const request r = {A, &A->orientations[is_transposed], is_lower};
    const lam_prepared_triangle *triangle = &r.of->triangles[is_lower];
    LAM_TRY(lam_prepare_orientation(call, A, is_transposed));
    if (lam_sparse(call)->needs_levels && !triangle->levels.count)
        LAM_TRY(prepare(call, make_levels, r));
    if (for_solves && lam_sparse(call)->plan_sptrsv && !triangle->plan.blocks)
        LAM_TRY(prepare(call, make_solve_plan, r));
    if (for_solves && lam_typed(call)->slice_triangle && !triangle->has_tried_slices &&
        A->stored.nnz)
        LAM_TRY(prepare(call, make_triangle_slices, r));
    return LAM_OK;
}

static lam_status make_lower(lam_call *call, request r)
{
    const lam_csr A = lam_csr_in(r.A);
    return lam_triangle_of(call, lam_object_alloc, &A, true, NULL, &r.A->lower);
}

lam_status lam_prepare_lower(lam_call *call, lam_matrix *A)
{
    return A->lower.offsets ? LAM_OK : prepare(call, make_lower, (request){.A = A});
}

static lam_status make_rows(lam_call *call, request r)
{
    const lam_csr A = lam_csr_in(r.A);
    LAM_TRY(lam_object_alloc(call, &r.A->rows_of_entries, lam_index_bytes(A.nnz)));
    LAM_TRY(lam_longest_row(call, &A, &r.A->longest_row));
    return lam_row_indices(call, &A, r.A->rows_of_entries);
}

lam_status lam_prepare_rows(lam_call *call, lam_matrix *A)
{
    return A->rows_of_entries ? LAM_OK : prepare(call, make_rows, (request){.A = A});
}
