/* SpGEMM, and building from triplets. cuSPARSE has its buffers and its result's arrays beforehand.
 * Each lam_spmat is a new one, so its time includes its memory. */
#include "sparse/sweep.h"

#include <cuda_runtime_api.h>
#include <stdlib.h>

typedef struct making {
    const operand *A;
    operand C;
    void *buffers[2], *given_values;
    size_t bytes[2];
    int32_t *given[2], *rows, *perm;
} making;

static void renew(making *m)
{
    LAMINA(lam_destroy_spmat(here.ctx, m->C.own) || lam_create_spmat(here.ctx, &m->C.own));
}

static void fetch_result(void *problem)
{
    const making *m = problem;
    IN_SD(m->C.type, spmat_to_csr, m->C.own, ARRAYS(m->C), LAM_R_32I, LAM_BASE_ZERO);
}

#define SPGEMM                                                                                     \
    cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_NON_TRANSPOSE, ONE(m->A->type), \
        A, A, ZERO(m->A->type), C, COMPUTE(m->A->type), CUSPARSE_SPGEMM_DEFAULT, steps

/* The first call finds the sizes, and allocates. */
static void direct_product(void *problem)
{
    making *m = problem;
    cusparseSpMatDescr_t A = vendor_matrix(m->A, m->A->values);
    cusparseSpMatDescr_t C = vendor_matrix(
        &(operand){NULL, m->C.type, m->C.rows, m->C.cols, .offsets = m->C.offsets}, NULL);
    cusparseSpGEMMDescr_t steps = NULL;
    NVIDIA(cusparseSpGEMM_createDescr(&steps));
    NVIDIA(cusparseSpGEMM_workEstimation(SPGEMM, &m->bytes[0], NULL));
    m->buffers[0] = m->buffers[0] ? m->buffers[0] : new_array(m->bytes[0]);
    NVIDIA(cusparseSpGEMM_workEstimation(SPGEMM, &m->bytes[0], m->buffers[0]));
    NVIDIA(cusparseSpGEMM_compute(SPGEMM, &m->bytes[1], NULL));
    m->buffers[1] = m->buffers[1] ? m->buffers[1] : new_array(m->bytes[1]);
    NVIDIA(cusparseSpGEMM_compute(SPGEMM, &m->bytes[1], m->buffers[1]));
    int64_t side = 0;
    int64_t count = 0;
    NVIDIA(cusparseSpMatGetSize(C, &side, &side, &count));
    if (!m->C.values) {
        m->C.count = (int)count;
        m->C.values = new_array(bytes_of(m->C.type, (size_t)count));
        m->C.columns = new_array((size_t)count * sizeof(int32_t));
    }
    NVIDIA(cusparseCsrSetPointers(C, PATTERN(m->C), m->C.values) || cusparseSpGEMM_copy(SPGEMM));
    NVIDIA(cusparseSpGEMM_destroyDescr(steps) || cusparseDestroySpMat(A) ||
           cusparseDestroySpMat(C));
}

static void own_product(void *problem)
{
    making *m = problem;
    renew(m);
    LAMINA(lam_spmat_gemm(here.ctx, m->A->own, m->A->own, m->C.own));
}

static void plain_product(void *problem)
{
    const making *m = problem;
    const operand A = *m->A;
    int64_t count = 0;
    LAMINA(lam_xcsrgemm_nnz(here.ctx, LAM_OP_N, LAM_OP_N, A.rows, A.rows, A.rows, NULL, A.count,
                            PATTERN(A), NULL, A.count, PATTERN(A), NULL, m->C.offsets, &count));
    IN_SD(A.type, csrgemm, LAM_OP_N, LAM_OP_N, A.rows, A.rows, A.rows, NULL, A.count, ARRAYS(A),
          NULL, A.count, ARRAYS(A), NULL, ARRAYS(m->C));
}

