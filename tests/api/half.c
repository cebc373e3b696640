/* The 16-bit formats, and the promise that their sums are kept in float. */
#include "harness/backends.h"
#include "harness/formats.h"

#include <stdlib.h>

static uint16_t narrowed(lam_datatype type, float value)
{
    return type == LAM_R_16F ? lam_half_from_float(value).bits
                             : lam_bfloat16_from_float(value).bits;
}

static void check_narrowing(lam_datatype type, float value)
{
    uint16_t expected = 0;
    encode(type, &expected, value);
    REQUIRE(narrowed(type, value) == expected, "%a became %#x, not %#x", value,
            narrowed(type, value), expected);
}

static void check_every_value(lam_datatype type)
{
    for (uint32_t each = 0; each <= UINT16_MAX; each++) {
        const uint16_t bits = (uint16_t)each;
        const float value = (float)creall(decode(type, &bits));
        const float widened = type == LAM_R_16F ? lam_half_to_float((lam_half){bits})
                                                : lam_bfloat16_to_float((lam_bfloat16){bits});
        if (isnan(value)) {
            const uint16_t again = narrowed(type, widened);
            REQUIRE(isnan(widened) && isnan(creall(decode(type, &again))), "%#x is NaN", bits);
            continue;
        }
        REQUIRE(widened == value && signbit(widened) == signbit(value), "%#x is %a", bits, value);
        /* Rounding can only go wrong at the midpoints, and on either side of them. */
        const uint16_t before = bits & 0x7fff ? bits - 1 : bits;
        const float half_step = (value - (float)creall(decode(type, &before))) / 2;
        const float probes[] = {value, value - half_step, value + half_step, value * 4};
        for (int i = 0; i < (isinf(value) ? 1 : 4); i++) {
            check_narrowing(type, probes[i]);
            check_narrowing(type, nextafterf(probes[i], 0));
            check_narrowing(type, nextafterf(probes[i], probes[i] * 2));
        }
    }
}

Test(host, every_half_converts_exactly)
{
    check_every_value(LAM_R_16F);
    cr_assert_eq(lam_half_from_float(1).bits, 0x3c00);
    cr_assert_eq(lam_half_from_float(65504).bits, 0x7bff);
}

Test(host, every_bfloat16_converts_exactly)
{
    check_every_value(LAM_R_16BF);
    cr_assert_eq(lam_bfloat16_from_float(1).bits, 0x3f80);
}

#define H(value) lam_half_from_float(value)

TEST_ON_BOTH(half_sums_are_kept_in_float)
{
    /* The first half of the terms alone overflows half; the whole sum is 4. */
    enum { N = 1 << 18 };
    lam_half *values = malloc(N * sizeof *values);
    for (int i = 0; i < N; i++)
        values[i] = H(64);
    lam_half *x = uploaded(ctx, values, N * sizeof *values);
    for (int i = 0; i < N; i++)
        values[i] = H(i == 0 ? 1.0625F : i < N / 2 ? 1 : -1);
    lam_half *y = uploaded(ctx, values, N * sizeof *values);
    free(values);

    float result = 0;
    OK(lam_hdot(ctx, N, x, 1, y, 1, &result));
    cr_assert_eq(result, 4);
    OK(lam_hnrm2(ctx, N, x, 1, &result));
    cr_assert_float_eq(result, 64 * 512, 0.01);
    lam_half *out = UPLOADED(ctx, lam_half, H(0), H(0), H(0));
    OK(lam_hgemm(ctx, LAM_OP_T, LAM_OP_N, 1, 1, N, 1, x, N, y, N, 0, out, 1));
    OK(lam_hgemv(ctx, LAM_OP_T, N, 1, 1, x, N, y, 1, 0, out + 1, 1));
    OK(lam_hgemm_strided_batched(ctx, LAM_OP_T, LAM_OP_N, 1, 1, N, 1, x, N, 0, y, N, 0, 0, out + 2,
                                 1, 1, 1));
    HOLDS(ctx, out, lam_half, H(4), H(4), H(4));
    FREE_ALL(ctx, x, y, out);
}

TEST_ON_BOTH(scalars_of_half_routines_are_floats)
{
    /* Neither 2^20 nor 2049 is a half. */
    lam_half *x = UPLOADED(ctx, lam_half, H(0x1p-10F), H(1));
    lam_half *y = UPLOADED(ctx, lam_half, H(0), H(1));
    OK(lam_haxpy(ctx, 1, 0x1p20F, x, 1, y, 1));
    OK(lam_hrot(ctx, 1, x + 1, 1, y + 1, 1, 2049, -2048));
    HOLDS(ctx, x, lam_half, H(0x1p-10F), H(1));
    HOLDS(ctx, y, lam_half, H(1024), H(4097));
    FREE_ALL(ctx, x, y);
}

static void *packed_table(lam_context *ctx, lam_half *first, int64_t length)
{
    return UPLOADED(ctx, lam_half *, first, first + length, first + 2 * length);
}

/* Packed items of these sizes are not aligned as cuBLAS expects, and are too large to be small. */
TEST_ON_BOTH(a_batched_gemv_takes_packed_items_of_uneven_sizes)
{
    enum { ITEMS = 3, MOST = ITEMS * 136 * 130 };
    static const int shapes[][2] = {{72, 17}, {8, 201}, {203, 8}, {136, 130}, {60, 8}};
    static lam_half numbers[MOST];
    static lam_half expected[MOST];
    for (int i = 0; i < MOST; i++)
        numbers[i] = lam_half_from_float((float)(i % 7 % 3 - 1));
    lam_half *given = uploaded(ctx, numbers, sizeof numbers);
    for (int turn = 0; turn < 5 * 4; turn++) {
        const int m = shapes[turn / 4][0];
        const int n = shapes[turn / 4][1];
        const bool is_plain = turn % 2;
        const int64_t step = turn / 2 % 2 + 1;
        const int rows = is_plain ? m : n;
        const int cols = is_plain ? n : m;
        memcpy(expected, numbers, sizeof numbers);
        for (int place = 0; place < ITEMS * rows; place++) {
            const int item = place / rows;
            const int i = place % rows;
            float sum = 3 * lam_half_to_float(numbers[place * step]);
            for (int j = 0; j < cols; j++)
                sum +=
                    2 * lam_half_to_float(numbers[item * cols + j]) *
                    lam_half_to_float(numbers[item * m * n + (is_plain ? i + j * m : j + i * m)]);
            expected[place * step] = lam_half_from_float(sum);
        }
        lam_half *result = uploaded(ctx, numbers, sizeof numbers);
        void *A = packed_table(ctx, given, (int64_t)m * n);
        void *x = packed_table(ctx, given, cols);
        void *y = packed_table(ctx, result, rows * step);
        OK(lam_hgemv_batched(ctx, is_plain ? LAM_OP_N : LAM_OP_T, m, n, 2, A, m, x, 1, 3, y, step,
                             ITEMS));
        check_holds(ctx, "y", result, expected, sizeof expected);
        FREE_ALL(ctx, result, A, x, y);
    }
    FREE_ALL(ctx, given);
}
