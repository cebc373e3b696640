/* Band matrices. cuBLAS's products take time in proportion to the whole matrix and not to its band,
 * and tbmv fails past 2^31 rows. Its solve is ahead of Lamina's only for a wide band. */
#include "cuda/dense/bands.h"
#include "cuda/vendor/cublas.h"
#include "routines.h"

enum { MOST_ROWS_FOR_CUBLAS = 1000, WIDE_BAND = 256, DIAGONALS_FOR_A_LANE = 4 };

static bool suits_cublas(const lam_call *call, const lam_array *A, int64_t most_rows)
{
    return !call->ctx->cuda->has_kernels || (lam_is_within(call, lam_rows(A), most_rows) &&
                                             lam_is_within(call, lam_cols(A), most_rows));
}

static lam_band_arguments arguments_for(const lam_array *A, lam_op op, const lam_array *y)
{
    const lam_view view = lam_view_of(A);
    const int64_t below = lam_min(view.below, view.rows - 1);
    const int64_t above = lam_min(view.above, view.cols - 1);
    const bool is_mirrored = A->structure == LAM_SYMMETRIC || A->structure == LAM_HERMITIAN;
    return (lam_band_arguments){
        .A = view,
        .y = lam_view_of(y),
        .before = is_mirrored      ? below + above
                  : op == LAM_OP_N ? below
                                   : above,
        .after = is_mirrored      ? below + above
                 : op == LAM_OP_N ? above
                                  : below,
        .alpha = lam_scalar_of(1),
        .is_transposed = op != LAM_OP_N,
        .is_mirrored = is_mirrored,
        .conjugates = op == LAM_OP_C || A->structure == LAM_HERMITIAN,
    };
}

static lam_status multiply(lam_call *call, lam_band_arguments a, const lam_array *x)
{
    a.x = lam_view_of(x);
    a.lanes = 1 << lam_lane_bits(1, a.before + a.after + 1, DIAGONALS_FOR_A_LANE);
    return lam_cuda_launch_over(call, &lam_kernel_band_product, a.y.rows * a.lanes, &a);
}

lam_status lam_cuda_band_update(lam_call *call, const lam_array *A, lam_op op, const lam_array *x,
                                const lam_array *y, lam_scalar alpha, lam_step by_vendor)
{
    if (!call->ctx->cuda->has_kernels)
        return by_vendor(call);
    lam_band_arguments arguments = arguments_for(A, op, y);
    arguments.alpha = alpha;
    arguments.beta = *y->factor;
    return multiply(call, arguments, x);
}

LAM_ON_CUDA(gbmv, lam_cuda_band_update(&args->call, &args->A, args->trans, &args->x, &args->y,
                                       args->alpha, lam_gbmv_by_vendor))
LAM_ON_CUDA(sbmv, lam_cuda_band_update(&args->call, &args->A, LAM_OP_N, &args->x, &args->y,
                                       args->alpha, lam_sbmv_by_vendor))
LAM_ON_CUDA(hbmv, lam_cuda_band_update(&args->call, &args->A, LAM_OP_N, &args->x, &args->y,
                                       args->alpha, lam_hbmv_by_vendor))

static lam_band_arguments triangle_of(const lam_tbmv_args *args)
{
    lam_band_arguments arguments = arguments_for(&args->A, args->trans, &args->x);
    arguments.has_unit_diagonal = args->diag == LAM_DIAG_UNIT;
    return arguments;
}

lam_status lam_cuda_tbmv(lam_tbmv_args *args)
{
    lam_call *call = &args->call;
    if (suits_cublas(call, &args->A, MOST_ROWS_FOR_CUBLAS))
        return lam_tbmv_by_vendor(call);
    lam_array old = lam_compacted(&args->x, args->x.type);
    LAM_TRY(lam_workspace_alloc(call, &old.data, lam_span_bytes(&old)));
    LAM_TRY(lam_copy_array(call, &old, &args->x));
    return multiply(call, triangle_of(args), &old);
}

lam_status lam_cuda_tbsv(lam_tbmv_args *args)
{
    lam_call *call = &args->call;
    if (suits_cublas(call, &args->A, args->k < WIDE_BAND ? MOST_ROWS_FOR_CUBLAS : INT64_MAX))
        return lam_tbsv_by_vendor(call);
    const lam_band_arguments arguments = triangle_of(args);
    return lam_cuda_launch(call, &lam_kernel_band_solve,
                           args->k ? 1 : lam_cuda_blocks(call, &lam_kernel_band_solve, args->n),
                           &arguments);
}
