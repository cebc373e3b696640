/* Products with rows so uneven that the GPU cuts them across blocks, against sums by entries. */
#include "sparse/model.h"

enum { KINDS = 6, ROUNDS = 6 * KINDS, COLS = 11 };

static int row_length(attempt *r, int kind, int row, int rows)
{
    switch (kind) {
    case 0: return row == rows / 2 ? 40000 : 5;
    case 1: return rows * 4 / (1 + below(r, rows)) * (1 + (row % 400 == 3) * 1000) % 20000;
    case 2: return row % 256 < 3 && row < 1000 ? 4096 : 0; /* these end exactly on the marks */
    case 3: return row + 2 >= rows ? 9000 : row == 0;
    case 4: return row < 40 ? 300 + below(r, 3000) : 0;
    default: return 27;
    }
}

static packed uneven_matrix(attempt *r, int kind, lam_base base)
{
    packed P = {.rows = kind == 4 ? 45 : 1500 + below(r, 1500)};
    P.cols = P.rows;
    P.host_offsets = zeroed(r, P.rows + 1, sizeof(int32_t));
    EACH (row, P.rows + 1) {
        P.host_offsets[row] = P.count + (int)base;
        P.count += row < P.rows ? row_length(r, kind, row, P.rows) : 0;
    }
    P.host_columns = zeroed(r, P.count, sizeof(int32_t));
    P.host_values = zeroed(r, P.count, sizeof(wide));
    EACH (entry, P.count) {
        P.host_columns[entry] = below(r, P.cols) + (int)base;
        P.host_values[entry] = some_number(r);
    }
    P.offsets = indices(r, P.host_offsets, P.rows + 1);
    P.columns = indices(r, P.host_columns, P.count);
    P.values = numbers(r, P.host_values, P.count);
    return P;
}

static model expected_product(attempt *r, packed A, lam_descr descr, lam_op op, model B, model C)
{
    const model sum = empty_model(r, C.rows, C.cols);
    const bool is_general = descr.type == LAM_MATRIX_GENERAL;
    const bool is_unit = descr.type == LAM_MATRIX_TRIANGULAR && descr.diag == LAM_DIAG_UNIT;
    EACH (col, C.cols) {
        EACH (i, A.rows)
            AT(sum, i, col) = 3 * AT(C, i, col) + (is_unit ? 2 * AT(B, i, col) : 0);
        EACH (i, A.rows) {
            for (int entry = A.host_offsets[i]; entry < A.host_offsets[i + 1]; entry++) {
                const int j = A.host_columns[entry - descr.base] - (int)descr.base;
                const wide value = 2 * A.host_values[entry - descr.base];
                if (!is_general && (i == j ? is_unit : (j < i) != (descr.fill == LAM_FILL_LOWER)))
                    continue;
                const bool is_twice = descr.type == LAM_MATRIX_SYMMETRIC && i != j;
                if (op == LAM_OP_N || is_twice)
                    AT(sum, i, col) += value * AT(B, j, col);
                if (op == LAM_OP_T || is_twice)
                    AT(sum, j, col) += value * AT(B, i, col);
            }
        }
    }
    return sum;
}

static void check_product(attempt *r, packed A, lam_descr descr, lam_op op, int cols)
{
    const int n = A.rows;
    const model B = dense_model(r, n, cols);
    const model C = dense_model(r, n, cols);
    void *c = laid_out(r, C, n);
    RUN(r, csrmm, op, n, cols, n, A.count, 2, &descr, ARRAYS(A), laid_out(r, B, n), n, 3, c, n);
    expect_dense(r, "an uneven product", c, expected_product(r, A, descr, op, B, C), n);
}

static void check_hyb_product(attempt *r, packed A, lam_descr descr)
{
    if (format_bytes(r->type) == 2)
        return;
    const model x = dense_model(r, A.rows, 1);
    const model y = dense_model(r, A.rows, 1);
    void *found = laid_out(r, y, A.rows);
    lam_hyb_mat *hyb = NULL;
    OK(lam_create_hyb_mat(r->ctx, &hyb));
    RUN(r, csr2hyb, A.rows, A.cols, &descr, ARRAYS(A), hyb, 0, LAM_HYB_PARTITION_AUTO);
    RUN(r, hybmv, LAM_OP_N, 2, &descr, hyb, laid_out(r, x, A.rows), 3, found);
    expect_dense(r, "hybmv", found, expected_product(r, A, descr, LAM_OP_N, x, y), A.rows);
    OK(lam_destroy_hyb_mat(r->ctx, hyb));
}

