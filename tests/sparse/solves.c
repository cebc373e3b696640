/* Each solve gets the right side that a drawn answer has. */
#include "sparse/model.h"

static const lam_solve_policy LEVELS = LAM_SOLVE_POLICY_USE_LEVEL;

typedef struct problem {
    lam_descr descr;
    lam_op op;
    int m, ld;
    blocking blocks;
    packed A, unknown_values;
    model X, B;
} problem;

/* Both triangles are stored, and the right side is for an alpha of 2. */
static problem some_problem(attempt *r, int cols, int block)
{
    problem p = {.descr = some_descr(r), .blocks = {block, block, LAM_DIRECTION_ROW}};
    p.blocks.direction = (lam_direction)below(r, 2);
    p.op = (lam_op)below(r, 3);
    p.m = some_size(r) / block * block;
    const model A = dominant_model(r, p.m);
    EACH (i, p.descr.diag == LAM_DIAG_UNIT && block == 1 ? p.m : 0)
        STORED(A, i, i) = below(r, 2);
    p.A = pack_blocks(r, A, p.descr.base, p.blocks);
    p.unknown_values = pack_blocks(r, unless_unread(r, A, 0), p.descr.base, p.blocks);
    p.descr.type = LAM_MATRIX_TRIANGULAR;
    p.X = dense_model(r, p.m, cols);
    p.B = combined(r, 0.5, after_op(r, as_described(r, A, p.descr), p.op), p.X, 0, p.X);
    p.descr.type = below(r, 2) ? LAM_MATRIX_TRIANGULAR : LAM_MATRIX_GENERAL;
    p.ld = some_ld(r, p.B);
    return p;
}

TEST_ON_BOTH(csrsv_csrsm_hybsv)
{
    lam_solve_analysis_info *info = NULL;
    lam_hyb_mat *hyb = NULL;
    OK(lam_create_solve_analysis_info(ctx, &info));
    OK(lam_create_hyb_mat(ctx, &hyb));
    EACH_ROUND (r, ctx, "sdcz") {
        problem p = some_problem(r, 1, 1);
        /* The analysis sees neither the values nor the descriptor that the solve will have. */
        lam_descr other = some_descr(r);
        other.base = p.descr.base;
        RUN(r, csrsv_analysis, p.op, p.m, p.A.count, &other, ARRAYS(p.unknown_values), info);
        void *f = laid_out(r, p.B, p.ld);
        void *x = below(r, 2) ? f : numbers(r, NULL, p.m);
        RUN(r, csrsv_solve, p.op, p.m, 2, &p.descr, ARRAYS(p.A), info, f, x);
        expect_dense(r, "csrsv", x, p.X, p.ld);

        RUN(r, csr2hyb, p.m, p.m, &p.descr, ARRAYS(p.A), hyb, 3, LAM_HYB_PARTITION_USER);
        RUN(r, hybsv_analysis, p.op, &p.descr, hyb, info);
        x = numbers(r, NULL, p.m);
        RUN(r, hybsv_solve, p.op, 2, &p.descr, hyb, info, laid_out(r, p.B, p.ld), x);
        expect_dense(r, "hybsv", x, p.X, p.ld);

        p = some_problem(r, below(r, 5), 1);
        RUN(r, csrsm_analysis, p.op, p.m, p.A.count, &p.descr, ARRAYS(p.unknown_values), info);
        x = laid_out(r, unless_unread(r, p.X, 0), p.ld + 1);
        RUN(r, csrsm_solve, p.op, p.m, p.X.cols, 2, &p.descr, ARRAYS(p.A), info,
            laid_out(r, p.B, p.ld), p.ld, x, p.ld + 1);
        expect_dense(r, "csrsm", x, p.X, p.ld + 1);
    }
    OK(lam_destroy_hyb_mat(ctx, hyb));
    OK(lam_destroy_solve_analysis_info(ctx, info));
}

