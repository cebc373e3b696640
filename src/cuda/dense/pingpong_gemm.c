#include "cuda/dense/pingpong_gemm.h"

#include "cuda/dense/gemm.h"

/* Only the starts of the columns matter to TMA. */
static bool suits_tma(const lam_array *M)
{
    return ((uintptr_t)M->data | (uintptr_t)M->ld * 2) % LAM_ENTRY_ALIGNMENT == 0;
}

static lam_status describe(const lam_call *call, const lam_array *M, int lines, lam_tensor_map *map)
{
    const uint64_t sizes[] = {(uint64_t)lam_rows(M), (uint64_t)lam_cols(M)};
    const uint64_t pitch = (uint64_t)M->ld * 2;
    const uint32_t box[] = {LAM_BOX_SIDE, (uint32_t)lines};
    static const uint32_t steps[] = {1, 1};
    return LAM_DRIVER(call->function, cuTensorMapEncodeTiled, map, CU_TENSOR_MAP_DATA_TYPE_UINT16,
                      2, M->data, sizes, &pitch, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                      CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
                      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
}

static lam_status launch(lam_gemm_args *args, lam_epilogue epilogue, const lam_pingpong_plan *plan)
{
    lam_call *call = &args->call;
    lam_pingpong_arguments a;
    lam_take_product(&a.product, args, epilogue);
    lam_cut_into_tiles(&a.product, LAM_BOX_SIDE * plan->boxes[0], LAM_BOX_SIDE * plan->boxes[1], 1);
    a.stages = plan->stages;
    a.team_bits = plan->team_bits;
    int bytes = LAM_FIRST_BOX;
    for (int i = 0; i < 2; i++) {
        const int boxes = plan->boxes[i];
        const int step = boxes * LAM_BOX_BYTES;
        const bool by_cols = (i ? a.product.B : a.product.A).row_stride == 1;
        const bool is_resident = plan->resident == i;
        LAM_TRY(describe(call, i ? &args->B : &args->A, LAM_BOX_SIDE * (by_cols ? 1 : boxes),
                         &a.maps[i]));
        a.slabs[i] = (lam_box_slabs){bytes, boxes, is_resident ? 0 : step, is_resident ? step : 0};
        bytes += step * (is_resident ? (int)lam_tiles_in(args->k, LAM_BOX_SIDE) : a.stages);
    }
    return lam_cuda_launch_with(call, &lam_kernel_pingpong_gemm, plan->blocks, (unsigned)bytes, &a);
}

bool lam_try_pingpong_gemm(lam_gemm_args *args, lam_epilogue epilogue, lam_status *status)
{
    enum { LONGEST_SUM = 4096 };
    const lam_call *call = &args->call;
    lam_pingpong_plan plan;
    if (!lam_is_narrow(call) || !call->ctx->cuda->has_wgmma || call->batch > 1 ||
        args->C.is_table || !suits_tma(&args->A) || !suits_tma(&args->B) ||
        !lam_suits_tiles(args, epilogue, LONGEST_SUM) || !lam_plan_pingpong(args, epilogue, &plan))
        return false;
    *status = launch(args, epilogue, &plan);
    return true;
}
