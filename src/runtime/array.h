/* One array argument, as the generated functions describe it. */
#pragma once

#include "base/integers.h"
#include "base/numbers.h"

typedef enum lam_access { LAM_IN = 1, LAM_OUT = 2, LAM_INOUT = LAM_IN | LAM_OUT } lam_access;

typedef enum lam_storage {
    LAM_VECTOR,
    LAM_DENSE,
    LAM_BAND,
    LAM_PACKED,
    LAM_BLOCK,  /* adjacent integers for each item of the batch in turn */
    LAM_VALUES, /* a few numbers, in host or device memory */
} lam_storage;

typedef enum lam_structure {
    LAM_GENERAL,
    LAM_SYMMETRIC,
    LAM_HERMITIAN,
    LAM_TRIANGULAR,
} lam_structure;

typedef enum lam_holds {
    LAM_HOLDS_NUMBERS,
    LAM_HOLDS_INDEX,
    LAM_HOLDS_PIVOTS,
    LAM_HOLDS_INFO,
    LAM_HOLDS_STATUS,
    LAM_HOLDS_INDICES,
    LAM_HOLDS_OFFSETS,
    LAM_HOLDS_ZERO_PIVOT,
} lam_holds;

typedef enum lam_increments {
    LAM_INC_NONZERO,
    LAM_INC_ANY,
    LAM_INC_POSITIVE,
    LAM_INC_UNORDERED, /* any, and the order of the elements does not matter */
} lam_increments;

typedef struct lam_array {
    const char *name, *ld_name, *stride_name;
    void *data;
    void *given; /* the caller's table, or its array once `data` is a staging buffer */
    /* These point at the call's sizes, so that cutting a size cuts every array that has it.
     * They give the shape after `op` until the checks have run, and the stored shape after. */
    int64_t *rows, *cols;
    int64_t ld; /* the leading dimension, or a vector's increment */
    int64_t stride;
    int64_t below, above; /* of a band */
    int64_t span;         /* set by the checks: one item's first element to its last */
    int64_t room; /* set by a back end that knows it: the elements left in the allocation, or 0 */
    lam_scalar *factor; /* the array is not read when this is zero */
    const struct lam_array *in_place[2];
    int64_t count; /* the length, where `rows` is NULL */
    /* Or else the length is `per_entry` for each entry that these offsets count. */
    const struct lam_array *counted_by;
    int64_t per_entry;
    lam_datatype type;
    lam_op op;
    lam_fill fill;
    uint8_t access, storage, structure, holds, increments;
    bool is_table, is_optional, has_unit_diagonal;
    bool may_be_empty; /* and the routine still has work to do */
    bool is_shared;    /* integers whose one item serves the whole batch */
    bool needs_copy;   /* set by the checks: an input vector that the output would overwrite */
    bool is_indexed;   /* only the indices of a sparse vector say how long it is */
    bool is_anywhere;  /* it may lie in host memory too, until the back end stages it */
    bool is_copy;      /* set by a back end, for memory of its own */
    bool is_on_host, has_aligned_entries; /* set by the CUDA back end */
} lam_array;

static inline int64_t lam_rows(const lam_array *array)
{
    return array->rows ? *array->rows : array->count;
}

static inline int64_t lam_cols(const lam_array *array)
{
    return array->cols ? *array->cols : 1;
}

static inline void lam_take_stored_shape(lam_array *array)
{
    if (array->op != LAM_OP_N) {
        int64_t *rows = array->rows;
        array->rows = array->cols;
        array->cols = rows;
    }
}

static inline bool lam_is_empty(const lam_array *array)
{
    return lam_rows(array) == 0 || lam_cols(array) == 0;
}

static inline bool lam_is_switched_off(const lam_array *array)
{
    return array->factor && lam_equals(*array->factor, 0);
}

/* A vector or a matrix, as against integers and results. */
static inline bool lam_is_operand(const lam_array *array)
{
    return array->storage != LAM_BLOCK && array->storage != LAM_VALUES;
}

/* Cutting one of its sizes leaves an array of the same kind. */
static inline bool lam_can_be_cut(const lam_array *array)
{
    return array->storage == LAM_VECTOR ||
           (array->storage == LAM_DENSE && array->rows != array->cols);
}

static inline size_t lam_span_bytes(const lam_array *array)
{
    return (size_t)(array->span * lam_bytes_of(array->type));
}

/* A dense matrix after its op. */
static inline lam_strided lam_strided_of(const lam_array *matrix)
{
    if (matrix->op == LAM_OP_N)
        return (lam_strided){matrix->data, 1, matrix->ld, false};
    return (lam_strided){matrix->data, matrix->ld, 1, matrix->op == LAM_OP_C};
}

static inline lam_strided lam_transposed_of(const lam_array *matrix)
{
    return (lam_strided){matrix->data, matrix->ld, 1, false};
}

/* What takes the place of an array that the call ignores. */
static inline lam_array lam_unused(const lam_array *array)
{
    return (lam_array){array->name, .type = array->type, .access = array->access,
                       .storage = LAM_BLOCK};
}

lam_view lam_view_of(const lam_array *array);

/* A vector, from its first element. */
static inline lam_strided lam_strided_vector(const lam_array *vector)
{
    const int64_t origin = vector->ld < 0 ? (1 - lam_rows(vector)) * vector->ld : 0;
    return (lam_strided){(char *)vector->data + origin * lam_bytes_of(vector->type),
                         .row_stride = vector->ld};
}

/* The same shape without gaps, in another type, and as yet without memory. */
lam_array lam_compacted(const lam_array *array, lam_datatype type);

/* The triangle of a square array that a Hermitian matrix is read from. */
static inline lam_array lam_with_fill(lam_array square, lam_fill fill)
{
    square.structure = LAM_HERMITIAN;
    square.fill = fill;
    return square;
}

/* The type that the array must have for a routine that computes in `work`. */
lam_datatype lam_type_for_compute(const lam_array *array, lam_datatype work);
