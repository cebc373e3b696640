/* ILU(0) and IC(0) against dense elimination that drops what is not stored. */
#include "sparse/model.h"

static const lam_solve_policy LEVELS = LAM_SOLVE_POLICY_USE_LEVEL;
static const lam_direction ROW = LAM_DIRECTION_ROW;

static model copy_of(attempt *r, model A)
{
    return after_op(r, after_op(r, A, LAM_OP_T), LAM_OP_T);
}

static model incomplete_lu(attempt *r, model A)
{
    const model F = copy_of(r, A);
    EACH (k, F.rows) {
        for (int i = k + 1; i < F.rows; i++) {
            AT(F, i, k) /= AT(F, k, k);
            for (int j = k + 1; STORED(F, i, k) && j < F.rows; j++)
                AT(F, i, j) -= STORED(F, i, j) ? AT(F, i, k) * AT(F, k, j) : 0;
        }
    }
    return F;
}

/* Leaves the upper triangle as it is. */
static model incomplete_cholesky(attempt *r, model A, bool conjugates)
{
    const model F = copy_of(r, A);
    EACH (k, F.rows) {
        AT(F, k, k) = csqrtl(AT(F, k, k));
        for (int i = k + 1; i < F.rows; i++) {
            AT(F, i, k) /= AT(F, k, k);
            for (int j = k + 1; STORED(F, i, k) && j <= i; j++)
                AT(F, i, j) -= STORED(F, i, j)
                                   ? AT(F, i, k) * (conjugates ? conjl(AT(F, j, k)) : AT(F, j, k))
                                   : 0;
        }
    }
    return F;
}

static model definite_model(attempt *r, int rows)
{
    const model A = dominant_model(r, rows);
    EACH (i, rows)
        AT(A, i, i) = creall(AT(A, i, i));
    return as_described(r, A, (lam_descr){.type = LAM_MATRIX_HERMITIAN});
}

static void expect_values(attempt *r, const char *what, packed found, packed expected)
{
    expect_numbers(r, what, found.values, expected.host_values, expected.elements);
}

TEST_ON_BOTH(csrilu0_csric0)
{
    lam_solve_analysis_info *info = NULL;
    OK(lam_create_solve_analysis_info(ctx, &info));
    EACH_ROUND (r, ctx, "sdcz") {
        lam_descr descr = some_descr(r);
        const lam_op op = (lam_op)below(r, 2);
        model A = dominant_model(r, some_size(r));
        packed P = pack(r, A, descr.base);
        RUN(r, csrsv_analysis, (lam_op)below(r, 2), A.rows, P.count, &descr, ARRAYS(P), info);
        RUN(r, csrilu0, op, A.rows, &descr, ARRAYS(P), info);
        expect_values(r, "csrilu0", P,
                      pack(r, after_op(r, incomplete_lu(r, after_op(r, A, op)), op), descr.base));

        descr.type = below(r, 2) ? LAM_MATRIX_HERMITIAN : LAM_MATRIX_SYMMETRIC;
        const bool is_hermitian = descr.type == LAM_MATRIX_HERMITIAN;
        const lam_op to_fill = descr.fill == LAM_FILL_LOWER ? LAM_OP_N
                               : is_hermitian               ? LAM_OP_C
                                                            : LAM_OP_T;
        A = is_hermitian ? definite_model(r, A.rows) : A;
        P = pack(r, after_op(r, A, to_fill), descr.base);
        RUN(r, csrsv_analysis, LAM_OP_N, A.rows, P.count, &descr, ARRAYS(P), info);
        RUN(r, csric0, LAM_OP_N, A.rows, &descr, ARRAYS(P), info);
        expect_values(
            r, "csric0", P,
            pack(r, after_op(r, incomplete_cholesky(r, A, is_hermitian), to_fill), descr.base));
    }
    OK(lam_destroy_solve_analysis_info(ctx, info));
}

