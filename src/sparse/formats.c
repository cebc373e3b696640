/* Conversions between dense, COO, CSR, CSC and HYB. A matrix by columns is its transpose by rows.
 */
#include "sparse/hyb.h"
#include "sparse/structure.h"
#include "sparse_routines.h"

lam_status lam_sparse_xcoo2csr(lam_xcoo2csr_args *args)
{
    const lam_csr rows = {.base = (int32_t)args->idxBase, .columns = args->cooRowInd.data};
    const lam_csr C = lam_csr_of(args->m, 0, args->idxBase, &args->csrRowPtr, NULL, NULL);
    return lam_take_steps(&args->call, (lam_steps){LAM_STEP_ROW_OFFSET, args->csrRowPtr.count, rows,
                                                   C, .number = (int32_t)args->nnz});
}

lam_status lam_sparse_xcsr2coo(lam_xcsr2coo_args *args)
{
    const lam_csr A = lam_csr_of(args->m, 0, args->idxBase, &args->csrRowPtr, NULL, NULL);
    int64_t entries = 0;
    LAM_TRY(lam_count_entries(&args->call, &A, "csrRowPtr", args->nnz, &entries));
    return lam_take_steps(
        &args->call, (lam_steps){LAM_STEP_ROW_INDICES, args->m, A, .list = args->cooRowInd.data});
}

lam_status lam_sparse_nnz(lam_nnz_args *args)
{
    const bool by_rows = args->dirA == LAM_DIRECTION_ROW;
    const lam_array *counts = &args->nnzPerRowCol;
    const lam_strided dense = by_rows ? lam_strided_of(&args->A) : lam_transposed_of(&args->A);
    int64_t total = 0;
    LAM_TRY(
        lam_take_steps(&args->call, (lam_steps){LAM_STEP_COUNT_DENSE, counts->count,
                                                .C.cols = (int32_t)(by_rows ? args->n : args->m),
                                                .dense = dense, .list = counts->data}));
    if (counts->count)
        LAM_TRY(lam_ops(&args->call)->total(&args->call, counts->data, counts->count, &total));
    return lam_deliver(&args->call, &args->nnzTotalDevHostPtr, total);
}

static lam_status fill_from_dense(lam_call *call, lam_strided dense, const lam_array *counts,
                                  lam_csr C)
{
    LAM_TRY(lam_finish_counting(call, counts->data, &C, counts->name, NULL));
    return lam_take_steps(call, (lam_steps){LAM_STEP_FROM_DENSE, C.rows, .C = C, .dense = dense});
}

static lam_status from_dense(lam_call *call, lam_strided dense, const lam_array *counts, lam_csr C,
                             lam_array *columns, lam_array *values)
{
    int64_t entries = 0;
    LAM_TRY(lam_total_of(call, counts->data, C.rows, counts->name, &entries));
    LAM_TRY(lam_check_late(call, values, entries));
    LAM_TRY(lam_check_late(call, columns, entries));
    return fill_from_dense(call, dense, counts, C);
}

#define CSC(args)                                                                                  \
    lam_csr_of((args)->n, (args)->m, (args)->descrA.base, &(args)->cscColPtrA,                     \
               &(args)->cscRowIndA, &(args)->cscValA)

lam_status lam_sparse_dense2csr(lam_dense2csr_args *args)
{
    return from_dense(&args->call, lam_strided_of(&args->A), &args->nnzPerRow,
                      LAM_CSR(args, csr, A, args->m, args->n), &args->csrColIndA, &args->csrValA);
}

lam_status lam_sparse_dense2csc(lam_dense2csc_args *args)
{
    return from_dense(&args->call, lam_transposed_of(&args->A), &args->nnzPerCol, CSC(args),
                      &args->cscRowIndA, &args->cscValA);
}

static lam_status to_dense(lam_call *call, lam_csr A, const char *name, const lam_array *matrix,
                           bool by_rows)
{
    int64_t entries = 0;
    LAM_TRY(lam_count_entries(call, &A, name, INT64_MAX, &entries));
    LAM_TRY(lam_clear(call, matrix));
    return lam_take_steps(
        call, (lam_steps){LAM_STEP_TO_DENSE, A.rows, A,
                          .dense = by_rows ? lam_strided_of(matrix) : lam_transposed_of(matrix)});
}

lam_status lam_sparse_csr2dense(lam_csr2dense_args *args)
{
    return to_dense(&args->call, LAM_CSR(args, csr, A, args->m, args->n), "csrRowPtrA", &args->A,
                    true);
}

lam_status lam_sparse_csc2dense(lam_csc2dense_args *args)
{
    return to_dense(&args->call, CSC(args), "cscColPtrA", &args->A, false);
}

