/* Transposes, sums and sparse products. cuSPARSE's buffers are allocated beforehand. */
#include "gpu/gpu.h"

typedef struct operands {
    matrix A, B, C;
    cusparseMatDescr_t general;
    void *buffers[2];
    size_t bytes[2];
} operands;

static void race_with(operands *o, contender direct, contender ours, double target,
                      const char *name)
{
    const matrix C = o->C;
    run_race((race){direct,
                    ours,
                    o,
                    {{C.values, LAM_R_64F, (size_t)C.count},
                     {C.offsets, LAM_R_32I, (size_t)C.rows + 1},
                     {C.columns, LAM_R_32I, (size_t)C.count}},
                    .target = target},
             "%s %s", name, o->A.name);
    free_arrays();
}

#define CSR2CSC(o)                                                                                 \
    cusparse, (o)->A.rows, (o)->A.rows, (o)->A.count, ARRAYS((o)->A), ARRAYS((o)->C), CUDA_R_64F,  \
        CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1

static void direct_transpose(void *problem)
{
    const operands *o = problem;
    NVIDIA(cusparseCsr2cscEx2(CSR2CSC(o), o->buffers[0]));
}

static void our_transpose(void *problem)
{
    const operands *o = problem;
    LAMINA(lam_dcsr2csc(here.ctx, o->A.rows, o->A.rows, o->A.count, ARRAYS(o->A), o->C.values,
                        o->C.columns, o->C.offsets, LAM_ACTION_NUMERIC, LAM_BASE_ZERO));
}

static void race_transpose(matrix A)
{
    operands o = {A, .C = room_for(A.rows, A.count)};
    NVIDIA(cusparseCsr2cscEx2_bufferSize(CSR2CSC(&o), &o.bytes[0]));
    o.buffers[0] = new_array(o.bytes[0]);
    race_with(&o, direct_transpose, our_transpose, 1.1, "dcsr2csc");
}

#define COUNTED(M, descr) descr, (M).count, PATTERN(M)
#define WHOLE(M, descr) descr, (M).count, ARRAYS(M)
#define GEAM(o)                                                                                    \
    cusparse, (o)->A.rows, (o)->A.rows, &one, WHOLE((o)->A, (o)->general), &one,                   \
        WHOLE((o)->B, (o)->general), (o)->general, ARRAYS((o)->C)

static void direct_sum(void *problem)
{
    operands *o = problem;
    NVIDIA(cusparseXcsrgeam2Nnz(cusparse, o->A.rows, o->A.rows, COUNTED(o->A, o->general),
                                COUNTED(o->B, o->general), o->general, o->C.offsets, &o->C.count,
                                o->buffers[0]));
    NVIDIA(cusparseDcsrgeam2(GEAM(o), o->buffers[0]));
}

static void our_sum(void *problem)
{
    const operands *o = problem;
    const int n = o->A.rows;
    int64_t count = 0;
    LAMINA(lam_xcsrgeam_nnz(here.ctx, n, n, COUNTED(o->A, NULL), COUNTED(o->B, NULL), NULL,
                            o->C.offsets, &count));
    LAMINA(lam_dcsrgeam(here.ctx, n, n, 1, WHOLE(o->A, NULL), 1, WHOLE(o->B, NULL), NULL,
                        ARRAYS(o->C)));
}

static void race_sum(matrix A, matrix B)
{
    operands o = {A, B, .C = room_for(A.rows, A.count + B.count)};
    NVIDIA(cusparseCreateMatDescr(&o.general));
    NVIDIA(cusparseDcsrgeam2_bufferSizeExt(GEAM(&o), &o.bytes[0]));
    o.buffers[0] = new_array(o.bytes[0]);
    direct_sum(&o);
    race_with(&o, direct_sum, our_sum, 1.1, "dcsrgeam");
    NVIDIA(cusparseDestroyMatDescr(o.general));
}

#define SPGEMM                                                                                     \
    cusparse, CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, A, B,      \
        &zero, C, CUDA_R_64F, CUSPARSE_SPGEMM_DEFAULT, steps

/* The first call finds the sizes, and allocates. */
static void direct_product(void *problem)
{
    operands *o = problem;
    cusparseSpMatDescr_t A = described(o->A);
    cusparseSpMatDescr_t B = described(o->B);
    cusparseSpMatDescr_t C = described((matrix){.rows = o->A.rows, .offsets = o->C.offsets});
    cusparseSpGEMMDescr_t steps = NULL;
    NVIDIA(cusparseSpGEMM_createDescr(&steps));
    NVIDIA(cusparseSpGEMM_workEstimation(SPGEMM, &o->bytes[0], NULL));
    o->buffers[0] = o->buffers[0] ? o->buffers[0] : new_array(o->bytes[0]);
    NVIDIA(cusparseSpGEMM_workEstimation(SPGEMM, &o->bytes[0], o->buffers[0]));
    NVIDIA(cusparseSpGEMM_compute(SPGEMM, &o->bytes[1], NULL));
    o->buffers[1] = o->buffers[1] ? o->buffers[1] : new_array(o->bytes[1]);
    NVIDIA(cusparseSpGEMM_compute(SPGEMM, &o->bytes[1], o->buffers[1]));
    int64_t side = 0;
    int64_t count = 0;
    NVIDIA(cusparseSpMatGetSize(C, &side, &side, &count));
    if (!o->C.values) {
        o->C.count = (int)count;
        o->C.values = new_array((size_t)count * sizeof(double));
        o->C.columns = new_array((size_t)count * sizeof(int32_t));
    }
    NVIDIA(cusparseCsrSetPointers(C, PATTERN(o->C), o->C.values) || cusparseSpGEMM_copy(SPGEMM));
    NVIDIA(cusparseSpGEMM_destroyDescr(steps) || cusparseDestroySpMat(A) ||
           cusparseDestroySpMat(B) || cusparseDestroySpMat(C));
}

static void our_product(void *problem)
{
    const operands *o = problem;
    const int n = o->A.rows;
    int64_t count = 0;
    LAMINA(lam_xcsrgemm_nnz(here.ctx, LAM_OP_N, LAM_OP_N, n, n, n, COUNTED(o->A, NULL),
                            COUNTED(o->B, NULL), NULL, o->C.offsets, &count));
    LAMINA(lam_dcsrgemm(here.ctx, LAM_OP_N, LAM_OP_N, n, n, n, WHOLE(o->A, NULL), WHOLE(o->B, NULL),
                        NULL, ARRAYS(o->C)));
}

static void race_square(matrix A)
{
    operands o = {A, A, .C = {.rows = A.rows}};
    o.C.offsets = new_array(((size_t)A.rows + 1) * sizeof(int32_t));
    direct_product(&o);
    race_with(&o, direct_product, our_product, 1.25, "dcsrgemm");
}

void race_structure(void)
{
    print_heading("Structure, microseconds", "cuSPARSE");
    race_transpose(stencil(5, 100));
    race_transpose(stencil(5, 300));
    race_transpose(stencil(5, 500));
    race_transpose(stencil(5, 1000));
    race_transpose(power_law(1000000));
    race_sum(stencil(5, 125), stencil(7, 25));
    race_sum(stencil(5, 1000), stencil(7, 100));
    race_sum(stencil(27, 100), stencil(5, 1000));
    race_sum(power_law(1000000), stencil(7, 100));
    race_square(stencil(5, 100));
    race_square(stencil(5, 1000));
    race_square(stencil(27, 50));
    race_square(power_law(100000));
}
