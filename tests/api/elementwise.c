/* Rounding, work in place, and long arrays in the routines between products. */
#include "harness/backends.h"

#include <float.h>
#include <math.h>

/* Each lies just past a tie, where rounding by way of float would go to the even side. */
TEST_ON_BOTH(copy_ex_rounds_once)
{
    double *x = UPLOADED(ctx, double, 1 + 0x1p-11 + 0x1p-40, 1 + 0x1p-11, 1 + 0x1p-8 + 0x1p-40,
                         65520, 0x1p-25 + 0x1p-60, -0.0);
    uint16_t *y = UPLOADED(ctx, uint16_t, 1, 1, 1, 1, 1, 1);
    OK(lam_copy_ex(ctx, 6, x, LAM_R_64F, 1, y, LAM_R_16F, 1));
    HOLDS(ctx, y, uint16_t, 0x3c01, 0x3c00, 0x3c04, 0x7c00, 0x0001, 0x8000);
    OK(lam_copy_ex(ctx, 6, x, LAM_R_64F, 1, y, LAM_R_16BF, 1));
    HOLDS(ctx, y, uint16_t, 0x3f80, 0x3f80, 0x3f81, 0x4780, 0x3300, 0x8000);
    FREE_ALL(ctx, x, y);
}

TEST_ON_BOTH(every_narrow_number_survives_a_round_trip)
{
    enum { ALL = 1 << 16 };
    static uint16_t given[ALL];
    static uint16_t back[ALL];
    static float singles[ALL];
    for (int i = 0; i < ALL; i++)
        given[i] = (uint16_t)i;
    uint16_t *x = uploaded(ctx, given, sizeof given);
    uint16_t *z = uploaded(ctx, back, sizeof back);
    float *y = uploaded(ctx, singles, sizeof singles);
    for (int is_half = 0; is_half < 2; is_half++) {
        const lam_datatype type = is_half ? LAM_R_16F : LAM_R_16BF;
        const int infinity = is_half ? 0x7c00 : 0x7f80;
        OK(lam_copy_ex(ctx, ALL, x, type, 1, y, LAM_R_32F, 1));
        OK(lam_copy_ex(ctx, ALL, y, LAM_R_32F, 1, z, type, 1));
        OK(lam_download(ctx, singles, y, sizeof singles));
        OK(lam_download(ctx, back, z, sizeof back));
        for (int i = 0; i < ALL; i++) {
            const float exact = is_half ? lam_half_to_float((lam_half){given[i]})
                                        : lam_bfloat16_to_float((lam_bfloat16){given[i]});
            REQUIRE((i & 0x7fff) > infinity ? isnan(singles[i]) && (back[i] & 0x7fff) > infinity
                                            : singles[i] == exact && back[i] == i,
                    "%#x came back as %#x", i, back[i]);
        }
    }
    FREE_ALL(ctx, x, y, z);
}

TEST_ON_BOTH(vmul_and_vdiv_work_in_place)
{
    float *x = UPLOADED(ctx, float, 1, 2, 3, 4, 5);
    float *y = UPLOADED(ctx, float, 2, 2, 4, 4, 0);
    OK(lam_vmul(ctx, 4, x, 1, y, 1, x, 1));
    OK(lam_vdiv(ctx, 5, x, 1, y, 1, y, 1));
    OK(lam_vmul(ctx, 5, x, 1, x, 1, x, 1));
    HOLDS(ctx, x, float, 4, 16, 144, 256, 25);
    HOLDS(ctx, y, float, 1, 2, 3, 4, INFINITY);
    REFUSED(lam_vmul(ctx, 4, x, 1, y, 1, x + 1, 1), "z", "overlaps");
    FREE_ALL(ctx, x, y);
}

/* Of many tiles and a remainder, at every alignment. */
TEST_ON_BOTH(long_vectors_are_mapped_to_their_ends_and_no_further)
{
    enum { LENGTH = 300007, ROOM = LENGTH + 8 };
    static float values[ROOM];
    for (int i = 0; i < ROOM; i++)
        values[i] = (float)(i % 500);
    float *x = uploaded(ctx, values, sizeof values);
    float *y = uploaded(ctx, values, sizeof values);
    lam_half *h = uploaded(ctx, values, sizeof values);
    for (int first = 0; first < 5; first++) {
        OK(lam_set(ctx, ROOM, -1, y, 1));
        OK(lam_set(ctx, ROOM, 3, h + ROOM, 1));
        OK(lam_copy_ex(ctx, LENGTH, x + first, LAM_R_32F, 1, h + first, LAM_R_16F, 1));
        OK(lam_axpby(ctx, LENGTH, 2, h + ROOM, 1, 4, h + first, 1));
        OK(lam_copy_ex(ctx, LENGTH, h + first, LAM_R_16F, 1, y + first, LAM_R_32F, 1));
        OK(lam_download(ctx, values, y, sizeof values));
        for (int i = 0; i < ROOM; i++)
            REQUIRE(values[i] == (i < first || i >= first + LENGTH ? -1 : 6 + i % 500 * 4),
                    "y[%d] is %g", i, values[i]);
    }
    FREE_ALL(ctx, x, y, h);
}

/* The exponent's rounding error grows with it, and becomes the result's relative one. */
TEST_ON_BOTH(gelu_is_accurate_from_its_vanishing_tail_to_infinity)
{
    enum { STEPS = 6000, COUNT = STEPS + 4 };
    static double x[COUNT] = {[STEPS] = INFINITY, 1e30, -1e30, NAN};
    static double found[COUNT];
    for (int i = 0; i < STEPS; i++)
        x[i] = (float)(i * 50.0 / STEPS - 25);
    for (int is_double = 0; is_double < 2; is_double++) {
        double *C = uploaded(ctx, x, sizeof x);
        float *single = uploaded(ctx, x, sizeof x);
#define ACTIVATED(C) LAM_OP_N, LAM_OP_N, COUNT, 1, 0, 1, C, COUNT, C, 1, 1, C, COUNT, NULL
        OK(lam_copy_ex(ctx, COUNT, C, LAM_R_64F, 1, single, LAM_R_32F, 1));
        OK(lam_dgemm_fused(ctx, ACTIVATED(C), LAM_ACTIVATION_GELU));
        OK(lam_sgemm_fused(ctx, ACTIVATED(single), LAM_ACTIVATION_GELU));
        if (!is_double)
            OK(lam_copy_ex(ctx, COUNT, single, LAM_R_32F, 1, C, LAM_R_64F, 1));
        OK(lam_download(ctx, found, C, sizeof found));
        const long double epsilon = is_double ? DBL_EPSILON : FLT_EPSILON;
        const long double negligible = is_double ? 1e-290L : 1e-33L;
        for (int i = 0; i < STEPS; i++) {
            const long double u = sqrtl(8 / M_PIl) * x[i] * (1 + 0.044715L * x[i] * x[i]);
            const long double exact = x[i] / (1 + expl(-u));
            REQUIRE(fabsl(found[i] - exact) <=
                        (4 + 2 * fmaxl(-u, 0)) * epsilon * fabsl(exact) + negligible,
                    "gelu(%g) is %.17g, not %.17Lg", x[i], found[i], exact);
        }
        cr_assert(found[STEPS] == INFINITY && (float)found[STEPS + 1] == 1e30F &&
                  found[STEPS + 2] == 0 && isnan(found[STEPS + 3]));
        FREE_ALL(ctx, C, single);
    }
}