#define TRANSPOSE(args)                                                                            \
    lam_store_transposed(&(args)->call,                                                            \
                         lam_csr_of((args)->m, (args)->n, (args)->idxBase, &(args)->csrRowPtr,     \
                                    &(args)->csrColInd, NULL),                                     \
                         "csrRowPtr", (args)->nnz, &(args)->cscColPtr, &(args)->cscRowInd,         \
                         (args)->copyValues == LAM_ACTION_NUMERIC, &(args)->csrVal,                \
                         &(args)->cscVal)

lam_status lam_sparse_csr2csc(lam_csr2csc_args *args)
{
    return TRANSPOSE(args);
}

lam_status lam_sparse_csr2csc_ex(lam_csr2csc_ex_args *args)
{
    LAM_TRY(
        lam_settle_types(&args->call, &args->csrVal, args->executiontype, &args->cscVal.type, 1));
    return TRANSPOSE(args);
}

static lam_status begin_hyb(lam_call *call, int32_t rows, int32_t cols, int64_t entries)
{
    lam_contents *hyb = &call->object->contents;
    hyb->matrix = (lam_csr){rows, .cols = cols};
    hyb->type = call->element;
    hyb->entries = entries;
    LAM_TRY(lam_allocate_structure(call, lam_keep, &hyb->matrix, entries, false));
    return lam_keep(call, &hyb->matrix.values, (size_t)(entries * lam_bytes_of(call->element)));
}

static lam_status survey_hyb(lam_call *call)
{
    lam_contents *hyb = &call->object->contents;
    if (!lam_math(call)->survey || hyb->entries == 0)
        return LAM_OK;
    return lam_math(call)->survey(call, &hyb->matrix, hyb->entries, &hyb->survey);
}

static lam_status to_hyb(lam_call *call, lam_csr stored, const char *name, bool by_rows)
{
    int64_t entries = 0;
    lam_csr A = stored;
    LAM_TRY(lam_count_entries(call, &stored, name, INT64_MAX, &entries));
    if (!by_rows)
        LAM_TRY(lam_transposed(call, lam_scratch, &stored, entries, &A));
    LAM_TRY(begin_hyb(call, A.rows, A.cols, entries));
    LAM_TRY(lam_copy_matrix(call, &A, entries, &call->object->contents.matrix));
    return survey_hyb(call);
}

lam_status lam_sparse_csr2hyb(lam_csr2hyb_args *args)
{
    return to_hyb(&args->call, LAM_CSR(args, csr, A, args->m, args->n), "csrRowPtrA", true);
}

lam_status lam_sparse_csc2hyb(lam_csc2hyb_args *args)
{
    return to_hyb(&args->call, CSC(args), "cscColPtrA", false);
}

lam_status lam_sparse_dense2hyb(lam_dense2hyb_args *args)
{
    int64_t entries = 0;
    LAM_TRY(lam_total_of(&args->call, args->nnzPerRow.data, args->m, "nnzPerRow", &entries));
    LAM_TRY(begin_hyb(&args->call, (int32_t)args->m, (int32_t)args->n, entries));
    LAM_TRY(fill_from_dense(&args->call, lam_strided_of(&args->A), &args->nnzPerRow,
                            args->hybA->contents.matrix));
    return survey_hyb(&args->call);
}

static lam_status from_hyb(lam_call *call, bool by_rows, lam_base base, lam_array *offsets,
                           lam_array *columns, lam_array *values)
{
    const lam_contents *hyb = &call->object->contents;
    lam_csr A = hyb->matrix;
    LAM_TRY(lam_check_hyb(call, call->object));
    LAM_TRY(lam_check_late(call, values, hyb->entries));
    LAM_TRY(lam_check_late(call, columns, hyb->entries));
    LAM_TRY(
        lam_check_late(call, offsets, lam_offsets_for(by_rows ? A.rows : A.cols, offsets->data)));
    if (!by_rows)
        LAM_TRY(lam_transposed(call, lam_scratch, &hyb->matrix, hyb->entries, &A));
    const lam_csr C = lam_csr_of(A.rows, A.cols, base, offsets, columns, values);
    return lam_copy_matrix(call, &A, hyb->entries, &C);
}

lam_status lam_sparse_hyb2csr(lam_hyb2csr_args *args)
{
    return from_hyb(&args->call, true, args->descrA.base, &args->csrRowPtrA, &args->csrColIndA,
                    &args->csrValA);
}

lam_status lam_sparse_hyb2csc(lam_hyb2csc_args *args)
{
    return from_hyb(&args->call, false, args->descrA.base, &args->cscColPtr, &args->cscRowInd,
                    &args->cscVal);
}

lam_status lam_sparse_hyb2dense(lam_hyb2dense_args *args)
{
    const lam_csr A = args->hybA->contents.matrix;
    int64_t shape[] = {A.rows, A.cols};
    lam_array dense = args->A;
    dense.rows = &shape[0];
    dense.cols = &shape[1];
    LAM_TRY(lam_check_hyb(&args->call, args->hybA));
    LAM_TRY(lam_check_late(&args->call, &dense, 0));
    return to_dense(&args->call, A, "hybA", &dense, true);
}
