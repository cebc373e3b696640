/* Products too large for Lamina's own kernel, which cuBLASLt runs by a plan kept for each shape. */
#include "harness/backends.h"
#include "harness/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHAPES_FOR_A_TYPE = 12, ITEMS = 3, MORE_SHAPES_THAN_PLANS = 700 };
typedef enum batching { ALONE, STRIDED, BY_TABLE } batching;

/* `values` covers the whole allocation, with NaN wherever the matrices are not. */
typedef struct operand {
    int rows, cols; /* after the op */
    lam_op op;
    int ld, stride, first, count;
    wide *values;
    char *memory;
    void *argument;
} operand;

static int below(int bound)
{
    return (int)(lrand48() % bound);
}

static wide *element(const operand *M, int item, int i, int j)
{
    return M->values + M->first + (ptrdiff_t)item * M->stride +
           (M->op == LAM_OP_N ? i + j * M->ld : j + i * M->ld);
}

static wide after_op(const operand *M, int item, int i, int j)
{
    return M->op == LAM_OP_C ? conjl(*element(M, item, i, j)) : *element(M, item, i, j);
}

static operand some_shape(int rows, int cols, lam_op op, bool is_padded)
{
    operand M = {rows, cols, op, .ld = (op == LAM_OP_N ? rows : cols) + is_padded * below(3)};
    M.stride = M.ld * (op == LAM_OP_N ? cols : rows) + is_padded * below(3);
    return M;
}

static void lay_out(lam_context *ctx, operand *M, lam_datatype type, batching how, int first,
                    bool is_read)
{
    const size_t bytes = (size_t)format_bytes(type);
    M->first = first;
    M->count = first + ITEMS * M->stride;
    M->values = malloc(M->count * sizeof *M->values);
    char *encoded = malloc(M->count * bytes);
    cr_assert(M->values && encoded);
    for (int i = 0; i < M->count; i++)
        M->values[i] = NAN;
    for (int i = 0; is_read && i < ITEMS * M->rows * M->cols; i++)
        *element(M, i % ITEMS, i / ITEMS % M->rows, i / ITEMS / M->rows) =
            make_wide(below(3) - 1, format_is_complex(type) ? below(3) - 1 : 0);
    for (int i = 0; i < M->count; i++)
        encode(type, encoded + i * bytes, M->values[i]);
    M->memory = uploaded(ctx, encoded, M->count * bytes);
    free(encoded);
    void *table[ITEMS];
    for (int item = 0; item < ITEMS; item++)
        table[item] = M->memory + (first + item * M->stride) * bytes;
    M->argument = how == BY_TABLE ? uploaded(ctx, (void *)table, sizeof table) : table[0];
}

static lam_status multiply(lam_context *ctx, lam_datatype type, batching how, operand A, operand B,
                           float beta, operand C)
{
#define SHAPE ctx, A.op, B.op, C.rows, C.cols, A.cols, 2
#define PLAIN SHAPE, A.argument, A.ld, B.argument, B.ld, beta, C.argument, C.ld
#define MULTIPLY(letter)                                                                           \
    (how == ALONE ? lam_##letter##gemm(PLAIN)                                                      \
     : how == BY_TABLE                                                                             \
         ? lam_##letter##gemm_batched(PLAIN, ITEMS)                                                \
         : lam_##letter##gemm_strided_batched(SHAPE, A.argument, A.ld, A.stride, B.argument, B.ld, \
                                              B.stride, beta, C.argument, C.ld, C.stride, ITEMS))
    switch (type) {
    case LAM_R_32F: return MULTIPLY(s);
    case LAM_R_64F: return MULTIPLY(d);
    case LAM_C_32F: return MULTIPLY(c);
    case LAM_C_64F: return MULTIPLY(z);
    case LAM_R_16F: return MULTIPLY(h);
    default: return MULTIPLY(b);
    }
}

static void expect_values(lam_context *ctx, lam_datatype type, const operand *C)
{
    const size_t bytes = (size_t)format_bytes(type);
    char *found = malloc(C->count * bytes);
    OK(lam_download(ctx, found, C->memory, C->count * bytes));
    for (int i = 0; i < C->count; i++) {
        lam_cdouble rounded = 0;
        encode(type, &rounded, C->values[i]);
        const wide value = decode(type, found + i * bytes);
        REQUIRE(isnan(creall(C->values[i])) ? isnan(creall(value))
                                            : value == decode(type, &rounded),
                "type %d, %d by %d from %d on: element %d is %Lg, not %Lg", type, C->rows, C->cols,
                C->first, i, creall(value), creall(C->values[i]));
    }
    free(found);
}

