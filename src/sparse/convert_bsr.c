/* Conversions of block formats. */
#include "sparse/convert_bsr.h"

#include "routines.h"
#include "sparse/convert.h"
#include "sparse/spgemm_phases.h"
#include "sparse/structure.h"
#include "sparse/validate.h"

lam_status lam_expanded(lam_call *call, lam_allocator allocate, lam_csr A, lam_blocks blocks,
                        lam_csr *E)
{
    const int64_t rows = (int64_t)A.rows * blocks.rows;
    const int64_t cols = (int64_t)A.cols * blocks.cols;
    const int64_t nnz = lam_saturating_mul(A.nnz, (int64_t)blocks.rows * blocks.cols);
    if (rows >= INT32_MAX || cols >= INT32_MAX || nnz >= INT32_MAX)
        return lam_refuse(call->function, "mb",
                          "the blocks make %" PRId64 " by %" PRId64 " with %" PRId64
                          " elements, but each must be below %" PRId32,
                          rows, cols, nnz, INT32_MAX);
    *E = (lam_csr){(int32_t)rows, (int32_t)cols, .values = A.values, .nnz = (int32_t)nnz,
                   .is_canonical = A.is_canonical};
    LAM_TRY(lam_allocate_structure(call, allocate, E, true));
    return lam_expand_into(call, A, blocks, *E);
}

lam_status lam_expand_into(lam_call *call, lam_csr A, lam_blocks blocks, lam_csr C)
{
    const int bits = lam_row_lane_bits(call, A.rows, (int64_t)A.nnz * blocks.cols);
    return LAM_RUN(call, expand_blocks, (int64_t)A.rows * blocks.rows << bits,
                   lam_words_of(call, 1), A, C, bits, blocks);
}

static lam_status check_source(lam_call *call, lam_reblocking *c, lam_order order)
{
    LAM_TRY(lam_check_same_reading(call, "descrC", c->descr_c, "descrA", c->descr_a));
    return lam_check_matrix(call, &c->A, (int64_t)c->from.rows * c->from.cols, order);
}

/* The pattern of the blocks is that of a matrix whose rows are A's block rows and whose indices are
 * block columns, once its repeats are merged. */
static lam_status pattern_of_blocks(lam_call *call, lam_reblocking *c, lam_order order, lam_csr *P)
{
    LAM_TRY(check_source(call, c, order));
    if (c->from.rows > 1 || c->from.cols > 1)
        LAM_TRY(lam_expanded(call, lam_workspace_alloc, c->A, c->from, &c->A));
    c->C.rows = (int32_t)lam_ceil_div(c->A.rows, c->to.rows);
    c->C.cols = (int32_t)lam_ceil_div(c->A.cols, c->to.cols);
    *P = (lam_csr){c->C.rows, c->C.cols, .nnz = c->A.nnz};
    LAM_TRY(lam_allocate_structure(call, lam_workspace_alloc, P, false));
    LAM_TRY(LAM_RUN(call, block_offsets, P->rows + (P->rows > 0), c->A, c->to.rows, P->offsets));
    return LAM_RUN(call, block_columns, P->nnz, c->A, c->to.cols, P->columns);
}

static lam_status count_blocks(lam_call *call, lam_reblocking c, const lam_array *total)
{
    lam_csr P;
    int64_t nnz = 0;
    LAM_TRY(pattern_of_blocks(call, &c, LAM_ANY_ORDER, &P));
    LAM_TRY(lam_spgemm_count(call, lam_identity_times(P, c.C), &nnz));
    return lam_deliver(call, total, nnz);
}

static lam_status fill_blocks(lam_call *call, lam_reblocking c, const lam_array *columns,
                              const lam_array *values)
{
    lam_csr P;
    LAM_TRY(pattern_of_blocks(call, &c, LAM_FIND_ORDER, &P));
    lam_csr C = c.C;
    LAM_TRY(lam_check_matrix(call, &C, 0, LAM_ANY_ORDER));
    LAM_TRY(lam_check_whole(call, &C, &c.C));
    LAM_TRY(lam_check_counted(call, LAM_OUT, C.nnz));
    LAM_TRY(lam_make_canonical(call, &c.A));
    C.columns = columns->data;
    C.values = values->data;
    const lam_spgemm_task pattern = lam_identity_times(P, C);
    LAM_TRY(lam_spgemm_symbolic(call, &pattern, &(lam_symbolic){0}));
    LAM_TRY(lam_clear(call, values));
    return LAM_RUN(call, fill_blocks, c.A.nnz, lam_words_of(call, 1), c.A, C, c.to);
}

#define TO_BLOCKS(name, ...)                                                                       \
    LAM_PORTABLE(x##name##_nnz,                                                                    \
                 count_blocks(&args->call, LAM_TO_BLOCKS(args, LAM_PATTERN, __VA_ARGS__),          \
                              &args->nnzTotalDevHostPtr))                                          \
    LAM_PORTABLE(name, fill_blocks(&args->call, LAM_TO_BLOCKS(args, LAM_CSR, __VA_ARGS__),         \
                                   &args->bsrColIndC, &args->bsrValC))

LAM_EACH_CONVERSION_TO_BLOCKS(TO_BLOCKS)

static lam_status to_rows(lam_call *call, lam_reblocking c, const lam_array *columns,
                          const lam_array *values)
{
    LAM_TRY(check_source(call, &c, LAM_ANY_ORDER));
    LAM_TRY(lam_check_counted(call, LAM_OUT, c.A.nnz));
    if ((int64_t)c.A.cols * c.from.cols >= INT32_MAX)
        return lam_refuse(call->function, "nb",
                          "nb is %" PRId32 ", so a column would not fit in 32 bits", c.A.cols);
    if (c.A.rows == 0)
        return lam_fill_indices(call, c.C.offsets, 1, c.C.base);
    c.C.columns = columns->data;
    c.C.values = values ? values->data : NULL;
    return lam_expand_into(call, c.A, c.from, c.C);
}

#define TO_ROWS(name, MATRIX, rows, cols, values)                                                  \
    LAM_PORTABLE(name, to_rows(&args->call, LAM_TO_ROWS(args, MATRIX, rows, cols),                 \
                               &args->csrColIndC, values))

TO_ROWS(bsr2csr, LAM_CSR, blockDim, blockDim, &args->csrValC)
TO_ROWS(gebsr2csr, LAM_CSR, rowBlockDim, colBlockDim, &args->csrValC)
TO_ROWS(xgebsr2csr, LAM_PATTERN, rowBlockDim, colBlockDim, NULL)

lam_status lam_portable_gebsr2gebsc(lam_gebsr2gebsc_args *args)
{
    const lam_array *values = args->copyValues == LAM_ACTION_NUMERIC ? &args->bsrVal : NULL;
    const lam_csr A = lam_csr_of(&args->call, args->mb, args->nb, args->idxBase, &args->bsrRowPtr,
                                 &args->bsrColInd, values);
    return lam_store_transposed(&args->call, A, args->rowBlockDim * args->colBlockDim,
                                &args->bscColPtr, &args->bscRowInd, values, &args->bscVal);
}
