/* SDDMM, with the entries shared evenly. */
#pragma once

#include "cuda/primitives/kernel.h"
#include "sparse/tasks.h"

enum { LAM_MOST_SDDMM_LANE_BITS = 3 };

/* X and Y are packed, with so many vectors in a row. */
typedef struct lam_sddmm_arguments {
    lam_sddmm_task task;
    int vectors, lane_bits;
    bool is_by_panels; /* the warps take the first 32 entries of every row, then the next */
} lam_sddmm_arguments;

LAM_KERNEL(sddmm, lam_sddmm_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))
