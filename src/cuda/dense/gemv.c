/* Chooses between cuBLAS and Lamina's kernels for a matrix times a vector. */
#include "cuda/dense/gemv.h"

#include "cuda/dense/bands.h"
#include "cuda/dense/batched_gemm.h"
#include "cuda/dense/gemm.h"
#include "cuda/vendor/cublas.h"
#include "cuda/vendor/gemm_shapes.h"

static int64_t sum_length(const lam_gemv_args *args)
{
    return args->trans == LAM_OP_N ? args->n : args->m;
}

static int64_t blocks_for_one(const lam_gemv_args *args)
{
    return lam_ceil_div(lam_rows(&args->y), LAM_GEMV_ROWS);
}

static lam_status small_gemv(lam_gemv_args *args)
{
    const int64_t blocks = blocks_for_one(args);
    lam_array A = args->A;
    A.op = args->trans;
    const lam_gemv_arguments a = {lam_strided_of(&A),
                                  lam_strided_vector(&args->x),
                                  lam_strided_vector(&args->y),
                                  (int32_t)lam_rows(&args->y),
                                  (int32_t)sum_length(args),
                                  args->A.is_table ? (uint32_t)blocks : 0,
                                  args->alpha,
                                  args->beta};
    return lam_cuda_launch(&args->call, &lam_kernel_small_gemv, blocks * args->call.batch, &a);
}

/* The same product, with x as a column or a row. y's elements are adjacent. */
static void as_gemm(const lam_gemv_args *args, lam_gemm_args *product)
{
    const bool is_plain = args->trans == LAM_OP_N;
    const bool is_row = args->x.ld != 1;
    *product = (lam_gemm_args){args->call,
                               .transa = args->trans,
                               .transb = is_row ? LAM_OP_T : LAM_OP_N,
                               .m = is_plain ? args->m : args->n,
                               .n = 1,
                               .k = is_plain ? args->n : args->m,
                               .alpha = args->alpha,
                               .beta = args->beta,
                               .A = args->A,
                               .B = args->x,
                               .C = args->y};
    product->B.ld = is_row ? args->x.ld : product->k;
    product->C.ld = product->m;
}

/* Whether the kernel is done before cuBLAS would be, which takes two more launches to heed an alpha
 * on the device. A block costs as much as so many steps of its sum. */
static bool is_small(const lam_gemv_args *args)
{
    enum { LONGEST_SUM = 1024, BLOCK_STEPS = 256, MOST_STEPS = 128 * (LONGEST_SUM + BLOCK_STEPS) };
    const lam_call *call = &args->call;
    const int64_t lead = call->device_scalars ? 4 : 1;
    return call->batch == 1 && !args->A.is_table &&
           lam_is_within(call, sum_length(args), lead * LONGEST_SUM) &&
           lam_is_within(call, lam_rows(&args->y), INT32_MAX) &&
           blocks_for_one(args) * (sum_length(args) + BLOCK_STEPS) <= lead * MOST_STEPS;
}

static lam_status multiply(lam_gemv_args *args, lam_step by_vendor)
{
    lam_call *call = &args->call;
    if (!call->ctx->cuda->has_kernels)
        return by_vendor(call);
    if (is_small(args))
        return small_gemv(args);
    lam_status status = LAM_OK;
    lam_gemm_args product;
    as_gemm(args, &product);
    return args->x.ld > 0 && args->y.ld == 1 && lam_try_staged_gemm(&product, &status)
               ? status
               : by_vendor(call);
}

static lam_status gemv_by_cublas(lam_call *call)
{
    return lam_cuda_heeding_alpha(call, lam_gemv_by_vendor);
}

