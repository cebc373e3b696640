/* Sizes that are too large for the harness. */
#include "harness/backends.h"
#include "harness/formats.h"

#include <math.h>
#include <stdlib.h>

#define EACH(i, count) for (int i = 0; i < (count); i++)

/* cuSPARSE's SpMM gives a wrong answer past 1,048,560 columns. */
TEST_ON_BOTH(csrmm_takes_more_than_a_million_columns)
{
    enum { N = 1100000 };
    float *row = malloc(N * sizeof *row);
    EACH (j, N)
        row[j] = (float)j;
    float *B = uploaded(ctx, row, N * sizeof *row);
    float *C = uploaded(ctx, row, N * sizeof *row);
    float *value = UPLOADED(ctx, float, 2);
    int32_t *offsets = UPLOADED(ctx, int32_t, 0, 1);
    OK(lam_csrmm(ctx, LAM_OP_N, 1, N, 1, 1, 1, NULL, value, offsets, offsets, B, 1, 1, C, 1));
    EACH (j, N)
        row[j] *= 3;
    check_holds(ctx, "C", C, row, N * sizeof *row);
    free(row);
    FREE_ALL(ctx, B, C, value, offsets);
}

/* Added one by one in float, they would give 384,525. */
TEST_ON_BOTH(a_long_row_adds_up_as_accurately_as_dot)
{
    enum { N = 4000000 };
    const lam_direction direction = LAM_DIRECTION_ROW;
    float *numbers = UPLOADED(ctx, float, 0.1F, 1, 0, 0, 0, 0, 0, 0, 0, -1, 0);
    float *sums = numbers + 2;
    float *values = NULL;
    int32_t *zeros = NULL;
    int32_t *offsets = UPLOADED(ctx, int32_t, 0, N, 0, 1, 0, 0, 0, N);
    const lam_descr unit = {.diag = LAM_DIAG_UNIT};
    lam_csrsv2_info *info = NULL;
    OK(lam_malloc(ctx, (void **)&values, N * sizeof *values));
    OK(lam_malloc(ctx, (void **)&zeros, N * sizeof *zeros));
    OK(lam_copy(ctx, N, numbers, 0, values, 1));
    OK(lam_memset(ctx, zeros, 0, N * sizeof *zeros));
    const float *one = numbers + 1;
    for (lam_op op = LAM_OP_N; op <= LAM_OP_T; op++)
        OK(lam_csrmv(ctx, op, 1, 1, N, 1, NULL, values, offsets, zeros, one, 0, sums + op));
    OK(lam_bsrmv(ctx, direction, LAM_OP_N, 1, 1, N, 1, NULL, values, offsets, zeros, 1, one, 0,
                 sums + 2));
    OK(lam_doti(ctx, N, values, zeros, one, sums + 3, LAM_BASE_ZERO));
    OK(lam_csrgemm(ctx, LAM_OP_N, LAM_OP_N, 1, 1, 1, NULL, N, values, offsets, zeros, NULL, 1, one,
                   offsets + 2, zeros, NULL, sums + 4, offsets + 2, offsets + 4));
    OK(lam_csr2dense(ctx, 1, 1, NULL, values, offsets, zeros, sums + 5, 1));
    OK(lam_create_csrsv2_info(ctx, &info));
    OK(lam_csrsv2_analysis(ctx, LAM_OP_N, 2, N, &unit, values, offsets + 5, zeros, info, 0, NULL));
    OK(lam_csrsv2_solve(ctx, LAM_OP_N, 2, N, 1, &unit, values, offsets + 5, zeros, info, sums + 7,
                        sums + 7, 0, NULL));
    OK(lam_copy(ctx, 1, sums + 8, 1, sums + 6, 1));
    float found[7];
    OK(lam_download(ctx, found, sums, sizeof found));
    EACH (i, 7)
        REQUIRE(fabsf(found[i] - 400000) < 4, "sum %d is %g", i, found[i]);
    OK(lam_destroy_csrsv2_info(ctx, info));
    FREE_ALL(ctx, numbers, values, zeros, offsets);
}

