/* Chooses between cuBLAS and Lamina's kernels for a product of matrices. */
#include "cuda/dense/gemm.h"

#include "cuda/dense/batched_gemm.h"
#include "cuda/vendor/cublas_padding.h"
#include "cuda/vendor/cublaslt_plans.h"
#include "cuda/vendor/gemm_shapes.h"

#include <math.h>

/* Up to here the kernel is done before cuBLAS has chosen one. A step is a tile's work for as many
 * values of k as it has rows, in units of four bytes. */
enum { LONGEST_SUM = 128, STEPS_FOR_A_MULTIPROCESSOR = 16 };

static double tiles_along(int64_t size)
{
    return (double)lam_ceil_div(size, LAM_SMALL_GEMM_TILE);
}

static double steps_of(const lam_gemm_args *args)
{
    return tiles_along(args->m) * tiles_along(args->n) * tiles_along(args->k) *
           (double)args->call.batch * (double)lam_bytes_of(lam_compute_type(&args->call)) / 4;
}

static bool is_small(const lam_gemm_args *args)
{
    const lam_cuda *cuda = args->call.ctx->cuda;
    /* With alpha on the device, cuBLAS needs two more launches. */
    const int64_t lead = args->call.device_scalars ? 4 : 1;
    return cuda->has_kernels && lam_is_within(&args->call, args->k, lead * LONGEST_SUM) &&
           lam_is_within(&args->call, lam_max(args->m, args->n), INT32_MAX) &&
           steps_of(args) <= (double)(lead * STEPS_FOR_A_MULTIPROCESSOR * cuda->multiprocessors);
}

static lam_status multiply_small(lam_gemm_args *args, lam_epilogue epilogue)
{
    const int64_t down = lam_ceil_div(args->m, LAM_SMALL_GEMM_TILE);
    const int64_t tiles = down * lam_ceil_div(args->n, LAM_SMALL_GEMM_TILE);
    const lam_small_gemm_arguments arguments = {lam_strided_of(&args->A),
                                                lam_strided_of(&args->B),
                                                lam_strided_of(&args->C),
                                                {args->A.stride, args->B.stride, args->C.stride},
                                                args->C.is_table,
                                                (int32_t)args->m,
                                                (int32_t)args->n,
                                                (int32_t)args->k,
                                                lam_divisor_of(down),
                                                lam_divisor_of(tiles),
                                                args->alpha,
                                                args->beta,
                                                epilogue};
    return lam_cuda_launch(&args->call, &lam_kernel_small_gemm, tiles * args->call.batch,
                           &arguments);
}

enum { LONG = 1 << 15 };

/* The one size that is long, where the others are thin; or NULL. */
static int64_t *long_size(lam_gemm_args *args)
{
    int64_t *const sizes[] = {&args->k, &args->m, &args->n, &args->k, &args->m};
    for (int i = 0; i < 3 && args->call.batch == 1 && !args->C.is_table; i++)
        if (!lam_is_within(&args->call, *sizes[i], LONG) && *sizes[i + 1] <= LAM_THIN &&
            *sizes[i + 2] <= LAM_THIN)
            return sizes[i];
    return NULL;
}

/* Whether the product nearly fills the tiles of cuBLAS's own kernels, which are then ahead. In half
 * they also need aligned columns. */
static bool suits_cublas(const lam_gemm_args *args, const int64_t *long_size)
{
    const lam_datatype type = args->call.element;
    const int64_t side = lam_min(args->k, lam_min(args->m, args->n));
    const bool has_long_sum = long_size == &args->k;
    if (args->n == 1)
        return has_long_sum;
    if (lam_is_narrow(&args->call))
        return !args->C.is_table &&
               (args->A.ld | args->B.ld | (has_long_sum ? 0 : args->C.ld)) % 8 == 0 &&
               side > (has_long_sum ? 4
                       : long_size  ? 16
                                    : 32);
    if (has_long_sum)
        return side >= (type == LAM_C_64F   ? 5
                        : type == LAM_R_64F ? 16
                        : type == LAM_C_32F ? 28
                                            : INT64_MAX);
    return long_size ? side > (type == LAM_R_64F ? 30 : 25) : side > 16 && (side + 15) % 16 >= 11;
}

