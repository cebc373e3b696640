/* Lamina's gemm for Hopper. */
#include "api/exact_products.h"
#include "cuda/dense/pingpong_gemm.h"
#include "harness/paths.h"

#include <math.h>

static const lam_datatype types[] = {LAM_R_16F, LAM_R_64F, LAM_R_16BF};

static bool plan_for(lam_context *ctx, lam_datatype type, const operand all[3],
                     lam_pingpong_plan *plan)
{
    const lam_gemm_args args = {{.ctx = ctx, .element = type},
                                .transa = all[0].op,
                                .transb = all[1].op,
                                .m = all[2].rows,
                                .n = all[2].cols,
                                .k = all[0].cols,
                                .A = {.type = type, .ld = all[0].ld},
                                .B = {.type = type, .ld = all[1].ld},
                                .C = {.type = type, .ld = all[2].ld}};
    return isfinite(lam_plan_pingpong(&args, plan));
}

/* The factors' columns start at multiples of 16 bytes, and end anywhere. */
static void draw(operand all[3], lam_datatype type, int m, int n, int k)
{
    all[0] = some_shape(m, k, (lam_op)below(3), false);
    all[1] = some_shape(k, n, (lam_op)below(3), false);
    all[2] = some_shape(m, n, LAM_OP_N, false);
    for (int i = 0; i < 3; i++) {
        const int lines = all[i].op == LAM_OP_N ? all[i].cols : all[i].rows;
        const int multiple = i == 2 && below(3) == 0 ? 1 : 16 / (int)format_bytes(type) << below(4);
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
static void check_tilings(lam_context *ctx, bool in_double, int wanted)
{
    enum { EACH = 3, TRIES = 12, MOST_WORK = 12 << 20 };
    struct count {
        int tries, launches;
    } seen[17][3][3][3] = {0}; /* by the plan's four choices */
    int tilings = 0;
    int residents[3] = {0};
    srand48(5);
    for (int trial = 0; trial < 20000; trial++) {
        const lam_datatype type = types[in_double ? 1 : 2 * below(2)];
        operand all[3];
        lam_pingpong_plan plan;
        limit_multiprocessors(ctx, 1 + below(6));
        draw(all, type, up_to(700), up_to(700), up_to(in_double ? 300 : 900));
        const int work = all[2].rows * all[2].cols * all[0].cols;
        if (work > MOST_WORK || all[0].cols <= 64 || !plan_for(ctx, type, all, &plan))
            continue;
        struct count *counts = seen[plan.sides[0] / 16][plan.sides[1] / 64][plan.team_bits];
        struct count *count = &counts[plan.resident + 1];
        if (count->launches >= EACH || count->tries++ >= TRIES)
            continue;
        int launches = 0;
        OK(lam_set_trace(ctx, count_launches, &launches));
        check_product(ctx, type, below(3) ? FUSED : ALONE, all[0], all[1], all[2], 0);
        OK(lam_set_trace(ctx, NULL, NULL));
        tilings += launches && counts[0].launches + counts[1].launches + counts[2].launches == 0;
        count->launches += launches;
        residents[plan.resident + 1] += launches;
    }
    REQUIRE(ctx->cuda->has_wgmma
                ? tilings == wanted && residents[1] >= 2 * EACH && residents[2] >= 2 * EACH
                : tilings == 0,
            "%d tilings; %d and %d", tilings, residents[1], residents[2]);
}

TEST_ON_GPU(pingpong_takes_any_tiling_orientation_and_edge_in_half)
{
    check_tilings(ctx, false, 6);
}

TEST_ON_GPU(pingpong_takes_any_tiling_orientation_and_edge_in_double)
{
    check_tilings(ctx, true, 8);
}

TEST_ON_GPU(pingpong_takes_a_single_slab_for_many_tiles)
{
    srand48(6);
    limit_multiprocessors(ctx, 2);
    for (int trial = 0; trial < 12; trial++) {
        operand all[3];
        const lam_datatype type = types[trial % 3];
        const int sides[] = {2000 + below(900), 2 + below(100)};
        draw(all, type, sides[trial % 2], sides[1 - trial % 2],
             1 + below(LAM_LINE_BYTES / (int)format_bytes(type)));
        check_product(ctx, type, FUSED, all[0], all[1], all[2], 8);
    }
}

/* On a full device, one team's stores hold up the loads of another from its stage. The sums are
 * exact, so they equal those of any other kernel. */
TEST_ON_GPU(pingpong_refills_no_stage_that_is_still_being_read)
{
    enum { SIZE = 1 << 23, MOST_WORK = 1 << 30 };
    const bool has_wgmma = ctx->cuda->has_wgmma;
    const int trials = getenv("LAMINA_TEST_UNDER_SANITIZER") ? 2 : 300;
    double *values = malloc(SIZE * sizeof *values);
    cr_assert(values);
    srand48(8);
    for (int i = 0; i < SIZE; i++)
        values[i] = below(9) - 4;
    double *A = uploaded(ctx, values, SIZE * sizeof *values);
    double *C = uploaded(ctx, values, SIZE * sizeof *values);
    free(values);
    for (int trial = 0; trial < trials; trial++) {
        const int m = 2 * up_to(trial % 2 ? 100 : 1000);
        const int k = 2 * up_to(300);
        const int n = (int)lam_min(SIZE / lam_max(m, k), MOST_WORK / (m * k)) / 2 * 2;
        const lam_op op = (lam_op)below(2);
        double error = 0;
        for (int turn = 0; turn < 2; turn++) {
            ctx->cuda->has_wgmma = has_wgmma && !turn;
            OK(lam_dgemm(ctx, op, LAM_OP_N, m, n, k, 1, A, op ? k : m, A, k, -turn, C, m));
        }
        OK(lam_dasum(ctx, (int64_t)m * n, C, 1, &error));
        REQUIRE(error == 0, "%d by %d by %d is off by %g", m, n, k, error);
    }
    FREE_ALL(ctx, A, C);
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
        const lam_datatype type = types[below(2)];
        draw(all, type, up_to(trial % 2 ? 500 : 40000), up_to(trial % 3 ? 40000 : 500),
             up_to(4090));
        if (!plan_for(&ctx, type, all, &plan))
            continue;
        planned++;
        const int slabs = (all[0].cols * (int)format_bytes(type) - 1) / LAM_LINE_BYTES + 1;
        int bytes = LAM_FIRST_SLAB;
        int tiles[2];
        for (int i = 0; i < 2; i++) {
            bytes += LAM_LINE_BYTES * plan.sides[i] * (plan.resident == i ? slabs : plan.stages);
            tiles[i] = ((i ? all[2].cols : all[2].rows) - 1) / plan.sides[i] + 1;
        }
        REQUIRE(bytes <= cuda.shared_bytes && plan.stages >= (slabs > 1 ? 2 : 1) &&
                    plan.blocks >= 1 && plan.blocks <= cuda.multiprocessors &&
                    (plan.resident < 0 || (plan.blocks % tiles[plan.resident] == 0 &&
                                           plan.resident == (tiles[0] > tiles[1]))),
                "trial %d", trial);
    }
    cr_assert_lt(2000, planned);
}
