/* The routines that the elementwise kernel serves, and its tiling. */
#include "cuda/dense/elementwise.h"

#include "cuda/dense/batched_gemm.h"

static bool is_contiguous(lam_strided M, int64_t rows)
{
    return !M.data || (M.row_stride == 1 && M.col_stride == rows);
}

static bool is_aligned(lam_strided M, int64_t cols, int64_t width, int64_t bytes)
{
    return !M.data || (M.row_stride == 1 && (uintptr_t)M.data % (uintptr_t)(width * bytes) == 0 &&
                       (cols == 1 || M.col_stride % width == 0));
}

static bool is_transposed(lam_strided M)
{
    return M.data && M.row_stride != 1;
}

lam_status lam_cuda_elementwise(lam_call *call, lam_elementwise_task t)
{
    /* A tile this high reads whole sectors of a transposed matrix, even in half. */
    enum { TRANSPOSED_ROW_BITS = 4 };
    if (is_contiguous(t.z, t.rows) && is_contiguous(t.x, t.rows) && is_contiguous(t.y, t.rows)) {
        t.rows *= t.cols;
        t.cols = 1;
    }
    const int64_t bytes = lam_bytes_of(call->element);
    const int64_t x_bytes = lam_bytes_of((lam_datatype)t.x_type);
    int64_t width = LAM_MAP_BYTES / lam_max(bytes, x_bytes);
    if ((t.cols > 1 && t.rows % width) || !is_aligned(t.z, t.cols, width, bytes) ||
        !is_aligned(t.x, t.cols, width, x_bytes) || !is_aligned(t.y, t.cols, width, bytes))
        width = 1;

    lam_elementwise_arguments a = {t, .width = (int32_t)width};
    const int64_t packs = t.rows / width;
    const int64_t most_down =
        t.cols == 1 ? LAM_BLOCK_THREADS
        : is_transposed(t.x) || is_transposed(t.y)
            ? lam_min(packs, lam_max(1 << TRANSPOSED_ROW_BITS, LAM_BLOCK_THREADS / t.cols))
            : lam_min(packs, LAM_BLOCK_THREADS);
    while (1 << a.row_bits < most_down)
        a.row_bits++;
    a.tile_rows = a.width << a.row_bits;
    a.tile_cols = LAM_BLOCK_THREADS >> a.row_bits;
    if (t.cols <= a.tile_cols) {
        a.row_step = a.tile_rows;
        a.tile_rows *= LAM_MAP_STEPS;
    } else {
        a.col_step = a.tile_cols;
        a.tile_cols *= LAM_MAP_STEPS;
    }
    const int64_t tiles_down = lam_ceil_div(packs * width, a.tile_rows);
    const int64_t tiles = tiles_down * lam_ceil_div(t.cols, a.tile_cols);
    a.tiles_down = (uint32_t)tiles_down;
    a.tiles = (uint32_t)tiles;
    return lam_cuda_launch(call, &lam_kernel_elementwise, tiles + (t.rows % width != 0), &a);
}

static lam_strided column_of(const lam_array *vector)
{
    return vector && vector->data ? lam_strided_vector(vector) : (lam_strided){0};
}

static lam_status map_vectors(lam_call *call, lam_map map, const lam_array *z, const lam_array *x,
                              const lam_array *y, lam_scalar alpha, lam_scalar beta)
{
    return lam_cuda_elementwise(
        call, (lam_elementwise_task){map, lam_rows(z), 1, column_of(z), column_of(x), column_of(y),
                                     (int32_t)(x ? x : z)->type, alpha, .beta = beta});
}

#define ONE lam_scalar_of(1)

LAM_ON_CUDA(set, map_vectors(&args->call, LAM_MAP_SET, &args->x, NULL, NULL, args->alpha, ONE))
LAM_ON_CUDA(axpby, map_vectors(&args->call, LAM_MAP_AXPBY, &args->y, &args->x, &args->y,
                               args->alpha, args->beta))
