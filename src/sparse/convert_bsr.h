/* The conversions between shapes of blocks, of which CSR has those of one element. */
#pragma once

#include "sparse/arrays.h"

/* C has its offsets alone, and as yet no shape. */
typedef struct lam_reblocking {
    lam_csr A, C;
    lam_descr descr_a, descr_c;
    lam_blocks from, to;
} lam_reblocking;

#define LAM_BLOCKS(args, rows, cols)                                                               \
    ((lam_blocks){(int32_t)(args)->rows, (int32_t)(args)->cols, (args)->dirA == LAM_DIRECTION_ROW})
#define LAM_NO_BLOCKS ((lam_blocks){1, 1, true})

#define LAM_REBLOCKING(args, A, format, from, to)                                                  \
    ((lam_reblocking){A,                                                                           \
                      lam_csr_of(&(args)->call, 0, 0, (args)->descrC.base,                         \
                                 &(args)->format##RowPtrC, NULL, NULL),                            \
                      (args)->descrA, (args)->descrC, from, to})

/* MATRIX is LAM_CSR or LAM_PATTERN. */
#define LAM_TO_BLOCKS(args, MATRIX, format, rows, cols, from, to)                                  \
    LAM_REBLOCKING(args, MATRIX(args, format, A, (args)->rows, (args)->cols), bsr, from, to)
#define LAM_TO_ROWS(args, MATRIX, rows, cols)                                                      \
    LAM_REBLOCKING(args, MATRIX(args, bsr, A, (args)->mb, (args)->nb), csr,                        \
                   LAM_BLOCKS(args, rows, cols), LAM_NO_BLOCKS)

/* Each with the last arguments of LAM_TO_BLOCKS. */
#define LAM_EACH_CONVERSION_TO_BLOCKS(DEFINE)                                                      \
    DEFINE(csr2bsr, csr, m, n, LAM_NO_BLOCKS, LAM_BLOCKS(args, blockDim, blockDim))                \
    DEFINE(csr2gebsr, csr, m, n, LAM_NO_BLOCKS, LAM_BLOCKS(args, rowBlockDim, colBlockDim))        \
    DEFINE(gebsr2gebsr, bsr, mb, nb, LAM_BLOCKS(args, rowBlockDimA, colBlockDimA),                 \
           LAM_BLOCKS(args, rowBlockDimC, colBlockDimC))