TEST_ON_BOTH(uneven_rows)
{
    EACH_ROUND (r, ctx, "sdczhb") {
        if (r->number >= ROUNDS)
            continue;
        lam_descr descr = some_descr(r);
        const packed A = uneven_matrix(r, (r->number + r->number / 6) % KINDS, descr.base);
        check_product(r, A, descr, LAM_OP_N, 1);
        check_hyb_product(r, A, descr);
        check_product(r, A, descr, LAM_OP_N, COLS);
        check_product(r, A, descr, LAM_OP_T, 1);
        descr.type = below(r, 2) ? LAM_MATRIX_SYMMETRIC : LAM_MATRIX_TRIANGULAR;
        check_product(r, A, descr, LAM_OP_N, 2);
    }
}

TEST_ON_BOTH(a_product_gives_the_same_bits_on_every_run)
{
    EACH_ROUND (r, ctx, "d") {
        if (r->number >= KINDS)
            continue;
        const packed A = uneven_matrix(r, r->number, LAM_BASE_ZERO);
        const size_t bytes = (size_t)A.rows * sizeof(double);
        double *x = laid_out(r, dense_model(r, A.rows, 1), A.rows);
        double *y = numbers(r, NULL, A.rows);
        double *first = zeroed(r, A.rows, sizeof(double));
        /* Thirds do not add up exactly, so their order shows. */
        OK(lam_dscal(ctx, A.rows, 1.0 / 3, x, 1));
        EACH (run, 20) {
            OK(lam_dcsrmv(ctx, LAM_OP_N, A.rows, A.rows, A.count, 1, NULL, ARRAYS(A), x, 0, y));
            if (run == 0)
                OK(lam_download(ctx, first, y, bytes));
            check_holds(ctx, "y", y, first, bytes);
        }
    }
}

/* Enough entries to be cut into tiles. The last kind has too many empty rows in one tile for that.
 */
static int tiled_row_length(attempt *r, int kind, int row)
{
    switch (kind) {
    case 0: return row % 50000 == 7 ? 100000 : 30000 / (1 + below(r, 30000)) % 9 * below(r, 20);
    case 1: return row % 4000 < 3 ? 0 : row % 4000 < 6 ? 4096 : 32; /* these end on the marks */
    case 2: return row < 5000 || row % 16 ? 0 : 1 + below(r, 1000);
    default: return row < 20000 ? 0 : 64;
    }
}

TEST_ON_GPU(a_long_hyb_matrix)
{
    enum { ENTRIES = 9000000, MOST_ROWS = 1 << 21, WIDTH = 500, EMPTY_ROWS = 9 };
    lam_hyb_mat *hyb = NULL;
    OK(lam_create_hyb_mat(ctx, &hyb));
    EACH_ROUND (r, ctx, "sdcz") {
        if (r->number >= 5)
            continue;
        const model x = dense_model(r, WIDTH, 1);
        const size_t bytes = (size_t)format_bytes(r->type);
        int32_t *offsets = zeroed(r, MOST_ROWS, sizeof *offsets);
        int rows = 0;
        for (; offsets[rows] < ENTRIES; rows++)
            offsets[rows + 1] =
                offsets[rows] + tiled_row_length(r, r->number % 3 + (r->number == 4) * 2, rows);
        for (const int last = rows + EMPTY_ROWS; rows < last; rows++)
            offsets[rows + 1] = offsets[rows];

        const model y = dense_model(r, rows, 1);
        void *found = laid_out(r, y, rows);
        int32_t *columns = zeroed(r, offsets[rows], sizeof *columns);
        char *values = zeroed(r, offsets[rows], bytes);
        EACH (row, rows) {
            AT(y, row, 0) *= 3;
            for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
                const int value = below(r, 3) - 1;
                columns[entry] = below(r, WIDTH);
                encode(r->type, values + entry * bytes, value);
                AT(y, row, 0) += 2 * value * AT(x, columns[entry], 0);
            }
        }
        void *stored = uploaded(ctx, values, offsets[rows] * bytes);
        RUN(r, csr2hyb, rows, WIDTH, NULL, stored, indices(r, offsets, rows + 1),
            indices(r, columns, offsets[rows]), hyb, 0, LAM_HYB_PARTITION_AUTO);
        RUN(r, hybmv, LAM_OP_N, 2, NULL, hyb, laid_out(r, x, WIDTH), 3, found);
        expect_dense(r, "hybmv", found, y, rows);
        RUN(r, hybmv, LAM_OP_N, 0, NULL, hyb, laid_out(r, unless_unread(r, x, 0), WIDTH), 1, found);
        expect_dense(r, "hybmv with an alpha of 0", found, y, rows);
        FREE_ALL(ctx, stored);
    }
    OK(lam_destroy_hyb_mat(ctx, hyb));
}
