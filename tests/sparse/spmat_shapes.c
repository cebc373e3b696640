/* lam_spmat on matrices that are large and uneven enough for each of its paths, against plain loops
 * over their triplets. The numbers are small integers, so every sum is exact. */
#include "harness/backends.h"
#include "harness/formats.h"
#include "runtime/context.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EACH(i, count) for (int64_t i = 0; i < (count); i++)

typedef struct triplets {
    const char *name;
    int64_t m, n, count;
    int32_t *rows, *cols;
    double *values;
} triplets;

typedef struct shape {
    const char *name;
    int64_t m, n;
    int shortest, longest; /* of most rows */
    int band;              /* around the diagonal, or 0 for columns anywhere */
    int long_rows, long_length;
} shape;

static const shape shapes[] = {
    {"diagonals", 3000, 3000, 5, 5, .band = 1},
    {"a band", 2500, 2500, 4, 43, .band = 300},
    {"short rows, far apart", 3000, 140000, 0, 4, .band = 0},
    {"a few long rows", 4000, 4000, 1, 6, 0, 5, 9000},
    {"rows of hundreds", 70, 900, 100, 1500, .band = 0},
    {"a pruned layer", 90, 2000, 300, 420, .band = 0},
};

static void add(triplets *A, int64_t row, int64_t col)
{
    A->rows[A->count] = (int32_t)row;
    A->cols[A->count] = (int32_t)col;
    A->values[A->count++] = (double)(lrand48() % 3 - 1);
}

static triplets drawn(shape s)
{
    const size_t room = (size_t)(s.m * (s.longest + 1) + (int64_t)s.long_rows * s.long_length);
    triplets A = {s.name, s.m, s.n, 0, malloc(room * 4), malloc(room * 4), calloc(room, 8)};
    srand48(s.m);
    EACH (row, s.m) {
        const int64_t length = s.shortest + lrand48() % (s.longest - s.shortest + 1);
        EACH (k, length) {
            const int64_t away = s.band == 1 ? 37 * k : lrand48() % (s.band ? s.band : s.n);
            add(&A, row, (row + away + s.n - s.band / 2) % s.n);
        }
    }
    EACH (i, (int64_t)s.long_rows * s.long_length)
        add(&A, s.m - 1 - i % s.long_rows * 701, lrand48() % (s.n >> i % s.long_rows));
    return A;
}

static void release(triplets A)
{
    free(A.rows);
    free(A.cols);
    free(A.values);
}

static void *encoded(lam_context *ctx, lam_datatype type, const double *numbers, int64_t count)
{
    cr_assert(count > 0);
    char *bytes = malloc((size_t)(count * format_bytes(type)));
    EACH (i, count)
        encode(type, bytes + i * format_bytes(type), numbers[i]);
    void *copy = uploaded(ctx, bytes, (size_t)(count * format_bytes(type)));
    free(bytes);
    return copy;
}

static void require_equal(lam_context *ctx, const char *what, const triplets *A, lam_datatype type,
                          const void *data, const double *expected, int64_t count)
{
    char *bytes = malloc((size_t)(count * format_bytes(type)));
    OK(lam_download(ctx, bytes, data, (size_t)(count * format_bytes(type))));
    EACH (i, count)
        REQUIRE(decode(type, bytes + i * format_bytes(type)) == rounded(type, expected[i]),
                "%s of %s in type %d: element %ld is not %g", what, A->name, type, (long)i,
                expected[i]);
    free(bytes);
}

static double *small_integers(int64_t count)
{
    double *numbers = malloc((size_t)count * sizeof *numbers);
    EACH (i, count)
        numbers[i] = (double)(lrand48() % 5 - 2);
    return numbers;
}

