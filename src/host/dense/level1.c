/* Level 1, where CBLAS lacks a routine or strays from the reference. */
#include "host/precision.h"

/* OpenBLAS turns NaN into zero when alpha is zero. */
lam_status HOST(scal)(lam_scal_args *args)
{
    const vector x = vector_of(&args->x);
    const element alpha = value_of(args->alpha);
    for (int64_t i = 0, n = args->n; i < n; i++)
        AT(x, i) *= alpha;
    return LAM_OK;
}

lam_status HOST(divide)(lam_divide_args *args)
{
    const element quotient = *(const element *)args->a.data / *(const element *)args->b.data;
    *(element *)args->result.data = value_of(args->alpha) * quotient;
    return LAM_OK;
}

#if IS_COMPLEX
lam_status HOST(scal_real)(lam_scal_args *args)
{
    const vector x = vector_of(&args->x);
    const real alpha = (real)args->alpha.re;
    for (int64_t i = 0, n = args->n; i < n; i++)
        AT(x, i) *= alpha;
    return LAM_OK;
}

lam_status HOST(rot)(lam_rot_args *args)
{
    const vector x = vector_of(&args->x);
    const vector y = vector_of(&args->y);
    const real c = (real)args->c.re;
    const element s = value_of(args->s);
    for (int64_t i = 0, n = args->n; i < n; i++) {
        element turned = c * AT(x, i) + s * AT(y, i);
        AT(y, i) = c * AT(y, i) - conjugate(s) * AT(x, i);
        AT(x, i) = turned;
    }
    return LAM_OK;
}
#endif

/* The square of any single-precision number is in range. */
static inline double square_of(element value, double scale)
{
    const lam_cdouble z = (IS_DOUBLE ? scale : 1) * value;
    return IS_COMPLEX ? creal(z) * creal(z) + cimag(z) * cimag(z) : creal(z) * creal(z);
}

/* By pairwise summation. A short run has two sums, since one would wait for each term. */
static double sum_of_squares(vector x, int64_t first, int64_t count, double scale)
{
    enum { SHORT_SUM = 256 };
    if (count > SHORT_SUM)
        return sum_of_squares(x, first, count / 2, scale) +
               sum_of_squares(x, first + count / 2, count - count / 2, scale);
    double sum = count % 2 ? square_of(AT(x, first), scale) : 0;
    double other = 0;
    for (int64_t i = first + count % 2; i < first + count; i += 2) {
        sum += square_of(AT(x, i), scale);
        other += square_of(AT(x, i + 1), scale);
    }
    return sum + other;
}

/* On Arm, OpenBLAS adds the squares one by one, and a long sum drifts. */
lam_status HOST(nrm2)(lam_nrm2_args *args)
{
    const vector x = vector_of(&args->x);
    double sum = sum_of_squares(x, 0, args->n, 1);
    const double scale = isinf(sum) ? 0x1p-600 : sum < 0x1p-900 ? 0x1p600 : 1;
    if (scale != 1)
        sum = sum_of_squares(x, 0, args->n, scale);
    lam_host_reduce(&args->call, sqrt(sum) / scale);
    return LAM_OK;
}

#if !IS_COMPLEX && !IS_DOUBLE
/* OpenBLAS rounds the products of its dsdot to single precision on some processors. */
static lam_status wide_dot(lam_call *call, const lam_array *left, const lam_array *right)
{
    const vector x = vector_of(left);
    const vector y = vector_of(right);
    double sum = 0;
    for (int64_t i = 0, n = lam_rows(left); i < n; i++)
        sum += (double)AT(x, i) * AT(y, i);
    lam_host_reduce(call, sum);
    return LAM_OK;
}

lam_status HOST(dsdot)(lam_dsdot_args *args)
{
    return wide_dot(&args->call, &args->x, &args->y);
}

lam_status HOST(sdsdot)(lam_sdsdot_args *args)
{
    return wide_dot(&args->call, &args->x, &args->y);
}
#endif
