/* The factorisations and eigenproblems on what random trials do not draw: NaN, extreme scales, and
 * failures without an info. */
#include "harness/backends.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 40, SQUARE = SIDE * SIDE };
static const lam_op N = LAM_OP_N;
static const lam_fill LOWER = LAM_FILL_LOWER;

/* tridiag(-1, 2, -1) times `scale`, with `odd` in one place of the diagonal unless it is 0. */
static double *laplacian(lam_context *ctx, double scale, double odd)
{
    double A[SIDE][SIDE] = {0};
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            A[i][j] = i == j ? 2 * scale : abs(i - j) == 1 ? -scale : 0;
    if (odd != 0)
        A[17][17] = odd;
    return uploaded(ctx, A, sizeof A);
}

static double *room(lam_context *ctx)
{
    return uploaded(ctx, (double[SQUARE]){0}, sizeof(double[SQUARE]));
}

static double element(lam_context *ctx, const double *place)
{
    double value = 0;
    OK(lam_download(ctx, &value, place, sizeof value));
    return value;
}

static void expect_fault(lam_context *ctx, lam_status status, const char *message)
{
    cr_assert_eq(lam_sync(ctx), status);
    cr_assert_str_eq(lam_last_error(), message);
    OK(lam_sync(ctx));
}

TEST_ON_BOTH(eigenproblems_report_input_that_is_not_finite)
{
    const double misfits[] = {NAN, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const lam_eig job = i / 2 ? LAM_EIG_VECTORS : LAM_EIG_VALUES;
        double *A = laplacian(ctx, 1, misfits[i % 2]);
        double *good = laplacian(ctx, 1, 0);
        double *w = room(ctx);
        double *U = room(ctx);
        double *VT = room(ctx);
        int32_t *info = UPLOADED(ctx, int32_t, 0, 0, 0);
        OK(lam_syevd(ctx, job, LOWER, SIDE, A, SIDE, w, info));
        cr_assert(isnan(element(ctx, w)) && isnan(element(ctx, w + SIDE - 1)));
        OK(lam_sygvd(ctx, job, LOWER, SIDE, A, SIDE, good, SIDE, w, info + 1));
        OK(lam_gesvd(ctx, job, SIDE - 1, SIDE, A, SIDE, w, U, SIDE, VT, SIDE, info + 2));
        HOLDS(ctx, info, int32_t, 1, 1, 1);

        OK(lam_sygvd(ctx, job, LOWER, SIDE, good, SIDE, A, SIDE, w, NULL));
        expect_fault(ctx, LAM_ERROR_NO_CONVERGENCE,
                     "lam_dsygvd: B holds NaN or an infinity, so the iteration cannot converge");
        FREE_ALL(ctx, A, good, w, U, VT, info);
    }
}

TEST_ON_BOTH(cholesky_does_not_take_nan_for_positive)
{
    double *A = laplacian(ctx, 1, NAN);
    double *B = room(ctx);
    int32_t *info = UPLOADED(ctx, int32_t, 0, 0);
    OK(lam_posv_strided_batched(ctx, LOWER, SIDE, 1, A, SIDE, 0, B, SIDE, SIDE, info, 2));
    HOLDS(ctx, info, int32_t, 18, 18);
    HOLDS(ctx, B + SIDE, double, 0, 0);
    OK(lam_memset(ctx, info, 0, sizeof *info));
    OK(lam_potrf(ctx, LAM_FILL_UPPER, SIDE, A, SIDE, info));
    HOLDS(ctx, info, int32_t, 18);
    FREE_ALL(ctx, A, B, info);
}

TEST_ON_BOTH(lu_and_qr_pass_nan_on)
{
    double *A = laplacian(ctx, 1, NAN);
    double *Q = laplacian(ctx, 1, NAN);
    double *b = room(ctx);
    double *tau = room(ctx);
    OK(lam_set(ctx, SIDE, 1, b, 1)); /* a solve may skip zeros, as Netlib's does */
    int32_t *pivots = uploaded(ctx, (int32_t[SIDE + 1]){0}, sizeof(int32_t[SIDE + 1]));
    OK(lam_getrf(ctx, SIDE, SIDE, A, SIDE, pivots, pivots + SIDE));
    OK(lam_getrs(ctx, N, SIDE, 1, A, SIDE, pivots, b, SIDE));
    cr_assert(isnan(element(ctx, b + 17)));
    OK(lam_geqrf(ctx, SIDE, SIDE, Q, SIDE, tau));
    cr_assert(isnan(element(ctx, Q + 17L * (SIDE + 1))));
    FREE_ALL(ctx, A, Q, b, tau, pivots);
}