TEST_ON_BOTH(csrsv2_csrsm2)
{
    lam_csrsv2_info *one = NULL;
    lam_csrsm2_info *many = NULL;
    OK(lam_create_csrsv2_info(ctx, &one));
    OK(lam_create_csrsm2_info(ctx, &many));
    EACH_ROUND (r, ctx, "sdcz") {
        problem p = some_problem(r, 1, 1);
        size_t bytes = 0;
        int64_t position = 7;
        RUN(r, csrsv2_buffer_size, p.op, p.m, p.A.count, &p.descr, ARRAYS(p.A), one, &bytes);
        REQUIRE(bytes > 0, "programs allocate this");
        RUN(r, csrsv2_analysis, p.op, p.m, p.A.count, &p.descr, ARRAYS(p.unknown_values), one,
            LEVELS, NULL);
        void *x = numbers(r, NULL, p.m);
        RUN(r, csrsv2_solve, p.op, p.m, p.A.count, 2, &p.descr, ARRAYS(p.A), one,
            laid_out(r, p.B, p.ld), x, LEVELS, NULL);
        expect_dense(r, "csrsv2", x, p.X, p.ld);
        OK(lam_xcsrsv2_zero_pivot(ctx, one, &position));
        REQUIRE(position == -1, "round %d", r->number);

        p = some_problem(r, below(r, 5), 1);
        const lam_op op_b = (lam_op)below(r, 3);
        const int ld = some_ld(r, after_op(r, p.B, op_b));
        x = laid_out(r, after_op(r, p.B, op_b), ld);
        RUN(r, csrsm2_buffer_size_ext, 0, p.op, op_b, p.m, p.X.cols, p.A.count, 2, &p.descr,
            ARRAYS(p.A), x, ld, many, LEVELS, &bytes);
        RUN(r, csrsm2_analysis, 0, p.op, op_b, p.m, p.X.cols, p.A.count, 2, &p.descr,
            ARRAYS(p.unknown_values), x, ld, many, LEVELS, NULL);
        RUN(r, csrsm2_solve, 0, p.op, op_b, p.m, p.X.cols, p.A.count, 2, &p.descr, ARRAYS(p.A), x,
            ld, many, LEVELS, NULL);
        expect_dense(r, "csrsm2", x, after_op(r, p.X, op_b), ld);
        OK(lam_xcsrsm2_zero_pivot(ctx, many, &position));
    }
    OK(lam_destroy_csrsv2_info(ctx, one));
    OK(lam_destroy_csrsm2_info(ctx, many));
}

TEST_ON_BOTH(bsrsv2)
{
    lam_bsrsv2_info *info = NULL;
    OK(lam_create_bsrsv2_info(ctx, &info));
    EACH_ROUND (r, ctx, "sdcz") {
        const int block = 1 + below(r, 5);
        const problem p = some_problem(r, 1, block);
        const lam_solve_policy policy = (lam_solve_policy)below(r, 2);
        size_t bytes = 0;
        int64_t position = 7;
        RUN(r, bsrsv2_buffer_size, p.blocks.direction, p.op, p.A.rows, p.A.count, &p.descr,
            ARRAYS(p.A), block, info, &bytes);
        RUN(r, bsrsv2_analysis, p.blocks.direction, p.op, p.A.rows, p.A.count, &p.descr,
            ARRAYS(p.unknown_values), block, info, policy, NULL);
        void *f = laid_out(r, p.B, p.ld);
        void *x = below(r, 2) ? f : numbers(r, NULL, p.m);
        RUN(r, bsrsv2_solve, p.blocks.direction, p.op, p.A.rows, p.A.count, 2, &p.descr,
            ARRAYS(p.A), block, info, f, x, policy, NULL);
        expect_dense(r, "bsrsv2", x, p.X, p.ld);
        OK(lam_xbsrsv2_zero_pivot(ctx, info, &position));
        REQUIRE(position == -1, "round %d", r->number);
    }
    OK(lam_destroy_bsrsv2_info(ctx, info));
}

