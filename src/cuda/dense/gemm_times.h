/* What the choice of a real product's kernel goes by. A time is in nanoseconds, for one of many
 * calls in a row. The estimates are fitted to an H100 and cuBLAS 13.1. */
#pragma once

#include "cuda/dense/tiled_product.h"

#include <math.h>

/* A kernel that takes less waits for the host to launch the next, so no other is faster. */
enum { LAM_LAUNCH_TIME = 3700 };

/* Where a matrix's columns start: at cache lines, at sectors, at half sectors, or anywhere. */
typedef enum lam_starts {
    LAM_AT_LINES,
    LAM_AT_SECTORS,
    LAM_AT_HALF_SECTORS,
    LAM_ANYWHERE
} lam_starts;

static inline lam_starts lam_starts_of(const lam_array *M)
{
    const uintptr_t bits = (uintptr_t)M->data | (uintptr_t)(M->ld * lam_bytes_of(M->type));
    return (lam_starts)((bits % 128 != 0) + (bits % 32 != 0) + (bits % 16 != 0));
}

static inline bool lam_splits_sectors(const lam_array *M)
{
    return lam_starts_of(M) >= LAM_AT_HALF_SECTORS;
}

/* Whether a kernel that takes so long is faster than the tiled one, and than the vendor. */
bool lam_beats_tiles(const lam_gemm_args *args, const lam_tiled_product *product, float time);
bool lam_beats_vendor(const lam_gemm_args *args, const lam_tiled_product *product, float time);

static inline bool lam_beats_rival(const lam_gemm_args *args, const lam_tiled_product *product,
                                   float time, float rival)
{
    return isinf(rival) ? lam_beats_vendor(args, product, time) : time < rival;
}
