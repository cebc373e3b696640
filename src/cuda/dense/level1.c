/* Level 1, where cuBLAS lacks a routine or a kernel of Lamina's does better. */
#include "cuda/dense/level1.h"
#include "routines.h"

enum { ONE_BLOCK_DOT = 1 << 13 };

static int64_t whole_vectors(const lam_array *x, const lam_array *y)
{
    enum { BYTES = 16 };
    const bool may_widen =
        x->ld == 1 && y->ld == 1 && ((uintptr_t)x->data | (uintptr_t)y->data) % BYTES == 0;
    return may_widen ? lam_rows(x) * lam_bytes_of(x->type) / BYTES : 0;
}

static lam_status rotate(lam_call *call, const lam_array *x, const lam_array *y,
                         lam_rot_arguments a)
{
    a.x = lam_strided_vector(x);
    a.y = lam_strided_vector(y);
    a.n = lam_rows(x);
    a.vectors = whole_vectors(x, y);
    return lam_cuda_launch_each(call, &lam_kernel_rot, a.vectors ? a.vectors : a.n, &a);
}

/* cuBLAS is slower to launch, and in half reaches half the copy rate. */
static bool suits_cublas(const lam_call *call, int64_t n)
{
    enum { SHORT = 1 << 16 };
    return !lam_is_narrow(call) && (n > SHORT || !call->ctx->cuda->has_kernels);
}

/* cuBLAS would also round c and s to a narrow type. */
static lam_status rot(lam_rot_args *args, lam_step by_vendor)
{
    return suits_cublas(&args->call, args->n) ? by_vendor(&args->call)
                                              : rotate(&args->call, &args->x, &args->y,
                                                       (lam_rot_arguments){.c = args->c, args->s});
}

LAM_ON_CUDA(rot, rot(args, lam_rot_by_vendor))
LAM_ON_CUDA(rot_real, rot(args, lam_rot_real_by_vendor))
LAM_ON_CUDA(swap, suits_cublas(&args->call, args->n) || !args->call.ctx->cuda->has_kernels
                      ? lam_swap_by_vendor(&args->call)
                      : rotate(&args->call, &args->x, &args->y, (lam_rot_arguments){.swaps = true}))

lam_status lam_cuda_divide(lam_divide_args *args)
{
    const lam_divide_arguments arguments = {args->alpha, args->a.data, args->b.data,
                                            args->result.data};
    return lam_cuda_launch(&args->call, &lam_kernel_divide, 1, &arguments);
}

/* Where a is zero, cuBLAS follows a convention that Netlib has given up. */
lam_status lam_cuda_rotg(lam_rotg_args *args)
{
    if (!lam_is_complex(args->call.element))
        return lam_rotg_by_vendor(&args->call);
    lam_rotg_arguments arguments = {args->a.data, args->b.data,          args->c.data,
                                    args->s.data, (int32_t)args->a.type, (int32_t)args->c.type};
    return lam_cuda_launch(&args->call, &lam_kernel_complex_rotg, 1, &arguments);
}

/* cuBLAS has no sum whose result is wider than its vectors. */
static lam_status wide_dot(lam_call *call, const lam_array *x, const lam_array *y,
                           const lam_array *result)
{
    lam_dot_arguments dot = {
        lam_strided_vector(x),       lam_strided_vector(y), lam_rows(x),
        whole_vectors(x, y),         result->data,          .result_type = (int32_t)result->type,
        .start = creal(call->result)};
    dot.take_root = call->routine->reduction == LAM_NORM;
    const int64_t blocks = dot.n <= ONE_BLOCK_DOT ? 1
                                                  : lam_min(lam_ceil_div(dot.n, ONE_BLOCK_DOT / 2),
                                                            4L * call->ctx->cuda->multiprocessors);
    if (blocks > 1)
        LAM_TRY(lam_cuda_partials(call, blocks, &dot.partials));
    return lam_cuda_launch(call, &lam_kernel_dot, blocks, &dot);
}

lam_status lam_cuda_dot(lam_dot_args *args)
{
    if (!lam_is_narrow(&args->call))
        return lam_dot_by_vendor(&args->call);
    return wide_dot(&args->call, &args->x, &args->y, &args->result);
}

lam_status lam_cuda_nrm2(lam_nrm2_args *args)
{
    if (!lam_is_narrow(&args->call))
        return lam_nrm2_by_vendor(&args->call);
    return wide_dot(&args->call, &args->x, &args->x, &args->result);
}

LAM_ON_CUDA(dsdot, wide_dot(&args->call, &args->x, &args->y, &args->result))
LAM_ON_CUDA(sdsdot, wide_dot(&args->call, &args->x, &args->y, &args->result))
