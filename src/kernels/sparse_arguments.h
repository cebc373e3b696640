/* What the sparse kernels take, beyond the tasks themselves. */
#ifndef LAM_KERNELS_SPARSE_ARGUMENTS_H
#define LAM_KERNELS_SPARSE_ARGUMENTS_H

#include "kernels/arguments.h"
#include "sparse/rearrange.h"
#include "sparse/tasks.h"

typedef struct lam_scan_arguments {
    const int32_t *counts;
    int64_t length, stretch;
    int64_t *totals; /* one for each block */
    int32_t base, *offsets;
} lam_scan_arguments;

enum { LAM_DIGIT_BITS = 8 };

typedef struct lam_sort_arguments {
    const int32_t *columns, *slots; /* without slots, each entry brings its own number */
    int32_t *sorted_columns, *sorted_slots;
    int32_t *counts; /* of each digit in each block */
    int32_t count, stretch, base, shift;
} lam_sort_arguments;

enum { LAM_DOT_BATCH = 4, LAM_SOLVE_BATCH = 4, LAM_PANEL_COLS = 8, LAM_FACTORING_BLOCKS = 4 };

typedef struct lam_indexed_arguments {
    lam_indexed task;
    lam_venue venue;
} lam_indexed_arguments;

/* The most that a lane has of an average row. A group's entries then fit one pass of its block. */
enum { LAM_LANE_ENTRIES = 8, LAM_CACHED_LANE_ENTRIES = 5 };

/* pieces.cuh explains it. A row has 2^lane_bits threads, and a share 2^share_bits entries. */
typedef struct lam_sharing {
    int32_t lane_bits, share_bits, group_rows, groups;
    uint32_t helpers; /* they come first, since those with work take the longest */
    float groups_for_an_entry;
    lam_venue venue; /* a meeting for each helper and column */
} lam_sharing;

typedef struct lam_product_arguments {
    lam_product task;
    lam_sharing sharing;
    lam_strided sums; /* where mirrored entries add up, in the work type */
} lam_product_arguments;

typedef struct lam_surveyed_arguments {
    lam_product task;
    int32_t lane_bits;
    void *carries; /* each tile's part of the row that goes on past it */
} lam_surveyed_arguments;

/* A bitmap has 32 words for each word of its summary. */
enum { LAM_SLOTS_FOR_A_LANE = 16, LAM_WORDS_WITH_SUMMARY = 33 };

typedef struct lam_pattern_arguments {
    lam_sum task;
    int32_t lanes;
    int32_t *heavy_rows; /* their number, then the rows */
    uint32_t *bitmaps;   /* one for each block */
    int64_t summary_words;
} lam_pattern_arguments;

typedef struct lam_sum_arguments {
    lam_sum task;
    int32_t lanes;
} lam_sum_arguments;

typedef struct lam_trim_arguments {
    lam_tridiagonal task;
    int64_t length;
    void *below, *above;
} lam_trim_arguments;

#endif
