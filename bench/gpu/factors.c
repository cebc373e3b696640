/* ILU(0), at sizes where Lamina takes over from cuSPARSE. Each call starts by copying the values.
 */
#include "gpu/gpu.h"

#include <cuda_runtime_api.h>

typedef struct factoring {
    matrix F;
    const double *values;
    cusparseMatDescr_t general;
    csrilu02Info_t theirs;
    lam_csrilu02_info *ours;
    void *buffer;
    bool analyses;
} factoring;

#define THEIRS(f) cusparse, (f)->F.rows, (f)->F.count, (f)->general, ARRAYS((f)->F), (f)->theirs
#define OURS(f) here.ctx, (f)->F.rows, (f)->F.count, NULL, ARRAYS((f)->F), (f)->ours

static void restore(const factoring *f)
{
    NVIDIA(cudaMemcpyAsync(f->F.values, f->values, bytes_of(LAM_R_64F, (size_t)f->F.count),
                           cudaMemcpyDeviceToDevice, 0));
}

static void direct(void *problem)
{
    const factoring *f = problem;
    restore(f);
    if (f->analyses)
        NVIDIA(cusparseDcsrilu02_analysis(THEIRS(f), CUSPARSE_SOLVE_POLICY_USE_LEVEL, f->buffer));
    NVIDIA(cusparseDcsrilu02(THEIRS(f), CUSPARSE_SOLVE_POLICY_USE_LEVEL, f->buffer));
}

static void ours(void *problem)
{
    const factoring *f = problem;
    restore(f);
    if (f->analyses)
        LAMINA(lam_dcsrilu02_analysis(OURS(f), LAM_SOLVE_POLICY_USE_LEVEL, NULL));
    LAMINA(lam_dcsrilu02(OURS(f), LAM_SOLVE_POLICY_USE_LEVEL, NULL));
}

static void race_with(matrix A)
{
    factoring f = {A, A.values, .analyses = true};
    int bytes = 0;
    f.F.values = new_array(bytes_of(LAM_R_64F, (size_t)A.count));
    NVIDIA(cusparseCreateMatDescr(&f.general) || cusparseCreateCsrilu02Info(&f.theirs) ||
           cusparseDcsrilu02_bufferSize(THEIRS(&f), &bytes));
    LAMINA(lam_create_csrilu02_info(here.ctx, &f.ours));
    f.buffer = new_array((size_t)bytes);
    race terms = {direct, ours, &f, {{f.F.values, LAM_R_64F, (size_t)A.count}}, .target = 1};
    run_race(terms, "dcsrilu02 %s", A.name);
    f.analyses = false;
    run_race(terms, "  without its analysis");
    NVIDIA(cusparseDestroyMatDescr(f.general) || cusparseDestroyCsrilu02Info(f.theirs));
    LAMINA(lam_destroy_csrilu02_info(here.ctx, f.ours));
    free_arrays();
}

void race_factors(void)
{
    print_heading("Factorisations, microseconds", "cuSPARSE");
    race_with(stencil(5, 1000));
    race_with(stencil(7, 128));
    race_with(stencil(27, 100));
}
