/* The analysis that triangular solves and incomplete factorisations share. */
#ifndef LAM_SPARSE_ANALYSIS_H
#define LAM_SPARSE_ANALYSIS_H

#include "sparse/structure.h"

/* A square matrix as a caller gives it. Without blocks, `block` is 1. */
typedef struct lam_square {
    lam_csr A;
    const char *offsets_name;
    int64_t entries;
    lam_descr descr;
    int64_t block;
    lam_direction direction;
} lam_square;

#define LAM_CSR_SQUARE(args, entries)                                                              \
    ((lam_square){LAM_CSR(args, csr, A, (args)->m, (args)->m), "csrRowPtrA", entries,              \
                  (args)->descrA, 1, LAM_DIRECTION_ROW})
#define LAM_BSR_SQUARE(args)                                                                       \
    ((lam_square){LAM_CSR(args, bsr, A, (args)->mb, (args)->mb), "bsrRowPtrA", (args)->nnzb,       \
                  (args)->descrA, (args)->blockDim, (args)->dirA})

/* It waits for the stream. */
lam_status lam_find_levels(lam_call *call, lam_allocator allocate, const lam_csr *A, bool is_lower,
                           lam_levels *levels);

/* Fills the call's object from the structure of op(M). It reads no value. */
lam_status lam_analyse(lam_call *call, lam_square M, lam_op op);

/* A sweep over the analysed structure, with M's values. It starts a new search for a zero pivot. */
lam_status lam_begin_sweep(lam_call *call, const lam_square *M, bool is_lower, lam_sweep *sweep);

/* For the routines that take no number of entries: checks the arrays by the analysed number. */
lam_status lam_check_as_analysed(lam_call *call, lam_array *values, lam_array *columns);

#endif
