/* Batches of small systems on what random trials do not draw: ties, extreme scales and NaN. */
#include "harness/backends.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST = 32, ITEMS = 3 };
static const lam_op N = LAM_OP_N;

/* LAPACK's getf2. Its arithmetic is exact while the pivots are powers of two. */
static void factor(int n, double *A, int32_t *pivots)
{
    for (int k = 0; k < n; k++) {
        int largest = k;
        for (int i = k; i < n; i++)
            largest = fabs(A[i + k * n]) > fabs(A[largest + k * n]) ? i : largest;
        pivots[k] = largest + 1;
        for (int j = 0; j < n; j++) {
            const double held = A[k + j * n];
            A[k + j * n] = A[largest + j * n];
            A[largest + j * n] = held;
        }
        for (int i = k + 1; i < n && A[k + k * n] != 0; i++) {
            A[i + k * n] /= A[k + k * n];
            for (int j = k + 1; j < n; j++)
                A[i + j * n] -= A[i + k * n] * A[k + j * n];
        }
    }
}

/* Each row is an edge of a graph. Elimination keeps every entry at -1, 0 or 1, so most steps tie,
 * and the last is singular. */
TEST_ON_BOTH(of_equal_pivots_the_first_is_taken)
{
    srand48(1);
    for (int n = 2; n <= LARGEST; n++) {
        double A[ITEMS * LARGEST * LARGEST] = {0};
        int32_t pivots[ITEMS * LARGEST + ITEMS] = {0};
        for (int row = 0; row < ITEMS * n; row++) {
            double *first = &A[row / n * n * n + row % n];
            first[lrand48() % n * n] += 1;
            first[lrand48() % n * n] -= 1;
        }
        double *given = uploaded(ctx, A, sizeof A);
        int32_t *found = uploaded(ctx, pivots, sizeof pivots);
        int32_t *info = &pivots[(size_t)ITEMS * n];
        OK(lam_getrf_strided_batched(ctx, n, given, n, (int64_t)n * n, found,
                                     found + (info - pivots), ITEMS));
        for (int64_t item = 0; item < ITEMS; item++) {
            factor(n, &A[item * n * n], &pivots[item * n]);
            for (int k = n; k > 0; k--)
                info[item] = A[item * n * n + (k - 1L) * (n + 1)] == 0 ? k : info[item];
        }
        check_holds(ctx, "pivots and info", found, pivots, sizeof pivots);
        FREE_ALL(ctx, given, found);
    }
}

TEST_ON_BOTH(a_pivot_wins_by_its_last_bit)
{
    double *A = UPLOADED(ctx, double, 1, -1 - 0x1p-52, 1, 0, 1, 0, 0, 0, 1);
    int32_t *pivots = UPLOADED(ctx, int32_t, 0, 0, 0);
    OK(lam_getrf_strided_batched(ctx, 3, A, 3, 9, pivots, NULL, 1));
    HOLDS(ctx, pivots, int32_t, 2);
    FREE_ALL(ctx, A, pivots);
}

TEST_ON_BOTH(a_bad_item_spoils_no_other)
{
    const double t = 0x1p-1040;
    double *A = UPLOADED(ctx, double, NAN, 1, 1, 1, t, 2 * t, 5 * t, 2 * t, 1, 2, 2, 4, 0, 2, 4, 0);
    double *B = UPLOADED(ctx, double, 1, 1, 11 * t, 6 * t, 7, 8, 4, 6);
    int32_t *info = UPLOADED(ctx, int32_t, 9, 9, 9, 9);
    OK(lam_gesv_strided_batched(ctx, 2, 1, A, 2, 4, B, 2, 2, info, 4));
    HOLDS(ctx, info + 1, int32_t, 0, 2, 0);
    HOLDS(ctx, B + 2, double, 1, 2, 7, 8, 3, 1);

    int32_t *pivots = UPLOADED(ctx, int32_t, 1, 2, 1, 1);
    const lam_status status = lam_getrs_strided_batched(ctx, N, 2, 1, A, 2, 4, pivots, B, 2, 2, 2);
    REFUSED(status == LAM_OK ? lam_sync(ctx) : status, "pivots", "pivots[3] is 1");
    FREE_ALL(ctx, A, B, info, pivots);
}

/* The squares of these scales are out of range. */
TEST_ON_BOTH(qr_takes_any_scale)
{
    const float scales[] = {0x1p-100F, 0x1p100F, 1};
    for (int i = 0; i < 9; i++) {
        const float s = scales[i % 3];
        const float t = scales[i / 3];
        float *A = UPLOADED(ctx, float, 3 * s, 4 * s, 0, 3 * t, 4 * t, 2 * t, 0, 0);
        float R[8];
        OK(lam_sgeqrf_batched(ctx, 3, 2, (float *[]){A}, 3, (float *[]){A + 6}, &(int32_t){0}, 1));
        OK(lam_download(ctx, R, A, sizeof R));
        const float found[] = {R[0] / s, R[1], R[3] / t, fabsf(R[4] / t), R[6]};
        const float exact[] = {-5, 0.5F, -5, 2, 1.6F};
        for (int k = 0; k < 5; k++)
            REQUIRE(fabsf(found[k] - exact[k]) < 1e-5F, "%g, not %g, at scales %g and %g", found[k],
                    exact[k], s, t);
        FREE_ALL(ctx, A);
    }
}
