#include "cuda/dense/batched_gemm.h"

enum { SLAB_BYTES = 12 << 10 };

static lam_staged_product in_tiles(const lam_gemm_args *args, int64_t height, int64_t width)
{
    const int64_t down = lam_ceil_div(args->m, height);
    const int64_t across = lam_ceil_div(args->n, width);
    return (lam_staged_product){.m = (int32_t)args->m,
                                .n = (int32_t)args->n,
                                .k = (int32_t)args->k,
                                .op_a = (int32_t)args->transa,
                                .op_b = (int32_t)args->transb,
                                .tiles = lam_divisor_of(down * across),
                                .tiles_down = lam_divisor_of(down),
                                .tiles_across = (int32_t)across,
                                .alpha = args->alpha,
                                .beta = args->beta};
}

static bool has_warp_tiles(const lam_call *call)
{
    return call->ctx->cuda->has_mma && lam_real_of(call->element) != LAM_R_32F;
}

static lam_tiling tiling_for(const lam_gemm_args *args)
{
    const int64_t least_for_a_warp = 1000; /* multiplications */
    const int64_t in_a_tile =
        lam_min(args->m, LAM_MMA_TILE) * lam_min(args->n, LAM_MMA_TILE) * args->k;
    return args->m == 1 || args->n == 1                                   ? LAM_ELEMENT_TILES
           : has_warp_tiles(&args->call) && in_a_tile >= least_for_a_warp ? LAM_WARP_TILES
                                                                          : LAM_THREAD_TILES;
}

/* A tile's threads store part of a column at a time, which wastes sectors if that is short, and
 * matters most where there is little else to do. */
static bool stages_c(const lam_gemm_args *args)
{
    enum { SHORT_SUM = 4 };
    const int64_t least_rows = args->call.element == LAM_R_32F ? 20 : 16;
    return lam_is_narrow(&args->call) || args->m < least_rows || args->k <= SHORT_SUM;
}

bool lam_plan_batched_gemm(const lam_gemm_args *args, lam_staged_product *plan)
{
    const int64_t bytes = lam_bytes_of(lam_compute_type(&args->call));
    const lam_tiling tiling = tiling_for(args);
    const int64_t side = tiling == LAM_WARP_TILES ? LAM_MMA_TILE : 1;
    *plan = tiling == LAM_THREAD_TILES
                ? in_tiles(args, LAM_GEMM_TILE_ROWS(bytes), LAM_GEMM_TILE_COLS(bytes))
                : in_tiles(args, side, side);
    plan->tiling = (int32_t)tiling;
    plan->batch.stages[0] = lam_stage_of(&args->A, 0);
    plan->batch.stages[1] = lam_stage_of(&args->B, 0);
    plan->batch.stages[2] = lam_stage_of(&args->C, 0);
    plan->stages_c = stages_c(args);
    if (!plan->stages_c)
        plan->batch.stages[2].staged_stride = 0;
    return lam_lay_out_batch(&args->call, &plan->batch,
                             (lam_block_wishes){LAM_MOST_STAGE_BYTES, .multiple = 1});
}

typedef struct tall_product {
    lam_epilogue epilogue;
    bool has_many_rows;
} tall_product;

static lam_status multiply_slabs(lam_call *call, void *state)
{
    const tall_product *tall = state;
    lam_staged_product plan;
    if (!lam_plan_batched_gemm((lam_gemm_args *)call, &plan))
        return lam_no_such_type(call);
    if (!lam_is_fused(tall->epilogue))
        return lam_cuda_batched_gemm(call, &plan);
    plan.epilogue = tall->epilogue;
    if (tall->has_many_rows && plan.epilogue.bias) {
        plan.epilogue.bias =
            (const char *)plan.epilogue.bias + call->piece_start * lam_bytes_of(call->element);
        plan.bias_stride = plan.m;
    }
    return lam_launch_batch(call, &lam_kernel_tall_gemm_fused, &plan.batch, 0, &plan);
}

lam_status lam_cuda_tall_gemm(lam_gemm_args *args, int64_t *m_or_n, lam_epilogue epilogue)
{
    const int64_t other = m_or_n == &args->m ? args->n : args->m;
    return lam_for_slabs(&args->call, m_or_n,
                         lam_slab_rows(&args->call, other + args->k, SLAB_BYTES), multiply_slabs,
                         &(tall_product){epilogue, m_or_n == &args->m});
}

