#include "cuda/dense/tiled_gemm.h"

#include "cuda/dense/gemm.h"

/* In bytes, of both ends of each column. */
static int alignment_of(const lam_call *call, const lam_array *M)
{
    const uintptr_t bytes = (uintptr_t)lam_bytes_of(M->type);
    const uintptr_t of_items =
        M->is_table ? (M->has_aligned_entries ? 0 : bytes)
                    : (uintptr_t)M->data | (call->batch > 1 ? (uintptr_t)M->stride * bytes : 0);
    const uintptr_t bits =
        of_items | (uintptr_t)(M->ld | lam_rows(M)) * bytes | LAM_ENTRY_ALIGNMENT;
    return (int)(bits & -bits);
}

static lam_gemm_factor factor_of(const lam_array *M, int64_t rows, bool by_cols, int alignment)
{
    const int32_t ld = (int32_t)M->ld;
    return (lam_gemm_factor){{M->data, M->stride},
                             (int32_t)rows,
                             by_cols ? 1 : ld,
                             by_cols ? ld : 1,
                             .is_aligned = alignment == LAM_ENTRY_ALIGNMENT};
}

/* The kernel counts in 32 bits. */
static bool fits_kernel(const lam_gemm_args *args)
{
    enum { MOST = 1 << 30, LEAST_TILE = 32 };
    const double across = (double)lam_ceil_div(lam_min(args->m, args->n), LEAST_TILE);
    const int64_t longest = lam_max(args->m, args->n);
    return lam_max(lam_max(args->A.ld, args->B.ld), lam_max(args->C.ld, longest)) <= MOST &&
           across * across * (double)lam_ceil_div(longest, LEAST_TILE) * (double)args->call.batch <=
               MOST;
}

bool lam_try_tiled_gemm(lam_gemm_args *args, lam_epilogue epilogue, lam_status *status)
{
    enum { LONGEST_SUM = 1024 };
    static const lam_kernel *const kernels[] = {
        &lam_kernel_tiled_gemm_small, &lam_kernel_tiled_gemm_medium, &lam_kernel_tiled_gemm_large};
    lam_call *call = &args->call;
    const lam_cuda *cuda = call->ctx->cuda;
    if (!cuda->has_kernels || !cuda->has_mma || lam_is_complex(call->element) ||
        !lam_is_within(call, args->k, LONGEST_SUM) || !fits_kernel(args))
        return false;
    const int of_a = alignment_of(call, &args->A);
    const int of_b = alignment_of(call, &args->B);
    const int of_c = alignment_of(call, &args->C);
    const int unit = (int)lam_min(lam_min(of_a, of_b), lam_is_narrow(call) ? of_c : of_a);
    lam_tile_size size = LAM_SMALL_TILES;
    const bool is_c_aligned = of_c == LAM_ENTRY_ALIGNMENT;
    if (!lam_choose_tiles(args, epilogue, unit, is_c_aligned, &size))
        return false;
    const lam_gemm_tiling t = lam_gemm_tiling_of(size, (int)lam_bytes_of(call->element));
    const int64_t down = lam_tiles_in(args->m, t.rows);
    const int64_t across = lam_tiles_in(args->n, t.cols);
    lam_tiled_gemm_arguments a = {factor_of(&args->A, args->m, args->transa == LAM_OP_N, of_a),
                                  factor_of(&args->B, args->n, args->transb != LAM_OP_N, of_b),
                                  {args->C.data, args->C.stride},
                                  (int32_t)args->C.ld,
                                  (int32_t)args->k,
                                  (int32_t)(down * across * call->batch),
                                  (int32_t)(down * across),
                                  lam_divisor_of(lam_min(down, across)),
                                  .unit = (int8_t)unit,
                                  is_c_aligned,
                                  down > across,
                                  args->C.is_table,
                                  args->alpha,
                                  args->beta,
                                  epilogue};
    (a.is_tall ? &a.B : &a.A)->is_cached = true;
    a.first_slab = lam_is_narrow(call) || !is_c_aligned ? t.c_bytes : 0;
    const int64_t bytes = lam_tiled_gemm_bytes(&t, args->k, a.first_slab > 0);
    const int64_t blocks = t.is_persistent
                               ? lam_min(a.tiles, lam_min(t.blocks, cuda->shared_bytes / bytes) *
                                                      cuda->multiprocessors)
                               : a.tiles;
    *status = lam_cuda_launch_with(call, kernels[size], blocks, (unsigned)bytes, &a);
    return true;
}
