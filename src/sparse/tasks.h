/* The arithmetic that each back end provides. The kernels take these structures as they are. */
#ifndef LAM_SPARSE_TASKS_H
#define LAM_SPARSE_TASKS_H

#include "sparse/csr.h"

typedef enum lam_indexed_kind {
    LAM_ADD_SCALED,
    LAM_GATHER,
    LAM_GATHER_AND_ZERO,
    LAM_SCATTER,
    LAM_ROTATE,
    LAM_DOT,
    LAM_CONJUGATED_DOT,
} lam_indexed_kind;

/* A sparse vector x meets a dense one, y. */
typedef struct lam_indexed {
    lam_indexed_kind kind;
    int32_t count, base;
    const int32_t *indices;
    void *x, *y;
    lam_factor first, second;
    void *result; /* in the work type */
} lam_indexed;

enum { LAM_TILE_ENTRIES = 2048 };

/* What is known beforehand of how a matrix's entries fall into rows, or zeros. */
typedef struct lam_survey {
    int32_t *tile_rows; /* for each number of tiles, how many rows end within that many */
    bool has_even_rows;
} lam_survey;

/* C = alpha op(A) B + beta C. An entry (i, j) may act as it stands, on row i of C, and mirrored, on
 * row j. */
typedef struct lam_product {
    lam_csr A;
    lam_strided B, C;
    int64_t rows, cols; /* of C */
    lam_factor alpha, beta;
    bool skips_lower, skips_upper, has_unit_diagonal;
    bool acts_directly, acts_mirrored, conjugates_directly, conjugates_mirrored;
    int64_t entries; /* without a survey only a guide: old programs understate it */
    lam_survey survey;
} lam_product;

LAM_SHARED bool lam_is_skipped(const lam_product *p, int64_t row, int64_t col)
{
    return col < row ? p->skips_lower : col > row ? p->skips_upper : p->has_unit_diagonal;
}

/* y = alpha A x + beta y for square blocks, in the block rows of `mask` if there is one. */
typedef struct lam_block_product {
    lam_csr A;
    const int32_t *ends, *mask;
    int32_t count, block;
    bool is_by_rows;
    void *x, *y;
    lam_factor alpha, beta;
} lam_block_product;

/* A row's level is one more than the deepest of the rows that it needs. */
typedef struct lam_levels {
    int32_t count;
    int32_t *of_row, *order, *offsets; /* the last two give the rows by level */
} lam_levels;

/* A pass over a triangle, in which a row needs the rows that its entries name. */
typedef struct lam_sweep {
    lam_csr A;
    bool is_lower;
    lam_levels levels; /* or zeros; the host goes row by row anyway */
    int32_t *zero_pivot;
    /* The GPU's own. */
    int64_t cols;
    int32_t lane_bits; /* of the threads that share a row */
    unsigned *last_ticket;
    void *signals; /* one for each row and column, with every bit set until that is done */
} lam_sweep;

LAM_SHARED bool lam_is_needed(const lam_sweep *s, int32_t row, int32_t col)
{
    return s->is_lower ? col < row : col > row;
}

typedef struct lam_levelling {
    lam_sweep sweep;
    int32_t *levels, *deepest;
} lam_levelling;

/* X = alpha inverse(A) B, where X may be B. */
typedef struct lam_solve {
    lam_sweep sweep;
    lam_strided B, X;
    lam_factor alpha;
    bool has_unit_diagonal, conjugates;
    int64_t entries; /* only a guide */
} lam_solve;

/* In place and without fill: L U, or Cholesky's L adj(L), or L transpose(L). */
typedef struct lam_factoring {
    lam_sweep sweep;
    bool is_cholesky, is_hermitian, boosts;
    double tolerance;
    lam_factor boost;
    int64_t entries; /* only a guide */
} lam_factoring;

/* C = alpha A B + beta D. Where `a_is_identity`, A has only its number of rows. */
typedef struct lam_sum {
    lam_csr A, B, D, C;
    bool has_product, has_addend, a_is_identity, conjugates_a, conjugates_b;
    lam_factor alpha, beta;
    int64_t terms;                /* the entries of A */
    int64_t b_entries, d_entries; /* only guides */
    int32_t *counts;              /* if set, the pattern's rows are counted and not written */
} lam_sum;

/* Row i of a sum adds up rows of B: those that the entries [begin, end) of A name. */
LAM_SHARED int32_t lam_terms_begin(const lam_sum *s, int32_t row)
{
    return !s->has_product ? 0 : s->a_is_identity ? row : lam_begin(&s->A, row);
}

LAM_SHARED int32_t lam_terms_end(const lam_sum *s, int32_t row)
{
    return !s->has_product ? 0 : s->a_is_identity ? row + 1 : lam_end(&s->A, row);
}

LAM_SHARED int32_t lam_term_row(const lam_sum *s, int32_t term)
{
    return s->a_is_identity ? term : lam_column(&s->A, term);
}

/* `count` systems of m rows. They share one matrix if `diagonal_stride` is 0. */
typedef struct lam_tridiagonal {
    int32_t m, count;
    const void *below, *diagonal, *above;
    void *x;
    int64_t diagonal_stride, x_stride;
    bool pivots;
} lam_tridiagonal;

#endif