static int below(int bound)
{
    return (int)(lrand48() % bound);
}

/* Enough entries to be cut into tiles. The last kind has too many empty rows in one tile for that.
 */
static int tiled_row_length(int kind, int row)
{
    switch (kind) {
    case 0: return row % 50000 == 7 ? 100000 : 30000 / (1 + below(30000)) % 9 * below(20);
    case 1: return row % 4000 < 3 ? 0 : row % 4000 < 6 ? 4096 : 32; /* these end on the marks */
    case 2: return row < 5000 || row % 16 ? 0 : 1 + below(1000);
    default: return row < 20000 ? 0 : 64;
    }
}

#define LONG_HYB(letter, T, kind)                                                                  \
    do {                                                                                           \
        const long_hyb h = new_long_hyb(ctx, T, kind);                                             \
        OK(lam_##letter##csr2hyb(ctx, h.rows, WIDTH, NULL, h.values, h.offsets, h.columns, hyb, 0, \
                                 0));                                                              \
        OK(lam_##letter##hybmv(ctx, LAM_OP_N, 2, NULL, hyb, h.x, 3, h.y));                         \
        OK(lam_memset(ctx, h.x, 0xff, (size_t)(WIDTH * format_bytes(T))));                         \
        OK(lam_##letter##hybmv(ctx, LAM_OP_N, 0, NULL, hyb, h.x, 1, h.y));                         \
        check_and_free(ctx, T, h);                                                                 \
    } while (0)

enum { WIDTH = 500 };

typedef struct long_hyb {
    int rows, *expected;
    void *values, *x, *y;
    int32_t *offsets, *columns;
} long_hyb;

static void *encoded(lam_context *ctx, lam_datatype type, const int *numbers, int count)
{
    const size_t bytes = (size_t)format_bytes(type);
    char *all = malloc((size_t)count * bytes);
    EACH (i, count)
        encode(type, all + i * bytes, numbers[i]);
    void *copy = uploaded(ctx, all, (size_t)count * bytes);
    free(all);
    return copy;
}

static long_hyb new_long_hyb(lam_context *ctx, lam_datatype type, int kind)
{
    enum {
        ENTRIES = 9000000,
        MOST_ENTRIES = ENTRIES + 100000,
        MOST_ROWS = 1 << 21,
        EMPTY_ROWS = 9
    };
    /* NOLINTNEXTLINE(readability-isolate-declaration) */
    static int offsets[MOST_ROWS], y[MOST_ROWS], columns[MOST_ENTRIES], values[MOST_ENTRIES],
        x[WIDTH];
    int rows = 0;
    for (; offsets[rows] < ENTRIES; rows++)
        offsets[rows + 1] = offsets[rows] + tiled_row_length(kind, rows);
    for (const int last = rows + EMPTY_ROWS; rows < last; rows++)
        offsets[rows + 1] = offsets[rows];
    EACH (i, WIDTH)
        x[i] = below(7) - 3;
    EACH (row, rows)
        y[row] = below(7) - 3;
    long_hyb h = {rows, y, .x = encoded(ctx, type, x, WIDTH), encoded(ctx, type, y, rows)};
    EACH (row, rows) {
        y[row] *= 3;
        for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
            values[entry] = below(3) - 1;
            columns[entry] = below(WIDTH);
            y[row] += 2 * values[entry] * x[columns[entry]];
        }
    }
    h.values = encoded(ctx, type, values, offsets[rows]);
    h.offsets = uploaded(ctx, offsets, (size_t)(rows + 1) * sizeof *offsets);
    h.columns = uploaded(ctx, columns, (size_t)offsets[rows] * sizeof *columns);
    return h;
}

static void check_and_free(lam_context *ctx, lam_datatype type, long_hyb h)
{
    const int64_t bytes = format_bytes(type);
    char *found = malloc((size_t)(h.rows * bytes));
    OK(lam_download(ctx, found, h.y, (size_t)(h.rows * bytes)));
    EACH (row, h.rows)
        REQUIRE(decode(type, found + row * bytes) == h.expected[row], "row %d is wrong", row);
    free(found);
    FREE_ALL(ctx, h.values, h.x, h.y, h.offsets, h.columns);
}

