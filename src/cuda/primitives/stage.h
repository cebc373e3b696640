/* Staging: a block brings many small matrices of a batch into shared memory at once, so that the
 * device's memory sees long runs of adjacent elements. */
#pragma once

#include "cuda/primitives/divisor.h"

enum { LAM_WIDE_BYTES = 16, LAM_STAGES = 3, LAM_MOST_STAGE_BYTES = 48 << 10 };

/* The shape of an item's first `group` columns, in units of one move. */
typedef struct lam_moves {
    lam_divisor rows, size;
    int32_t group, cols;
} lam_moves;

/* The runs that move LAM_WIDE_BYTES at a time. From LAM_BLOCK_RUN on, which holds all of a block's
 * items, they may start anywhere, and lie as far into a wide unit in the stage as in memory. */
typedef enum lam_runs {
    LAM_NO_RUNS,
    LAM_COLUMN_RUNS,
    LAM_ITEM_RUNS,
    LAM_BLOCK_RUN,
    LAM_SKEWED_RUNS, /* columns */
} lam_runs;

/* For items that follow each other without gaps: the wide units in a column and in an item, and the
 * bytes that the stage leaves after each. Otherwise all is 0. */
typedef struct lam_packing {
    lam_divisor column, item;
    int32_t column_gap, item_gap;
} lam_packing;

typedef struct lam_stage {
    void *data; /* NULL for a matrix that lives in shared memory alone */
    lam_moves elements, wide;
    lam_packing packing;
    int64_t ld, stride; /* in elements, like the next two */
    int32_t staged_ld, staged_stride;
    int32_t start, element_bytes; /* in bytes */
    int8_t runs;
    int8_t triangle; /* 1 for the lower, -1 for the upper, or 0 */
    bool is_table, is_shared;
    bool overlays_first; /* whose layout it has */
} lam_stage;

typedef struct lam_batch {
    lam_stage stages[LAM_STAGES];
    int64_t items;
    int32_t block_items;
    int32_t end; /* of the stages, in bytes */
    bool has_tables;
} lam_batch;

#ifndef __CUDACC__
#include "dense/dense.h"

enum {
    LAM_STAGE_EACH = 1, /* an item has its own copy, even if the stride is 0 */
    LAM_STAGE_ODD = 2,  /* neighbouring threads read neighbouring columns */
};

/* For a matrix or a vector with adjacent elements, which has at most LAM_MOST_STAGE_BYTES. */
lam_stage lam_stage_of(const lam_array *array, int needs);

/* Lets a result take the place of the first stage, if they are laid out alike. */
void lam_overlay_first(lam_batch *batch, lam_stage *result);

/* What a kernel would like of a block. */
typedef struct lam_block_wishes {
    int64_t bytes;      /* of shared memory, unless fewer than `multiple` items fit in that */
    int64_t multiple;   /* of items, which keeps all its threads busy */
    int64_t item_bytes; /* more, after the stages */
} lam_block_wishes;

/* Chooses a block's items and places the stages. False if not even one item fits. */
bool lam_lay_out_batch(const lam_call *call, lam_batch *batch, lam_block_wishes wishes);

static inline lam_status lam_launch_batch(lam_call *call, const lam_kernel *kernel,
                                          const lam_batch *batch, int64_t item_bytes,
                                          const void *arguments)
{
    return lam_cuda_launch_with(call, kernel, lam_ceil_div(batch->items, batch->block_items),
                                (unsigned)(batch->end + item_bytes * batch->block_items),
                                arguments);
}

/* The rows of a slab with so many columns in all. A column is several sectors long, and longer if
 * there are few. */
int64_t lam_slab_rows(const lam_call *call, int64_t columns, int64_t most_bytes);

/* Runs a tall problem as a batch of slabs that share the arrays without that size. What fills no
 * slab is a second batch, of one. */
lam_status lam_for_slabs(lam_call *call, int64_t *size, int64_t slab, lam_stateful_step step,
                         void *state);
#endif
