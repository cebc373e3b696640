/* A lam_spmat for one width of index: its stored form, and what its uses have prepared. */
#pragma once

#include "sparse/levels.h"
#include "spmat/spmat.h"

/* How the values that a matrix was built from become its own. With zeros they are its own. */
typedef struct lam_assembly {
    int64_t given, skipped, count; /* it takes `count` of them, after those that it skips */
    lam_index *perm;               /* those in the order of their entries, or NULL */
    lam_index *runs;               /* where each entry's repeats begin in that order, or NULL */
} lam_assembly;

typedef struct lam_prepared_triangle {
    lam_levels levels;
    lam_sptrsv_plan plan;
    lam_sell sell;
    bool has_tried_slices;
} lam_prepared_triangle;

/* For A, or for its transpose. A member is zeros until a use needs it. */
typedef struct lam_orientation {
    lam_csr matrix; /* the transpose refers to the values of A */
    void *values;   /* in the order of `matrix` */
    lam_sell sell;
    lam_segments segments;
    int64_t longest_row;
    lam_prepared_triangle triangles[2]; /* the upper, and the lower */
} lam_orientation;

typedef struct lam_matrix {
    lam_stored stored;
    lam_assembly assembly;
    lam_symbolic symbolic; /* of the product that it is */
    lam_orientation orientations[2];
    lam_csr lower;
    lam_index *rows_of_entries;
    int64_t longest_row;    /* known along with those */
    lam_value_copy *copies; /* a list in the context's memory */
    int copy_count;
} lam_matrix;

static inline lam_csr lam_csr_in(const lam_matrix *A)
{
    return A->orientations[0].matrix;
}

static inline size_t lam_value_bytes(const lam_call *call, int64_t count)
{
    return (size_t)lam_saturating_mul(count, lam_bytes_of(call->element));
}

/* fill.c */
/* Gives the matrix that the call's object will hold: its present one if that has this pattern and
 * assembly, or else a new one with copies of them. */
lam_status lam_matrix_for(lam_call *call, const lam_csr *pattern, lam_assembly assembly,
                          lam_matrix **matrix);
/* Passes new values on to every prepared copy. */
lam_status lam_refresh(lam_call *call, const lam_matrix *A);
/* For a matrix whose values have been written. */
lam_status lam_finish_fill(lam_call *call, lam_matrix *A, lam_origin origin);

/* prepare.c: each does nothing the second time. */
lam_status lam_prepare_orientation(lam_call *call, lam_matrix *A, bool is_transposed);
/* Gives the task, which has its dense operands, its matrix and its plan. */
lam_status lam_prepare_product(lam_call *call, lam_matrix *A, bool is_transposed,
                               lam_spmm_task *task);
lam_status lam_prepare_triangle(lam_call *call, lam_matrix *A, bool is_transposed, bool is_lower,
                                bool for_solves);
lam_status lam_prepare_lower(lam_call *call, lam_matrix *A);
lam_status lam_prepare_rows(lam_call *call, lam_matrix *A);

/* assemble.c and results.c: the operations of these names. */
lam_status lam_build_matrix(lam_call *call, const lam_triplets *given);
lam_status lam_set_matrix_values(lam_call *call, lam_stored *stored, const void *values);
lam_status lam_transpose_matrix(lam_call *call, lam_stored *stored, lam_op op);
lam_status lam_combine_matrices(lam_call *call, lam_sparse_operands *o);
lam_status lam_factor_matrix(lam_call *call, lam_stored *stored, bool is_cholesky);
