/* SpTRSV, SpTRSM and ILU(0). Both sides have their analyses beforehand. */
#include "sparse/sweep.h"

#include <cuda_runtime_api.h>

enum { RIGHT_SIDES = 12 };

typedef struct triangle {
    const operand *A;
    lam_op op;
    void *B, *X;
    lam_csrsv2_info *info;
    lam_solve_analysis_info *old_info;
    cusparseSpMatDescr_t sparse;
    void *dense[2];
    cusparseSpSVDescr_t for_vector;
    cusparseSpSMDescr_t for_matrix;
} triangle;

#define OPERANDS(t)                                                                                \
    ONE((t)->A->type), (t)->sparse, (t)->dense[0], (t)->dense[1], COMPUTE((t)->A->type)
#define SPSV(t)                                                                                    \
    cusparse, (cusparseOperation_t)(t)->op, OPERANDS(t), CUSPARSE_SPSV_ALG_DEFAULT, (t)->for_vector
#define SPSM(t)                                                                                    \
    cusparse, (cusparseOperation_t)(t)->op, CUSPARSE_OPERATION_NON_TRANSPOSE, OPERANDS(t),         \
        CUSPARSE_SPSM_ALG_DEFAULT, (t)->for_matrix

static void direct_solve(void *problem)
{
    const triangle *t = problem;
    NVIDIA(t->for_vector ? cusparseSpSV_solve(SPSV(t)) : cusparseSpSM_solve(SPSM(t)));
}

static void own_solve(void *problem)
{
    const triangle *t = problem;
    const operand *A = t->A;
    if (t->for_vector)
        IN_SD(A->type, spmat_trsv, LAM_FILL_LOWER, t->op, LAM_DIAG_NON_UNIT, 1, A->own, t->B, t->X);
    else
        IN_SD(A->type, spmat_trsm, LAM_FILL_LOWER, t->op, LAM_DIAG_NON_UNIT, RIGHT_SIDES, 1, A->own,
              t->B, A->rows, t->X, A->rows);
}

static void plain_solve(void *problem)
{
    const triangle *t = problem;
    const operand *A = t->A;
    if (t->for_vector)
        IN_SD(A->type, csrsv2_solve, t->op, A->rows, A->count, 1, NULL, ARRAYS(*A), t->info, t->B,
              t->X, LAM_SOLVE_POLICY_USE_LEVEL, NULL);
    else
        IN_SD(A->type, csrsm_solve, t->op, A->rows, RIGHT_SIDES, 1, NULL, ARRAYS(*A), t->old_info,
              t->B, A->rows, t->X, A->rows);
}

static void analyse(triangle *t, int k)
{
    const operand *A = t->A;
    size_t bytes = 0;
    t->sparse = vendor_matrix(A, A->values);
    NVIDIA(cusparseSpMatSetAttribute(t->sparse, CUSPARSE_SPMAT_FILL_MODE,
                                     &(cusparseFillMode_t){CUSPARSE_FILL_MODE_LOWER},
                                     sizeof(cusparseFillMode_t)));
    for (int i = 0; i < 2; i++)
        t->dense[i] = k == 1 ? (void *)vendor_vector(A->type, A->rows, i ? t->X : t->B)
                             : vendor_dense(A->type, A->rows, k, false, i ? t->X : t->B);
    if (k == 1) {
        NVIDIA(cusparseSpSV_createDescr(&t->for_vector) ||
               cusparseSpSV_bufferSize(SPSV(t), &bytes));
        NVIDIA(cusparseSpSV_analysis(SPSV(t), new_array(bytes)));
        LAMINA(lam_create_csrsv2_info(here.ctx, &t->info));
        IN_SD(A->type, csrsv2_analysis, t->op, A->rows, A->count, NULL, ARRAYS(*A), t->info,
              LAM_SOLVE_POLICY_USE_LEVEL, NULL);
    } else {
        NVIDIA(cusparseSpSM_createDescr(&t->for_matrix) ||
               cusparseSpSM_bufferSize(SPSM(t), &bytes));
        NVIDIA(cusparseSpSM_analysis(SPSM(t), new_array(bytes)));
        LAMINA(lam_create_solve_analysis_info(here.ctx, &t->old_info));
        IN_SD(A->type, csrsm_analysis, t->op, A->rows, A->count, NULL, ARRAYS(*A), t->old_info);
    }
}