static lam_status add_slabs(lam_call *call, void *state)
{
    const lam_gemm_args *args = (lam_gemm_args *)call;
    lam_split_k_arguments *a = state;
    const int64_t sums_bytes = lam_bytes_of(lam_compute_type(call)) * LAM_BLOCK_THREADS;
    lam_batch *batch = &a->product.batch;
    const bool takes_warps = has_warp_tiles(call) && lam_max(args->m, args->n) > LAM_MMA_TILE / 4;
    const int64_t tile = takes_warps ? LAM_MMA_TILE : LAM_SPLIT_K_TILE(lam_bytes_of(call->element));
    a->product = in_tiles(args, tile, tile);
    a->product.tiling = takes_warps ? LAM_WARP_TILES : LAM_THREAD_TILES;
    batch->stages[0] = lam_stage_of(&args->A, 0);
    if (args->C.structure == LAM_GENERAL || args->B.data != args->A.data ||
        args->B.ld != args->A.ld) {
        batch->stages[1] = lam_stage_of(&args->B, 0);
    } else {
        const int64_t side = a->product.tiles_across;
        a->product.tiles = lam_divisor_of(side * (side + 1) / 2);
    }
    if (!lam_lay_out_batch(call, batch, (lam_block_wishes){LAM_MOST_STAGE_BYTES, .multiple = 1}))
        return lam_no_such_type(call);
    const int64_t blocks = lam_min(lam_ceil_div(batch->items, batch->block_items), a->stride - 1);
    const lam_status status = lam_cuda_launch_with(call, &lam_kernel_split_k_gemm, blocks,
                                                   (unsigned)lam_max(batch->end, sums_bytes), a);
    a->used += (int32_t)blocks;
    return status;
}

lam_status lam_cuda_add_partials(lam_gemm_args *args, const lam_split_k_arguments *sums, int terms)
{
    const lam_split_k_sum_arguments a = {
        lam_view_of(&args->C), sums->partials, sums->stride, sums->used, terms,
        args->alpha,           args->beta};
    return lam_cuda_launch_each(&args->call, &lam_kernel_split_k_sum,
                                args->m * args->n * LAM_WARP_THREADS, &a);
}

lam_status lam_cuda_split_k_gemm(lam_gemm_args *args, int terms)
{
    lam_call *call = &args->call;
    const int64_t elements = args->m * args->n;
    const int64_t bytes = lam_bytes_of(lam_compute_type(call));
    const int32_t blocks_at_once = bytes <= 4 ? 4 : 3;
    lam_split_k_arguments a = {.stride = call->ctx->cuda->multiprocessors * blocks_at_once + 1};
    LAM_TRY(lam_cuda_quick_workspace(call, (size_t)(elements * a.stride * bytes), &a.partials));
    LAM_TRY(lam_for_slabs(
        call, &args->k,
        lam_slab_rows(call, args->m + args->n, SLAB_BYTES << (args->m + args->n > LAM_MMA_TILE)),
        add_slabs, &a));
    return lam_cuda_add_partials(args, &a, terms);
}

static lam_status sum_slabs(lam_call *call, void *state)
{
    const lam_geam_args *args = (lam_geam_args *)call;
    (void)state;
    lam_staged_product plan = in_tiles(&(lam_gemm_args){.transa = args->transa,
                                                        .transb = args->transb,
                                                        .m = args->m,
                                                        .n = args->n,
                                                        .alpha = args->alpha,
                                                        .beta = args->beta},
                                       1, 1);
    for (int i = 0; i < LAM_STAGES; i++)
        if (call->arrays[i]->data)
            plan.batch.stages[i] = lam_stage_of(call->arrays[i], 0);
    return lam_lay_out_batch(call, &plan.batch,
                             (lam_block_wishes){LAM_MOST_STAGE_BYTES, .multiple = 1})
               ? lam_launch_batch(call, &lam_kernel_batched_geam, &plan.batch, 0, &plan)
               : lam_no_such_type(call);
}

lam_status lam_cuda_tall_geam(lam_geam_args *args)
{
    return lam_for_slabs(&args->call, args->m > args->n ? &args->m : &args->n,
                         lam_slab_rows(&args->call, 3 * lam_min(args->m, args->n), SLAB_BYTES),
                         sum_slabs, NULL);
}
