/* Hermitian eigenproblems and the SVD, by LAPACK's divide and conquer. */
#include "host/precision.h"

/* LAPACK's workspace. A call with lengths of -1 answers in its first elements. */
typedef struct work {
    element *numbers;
    real *reals;
    blasint *integers;
    blasint lengths[3];
} work;

#if IS_COMPLEX
#define IF_COMPLEX(...) __VA_ARGS__,
#else
#define IF_COMPLEX(...)
#endif
#define WORK(w)                                                                                    \
    (w)->numbers, &(w)->lengths[0], IF_COMPLEX((w)->reals, &(w)->lengths[1])(w)->integers,         \
        &(w)->lengths[2]

typedef void (*driver)(const lam_call *call, const work *w, blasint *info);

/* LAPACK may print, hang or report success on the others. */
static bool is_finite(const lam_array *matrix)
{
    enum { PARTS = IS_COMPLEX ? 2 : 1 };
    const lam_view A = lam_view_of(matrix);
    int misfits = 0;
    for (int64_t col = 0; col < A.cols; col++) {
        const real *parts = (const real *)at(&A, 0, col);
        const int64_t unread = A.has_real_diagonal ? PARTS * col + 1 : -1;
        for (int64_t i = PARTS * lam_first_row(&A, col), end = PARTS * lam_end_row(&A, col);
             i < end; i++)
            misfits |= !isfinite(parts[i]) & (i != unread);
    }
    return !misfits;
}

static lam_status give_up(lam_call *call, const lam_array *matrix, const lam_array *values,
                          const lam_array *info)
{
    for (int64_t i = 0; i < lam_rows(values); i++)
        ((real *)values->data)[i] = NAN;
    return lam_host_report(call, info, 1, lam_not_finite_fault(matrix));
}

/* `reals` and `integers` are the lengths that the driver does not report. */
static lam_status run(lam_call *call, driver drive, double reals, double integers, blasint *info)
{
    element numbers_wanted = 1;
    real reals_wanted = 1;
    blasint integers_wanted = 1;
    work w = {&numbers_wanted, &reals_wanted, &integers_wanted, {-1, -1, -1}};
    drive(call, &w, info);
    /* In single precision a length may have been rounded down. */
    const double wanted[] = {creal(numbers_wanted), fmax(reals_wanted, reals),
                             fmax(integers_wanted, integers)};
    for (int i = 0; i < 3; i++)
        w.lengths[i] = (blasint)fmin(wanted[i] * (1 + 2 * FLT_EPSILON), INT32_MAX);
    LAM_TRY(lam_workspace_alloc(call, &w.numbers, (size_t)w.lengths[0] * sizeof(element)));
    LAM_TRY(lam_workspace_alloc(call, &w.reals, (size_t)w.lengths[1] * sizeof(real)));
    LAM_TRY(lam_workspace_alloc(call, &w.integers, (size_t)w.lengths[2] * sizeof(blasint)));
    drive(call, &w, info);
    return LAM_OK;
}

/* Past that, LAPACK's own count of its workspace overflows. */
static lam_status check_size(const lam_call *call, const lam_array *A, double workspace)
{
    if (workspace < INT32_MAX)
        return LAM_OK;
    return lam_refuse(call->function, A->name,
                      "%s is %" PRId64 " by %" PRId64
                      ", which needs more workspace than LAPACK can count",
                      A->name, lam_rows(A), lam_cols(A));
}

static void drive_syevd(const lam_call *call, const work *w, blasint *info)
{
    const lam_syevd_args *args = (const lam_syevd_args *)call;
    IN_FIELD(LAPACK, syevd, heevd)
    (&"NV"[args->job], &"LU"[args->uplo], INT(args->n), args -> A.data, INT(args->A.ld),
     args->w.data, WORK(w), info, 1, 1);
}

static void drive_sygvd(const lam_call *call, const work *w, blasint *info)
{
    const lam_sygvd_args *args = (const lam_sygvd_args *)call;
    IN_FIELD(LAPACK, sygvd, hegvd)
    (INT(1), &"NV"[args->job], &"LU"[args->uplo], INT(args->n), args -> A.data, INT(args->A.ld),
     args->B.data, INT(args->B.ld), args->w.data, WORK(w), info, 1, 1);
}

static lam_status solve_eigenproblem(lam_call *call, driver drive, lam_eig job, lam_array A,
                                     const lam_array *B, const lam_array *w, const lam_array *info)
{
    const double n = (double)lam_rows(&A);
    blasint failure = 0;
    LAM_TRY(check_size(call, &A, job == LAM_EIG_VECTORS ? 2 * n * (n + 4) : n));
    if (!is_finite(&A))
        return give_up(call, &A, w, info);
    if (B && !is_finite(B))
        return give_up(call, B, w, info);
    LAM_TRY(run(call, drive, 0, 0, &failure));
    /* A nearly singular B can make the reduced problem overflow. */
    for (int64_t i = 0; !failure && i < lam_rows(w); i++)
        failure = isnan(((const real *)w->data)[i]) != 0;
    return lam_host_report(call, info, failure, lam_spectral_fault(call, &A, B, failure));
}

lam_status IN_FIELD(HOST, syevd, heevd)(lam_syevd_args *args)
{
    return solve_eigenproblem(&args->call, drive_syevd, args->job,
                              lam_with_fill(args->A, args->uplo), NULL, &args->w, &args->info);
}

lam_status IN_FIELD(HOST, sygvd, hegvd)(lam_sygvd_args *args)
{
    return solve_eigenproblem(&args->call, drive_sygvd, args->job,
                              lam_with_fill(args->A, args->uplo), &args->B, &args->w, &args->info);
}

static void drive_gesdd(const lam_call *call, const work *w, blasint *info)
{
    const lam_gesvd_args *args = (const lam_gesvd_args *)call;
    LAPACK(gesdd)
    (&"NS"[args->job], INT(args->m), INT(args->n), args -> A.data, INT(args->A.ld), args->s.data,
     args->U.data, INT(lam_max(args->U.ld, 1)), args->VT.data, INT(lam_max(args->VT.ld, 1)),
     w->numbers, &w->lengths[0], IF_COMPLEX(w->reals) w->integers, info, 1);
}

lam_status HOST(gesvd)(lam_gesvd_args *args)
{
    lam_call *call = &args->call;
    const double shorter = (double)lam_min(args->m, args->n);
    const double longer = (double)lam_max(args->m, args->n);
    const double reals = args->job == LAM_EIG_VALUES
                             ? 7 * shorter
                             : shorter * fmax(5 * shorter + 5, 2 * (longer + shorter) + 1);
    blasint failure = 0;
    LAM_TRY(check_size(call, &args->A,
                       IS_COMPLEX || args->job == LAM_EIG_VALUES ? reals
                                                                 : shorter * (4 * shorter + 7)));
    if (!is_finite(&args->A))
        return give_up(call, &args->A, &args->s, &args->info);
    LAM_TRY(run(call, drive_gesdd, IS_COMPLEX ? reals : 0, 8 * shorter, &failure));
    return lam_host_report(call, &args->info, failure,
                           lam_spectral_fault(call, &args->A, NULL, failure));
}