TEST_ON_BOTH(zero_pivots_of_solves)
{
    /* Row 2 has a zero on its diagonal, and row 3 has nothing there. */
    double *values = UPLOADED(ctx, double, 1, 0, 1);
    int32_t *offsets = UPLOADED(ctx, int32_t, 1, 2, 3, 4);
    int32_t *columns = UPLOADED(ctx, int32_t, 1, 2, 1);
    double *x = UPLOADED(ctx, double, 1, 1, 1);
    int64_t *in_context = UPLOADED(ctx, int64_t, 0);
    lam_descr descr = {.base = LAM_BASE_ONE};
    lam_csrsv2_info *info = NULL;
    lam_bsrsv2_info *of_blocks = NULL;
    int64_t position = 0;
    OK(lam_create_csrsv2_info(ctx, &info));
    OK(lam_csrsv2_analysis(ctx, LAM_OP_N, 3, 3, &descr, values, offsets, columns, info, LEVELS,
                           NULL));
    cr_assert(lam_xcsrsv2_zero_pivot(ctx, info, &position) == LAM_ERROR_ZERO_PIVOT &&
              position == 3);
    OK(lam_csrsv2_solve(ctx, LAM_OP_N, 3, 3, 1, &descr, values, offsets, columns, info, x, x,
                        LEVELS, NULL));
    cr_assert_eq(lam_xcsrsv2_zero_pivot(ctx, info, in_context), LAM_ERROR_ZERO_PIVOT);
    HOLDS(ctx, in_context, int64_t, 2);

    OK(lam_create_bsrsv2_info(ctx, &of_blocks));
    OK(lam_bsrsv2_analysis(ctx, LAM_DIRECTION_ROW, LAM_OP_N, 3, 3, &descr, values, offsets, columns,
                           1, of_blocks, LEVELS, NULL));
    cr_assert(lam_xbsrsv2_zero_pivot(ctx, of_blocks, &position) == LAM_ERROR_ZERO_PIVOT &&
                  position == 3,
              "%ld", (long)position);

    descr.diag = LAM_DIAG_UNIT;
    OK(lam_csrsv2_solve(ctx, LAM_OP_N, 3, 3, 1, &descr, values, offsets, columns, info, x, x,
                        LEVELS, NULL));
    OK(lam_xcsrsv2_zero_pivot(ctx, info, &position));
    OK(lam_destroy_csrsv2_info(ctx, info));
    OK(lam_destroy_bsrsv2_info(ctx, of_blocks));
    FREE_ALL(ctx, values, offsets, columns, x, in_context);
}

TEST_ON_BOTH(levels_hold_the_rows_that_wait_for_the_same)
{
    /* Row 1 needs row 0, and row 3 needs rows 1 and 2. */
    float *values = UPLOADED(ctx, float, 1, 1, 1);
    int32_t *offsets = UPLOADED(ctx, int32_t, 0, 0, 1, 1, 3);
    int32_t *columns = UPLOADED(ctx, int32_t, 0, 1, 2);
    lam_solve_analysis_info *info = NULL;
    int64_t count = 0;
    int32_t *starts = NULL;
    int32_t *rows = NULL;
    OK(lam_create_solve_analysis_info(ctx, &info));
    OK(lam_csrsv_analysis(ctx, LAM_OP_N, 4, 3, NULL, values, offsets, columns, info));
    OK(lam_get_level_info(ctx, info, &count, &starts, &rows));
    cr_assert_eq(count, 3);
    HOLDS(ctx, starts, int32_t, 0, 2, 3, 4);
    HOLDS(ctx, rows, int32_t, 0, 2, 1, 3);
    OK(lam_destroy_solve_analysis_info(ctx, info));
    FREE_ALL(ctx, values, offsets, columns);
}