#define IN_TYPE(type, name, ...)                                                                   \
    OK((type) == LAM_R_32F   ? lam_s##name(ctx, __VA_ARGS__)                                       \
       : (type) == LAM_R_64F ? lam_d##name(ctx, __VA_ARGS__)                                       \
       : (type) == LAM_C_64F ? lam_z##name(ctx, __VA_ARGS__)                                       \
                             : lam_h##name(ctx, __VA_ARGS__))

static lam_spmat *built(lam_context *ctx, const triplets *A, lam_datatype type)
{
    lam_spmat *made = NULL;
    void *values = encoded(ctx, type, A->values, A->count);
    OK(lam_create_spmat(ctx, &made));
    IN_TYPE(type, spmat_from_coo, A->m, A->n, A->count, values, A->rows, A->cols, LAM_R_32I,
            LAM_BASE_ZERO, made);
    OK(lam_free(ctx, values));
    return made;
}

static void check_product(lam_context *ctx, const triplets *A, lam_spmat *S, lam_datatype type,
                          lam_op op, int64_t k, bool by_rows)
{
    const int64_t m = op == LAM_OP_N ? A->m : A->n;
    const int64_t n = op == LAM_OP_N ? A->n : A->m;
    double *B = small_integers(n * k);
    double *C = small_integers(m * k);
    void *given = encoded(ctx, type, B, n * k);
    void *result = encoded(ctx, type, C, m * k);
    EACH (e, A->count) {
        const int64_t i = op == LAM_OP_N ? A->rows[e] : A->cols[e];
        const int64_t j = op == LAM_OP_N ? A->cols[e] : A->rows[e];
        EACH (c, k)
            C[by_rows ? i * k + c : i + c * m] +=
                2 * A->values[e] * B[by_rows ? j * k + c : j + c * n];
    }
    if (k == 1)
        IN_TYPE(type, spmat_mv, op, 2, S, given, 1, result);
    else if (by_rows)
        IN_TYPE(type, spmat_mm_rm, op, k, 2, S, given, k, 1, result, k);
    else
        IN_TYPE(type, spmat_mm, op, k, 2, S, given, n, 1, result, m);
    require_equal(ctx, k == 1 ? "mv" : by_rows ? "mm_rm" : "mm", A, type, result, C, m * k);
    FREE_ALL(ctx, given, result);
    free(B);
    free(C);
}

/* The last has 64-bit indices. */
static void with_each_matrix(lam_context *ctx,
                             void (*check)(lam_context *, triplets *, lam_datatype))
{
    static const lam_datatype types[] = {LAM_R_32F, LAM_C_64F, LAM_R_16F, LAM_R_64F};
    EACH (i, (int64_t)(sizeof shapes / sizeof *shapes)) {
        EACH (j, 4) {
            triplets A = drawn(shapes[i]);
            ctx->piece_limit = j == 3 ? 1024 : LAM_PIECE_LIMIT;
            check(ctx, &A, types[j]);
            release(A);
        }
    }
}

static void check_products(lam_context *ctx, triplets *A, lam_datatype type)
{
    lam_spmat *S = built(ctx, A, type);
    for (lam_op op = LAM_OP_N; op <= LAM_OP_T; op++) {
        check_product(ctx, A, S, type, op, 1, false);
        check_product(ctx, A, S, type, op, 3, op == LAM_OP_N);
        if (A->n < 100000)
            check_product(ctx, A, S, type, op, op == LAM_OP_N ? 136 : 24,
                          (op == LAM_OP_N) != (type == LAM_C_64F));
    }
    /* New values reach every copy that those products prepared. */
    EACH (e, A->count)
        A->values[e] = (double)(e % 3 - 1);
    void *values = encoded(ctx, type, A->values, A->count);
    IN_TYPE(type, spmat_set_values, S, values);
    for (lam_op op = LAM_OP_N; op <= LAM_OP_T; op++) {
        check_product(ctx, A, S, type, op, 1, false);
        check_product(ctx, A, S, type, op, 2, true);
    }
    OK(lam_free(ctx, values));
    OK(lam_destroy_spmat(ctx, S));
}

TEST_ON_BOTH(spmat_multiplies_uneven_matrices)
{
    with_each_matrix(ctx, check_products);
}

static void check_samples(lam_context *ctx, triplets *A, lam_datatype type)
{
    const int64_t K = A->n < 100000 ? 36 : 4;
    lam_spmat *S = built(ctx, A, type);
    int64_t nnz = 0;
    OK(lam_spmat_shape(ctx, S, NULL, NULL, &nnz));
    int32_t *offsets = malloc((size_t)(A->m + 1 + nnz) * sizeof *offsets);
    int32_t *cols = offsets + A->m + 1;
    double *X = small_integers((A->m + A->n) * K);
    double *expected = calloc((size_t)nnz, sizeof *expected);
    char *given = encoded(ctx, type, X, (A->m + A->n) * K);
    void *values = encoded(ctx, type, expected, nnz);
    IN_TYPE(type, spmat_sddmm_rm, K, 2, (void *)given, K,
            (void *)(given + A->m * K * format_bytes(type)), K, 0, S);
    IN_TYPE(type, spmat_to_csr, S, values, offsets, cols, LAM_R_32I, LAM_BASE_ZERO);
    EACH (row, A->m)
        for (int32_t e = offsets[row]; e < offsets[row + 1]; e++)
            EACH (c, K)
                expected[e] += 2 * X[row * K + c] * X[(A->m + cols[e]) * K + c];
    require_equal(ctx, "sddmm_rm", A, type, values, expected, nnz);
    FREE_ALL(ctx, given, values);
    OK(lam_destroy_spmat(ctx, S));
    free(offsets);
    free(X);
    free(expected);
}

TEST_ON_BOTH(spmat_samples_products_on_uneven_matrices)
{
    with_each_matrix(ctx, check_samples);
}

/* It solves for a drawn answer, with a unit diagonal. */
static void check_solves(lam_context *ctx, triplets *A, lam_datatype type)
{
    if (A->m != A->n || type == LAM_R_16F)
        return;
    lam_spmat *S = built(ctx, A, type);
    EACH (turn, 4) {
        const lam_fill fill = turn % 2 ? LAM_FILL_UPPER : LAM_FILL_LOWER;
        const lam_op op = turn / 2 ? LAM_OP_T : LAM_OP_N;
        const int64_t k = turn == 0 || turn == 3 ? 1 : 3;
        double *X = small_integers(A->m * k);
        double *B =
            memcpy(malloc((size_t)(A->m * k) * sizeof *B), X, (size_t)(A->m * k) * sizeof *B);
        EACH (e, A->count) {
            const int64_t i = op == LAM_OP_N ? A->rows[e] : A->cols[e];
            const int64_t j = op == LAM_OP_N ? A->cols[e] : A->rows[e];
            EACH (c, i != j && (A->rows[e] > A->cols[e]) == (fill == LAM_FILL_LOWER) ? k : 0)
                B[i + c * A->m] += A->values[e] * X[j + c * A->m];
        }
        void *x = encoded(ctx, type, B, A->m * k);
        OK(type == LAM_R_32F
               ? lam_sspmat_trsm(ctx, fill, op, LAM_DIAG_UNIT, k, 1, S, x, A->m, x, A->m)
           : type == LAM_R_64F
               ? lam_dspmat_trsm(ctx, fill, op, LAM_DIAG_UNIT, k, 1, S, x, A->m, x, A->m)
               : lam_zspmat_trsm(ctx, fill, op, LAM_DIAG_UNIT, k, 1, S, x, A->m, x, A->m));
        require_equal(ctx, "trsm", A, type, x, X, A->m * k);
        OK(lam_free(ctx, x));
        free(X);
        free(B);
    }
    OK(lam_destroy_spmat(ctx, S));
}

TEST_ON_BOTH(spmat_solves_with_uneven_triangles)
{
    with_each_matrix(ctx, check_solves);
}

static void require_canonical(lam_context *ctx, lam_spmat *C, lam_datatype type, const char *name)
{
    int64_t m = 0;
    int64_t nnz = 0;
    void *block = NULL;
    OK(lam_spmat_shape(ctx, C, &m, NULL, &nnz));
    const size_t value_bytes = (size_t)(nnz * format_bytes(type));
    const size_t index_bytes = (size_t)(m + 1 + nnz) * sizeof(int32_t);
    OK(lam_malloc(ctx, &block, value_bytes + index_bytes));
    int32_t *indices = (int32_t *)((char *)block + value_bytes);
    IN_TYPE(type, spmat_to_csr, C, block, indices, indices + m + 1, LAM_R_32I, LAM_BASE_ZERO);
    int32_t *offsets = malloc(index_bytes);
    const int32_t *columns = offsets + m + 1;
    OK(lam_download(ctx, offsets, indices, index_bytes));
    EACH (row, m)
        for (int entry = offsets[row] + 1; entry < offsets[row + 1]; entry++)
            REQUIRE(columns[entry - 1] < columns[entry], "%s: row %ld is out of order", name,
                    (long)row);
    OK(lam_free(ctx, block));
    free(offsets);
}

/* Freivalds's test. The second fill repeats only the arithmetic. */
static void check_gemm_of(lam_context *ctx, const triplets *A, const triplets *B, lam_datatype type)
{
    lam_spmat *S = built(ctx, A, type);
    lam_spmat *T = built(ctx, B, type);
    lam_spmat *C = NULL;
    OK(lam_create_spmat(ctx, &C));
    double *x = small_integers(B->n);
    double *between = calloc((size_t)A->n, sizeof *between);
    double *y = calloc((size_t)A->m, sizeof *y);
    void *given = encoded(ctx, type, x, B->n);
    void *result = encoded(ctx, type, y, A->m);
    EACH (e, B->count)
        between[B->rows[e]] += B->values[e] * x[B->cols[e]];
    EACH (e, A->count)
        y[A->rows[e]] += A->values[e] * between[A->cols[e]];
    EACH (fill, 2) {
        OK(lam_spmat_gemm(ctx, S, T, C));
        IN_TYPE(type, spmat_mv, LAM_OP_N, 1, C, given, 0, result);
        require_equal(ctx, "gemm", A, type, result, y, A->m);
    }
    require_canonical(ctx, C, type, A->name);
    FREE_ALL(ctx, given, result);
    free(x);
    free(between);
    free(y);
    EACH (i, 3)
        OK(lam_destroy_spmat(ctx, (lam_spmat *[]){S, T, C}[i]));
}

static void check_gemm(lam_context *ctx, triplets *A, lam_datatype type)
{
    if (type != LAM_R_16F)
        check_gemm_of(ctx, A, &(triplets){"", A->n, A->m, A->count, A->cols, A->rows, A->values},
                      type);
}

/* Their rows lie on both sides of what a thread, a warp's table, a window and a warp can take. */
TEST_ON_BOTH(spmat_gemm_takes_rows_of_each_size)
{
    static const shape pairs[][2] = {
        {{"few terms", 700, 500, 0, 11, .band = 0}, {"", 500, 9000, 0, 50, .band = 0}},
        {{"many terms", 300, 400, 10, 170, .band = 0}, {"", 400, 30000, 0, 12, .band = 0}},
        {{"many sums", 100, 300, 5, 60, .band = 0}, {"", 300, 3000, 10, 60, .band = 0}},
        {{"a few wide rows", 800, 3000, 1, 3, 0, 2, 2500}, {"", 3000, 300000, 0, 3, 0, 2, 4000}},
    };
    EACH (i, 4) {
        const triplets A = drawn(pairs[i][0]);
        const triplets B = drawn(pairs[i][1]);
        EACH (k, 3)
            check_gemm_of(ctx, &A, &B, (lam_datatype[]){LAM_R_32F, LAM_R_64F, LAM_C_64F}[k]);
        release(A);
        release(B);
    }
}

TEST_ON_BOTH(spmat_gemm_takes_uneven_matrices)
{
    with_each_matrix(ctx, check_gemm);
}

/* In a full band ILU(0) is LU, so its factors solve the system. The widths reach each kernel. */
TEST_ON_BOTH(spmat_ilu0_takes_long_rows)
{
    enum { ROWS = 500 };
    for (int64_t half = 50; half <= 200; half *= 2) {
        const size_t room = (size_t)(ROWS * (2 * half + 1));
        triplets A = {"a band", ROWS, ROWS, 0, malloc(room * 4), malloc(room * 4), calloc(room, 8)};
        double *x = small_integers(ROWS);
        double b[ROWS] = {0};
        EACH (row, ROWS) {
            for (int64_t col = row > half ? row - half : 0; col <= row + half && col < ROWS;
                 col++) {
                add(&A, row, col);
                A.values[A.count - 1] += col == row ? 3.0 * (double)half : 0;
                b[row] += A.values[A.count - 1] * x[col];
            }
        }
        lam_spmat *S = built(ctx, &A, LAM_R_64F);
        double *y = uploaded(ctx, b, sizeof b);
        OK(lam_spmat_ilu0(ctx, S, S));
        OK(lam_spmat_trsv(ctx, LAM_FILL_LOWER, LAM_OP_N, LAM_DIAG_UNIT, 1, S, y, y));
        OK(lam_spmat_trsv(ctx, LAM_FILL_UPPER, LAM_OP_N, LAM_DIAG_NON_UNIT, 1, S, y, y));
        OK(lam_download(ctx, b, y, sizeof b));
        EACH (row, ROWS)
            REQUIRE(fabs(b[row] - x[row]) < 1e-12, "x[%ld] is %g, not %g", (long)row, b[row],
                    x[row]);
        OK(lam_free(ctx, y));
        OK(lam_destroy_spmat(ctx, S));
        free(x);
        release(A);
    }
}

/* Thirds make every order of a sum give its own bits. */
TEST_ON_BOTH(spmat_gives_the_same_bits_on_every_run)
{
    triplets A = drawn(shapes[3]);
    EACH (e, A.count)
        A.values[e] = (double)(e % 1000) / 3;
    float *x = encoded(ctx, LAM_R_32F, A.values, 4 * A.m);
    float *y = encoded(ctx, LAM_R_32F, A.values, 4 * A.m);
    float *first = malloc((size_t)(4 * A.m) * sizeof *first);
    EACH (run, 3) {
        lam_spmat *S = built(ctx, &A, LAM_R_32F);
        OK(lam_spmat_mv(ctx, LAM_OP_T, 1, S, x, 0, y));
        OK(lam_spmat_mm_rm(ctx, LAM_OP_N, 2, 1, S, x, 2, 0, y + A.m, 2));
        OK(lam_spmat_gemm(ctx, S, S, S));
        OK(lam_spmat_mv(ctx, LAM_OP_N, 1, S, x, 0, y + 3 * A.m));
        if (run == 0)
            OK(lam_download(ctx, first, y, (size_t)(4 * A.m) * sizeof *first));
        check_holds(ctx, "y", y, first, (size_t)(4 * A.m) * sizeof *first);
        OK(lam_destroy_spmat(ctx, S));
    }
    FREE_ALL(ctx, x, y);
    free(first);
    release(A);
}
