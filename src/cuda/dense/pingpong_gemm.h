/* A product in h, b or d on Hopper. TMA brings the factors to shared memory in lines of 128 bytes.
 * A slab is as many values of k as fill a line, and a strip is as many rows. */
#pragma once

enum { LAM_CONSUMER_WARPS = 16 };

#define LAM_BLOCK_THREADS ((LAM_CONSUMER_WARPS + 2) * LAM_WARP_THREADS)
#define LAM_MODULE_SET LAM_HOPPER_MODULES
#include "cuda/dense/tiled_product.h"
#include "cuda/runtime/vendor_types.h"

/* Shared memory has the barriers; then each warp's buffer for C and its bias; and then the slabs,
 * which the swizzle wants at multiples of 1024 bytes. */
enum {
    LAM_LINE_BYTES = 128,
    LAM_WARPGROUP_COLS = 64,
    LAM_BARRIER_BYTES = 1024,
    LAM_STRIP_COLS = 8,
    LAM_STRIP_PITCH = LAM_LINE_BYTES + 16,
    LAM_WARP_BYTES = LAM_STRIP_COLS * LAM_STRIP_PITCH + 512,
    LAM_FIRST_SLAB = LAM_BARRIER_BYTES + LAM_CONSUMER_WARPS * LAM_WARP_BYTES,
};

/* Where a factor's slabs lie: one for each stage of the ring, or all of them, if the factor's rows
 * are the same in all of a block's tiles. The other step is 0. */
typedef struct lam_slabs {
    int32_t first, rows, stage_step, slab_step;
} lam_slabs;

typedef struct lam_pingpong_arguments {
    lam_tensor_map maps[2];
    lam_tiled_product product;
    lam_slabs slabs[2];
    int32_t stages;
    int32_t team_bits, strips; /* a tile has 1 << team_bits warpgroups, with so many strips each */
} lam_pingpong_arguments;

LAM_KERNEL(pingpong_gemm, lam_pingpong_arguments, IN_DHB, LAM_PDL | LAM_ALL_SHARED,
           LAM_BLOCKS_AT_ONCE(1))

#ifndef __CUDACC__
#include "cuda/dense/gemm_times.h"

typedef struct lam_pingpong_plan {
    int sides[2]; /* of a tile */
    int team_bits, blocks, stages;
    int resident; /* the factor that a block fetches only once, or -1 */
} lam_pingpong_plan;

static inline int lam_line_length(const lam_call *call)
{
    return lam_is_narrow(call) ? LAM_LINE_BYTES / 2 : LAM_LINE_BYTES / 8;
}

/* Gives its time, which is infinite if there is no plan. */
float lam_plan_pingpong(const lam_gemm_args *args, lam_pingpong_plan *best);
#endif
