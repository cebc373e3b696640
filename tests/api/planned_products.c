/* Products too large for Lamina's own kernels, which cuBLASLt runs by a plan kept for each shape.
 */
#include "api/exact_products.h"

#include <string.h>

enum { SHAPES_FOR_A_TYPE = 12, MORE_SHAPES_THAN_PLANS = 700 };

static void count_plans(const lam_trace *trace, void *count)
{
    *(int *)count += strcmp(trace->path, "cublasLtMatmul") == 0;
}

/* Each shape comes aligned first, so that its plan would be wrong for what follows. */
TEST_ON_GPU(a_plan_serves_only_the_alignment_that_it_was_made_for)
{
    static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_C_32F,
                                         LAM_C_64F, LAM_R_16F, LAM_R_16BF};
    srand48(1);
    for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
        int planned = 0;
        OK(lam_set_trace(ctx, count_plans, &planned));
        for (int shape = 0; shape < SHAPES_FOR_A_TYPE; shape++) {
            const bool is_ragged = shape % 2;
            const bool is_deep = shape % 4 < 2;
            const int m = is_ragged ? 1 + below(24) : 8 << below(is_deep ? 1 : 3);
            const int n = is_ragged ? 1 + below(is_deep ? 4 : 24) : 8 << below(is_deep ? 1 : 3);
            const int k = (is_deep              ? 1600
                           : shape % 3 == ALONE ? 1032
                                                : 136) +
                          is_ragged * below(100);
            const operand A = some_shape(m, k, (lam_op)below(3), is_ragged);
            const operand B = some_shape(k, n, (lam_op)below(3), is_ragged);
            const operand C = some_shape(m, n, LAM_OP_N, is_ragged);
            for (int first = 0; first < 3; first++)
                check_product(ctx, types[t], (batching)(shape % 3), A, B, C, first);
        }
        cr_assert(planned >= SHAPES_FOR_A_TYPE, "type %d", types[t]);
        OK(lam_set_trace(ctx, NULL, NULL));
    }
}

TEST_ON_GPU(a_plan_takes_a_side_longer_than_a_grid)
{
    enum { LONG = 600000 };
    const operand small = some_shape(2, 2, LAM_OP_N, false);
    const operand wide_one = some_shape(2, LONG, LAM_OP_N, false);
    const operand tall_one = some_shape(LONG, 2, LAM_OP_N, false);
    check_product(ctx, LAM_R_32F, ALONE, small, wide_one, wide_one, 0);
    check_product(ctx, LAM_R_16F, ALONE, tall_one, small, tall_one, 0);
}

TEST_ON_GPU(plans_give_way_to_new_shapes)
{
    enum { LEAST = 1025, MOST = LEAST + MORE_SHAPES_THAN_PLANS };
    double ones[2 * MOST];
    double expected[MORE_SHAPES_THAN_PLANS][4];
    for (int i = 0; i < 2 * MOST; i++)
        ones[i] = 1;
    for (int i = 0; i < 4 * MORE_SHAPES_THAN_PLANS; i++)
        expected[i / 4][i % 4] = 2 * LEAST + 2 * (i >> 2);
    double *A = uploaded(ctx, ones, sizeof ones);
    double *C = uploaded(ctx, expected, sizeof expected);
    for (int round = 0; round < 2; round++)
        for (int64_t k = LEAST; k < MOST; k++)
            OK(lam_dgemm(ctx, LAM_OP_N, LAM_OP_N, 2, 2, k, round + 2, A, 2, A, k, -1,
                         C + 4 * (k - LEAST), 2));
    for (int i = 0; i < 4 * MORE_SHAPES_THAN_PLANS; i++)
        expected[i / 4][i % 4] *= 1.5;
    check_holds(ctx, "C", C, expected, sizeof expected);
    FREE_ALL(ctx, A, C);
}
