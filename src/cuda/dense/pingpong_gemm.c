#include "cuda/dense/pingpong_gemm.h"

#include "cuda/dense/gemm.h"

/* Only the starts of the columns matter to TMA. */
static bool suits_tma(const lam_array *M)
{
    return lam_starts_of(M) != LAM_ANYWHERE;
}

/* For copies of so many lines. */
static lam_status describe(const lam_call *call, const lam_array *M, int lines, lam_tensor_map *map)
{
    const uint64_t sizes[] = {(uint64_t)lam_rows(M), (uint64_t)lam_cols(M)};
    const uint64_t pitch = (uint64_t)(M->ld * lam_bytes_of(M->type));
    const uint32_t box[] = {(uint32_t)lam_line_length(call), (uint32_t)lines};
    static const uint32_t steps[] = {1, 1};
    const int type =
        lam_is_narrow(call) ? CU_TENSOR_MAP_DATA_TYPE_UINT16 : CU_TENSOR_MAP_DATA_TYPE_UINT64;
    return LAM_DRIVER(call->function, cuTensorMapEncodeTiled, map, type, 2, M->data, sizes, &pitch,
                      box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                      CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
}

/* `a` has the product, but for its tiles. */
static lam_status launch(lam_gemm_args *args, const lam_pingpong_plan *plan,
                         lam_pingpong_arguments *a)
{
    lam_call *call = &args->call;
    const int line = lam_line_length(call);
    lam_cut_into_tiles(&a->product, plan->sides[0], plan->sides[1], 1);
    /* Through the buffers, fewer stores end inside a sector. */
    if (!lam_is_narrow(call) && lam_splits_sectors(&args->C))
        a->product.is_c_aligned = false;
    a->stages = plan->stages;
    a->team_bits = plan->team_bits;
    a->strips = (int32_t)lam_tiles_in(plan->sides[0] * plan->sides[1] >> a->team_bits,
                                      line * LAM_WARPGROUP_COLS);
    int bytes = LAM_FIRST_SLAB;
    for (int i = 0; i < 2; i++) {
        const int rows = plan->sides[i];
        const int step = rows * LAM_LINE_BYTES;
        const bool by_cols = (i ? a->product.B : a->product.A).row_stride == 1;
        const bool is_resident = plan->resident == i;
        LAM_TRY(describe(call, i ? &args->B : &args->A, by_cols ? line : rows, &a->maps[i]));
        a->slabs[i] = (lam_slabs){bytes, rows, is_resident ? 0 : step, is_resident ? step : 0};
        bytes += step * (is_resident ? (int)lam_tiles_in(args->k, line) : a->stages);
    }
    return lam_cuda_launch_with(call, &lam_kernel_pingpong_gemm, plan->blocks, (unsigned)bytes, a);
}

bool lam_try_pingpong_gemm(lam_gemm_args *args, lam_epilogue epilogue, float rival,
                           lam_status *status)
{
    enum { LONGEST_SUM = 4096 };
    const lam_call *call = &args->call;
    if (!(lam_is_narrow(call) || call->element == LAM_R_64F) || !call->ctx->cuda->has_wgmma ||
        call->batch > 1 || args->C.is_table || !suits_tma(&args->A) || !suits_tma(&args->B) ||
        !lam_suits_tiles(args, epilogue, LONGEST_SUM))
        return false;
    lam_pingpong_plan plan;
    lam_pingpong_arguments a;
    lam_take_product(&a.product, args, epilogue);
    const float time = lam_plan_pingpong(args, &plan);
    if (time > LAM_LAUNCH_TIME && !(lam_beats_rival(args, &a.product, time, rival) &&
                                    lam_beats_tiles(args, &a.product, time)))
        return false;
    *status = launch(args, &plan, &a);
    return true;
}
