/* Products on staged matrices: batches of small ones, and a long one that sums over its slabs. */
#pragma once

#include "cuda/primitives/stage.h"

enum { LAM_LARGEST_BATCHED_GEMM = 48, LAM_MMA_TILE = 16 };
#define LAM_SPLIT_K_TILE(element_bytes) ((element_bytes) > 8 ? 2 : 4)
#define LAM_GEMM_TILE_ROWS(compute_bytes) ((compute_bytes) > 4 ? 2 : 4)
#define LAM_GEMM_TILE_COLS(compute_bytes) ((compute_bytes) > 8 ? 2 : 4)

/* A tile of C is one element, a thread's registers, or a warp's on the tensor cores. */
typedef enum lam_tiling { LAM_ELEMENT_TILES, LAM_THREAD_TILES, LAM_WARP_TILES } lam_tiling;

/* The stages hold A, B and C. */
typedef struct lam_staged_product {
    lam_batch batch;
    int32_t m, n, k, op_a, op_b;
    lam_divisor tiles, tiles_down;
    int32_t tiles_across, tiling;
    bool stages_c; /* or else its columns are long enough to go straight to memory */
    lam_scalar alpha, beta;
    lam_epilogue epilogue; /* for tall_gemm_fused alone */
    int32_t bias_stride;
} lam_staged_product;

/* Each block leaves the sum of its slabs' products. Without a stage for B, that is A's transpose.
 */
typedef struct lam_split_k_arguments {
    lam_staged_product product;
    void *partials;       /* for each element of C, `stride` numbers of the compute type */
    int32_t stride, used; /* by earlier launches */
} lam_split_k_arguments;

/* With two terms, the product's mirror image is added as well. */
typedef struct lam_split_k_sum_arguments {
    lam_view C;
    const void *partials;
    int32_t stride, used, terms;
    lam_scalar alpha, beta;
} lam_split_k_sum_arguments;

/* Four blocks fill a multiprocessor's shared memory. */
LAM_KERNEL(batched_gemm, lam_staged_product, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))
LAM_KERNEL(tall_gemm_fused, lam_staged_product, IN_SDHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))
LAM_KERNEL(batched_geam, lam_staged_product, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))
LAM_KERNEL(split_k_gemm, lam_split_k_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_BY_SIZE(4, 3, 3))
LAM_KERNEL(split_k_sum, lam_split_k_sum_arguments, IN_SDCZHB, LAM_PDL)

#ifndef __CUDACC__
#include "routines.h"

/* False if the items are too large. */
bool lam_plan_batched_gemm(const lam_gemm_args *args, lam_staged_product *plan);

static inline lam_status lam_cuda_batched_gemm(lam_call *call, const lam_staged_product *plan)
{
    return lam_launch_batch(call, &lam_kernel_batched_gemm, &plan->batch, 0, plan);
}

/* For a product whose other two sizes are at most LAM_THIN. In the second, C may be a triangle. */
enum { LAM_THIN = 32 };
lam_status lam_cuda_tall_gemm(lam_gemm_args *args, int64_t *m_or_n, lam_epilogue epilogue);
lam_status lam_cuda_split_k_gemm(lam_gemm_args *args, int terms);
/* The second half of that, which updates C. */
lam_status lam_cuda_add_partials(lam_gemm_args *args, const lam_split_k_arguments *sums, int terms);
/* For a sum with at most LAM_THIN rows or columns. */
lam_status lam_cuda_tall_geam(lam_geam_args *args);
#endif
