/* One round of create, use and destroy, for the tests of threads and of leaks. */
#ifndef TESTS_API_ROUNDS_H
#define TESTS_API_ROUNDS_H

#include <lamina/lamina.h>
#include <stdbool.h>

/* Uses a host table, a narrow type, results and an error. True if every answer was right. */
static inline bool use_context(lam_context *ctx, float seed)
{
    const lam_half values[] = {lam_half_from_float(seed), lam_half_from_float(2), {0}};
    lam_half *x = NULL;
    float sum = 0;
    if (lam_malloc(ctx, (void **)&x, sizeof values) != LAM_OK)
        return false;
    lam_half *table[] = {x, x + 1, x + 2};
    bool right = lam_upload(ctx, x, values, sizeof values) == LAM_OK &&
                 lam_gemm_batched(ctx, LAM_OP_N, LAM_OP_N, 1, 1, 1, 1, table, 1, table + 1, 1, 0,
                                  table + 2, 1, 1) == LAM_OK &&
                 lam_dot(ctx, 3, x, 1, x, 1, &sum) == LAM_OK && sum == 5 * seed * seed + 4 &&
                 lam_scal(ctx, 3, 1, x, 0) == LAM_ERROR_INVALID_ARGUMENT &&
                 *lam_last_error_argument() == 'i';
    return lam_free(ctx, x) == LAM_OK && right;
}

/* On the GPU, so long a sum gets a plan and a workspace. */
static inline bool multiply_deeply(lam_context *ctx, double seed)
{
    enum { DEPTH = 5000 };
    double *x = NULL;
    double found = 0;
    if (lam_malloc(ctx, (void **)&x, (DEPTH + 1) * sizeof *x) != LAM_OK)
        return false;
    const bool right = lam_memset(ctx, x, 0, DEPTH * sizeof *x) == LAM_OK &&
                       lam_upload(ctx, x + DEPTH - 1, &seed, sizeof seed) == LAM_OK &&
                       lam_dgemm(ctx, LAM_OP_N, LAM_OP_N, 1, 1, DEPTH, 1, x, 1, x, DEPTH, 0,
                                 x + DEPTH, 1) == LAM_OK &&
                       lam_download(ctx, &found, x + DEPTH, sizeof found) == LAM_OK &&
                       found == seed * seed;
    return lam_free(ctx, x) == LAM_OK && right;
}

static inline bool one_round(lam_backend backend, float seed, int uses)
{
    lam_context *ctx = NULL;
    bool right = lam_create(&ctx, backend) == LAM_OK;
    for (int i = 0; i < uses && right; i++)
        right = use_context(ctx, seed) && multiply_deeply(ctx, seed);
    lam_destroy(ctx);
    return right;
}

#endif
