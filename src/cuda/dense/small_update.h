/* Updates of a small matrix by products of matrices in any storage. */
#pragma once

#include "cuda/primitives/kernel.h"

/* op(A), where A may be a triangle that stands for its mirror image too. */
typedef struct lam_operand {
    lam_view A;
    bool is_transposed, is_conjugated, is_mirrored;
} lam_operand;

/* C = alpha left right + beta C, and for two terms the mirror image of the first as well. */
typedef struct lam_small_update_arguments {
    lam_view C;
    lam_operand left, right;
    int32_t k, terms;

    lam_scalar alpha, beta;
    int32_t lanes;
} lam_small_update_arguments;

LAM_KERNEL(small_update, lam_small_update_arguments, IN_SDCZ, LAM_PDL)