/* cuSPARSE's memory follows the number of intermediate products, which leaves out some matrices. */
void sweep_spgemm(const operand *A)
{
    const sample *S = A->of;
    double products = 0;
    for (int entry = 0; S->rows == S->cols && entry < S->count; entry++)
        products += S->offsets[S->columns[entry] + 1] - S->offsets[S->columns[entry]];
    if (products == 0 || products > 7e8)
        return;
    making m = {A, .C = {NULL, A->type, A->rows, A->cols,
                         .offsets = new_array((A->rows + 1UL) * sizeof(int32_t))}};
    direct_product(&m);
    race terms = {direct_product, plain_product, &m, .outputs = {{m.C.values, A->type, m.C.count}}};
    enter("csrgemm", terms, A->type, S->name, 0);
    terms.lamina = own_product;
    terms.fetch = fetch_result;
    enter("spmat_gemm", terms, A->type, S->name, 0);
    LAMINA(lam_destroy_spmat(here.ctx, m.C.own));
}

/* It sorts in place, so it starts by copying the indices. It does not add up repeats. */
static void direct_build(void *problem)
{
    const making *m = problem;
    const operand C = m->C;
    cusparseSpVecDescr_t sorted = NULL;
    cusparseDnVecDescr_t given = vendor_vector(C.type, C.count, m->given_values);
    for (int i = 0; i < 2; i++)
        NVIDIA(cudaMemcpyAsync(i ? C.columns : m->rows, m->given[i], C.count * sizeof(int32_t),
                               cudaMemcpyDeviceToDevice, 0));
    NVIDIA(cusparseCreateIdentityPermutation(cusparse, C.count, m->perm));
    NVIDIA(cusparseXcoosortByRow(cusparse, C.rows, C.cols, C.count, m->rows, C.columns, m->perm,
                                 m->buffers[0]));
    NVIDIA(cusparseCreateSpVec(&sorted, C.count, C.count, m->perm, C.values, CUSPARSE_INDEX_32I,
                               CUSPARSE_INDEX_BASE_ZERO, (cudaDataType)C.type));
    NVIDIA(cusparseGather(cusparse, given, sorted));
    NVIDIA(
        cusparseXcoo2csr(cusparse, m->rows, C.count, C.rows, C.offsets, CUSPARSE_INDEX_BASE_ZERO));
    NVIDIA(cusparseDestroySpVec(sorted) || cusparseDestroyDnVec(given));
}

static void own_build(void *problem)
{
    making *m = problem;
    renew(m);
    IN_SD(m->C.type, spmat_from_coo, m->C.rows, m->C.cols, m->C.count, m->given_values, m->given[0],
          m->given[1], LAM_R_32I, LAM_BASE_ZERO, m->C.own);
}

void sweep_building(const operand *A)
{
    const sample *S = A->of;
    const size_t bytes = S->count * sizeof(int32_t);
    int32_t *rows = malloc(2 * bytes);
    require(rows, "out of host memory");
    /* A stride that is prime scrambles the entries. */
    for (int row = 0; row < S->rows; row++) {
        for (int entry = S->offsets[row]; entry < S->offsets[row + 1]; entry++) {
            const int64_t place = entry * INT64_C(2654435761) % S->count;
            rows[place] = row;
            rows[S->count + place] = S->columns[entry];
        }
    }
    making m = {A,
                *A,
                .given_values = A->values,
                .given = {uploaded(rows, bytes), uploaded(rows + S->count, bytes)},
                new_array(bytes),
                new_array(bytes)};
    free(rows);
    m.C = (operand){NULL,
                    A->type,
                    A->rows,
                    A->cols,
                    A->count,
                    new_array(bytes_of(A->type, A->count)),
                    new_array((A->rows + 1UL) * sizeof(int32_t)),
                    .columns = new_array(bytes)};
    NVIDIA(cusparseXcoosort_bufferSizeExt(cusparse, A->rows, A->cols, A->count, m.rows, m.C.columns,
                                          m.bytes));
    m.buffers[0] = new_array(m.bytes[0]);
    enter(
        "spmat_from_coo",
        (race){
            direct_build, own_build, &m, {{m.C.values, A->type, A->count}}, .fetch = fetch_result},
        A->type, S->name, 0);
    LAMINA(lam_destroy_spmat(here.ctx, m.C.own));
}
