/* Lamina's half gemm for Hopper. */
#include "api/exact_products.h"
#include "cuda/dense/pingpong_gemm.h"
#include "harness/paths.h"

#include <math.h>

static bool plan_for(lam_context *ctx, const operand all[3], lam_pingpong_plan *plan)
{
    const lam_gemm_args args = {{.ctx = ctx},      .transa = all[0].op, .transb = all[1].op,
                                .m = all[2].rows,  .n = all[2].cols,    .k = all[0].cols,
                                .A.ld = all[0].ld, .B.ld = all[1].ld,   .C.ld = all[2].ld};
    return lam_plan_pingpong(&args, (lam_epilogue){0}, plan);
}

/* The factors' columns start at multiples of 16 bytes, and end anywhere. */
static void draw(operand all[3], int m, int n, int k)
{
    all[0] = some_shape(m, k, (lam_op)below(3), false);
    all[1] = some_shape(k, n, (lam_op)below(3), false);
    all[2] = some_shape(m, n, LAM_OP_N, false);
    for (int i = 0; i < 3; i++) {
        const int lines = all[i].op == LAM_OP_N ? all[i].cols : all[i].rows;
        const int multiple = i == 2 && below(3) == 0 ? 1 : 8 << below(4);
        all[i].ld = (all[i].ld + multiple - 1) / multiple * multiple;
        all[i].stride = all[i].ld * lines;
    }
}

static void count_launches(const lam_trace *trace, void *count)
{
    *(int *)count += strstr(trace->path, "pingpong_gemm") != NULL;
}

static int up_to(int most)
{
    const int size = 2 + (int)(most * pow(drand48(), 2));
    return below(2) ? size : (size + 7) / 8 * 8;
}

/* On a device of a few multiprocessors, blocks go round their rings several times. */
TEST_ON_GPU(pingpong_takes_any_tiling_orientation_and_edge)
{
    enum { TILINGS = 6, EACH = 3, MOST_WORK = 12 << 20 };
    int seen[5][3][3][3] = {0}; /* by the plan's four choices */
    int tilings = 0;
    int residents[3] = {0};
    srand48(5);
    for (int trial = 0; trial < 20000; trial++) {
        operand all[3];
        lam_pingpong_plan plan;
        limit_multiprocessors(ctx, 1 + below(6));
        draw(all, up_to(700), up_to(700), up_to(900));
        const int work = all[2].rows * all[2].cols * all[0].cols;
        if (work > MOST_WORK || all[0].cols <= 64 || !plan_for(ctx, all, &plan))
            continue;
        int *counts = seen[plan.boxes[0]][plan.boxes[1]][plan.team_bits];
        tilings += counts[0] + counts[1] + counts[2] == 0;
        if (counts[plan.resident + 1]++ >= EACH)
            continue;
        residents[plan.resident + 1]++;
        int launches = 0;
        OK(lam_set_trace(ctx, count_launches, &launches));
        check_product(ctx, below(2) ? LAM_R_16F : LAM_R_16BF, below(3) ? FUSED : ALONE, all[0],
                      all[1], all[2], 0);
        OK(lam_set_trace(ctx, NULL, NULL));
        REQUIRE(launches == ctx->cuda->has_wgmma, "trial %d", trial);
    }
    REQUIRE(tilings == TILINGS && residents[1] >= 2 * EACH && residents[2] >= 2 * EACH,
            "%d tilings; %d and %d", tilings, residents[1], residents[2]);
}

TEST_ON_GPU(pingpong_takes_a_single_slab_for_many_tiles)
{
    srand48(6);
    limit_multiprocessors(ctx, 2);
    for (int trial = 0; trial < 8; trial++) {
        operand all[3];
        const int sides[] = {2000 + below(900), 2 + below(100)};
        draw(all, sides[trial % 2], sides[1 - trial % 2], 1 + below(64));
        check_product(ctx, trial % 4 / 2 ? LAM_R_16F : LAM_R_16BF, FUSED, all[0], all[1], all[2],
                      8);
    }
}

TEST_ON_GPU(an_alpha_of_zero_on_the_device_keeps_pingpong_from_reading_the_factors)
{
    enum { N = 504, SIZE = N * N };
    static lam_half expected[SIZE];
    const char *step = ctx->cuda->has_wgmma ? "pingpong_gemm" : "tiled_gemm";
    float *scalars = UPLOADED(ctx, float, 0, 3, 1);
    lam_half *A = uploaded(ctx, expected, sizeof expected);
    lam_half *C = uploaded(ctx, expected, sizeof expected);
    limit_multiprocessors(ctx, 9);
    OK(lam_hset(ctx, SIZE, NAN, A, 1));
    OK(lam_hset(ctx, SIZE, 2, C, 1));
    for (int beta = 1; beta <= 2; beta++)
        GOES_BY(step, lam_hgemm_dev(ctx, LAM_OP_N, LAM_OP_T, N, N, 128, scalars, A, N, A, N,
                                    scalars + beta, C, N));
    OK(lam_hset(ctx, SIZE, 1, A, 1));
    GOES_BY(step, lam_hgemm_dev(ctx, LAM_OP_T, LAM_OP_N, N, N, 128, scalars + 1, A, N, A, N,
                                scalars + 2, C, N));
    for (int i = 0; i < SIZE; i++)
        encode(LAM_R_16F, &expected[i], 3 * 128 + 3 * 2);
    check_holds(ctx, "C", C, expected, sizeof expected);
    FREE_ALL(ctx, scalars, A, C);
}

/* It needs no device, only its sizes. */
Test(pingpong, a_plan_fits_shared_memory_and_keeps_each_block_to_its_resident_factor)
{
    lam_cuda cuda = {.shared_bytes = 227 << 10};
    lam_context ctx = {.cuda = &cuda};
    int planned = 0;
    srand48(7);
    for (int trial = 0; trial < 20000; trial++) {
        operand all[3];
        lam_pingpong_plan plan;
        cuda.multiprocessors = 1 + below(150);
        draw(all, up_to(trial % 2 ? 500 : 40000), up_to(trial % 3 ? 40000 : 500), up_to(4090));
        if (!plan_for(&ctx, all, &plan))
            continue;
        planned++;
        const int slabs = (all[0].cols + LAM_BOX_SIDE - 1) / LAM_BOX_SIDE;
        int bytes = LAM_FIRST_BOX;
        int tiles[2];
        for (int i = 0; i < 2; i++) {
            bytes += LAM_BOX_BYTES * plan.boxes[i] * (plan.resident == i ? slabs : plan.stages);
            tiles[i] = ((i ? all[2].cols : all[2].rows) - 1) / (LAM_BOX_SIDE * plan.boxes[i]) + 1;
        }
        REQUIRE(bytes <= cuda.shared_bytes && plan.stages >= (slabs > 1 ? 2 : 1) &&
                    plan.blocks >= 1 && plan.blocks <= cuda.multiprocessors &&
                    (plan.resident < 0 || (plan.blocks % tiles[plan.resident] == 0 &&
                                           plan.resident == (tiles[0] > tiles[1]))),
                "trial %d", trial);
    }
    cr_assert_lt(2000, planned);
}
