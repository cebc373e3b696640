#include "cuda/dense/tiled_gemm.h"

#include "cuda/dense/gemm.h"

/* In bytes, of both ends of each column. */
static int alignment_of(const lam_array *M)
{
    const uintptr_t bytes = (uintptr_t)lam_bytes_of(M->type);
    const uintptr_t bits =
        (uintptr_t)M->data | (uintptr_t)(M->ld | lam_rows(M)) * bytes | LAM_ENTRY_ALIGNMENT;
    return (int)(bits & -bits);
}

static lam_gemm_factor factor_of(const lam_array *M, int64_t rows, bool by_cols)
{
    const int32_t ld = (int32_t)M->ld;
    return (lam_gemm_factor){M->data, (int32_t)rows, by_cols ? 1 : ld, by_cols ? ld : 1,
                             .is_aligned = alignment_of(M) == LAM_ENTRY_ALIGNMENT};
}

/* The kernel counts in 32 bits. */
static bool fits_kernel(const lam_gemm_args *args)
{
    enum { MOST = 1 << 30, LEAST_TILE = 32 };
    const int64_t across = lam_ceil_div(lam_min(args->m, args->n), LEAST_TILE);
    const int64_t longest = lam_max(args->m, args->n);
    return lam_max(lam_max(args->A.ld, args->B.ld), lam_max(args->C.ld, longest)) <= MOST &&
           across * across <= MOST / lam_ceil_div(longest, LEAST_TILE);
}

bool lam_try_tiled_gemm(lam_gemm_args *args, lam_epilogue epilogue, lam_status *status)
{
    enum { LONGEST_SUM = 1024 };
    static const lam_kernel *const kernels[] = {
        &lam_kernel_tiled_gemm_small, &lam_kernel_tiled_gemm_medium, &lam_kernel_tiled_gemm_large};
    lam_call *call = &args->call;
    const lam_cuda *cuda = call->ctx->cuda;
    if (!cuda->has_kernels || !cuda->has_mma || lam_is_complex(call->element) || call->batch != 1 ||
        args->C.is_table || !lam_is_within(call, args->k, LONGEST_SUM) || !fits_kernel(args))
        return false;
    const int unit = (int)lam_min(lam_min(alignment_of(&args->A), alignment_of(&args->B)),
                                  lam_is_narrow(call) ? alignment_of(&args->C) : INT8_MAX);
    lam_tile_size size = LAM_SMALL_TILES;
    const bool is_c_aligned = alignment_of(&args->C) == LAM_ENTRY_ALIGNMENT;
    if (!lam_choose_tiles(args, epilogue, unit, is_c_aligned, &size))
        return false;
    const lam_gemm_tiling t = lam_gemm_tiling_of(size, (int)lam_bytes_of(call->element));
    const int64_t down = lam_ceil_div(args->m, t.rows);
    const int64_t across = lam_ceil_div(args->n, t.cols);
    lam_tiled_gemm_arguments a = {factor_of(&args->A, args->m, args->transa == LAM_OP_N),
                                  factor_of(&args->B, args->n, args->transb != LAM_OP_N),
                                  args->C.data,
                                  (int32_t)args->C.ld,
                                  (int32_t)args->k,
                                  (int32_t)(down * across),
                                  lam_divisor_of(lam_min(down, across)),
                                  .unit = (int8_t)unit,
                                  is_c_aligned,
                                  down > across,
                                  args->alpha,
                                  args->beta,
                                  epilogue};
    (a.is_tall ? &a.B : &a.A)->is_cached = true;
    a.first_slab = lam_is_narrow(call) || !is_c_aligned ? t.c_bytes : 0;
    const int64_t bytes = lam_tiled_gemm_bytes(&t, args->k, a.first_slab > 0);
    const int64_t at_once = lam_min(t.blocks, cuda->shared_bytes / bytes);
    *status = lam_cuda_launch_with(
        call, kernels[size],
        t.is_persistent ? lam_min(a.tiles, at_once * cuda->multiprocessors) : a.tiles,
        (unsigned)bytes, &a);
    return true;
}
