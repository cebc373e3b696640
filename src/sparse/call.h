/* One call of a sparse routine: its checks, its scratch memory and its results. */
#ifndef LAM_SPARSE_CALL_H
#define LAM_SPARSE_CALL_H

#include "core/context.h"
#include "sparse/backend.h"
#include "sparse/object.h"

#include <lamina/descr.h>

/* What the routines that size a work buffer report. Some programs take 0 for an error. */
enum { LAM_TOKEN_BUFFER_BYTES = 128 };

static inline int64_t lam_times(int64_t a, int64_t b)
{
    return b && a > INT64_MAX / b ? INT64_MAX : a * b;
}

/* The one offset of a matrix without rows need not exist. */
static inline int64_t lam_offsets_for(int64_t rows, const void *offsets)
{
    return rows == INT64_MAX ? rows : rows + (rows || offsets);
}

static inline lam_datatype lam_count_type(const lam_context *ctx)
{
    return ctx->is_legacy ? LAM_R_32I : LAM_R_64I;
}

lam_status lam_check_int32(const char *function, const char *name, int64_t value, int64_t least);
lam_status lam_check_factor(const char *function, const char *name, lam_factor factor);
/* Turns NULL into the general descriptor. */
lam_status lam_check_descr(lam_context *ctx, const char *function, const char *name,
                           const lam_descr **descr, bool general_only, bool optional);

lam_status lam_execute_sparse(lam_call *call, lam_array *const arrays[], int count);

/* Checks an array whose size only the routine knows. For a list, `length` is that size. */
lam_status lam_check_late(lam_call *call, lam_array *array, int64_t length);

/* Lasts to the end of the call. `pointer` is the address of a pointer of any type. */
lam_status lam_scratch(lam_call *call, void *pointer, size_t bytes);
typedef lam_status (*lam_allocator)(lam_call *call, void *pointer, size_t bytes);

static inline size_t lam_index_bytes(int64_t count)
{
    return (size_t)count * sizeof(int32_t);
}

/* The first and the last of offsets that the call does not write. Asking twice waits once. */
lam_status lam_read_ends(lam_call *call, const int32_t *offsets, int64_t rows, int32_t ends[2]);

/* Gives a count or a position to the caller, unless its pointer is NULL. */
lam_status lam_deliver(lam_call *call, const lam_array *result, int64_t value);

static inline const lam_sparse_ops *lam_ops(const lam_call *call)
{
    return call->ctx->cuda ? &lam_cuda_sparse_ops : &lam_host_sparse_ops;
}

static inline const lam_sparse_math *lam_math(const lam_call *call)
{
    return lam_ops(call)->math(call->element);
}

static inline lam_csr lam_csr_of(int64_t rows, int64_t cols, lam_base base,
                                 const lam_array *offsets, const lam_array *columns,
                                 const lam_array *values)
{
    return (lam_csr){(int32_t)rows,
                     (int32_t)cols,
                     (int32_t)base,
                     offsets->data,
                     columns ? columns->data : NULL,
                     values ? values->data : NULL,
                     NULL};
}

/* The matrix whose arguments end in that letter, with values or without. */
#define LAM_CSR(args, format, X, rows, cols)                                                       \
    lam_csr_of(rows, cols, (args)->descr##X.base, &(args)->format##RowPtr##X,                      \
               &(args)->format##ColInd##X, &(args)->format##Val##X)
#define LAM_PATTERN(args, format, X, rows, cols)                                                   \
    lam_csr_of(rows, cols, (args)->descr##X.base, &(args)->format##RowPtr##X,                      \
               &(args)->format##ColInd##X, NULL)

/* For the Ex routines. Sets the element type to that of `values`, which all of `others` must have,
 * and which must be computed in `execution`. */
lam_status lam_settle_types(lam_call *call, const lam_array *values, lam_datatype execution,
                            const lam_datatype *others, int count);
/* A scalar in device memory is read by a kernel, in the work type. */
lam_status lam_check_factor_type(const lam_call *call, const char *name, lam_factor factor,
                                 lam_datatype type);

/* The first, or NULL. */
const lam_array *lam_input_offsets(const lam_call *call);

#endif