/* As gemm_times.h counts it. It is infinite where the tall kernel would not take the product. */
static float tall_time(lam_gemm_args *args)
{
    const int64_t *size = long_size(args);
    if (!size || size == &args->k || suits_cublas(args, size))
        return INFINITY;
    const float fixed = 6500;
    const float for_element = 0.8e-3F + 0.225e-3F * (float)lam_bytes_of(args->call.element);
    return fixed + for_element * (float)*size * (float)(lam_min(args->m, args->n) + args->k);
}

/* Of these kernels, only the tall one has an epilogue. */
static bool try_staged(const lam_gemm_args *args, lam_epilogue epilogue, lam_status *status)
{
    const int thin_sizes = (args->m <= LAM_THIN) + (args->n <= LAM_THIN) + (args->k <= LAM_THIN);
    const bool fits_stage = lam_max(args->m, lam_max(args->n, args->k)) <= LAM_LARGEST_BATCHED_GEMM;
    if (!args->call.ctx->cuda->has_kernels || (thin_sizes < 2 && !fits_stage))
        return false;
    lam_gemm_args own = *args;
    lam_array *arrays[4];
    lam_detach_gemm(&own, arrays);
    int64_t *size = long_size(&own);
    lam_staged_product plan;
    if (suits_cublas(&own, size) || (lam_is_fused(epilogue) && (!size || size == &own.k)))
        return false;
    if (size)
        *status = size == &own.k ? lam_cuda_split_k_gemm(&own, 1)
                                 : lam_cuda_tall_gemm(&own, size, epilogue);
    else if (fits_stage && lam_plan_batched_gemm(&own, &plan))
        *status = lam_cuda_batched_gemm(&own.call, &plan);
    else
        return false;
    return true;
}

bool lam_try_staged_gemm(const lam_gemm_args *args, lam_status *status)
{
    return try_staged(args, (lam_epilogue){0}, status);
}

/* cuBLAS's gemm makes the whole square, as the only partial sum. */
static lam_status update_by_cublas(lam_gemm_args *args, int terms)
{
    lam_split_k_arguments sums = {.stride = 1, .used = 1};
    lam_gemm_args square = *args;
    square.alpha = lam_scalar_of(1);
    square.beta = lam_scalar_of(0);
    const size_t bytes = (size_t)(args->n * args->n * lam_bytes_of(args->call.element));
    LAM_TRY(lam_cuda_quick_workspace(&args->call, bytes, &sums.partials));
    square.C.data = sums.partials;
    square.C.ld = args->n;
    LAM_TRY(lam_gemm_by_vendor(&square.call));
    return lam_cuda_add_partials(args, &sums, terms);
}

bool lam_try_long_update(const lam_gemm_args *args, int terms, lam_status *status)
{
    /* cuBLAS gives each tile of a triangle to one block, however long its sum. */
    enum { LONGEST_FOR_ONE_BLOCK = 1 << 8 };
    const lam_call *call = &args->call;
    if (!call->ctx->cuda->has_kernels || args->n > LAM_THIN ||
        lam_is_within(call, args->k, LONGEST_FOR_ONE_BLOCK))
        return false;
    lam_gemm_args own = *args;
    lam_array *arrays[4];
    lam_detach_gemm(&own, arrays);
    /* Lamina's kernel reads one matrix once, which keeps it ahead for longer. */
    const bool is_ahead =
        args->A.data == args->B.data &&
        (call->element == LAM_C_32F || (call->element == LAM_R_64F && args->n <= LAM_MMA_TILE));
    *status = !is_ahead && args->n > 1 && long_size(&own) && suits_cublas(&own, &own.k)
                  ? update_by_cublas(&own, terms)
                  : lam_cuda_split_k_gemm(&own, terms);
    return true;
}

/* Whether a small product is done within its launch anyway, or has items that fill no tile. */
static bool suits_no_tiles(const lam_gemm_args *args)
{
    enum { SHORT_SUM = 64, FEW_STEPS = 4 };
    return args->k <= SHORT_SUM &&
           (args->call.batch > 1 ||
            steps_of(args) <= FEW_STEPS * args->call.ctx->cuda->multiprocessors);
}