static void check_product(lam_context *ctx, lam_datatype type, batching how, operand A, operand B,
                          operand C, int first)
{
    const float beta = (float)below(2);
    lay_out(ctx, &A, type, how, first, true);
    lay_out(ctx, &B, type, how, first * below(2), true);
    lay_out(ctx, &C, type, how, first * below(2), beta != 0);
    OK(multiply(ctx, type, how, A, B, beta, C));
    for (int item = 0; item < (how == ALONE ? 1 : ITEMS); item++) {
        for (int place = 0; place < C.rows * C.cols; place++) {
            wide *sum = element(&C, item, place % C.rows, place / C.rows);
            *sum = beta != 0 ? *sum : 0;
            for (int l = 0; l < A.cols; l++)
                *sum += 2 * after_op(&A, item, place % C.rows, l) *
                        after_op(&B, item, l, place / C.rows);
        }
    }
    expect_values(ctx, type, &C);
    const operand all[] = {A, B, C};
    for (int i = 0; i < 3; i++) {
        free(all[i].values);
        FREE_ALL(ctx, all[i].memory, how == BY_TABLE ? all[i].argument : NULL);
    }
}

static void count_plans(const lam_trace *trace, void *count)
{
    *(int *)count += strcmp(trace->path, "cublasLtMatmul") == 0;
}

/* Each shape comes aligned first, so that its plan would be wrong for what follows. */
TEST_ON_GPU(a_plan_serves_only_the_alignment_that_it_was_made_for)
{
    static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_C_32F,
                                         LAM_C_64F, LAM_R_16F, LAM_R_16BF};
    srand48(1);
    for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
        int planned = 0;
        OK(lam_set_trace(ctx, count_plans, &planned));
        for (int shape = 0; shape < SHAPES_FOR_A_TYPE; shape++) {
            const bool is_ragged = shape % 2;
            const bool is_deep = shape % 4 < 2;
            const int m = is_ragged ? 1 + below(24) : 8 << below(is_deep ? 1 : 3);
            const int n = is_ragged ? 1 + below(is_deep ? 4 : 24) : 8 << below(is_deep ? 1 : 3);
            const int k = (is_deep ? 1600 : 136) + is_ragged * below(100);
            const operand A = some_shape(m, k, (lam_op)below(3), is_ragged);
            const operand B = some_shape(k, n, (lam_op)below(3), is_ragged);
            const operand C = some_shape(m, n, LAM_OP_N, is_ragged);
            for (int first = 0; first < 3; first++)
                check_product(ctx, types[t], (batching)(shape % 3), A, B, C, first);
        }
        cr_assert(planned >= SHAPES_FOR_A_TYPE, "type %d", types[t]);
        OK(lam_set_trace(ctx, NULL, NULL));
    }
}

TEST_ON_GPU(a_plan_takes_a_side_longer_than_a_grid)
{
    enum { LONG = 600000 };
    const operand small = some_shape(2, 2, LAM_OP_N, false);
    const operand wide_one = some_shape(2, LONG, LAM_OP_N, false);
    const operand tall_one = some_shape(LONG, 2, LAM_OP_N, false);
    check_product(ctx, LAM_R_32F, ALONE, small, wide_one, wide_one, 0);
    check_product(ctx, LAM_R_16F, ALONE, tall_one, small, tall_one, 0);
}

TEST_ON_GPU(plans_give_way_to_new_shapes)
{
    enum { LEAST = 129, MOST = LEAST + MORE_SHAPES_THAN_PLANS };
    double ones[2 * MOST];
    double expected[MORE_SHAPES_THAN_PLANS][4];
    for (int i = 0; i < 2 * MOST; i++)
        ones[i] = 1;
    for (int i = 0; i < 4 * MORE_SHAPES_THAN_PLANS; i++)
        expected[i / 4][i % 4] = 2 * LEAST + 2 * (i >> 2);
    double *A = uploaded(ctx, ones, sizeof ones);
    double *C = uploaded(ctx, expected, sizeof expected);
    for (int round = 0; round < 2; round++)
        for (int64_t k = LEAST; k < MOST; k++)
            OK(lam_dgemm(ctx, LAM_OP_N, LAM_OP_N, 2, 2, k, round + 2, A, 2, A, k, -1,
                         C + 4 * (k - LEAST), 2));
    for (int i = 0; i < 4 * MORE_SHAPES_THAN_PLANS; i++)
        expected[i / 4][i % 4] *= 1.5;
    check_holds(ctx, "C", C, expected, sizeof expected);
    FREE_ALL(ctx, A, C);
}
