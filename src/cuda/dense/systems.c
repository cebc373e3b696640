/* Factorisations, solves, inverses and triangular products: by Lamina's kernels where the matrix is
 * small, and otherwise by the vendor. */
#include "cuda/dense/systems.h"

#include "cuda/dense/potrf.h"
#include "cuda/vendor/systems.h"
#include "runtime/fault_log.h"

typedef struct problem {
    const lam_kernel *kernel;
    const lam_array *A, *B, *pivots, *info, *product;
    lam_systems_arguments a;
} problem;

static problem for_lu(const lam_kernel *kernel, lam_op op, const lam_array *A, const lam_array *B,
                      const lam_array *pivots, const lam_array *info)
{
    const bool is_plain = op == LAM_OP_N;
    const bool conjugates = op == LAM_OP_C;
    const lam_exchanges exchanges = pivots && !pivots->data ? LAM_NO_EXCHANGES
                                    : is_plain              ? LAM_EXCHANGES_FIRST
                                                            : LAM_EXCHANGES_UNDONE;
    return (problem){kernel,
                     A,
                     B,
                     pivots,
                     info,
                     .a = {.triangles = {{!is_plain, conjugates, false, is_plain},
                                         {!is_plain, conjugates, true, !is_plain}},
                           .triangle_count = 2,
                           .exchanges = (int32_t)exchanges,
                           .inverts = B && B->access == LAM_OUT,
                           .alpha = lam_scalar_of(1)}};
}

static problem for_cholesky(const lam_kernel *kernel, const lam_array *A, const lam_array *B,
                            const lam_array *info)
{
    const bool is_lower = A->fill == LAM_FILL_LOWER;
    return (problem){kernel, A, B, .info = info,
                     .a = {.triangles = {{!is_lower, !is_lower, false, false},
                                         {is_lower, is_lower, true, false}},
                           .triangle_count = 2,
                           .alpha = lam_scalar_of(1)}};
}

/* On the right, the transposed triangle acts on each row. */
static problem for_triangle(lam_side side, lam_op op, const lam_array *A, const lam_array *B,
                            const lam_array *product, lam_scalar alpha)
{
    const bool is_right = side == LAM_SIDE_RIGHT;
    const bool is_transposed = (op != LAM_OP_N) != is_right;
    const bool is_upper = (A->fill == LAM_FILL_UPPER) != is_transposed;
    return (problem){
        &lam_kernel_batched_triangles, A, B, .product = product,
        .a = {.triangles = {{is_transposed, op == LAM_OP_C, is_upper, A->has_unit_diagonal}},
              .triangle_count = 1,
              .vectors_are_rows = is_right,
              .multiplies = product,
              .alpha = alpha}};
}

/* More rows in a lane cost less for each item, but take longer. */
static void share_items(const lam_call *call, lam_systems_arguments *a, int64_t element_bytes)
{
    enum { BUSY_THREADS = 128 }; /* on a multiprocessor */
    const int64_t busy = (int64_t)BUSY_THREADS * call->ctx->cuda->multiprocessors;
    const int64_t width = LAM_SOLVE_WIDTH(element_bytes);
    const bool is_wide = a->vectors >= 2 * width && call->batch * a->vectors > busy;
    a->threads = lam_divisor_of(lam_max(is_wide ? lam_ceil_div(a->vectors, width) : a->vectors, 1));
    a->lane_rows = LAM_MOST_LANE_ROWS;
    for (;; a->lane_rows /= 2) {
        const int64_t side = LAM_LANE_SIDE(a->lane_rows, element_bytes);
        const bool fits = lam_max(a->m, a->n.value) <= side;
        if (side == LAM_LARGEST_SYSTEM || (fits && call->batch * a->n.value > busy))
            break;
    }
    a->lanes = lam_divisor_of(lam_ceil_div(a->n.value, a->lane_rows));
}

