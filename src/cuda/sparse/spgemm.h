/* SpGEMM, and the merge that adds two canonical matrices (SpGEAM). */
#pragma once

#include "cuda/primitives/kernel.h"
#include "sparse/unified.h"

enum { LAM_MERGED_TERMS = 9 };      /* rows of B that a thread merges */
enum { LAM_LONG_ROW_WINDOW = 238 }; /* entries of C that a warp sums */
/* A bitmap in global memory has 32 words for each word of its summary. */
enum { LAM_SHARED_BITMAP_WORDS = 8192, LAM_WORDS_WITH_SUMMARY = 33 };

/* The columns from `first` to `last`. */
typedef struct lam_column_range {
    lam_index first, last;
} lam_column_range;

/* The rows that one kernel leaves to the next. Without `rows`, that is all of them. */
typedef struct lam_row_list {
    lam_index *rows, *count;
} lam_row_list;

typedef struct lam_symbolic_arguments {
    lam_spgemm_task task;
    lam_symbolic *found;
    lam_row_list unmerged, unhashed;
    uint32_t *bitmaps; /* each followed by the number of blocks that have finished marking it */
    int64_t summary_words;
    int most_steps; /* of 32 products each, after which a warp leaves its row to a block */
    int parts;      /* blocks that mark one row */
} lam_symbolic_arguments;

typedef struct lam_spgemm_arguments {
    lam_spgemm_task task;
    int lanes;         /* of a row in SpGEAM */
    bool are_all_long; /* so that many repeats do not queue for one sum in shared memory */
    void *long_sums;   /* in double precision, one for each entry of C; they may be its values */
    lam_row_list unmerged;
    lam_column_range *ranges; /* of the products of each 32 entries of A */
    int64_t *totals;          /* of each block's counts, or -1 */
} lam_spgemm_arguments;

LAM_KERNEL(spgemm_merge_columns, lam_symbolic_arguments, UNTYPED, LAM_SERIAL)
LAM_KERNEL(spgemm_hash, lam_symbolic_arguments, UNTYPED, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(5))
LAM_KERNEL(spgemm_bitmap, lam_symbolic_arguments, UNTYPED, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(6))
LAM_KERNEL(spgemm_merge_values, lam_spgemm_arguments, IN_SDCZ, LAM_SERIAL,
           LAM_BLOCKS_BY_SIZE(4, 3, 2))
LAM_KERNEL(spgemm_short_rows, lam_spgemm_arguments, IN_SDCZ, LAM_SERIAL,
           LAM_BLOCKS_BY_SIZE(4, 4, 3))
LAM_KERNEL(spgemm_long_rows, lam_spgemm_arguments, IN_SDCZ, LAM_SERIAL)
LAM_KERNEL(spgemm_ranges, lam_spgemm_arguments, UNTYPED, LAM_SERIAL)
LAM_KERNEL(spgemm_windows, lam_spgemm_arguments, IN_SDCZ, LAM_SERIAL)
LAM_KERNEL(spgemm_round_sums, lam_spgemm_arguments, IN_SC, LAM_SERIAL)
LAM_KERNEL(spgeam_count, lam_spgemm_arguments, UNTYPED, LAM_SERIAL)
LAM_KERNEL(spgeam_merge, lam_spgemm_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(8, 6, 5))