TEST_ON_BOTH(solves_and_batches_pass_nan_on)
{
    double *A = laplacian(ctx, 1, NAN);
    double *regular = laplacian(ctx, 1, 0);
    double *B = room(ctx);
    double *x = B + 17L * (SIDE + 1);
    int32_t *info = UPLOADED(ctx, int32_t, 0);
    for (int routine = 0; routine < 4; routine++) {
        OK(lam_set(ctx, SQUARE, 1, B, 1));
        OK(lam_set(ctx, routine < 2, NAN, x, 1));
        OK(routine == 0   ? lam_getrs(ctx, N, SIDE, SIDE, regular, SIDE, NULL, B, SIDE)
           : routine == 1 ? lam_potrs(ctx, LOWER, SIDE, SIDE, regular, SIDE, B, SIDE)
           : routine == 2
               ? lam_gesv_strided_batched(ctx, SIDE, SIDE, A, SIDE, 0, B, SIDE, 0, info, 1)
               : lam_matinv_strided_batched(ctx, SIDE, A, SIDE, 0, B, SIDE, 0, info, 1));
        REQUIRE(isnan(element(ctx, x)), "routine %d loses NaN", routine);
    }
    FREE_ALL(ctx, A, regular, B, info);
}

/* The squares of these scales are out of range. */
static const double SCALES[] = {0x1p-900, 0x1p900};

static void expect_near(double found, double exact, const char *what)
{
    REQUIRE(fabs(found - exact) < 1e-12 * fabs(exact), "%s is %g, not %g", what, found, exact);
}

static void solve_at_any_scale(lam_context *ctx)
{
    const double highest = 2 + 2 * cos(M_PI / (SIDE + 1));
    for (int i = 0; i < 2; i++) {
        double *A = laplacian(ctx, SCALES[i], 0);
        double *B = laplacian(ctx, SCALES[i], 0);
        double *C = laplacian(ctx, 3, 0);
        double *w = room(ctx);
        double *U = room(ctx);
        double *VT = room(ctx);
        OK(lam_syevd(ctx, LAM_EIG_VECTORS, LOWER, SIDE, A, SIDE, w, NULL));
        expect_near(element(ctx, w + SIDE - 1), highest * SCALES[i], "an eigenvalue");
        OK(lam_copy(ctx, SQUARE, B, 1, A, 1));
        OK(lam_gesvd(ctx, LAM_EIG_VECTORS, SIDE, SIDE, A, SIDE, w, U, SIDE, VT, SIDE, NULL));
        expect_near(element(ctx, w), highest * SCALES[i], "a singular value");
        OK(lam_sygvd(ctx, LAM_EIG_VECTORS, LOWER, SIDE, C, SIDE, B, SIDE, w, NULL));
        expect_near(element(ctx, w + SIDE / 2), 3 / SCALES[i], "a generalised eigenvalue");
        FREE_ALL(ctx, A, B, C, w, U, VT);
    }
}

TEST_ON_BOTH(eigenproblems_take_any_scale)
{
    solve_at_any_scale(ctx);
}

/* Then cuSOLVER takes even a small one. */
TEST_ON_GPU(eigenproblems_take_any_scale_without_kernels)
{
    hide_kernels(ctx);
    solve_at_any_scale(ctx);
}

TEST_ON_BOTH(factorisations_take_any_scale)
{
    for (int i = 0; i < 2; i++) {
        double *LU = laplacian(ctx, SCALES[i], 0);
        double *L = laplacian(ctx, SCALES[i], 0);
        double *QR = laplacian(ctx, SCALES[i], 0);
        double *tau = room(ctx);
        const double last_pivot = SCALES[i] * (SIDE + 1) / SIDE;
        OK(lam_getrf(ctx, SIDE, SIDE, LU, SIDE, (int32_t *)tau, NULL));
        expect_near(element(ctx, LU + SQUARE - 1), last_pivot, "U's last pivot");
        OK(lam_potrf(ctx, LOWER, SIDE, L, SIDE, NULL));
        expect_near(element(ctx, L + SQUARE - 1), sqrt(last_pivot), "L's last pivot");
        OK(lam_geqrf(ctx, SIDE, SIDE, QR, SIDE, tau));
        expect_near(element(ctx, QR), -sqrt(5) * SCALES[i], "R's first pivot");
        FREE_ALL(ctx, LU, L, QR, tau);
    }
}

TEST_ON_BOTH(a_failure_without_info_names_its_item)
{
    double *A = UPLOADED(ctx, double, 2, 0, 0, 2, 1, 1, 1, 1, 0, 0, 0, 0);
    double *B = UPLOADED(ctx, double, 2, 4, 5, 6, 7, 8);
    OK(lam_gesv_strided_batched(ctx, 2, 1, A, 2, 4, B, 2, 2, NULL, 3));
    expect_fault(
        ctx, LAM_ERROR_ZERO_PIVOT,
        "lam_dgesv_strided_batched: in item 1, the pivot of row 1 of A is missing or zero");
    HOLDS(ctx, B, double, 1, 2, 5, 6, 7, 8);
    OK(lam_potrf(ctx, LOWER, 2, A + 4, 2, NULL));
    expect_fault(ctx, LAM_ERROR_ZERO_PIVOT,
                 "lam_dpotrf: the pivot of row 1 of A is missing or zero, or not positive");
    OK(lam_sygvd(ctx, LAM_EIG_VALUES, LOWER, 2, A, 2, A + 8, 2, B, NULL));
    expect_fault(ctx, LAM_ERROR_ZERO_PIVOT,
                 "lam_dsygvd: the pivot of row 0 of B is missing or zero, or not positive");
    FREE_ALL(ctx, A, B);
}