TEST_ON_BOTH(csrilu02_csric02)
{
    lam_csrilu02_info *lu = NULL;
    lam_csric02_info *cholesky = NULL;
    OK(lam_create_csrilu02_info(ctx, &lu));
    OK(lam_create_csric02_info(ctx, &cholesky));
    EACH_ROUND (r, ctx, "sdcz") {
        const lam_descr descr = some_descr(r);
        const lam_solve_policy policy = (lam_solve_policy)below(r, 2);
        size_t bytes = 0;
        int64_t position = 0;
        model A = dominant_model(r, some_size(r));
        packed P = pack(r, A, descr.base);
        RUN(r, csrilu02_buffer_size, A.rows, P.count, &descr, ARRAYS(P), lu, &bytes);
        RUN(r, csrilu02_analysis, A.rows, P.count, &descr, ARRAYS(P), lu, policy, NULL);
        RUN(r, csrilu02, A.rows, P.count, &descr, ARRAYS(P), lu, policy, NULL);
        expect_values(r, "csrilu02", P, pack(r, incomplete_lu(r, A), descr.base));
        OK(lam_xcsrilu02_zero_pivot(ctx, lu, &position));

        A = definite_model(r, A.rows);
        P = pack(r, A, descr.base);
        RUN(r, csric02_buffer_size, A.rows, P.count, &descr, ARRAYS(P), cholesky, &bytes);
        RUN(r, csric02_analysis, A.rows, P.count, &descr, ARRAYS(P), cholesky, policy, NULL);
        RUN(r, csric02, A.rows, P.count, &descr, ARRAYS(P), cholesky, policy, NULL);
        expect_values(r, "csric02", P, pack(r, incomplete_cholesky(r, A, true), descr.base));
        OK(lam_xcsric02_zero_pivot(ctx, cholesky, &position));
        REQUIRE(position == -1, "round %d", r->number);
    }
    OK(lam_destroy_csrilu02_info(ctx, lu));
    OK(lam_destroy_csric02_info(ctx, cholesky));
}

/* What the diagonal blocks hold above the diagonal is unspecified, so it is taken as found. */
static void expect_lower_blocks(attempt *r, packed found, model L, lam_base base, blocking blocks)
{
    const model is_free = copy_of(r, L);
    EACH (i, L.rows)
        EACH (j, L.rows)
            AT(is_free, i, j) = j > i && i / blocks.rows == j / blocks.cols;
    const packed marks = pack_blocks(r, is_free, base, blocks);
    const packed expected = pack_blocks(r, L, base, blocks);
    const int64_t bytes = format_bytes(r->type);
    char *copy = zeroed(r, found.elements, (size_t)bytes);
    OK(lam_download(r->ctx, copy, found.values, (size_t)(found.elements * bytes)));
    EACH (i, found.elements)
        if (marks.host_values[i] != 0)
            expected.host_values[i] = decode(r->type, copy + i * bytes);
    expect_values(r, "bsric02", found, expected);
}

TEST_ON_BOTH(bsrilu02_bsric02)
{
    lam_bsrilu02_info *lu = NULL;
    lam_bsric02_info *cholesky = NULL;
    OK(lam_create_bsrilu02_info(ctx, &lu));
    OK(lam_create_bsric02_info(ctx, &cholesky));
    EACH_ROUND (r, ctx, "sdcz") {
        const int size = 1 + below(r, 5);
        const blocking b = {size, size, (lam_direction)below(r, 2)};
        const lam_descr descr = some_descr(r);
        const lam_solve_policy policy = (lam_solve_policy)below(r, 2);
        size_t bytes = 0;
        int64_t position = 0;
        model A = filled_out(r, dominant_model(r, some_size(r) % 40 / size * size), b);
        packed P = pack_blocks(r, A, descr.base, b);
        RUN(r, bsrilu02_buffer_size, b.direction, P.rows, P.count, &descr, ARRAYS(P), size, lu,
            &bytes);
        RUN(r, bsrilu02_analysis, b.direction, P.rows, P.count, &descr, ARRAYS(P), size, lu, policy,
            NULL);
        RUN(r, bsrilu02, b.direction, P.rows, P.count, &descr, ARRAYS(P), size, lu, policy, NULL);
        expect_values(r, "bsrilu02", P, pack_blocks(r, incomplete_lu(r, A), descr.base, b));
        OK(lam_xbsrilu02_zero_pivot(ctx, lu, &position));

        A = filled_out(r, definite_model(r, A.rows), b);
        P = pack_blocks(r, A, descr.base, b);
        RUN(r, bsric02_buffer_size, b.direction, P.rows, P.count, &descr, ARRAYS(P), size, cholesky,
            &bytes);
        RUN(r, bsric02_analysis, b.direction, P.rows, P.count, &descr, ARRAYS(P), size, cholesky,
            policy, NULL);
        RUN(r, bsric02, b.direction, P.rows, P.count, &descr, ARRAYS(P), size, cholesky, policy,
            NULL);
        expect_lower_blocks(r, P, incomplete_cholesky(r, A, true), descr.base, b);
        OK(lam_xbsric02_zero_pivot(ctx, cholesky, &position));
        REQUIRE(position == -1, "round %d", r->number);
    }
    OK(lam_destroy_bsrilu02_info(ctx, lu));
    OK(lam_destroy_bsric02_info(ctx, cholesky));
}

