/* Sparse level 1: a sparse vector with a dense one. */
#pragma once

#include "cuda/primitives/partial_sums.h"
#include "sparse/tasks.h"

enum { LAM_DESCENT_BATCH = 8, LAM_DOT_BATCH = 4 };

typedef struct lam_spvv_arguments {
    lam_spvv_task task;
    lam_partials partials;
    bool reads_first; /* an atomic addition that misses the cache is slower than a load before it */
} lam_spvv_arguments;

LAM_KERNEL(find_descent, lam_spvv_arguments, UNTYPED, LAM_PDL)
LAM_KERNEL(gather_scatter, lam_spvv_arguments, IN_SDCZHB, LAM_PDL)
LAM_KERNEL(add_hashed_sums, lam_spvv_task, IN_HB, LAM_SERIAL)
LAM_KERNEL(spvv, lam_spvv_arguments, IN_SDCZHB, LAM_PDL)
