/* BLAS level 1. */
#pragma once

#include "cuda/primitives/partial_sums.h"

typedef struct lam_divide_arguments {
    lam_scalar alpha;
    const void *a, *b;
    void *result;
} lam_divide_arguments;

/* The first `vectors` times 16 bytes of x and y are adjacent and aligned. */
typedef struct lam_rot_arguments {
    lam_strided x, y;
    int64_t n, vectors;
    lam_scalar c, s;
    bool swaps; /* in place of rotating */
} lam_rot_arguments;

typedef struct lam_dot_arguments {
    lam_strided x, y;
    int64_t n, vectors;
    void *result;
    int32_t result_type;
    double start;
    bool take_root;
    lam_partials partials;
} lam_dot_arguments;

typedef struct lam_rotg_arguments {
    void *a, *b, *c, *s;
    int32_t type, real_type;
} lam_rotg_arguments;

LAM_KERNEL(rot, lam_rot_arguments, IN_SDCZHB, LAM_PDL)
LAM_KERNEL(complex_rotg, lam_rotg_arguments, UNTYPED, LAM_SERIAL)
LAM_KERNEL(divide, lam_divide_arguments, IN_SDCZ, LAM_SERIAL)
LAM_KERNEL(dot, lam_dot_arguments, IN_SHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))
