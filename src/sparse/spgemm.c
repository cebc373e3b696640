/* SpGEMM and SpGEAM. Each is a case of C = alpha A B + beta D. */
#include "routines.h"
#include "sparse/spgemm_phases.h"
#include "sparse/structure.h"
#include "sparse/validate.h"

#include <string.h>

/* The ops of A and B. Until they are applied, each matrix has the shape that it is stored in. */
typedef struct ops {
    lam_op a, b;
} ops;

static const ops NO_OPS = {LAM_OP_N, LAM_OP_N};

/* `offsets` is NULL, or those of C. */
static lam_status check_operands(lam_call *call, lam_spgemm_task *sum, ops op, lam_csr *offsets)
{
    lam_csr *matrices[LAM_MOST_INSPECTED + 1] = {NULL};
    int count = 0;
    if (sum->has_product && !sum->a_is_identity)
        matrices[count++] = &sum->A;
    if (sum->has_product)
        matrices[count++] = &sum->B;
    else
        sum->A.nnz = sum->B.nnz = 0;
    if (sum->has_addend)
        matrices[count++] = &sum->D;
    else
        sum->D.nnz = 0;
    matrices[count] = offsets;
    LAM_TRY(lam_check_matrices(call, matrices, 1,
                               lam_sparse(call)->merges_rows ? LAM_FIND_ORDER : LAM_ANY_ORDER));
    if (op.a != LAM_OP_N)
        LAM_TRY(lam_transposed(call, lam_workspace_alloc, sum->A, &sum->A));
    return op.b != LAM_OP_N ? lam_transposed(call, lam_workspace_alloc, sum->B, &sum->B) : LAM_OK;
}

static lam_status count(lam_call *call, lam_spgemm_task sum, ops op, const lam_array *total)
{
    int64_t nnz = 0;
    LAM_TRY(check_operands(call, &sum, op, NULL));
    LAM_TRY(lam_spgemm_count(call, sum, &nnz));
    return lam_deliver(call, total, nnz);
}

/* C comes with its offsets alone. */
static lam_status compute(lam_call *call, lam_spgemm_task sum, ops op, const lam_array *columns,
                          const lam_array *values)
{
    const lam_csr given = sum.C;
    lam_symbolic found;
    LAM_TRY(check_operands(call, &sum, op, &sum.C));
    LAM_TRY(lam_check_whole(call, &sum.C, &given));
    LAM_TRY(lam_check_counted(call, LAM_OUT, sum.C.nnz));
    sum.C.columns = columns->data;
    sum.C.values = values->data;
    LAM_TRY(lam_spgemm_symbolic(call, &sum, &found));
    return sum.C.nnz ? lam_typed(call)->spgemm_numeric(call, &sum, found) : LAM_OK;
}

#define OFFSETS_OF_C(args)                                                                         \
    lam_csr_of(&(args)->call, (args)->m, (args)->n, (args)->descrC.base, &(args)->csrRowPtrC,      \
               NULL, NULL)
#define COMPUTE(args, sum, op)                                                                     \
    compute(&(args)->call, sum, op, &(args)->csrColIndC, &(args)->csrValC)

#define SUM_OF_TWO(args, MATRIX)                                                                   \
    {(int32_t)(args)->m, .nnz = (int32_t)(args)->m}, MATRIX(args, csr, A, (args)->m, (args)->n),   \
        MATRIX(args, csr, B, (args)->m, (args)->n), OFFSETS_OF_C(args), .has_product = true,       \
        .has_addend = true, .a_is_identity = true, .stated_nnz = (args)->nnzA + (args)->nnzB

static bool may_merge(const lam_call *call, const lam_spgemm_task *sum)
{
    return lam_sparse(call)->spgeam_count && sum->C.rows > 0 && sum->B.nnz >= 0 &&
           sum->D.nnz >= 0 && sum->C.nnz >= 0;
}

lam_status lam_portable_xcsrgeam_nnz(lam_xcsrgeam_nnz_args *args)
{
    lam_call *call = &args->call;
    lam_spgemm_task sum = {SUM_OF_TWO(args, LAM_PATTERN)};
    int64_t nnz = -1;
    if (may_merge(call, &sum)) {
        LAM_TRY(lam_workspace_alloc(call, &sum.counts, lam_index_bytes(sum.C.rows)));
        LAM_TRY(lam_sparse(call)->spgeam_count(call, &sum, &nnz));
    }
    if (nnz < 0)
        return count(call, sum, NO_OPS, &args->nnzTotalDevHostPtr);
    LAM_TRY(lam_check_total(call, sum.C.offsets_name, nnz));
    LAM_TRY(lam_offsets_from_counts(call, sum.counts, &sum.C));
    return lam_deliver(call, &args->nnzTotalDevHostPtr, nnz);
}

