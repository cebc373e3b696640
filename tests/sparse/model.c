#include "sparse/model.h"

#include "core/context.h"

#include <string.h>

enum { ROUNDS = 60 };

bool next_round(attempt *r)
{
    while (r->host_count)
        free(r->on_host[--r->host_count]);
    while (r->context_count)
        OK(lam_free(r->ctx, r->in_context[--r->context_count]));
    static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_C_32F,
                                         LAM_C_64F, LAM_R_16F, LAM_R_16BF};
    static const char letters[] = "sdczhb";
    const char *wanted = getenv("LAMINA_TEST_TRIALS");
    const int count = (int)strlen(r->types);
    r->number++;
    r->type = types[strchr(letters, r->types[r->number % count]) - letters];
    r->random = (uint64_t)(r->number + 1) * 0x9e3779b97f4a7c15U;
    const bool goes_on = r->number < count * (wanted ? strtol(wanted, NULL, 10) / 2 : ROUNDS);
    /* Every third time, a small matrix takes the path of a large one. */
    if (r->ctx->cuda)
        r->ctx->piece_limit = goes_on && r->number / count % 3 == 2 ? 1 : LAM_PIECE_LIMIT;
    return goes_on;
}

int below(attempt *r, int bound)
{
    r->random = r->random * 6364136223846793005U + 1442695040888963407U;
    return (int)((r->random >> 33) % (uint64_t)bound);
}

int some_size(attempt *r)
{
    static const int sizes[] = {0, 1, 2, 3, 5, 6, 8, 11, 16, 21, 35};
    return below(r, 40) == 0 ? 270 : sizes[below(r, sizeof sizes / sizeof *sizes)];
}

wide some_number(attempt *r)
{
    const int re = (1 + below(r, 3)) * (below(r, 2) ? 1 : -1);
    return make_wide(re, format_is_complex(r->type) ? below(r, 5) - 2 : 0);
}

wide some_scalar(attempt *r)
{
    const int kind = below(r, 6);
    return kind < 2 ? kind : some_number(r);
}

lam_descr some_descr(attempt *r)
{
    lam_descr descr = {LAM_MATRIX_GENERAL, .fill = (lam_fill)below(r, 2)};
    descr.diag = (lam_diag)below(r, 2);
    descr.base = (lam_base)below(r, 2);
    return descr;
}

void *zeroed(attempt *r, int64_t count, size_t bytes)
{
    REQUIRE(r->host_count < MOST_BLOCKS, "a round allocates too often");
    return r->on_host[r->host_count++] = calloc((size_t)count + 1, bytes);
}

model empty_model(attempt *r, int rows, int cols)
{
    wide *values = zeroed(r, (int64_t)rows * cols, sizeof *values);
    return (model){rows, cols, values, zeroed(r, (int64_t)rows * cols, sizeof(bool))};
}

static model random_model(attempt *r, int rows, int cols, int percent, int full_row)
{
    const model M = empty_model(r, rows, cols);
    EACH (j, cols) {
        EACH (i, rows) {
            STORED(M, i, j) = i == full_row || below(r, 100) < percent;
            AT(M, i, j) = STORED(M, i, j) ? some_number(r) : 0;
        }
    }
    return M;
}

model dense_model(attempt *r, int rows, int cols)
{
    return random_model(r, rows, cols, 100, -1);
}

model sparse_model(attempt *r, int rows, int cols)
{
    static const int percents[] = {0, 3, 10, 10, 30, 30, 80};
    const int percent = percents[below(r, sizeof percents / sizeof *percents)];
    return random_model(r, rows, cols, percent, below(r, 3 * rows + 1));
}

model dominant_model(attempt *r, int rows)
{
    const model M = sparse_model(r, rows, rows);
    const long double scale = ldexpl(1, -4 - ilogbl(rows + 1));
    EACH (i, rows) {
        EACH (j, rows)
            AT(M, i, j) *= scale;
        AT(M, i, i) = 2 + some_number(r) / 4;
        STORED(M, i, i) = true;
    }
    return M;
}

model after_op(attempt *r, model M, lam_op op)
{
    if (op == LAM_OP_N)
        return M;
    const model T = empty_model(r, M.cols, M.rows);
    EACH (j, M.cols) {
        EACH (i, M.rows) {
            AT(T, j, i) = op == LAM_OP_C ? conjl(AT(M, i, j)) : AT(M, i, j);
            STORED(T, j, i) = STORED(M, i, j);
        }
    }
    return T;
}