/* Lamina's kernels take any alignment, and beat taking items out of cuBLAS's batch. */
static lam_status by_tables(lam_call *call)
{
    enum { LONGEST_STAGED_SUM = 128 };
    lam_gemv_args *args = (lam_gemv_args *)call;
    if (!call->ctx->cuda->has_kernels || !lam_has_unaligned_items(call) || args->x.ld < 0 ||
        args->y.ld < 0 || !lam_is_within(call, lam_max(args->m, args->n), INT32_MAX / call->batch))
        return lam_gemv_batched_by_cublas(call);
    lam_gemm_args product;
    lam_array *arrays[4];
    lam_staged_product plan;
    as_gemm(args, &product);
    lam_detach_gemm(&product, arrays);
    return args->x.ld > 0 && args->y.ld == 1 && product.k <= LONGEST_STAGED_SUM &&
                   product.m * product.k <= LAM_MOST_STAGE_BYTES &&
                   lam_plan_batched_gemm(&product, &plan)
               ? lam_cuda_batched_gemm(call, &plan)
               : small_gemv(args);
}

LAM_ON_CUDA(gemv, multiply(args, gemv_by_cublas))
LAM_ON_CUDA(gemv_batched, multiply(args, by_tables))
LAM_ON_CUDA(gemv_strided_batched, multiply(args, lam_gemv_strided_batched_by_vendor))

/* y = alpha op(A) x + beta y, where A is a triangle or is mirrored from one. y may be x. */
static lam_status multiply_triangle(lam_call *call, lam_op op, const lam_array *A,
                                    const lam_array *x, const lam_array *y, lam_step by_vendor)
{
    enum { MOST_ROWS_FOR_CUBLAS = 128, MOST_ROWS_AS_A_BAND = 700, MOST_ROWS = 1 << 22 };
    const int64_t n = lam_rows(A);
    const bool is_mirrored = A->structure != LAM_TRIANGULAR;
    if (is_mirrored && lam_is_within(call, n, MOST_ROWS_AS_A_BAND))
        return lam_cuda_band_update(call, A, op, x, y, *x->factor, by_vendor);
    if (!call->ctx->cuda->has_kernels || lam_is_within(call, n, MOST_ROWS_FOR_CUBLAS) ||
        n > MOST_ROWS)
        return by_vendor(call);
    const int64_t tiles = lam_ceil_div(n, LAM_TRIANGLE_TILE);
    lam_triangle_mv_arguments a = {lam_view_of(A),
                                   lam_strided_vector(x),
                                   lam_strided_vector(y),
                                   .tiles = (int32_t)tiles,
                                   .sums_rows = op == LAM_OP_N,
                                   .sums_columns = is_mirrored || op != LAM_OP_N,
                                   .conjugates_columns =
                                       op == LAM_OP_C || A->structure == LAM_HERMITIAN,
                                   .has_unit_diagonal = A->has_unit_diagonal,
                                   .alpha = is_mirrored ? *x->factor : lam_scalar_of(1),
                                   .beta = is_mirrored ? *y->factor : lam_scalar_of(0)};
    LAM_TRY(lam_cuda_quick_workspace(call, (size_t)(tiles * n * lam_bytes_of(call->element)),
                                     &a.partials));
    LAM_TRY(lam_cuda_launch(call, &lam_kernel_triangle_mv, tiles * (tiles + 1) / 2, &a));
    return lam_cuda_launch(call, &lam_kernel_triangle_mv_sum, lam_ceil_div(n, LAM_GEMV_ROWS), &a);
}

#define TRIANGLE(name, op, A, y)                                                                   \
    LAM_ON_CUDA(name, multiply_triangle(&args->call, op, &args->A, &args->x, &args->y,             \
                                        lam_##name##_by_vendor))

TRIANGLE(trmv, args->trans, A, x)
TRIANGLE(tpmv, args->trans, AP, x)
TRIANGLE(symv, LAM_OP_N, A, y)
TRIANGLE(hemv, LAM_OP_N, A, y)
TRIANGLE(spmv, LAM_OP_N, AP, y)
TRIANGLE(hpmv, LAM_OP_N, AP, y)
