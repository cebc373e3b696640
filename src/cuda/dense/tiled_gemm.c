#include "cuda/dense/tiled_gemm.h"

#include "cuda/dense/gemm.h"

bool lam_try_tiled_gemm(lam_gemm_args *args, lam_epilogue epilogue, float rival, lam_status *status)
{
    static const lam_kernel *const kernels[] = {
        &lam_kernel_tiled_gemm_small, &lam_kernel_tiled_gemm_medium, &lam_kernel_tiled_gemm_large};
    lam_call *call = &args->call;
    const lam_cuda *cuda = call->ctx->cuda;
    if (!cuda->has_kernels || !cuda->has_mma || lam_is_complex(call->element) ||
        !lam_suits_tiles(args, epilogue, LAM_LONGEST_TILED_SUM))
        return false;
    lam_tiled_product a;
    lam_tile_size size = LAM_SMALL_TILES;
    lam_take_product(&a, args, epilogue);
    if (!lam_beats_rival(args, &a, lam_choose_tiles(args, &a, &size), rival))
        return false;
    const lam_gemm_tiling t = lam_gemm_tiling_of(size, (int)lam_bytes_of(call->element));
    lam_cut_into_tiles(&a, t.rows, t.cols, call->batch);
    a.first_slab = lam_is_narrow(call) || !a.is_c_aligned ? t.c_bytes : 0;
    const int64_t bytes = lam_tiled_gemm_bytes(&t, args->k, a.first_slab > 0);
    const int64_t blocks = t.is_persistent
                               ? lam_min(a.tiles, lam_min(t.blocks, cuda->shared_bytes / bytes) *
                                                      cuda->multiprocessors)
                               : a.tiles;
    *status = lam_cuda_launch_with(call, kernels[size], blocks, (unsigned)bytes, &a);
    return true;
}
