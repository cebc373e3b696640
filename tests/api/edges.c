/* Cases that random trials do not reach, with their answers written out. */
#include "harness/backends.h"

#include <complex.h>
#include <lamina/raw.h>
#include <lamina/th.h>
#include <math.h>
#include <stdlib.h>

TEST_ON_BOTH(scal_by_zero_keeps_nan)
{
    double *x = UPLOADED(ctx, double, NAN, INFINITY, 3, 0);
    float *y = UPLOADED(ctx, float, NAN, 3);
    lam_half *h = UPLOADED(ctx, lam_half, lam_half_from_float(NAN));
    OK(lam_dscal(ctx, 3, 0, x, 1));
    OK(lam_sscal(ctx, 2, 0, y, 1));
    OK(lam_hscal(ctx, 1, 0, h, 1));
    lam_cdouble *z = UPLOADED(ctx, lam_cdouble, NAN, NAN);
    OK(lam_zscal(ctx, 1, 0, z, 1));
    OK(lam_zdscal(ctx, 1, 0, z + 1, 1));

    double doubles[4];
    float floats[2];
    lam_half half;
    OK(lam_download(ctx, doubles, x, sizeof doubles));
    cr_assert(isnan(doubles[0]) && isnan(doubles[1]) && doubles[2] == 0);
    OK(lam_download(ctx, floats, y, sizeof floats));
    cr_assert(isnan(floats[0]) && floats[1] == 0);
    OK(lam_download(ctx, &half, h, sizeof half));
    cr_assert(isnan(lam_half_to_float(half)));
    OK(lam_download(ctx, doubles, z, sizeof doubles));
    cr_assert(isnan(doubles[0]) && isnan(doubles[2]));
    FREE_ALL(ctx, x, y, h, z);
}

TEST_ON_HOST(a_long_strided_norm_keeps_its_accuracy)
{
    enum { LENGTH = 1000000 };
    static float x[4 * LENGTH];
    float norm = 0;
    OK(lam_set(ctx, 4L * LENGTH, 0.1F, x, 1));
    x[0] = 0.3F;
    OK(lam_snrm2(ctx, LENGTH, x, 2, &norm));
    cr_assert_float_eq(norm, 100.0004, 2e-5);
    OK(lam_scnrm2(ctx, LENGTH, (lam_cfloat *)x, 2, &norm));
    cr_assert_float_eq(norm, 141.42164, 3e-5);
}

TEST_ON_BOTH(nrm2_neither_overflows_nor_underflows)
{
    double *x = UPLOADED(ctx, double, 3e200, 4e200, 3e-200, 4e-200);
    float *y = UPLOADED(ctx, float, 3e30F, 4e30F);
    lam_bfloat16 *b = UPLOADED(ctx, lam_bfloat16, lam_bfloat16_from_float(0x3p100F),
                               lam_bfloat16_from_float(0x4p100F));
    double norm = 0;
    float single = 0;
    OK(lam_dnrm2(ctx, 2, x, -1, &norm));
    cr_assert_float_eq(norm / 5e200, 1, 1e-15);
    OK(lam_dnrm2(ctx, 2, x + 2, 1, &norm));
    cr_assert_float_eq(norm / 5e-200, 1, 1e-15);
    OK(lam_snrm2(ctx, 2, y, 1, &single));
    cr_assert_float_eq(single / 5e30, 1, 1e-6);
    OK(lam_bnrm2(ctx, 2, b, 1, &single));
    cr_assert_float_eq(single / 0x5p100, 1, 1e-6);
    FREE_ALL(ctx, x, y, b);
}

TEST_ON_BOTH(dsdot_keeps_what_single_precision_loses)
{
    float *x = UPLOADED(ctx, float, 4097, 4096);
    float *y = UPLOADED(ctx, float, 4097, -4098);
    double wide = 0;
    float single = 0;
    OK(lam_dsdot(ctx, 1, x, 1, y, 1, &wide));
    cr_assert_eq(wide, 16785409);
    OK(lam_sdsdot(ctx, 2, 0.5F, x, 1, y, 1, &single));
    cr_assert_eq(single, 1.5);
    FREE_ALL(ctx, x, y);
}

TEST_ON_BOTH(sgemm_does_not_drop_to_tf32)
{
    enum { N = 256, BYTES = sizeof(float) * N * N };
    float *values = malloc(BYTES);
    for (int i = 0; i < N * N; i++)
        values[i] = i % (N + 1) == 0 ? 1 + 0x1p-20F : 0;
    float *A = uploaded(ctx, values, BYTES);
    float *C = uploaded(ctx, values, BYTES);
    free(values);
    OK(lam_sgemm(ctx, LAM_OP_T, LAM_OP_N, N, N, N, 1, A, N, A, N, 0, C, N));
    HOLDS(ctx, C, float, 1 + 0x1p-19F, 0);
    FREE_ALL(ctx, A, C);
}

