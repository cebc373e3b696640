/* A product in h or b on Hopper, in boxes of 64 by 64 elements. A slab is 64 values of k. */
#pragma once

enum { LAM_CONSUMER_WARPS = 16 };

#define LAM_BLOCK_THREADS ((LAM_CONSUMER_WARPS + 2) * LAM_WARP_THREADS)
#define LAM_MODULE_SET LAM_HOPPER_MODULES
#include "cuda/dense/tiled_product.h"
#include "cuda/runtime/vendor_types.h"

/* Shared memory has the barriers; then each warp's buffer for C and its bias; and then the boxes,
 * which the swizzle wants at multiples of 1024 bytes. */
enum {
    LAM_BOX_SIDE = 64,
    LAM_BOX_BYTES = 2 * LAM_BOX_SIDE * LAM_BOX_SIDE,
    LAM_BARRIER_BYTES = 1024,
    LAM_BOX_C_COLS = 8,
    LAM_BOX_C_PITCH = 2 * LAM_BOX_SIDE + 16,
    LAM_WARP_BYTES = LAM_BOX_C_COLS * LAM_BOX_C_PITCH + 2 * LAM_BOX_SIDE * 4,
    LAM_FIRST_BOX = LAM_BARRIER_BYTES + LAM_CONSUMER_WARPS * LAM_WARP_BYTES,
};

/* Where a factor's slabs lie: one for each stage of the ring, or all of them, if the factor's rows
 * are the same in all of a block's tiles. The other step is 0. */
typedef struct lam_box_slabs {
    int32_t first, boxes, stage_step, slab_step;
} lam_box_slabs;

typedef struct lam_pingpong_arguments {
    lam_tensor_map maps[2];
    lam_tiled_product product;
    lam_box_slabs slabs[2];
    int32_t stages, team_bits; /* a team is 1 << team_bits warpgroups */
} lam_pingpong_arguments;

LAM_KERNEL(pingpong_gemm, lam_pingpong_arguments, IN_HB, LAM_PDL | LAM_ALL_SHARED,
           LAM_BLOCKS_AT_ONCE(1))

#ifndef __CUDACC__
typedef struct lam_pingpong_plan {
    int boxes[2]; /* down and across a tile */
    int team_bits, blocks, stages;
    int resident; /* the factor that a block fetches only once, or -1 */
} lam_pingpong_plan;

/* False if another kernel is faster. */
bool lam_plan_pingpong(const lam_gemm_args *args, lam_epilogue epilogue, lam_pingpong_plan *best);
#endif
