/* A product with a bias and an activation: in one kernel where there is one, and else in two. */
#include "cuda/dense/elementwise.h"
#include "cuda/dense/gemm.h"
#include "cuda/vendor/cublas_padding.h"
#include "cuda/vendor/cublaslt_plans.h"

/* C = activation(factor * sums + bias) */
static lam_status apply_epilogue(lam_gemm_fused_args *args, const lam_array *sums,
                                 lam_scalar factor)
{
    return lam_cuda_elementwise(&args->call,
                                (lam_elementwise_task){LAM_MAP_EPILOGUE,
                                                       args->m,
                                                       args->n,
                                                       lam_strided_of(&args->C),
                                                       lam_strided_of(sums),
                                                       {args->bias.data, .row_stride = 1},
                                                       (int32_t)sums->type,
                                                       factor,
                                                       lam_scalar_of(1),
                                                       (int32_t)args->activation});
}

/* A narrow product waits in the compute type, so that it is rounded once. */
static lam_status multiply_first(lam_gemm_fused_args *args, lam_gemm_args *product)
{
    lam_call *call = &args->call;
    if (!lam_is_narrow(call)) {
        LAM_TRY(lam_cuda_gemm(product));
        return apply_epilogue(args, &args->C, lam_scalar_of(1));
    }
    lam_array *sums = &product->C;
    *sums = lam_compacted(&args->C, lam_compute_type(call));
    LAM_TRY(lam_workspace_alloc(call, &sums->data, lam_span_bytes(sums)));
    if (!lam_is_switched_off(sums))
        LAM_TRY(lam_copy_array(call, sums, &args->C));
    const lam_status status = lam_gemm_by_vendor(&product->call);
    if (status == LAM_ERROR_UNAVAILABLE)
        return lam_cuda_upcast(call, lam_compute_type(call));
    LAM_TRY(status);
    return apply_epilogue(args, sums, lam_scalar_of(1));
}

/* `*is_done` is false if cuBLASLt has no kernel. It reads an aligned bias for each padded row. */
static lam_status multiply_by_cublaslt(lam_gemm_fused_args *args, lam_gemm_args *product,
                                       lam_epilogue epilogue, bool *is_done)
{
    lam_call *call = &args->call;
    lam_padded_gemm padded;
    LAM_TRY(lam_cuda_pad_gemm(product, &padded));
    if (epilogue.bias && call->ctx->cuda->has_kernels &&
        (padded.args.m != args->m || (uintptr_t)epilogue.bias % LAM_ENTRY_ALIGNMENT)) {
        lam_array copy = args->bias;
        copy.data = padded.spare_column;
        if (!copy.data)
            LAM_TRY(lam_workspace_alloc(call, &copy.data, lam_span_bytes(&copy)));
        LAM_TRY(lam_copy_array(call, &copy, &args->bias));
        epilogue.bias = copy.data;
    }
    *is_done = lam_cuda_try_plan(&padded.args, epilogue);
    return *is_done ? lam_cuda_unpad_gemm(product, &padded) : LAM_OK;
}

lam_status lam_cuda_gemm_fused(lam_gemm_fused_args *args)
{
    lam_call *call = &args->call;
    const lam_epilogue epilogue = {args->bias.data, (int32_t)args->activation};
    lam_gemm_args product = {
        *call,        .transa = args->transa, .transb = args->transb, .m = args->m, .n = args->n,
        .k = args->k, .alpha = args->alpha,   .beta = args->beta,     .A = args->A, .B = args->B,
        .C = args->C};
    if (args->k == 0 || !args->A.data)
        return apply_epilogue(args, &args->C, args->beta);
    if (!lam_is_fused(epilogue))
        return lam_cuda_gemm(&product);
    lam_status status = LAM_OK;
    if (lam_try_gemm_kernels(&product, epilogue, &status))
        return status;
    bool is_done = false;
    if (lam_cublaslt_fuses(call, epilogue))
        LAM_TRY(multiply_by_cublaslt(args, &product, epilogue, &is_done));
    if (is_done)
        return LAM_OK;
    LAM_TRY(lam_cuda_need_kernels(call));
    return multiply_first(args, &product);
}