TEST_ON_BOTH(messages_give_the_value_and_the_bound)
{
    const lam_op N = LAM_OP_N;
    float *A = uploaded(ctx, (float[16]){0}, 16 * sizeof *A);
    float *C = uploaded(ctx, (float[16]){0}, 16 * sizeof *C);
    REFUSED(lam_sgemm(ctx, N, N, 4, 2, 2, 1, A, 3, A, 2, 0, C, 4), "lda",
            "lam_sgemm: lda is 3, but A has 4 rows");
    REFUSED(lam_sgemm_rm(ctx, N, N, 2, 2, 4, 1, A, 3, A, 2, 0, C, 2), "lda",
            "lam_sgemm_rm: lda is 3, but A has 4 columns");
    REFUSED(lam_sgbmv(ctx, N, 2, 2, 1, 1, 1, A, 2, A, 1, 0, C, 1), "lda",
            "lda is 2, but A has 3 diagonals");
    REFUSED(lam_cherk(ctx, LAM_FILL_LOWER, LAM_OP_T, 0, 0, 1, NULL, 1, 0, NULL, 1), "trans",
            "trans is LAM_OP_T, but must be LAM_OP_N or LAM_OP_C");
    REFUSED(lam_sscal(ctx, 2, 1, A, -1), "incx", "incx is -1, but must be at least 1");
    REFUSED(lam_saxpy(ctx, INT64_MAX, 1, A, 1, C, 1), "x", "overflows");
    REFUSED(lam_th_sgemv('x', 1, 1, 1, A, 1, A, 1, 0, C, 1), "trans", "trans is 'x'");
    /* Checks come before quick returns. */
    REFUSED(lam_sgemm(ctx, N, N, 4, 0, 0, 0, NULL, 3, NULL, 1, 1, NULL, 4), "lda", "4 rows");
    REFUSED(lam_sgemv(ctx, N, 0, 0, 1, NULL, 1, NULL, 0, 0, NULL, 1), "incx", "incx is 0");
    FREE_ALL(ctx, A, C);
}

TEST_ON_BOTH(an_input_that_is_not_read_may_be_null)
{
    float *A = UPLOADED(ctx, float, 1, 2, 3, 4);
    float *C = UPLOADED(ctx, float, NAN, NAN, NAN, NAN);
    OK(lam_geam(ctx, LAM_OP_T, LAM_OP_N, 2, 2, 1, A, 2, 0, NULL, 2, C, 2));
    OK(lam_sgemm(ctx, LAM_OP_N, LAM_OP_N, 2, 2, 2, 0, NULL, 2, NULL, 2, 2, C, 2));
    HOLDS(ctx, C, float, 2, 6, 4, 8);
    FREE_ALL(ctx, A, C);
}

TEST_ON_BOTH(an_output_may_not_overwrite_its_input)
{
    const lam_op N = LAM_OP_N;
    float *A = UPLOADED(ctx, float, 1, 2, 3, 4, 5, 6);
    float *B = UPLOADED(ctx, float, 1, 0, 0, 1);
    REFUSED(lam_sgemm(ctx, N, N, 2, 2, 2, 1, A, 2, B, 2, 0, A, 2), "C", "so is A");
    REFUSED(lam_sgemv(ctx, N, 2, 2, 1, B, 2, A, 1, 0, A, 1), "y", "so is x");
    REFUSED(lam_sgeam(ctx, LAM_OP_T, N, 2, 2, 1, A, 2, 1, B, 2, A, 2), "C", "transpose");
    REFUSED(lam_sgeam(ctx, N, N, 2, 2, 1, A, 2, 1, B, 2, A, 3), "C", "ldc equal to lda");
    OK(lam_saxpy(ctx, 6, 1, A, 1, A, 1));
    HOLDS(ctx, A, float, 2, 4, 6, 8, 10, 12);
    FREE_ALL(ctx, A, B);
}

TEST_ON_BOTH(generic_names_conjugate_only_when_they_say_so)
{
    lam_cfloat *x = UPLOADED(ctx, lam_cfloat, I);
    lam_cfloat *A = UPLOADED(ctx, lam_cfloat, 0, 0);
    float *real = UPLOADED(ctx, float, 3);
    lam_cfloat result = 0;
    float real_result = 0;
    OK(lam_dot(ctx, 1, x, 1, x, 1, &result));
    cr_assert(result == -1);
    OK(lam_dotc(ctx, 1, x, 1, x, 1, &result));
    cr_assert(result == 1);
    OK(lam_dotc(ctx, 1, real, 1, real, 1, &real_result));
    cr_assert(real_result == 9);
    OK(lam_ger(ctx, 1, 1, 1, x, 1, x, 1, A, 1));
    OK(lam_gerc(ctx, 1, 1, 1, x, 1, x, 1, A + 1, 1));
    HOLDS(ctx, A, lam_cfloat, -1, 1);
    FREE_ALL(ctx, x, A, real);
}

Test(host, torchs_functions_are_found_by_name)
{
    const double x[] = {1, 2, 3};
    double (*dot)(int64_t, const double *, int64_t, const double *, int64_t) =
        lam_raw_address("lam_th_ddot");
    cr_assert_eq(dot(3, x, 1, x, -1), 10);
    cr_assert(isnan(dot(-1, x, 1, x, 1)));
    cr_assert_eq(lam_raw_address("lam_th_sgemm_state"), (void *)lam_th_sgemm_state);
    cr_assert_null(lam_raw_address("cublasNoSuchThing"));
    cr_assert_null(lam_raw_address(NULL));
}