static void race_solve(const operand *A, lam_op op, int k)
{
    const int mark = array_mark();
    const size_t count = (size_t)A->rows * k;
    triangle t = {A, op, random_array(A->type, count), .X = random_array(A->type, count)};
    analyse(&t, k);
    race terms = {direct_solve, own_solve, &t, .outputs = {{t.X, A->type, count}}};
    enter(k == 1 ? "spmat_trsv" : "spmat_trsm", terms, A->type, A->of->name, k > 1 ? k : 0);
    terms.lamina = plain_solve;
    enter(k == 1 ? "csrsv2" : "csrsm", terms, A->type, A->of->name, k > 1 ? k : 0);
    LAMINA(lam_destroy_csrsv2_info(here.ctx, t.info));
    LAMINA(lam_destroy_solve_analysis_info(here.ctx, t.old_info));
    NVIDIA(k == 1 ? cusparseSpSV_destroyDescr(t.for_vector)
                  : cusparseSpSM_destroyDescr(t.for_matrix));
    for (int i = 0; i < 2; i++)
        NVIDIA(k == 1 ? cusparseDestroyDnVec(t.dense[i]) : cusparseDestroyDnMat(t.dense[i]));
    NVIDIA(cusparseDestroySpMat(t.sparse));
    free_arrays_from(mark);
}

/* To halve the time, s solves with the transpose for one vector, and d for several. */
void sweep_sptrsv(const operand *A)
{
    if (!A->of->is_solvable)
        return;
    race_solve(A, A->type == LAM_R_32F ? LAM_OP_T : LAM_OP_N, 1);
    race_solve(A, A->type == LAM_R_32F ? LAM_OP_N : LAM_OP_T, RIGHT_SIDES);
}

typedef struct factoring {
    const operand *A;
    operand F;
    cusparseMatDescr_t general;
    csrilu02Info_t theirs;
    lam_csrilu02_info *ours;
    void *buffer;
} factoring;

#define THEIRS(f) (f)->F.rows, (f)->F.count, (f)->general, ARRAYS((f)->F), (f)->theirs
#define OURS(f)                                                                                    \
    (f)->F.rows, (f)->F.count, NULL, ARRAYS((f)->F), (f)->ours, LAM_SOLVE_POLICY_USE_LEVEL, NULL

/* A factorisation in place starts by copying the values. */
static void restore(const factoring *f)
{
    NVIDIA(cudaMemcpyAsync(f->F.values, f->A->values, bytes_of(f->F.type, f->F.count),
                           cudaMemcpyDeviceToDevice, 0));
}

static void direct_factor(void *problem)
{
    const factoring *f = problem;
    restore(f);
    THEIRS_IN_SD(f->F.type, csrilu02, THEIRS(f), CUSPARSE_SOLVE_POLICY_USE_LEVEL, f->buffer);
}

static void plain_factor(void *problem)
{
    const factoring *f = problem;
    restore(f);
    IN_SD(f->F.type, csrilu02, OURS(f));
}

static void own_factor(void *problem)
{
    const factoring *f = problem;
    LAMINA(lam_spmat_ilu0(here.ctx, f->A->own, f->F.own));
}

static void fetch_factors(void *problem)
{
    const factoring *f = problem;
    IN_SD(f->F.type, spmat_to_csr, f->F.own, ARRAYS(f->F), LAM_R_32I, LAM_BASE_ZERO);
}

/* The work grows with the square of a row's length, so the longest are left out. */
void sweep_ilu0(const operand *A)
{
    enum { LONGEST_ROW = 1000 };
    bool is_suitable = A->of->is_solvable;
    for (int row = 0; row < A->rows; row++)
        is_suitable &= A->of->offsets[row + 1] - A->of->offsets[row] <= LONGEST_ROW;
    if (!is_suitable)
        return;
    factoring f = {A, .F = *A};
    int bytes = 0;
    f.F.values = random_array(A->type, A->count);
    NVIDIA(cusparseCreateMatDescr(&f.general) || cusparseCreateCsrilu02Info(&f.theirs));
    THEIRS_IN_SD(A->type, csrilu02_bufferSize, THEIRS(&f), &bytes);
    f.buffer = new_array((size_t)bytes);
    THEIRS_IN_SD(A->type, csrilu02_analysis, THEIRS(&f), CUSPARSE_SOLVE_POLICY_USE_LEVEL, f.buffer);
    LAMINA(lam_create_csrilu02_info(here.ctx, &f.ours) || lam_create_spmat(here.ctx, &f.F.own));
    IN_SD(A->type, csrilu02_analysis, OURS(&f));
    race terms = {direct_factor, plain_factor, &f, .outputs = {{f.F.values, A->type, A->count}}};
    enter("csrilu02", terms, A->type, A->of->name, 0);
    terms.lamina = own_factor;
    terms.fetch = fetch_factors;
    enter("spmat_ilu0", terms, A->type, A->of->name, 0);
    NVIDIA(cusparseDestroyMatDescr(f.general) || cusparseDestroyCsrilu02Info(f.theirs));
    LAMINA(lam_destroy_csrilu02_info(here.ctx, f.ours) || lam_destroy_spmat(here.ctx, f.F.own));
}
