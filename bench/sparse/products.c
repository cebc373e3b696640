/* SpMV, SpMM and SDDMM. cuSPARSE preprocesses, and takes whichever of its algorithms is fastest. */
#include "sparse/sweep.h"

#include <math.h>

enum { MOST_DENSE_ELEMENTS = 1 << 28 };

typedef struct product {
    const operand *A;
    lam_op op;
    int k;
    bool b_by_rows, c_by_rows;
    void *B, *C, *sampled;
    cusparseSpMatDescr_t sparse;
    void *dense[2], *buffer;
    int algorithm;
} product;

#define N CUSPARSE_OPERATION_NON_TRANSPOSE
#define T CUSPARSE_OPERATION_TRANSPOSE
#define OPERANDS(p)                                                                                \
    ONE((p)->A->type), (p)->sparse, (p)->dense[0], ZERO((p)->A->type), (p)->dense[1],              \
        COMPUTE((p)->A->type), (p)->algorithm
#define SPMV(p) cusparse, (cusparseOperation_t)(p)->op, OPERANDS(p)
#define SPMM(p) cusparse, N, (p)->b_by_rows == (p)->c_by_rows ? N : T, OPERANDS(p)

static void direct(void *problem)
{
    const product *p = problem;
    NVIDIA(p->k == 1 ? cusparseSpMV(SPMV(p), p->buffer) : cusparseSpMM(SPMM(p), p->buffer));
}

/* False if that algorithm does not take these operands. */
static bool prepare(product *p, int algorithm)
{
    size_t bytes = 0;
    if (p->sparse)
        NVIDIA(cusparseDestroySpMat(p->sparse));
    p->sparse = vendor_matrix(p->A, p->A->values);
    p->algorithm = algorithm;
    if (p->k == 1 ? cusparseSpMV_bufferSize(SPMV(p), &bytes)
                  : cusparseSpMM_bufferSize(SPMM(p), &bytes))
        return false;
    p->buffer = new_array(bytes);
    if (p->k > 1)
        return !cusparseSpMM_preprocess(SPMM(p), p->buffer) && !cusparseSpMM(SPMM(p), p->buffer);
#if CUDART_VERSION >= 12040
    NVIDIA(cusparseSpMV_preprocess(SPMV(p), p->buffer));
#endif
    return !cusparseSpMV(SPMV(p), p->buffer);
}

static void prepare_the_fastest(product *p)
{
    static const int for_vectors[] = {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2};
    static const int for_matrices[] = {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG2,
                                       CUSPARSE_SPMM_CSR_ALG3};
    int fastest = 0;
    double best = INFINITY;
    for (int i = 0; i < (p->k == 1 ? 2 : 3); i++) {
        if (!prepare(p, (p->k == 1 ? for_vectors : for_matrices)[i]))
            continue;
        LAMINA(lam_sync(here.ctx));
        const double time =
            microseconds_per_call(direct, p, (double)p->A->count * p->k < 1e8 ? 10 : 1);
        fastest = time < best ? p->algorithm : fastest;
        best = fmin(time, best);
    }
    require(prepare(p, fastest), "cuSPARSE takes no such product");
}

static void own(void *problem)
{
    const product *p = problem;
    const operand *A = p->A;
    if (p->k == 1)
        IN_SDH(A->type, spmat_mv, p->op, 1, A->own, p->B, 0, p->C);
    else if (p->c_by_rows)
        IN_SDH(A->type, spmat_mm_rm, p->op, p->k, 1, A->own, p->B, p->k, 0, p->C, p->k);
    else
        IN_SDH(A->type, spmat_mm, p->op, p->k, 1, A->own, p->B, A->cols, 0, p->C, A->rows);
}

static void plain(void *problem)
{
    const product *p = problem;
    const operand *A = p->A;
    if (p->k == 1)
        IN_SD(A->type, csrmv, p->op, A->rows, A->cols, A->count, 1, NULL, ARRAYS(*A), p->B, 0,
              p->C);
    else
        IN_SD(A->type, csrmm2, p->op, p->b_by_rows ? LAM_OP_T : LAM_OP_N, A->rows, p->k, A->cols,
              A->count, 1, NULL, ARRAYS(*A), p->B, p->b_by_rows ? p->k : A->cols, 0, p->C, A->rows);
}

