/* Matrix products that are too small for cuBLAS to be fast at. */
#pragma once

#include "cuda/primitives/divisor.h"

enum { LAM_SMALL_GEMM_TILE = 16 };

typedef struct lam_small_gemm_arguments {
    lam_strided A, B, C;
    int64_t strides[3];
    bool by_table;
    int32_t m, n, k;
    lam_divisor tiles_down, tiles; /* of one C */
    lam_scalar alpha, beta;
    lam_epilogue epilogue;
} lam_small_gemm_arguments;

LAM_KERNEL(small_gemm, lam_small_gemm_arguments, IN_SDCZHB, LAM_PDL)

#ifndef __CUDACC__
#include "routines.h"

/* By whichever of Lamina's kernels is fastest. False if the vendor is, and then nothing was done.
 */
bool lam_try_gemm_kernels(lam_gemm_args *args, lam_epilogue epilogue, lam_status *status);

/* The same for one of them, if it beats `rival`, the time of another, or if that is infinite, the
 * vendor. */
bool lam_try_pingpong_gemm(lam_gemm_args *args, lam_epilogue epilogue, float rival,
                           lam_status *status);
bool lam_try_tiled_gemm(lam_gemm_args *args, lam_epilogue epilogue, float rival,
                        lam_status *status);

/* For a batch of small products, or one with a single long size. False if it is neither, and then
 * nothing was done. Its arrays may be vectors, and need not be the call's. */
bool lam_try_staged_gemm(const lam_gemm_args *args, lam_status *status);

/* The same for a small triangle C and a long sum. A second term is the first's mirror image. */
bool lam_try_long_update(const lam_gemm_args *args, int terms, lam_status *status);
#endif
