/* Band matrices long enough for Lamina's kernels, and for several of a solve's steps. */
#include "harness/backends.h"

#include <math.h>
#include <stdlib.h>

enum { ROWS = 1301, WIDEST = 300 };

/* The diagonal is 1 or 2, so that a solve undoes a product exactly. */
static void check_round_trip(lam_context *ctx, lam_fill fill, lam_op op, lam_diag diag, int k)
{
    static double band[ROWS][WIDEST + 2];
    double x[ROWS];
    double product[ROWS] = {0};
    for (int j = 0; j < ROWS; j++)
        x[j] = (double)(1 + lrand48() % 5);
    for (int j = 0; j < ROWS; j++) {
        for (int place = 0; place < WIDEST + 2; place++) {
            const int i = j + place - (fill == LAM_FILL_LOWER ? 0 : k);
            const bool is_unit = i == j && diag == LAM_DIAG_UNIT;
            const double value = is_unit ? 1 : (double)(1 + lrand48() % 2);
            const bool is_in_band = place <= k && i >= 0 && i < ROWS;
            band[j][place] = is_in_band && !is_unit ? value : NAN;
            if (is_in_band)
                product[op == LAM_OP_N ? i : j] += value * x[op == LAM_OP_N ? j : i];
        }
    }
    double *A = uploaded(ctx, band, sizeof band);
    double *y = uploaded(ctx, x, sizeof x);
    OK(lam_dtbmv(ctx, fill, op, diag, ROWS, k, A, WIDEST + 2, y, 1));
    check_holds(ctx, "the product", y, product, sizeof product);
    OK(lam_dtbsv(ctx, fill, op, diag, ROWS, k, A, WIDEST + 2, y, 1));
    check_holds(ctx, "the solution", y, x, sizeof x);
    FREE_ALL(ctx, A, y);
}

TEST_ON_BOTH(a_long_band_solve_undoes_a_product)
{
    static const int widths[] = {0, 1, 7, 255, WIDEST};
    srand48(1);
    for (size_t w = 0; w < sizeof widths / sizeof *widths; w++)
        for (int form = 0; form < 8; form++)
            check_round_trip(ctx, (lam_fill)(form & 1), (lam_op)(form >> 1 & 1),
                             (lam_diag)(form >> 2), widths[w]);
}
