/* Products of matrices of -1, 0 and 1, whose sums are exact in any order. */
#ifndef TESTS_EXACT_PRODUCTS_H
#define TESTS_EXACT_PRODUCTS_H

#include "harness/backends.h"
#include "harness/formats.h"

#include <stdlib.h>

typedef enum batching { ALONE, STRIDED, BY_TABLE, FUSED, WITH_GELU } batching;

/* `values` covers the whole allocation, with NaN wherever the matrices are not. */
typedef struct operand {
    int rows, cols; /* after the op */
    lam_op op;
    int ld, stride, first, count, items;
    wide *values;
    char *memory;
    void *argument;
} operand;

static inline int below(int bound)
{
    return (int)(lrand48() % bound);
}

operand some_shape(int rows, int cols, lam_op op, bool is_padded);

/* A starts `first` elements into its allocation, and the others may too. */
void check_product(lam_context *ctx, lam_datatype type, batching how, operand A, operand B,
                   operand C, int first);

#endif