#define FINDS_PIVOT(call, row)                                                                     \
    do {                                                                                           \
        const lam_status status = call;                                                            \
        REQUIRE(status == ((row) < 0 ? LAM_OK : LAM_ERROR_ZERO_PIVOT) && position == (row),        \
                "%s gave %d and %ld", #call, status, (long)position);                              \
    } while (0)

/* Elimination leaves a zero in the middle of this 3 by 3 matrix. */
#define SINGULAR_MINOR 1, 2, 0, 2, 4, 1, 0, 1, 1

TEST_ON_BOTH(zero_pivots_and_boosts_of_csr_factorisations)
{
    double *values[3];
    EACH (i, 3)
        values[i] = UPLOADED(ctx, double, SINGULAR_MINOR);
    int32_t *offsets = UPLOADED(ctx, int32_t, 0, 3, 6, 9);
    int32_t *columns = UPLOADED(ctx, int32_t, 0, 1, 2, 0, 1, 2, 0, 1, 2);
    int32_t *no_entries = UPLOADED(ctx, int32_t, 0, 0, 0, 0);
    lam_csrilu02_info *lu = NULL;
    lam_csric02_info *cholesky = NULL;
    int64_t position = 0;
    OK(lam_create_csrilu02_info(ctx, &lu));
    OK(lam_create_csric02_info(ctx, &cholesky));
    OK(lam_dcsrilu02_analysis(ctx, 3, 0, NULL, NULL, no_entries, NULL, lu, LEVELS, NULL));
    FINDS_PIVOT(lam_xcsrilu02_zero_pivot(ctx, lu, &position), 0);
    OK(lam_csrilu02_analysis(ctx, 3, 9, NULL, values[0], offsets, columns, lu, LEVELS, NULL));
    FINDS_PIVOT(lam_xcsrilu02_zero_pivot(ctx, lu, &position), -1);
    OK(lam_csrilu02(ctx, 3, 9, NULL, values[0], offsets, columns, lu, LEVELS, NULL));
    FINDS_PIVOT(lam_xcsrilu02_zero_pivot(ctx, lu, &position), 1);

    OK(lam_dcsrilu02_numeric_boost(ctx, lu, 1, 1e-9, 0.25));
    OK(lam_csrilu02_analysis(ctx, 3, 9, NULL, values[1], offsets, columns, lu, LEVELS, NULL));
    OK(lam_csrilu02(ctx, 3, 9, NULL, values[1], offsets, columns, lu, LEVELS, NULL));
    FINDS_PIVOT(lam_xcsrilu02_zero_pivot(ctx, lu, &position), -1);
    HOLDS(ctx, values[1], double, 1, 2, 0, 2, 0.25, 1, 0, 4, -3);

    OK(lam_csric02_analysis(ctx, 3, 9, NULL, values[2], offsets, columns, cholesky, LEVELS, NULL));
    OK(lam_csric02(ctx, 3, 9, NULL, values[2], offsets, columns, cholesky, LEVELS, NULL));
    FINDS_PIVOT(lam_xcsric02_zero_pivot(ctx, cholesky, &position), 1);
    OK(lam_destroy_csrilu02_info(ctx, lu));
    OK(lam_destroy_csric02_info(ctx, cholesky));
    FREE_ALL(ctx, values[0], values[1], values[2], offsets, columns, no_entries);
}

TEST_ON_BOTH(zero_pivots_and_boosts_of_block_factorisations)
{
    double *values[3];
    EACH (i, 3)
        values[i] = UPLOADED(ctx, double, 1, 0, 0, 0, 1, 0, 0, 0, 1, SINGULAR_MINOR);
    int32_t *offsets = UPLOADED(ctx, int32_t, 1, 2, 3);
    const lam_descr descr = {.base = LAM_BASE_ONE};
    lam_bsrilu02_info *lu = NULL;
    lam_bsric02_info *cholesky = NULL;
    int64_t position = 0;
    OK(lam_create_bsrilu02_info(ctx, &lu));
    OK(lam_create_bsric02_info(ctx, &cholesky));
    EACH (boosts, 2) {
        OK(lam_dbsrilu02_numeric_boost(ctx, lu, boosts, 1e-9, 0.25));
        OK(lam_bsrilu02_analysis(ctx, ROW, 2, 2, &descr, values[boosts], offsets, offsets, 3, lu,
                                 LEVELS, NULL));
        OK(lam_bsrilu02(ctx, ROW, 2, 2, &descr, values[boosts], offsets, offsets, 3, lu, LEVELS,
                        NULL));
        FINDS_PIVOT(lam_xbsrilu02_zero_pivot(ctx, lu, &position), boosts ? -1 : 2);
    }
    HOLDS(ctx, values[1] + 9, double, 1, 2, 0, 2, 0.25, 1, 0, 4, -3);
    OK(lam_bsric02_analysis(ctx, ROW, 2, 2, &descr, values[2], offsets, offsets, 3, cholesky,
                            LEVELS, NULL));
    OK(lam_bsric02(ctx, ROW, 2, 2, &descr, values[2], offsets, offsets, 3, cholesky, LEVELS, NULL));
    FINDS_PIVOT(lam_xbsric02_zero_pivot(ctx, cholesky, &position), 2);
    OK(lam_destroy_bsrilu02_info(ctx, lu));
    OK(lam_destroy_bsric02_info(ctx, cholesky));
    FREE_ALL(ctx, values[0], values[1], values[2], offsets);
}

/* Copies of a matrix down the diagonal of one so large that it does not go to cuSPARSE. */
static packed repeated(attempt *r, model M, lam_base base)
{
    const packed one = pack(r, M, base);
    const int copies = (1 << 19) / M.rows + 1;
    packed P = {copies * M.rows, copies * M.rows, copies * one.count,
                .elements = copies * one.count};
    P.host_offsets = zeroed(r, P.rows + 1, sizeof(int32_t));
    P.host_columns = zeroed(r, P.count, sizeof(int32_t));
    P.host_values = zeroed(r, P.count, sizeof(wide));
    EACH (row, P.rows + 1)
        P.host_offsets[row] = row / M.rows * one.count + one.host_offsets[row % M.rows];
    EACH (entry, P.count) {
        P.host_columns[entry] = entry / one.count * M.rows + one.host_columns[entry % one.count];
        P.host_values[entry] = one.host_values[entry % one.count];
    }
    P.offsets = indices(r, P.host_offsets, P.rows + 1);
    P.columns = indices(r, P.host_columns, P.count);
    P.values = numbers(r, P.host_values, P.count);
    return P;
}

TEST_ON_GPU(large_factorisations)
{
    lam_csrilu02_info *lu = NULL;
    lam_csric02_info *cholesky = NULL;
    OK(lam_create_csrilu02_info(ctx, &lu));
    OK(lam_create_csric02_info(ctx, &cholesky));
    EACH_ROUND (r, ctx, "sdcz") {
        if (r->number >= 4)
            continue;
        const lam_descr descr = some_descr(r);
        const model A = definite_model(r, 3 + r->number);
        size_t bytes = 0;
        packed P = repeated(r, A, descr.base);
        RUN(r, csrilu02_analysis, P.rows, P.count, &descr, ARRAYS(P), lu, LEVELS, NULL);
        RUN(r, csrilu02_buffer_size, P.rows, P.count, &descr, ARRAYS(P), lu, &bytes);
        RUN(r, csrilu02, P.rows, P.count, &descr, ARRAYS(P), lu, LEVELS, NULL);
        expect_values(r, "csrilu02", P, repeated(r, incomplete_lu(r, A), descr.base));
        P.values = numbers(r, P.host_values, P.count);
        RUN(r, csric02_analysis, P.rows, P.count, &descr, ARRAYS(P), cholesky, LEVELS, NULL);
        RUN(r, csric02, P.rows, P.count, &descr, ARRAYS(P), cholesky, LEVELS, NULL);
        expect_values(r, "csric02", P, repeated(r, incomplete_cholesky(r, A, true), descr.base));
    }
    OK(lam_destroy_csrilu02_info(ctx, lu));
    OK(lam_destroy_csric02_info(ctx, cholesky));
}

static model three_by_three(attempt *r, const double *by_rows)
{
    const model M = dense_model(r, 3, 3);
    EACH (i, 9) {
        AT(M, i / 3, i % 3) = by_rows[i];
        STORED(M, i / 3, i % 3) = true;
    }
    return M;
}

TEST_ON_GPU(zero_pivots_and_boosts_of_large_factorisations)
{
    lam_csrilu02_info *lu = NULL;
    int64_t position = 0;
    OK(lam_create_csrilu02_info(ctx, &lu));
    EACH_ROUND (r, ctx, "d") {
        const bool boosts = r->number == 1;
        if (r->number > 1)
            continue;
        const packed P = repeated(r, three_by_three(r, (double[]){SINGULAR_MINOR}), LAM_BASE_ZERO);
        OK(lam_dcsrilu02_analysis(ctx, P.rows, P.count, NULL, ARRAYS(P), lu, LEVELS, NULL));
        OK(lam_dcsrilu02_numeric_boost(ctx, lu, boosts, 1e-9, 0.25));
        OK(lam_dcsrilu02(ctx, P.rows, P.count, NULL, ARRAYS(P), lu, LEVELS, NULL));
        FINDS_PIVOT(lam_xcsrilu02_zero_pivot(ctx, lu, &position), boosts ? -1 : 1);
        const model boosted = three_by_three(r, (double[]){1, 2, 0, 2, 0.25, 1, 0, 4, -3});
        if (boosts)
            expect_values(r, "csrilu02", P, repeated(r, boosted, LAM_BASE_ZERO));
    }
    OK(lam_destroy_csrilu02_info(ctx, lu));
}
