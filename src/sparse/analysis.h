/* The analysis that solves and incomplete factorisations on plain arrays share. */
#pragma once

#include "sparse/levels.h"

/* What an info object holds. */
typedef struct lam_analysis {
    lam_contents contents;
    lam_csr pattern; /* a copy of the caller's, which began after `skipped` entries */
    lam_csr matrix;  /* the structure that the levels order; a solve's blocks are taken apart */
    lam_descr descr;
    int32_t skipped, block;
    int32_t repeat; /* for a factorisation: an entry that repeats another, or LAM_NO_ROW */
    bool is_transposed, is_lower, is_by_rows;
    lam_levels levels;
    lam_sptrsv_plan plan;
} lam_analysis;

/* An info object's settings. */
typedef struct lam_pivoting {
    lam_contents contents;
    int32_t *zero_pivot; /* it outlasts each analysis, so that a graph's replay reaches it */
    bool boosts;
    double tolerance;
    lam_scalar boost;
} lam_pivoting;

static inline const lam_analysis *lam_analysis_of(const lam_call *call)
{
    return call->object->contents;
}

/* A square matrix as a caller gives it. Without blocks, `block` is 1. */
typedef struct lam_square {
    lam_csr A;
    const char *values_name;
    lam_descr descr;
    int64_t block;
    lam_direction direction;
} lam_square;

#define LAM_CSR_SQUARE(args)                                                                       \
    ((lam_square){LAM_CSR(args, csr, A, (args)->m, (args)->m), (args)->csrValA.name,               \
                  (args)->descrA, 1, LAM_DIRECTION_ROW})
#define LAM_BSR_SQUARE(args)                                                                       \
    ((lam_square){LAM_CSR(args, bsr, A, (args)->mb, (args)->mb), (args)->bsrValA.name,             \
                  (args)->descrA, (args)->blockDim, (args)->dirA})

/* A factorisation needs sorted rows, and cannot take repeats. */
typedef enum lam_purpose { LAM_FOR_SOLVES, LAM_FOR_FACTORISATIONS, LAM_FOR_BOTH } lam_purpose;

/* Checks M, and fills the call's object from the structure of op(M). It reads no value. */
lam_status lam_analyse(lam_call *call, lam_square M, lam_op op, lam_purpose purpose);

/* Refuses the analysed pattern if it has any. */
lam_status lam_check_no_repeats(const lam_call *call, const lam_analysis *analysis,
                                const lam_square *M);

/* For a structure that was made from the analysed pattern. */
lam_csr lam_with_values_of(const lam_call *call, lam_csr structure, const lam_square *M);

/* A schedule over the analysed structure, with M's values, which starts a new search for a zero
 * pivot. It takes M's own indices if they serve, and holds them against the analysed ones as it
 * goes. */
lam_status lam_begin_schedule(lam_call *call, const lam_square *M, bool is_lower,
                              bool must_be_sorted, lam_schedule *schedule);

/* For the routines that take no number of entries: checks the arrays by the analysed number. */
lam_status lam_check_as_analysed(lam_call *call, lam_array *values, lam_array *columns);

/* Answers a question for the zero pivot, and clears its fault. `row` is in the matrix's base, or
 * -1. */
lam_status lam_deliver_zero_pivot(lam_call *call, const lam_array *position, int32_t row);