static void stage_arrays(problem *p, int64_t element_bytes)
{
    lam_systems_arguments *a = &p->a;
    lam_stage *stages = a->batch.stages;
    const bool factorises = p->kernel != &lam_kernel_batched_triangles;
    a->m = (int32_t)lam_rows(p->A);
    a->n = lam_divisor_of(lam_cols(p->A));
    a->keeps_factors = p->A->access & LAM_OUT;
    if (p->B && !a->keeps_factors)
        a->vectors = (int32_t)(a->vectors_are_rows ? lam_rows(p->B) : lam_cols(p->B));
    const bool eliminates = p->kernel == &lam_kernel_batched_inverse;
    const int across = a->vectors > 2 && !eliminates && !a->vectors_are_rows && element_bytes == 4
                           ? LAM_STAGE_ODD
                           : 0;
    stages[0] = lam_stage_of(p->A, factorises ? LAM_STAGE_EACH : 0);
    if (p->B)
        stages[1] = lam_stage_of(p->B, across);
    if (eliminates)
        lam_overlay_first(&a->batch, &stages[1]);
    if (p->product)
        stages[2] = lam_stage_of(p->product, across);
    else if (a->exchanges)
        stages[2] =
            lam_stage_of(p->pivots ? p->pivots : &(lam_array){.count = a->m, .type = LAM_R_32I}, 0);
}

static bool is_small(const lam_call *call, const lam_array *A)
{
    return call->ctx->cuda->has_kernels && lam_rows(A) <= LAM_LARGEST_SYSTEM &&
           lam_cols(A) <= LAM_LARGEST_SYSTEM;
}

/* Where cuBLAS is ahead, by keeping the smallest items and large complex ones in registers. */
static bool suits_cublas(const lam_call *call, const problem *p)
{
    const int64_t n = lam_rows(p->A);
    const bool is_long =
        !lam_is_within(call, call->batch, 1 << 16); /* beside the launch of a check */
    if (p->kernel == &lam_kernel_batched_lu && !p->B)
        return (n <= 2 && (p->A->is_table || call->element == LAM_C_32F) && is_long) ||
               (call->element == LAM_C_64F && n > 16 && call->batch > 1);
    if (p->product)
        return call->element == LAM_C_64F && n > 20;
    return p->kernel == &lam_kernel_batched_triangles && p->a.inverts && n <= 3 && is_long;
}

static bool plan(const lam_call *call, problem *p)
{
    const int64_t bytes = lam_bytes_of(call->element);
    if (!is_small(call, p->A) || suits_cublas(call, p) ||
        (p->B && lam_rows(p->B) * lam_cols(p->B) * bytes > LAM_MOST_STAGE_BYTES))
        return false;
    stage_arrays(p, bytes);
    share_items(call, &p->a, bytes);
    const bool factorises = p->kernel != &lam_kernel_batched_triangles;
    const int64_t in_warp = LAM_WARP_THREADS / p->a.lanes.value;
    const lam_block_wishes wishes = {
        /* Five blocks of a solve fit in a multiprocessor. */
        .bytes = (bytes <= 8 && !factorises ? 44 : 48) << 10,
        .multiple = factorises ? in_warp * (LAM_BLOCK_THREADS / LAM_WARP_THREADS) : 1,
        .item_bytes = sizeof(int32_t)};
    return lam_lay_out_batch(call, &p->a.batch, wishes);
}

static lam_status run(lam_call *call, problem p, lam_step by_vendor)
{
    if (!plan(call, &p))
        return by_vendor(call);
    lam_systems_arguments *a = &p.a;
    a->info = p.info ? p.info->data : NULL;
    a->failure = lam_pivot_fault(call, p.A, 0, p.kernel == &lam_kernel_batched_cholesky);
    if (p.pivots)
        a->bad_pivot = (lam_fault){LAM_FAULT_ROW_EXCHANGE, p.pivots->name, .most = a->m};
    a->report = lam_reporter_of(call);
    return lam_launch_batch(call, p.kernel, &a->batch, sizeof(int32_t), a);
}

#define LU &lam_kernel_batched_lu
#define INVERSE &lam_kernel_batched_inverse
#define CHOLESKY &lam_kernel_batched_cholesky
#define GIVEN &lam_kernel_batched_triangles
#define ARG(name) &args->name
#define RUN(name, by_vendor, ...) LAM_ON_CUDA(name, run(&args->call, __VA_ARGS__, by_vendor))

static const lam_op N = LAM_OP_N;