static bool try_tiles(lam_gemm_args *args, lam_epilogue epilogue, lam_status *status)
{
    const float tall = tall_time(args);
    return lam_try_pingpong_gemm(args, epilogue, tall, status) ||
           lam_try_tiled_gemm(args, epilogue, tall, status);
}

bool lam_try_gemm_kernels(lam_gemm_args *args, lam_epilogue epilogue, lam_status *status)
{
    if (is_small(args)) {
        if (suits_no_tiles(args) || !try_tiles(args, epilogue, status))
            *status = multiply_small(args, epilogue);
        return true;
    }
    if (args->call.batch > 1)
        return try_staged(args, epilogue, status) || try_tiles(args, epilogue, status);
    return try_tiles(args, epilogue, status) || try_staged(args, epilogue, status);
}

static lam_status by_plan(lam_call *call)
{
    return call->device_scalars ? lam_cuda_heeding_alpha(call, lam_gemm_by_vendor)
                                : lam_cuda_planned_gemm((lam_gemm_args *)call, lam_gemm_by_vendor);
}

lam_status lam_cuda_gemm(lam_gemm_args *args)
{
    lam_status status = LAM_OK;
    if (lam_try_gemm_kernels(args, (lam_epilogue){0}, &status))
        return status;
    return lam_cuda_pads_gemm(args) ? lam_cuda_padded_gemm(args, by_plan) : by_plan(&args->call);
}

static lam_status multiply_batch(lam_gemm_args *args, lam_step by_vendor)
{
    lam_status status = LAM_OK;
    return lam_try_gemm_kernels(args, (lam_epilogue){0}, &status)
               ? status
               : lam_cuda_planned_gemm(args, by_vendor);
}

LAM_ON_CUDA(gemm_batched, multiply_batch(args, lam_gemm_batched_by_vendor))
LAM_ON_CUDA(gemm_strided_batched, multiply_batch(args, lam_gemm_strided_batched_by_vendor))

/* An Ex routine that asks for no more than a typed one does gets the same kernels. Otherwise it
 * goes by its compute type, and not by the handle's math mode. */
static lam_status multiply_ex(lam_gemm_args *args, lam_step by_vendor)
{
    /* Past these, cuBLAS gains from adding in half, and by more than the check of a table costs. */
    enum { SHORT_HALF_SUM = 24, SHORT_TABLE = 4096 };
    lam_call *call = &args->call;
    const lam_datatype type = args->A.type;
    const lam_compute compute = args->computeType;
    const bool is_typed =
        args->B.type == type && args->C.type == type &&
        (args->algo == LAM_GEMM_DEFAULT || args->algo == LAM_GEMM_DEFAULT_TENSOR_OP) &&
        ((compute == LAM_COMPUTE_16F &&
          (args->k <= SHORT_HALF_SUM || (args->C.is_table && call->batch <= SHORT_TABLE))) ||
         compute == LAM_COMPUTE_32F || compute == LAM_COMPUTE_64F);
    lam_status status = LAM_OK;
    const lam_datatype element = call->element;
    call->element = type;
    const bool is_done = is_typed && lam_try_gemm_kernels(args, (lam_epilogue){0}, &status);
    call->element = element;
    if (is_done)
        return status;
    args->computeType = lam_exact_compute(call->ctx->cuda, compute, type);
    return by_vendor(call);
}

static lam_status single_ex(lam_call *call)
{
    lam_gemm_args *args = (lam_gemm_args *)call;
    return lam_cuda_pads_gemm(args) ? lam_cuda_padded_gemm(args, lam_gemm_ex_by_vendor)
                                    : lam_gemm_ex_by_vendor(call);
}

LAM_ON_CUDA(gemm_ex, multiply_ex(args, single_ex))
LAM_ON_CUDA(gemm_batched_ex, multiply_ex(args, lam_gemm_batched_ex_by_cublas))
LAM_ON_CUDA(gemm_strided_batched_ex, multiply_ex(args, lam_gemm_strided_batched_ex_by_vendor))