LAM_ON_CUDA(vmul,
            map_vectors(&args->call, LAM_MAP_MULTIPLY, &args->z, &args->x, &args->y, ONE, ONE))
LAM_ON_CUDA(vdiv, map_vectors(&args->call, LAM_MAP_DIVIDE, &args->z, &args->x, &args->y, ONE, ONE))

/* cuBLAS is slower to launch, and in half reaches half the copy rate. */
static bool suits_cublas(const lam_call *call, int64_t elements)
{
    enum { SHORT = 1 << 16 };
    return (elements > SHORT && !lam_is_narrow(call)) || !call->ctx->cuda->has_kernels;
}

/* cuBLAS would read x even if an alpha on the device is zero. */
lam_status lam_cuda_axpy(lam_axpy_args *args)
{
    lam_call *call = &args->call;
    if (!call->device_scalars && suits_cublas(call, args->n))
        return lam_axpy_by_vendor(call);
    return map_vectors(call, LAM_MAP_AXPBY, &args->y, &args->x, &args->y, args->alpha, ONE);
}

LAM_ON_CUDA(scal, suits_cublas(&args->call, args->n)
                      ? lam_scal_by_vendor(&args->call)
                      : map_vectors(&args->call, LAM_MAP_SCALE, &args->x, &args->x, NULL,
                                    args->alpha, ONE))
LAM_ON_CUDA(copy,
            suits_cublas(&args->call, args->n)
                ? lam_copy_by_vendor(&args->call)
                : map_vectors(&args->call, LAM_MAP_CONVERT, &args->y, &args->x, NULL, ONE, ONE))

lam_status lam_cuda_copy_ex(lam_copy_args *args)
{
    if (args->x.type == args->y.type)
        return lam_copy_ex_by_vendor(&args->call);
    lam_call in_type_of_y = args->call;
    in_type_of_y.element = args->y.type;
    return map_vectors(&in_type_of_y, LAM_MAP_CONVERT, &args->y, &args->x, NULL, ONE, ONE);
}

static lam_status transpose_by_tiles(lam_call *call, lam_elementwise_task task)
{
    const int64_t tiles_down = lam_ceil_div(task.rows, LAM_TRANSPOSE_TILE);
    const lam_elementwise_arguments a = {task, .tiles_down = (uint32_t)tiles_down};
    return lam_cuda_launch(call, &lam_kernel_tiled_geam,
                           tiles_down * lam_ceil_div(task.cols, LAM_TRANSPOSE_TILE), &a);
}

lam_status lam_cuda_geam(lam_geam_args *args)
{
    enum { SHORT = 1 << 18, CACHED_BYTES = 12 << 20 };
    lam_call *call = &args->call;
    const bool is_short = lam_is_within(call, args->m * args->n, SHORT);
    const bool is_thin = lam_min(args->m, args->n) <= LAM_THIN;
    const bool transposes =
        is_transposed(lam_strided_of(&args->A)) || is_transposed(lam_strided_of(&args->B));
    /* cuBLAS transposes a thin matrix fast for as long as it stays in the cache. */
    const bool is_cached = transposes && lam_is_within(call, args->m * args->n,
                                                       CACHED_BYTES / lam_bytes_of(call->element));
    if (!lam_is_narrow(call) &&
        (!call->ctx->cuda->has_kernels || !(is_short || (is_thin && !is_cached))))
        return lam_geam_by_vendor(call);
    if (is_thin && !is_short && (transposes || (args->m > LAM_THIN && lam_is_narrow(call))))
        return lam_cuda_tall_geam(args);
    const lam_elementwise_task task = {LAM_MAP_AXPBY,
                                       args->m,
                                       args->n,
                                       lam_strided_of(&args->C),
                                       lam_strided_of(&args->A),
                                       lam_strided_of(&args->B),
                                       (int32_t)args->A.type,
                                       args->alpha,
                                       .beta = args->beta};
    return transposes && !is_short ? transpose_by_tiles(call, task)
                                   : lam_cuda_elementwise(call, task);
}
