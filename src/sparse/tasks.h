/* The arithmetic that each back end provides. The kernels take these structures as they are. */
#pragma once

#include "sparse/bounds.h"

typedef enum lam_spvv_kind {
    LAM_ADD_SCALED,
    LAM_GATHER,
    LAM_GATHER_AND_ZERO,
    LAM_SCATTER,
    LAM_ROTATE,
    LAM_DOT,
    LAM_CONJUGATED_DOT,
} lam_spvv_kind;

/* An operation on a sparse vector x and a dense one, y. */
typedef struct lam_spvv_task {
    lam_spvv_kind kind;
    lam_csr x; /* one row without offsets; its columns are as many as y is known to hold */
    void *y;
    lam_scalar first, second;
    void *result; /* in the compute type */
    lam_reporter reporter;
    /* For a narrow type, in which repeats must not be rounded one by one: a hash table of zeros. */
    struct lam_hashed_sum *sums;
    int sum_bits;
} lam_spvv_task;

typedef struct lam_hashed_sum {
    lam_uindex key; /* the index counted from 1, or 0 while the slot is free */
    float sum;
} lam_hashed_sum;

/* Linear probing. The table has a free slot for each index. */
LAM_SHARED float *lam_hashed_sum_for(const lam_spvv_task *task, lam_uindex index)
{
    const lam_uindex mask = ((lam_uindex)1 << (task->sum_bits - 1) << 1) - 1;
    for (lam_uindex slot = index * 2654435761U >> (8 * sizeof index - task->sum_bits);;
         slot = (slot + 1) & mask) {
        lam_hashed_sum *place = &task->sums[slot];
#ifdef __CUDACC__
        const lam_uindex seen = atomicCAS((lam_atomic_index *)&place->key, 0, index + 1);
#else
        const lam_uindex seen = place->key;
        place->key = seen ? seen : index + 1;
#endif
        if (seen == 0 || seen == index + 1)
            return &place->sum;
    }
}

enum { LAM_TILE_ENTRIES = 2048 };

/* A matrix's rows cut to a length that one subwarp takes. cuda/sparse/spmm_segments.h explains it.
 */
typedef struct lam_segments {
    struct lam_segment *list, *cut_rows;
    lam_index partial_count, cut_count;
    int length;
} lam_segments;

/* What is known beforehand of how a matrix's entries fall into rows, or zeros. */
typedef struct lam_spmv_plan {
    lam_index *tile_rows; /* for each number of tiles, how many rows end within that many */
    bool has_even_rows;
    int64_t longest_row;
    const struct lam_sell *sell; /* in host memory, like the next */
    const lam_segments *segments;
} lam_spmv_plan;

/* A copy of a matrix's values in another order. An element of `perm` below 0 marks padding. */
typedef struct lam_value_copy {
    lam_index *perm;
    void *values;
    int64_t count;
} lam_value_copy;

/* A matrix in sliced ELLPACK, which each back end's sparse/sell.h explains. */
typedef struct lam_sell {
    lam_value_copy copy;
    struct lam_slice *slices;
    lam_index *rows;      /* in the order of the slices, or NULL for their own */
    lam_index *bases;     /* a column is the base of its step in the slice, plus a difference */
    uint16_t *low, *high; /* the halves of that difference */
    int64_t slice_count, split_blocks;
} lam_sell;

/* C = alpha op(A) B + beta C. An entry (i, j) may act as it stands, on row i of C, and mirrored, on
 * row j. */
typedef struct lam_spmm_task {
    lam_csr A;
    lam_strided B, C;
    int64_t rows, cols; /* of C */
    lam_scalar alpha, beta;
    bool skips_lower, skips_upper, has_unit_diagonal;
    bool acts_directly, acts_mirrored, conjugates_directly, conjugates_mirrored;
    int64_t nnz; /* without a plan only a guide: old programs understate it */
    lam_spmv_plan plan;
    lam_reporter reporter;
} lam_spmm_task;

LAM_SHARED bool lam_is_skipped(const lam_spmm_task *p, int64_t row, int64_t col)
{
    return col < row ? p->skips_lower : col > row ? p->skips_upper : p->has_unit_diagonal;
}

/* A = alpha X transpose(Y) + beta A, where A has entries. */
typedef struct lam_sddmm_task {
    lam_csr A;
    const lam_index *rows; /* of each entry */
    lam_strided X, Y;
    int64_t k;
    lam_scalar alpha, beta;
    int64_t longest_row;
} lam_sddmm_task;

/* Each sum adds up, in order, the values of the entries in one row of `runs`. */
typedef struct lam_sum_runs_task {
    lam_csr runs;
    void *sums;
} lam_sum_runs_task;

/* y = alpha A x + beta y for square blocks, in the block rows of `mask` if there is one. */
typedef struct lam_bsrmv_task {
    lam_csr A;
    lam_csr ends; /* its offsets are where A's rows end */
    lam_csr mask; /* its columns are rows of A; or zeros */
    /* For each row that the mask lists, the one place there that stands for any repeats. */
    lam_index *chosen;
    lam_index count;
    int block;
    bool is_by_rows;
    void *x, *y;
    lam_scalar alpha, beta;
    lam_reporter reporter;
} lam_bsrmv_task;

LAM_SHARED lam_fault lam_block_row_fault(const lam_bsrmv_task *p, lam_index row)
{
    const lam_uindex begin = (lam_uindex)lam_begin(&p->A, row);
    lam_fault fault = lam_offset_fault(&p->A, row, begin, (lam_uindex)lam_begin(&p->ends, row));
    if (p->mask.columns && fault.position > row) {
        fault.argument = p->ends.offsets_name;
        fault.position = lam_clamp(row);
    }
    return fault;
}

