/* SpMM on a matrix that has been prepared. A subwarp has a segment of a row, and waits for no
 * other. The segments of long rows come first, and leave partial sums that a second kernel adds up
 * in order. The other rows follow whole, binned by length within a window, so that a warp's are
 * alike. */
#pragma once

#include "cuda/primitives/kernel.h"
#include "sparse/tasks.h"

enum { LAM_BINNING_WINDOW = 4096, LAM_LENGTH_BINS = 256 };

/* Entries, or for a cut row its partial sums. A cut row is also among the rows, as -1. */
typedef struct lam_segment {
    lam_index begin, end, row;
} __attribute__((aligned(16))) lam_segment;

typedef struct lam_cutting_arguments {
    lam_csr A;
    lam_segments segments;
    lam_index *counts; /* of partial sums, and of cut rows */
    lam_index *bins;   /* of each row; then the rows in their order */
} lam_cutting_arguments;

typedef struct lam_segments_arguments {
    lam_spmm_task task;
    lam_segments segments;
    void *partials; /* by rows of whole tiles */
    int vector_bits, lane_bits, partial_lane_bits;
    unsigned partial_blocks, blocks, tiles; /* the first two for each tile of columns */
    bool is_c_packed;
} lam_segments_arguments;

LAM_KERNEL(cut_long_rows, lam_cutting_arguments, UNTYPED, LAM_SERIAL)
LAM_KERNEL(list_rows, lam_cutting_arguments, UNTYPED, LAM_SERIAL)
LAM_KERNEL(spmm_segments, lam_segments_arguments, IN_SDCZHB, LAM_PDL,
           LAM_BLOCKS_AT_ONCE(sizeof(KernelElement) == 4 ? 6 : 5))
LAM_KERNEL(spmm_segments_strided, lam_segments_arguments, IN_SDCZHB, LAM_PDL)
LAM_KERNEL(add_partial_rows, lam_segments_arguments, IN_SDCZHB, LAM_PDL)
