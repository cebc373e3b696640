/* Which kernel serves a dense call on the GPU, on both sides of each class's edge. */
#include "harness/paths.h"
#include "cuda/runtime/device.h"
#include "runtime/context.h"

enum { BYTES = 128 << 20, ITEMS = 3000, LONG = 40000, UNCACHED = 120000 };
static const lam_op N = LAM_OP_N;
static const lam_op T = LAM_OP_T;
static const lam_fill LOWER = LAM_FILL_LOWER;

static void *zeros(lam_context *ctx)
{
    void *array = NULL;
    OK(lam_malloc(ctx, &array, BYTES));
    OK(lam_memset(ctx, array, 0, BYTES));
    OK(lam_set_trace(ctx, keep_path, NULL));
    return array;
}

TEST_ON_GPU(batches_of_systems_have_kernels_up_to_32_rows)
{
    double *A = zeros(ctx);
    double *B = zeros(ctx);
    int32_t *info = zeros(ctx);
    for (int64_t n = 31; n <= 33; n++) {
        const bool is_own = n <= 32;
        const int64_t size = n * n;
        GOES_BY(is_own ? "batched_lu" : "getrfBatched",
                lam_getrf_strided_batched(ctx, n, A, n, size, info + 9, info, 9));
        GOES_BY(is_own ? "batched_triangles" : "getrsBatched",
                lam_getrs_strided_batched(ctx, T, n, 2, A, n, size, NULL, B, n, size, 9));
        GOES_BY(is_own ? "batched_lu" : "getrsBatched",
                lam_gesv_strided_batched(ctx, n, n, A, n, size, B, n, size, info, 9));
        GOES_BY(is_own ? "batched_inverse" : "getriBatched",
                lam_matinv_strided_batched(ctx, n, A, n, size, B, n, size, info, 9));
        GOES_BY(is_own ? "batched_cholesky" : "potrfBatched",
                lam_posv_strided_batched(ctx, LOWER, n, 1, A, n, size, B, n, n, info, 9));
        GOES_BY(is_own ? "batched_qr" : "geqrfBatched",
                lam_dgeqrf_batched(ctx, n, n, (double *[]){A, A + size}, n, (double *[]){B, B + n},
                                   &(int32_t){0}, 2));
        GOES_BY(is_own ? "batched_cholesky" : "kernel_potrf", lam_potrf(ctx, LOWER, n, A, n, info));
    }
    FREE_ALL(ctx, A, B, info);
}

TEST_ON_GPU(batches_of_products_have_kernels_up_to_48_rows)
{
    void *A = zeros(ctx);
    void *C = zeros(ctx);
    for (int64_t n = 16; n <= 49; n++) {
        const char *step = n <= 48 ? "batched_gemm" : "cublas";
        const bool fills_a_tile = (n >= 28 && n <= 32) || n >= 44;
#define PRODUCT N, T, n, n, n, 1, A, n, n *n, A, n, n *n, 0, C, n, n *n, ITEMS
        GOES_BY(fills_a_tile ? "cublas" : step, lam_sgemm_strided_batched(ctx, PRODUCT));
        GOES_BY(n > 32 && n % 8 == 0 ? "cublas" : step, lam_bgemm_strided_batched(ctx, PRODUCT));
        GOES_BY(fills_a_tile ? "cublas" : step,
                lam_gemm_strided_batched_ex(ctx, N, T, n, n, n, 1, A, LAM_R_32F, n, n * n, A,
                                            LAM_R_32F, n, n * n, 0, C, LAM_R_32F, n, n * n, ITEMS,
                                            LAM_COMPUTE_32F, LAM_GEMM_DEFAULT));
        GOES_BY(step, lam_dgemv_strided_batched(ctx, T, n, n, 1, A, n, n * n, A, 1, n, 0, C, 1, n,
                                                ITEMS));
    }
    FREE_ALL(ctx, A, C);
}

TEST_ON_GPU(tall_matrices_have_kernels_up_to_32_columns)
{
    double *A = zeros(ctx);
    double *C = zeros(ctx);
    const lam_diag UNIT = LAM_DIAG_UNIT;
    ctx->cuda->has_wgmma = false;
    for (int64_t n = 15; n <= 33; n++) {
        const int64_t rows = n <= 30 ? UNCACHED : LONG;
        const char *tall_step = n <= 30 ? "batched_gemm" : "tiled_gemm";
#define UP_TO_32(step, call) GOES_BY(n <= 32 ? step : "cublas", call)
        GOES_BY(tall_step, lam_gemm(ctx, N, N, rows, n, n, 1, A, rows, A, n, 0, C, rows));
        GOES_BY(tall_step, lam_gemm(ctx, N, N, n, rows, n, 1, A, n, A, n, 0, C, n));
        GOES_BY(n <= 15 ? "split_k_gemm" : "cublas",
                lam_gemm(ctx, T, N, n, n, LONG, 1, A, LONG, A, LONG, 0, C, n));
        UP_TO_32("split_k_gemm",
                 lam_ssyrk(ctx, LOWER, T, n, LONG, 1, (float *)A, LONG, 0, (float *)C, n));
        GOES_BY(n <= 16 ? "split_k_gemm" : "cublas",
                lam_syrk(ctx, LOWER, T, n, LONG, 1, A, LONG, 0, C, n));
        GOES_BY(n <= 15   ? "split_k_gemm"
                : n <= 32 ? "cublasDgemm"
                          : "cublasDsyr2k",
                lam_syr2k(ctx, LOWER, T, n, LONG, 1, A, LONG, A + 1, LONG, 0, C, n));
        UP_TO_32("batched_gemm", lam_gemv(ctx, N, LONG, n, 1, A, LONG, A, 1, 0, C, 1));
        UP_TO_32("batched_triangles",
                 lam_trsm(ctx, LAM_SIDE_RIGHT, LOWER, N, UNIT, UNCACHED, n, 1, A, n, C, UNCACHED));
        UP_TO_32("batched_triangles",
                 lam_trmm(ctx, LAM_SIDE_LEFT, LOWER, N, UNIT, n, UNCACHED, 1, A, n, C, n, C, n));
        GOES_BY(n <= 30 ? "tall_gemm_fused" : "tiled_gemm",
                lam_gemm_fused(ctx, N, N, rows, n, n, 1, A, rows, A, n, 0, C, rows, A,
                               LAM_ACTIVATION_RELU));
        UP_TO_32("batched_geam",
                 lam_geam(ctx, T, N, UNCACHED, n, 1, A, n, 0, C, UNCACHED, C, UNCACHED));
    }
    FREE_ALL(ctx, A, C);
}