/* A row's level is one more than the deepest of the rows that it needs. */
typedef struct lam_levels {
    lam_index count;
    lam_index *of_row, *order, *offsets; /* the last two give the rows by level */
    lam_index longest_row;               /* the GPU's own */
} lam_levels;

/* The order of a triangle's rows, where a row needs the rows that its entries name. */
typedef struct lam_schedule {
    lam_csr A;
    bool is_lower;
    lam_levels levels;     /* or zeros; the host goes row by row anyway */
    lam_index *zero_pivot; /* or NULL */
    int block, base;       /* by which the caller counts rows */
    const char *values_name;
    lam_comparison comparison; /* or zeros */
    lam_reporter reporter;
    /* The GPU's own. */
    int64_t cols;
    int lane_bits; /* of the threads that share a row */
    unsigned *last_ticket;
    void *signals; /* one for each result, with every bit set until that is done */
} lam_schedule;

LAM_SHARED bool lam_is_needed(const lam_schedule *s, lam_index row, lam_index col)
{
    return s->is_lower ? col < row : col > row;
}

LAM_SHARED void lam_report_zero_pivot(const lam_schedule *s, lam_index row, bool must_be_positive)
{
    const lam_fault fault = lam_fault_of(LAM_FAULT_ZERO_PIVOT, s->values_name, 0,
                                         row / s->block + s->base, must_be_positive, 0);
    if (!s->zero_pivot || lam_report_first(s->zero_pivot, row / s->block))
        lam_leave_fault(&s->reporter, fault);
}

typedef struct lam_row_maxima {
    lam_index level, length;
} lam_row_maxima;

typedef struct lam_levels_task {
    lam_schedule schedule;
    lam_index *levels;
    lam_row_maxima *most;
} lam_levels_task;

/* A triangle whose rows and columns are permuted into the order of its levels, or zeros. Each chunk
 * of its rows has as many blocks as each of them has lanes. */
typedef struct lam_sptrsv_plan {
    lam_csr matrix;
    lam_index *first_blocks; /* of each chunk */
    lam_index *chunks;       /* of each block */
    int64_t blocks;
} lam_sptrsv_plan;

/* X = alpha inverse(A) B, where X may be B. */
typedef struct lam_sptrsv_task {
    lam_schedule schedule;
    lam_sptrsv_plan plan;
    lam_strided B, X;
    lam_scalar alpha;
    bool has_unit_diagonal, conjugates;
    int64_t nnz;          /* only a guide */
    const lam_sell *sell; /* the triangle, if it has slices; or NULL */
} lam_sptrsv_task;

/* In place and without fill: L U, or Cholesky's L adj(L), or L transpose(L). */
typedef struct lam_incomplete_task {
    lam_schedule schedule;
    bool is_cholesky, is_hermitian, boosts, is_by_rows;
    double tolerance;
    lam_scalar boost;
    int64_t nnz; /* only a guide */
} lam_incomplete_task;

/* C = alpha A B + beta D. Where `a_is_identity`, A has only its numbers of rows and entries. */
typedef struct lam_spgemm_task {
    lam_csr A, B, D, C;
    bool has_product, has_addend, a_is_identity, conjugates_a, conjugates_b;
    lam_scalar alpha, beta;
    int64_t stated_nnz; /* of B and D together, as a guide while they are unchecked */
    lam_index *counts;  /* if set, the pattern's rows are counted and not written */
} lam_spgemm_task;

/* What the symbolic phase of a sum finds, beside the pattern. */
typedef struct lam_symbolic {
    lam_index unmerged_rows, unhashed_rows; /* the GPU's own, as are the next two */
    bool has_long_rows, has_many_repeats;
    lam_index stale_rows; /* whose length is not what C's offsets say */
} lam_symbolic;

/* Row i of a sum adds up rows of B: those that the entries [begin, end) of A name. */
LAM_SHARED lam_index lam_products_begin(const lam_spgemm_task *s, lam_index row)
{
    return !s->has_product ? 0 : s->a_is_identity ? row : lam_begin(&s->A, row);
}

LAM_SHARED lam_index lam_products_end(const lam_spgemm_task *s, lam_index row)
{
    return !s->has_product ? 0 : s->a_is_identity ? row + 1 : lam_end(&s->A, row);
}

LAM_SHARED lam_index lam_product_row(const lam_spgemm_task *s, lam_index term)
{
    return s->a_is_identity ? term : lam_column(&s->A, term);
}

/* `count` systems of m rows. They share one matrix if `diagonal_stride` is 0. */
typedef struct lam_gtsv_task {
    lam_index m, count;
    const void *below, *diagonal, *above;
    void *x;
    int64_t diagonal_stride, x_stride;
    bool pivots;
    const char *diagonal_name;
    lam_reporter reporter;
} lam_gtsv_task;

/* `row` counts from 0. Systems that share a matrix are not told apart. */
LAM_SHARED void lam_report_singular(const lam_gtsv_task *t, lam_index system, lam_index row)
{
    const bool is_batch = t->diagonal_stride != 0;
    const lam_fault fault = lam_fault_of(LAM_FAULT_ZERO_PIVOT, t->diagonal_name,
                                         is_batch ? system : 0, row, 0, is_batch ? t->count : 0);
    lam_leave_fault(&t->reporter, fault);
}
