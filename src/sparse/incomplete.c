/* ILU(0) and IC(0). Both work down the lower triangle, of the matrix or of its transpose. */
#include "sparse/analysis.h"
#include "sparse_routines.h"

static lam_status analyse(lam_call *call, lam_square M)
{
    M.descr.fill = LAM_FILL_LOWER;
    M.descr.diag = LAM_DIAG_NON_UNIT;
    return lam_analyse(call, M, LAM_OP_N);
}

static lam_status factor(lam_call *call, lam_square M, bool is_transposed, bool is_cholesky,
                         bool is_hermitian)
{
    const lam_object *info = call->object;
    lam_factoring task = {.is_cholesky = is_cholesky,
                          .is_hermitian = is_hermitian,
                          .boosts = info->boosts,
                          .tolerance = info->tolerance,
                          .boost = info->boost,
                          .entries = info->contents.entries};
    LAM_TRY(lam_begin_sweep(call, &M, true, &task.sweep));
    /* The old routines take any analysis of the matrix. */
    if (is_transposed != info->contents.is_transposed) {
        task.sweep.levels = (lam_levels){0};
        task.sweep.A = M.A;
        if (is_transposed)
            LAM_TRY(lam_transposed(call, lam_scratch, &M.A, info->contents.entries, &task.sweep.A));
    }
    if (M.A.rows == 0)
        return LAM_OK;
    if (task.sweep.levels.count == 0 && call->ctx->cuda)
        LAM_TRY(lam_find_levels(call, lam_scratch, &task.sweep.A, true, &task.sweep.levels));
    return lam_math(call)->factor(call, &task);
}

#define OLD_SQUARE(args)                                                                           \
    ((lam_square){lam_csr_of((args)->m, (args)->m, (args)->descrA.base, &(args)->csrRowPtrA,       \
                             &(args)->csrColIndA, &(args)->csrValA_ValM),                          \
                  .block = 1})

lam_status lam_sparse_csrilu0(lam_csrilu0_args *args)
{
    LAM_TRY(lam_check_as_analysed(&args->call, &args->csrValA_ValM, &args->csrColIndA));
    return factor(&args->call, OLD_SQUARE(args), args->trans != LAM_OP_N, false, false);
}

lam_status lam_sparse_csrilu0_ex(lam_csrilu0_ex_args *args)
{
    LAM_TRY(lam_settle_types(&args->call, &args->csrValA_ValM, args->executiontype, NULL, 0));
    LAM_TRY(lam_check_as_analysed(&args->call, &args->csrValA_ValM, &args->csrColIndA));
    return factor(&args->call, OLD_SQUARE(args), args->trans != LAM_OP_N, false, false);
}

/* The upper triangle's transpose is the conjugate of the lower one, and so is its factor. */
lam_status lam_sparse_csric0(lam_csrilu0_args *args)
{
    LAM_TRY(lam_check_as_analysed(&args->call, &args->csrValA_ValM, &args->csrColIndA));
    return factor(&args->call, OLD_SQUARE(args), args->descrA.fill == LAM_FILL_UPPER, true,
                  args->descrA.type != LAM_MATRIX_SYMMETRIC);
}

#define FACTORISATION(name, square, is_cholesky)                                                   \
    lam_status lam_sparse_##name##_analysis(lam_##name##_analysis_args *args)                      \
    {                                                                                              \
        return analyse(&args->call, square);                                                       \
    }                                                                                              \
    lam_status lam_sparse_##name(lam_##name##_args *args)                                          \
    {                                                                                              \
        return factor(&args->call, square, false, is_cholesky, true);                              \
    }

FACTORISATION(csrilu02, LAM_CSR_SQUARE(args, args->nnz), false)
FACTORISATION(csric02, LAM_CSR_SQUARE(args, args->nnz), true)
FACTORISATION(bsrilu02, LAM_BSR_SQUARE(args), false)
FACTORISATION(bsric02, LAM_BSR_SQUARE(args), true)

static lam_status set_boost(lam_object *info, int64_t enabled, lam_factor tolerance,
                            lam_factor boost)
{
    info->boosts = enabled != 0;
    info->tolerance = tolerance.re;
    info->boost = boost;
    return LAM_OK;
}

lam_status lam_sparse_csrilu02_numeric_boost(lam_csrilu02_numeric_boost_args *args)
{
    return set_boost(args->info, args->enable_boost, args->tol, args->boost_val);
}

lam_status lam_sparse_bsrilu02_numeric_boost(lam_bsrilu02_numeric_boost_args *args)
{
    return set_boost(args->info, args->enable_boost, args->tol, args->boost_val);
}
