#include "api/exact_products.h"

#include <math.h>

enum { ITEMS = 3 };
static const float ALPHA = 0.25F;

static wide *element(const operand *M, int item, int i, int j)
{
    return M->values + M->first + (ptrdiff_t)item * M->stride +
           (M->op == LAM_OP_N ? i + j * M->ld : j + i * M->ld);
}

static wide after_op(const operand *M, int item, int i, int j)
{
    return M->op == LAM_OP_C ? conjl(*element(M, item, i, j)) : *element(M, item, i, j);
}

operand some_shape(int rows, int cols, lam_op op, bool is_padded)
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
    M->items = how == STRIDED || how == BY_TABLE ? ITEMS : 1;
    M->count = first + M->items * M->stride;
    M->values = malloc(M->count * sizeof *M->values);
    char *encoded = malloc(M->count * bytes);
    cr_assert(M->values && encoded);
    for (int i = 0; i < M->count; i++)
        M->values[i] = NAN;
    for (int i = 0; is_read && i < M->items * M->rows * M->cols; i++)
        *element(M, i % M->items, i / M->items % M->rows, i / M->items / M->rows) =
            make_wide(below(3) - 1, format_is_complex(type) ? below(3) - 1 : 0);
    for (int i = 0; i < M->count; i++)
        encode(type, encoded + i * bytes, M->values[i]);
    M->memory = uploaded(ctx, encoded, M->count * bytes);
    free(encoded);
    void *table[ITEMS] = {NULL};
    for (int item = 0; item < M->items; item++)
        table[item] = M->memory + (first + item * M->stride) * bytes;
    M->argument = how == BY_TABLE ? uploaded(ctx, (void *)table, sizeof table) : table[0];
}

static lam_status multiply(lam_context *ctx, lam_datatype type, batching how, operand A, operand B,
                           float beta, operand C)
{
#define SHAPE ctx, A.op, B.op, C.rows, C.cols, A.cols, ALPHA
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

static lam_status multiply_fused(lam_context *ctx, lam_datatype type, operand A, operand B,
                                 float beta, operand C, const void *bias, lam_activation activation)
{
    switch (type) {
    case LAM_R_32F: return lam_sgemm_fused(PLAIN, bias, activation);
    case LAM_R_64F: return lam_dgemm_fused(PLAIN, bias, activation);
    case LAM_R_16F: return lam_hgemm_fused(PLAIN, bias, activation);
    default: return lam_bgemm_fused(PLAIN, bias, activation);
    }
}

static long double activated(lam_activation activation, long double x)
{
    if (activation == LAM_ACTIVATION_GELU)
        return x * (1 + tanhl(sqrtl(2 / M_PIl) * (x + 0.044715L * x * x * x))) / 2;
    return activation == LAM_ACTIVATION_RELU && x < 0 ? 0 : x;
}

/* Only GELU is not exact. */
static void expect_values(lam_context *ctx, lam_datatype type, const operand *C,
                          lam_activation activation)
{
    const size_t bytes = (size_t)format_bytes(type);
    char *found = malloc(C->count * bytes);
    OK(lam_download(ctx, found, C->memory, C->count * bytes));
    for (int i = 0; i < C->count; i++) {
        const wide sum = C->values[i];
        const wide expected = activation ? activated(activation, creall(sum)) : sum;
        const long double room =
            activation == LAM_ACTIVATION_GELU ? 3 * format_epsilon(type) * cabsl(sum) : 0;
        const wide value = decode(type, found + i * bytes);
        REQUIRE(isnan(creall(sum)) ? isnan(creall(value))
                                   : cabsl(value - rounded(type, expected)) <= room,
                "type %d, %d by %d from %d on: element %d is %Lg, not %Lg", type, C->rows, C->cols,
                C->first, i, creall(value), creall(expected));
    }
    free(found);
}

void check_product(lam_context *ctx, lam_datatype type, batching how, operand A, operand B,
                   operand C, int first)
{
    const float beta = (float)below(2);
    lay_out(ctx, &A, type, how, first, true);
    lay_out(ctx, &B, type, how, first * below(2), true);
    lay_out(ctx, &C, type, how, first * below(2), beta != 0);
    const lam_activation activation = how == WITH_GELU ? LAM_ACTIVATION_GELU
                                      : how == FUSED   ? (lam_activation)below(3)
                                                       : LAM_ACTIVATION_NONE;
    const bool has_bias = how >= FUSED && (!activation || below(4));
    operand bias = some_shape(C.rows, 1, LAM_OP_N, false);
    if (has_bias)
        lay_out(ctx, &bias, type, how, below(4) == 0, true);
    OK(how >= FUSED ? multiply_fused(ctx, type, A, B, beta, C, bias.argument, activation)
                    : multiply(ctx, type, how, A, B, beta, C));
    for (int item = 0; item < C.items; item++) {
        for (int place = 0; place < C.rows * C.cols; place++) {
            wide *sum = element(&C, item, place % C.rows, place / C.rows);
            *sum = (beta != 0 ? *sum : 0) + (has_bias ? *element(&bias, 0, place % C.rows, 0) : 0);
            for (int l = 0; l < A.cols; l++)
                *sum += ALPHA * after_op(&A, item, place % C.rows, l) *
                        after_op(&B, item, l, place / C.rows);
        }
    }
    expect_values(ctx, type, &C, activation);
    const operand all[] = {A, B, C, bias};
    for (int i = 0; i < 4; i++) {
        free(all[i].values);
        FREE_ALL(ctx, all[i].memory, how == BY_TABLE ? all[i].argument : NULL);
    }
}
