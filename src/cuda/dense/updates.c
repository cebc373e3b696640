/* Rank-k updates and symmetric products. Lamina's kernels take those that are done before cuBLAS
 * would have launched one, and those with a long sum. */
#include "cuda/dense/small_update.h"

#include "cuda/dense/gemm.h"

static bool is_small(const lam_call *call, const lam_array *C, int64_t k)
{
    enum { LONGEST_SUM = 1024, MOST_PRODUCTS = 1 << 18 };
    return call->ctx->cuda->has_kernels && lam_is_within(call, k, LONGEST_SUM) &&
           lam_rows(C) <= MOST_PRODUCTS / k / lam_cols(C);
}

static lam_status update(lam_call *call, const lam_array *C, lam_small_update_arguments a)
{
    a.C = lam_view_of(C);
    a.lanes = 1 << lam_lane_bits(1, a.k, 2);
    return lam_cuda_launch_each(call, &lam_kernel_small_update, lam_rows(C) * lam_cols(C) * a.lanes,
                                &a);
}

static lam_operand operand(const lam_array *A, lam_op op)
{
    const bool is_mirrored = A->structure != LAM_GENERAL;
    return (lam_operand){lam_view_of(A), op != LAM_OP_N,
                         op == LAM_OP_C || A->structure == LAM_HERMITIAN, is_mirrored};
}

/* A = alpha x op(y) + A */
#define BY_VECTORS(name, A, y, op, terms)                                                          \
    LAM_ON_CUDA(name,                                                                              \
                is_small(&args->call, &args->A, 1)                                                 \
                    ? update(&args->call, &args->A,                                                \
                             (lam_small_update_arguments){.left = operand(&args->x, LAM_OP_N),     \
                                                          operand(&args->y, LAM_OP_##op),          \
                                                          1,                                       \
                                                          terms,                                   \
                                                          args->alpha,                             \
                                                          lam_scalar_of(1)})                       \
                    : lam_##name##_by_vendor(&args->call))

BY_VECTORS(ger, A, y, T, 1)
BY_VECTORS(gerc, A, y, C, 1)
BY_VECTORS(syr, A, x, T, 1)
BY_VECTORS(her, A, x, C, 1)
BY_VECTORS(spr, AP, x, T, 1)
BY_VECTORS(hpr, AP, x, C, 1)
BY_VECTORS(syr2, A, y, T, 2)
BY_VECTORS(her2, A, y, C, 2)
BY_VECTORS(spr2, AP, y, T, 2)
BY_VECTORS(hpr2, AP, y, C, 2)

static lam_status multiply_from_side(lam_symm_args *args, lam_step by_vendor)
{
    const bool is_left = args->side == LAM_SIDE_LEFT;
    const int64_t k = lam_rows(&args->A);
    if (!is_small(&args->call, &args->C, k))
        return by_vendor(&args->call);
    return update(
        &args->call, &args->C,
        (lam_small_update_arguments){.left = operand(is_left ? &args->A : &args->B, LAM_OP_N),
                                     operand(is_left ? &args->B : &args->A, LAM_OP_N),
                                     (int32_t)k,
                                     1,
                                     args->alpha,
                                     args->beta});
}

LAM_ON_CUDA(symm, multiply_from_side(args, lam_symm_by_vendor))
LAM_ON_CUDA(hemm, multiply_from_side(args, lam_hemm_by_vendor))

/* C = alpha op(A) mirror(op(B)) + beta C. A rank-2k update adds the mirror image of that term. */
static lam_status update_triangle(lam_call *call, lam_gemm_args p, int terms, lam_step by_vendor)
{
    const lam_op mirror = p.C.structure == LAM_HERMITIAN ? LAM_OP_C : LAM_OP_T;
    lam_status status = LAM_OK;
    p.call = *call;
    p.m = p.n;
    p.transb = p.transa == LAM_OP_N ? mirror : LAM_OP_N;
    if (is_small(call, &p.C, p.k))
        return update(call, &p.C,
                      (lam_small_update_arguments){.left = operand(&p.A, p.transa),
                                                   operand(&p.B, p.transb),
                                                   (int32_t)p.k,
                                                   terms,
                                                   p.alpha,
                                                   p.beta});
    return lam_try_long_update(&p, terms, &status) ? status : by_vendor(call);
}

#define BY_MATRICES(name, second, terms)                                                           \
    LAM_ON_CUDA(name, update_triangle(&args->call,                                                 \
                                      (lam_gemm_args){.transa = args->trans,                       \
                                                      .n = args->n,                                \
                                                      .k = args->k,                                \
                                                      .alpha = args->alpha,                        \
                                                      .beta = args->beta,                          \
                                                      .A = args->A,                                \
                                                      .B = args->second,                           \
                                                      .C = args->C},                               \
                                      terms, lam_##name##_by_vendor))

BY_MATRICES(syrk, A, 1)
BY_MATRICES(herk, A, 1)
BY_MATRICES(syrkx, B, 1)
BY_MATRICES(herkx, B, 1)
BY_MATRICES(syr2k, B, 2)
BY_MATRICES(her2k, B, 2)