TEST_ON_GPU(a_long_hyb_matrix)
{
    lam_hyb_mat *hyb = NULL;
    srand48(1);
    OK(lam_create_hyb_mat(ctx, &hyb));
    LONG_HYB(s, LAM_R_32F, 0);
    LONG_HYB(d, LAM_R_64F, 1);
    LONG_HYB(c, LAM_C_32F, 2);
    LONG_HYB(z, LAM_C_64F, 0);
    LONG_HYB(s, LAM_R_32F, 3);
    OK(lam_destroy_hyb_mat(ctx, hyb));
}

/* The second system needs pivoting, and the others are barely dominant, so that rows far apart
 * depend on each other. */
TEST_ON_BOTH(long_tridiagonal_systems)
{
    static const int lengths[] = {1025, 2048, 2049, 3072, 9001, 140000};
    EACH (turn, (int)(sizeof lengths / sizeof *lengths)) {
        const int m = lengths[turn];
        const int count = m < 10000 ? 3 : 1;
        const size_t n = (size_t)m * (size_t)count;
        double *below = malloc(4 * n * sizeof *below);
        double *diagonal = below + n;
        double *above = diagonal + n;
        double *b = above + n;
        EACH (i, m * count) {
            const bool pivots = i / m == 1 && i % m == m / 2;
            below[i] = -1 - i % 2 / 1024.0;
            above[i] = -1;
            diagonal[i] = pivots ? 0 : 2.001;
            b[i] = diagonal[i] * (i % 7) + (i % m ? below[i] * ((i - 1) % 7) : 0) +
                   (i % m < m - 1 ? above[i] * ((i + 1) % 7) : 0);
        }
        double *given = uploaded(ctx, below, 4 * n * sizeof *below);
        OK(lam_gtsv_strided_batch(ctx, m, given, given + n, given + 2 * n, given + 3 * n, count,
                                  m));
        OK(lam_download(ctx, b, given + 3 * n, n * sizeof *b));
        EACH (i, m * count)
            REQUIRE(fabs(b[i] - i % 7) < 1e-9, "x[%d] is %g for %d rows", i, b[i], m);
        free(below);
        OK(lam_free(ctx, given));
    }
}

/* Random entries need exchanges all along. In the second turn no row has a diagonal. */
TEST_ON_BOTH(long_tridiagonal_systems_that_need_pivoting)
{
    static const int lengths[] = {66, 1024, 1026, 5002, 540000};
    EACH (turn, 2 * (int)(sizeof lengths / sizeof *lengths)) {
        const int m = lengths[turn / 2];
        const int n = m < 10000 ? 3 : 1;
        const size_t count = (size_t)(3 + n) * (size_t)m;
        double *below = malloc(2 * count * sizeof *below);
        double *diagonal = below + m;
        double *above = diagonal + m;
        double *B = above + m;
        double *X = below + count;
        srand48(turn);
        EACH (i, (3 + n) * m)
            below[i] = turn % 2 && i < 3 * m ? i / m != 1 : 2 * drand48() - 1;
        double *given = uploaded(ctx, below, count * sizeof *below);
        OK(lam_gtsv(ctx, m, n, given, given + m, given + 2L * m, given + 3L * m, m));
        OK(lam_download(ctx, X, given + 3L * m, (size_t)(m * n) * sizeof *X));
        double largest = 0;
        EACH (k, m * n)
            largest = fmax(largest, fabs(X[k]));
        EACH (k, m * n) {
            const int i = k % m;
            const double residual = B[k] - diagonal[i] * X[k] - (i ? below[i] * X[k - 1] : 0) -
                                    (i < m - 1 ? above[i] * X[k + 1] : 0);
            REQUIRE(fabs(residual) < 1e-14 * largest, "row %d of %d is off by %g", k, m, residual);
        }
        free(below);
        OK(lam_free(ctx, given));
    }
}
