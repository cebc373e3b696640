#include "cuda/dense/potrf.h"
#include "cuda/vendor/systems.h"
#include "routines.h"
#include "runtime/fault_log.h"

/* The upper triangle's transpose is the conjugate of the lower one, and so is its factor. */
lam_status lam_potrf_of_one(lam_call *call)
{
    const lam_potrf_args *args = (lam_potrf_args *)call;
    const lam_array *A = &args->A;
    if (!call->ctx->cuda->has_kernels || !lam_is_within(call, args->n, LAM_POTRF_SIDE))
        return lam_potrf_by_cusolver(call);
    const lam_potrf_arguments a = {
        A->fill == LAM_FILL_LOWER ? lam_strided_of(A) : lam_transposed_of(A), (int32_t)args->n,
        args->info.data, lam_pivot_fault(call, A, 0, true), lam_reporter_of(call)};
    return lam_cuda_launch(call, &lam_kernel_potrf, 1, &a);
}