lam_status lam_portable_csrgeam(lam_csrgeam_args *args)
{
    lam_call *call = &args->call;
    lam_spgemm_task sum = {SUM_OF_TWO(args, LAM_CSR), .alpha = args->alpha, .beta = args->beta};
    int64_t nnz = -1;
    if (may_merge(call, &sum))
        LAM_TRY(lam_sparse(call)->spgeam_count(call, &sum, &nnz));
    if (nnz < 0)
        return COMPUTE(args, sum, NO_OPS);
    LAM_TRY(lam_check_counted(call, LAM_OUT, nnz));
    sum.C.columns = args->csrColIndC.data;
    sum.C.values = args->csrValC.data;
    sum.C.nnz = (int32_t)nnz;
    return nnz ? lam_typed(call)->spgeam(call, &sum) : LAM_OK;
}

#define AS_STORED(args, MATRIX, X, rows, cols)                                                     \
    ((args)->trans##X == LAM_OP_N ? MATRIX(args, csr, X, (args)->rows, (args)->cols)               \
                                  : MATRIX(args, csr, X, (args)->cols, (args)->rows))

lam_status lam_portable_xcsrgemm_nnz(lam_xcsrgemm_nnz_args *args)
{
    const lam_spgemm_task sum = {AS_STORED(args, LAM_PATTERN, A, m, k),
                                 AS_STORED(args, LAM_PATTERN, B, k, n), .C = OFFSETS_OF_C(args),
                                 .has_product = true};
    return count(&args->call, sum, (ops){args->transA, args->transB}, &args->nnzTotalDevHostPtr);
}

lam_status lam_portable_csrgemm(lam_csrgemm_args *args)
{
    const lam_spgemm_task sum = {AS_STORED(args, LAM_CSR, A, m, k),
                                 AS_STORED(args, LAM_CSR, B, k, n),
                                 .C = OFFSETS_OF_C(args),
                                 .has_product = true,
                                 .conjugates_a = args->transA == LAM_OP_C,
                                 .conjugates_b = args->transB == LAM_OP_C,
                                 .alpha = lam_scalar_of(1)};
    return COMPUTE(args, sum, ((ops){args->transA, args->transB}));
}

/* What a csrgemm2Info holds. Counting takes no scalars, so it learns here which terms there are. */
typedef struct terms {
    lam_contents contents;
    bool has_product, has_addend;
} terms;

lam_status lam_portable_csrgemm2_buffer_size_ext(lam_csrgemm2_buffer_size_ext_args *args)
{
    if (args->alpha.is_absent && args->beta.is_absent)
        return lam_refuse(args->call.function, "alpha", "alpha and beta are both NULL");
    terms *info = NULL;
    LAM_TRY(lam_begin_fill(&args->call, &info, sizeof *info));
    info->has_product = !args->alpha.is_absent;
    info->has_addend = !args->beta.is_absent;
    return LAM_OK;
}

/* The arrays of a term that is dropped may be NULL, so the others are checked here. */
static lam_status check_terms(lam_call *call, lam_spgemm_task *sum)
{
    const terms *info = call->object->contents;
    sum->has_product = info->has_product;
    sum->has_addend = info->has_addend;
    LAM_EACH_ARRAY (array, call) {
        const char matrix = array->name[strlen(array->name) - 1];
        const bool is_used = matrix == 'D' ? sum->has_addend : sum->has_product;
        if (lam_is_operand(array) && array->span && is_used)
            LAM_TRY(lam_check_not_null(call->function, array->name, array->data));
    }
    return LAM_OK;
}

lam_status lam_portable_xcsrgemm2_nnz(lam_xcsrgemm2_nnz_args *args)
{
    lam_spgemm_task sum = {LAM_PATTERN(args, csr, A, args->m, args->k),
                           LAM_PATTERN(args, csr, B, args->k, args->n),
                           LAM_PATTERN(args, csr, D, args->m, args->n), .C = OFFSETS_OF_C(args)};
    LAM_TRY(check_terms(&args->call, &sum));
    return count(&args->call, sum, NO_OPS, &args->nnzTotalDevHostPtr);
}

lam_status lam_portable_csrgemm2(lam_csrgemm2_args *args)
{
    lam_spgemm_task sum = {LAM_CSR(args, csr, A, args->m, args->k),
                           LAM_CSR(args, csr, B, args->k, args->n),
                           LAM_CSR(args, csr, D, args->m, args->n),
                           OFFSETS_OF_C(args),
                           .alpha = args->alpha,
                           .beta = args->beta};
    LAM_TRY(check_terms(&args->call, &sum));
    return COMPUTE(args, sum, NO_OPS);
}