model as_described(attempt *r, model M, lam_descr descr)
{
    if (descr.type == LAM_MATRIX_GENERAL)
        return M;
    const model D = empty_model(r, M.rows, M.cols);
    EACH (j, M.cols) {
        EACH (i, M.rows) {
            if (i == j && descr.type == LAM_MATRIX_TRIANGULAR && descr.diag == LAM_DIAG_UNIT)
                AT(D, i, j) = 1;
            else if (descr.fill == LAM_FILL_LOWER ? i >= j : i <= j)
                AT(D, i, j) = AT(M, i, j);
            else if (descr.type != LAM_MATRIX_TRIANGULAR)
                AT(D, i, j) = descr.type == LAM_MATRIX_HERMITIAN ? conjl(AT(M, j, i)) : AT(M, j, i);
            STORED(D, i, j) = AT(D, i, j) != 0;
        }
    }
    return D;
}

model combined(attempt *r, wide alpha, model A, model B, wide beta, model C)
{
    const model S = empty_model(r, C.rows, C.cols);
    EACH (j, C.cols) {
        EACH (i, C.rows) {
            AT(S, i, j) = beta * AT(C, i, j);
            STORED(S, i, j) = STORED(C, i, j);
        }
        EACH (k, A.cols) {
            for (int i = 0; STORED(B, k, j) && i < C.rows; i++) {
                if (STORED(A, i, k)) {
                    AT(S, i, j) += alpha * AT(A, i, k) * AT(B, k, j);
                    STORED(S, i, j) = true;
                }
            }
        }
    }
    return S;
}

model unless_unread(attempt *r, model M, wide factor)
{
    if (factor != 0)
        return M;
    const model unread = empty_model(r, M.rows, M.cols);
    EACH (i, M.rows * M.cols) {
        unread.values[i] = NAN;
        unread.stored[i] = M.stored[i];
    }
    return unread;
}

/* `data` may be NULL, for bytes that are NaN and -1. */
static void *in_context(attempt *r, const void *data, int64_t count, int64_t bytes)
{
    if (count == 0)
        return NULL;
    char *block = NULL;
    const int64_t skipped = r->number / 12 % 2 ? 0 : bytes;
    REQUIRE(r->context_count < MOST_BLOCKS, "a round allocates too often");
    OK(lam_malloc(r->ctx, (void **)&block, (size_t)(skipped + count * bytes)));
    r->in_context[r->context_count++] = block;
    if (data)
        OK(lam_upload(r->ctx, block + skipped, data, (size_t)(count * bytes)));
    else
        OK(lam_memset(r->ctx, block + skipped, 0xff, (size_t)(count * bytes)));
    return block + skipped;
}

void *numbers(attempt *r, const wide *values, int64_t count)
{
    const int64_t bytes = format_bytes(r->type);
    char *encoded = values ? zeroed(r, count, (size_t)bytes) : NULL;
    for (int64_t i = 0; values && i < count; i++)
        encode(r->type, encoded + i * bytes, values[i]);
    return in_context(r, encoded, count, bytes);
}

int32_t *indices(attempt *r, const int32_t *values, int64_t count)
{
    return in_context(r, values, count, sizeof *values);
}

static int64_t span_of(model M, int ld)
{
    return M.rows && M.cols ? (int64_t)(M.cols - 1) * ld + M.rows : 0;
}

static wide *padded(attempt *r, model M, int ld)
{
    wide *values = zeroed(r, span_of(M, ld), sizeof *values);
    EACH (i, span_of(M, ld))
        values[i] = i % ld < M.rows ? AT(M, i % ld, i / ld) : NAN;
    return values;
}

void *laid_out(attempt *r, model M, int ld)
{
    return numbers(r, padded(r, M, ld), span_of(M, ld));
}

int some_ld(attempt *r, model M)
{
    return (M.rows ? M.rows : 1) + below(r, 3);
}

void expect_numbers(attempt *r, const char *what, const void *found, const wide *expected,
                    int64_t count)
{
    const int64_t bytes = format_bytes(r->type);
    char *copy = zeroed(r, count, (size_t)bytes);
    REQUIRE(lam_download(r->ctx, copy, found, (size_t)(count * bytes)) == LAM_OK,
            "round %d, %s: %s", r->number, what, lam_last_error());
    /* The sums of the narrow types are exact in float, so they are only rounded once. */
    const long double slack = (bytes == 2 ? 0 : 32) * format_epsilon(r->type);
    EACH (i, count) {
        const wide value = decode(r->type, copy + i * bytes);
        const wide wanted = rounded(r->type, expected[i]);
        REQUIRE(isnan(creall(wanted)) ? isnan(creall(value))
                                      : cabsl(value - wanted) <= slack * (4 + cabsl(wanted)),
                "round %d: %s has %Lg%+Lgi at %d, not %Lg%+Lgi", r->number, what, creall(value),
                cimagl(value), i, creall(wanted), cimagl(wanted));
    }
}