/* NULL stands for no race. */
static void race_product(product p, const char *of_spmat, const char *of_arrays)
{
    const operand *A = p.A;
    const int mark = array_mark();
    const int m = p.op == LAM_OP_N ? A->rows : A->cols;
    const int n = p.op == LAM_OP_N ? A->cols : A->rows;
    const bool is_mixed = p.b_by_rows != p.c_by_rows;
    p.B = random_array(A->type, (size_t)n * p.k);
    p.C = new_array(bytes_of(A->type, (size_t)m * p.k));
    p.dense[0] =
        p.k == 1 ? (void *)vendor_vector(A->type, n, p.B)
                 : vendor_dense(A->type, is_mixed ? p.k : n, is_mixed ? n : p.k, p.c_by_rows, p.B);
    p.dense[1] = p.k == 1 ? (void *)vendor_vector(A->type, m, p.C)
                          : vendor_dense(A->type, m, p.k, p.c_by_rows, p.C);
    prepare_the_fastest(&p);
    race terms = {direct,
                  own,
                  &p,
                  {{p.C, A->type, (size_t)m * p.k}},
                  .bytes = (double)bytes_of(A->type, A->count + (size_t)(m + n) * p.k) +
                           4.0 * (A->count + A->rows)};
    if (of_spmat)
        enter(of_spmat, terms, A->type, A->of->name, p.k > 1 ? p.k : 0);
    terms.lamina = plain;
    if (of_arrays && A->type != LAM_R_16F)
        enter(of_arrays, terms, A->type, A->of->name, p.k > 1 ? p.k : 0);
    NVIDIA(cusparseDestroySpMat(p.sparse));
    for (int i = 0; i < 2; i++)
        NVIDIA(p.k == 1 ? cusparseDestroyDnVec(p.dense[i]) : cusparseDestroyDnMat(p.dense[i]));
    free_arrays_from(mark);
}

void sweep_spmv(const operand *A)
{
    race_product((product){A, LAM_OP_N, .k = 1}, "spmat_mv", "csrmv");
    race_product((product){A, LAM_OP_T, .k = 1}, "spmat_mv, transposed", "csrmv, transposed");
}

static bool fits(const operand *A, int k)
{
    return (double)k * fmax(A->rows, A->cols) <= MOST_DENSE_ELEMENTS;
}

void sweep_spmm(const operand *A)
{
    for (int k = 4; k <= 256 && fits(A, k); k *= 8) {
        race_product((product){A, .k = k, .b_by_rows = true, .c_by_rows = true}, "spmat_mm_rm",
                     NULL);
        race_product((product){A, .k = k}, "spmat_mm", "csrmm");
        if (A->type != LAM_R_16F)
            race_product((product){A, .k = k, .b_by_rows = true}, NULL, "csrmm2");
    }
}

#define SDDMM(p)                                                                                   \
    cusparse, N, T, ONE((p)->A->type), (p)->dense[0], (p)->dense[1], ZERO((p)->A->type),           \
        (p)->sparse, COMPUTE((p)->A->type), CUSPARSE_SDDMM_ALG_DEFAULT

static void direct_sddmm(void *problem)
{
    const product *p = problem;
    NVIDIA(cusparseSDDMM(SDDMM(p), p->buffer));
}

static void own_sddmm(void *problem)
{
    const product *p = problem;
    IN_SD(p->A->type, spmat_sddmm_rm, p->k, 1, p->B, p->k, p->C, p->k, 0, p->A->own);
}

static void fetch_sampled(void *problem)
{
    const product *p = problem;
    IN_SD(p->A->type, spmat_to_csr, p->A->own, p->sampled, PATTERN(*p->A), LAM_R_32I,
          LAM_BASE_ZERO);
}

void sweep_sddmm(const operand *A)
{
    for (int k = 4; k <= 256 && fits(A, k); k *= 8) {
        const int mark = array_mark();
        product p = {A, .k = k, .B = random_array(A->type, (size_t)A->rows * k),
                     random_array(A->type, (size_t)A->cols * k),
                     .sampled = random_array(A->type, A->count)};
        size_t bytes = 0;
        p.sparse = vendor_matrix(A, p.sampled);
        p.dense[0] = vendor_dense(A->type, A->rows, k, true, p.B);
        p.dense[1] = vendor_dense(A->type, A->cols, k, true, p.C);
        NVIDIA(cusparseSDDMM_bufferSize(SDDMM(&p), &bytes));
        p.buffer = new_array(bytes);
        NVIDIA(cusparseSDDMM_preprocess(SDDMM(&p), p.buffer));
        enter("spmat_sddmm_rm",
              (race){direct_sddmm,
                     own_sddmm,
                     &p,
                     {{p.sampled, A->type, A->count}},
                     .fetch = fetch_sampled},
              A->type, A->of->name, k);
        NVIDIA(cusparseDestroySpMat(p.sparse) || cusparseDestroyDnMat(p.dense[0]) ||
               cusparseDestroyDnMat(p.dense[1]));
        free_arrays_from(mark);
    }
}
