/* Sparse times dense. */
#include "sparse/hyb.h"
#include "sparse_routines.h"

typedef struct operands {
    lam_csr A;
    int64_t entries;
    lam_descr descr;
    lam_op op;
    lam_factor alpha, beta;
    lam_survey survey;
} operands;

#define OPERANDS(args, rows, cols)                                                                 \
    ((operands){LAM_CSR(args, csr, A, rows, cols), (args)->nnz, (args)->descrA, (args)->transA,    \
                (args)->alpha, .beta = (args)->beta})

static lam_status multiply(lam_call *call, operands o, lam_strided B, lam_strided C, int64_t cols)
{
    const lam_matrix_type type = o.descr.type;
    if (type != LAM_MATRIX_GENERAL && o.A.rows != o.A.cols)
        return lam_refuse(call->function, "descrA",
                          "descrA->type is %s, but A is %" PRId32 " by %" PRId32 ", not square",
                          lam_name_of(&lam_matrix_type_names, (int32_t)type), o.A.rows, o.A.cols);
    const bool is_mirrored = type == LAM_MATRIX_SYMMETRIC || type == LAM_MATRIX_HERMITIAN;
    const bool is_hermitian = type == LAM_MATRIX_HERMITIAN;
    const bool conjugates = o.op == (is_hermitian ? LAM_OP_T : LAM_OP_C);
    const lam_product task = {
        .A = o.A,
        .B = B,
        .C = C,
        .rows = o.op == LAM_OP_N ? o.A.rows : o.A.cols,
        .cols = cols,
        .alpha = o.alpha,
        .beta = o.beta,
        .entries = o.entries,
        .survey = o.survey,
        .skips_lower = type != LAM_MATRIX_GENERAL && o.descr.fill == LAM_FILL_UPPER,
        .skips_upper = type != LAM_MATRIX_GENERAL && o.descr.fill == LAM_FILL_LOWER,
        .has_unit_diagonal = type == LAM_MATRIX_TRIANGULAR && o.descr.diag == LAM_DIAG_UNIT,
        .acts_directly = is_mirrored || o.op == LAM_OP_N,
        .acts_mirrored = is_mirrored || o.op != LAM_OP_N,
        .conjugates_directly = conjugates,
        .conjugates_mirrored = conjugates != is_hermitian,
    };
    return task.rows && cols ? lam_math(call)->product(call, &task) : LAM_OK;
}

/* Like gemv, and like the old library, it leaves y alone for a matrix without rows or columns. */
static lam_status multiply_vector(lam_call *call, operands o, const lam_array *x,
                                  const lam_array *y)
{
    return multiply(call, o, lam_strided_of(x), lam_strided_of(y), x->span > 0);
}

lam_status lam_sparse_csrmv(lam_csrmv_args *args)
{
    return multiply_vector(&args->call, OPERANDS(args, args->m, args->n), &args->x, &args->y);
}

lam_status lam_sparse_csrmv_ex(lam_csrmv_ex_args *args)
{
    LAM_TRY(lam_settle_types(&args->call, &args->csrValA, args->executiontype,
                             (lam_datatype[]){args->x.type, args->y.type}, 2));
    LAM_TRY(lam_check_factor_type(&args->call, "alphatype", args->alpha, args->alphatype));
    LAM_TRY(lam_check_factor_type(&args->call, "betatype", args->beta, args->betatype));
    return multiply_vector(&args->call, OPERANDS(args, args->m, args->n), &args->x, &args->y);
}

lam_status lam_sparse_csrmm(lam_csrmm_args *args)
{
    return multiply(&args->call, OPERANDS(args, args->m, args->k), lam_strided_of(&args->B),
                    lam_strided_of(&args->C), args->n);
}

lam_status lam_sparse_csrmm2(lam_csrmm2_args *args)
{
    return multiply(&args->call, OPERANDS(args, args->m, args->k), lam_strided_of(&args->B),
                    lam_strided_of(&args->C), args->n);
}

/* The transposed problem: B by columns is its transpose by rows. */
lam_status lam_sparse_gemmi(lam_gemmi_args *args)
{
    const lam_csr B = lam_csr_of(args->n, args->k, LAM_BASE_ZERO, &args->cscColPtrB,
                                 &args->cscRowIndB, &args->cscValB);
    return multiply(&args->call, (operands){B, args->nnz, .alpha = args->alpha, .beta = args->beta},
                    lam_transposed_of(&args->A), lam_transposed_of(&args->C), args->m);
}

lam_status lam_sparse_hybmv(lam_hybmv_args *args)
{
    const lam_contents *hyb = &args->hybA->contents;
    const bool is_plain = args->transA == LAM_OP_N;
    LAM_TRY(lam_check_hyb(&args->call, args->hybA));
    LAM_TRY(lam_check_late(&args->call, &args->x, is_plain ? hyb->matrix.cols : hyb->matrix.rows));
    LAM_TRY(lam_check_late(&args->call, &args->y, is_plain ? hyb->matrix.rows : hyb->matrix.cols));
    const operands o = {hyb->matrix, hyb->entries, args->descrA, args->transA,
                        args->alpha, args->beta,   hyb->survey};
    return multiply_vector(&args->call, o, &args->x, &args->y);
}

#define BLOCK_TASK(args, ends, mask, count)                                                        \
    ((lam_block_product){LAM_CSR(args, bsr, A, (args)->mb, (args)->nb), ends, mask,                \
                         (int32_t)(count), (int32_t)(args)->blockDim,                              \
                         (args)->dirA == LAM_DIRECTION_ROW, (args)->x.data, (args)->y.data,        \
                         (args)->alpha, (args)->beta})

lam_status lam_sparse_bsrmv(lam_bsrmv_args *args)
{
    if (args->mb == 0 || args->nb == 0)
        return LAM_OK;
    const int32_t *ends = (int32_t *)args->bsrRowPtrA.data + 1;
    return lam_math(&args->call)
        ->block_product(&args->call, &BLOCK_TASK(args, ends, NULL, args->mb));
}

lam_status lam_sparse_bsrxmv(lam_bsrxmv_args *args)
{
    if (args->mb == 0 || args->nb == 0 || args->sizeOfMask == 0)
        return LAM_OK;
    return lam_math(&args->call)
        ->block_product(&args->call, &BLOCK_TASK(args, args->bsrEndPtrA.data,
                                                 args->bsrMaskPtrA.data, args->sizeOfMask));
}