void expect_indices(attempt *r, const char *what, const int32_t *found, const int32_t *expected,
                    int64_t count)
{
    int32_t *copy = zeroed(r, count, sizeof *copy);
    REQUIRE(lam_download(r->ctx, copy, found, (size_t)count * sizeof *copy) == LAM_OK,
            "round %d, %s: %s", r->number, what, lam_last_error());
    EACH (i, count)
        REQUIRE(copy[i] == expected[i], "round %d: %s has the index %d at %d, not %d", r->number,
                what, copy[i], i, expected[i]);
}

void expect_dense(attempt *r, const char *what, const void *found, model expected, int ld)
{
    expect_numbers(r, what, found, padded(r, expected, ld), span_of(expected, ld));
}

static bool has_block(model M, blocking b, int block_row, int block_col)
{
    for (int i = block_row * b.rows; i < (block_row + 1) * b.rows && i < M.rows; i++)
        for (int j = block_col * b.cols; j < (block_col + 1) * b.cols && j < M.cols; j++)
            if (STORED(M, i, j))
                return true;
    return false;
}

model filled_out(attempt *r, model M, blocking b)
{
    const model F = empty_model(r, (M.rows + b.rows - 1) / b.rows * b.rows,
                                (M.cols + b.cols - 1) / b.cols * b.cols);
    EACH (j, F.cols) {
        EACH (i, F.rows) {
            AT(F, i, j) = i < M.rows && j < M.cols ? AT(M, i, j) : 0;
            STORED(F, i, j) = has_block(M, b, i / b.rows, j / b.cols);
        }
    }
    return F;
}

packed pack_blocks(attempt *r, model M, lam_base base, blocking b)
{
    const model F = filled_out(r, M, b);
    const bool by_rows = b.direction == LAM_DIRECTION_ROW;
    packed P = {F.rows / b.rows, .cols = F.cols / b.cols};
    P.host_offsets = zeroed(r, P.rows + 1, sizeof(int32_t));
    P.host_columns = zeroed(r, (int64_t)P.rows * P.cols, sizeof(int32_t));
    P.host_values = zeroed(r, (int64_t)F.rows * F.cols, sizeof(wide));
    EACH (i, P.rows + 1) {
        P.host_offsets[i] = P.count + (int)base;
        for (int j = 0; i < P.rows && j < P.cols; j++) {
            if (!STORED(F, (ptrdiff_t)i * b.rows, (ptrdiff_t)j * b.cols))
                continue;
            P.host_columns[P.count++] = j + (int)base;
            EACH (k, b.rows * b.cols)
                P.host_values[P.elements++] =
                    AT(F, i * b.rows + (by_rows ? k / b.cols : k % b.rows),
                       j * b.cols + (by_rows ? k % b.cols : k / b.rows));
        }
    }
    P.offsets = indices(r, P.host_offsets, P.rows + 1);
    P.columns = indices(r, P.host_columns, P.count);
    P.values = numbers(r, P.host_values, P.elements);
    return P;
}

packed pack(attempt *r, model M, lam_base base)
{
    return pack_blocks(r, M, base, (blocking){1, 1, LAM_DIRECTION_ROW});
}

packed room_like(attempt *r, packed P)
{
    P.offsets = indices(r, NULL, P.rows + 1);
    P.columns = indices(r, NULL, P.count);
    P.values = numbers(r, NULL, P.elements);
    return P;
}

void expect_packed(attempt *r, const char *what, packed found, packed expected)
{
    expect_indices(r, what, found.offsets, expected.host_offsets, expected.rows + 1);
    expect_indices(r, what, found.columns, expected.host_columns, expected.count);
    expect_numbers(r, what, found.values, expected.host_values, expected.elements);
}

model some_matrix(attempt *r)
{
    const int rows = some_size(r);
    return sparse_model(r, rows, some_size(r));
}

void expect_count(attempt *r, const char *what, int64_t found, int64_t expected)
{
    REQUIRE(found == expected, "round %d: %s counts %ld, not %ld", r->number, what, (long)found,
            (long)expected);
}
