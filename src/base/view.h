/* Where the elements of an array lie. Plain enough for both C and the kernels. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __CUDACC__
#define LAM_SHARED static inline __device__
#else
#define LAM_SHARED static inline
#endif

#define LAM_INLINE static inline __attribute__((always_inline))

#define LAM_JOIN_NOW(a, b) a##b
#define LAM_JOIN(a, b) LAM_JOIN_NOW(a, b)

#ifndef LAM_INDEX_BITS
#define LAM_INDEX_BITS 32
#endif

/* By value, or in device memory in the compute type. Then `re` is NaN, so that no test on the host
 * takes it for 0 or 1. Only an old program can leave one absent. */
typedef struct lam_scalar {
    double re, im;
    const void *on_device;
    bool is_absent;
} lam_scalar;

LAM_SHARED bool lam_equals(lam_scalar scalar, double value)
{
    return scalar.re == value && scalar.im == 0;
}

/* A dense matrix in any orientation. */
typedef struct lam_strided {
    void *data;
    int64_t row_stride, col_stride;
    bool is_conjugated;
} lam_strided;

/* What a fused product adds to each row, or NULL, and the lam_activation that it then applies. */
typedef struct lam_epilogue {
    const void *bias;
    int32_t activation;
} lam_epilogue;

LAM_SHARED bool lam_is_fused(lam_epilogue epilogue)
{
    return epilogue.bias || epilogue.activation;
}

/* A vector is one column. Every shape is a band: a triangle has no diagonals on one side. */
typedef struct lam_view {
    void *data; /* the first item of a batch, or a table of pointers to the items */
    int64_t rows, cols;
    int64_t below, above;
    int64_t origin, row_stride, col_stride, stride; /* in elements */
    int32_t type, element_bytes;
    bool is_table, is_packed, has_real_diagonal;
} lam_view;

/* to = factor * from, conjugated if asked. A factor of zero does not read `from`. */
typedef struct lam_conversion {
    lam_view to, from;
    int64_t items;
    lam_scalar factor;
    bool conjugate;
    const void *only_if_zero; /* a scalar on the GPU, or NULL */
} lam_conversion;

LAM_SHARED int64_t lam_first_row(const lam_view *view, int64_t col)
{
    return col > view->above ? col - view->above : 0;
}

/* One past the last. It may lie before the first, in a column that holds nothing. */
LAM_SHARED int64_t lam_end_row(const lam_view *view, int64_t col)
{
    return view->below < view->rows - col ? col + view->below + 1 : view->rows;
}

LAM_SHARED char *lam_item(const lam_view *view, int64_t item)
{
    if (view->is_table)
        return ((char **)view->data)[item];
    return (char *)view->data + item * view->stride * view->element_bytes;
}

LAM_SHARED int64_t lam_offset(const lam_view *view, int64_t row, int64_t col)
{
    if (!view->is_packed)
        return view->origin + row * view->row_stride + col * view->col_stride;
    return row + col * (view->below == 0 ? col + 1 : 2 * view->rows - col - 1) / 2;
}

LAM_SHARED void *lam_element(const lam_view *view, int64_t item, int64_t row, int64_t col)
{
    return lam_item(view, item) + lam_offset(view, row, col) * view->element_bytes;
}