TEST_ON_GPU(tiles_take_middling_products_and_save_a_second_pass)
{
    void *A = zeros(ctx);
    void *C = zeros(ctx);
    const lam_activation GELU = LAM_ACTIVATION_GELU;
#define SIZES(m, n, k) ctx, N, N, m, n, k, 1, A, m, A, k, 0, C, m
    const char *aligned = ctx->cuda->has_wgmma ? "pingpong_gemm" : "tiled_gemm";
    GOES_BY("small_gemm", lam_dgemm(SIZES(48, 48, 48)));
    GOES_BY("tiled_gemm", lam_dgemm(SIZES(255, 255, 255)));
    GOES_BY(aligned, lam_dgemm(SIZES(512, 512, 256)));
    GOES_BY(aligned, lam_hgemm(SIZES(512, 512, 256)));
    GOES_BY("cublas", lam_dgemm(SIZES(2048, 2048, 1024)));
    GOES_BY("cublas", lam_dgemm(SIZES(256, 1, 256)));
    GOES_BY("tiled_gemm", lam_hgemm(SIZES(21, LONG, 23)));
    GOES_BY("cublas", lam_zgemm(SIZES(256, 256, 256)));
    GOES_BY(aligned, lam_dgemm_fused(SIZES(128, LONG, 64), A, GELU));
    GOES_BY("tiled_gemm", lam_sgemm_fused(SIZES(128, LONG, 64), A, GELU));
    GOES_BY("tiled_gemm", lam_hgemm_fused(SIZES(127, LONG, 63), A, GELU));
    GOES_BY("elementwise", lam_dgemm_fused(SIZES(1024, 1024, 4100), A, GELU));
    GOES_BY("copy_columns", lam_hgemm_fused(SIZES(2047, 2047, 2047), A, GELU));
    cr_assert(strstr(path, "cublasLtMatmul") && !strstr(path, "elementwise"), "%s", path);
    FREE_ALL(ctx, A, C);
}

TEST_ON_GPU(one_block_takes_a_cholesky_factorisation_up_to_128_rows)
{
    double *A = zeros(ctx);
    int32_t *info = zeros(ctx);
    GOES_BY("kernel_potrf", lam_potrf(ctx, LOWER, 128, A, 128, info));
    GOES_BY("cusolverDnDpotrf", lam_potrf(ctx, LOWER, 129, A, 129, info));
    FREE_ALL(ctx, A, info);
}

TEST_ON_GPU(the_host_takes_small_eigenproblems)
{
    void *A = zeros(ctx);
    double *w = zeros(ctx);
    GOES_BY("lam_host_d_syevd", lam_dsyevd(ctx, LAM_EIG_VALUES, LOWER, 64, A, 64, w, NULL));
    GOES_BY("cusolverDnDsyevd", lam_dsyevd(ctx, LAM_EIG_VALUES, LOWER, 65, A, 65, w, NULL));
    GOES_BY("lam_host_z_", lam_zheevd(ctx, LAM_EIG_VALUES, LOWER, 40, A, 40, w, NULL));
    GOES_BY("cusolverDnZheevd", lam_zheevd(ctx, LAM_EIG_VALUES, LOWER, 41, A, 41, w, NULL));
    FREE_ALL(ctx, A, w);
}

TEST_ON_GPU(large_triangles_and_odd_half_products_have_kernels)
{
    void *A = zeros(ctx);
    void *C = zeros(ctx);
    GOES_BY("cublas", lam_dtpmv(ctx, LOWER, N, LAM_DIAG_UNIT, 128, A, C, 1));
    GOES_BY("triangle_mv", lam_dtpmv(ctx, LOWER, N, LAM_DIAG_UNIT, 129, A, C, 1));
    GOES_BY("triangle_mv", lam_zhpmv(ctx, LOWER, 701, 1, A, A, 1, 0, C, 1));
    GOES_BY("elementwise", lam_hgeam(ctx, T, N, 512, 512, 1, A, 512, 0, C, 512, C, 512));
    GOES_BY("tiled_geam", lam_hgeam(ctx, T, N, 513, 512, 1, A, 512, 0, C, 513, C, 513));
    GOES_BY("copy_columns",
            lam_hgemm(ctx, N, N, 2047, 2047, 2047, 1, A, 2047, A, 2047, 0, C, 2047));
    /* The number of columns needs no padding. */
    OK(lam_hgemm(ctx, N, N, 2040, 2047, 2040, 1, A, 2048, A, 2048, 0, C, 2048));
    cr_assert(!strstr(path, "copy_columns"));
    FREE_ALL(ctx, A, C);
}
