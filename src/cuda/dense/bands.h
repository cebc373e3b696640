/* Band matrices. */
#pragma once

#include "cuda/primitives/kernel.h"

/* y = alpha op(A) x + beta y, or y = inverse(op(A)) y. */
typedef struct lam_band_arguments {
    lam_view A, x, y;
    int64_t before, after; /* the diagonals of op(A) on each side of the main one */
    lam_scalar alpha, beta;
    int32_t lanes;
    bool is_transposed, is_mirrored, conjugates, has_unit_diagonal;
} lam_band_arguments;

LAM_KERNEL(band_product, lam_band_arguments, IN_SDCZ, LAM_PDL)
LAM_KERNEL(band_solve, lam_band_arguments, IN_SDCZ, LAM_SERIAL)

#ifndef __CUDACC__
/* y = alpha op(A) x + beta y. A triangle that stands for a symmetric matrix is a band too. */
lam_status lam_cuda_band_update(lam_call *call, const lam_array *A, lam_op op, const lam_array *x,
                                const lam_array *y, lam_scalar alpha, lam_step by_vendor);
#endif
