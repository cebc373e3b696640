/* Lamina's tiled gemm, and the ways in which a fused product reaches the vendor. */
#include "api/exact_products.h"
#include "cuda/runtime/device.h"
#include "harness/paths.h"
#include "runtime/context.h"

static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_R_16F, LAM_R_16BF};
enum { TYPES = sizeof types / sizeof *types };

static void count_sizes(const lam_trace *trace, void *counts)
{
    static const char *const names[] = {"tiled_gemm_small", "tiled_gemm_medium",
                                        "tiled_gemm_large"};
    for (int i = 0; i < 3; i++)
        ((int *)counts)[i] += strstr(trace->path, names[i]) != NULL;
}

static int between(int least, int most, int multiple)
{
    return (least + below(most - least) + multiple - 1) / multiple * multiple;
}

static void check_shape(lam_context *ctx, lam_datatype type, batching how, int m, int n, int k,
                        int multiple)
{
    operand all[] = {some_shape(m, k, (lam_op)below(3), false),
                     some_shape(k, n, (lam_op)below(3), false), some_shape(m, n, LAM_OP_N, false)};
    for (int i = 0; i < 3; i++) {
        const int lines = all[i].stride / all[i].ld;
        all[i].ld += multiple * below(3);
        all[i].stride = all[i].ld * lines;
    }
    check_product(ctx, type, how, all[0], all[1], all[2], multiple * below(2));
}

/* On a device of a few multiprocessors, these sizes fill it with tiles of each size. */
TEST_ON_GPU(tiles_of_each_size_take_any_orientation_alignment_and_edge)
{
    enum { SHAPES = 18 };
    static const int multiples[] = {8, 2, 1};
    srand48(2);
    ctx->cuda->has_wgmma = false;
    for (int t = 0; t < TYPES; t++) {
        int counts[3] = {0};
        OK(lam_set_trace(ctx, count_sizes, counts));
        for (int shape = 0; shape < SHAPES; shape++) {
            const int size = shape / 3 % 3;
            const int multiple = size == 2 ? 8 : multiples[shape % 3];
            const bool is_deep = size == 2 && types[t] == LAM_R_64F;
            limit_multiprocessors(ctx, size ? 1 : 40);
            const int m = is_deep     ? between(497, 512, multiple)
                          : size == 2 ? between(230, 256, multiple)
                                      : between(130, 192, multiple);
            const int n = is_deep ? 64 : between(130, 256, multiple);
            const int k = is_deep ? between(720, 760, multiple)
                          : size  ? between(1, 64, multiple)
                                  : between(130, 230, multiple);
            const batching how = shape >= 9 ? FUSED : size ? WITH_GELU : ALONE;
            check_shape(ctx, types[t], how, m, n, k, multiple);
        }
        const bool has_small_tiles = format_bytes(types[t]) > 2;
        REQUIRE((counts[0] >= 4 || !has_small_tiles) && counts[1] >= 3 && counts[2] >= 2,
                "type %d: %d, %d and %d", types[t], counts[0], counts[1], counts[2]);
    }
    OK(lam_set_trace(ctx, NULL, NULL));
}

TEST_ON_GPU(tiles_take_a_short_batch_by_strides_or_by_table)
{
    srand48(4);
    for (int shape = 0; shape < 6 * TYPES; shape++) {
        const int multiple = shape / TYPES % 3 ? 8 : 1;
        limit_multiprocessors(ctx, 12);
        int counts[3] = {0};
        OK(lam_set_trace(ctx, count_sizes, counts));
        check_shape(ctx, types[shape % TYPES], shape < 3 * TYPES ? STRIDED : BY_TABLE,
                    between(65, 120, multiple), between(65, 120, multiple),
                    between(65, 120, multiple), multiple);
        REQUIRE(counts[0] + counts[1] + counts[2] == 1, "shape %d", shape);
    }
    /* Six blocks for nine tiles, so that some go on to another item. */
    int counts[3] = {0};
    limit_multiprocessors(ctx, 2);
    OK(lam_set_trace(ctx, count_sizes, counts));
    check_shape(ctx, LAM_R_64F, STRIDED, 190, 60, 8, 2);
    check_shape(ctx, LAM_R_64F, BY_TABLE, 59, 191, 13, 1);
    cr_assert_eq(counts[1], 2);
    OK(lam_set_trace(ctx, NULL, NULL));
}

TEST_ON_GPU(an_alpha_of_zero_on_the_device_keeps_tiles_from_reading_the_factors)
{
    enum { N = 200, SIZE = N * N };
    static double expected[SIZE];
    ctx->cuda->has_wgmma = false;
    double *scalars = UPLOADED(ctx, double, 0, 3, NAN, 1);
    double *A = uploaded(ctx, expected, sizeof expected);
    double *C = uploaded(ctx, expected, sizeof expected);
    OK(lam_dset(ctx, SIZE, NAN, A, 1));
    OK(lam_dset(ctx, SIZE, 2, C, 1));
    GOES_BY("tiled_gemm", lam_dgemm_dev(ctx, LAM_OP_N, LAM_OP_T, N, N, N, scalars, A, N, A, N,
                                        scalars + 1, C, N));
    OK(lam_dset(ctx, SIZE, 1, A, 1));
    GOES_BY("tiled_gemm", lam_dgemm_dev(ctx, LAM_OP_T, LAM_OP_N, N, N, N, scalars + 1, A, N, A, N,
                                        scalars + 3, C, N));
    for (int i = 0; i < SIZE; i++)
        expected[i] = 3 * N + 3 * 2;
    check_holds(ctx, "C", C, expected, sizeof expected);
    FREE_ALL(ctx, scalars, A, C);
}

/* Too long a sum for the tiles. A low limit makes a product this small worth padding. */
TEST_ON_GPU(the_vendor_takes_a_fused_product_of_any_alignment)
{
    srand48(3);
    ctx->cuda->has_wgmma = false;
    for (int shape = 0; shape < 12 * TYPES; shape++) {
        const int multiple = shape / TYPES % 3 ? 1 : 8;
        ctx->piece_limit = shape / TYPES % 2 ? 1000 : LAM_PIECE_LIMIT;
        check_shape(ctx, types[shape % TYPES], FUSED, between(9, 40, multiple),
                    between(9, 40, multiple), between(1030, 1100, multiple), multiple);
    }
}