TEST_ON_BOTH(levels_of_chains_that_break_and_join)
{
    enum { ROWS = 700, LINKS = 5 };
    lam_solve_analysis_info *info = NULL;
    OK(lam_create_solve_analysis_info(ctx, &info));
    EACH_ROUND (r, ctx, "s") {
        const lam_descr descr = {.fill = (lam_fill)below(r, 2)};
        const int step = descr.fill == LAM_FILL_LOWER ? 1 : -1;
        const int far = 2 + below(r, 100);
        const int distances[LINKS] = {-far, -1, 0, 1, far};
        const int rarity = 2 + below(r, 60);
        int32_t offsets[ROWS + 1] = {0};
        int32_t columns[(LINKS + 2) * ROWS];
        int count = 0;
        EACH (row, ROWS) {
            const bool is_long = row == 300 || row == 300 + far;
            EACH (link, is_long ? ROWS : LINKS) {
                columns[count] = is_long ? link : row + distances[link];
                count += columns[count] >= 0 && columns[count] < ROWS && below(r, rarity);
            }
            offsets[row + 1] = count;
        }
        int levels[ROWS] = {0};
        int deepest = 0;
        for (int row = step > 0 ? 0 : ROWS - 1; row >= 0 && row < ROWS; row += step) {
            for (int entry = offsets[row]; entry < offsets[row + 1]; entry++)
                if ((row - columns[entry]) * step > 0 && levels[columns[entry]] >= levels[row])
                    levels[row] = levels[columns[entry]] + 1;
            deepest = levels[row] > deepest ? levels[row] : deepest;
        }
        int32_t starts[ROWS + 1] = {0};
        int32_t order[ROWS];
        EACH (level, deepest + 1) {
            starts[level + 1] = starts[level];
            EACH (row, ROWS)
                if (levels[row] == level)
                    order[starts[level + 1]++] = row;
        }
        int64_t found = 0;
        int32_t *found_starts = NULL;
        int32_t *found_order = NULL;
        RUN(r, csrsv_analysis, LAM_OP_N, ROWS, count, &descr, numbers(r, NULL, count),
            indices(r, offsets, ROWS + 1), indices(r, columns, count), info);
        OK(lam_get_level_info(ctx, info, &found, &found_starts, &found_order));
        expect_count(r, "levels", found, deepest + 1);
        expect_indices(r, "levelPtr", found_starts, starts, deepest + 2);
        expect_indices(r, "levelInd", found_order, order, ROWS);
    }
    OK(lam_destroy_solve_analysis_info(ctx, info));
}

/* Column j of `diagonals` is diagonal j, with NaN outside the matrix. */
static model some_tridiagonal(attempt *r, model diagonals, bool needs_pivots)
{
    const int m = diagonals.rows;
    const model T = empty_model(r, m, m);
    EACH (i, m) {
        EACH (j, 3) {
            const int col = i + j - 1;
            /* Rows that trade places in pairs, with zeros on the diagonal. */
            const int large = needs_pivots && (i ^ 1) < m ? i ^ 1 : i;
            const wide value = col == large ? 2 + some_number(r) / 4
                               : col == i   ? 0
                                            : some_number(r) / 16;
            AT(diagonals, i, j) = col < 0 || col == m ? NAN : value;
            if (col >= 0 && col < m) {
                AT(T, i, col) = value;
                STORED(T, i, col) = true;
            }
        }
    }
    return T;
}

TEST_ON_BOTH(gtsv_and_its_forms)
{
    EACH_ROUND (r, ctx, "sdcz") {
        const int m = some_size(r);
        const int n = below(r, 5);
        const int ld = m + 1 + below(r, 2);
        const model X = dense_model(r, m, n);
        const model diagonals = empty_model(r, m, 3);
        void *arrays[3];
        EACH (pivots, 2) {
            void *B =
                laid_out(r, combined(r, 1, some_tridiagonal(r, diagonals, pivots), X, 0, X), ld);
            EACH (j, 3)
                arrays[j] = numbers(r, &AT(diagonals, 0, j), m);
            OK((pivots ? any_gtsv : any_gtsv_nopivot)(r->type, ctx, m, n, arrays[0], arrays[1],
                                                      arrays[2], B, ld));
            expect_dense(r, pivots ? "gtsv" : "gtsv_nopivot", B, X, ld);
            EACH (j, 3)
                expect_numbers(r, "a diagonal", arrays[j], &AT(diagonals, 0, j), m);
        }

        model batch[4];
        EACH (j, 4)
            batch[j] = empty_model(r, m, n);
        EACH (system, n) {
            const model B = combined(r, 1, some_tridiagonal(r, diagonals, false), X, 0, X);
            EACH (i, 4 * m)
                AT(batch[i / m], i % m, system) =
                    i / m < 3 ? diagonals.values[i] : AT(B, i % m, system);
        }
        void *x = laid_out(r, batch[3], ld);
        RUN(r, gtsv_strided_batch, m, laid_out(r, batch[0], ld), laid_out(r, batch[1], ld),
            laid_out(r, batch[2], ld), x, n, ld);
        expect_dense(r, "gtsv_strided_batch", x, X, ld);
    }
}
