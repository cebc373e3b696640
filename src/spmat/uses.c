/* The operations that take dense operands or give plain arrays, and the table of all. */
#include "spmat/matrix.h"

static lam_status export(lam_call *call, const lam_array *to, const lam_index *from, lam_base base)
{
    return LAM_RUN(call, export_indices, to->count, from,
                   {to->data, to->type == LAM_R_64I, (int)base});
}

static lam_status to_csr(lam_call *call, const lam_stored *stored, const lam_triplets *wanted)
{
    const lam_csr A = lam_csr_in((const lam_matrix *)stored);
    LAM_TRY(export(call, wanted->of_rows, A.offsets, wanted->base));
    LAM_TRY(export(call, wanted->of_cols, A.columns, wanted->base));
    return lam_copy_values(call, &A, 1, wanted->values->data);
}

static lam_status diagonal(lam_call *call, const lam_stored *stored, void *to)
{
    const lam_csr A = lam_csr_in((const lam_matrix *)stored);
    return LAM_RUN(call, diagonal, lam_min(A.rows, A.cols), lam_words_of(call, 1), A, to);
}

/* A transposed product takes a stored transpose, so its sums have a fixed order too. */
static lam_status multiply(lam_call *call, lam_stored *stored, const lam_dense_operands *o)
{
    lam_spmm_task task = {.B = o->first,
                          o->second,
                          .cols = o->k,
                          o->alpha,
                          o->beta,
                          .acts_directly = true,
                          .conjugates_directly = o->op == LAM_OP_C && lam_is_complex(stored->type),
                          .nnz = stored->nnz};
    LAM_TRY(lam_prepare_product(call, (lam_matrix *)stored, o->op != LAM_OP_N, &task));
    task.rows = task.A.rows;
    return lam_typed(call)->spmm(call, &task);
}

static lam_status sddmm(lam_call *call, lam_stored *stored, const lam_dense_operands *o)
{
    lam_matrix *A = (lam_matrix *)stored;
    LAM_TRY(lam_prepare_rows(call, A));
    const lam_sddmm_task task = {lam_csr_in(A), A->rows_of_entries, o->first, o->second,
                                 o->k,          o->alpha,           o->beta,  A->longest_row};
    LAM_TRY(lam_typed(call)->sddmm(call, &task));
    return lam_refresh(call, A);
}

static lam_status solve(lam_call *call, lam_stored *stored, lam_fill fill, lam_diag diag,
                        const lam_dense_operands *o)
{
    lam_matrix *A = (lam_matrix *)stored;
    const bool is_transposed = o->op != LAM_OP_N;
    const bool is_lower = (fill == LAM_FILL_LOWER) != is_transposed;
    const lam_orientation *of = &A->orientations[is_transposed];
    LAM_TRY(lam_prepare_triangle(call, A, is_transposed, is_lower, true));
    const lam_sptrsv_task task = {{of->matrix, is_lower, of->triangles[is_lower].levels, .block = 1,
                                   .values_name = "A", .reporter = lam_reporter_of(call),
                                   .cols = o->k},
                                  of->triangles[is_lower].plan,
                                  o->first,
                                  o->second,
                                  o->alpha,
                                  diag == LAM_DIAG_UNIT,
                                  o->op == LAM_OP_C,
                                  stored->nnz,
                                  &of->triangles[is_lower].sell};
    return lam_typed(call)->sptrsv(call, &task);
}

const lam_spmat_ops LAM_INDEXED(lam_spmat_operations) = {
    .build = lam_build_matrix,
    .set_values = lam_set_matrix_values,
    .to_csr = to_csr,
    .diagonal = diagonal,
    .multiply = multiply,
    .sddmm = sddmm,
    .solve = solve,
    .transpose = lam_transpose_matrix,
    .combine = lam_combine_matrices,
    .factor = lam_factor_matrix,
};
