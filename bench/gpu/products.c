/* Sparse times dense. cuSPARSE gets its descriptors once, preprocesses, and takes whichever of its
 * algorithms is the fastest. */
#include "gpu/gpu.h"

#include <math.h>

typedef struct product {
    matrix A;
    int cols;
    double *B, *C;
    lam_hyb_mat *hyb;
    cusparseSpMatDescr_t sparse;
    void *dense[2], *buffer;
    int algorithm;
} product;

#define N CUSPARSE_OPERATION_NON_TRANSPOSE
#define SPMV(p)                                                                                    \
    cusparse, N, &one, (p)->sparse, (p)->dense[0], &zero, (p)->dense[1], CUDA_R_64F, (p)->algorithm
#define SPMM(p)                                                                                    \
    cusparse, N, N, &one, (p)->sparse, (p)->dense[0], &zero, (p)->dense[1], CUDA_R_64F,            \
        (p)->algorithm

static void direct(void *problem)
{
    const product *p = problem;
    NVIDIA(p->cols == 1 ? cusparseSpMV(SPMV(p), p->buffer) : cusparseSpMM(SPMM(p), p->buffer));
}

static void our_csr(void *problem)
{
    const product *p = problem;
    const int n = p->A.rows;
    LAMINA(p->cols == 1 ? lam_dcsrmv(here.ctx, LAM_OP_N, n, n, p->A.count, 1, NULL, ARRAYS(p->A),
                                     p->B, 0, p->C)
                        : lam_dcsrmm(here.ctx, LAM_OP_N, n, p->cols, n, p->A.count, 1, NULL,
                                     ARRAYS(p->A), p->B, n, 0, p->C, n));
}

static void our_hyb(void *problem)
{
    const product *p = problem;
    LAMINA(lam_dhybmv(here.ctx, LAM_OP_N, 1, NULL, p->hyb, p->B, 0, p->C));
}

static void prepare(product *p, int algorithm)
{
    size_t bytes = 0;
    if (p->sparse)
        NVIDIA(cusparseDestroySpMat(p->sparse));
    p->sparse = described(p->A);
    p->algorithm = algorithm;
    NVIDIA(p->cols == 1 ? cusparseSpMV_bufferSize(SPMV(p), &bytes)
                        : cusparseSpMM_bufferSize(SPMM(p), &bytes));
    p->buffer = new_array(bytes);
    if (p->cols > 1)
        NVIDIA(cusparseSpMM_preprocess(SPMM(p), p->buffer));
#if CUDART_VERSION >= 12040
    else
        NVIDIA(cusparseSpMV_preprocess(SPMV(p), p->buffer));
#endif
}

static void prepare_the_fastest(product *p, const int *algorithms, int count)
{
    int fastest = algorithms[0];
    double best = INFINITY;
    for (int i = 0; i < count; i++) {
        prepare(p, algorithms[i]);
        microseconds_per_call(direct, p, 2);
        const double time = microseconds_per_call(direct, p, p->cols == 1 ? 50 : 4);
        fastest = time < best ? algorithms[i] : fastest;
        best = fmin(time, best);
    }
    prepare(p, fastest);
}

static race race_of(product *p, double target)
{
    const size_t count = (size_t)p->A.rows * p->cols;
    p->B = random_array(LAM_R_64F, count);
    p->C = random_array(LAM_R_64F, count);
    return (race){direct,
                  our_csr,
                  p,
                  {{p->C, LAM_R_64F, count}},
                  .bytes = 12.0 * p->A.count + 4.0 * p->A.rows + 16.0 * (double)count,
                  target};
}

/* `hyb_target` is against cuSPARSE, or 0 for no race of hybmv. */
static void race_vector(matrix A, double target, double hyb_target)
{
    product p = {A, .cols = 1};
    race terms = race_of(&p, target);
    p.dense[0] = described_vector(A.rows, p.B);
    p.dense[1] = described_vector(A.rows, p.C);
    prepare_the_fastest(&p, (int[]){CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2}, 2);
    run_race(terms, "dcsrmv %s", A.name);
    if (hyb_target > 0) {
        LAMINA(lam_create_hyb_mat(here.ctx, &p.hyb));
        LAMINA(lam_dcsr2hyb(here.ctx, A.rows, A.rows, NULL, ARRAYS(A), p.hyb, 0,
                            LAM_HYB_PARTITION_AUTO));
        terms.lamina = our_hyb;
        terms.target = hyb_target;
        run_race(terms, "dhybmv %s", A.name);
        terms.rival = our_csr;
        terms.target = 1;
        run_race(terms, "  against our dcsrmv");
        LAMINA(lam_destroy_hyb_mat(here.ctx, p.hyb));
    }
    NVIDIA(cusparseDestroySpMat(p.sparse) || cusparseDestroyDnVec(p.dense[0]) ||
           cusparseDestroyDnVec(p.dense[1]));
    free_arrays();
}

void race_csrmv(void)
{
    print_heading("Sparse times vector, microseconds", "SpMV");
    race_vector(stencil(5, 100), 0.6, 0);
    race_vector(stencil(5, 500), 0.6, 0.6);
    race_vector(stencil(27, 30), 0.6, 0);
    race_vector(stencil(27, 62), 0.6, 0);
    race_vector(stencil(7, 200), 0.9, 0.9);
    race_vector(stencil(27, 128), 0.9, 0);
    race_vector(power_law(100000), 1.1, 0);
    race_vector(power_law(2000000), 1.1, 1);
    race_vector(with_dense_row(300), 1.1, 0);
    race_vector(with_dense_row(2000), 1.1, 0);
}

static void race_matrix(matrix A, int cols)
{
    product p = {A, .cols = cols};
    const race terms = race_of(&p, 1.1);
    for (int i = 0; i < 2; i++)
        NVIDIA(cusparseCreateDnMat((cusparseDnMatDescr_t *)&p.dense[i], A.rows, cols, A.rows,
                                   i ? p.C : p.B, CUDA_R_64F, CUSPARSE_ORDER_COL));
    prepare_the_fastest(
        &p, (int[]){CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2, CUSPARSE_SPMM_CSR_ALG3}, 3);
    run_race(terms, "dcsrmm %s, %d", A.name, cols);
    NVIDIA(cusparseDestroySpMat(p.sparse) || cusparseDestroyDnMat(p.dense[0]) ||
           cusparseDestroyDnMat(p.dense[1]));
    free_arrays();
}

void race_csrmm(void)
{
    print_heading("Sparse times columns, microseconds", "SpMM");
    race_matrix(stencil(5, 100), 16);
    race_matrix(stencil(5, 1000), 4);
    race_matrix(stencil(7, 100), 32);
    race_matrix(stencil(27, 64), 16);
    race_matrix(power_law(500000), 16);
}