RUN(getrf_batched, lam_getrf_batched_by_vendor, for_lu(LU, N, ARG(A), NULL, ARG(P), ARG(info)))
RUN(getrf_strided_batched, lam_getrf_by_tables, for_lu(LU, N, ARG(A), NULL, ARG(pivots), ARG(info)))
RUN(gesv_strided_batched, lam_gesv_by_tables, for_lu(LU, N, ARG(A), ARG(B), NULL, ARG(info)))
RUN(matinv_batched, lam_matinv_by_cublas, for_lu(INVERSE, N, ARG(A), ARG(Ainv), NULL, ARG(info)))
RUN(matinv_strided_batched, lam_matinv_by_tables,
    for_lu(INVERSE, N, ARG(A), ARG(Ainv), NULL, ARG(info)))
RUN(getrs, lam_getrs_by_cusolver, for_lu(GIVEN, args->op, ARG(A), ARG(B), ARG(pivots), NULL))
RUN(getrs_batched, lam_getrs_by_cublas,
    for_lu(GIVEN, args->trans, ARG(A), ARG(B), ARG(devIpiv), NULL))
RUN(getrs_strided_batched, lam_getrs_by_tables,
    for_lu(GIVEN, args->op, ARG(A), ARG(B), ARG(pivots), NULL))
RUN(getri_batched, lam_getri_by_cublas, for_lu(GIVEN, N, ARG(A), ARG(C), ARG(P), ARG(info)))

RUN(potrf, lam_potrf_of_one, for_cholesky(CHOLESKY, ARG(A), NULL, ARG(info)))
RUN(potrf_strided_batched, lam_potrf_by_tables, for_cholesky(CHOLESKY, ARG(A), NULL, ARG(info)))
RUN(posv_strided_batched, lam_posv_by_tables, for_cholesky(CHOLESKY, ARG(A), ARG(B), ARG(info)))
RUN(potrs, lam_potrs_by_cusolver, for_cholesky(GIVEN, ARG(A), ARG(B), NULL))
RUN(potrs_strided_batched, lam_potrs_by_tables, for_cholesky(GIVEN, ARG(A), ARG(B), NULL))

#define QR(args) ((problem){&lam_kernel_batched_qr, &(args)->A, .B = &(args)->tau})
RUN(geqrf, lam_geqrf_by_cusolver, QR(args))
RUN(geqrf_batched, lam_geqrf_batched_by_vendor, QR(args))

lam_status lam_cuda_getrf(lam_getrf_args *args)
{
    if (args->m != args->n)
        return lam_getrf_by_cusolver(&args->call);
    return run(&args->call, for_lu(LU, N, ARG(A), NULL, ARG(pivots), ARG(info)),
               lam_getrf_by_cusolver);
}

#define TRIANGLE(product)                                                                          \
    for_triangle(args->side, args->trans, ARG(A), ARG(B), product, args->alpha)

RUN(trsm_batched, lam_trsm_batched_by_vendor, TRIANGLE(NULL))
RUN(trsm_strided_batched, lam_trsm_by_tables, TRIANGLE(NULL))

/* A slab always fits. */
static lam_status has_no_other_way(lam_call *call)
{
    return lam_no_such_type(call);
}

static lam_status run_slabs(lam_call *call, void *state)
{
    return run(call, *(problem *)state, has_no_other_way);
}

/* The vectors are independent, so any number of them is a batch. */
static lam_status apply_to_slabs(lam_call *call, problem p, lam_step by_vendor)
{
    enum { SLAB_BYTES = 8 << 10, CACHED_BYTES = 6 << 20, FEW_ROWS = 8, FEW_VECTORS = 32 };
    int64_t *vectors = p.a.vectors_are_rows ? p.B->rows : p.B->cols;
    const int64_t rows = lam_rows(p.A);
    /* cuBLAS is slow on long arrays, but done with a short one before a block is with its slab. */
    if (!is_small(call, p.A) || suits_cublas(call, &p) ||
        (lam_is_within(call, *vectors, CACHED_BYTES / rows / lam_bytes_of(call->element)) &&
         (rows > FEW_ROWS || *vectors > FEW_VECTORS)))
        return by_vendor(call);
    return lam_for_slabs(call, vectors, lam_slab_rows(call, rows, SLAB_BYTES), run_slabs, &p);
}

LAM_ON_CUDA(trsm, apply_to_slabs(&args->call, TRIANGLE(NULL), lam_trsm_by_vendor))
LAM_ON_CUDA(trmm, apply_to_slabs(&args->call, TRIANGLE(ARG(C)), lam_trmm_by_vendor))
