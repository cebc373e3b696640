/* Batches of small factorisations and solves, interleaved. An item with a pivot that is zero,
 * extreme or not finite is left untouched, for the plain loops to compute and report. */
#pragma once

#include "host/simd/interleaved.h"

typedef enum method { TRIANGLE, LU, CHOLESKY } method;

typedef struct systems {
    method method;
    const lam_array *A;
    const lam_array *B; /* or NULL for no solve */
    bool is_factored;   /* else A is factored, and overwritten unless there is a solve */
    bool exchanges_rows, is_inverse, is_on_right;
    const lam_array *pivots, *info; /* or NULL */
    lam_op op;
    int64_t batch, room;
    int n;
    simd *workspace;
    bool *is_left;
} systems;

/* An interleaved matrix. */
typedef struct block {
    simd *data;
    ptrdiff_t row_step, col_step;
} block;

#define AT_BLOCK(M, i, j) (M).data[(i) * (M).row_step + (j) * (M).col_step]

LAM_INLINE block turned(block M)
{
    return (block){M.data, M.col_step, M.row_step};
}

/* In each lane, row k with the later row that `rows` gives. */
LAM_INLINE void exchange_rows(simd *M, ptrdiff_t n, int cols, int k, simd_mask rows)
{
    uint64_t wanted = (UINT64_MAX >> (64 - n)) & UINT64_MAX << k << 1;
    if (n - k > LANES / 2 + 1) {
        uint64_t named = 0;
        UNROLL
        for (ptrdiff_t i = 0; i < LANES; i++)
            named |= UINT64_C(1) << rows[i * PARTS];
        wanted &= named;
    }
    for (; wanted; wanted &= wanted - 1) {
        const int i = __builtin_ctzll(wanted);
        const simd_mask moves = rows == i;
        for (simd *column = M; column < M + cols * n; column += n) {
            const simd upper = column[k];
            const simd lower = column[i];
            column[k] = blend(moves, lower, upper);
            column[i] = blend(moves, upper, lower);
        }
    }
}

LAM_INLINE simd_mask largest_row(const simd *column, int k, int n)
{
    simd most = magnitudes(column[k]);
    simd_mask row = (simd_mask){0} + k;
    for (int i = k + 1; i < n; i++) {
        const simd size = magnitudes(column[i]);
        const simd_mask is_larger = size > most;
        most = blend(is_larger, size, most);
        row = (row & ~is_larger) | (is_larger & i);
    }
    return row;
}

/* Each of these also leaves the reciprocals of the diagonal, and gives the lanes that passed. */
static simd_mask factor_lu(simd *A, int n, simd_mask *rows, simd *reciprocals)
{
    simd_mask has_passed = ZEROS == 0;
    for (int k = 0; k < n; k++) {
        simd *restrict l = A + (ptrdiff_t)k * n;
        if (rows) {
            rows[k] = largest_row(l, k, n);
            exchange_rows(A, n, n, k, rows[k]);
        }
        has_passed &= is_safe(l[k]);
        const simd reciprocal = reciprocals[k] = over(splat(1), l[k]);
        for (int i = k + 1; i < n; i++)
            l[i] = times(reciprocal, l[i]);
        int j = k + 1;
        for (; j + 1 < n; j += 2) {
            simd *x = A + (ptrdiff_t)j * n;
            simd *y = x + n;
            const simd u = x[k];
            const simd v = y[k];
            for (int i = k + 1; i < n; i++) {
                const simd multiplier = l[i];
                x[i] -= times(u, multiplier);
                y[i] -= times(v, multiplier);
            }
        }
        for (int i = k + 1; j < n && i < n; i++)
            A[j * n + i] -= times(A[j * n + k], l[i]);
    }
    return has_passed;
}

LAM_INLINE simd square_roots(simd v)
{
#ifdef __SSE2__
    return IS_DOUBLE ? (simd)X86(sqrt_pd)((VECTOR_OF(double, SIMD_BYTES / 8)) v)
                     : (simd)X86(sqrt_ps)((VECTOR_OF(float, SIMD_BYTES / 4)) v);
#else
#define ROOT(i) _Generic(v[0], float: sqrtf, default: sqrt)(v[i])
    return (simd){EACH_REAL(ROOT)};
#endif
}

static simd_mask factor_cholesky(block L, int n, simd *reciprocals)
{
    simd_mask has_passed = ZEROS == 0;
    for (int j = 0; j < n; j++) {
        simd scale = ZEROS;
        for (int i = j; i < n; i++) {
            sums s = NO_SUMS;
            for (int k = 0; k < j; k++)
                add_product(&s, AT_BLOCK(L, j, k), AT_BLOCK(L, i, k));
            const simd rest = AT_BLOCK(L, i, j) - total(s, true);
            if (i > j) {
                AT_BLOCK(L, i, j) = rest * scale;
                continue;
            }
            const simd pivot = real_parts(rest);
            const simd root = square_roots(pivot);
            has_passed &= (pivot > 0) & is_safe(pivot);
            scale = 1 / root;
            AT_BLOCK(L, j, j) = root * splat(1);
            reciprocals[j] = scale * splat(1);
        }
    }
    return has_passed;
}

static simd_mask invert_diagonal(const simd *A, ptrdiff_t n, simd *reciprocals)
{
    simd_mask has_passed = ZEROS == 0;
    for (int k = 0; k < n; k++) {
        has_passed &= is_safe(A[k * (n + 1)]);
        reciprocals[k] = over(splat(1), A[k * (n + 1)]);
    }
    return has_passed;
}

/* Forward substitution in `width` columns. Without reciprocals the diagonal is 1. */
LAM_INLINE void substitute_columns(block L, block X, int n, const simd *reciprocals,
                                   ptrdiff_t diagonal_step, bool conjugates, int width)
{
    for (int i = 0; i < n; i++) {
        sums s[4] = {NO_SUMS, NO_SUMS, NO_SUMS, NO_SUMS};
        for (int k = 0; k < i; k++) {
            UNROLL
            for (int j = 0; j < width; j++)
                add_product(&s[j], AT_BLOCK(L, i, k), AT_BLOCK(X, k, j));
        }
        UNROLL
        for (int j = 0; j < width; j++) {
            const simd rest = AT_BLOCK(X, i, j) - total(s[j], conjugates);
            AT_BLOCK(X, i, j) =
                reciprocals ? times(conjugated_if(conjugates, reciprocals[i * diagonal_step]), rest)
                            : rest;
        }
    }
}

/* X = inverse(op(T)) X for one triangle T of A. An upper one is a lower one seen from its end. */
static void substitute(block A, lam_fill fill, lam_op op, const simd *reciprocals, block X, int n,
                       int cols)
{
    block T = op == LAM_OP_N ? A : turned(A);
    const ptrdiff_t step = (fill == LAM_FILL_LOWER) == (op == LAM_OP_N) ? 1 : -1;
    if (step < 0) {
        T = (block){&AT_BLOCK(T, n - 1, n - 1), -T.row_step, -T.col_step};
        X = (block){&AT_BLOCK(X, n - 1, 0), -X.row_step, X.col_step};
        reciprocals = reciprocals ? reciprocals + n - 1 : NULL;
    }
    for (; cols >= 4; cols -= 4, X.data += 4 * X.col_step)
        substitute_columns(T, X, n, reciprocals, step, op == LAM_OP_C, 4);
    for (; cols > 0; cols--, X.data += X.col_step)
        substitute_columns(T, X, n, reciprocals, step, op == LAM_OP_C, 1);
}

static void solve_lu(block A, const simd_mask *rows, const simd *reciprocals, lam_op op, simd *X,
                     int n, int cols)
{
    const block B = {X, 1, n};
    for (int k = 0; rows && op == LAM_OP_N && k + 1 < n; k++)
        exchange_rows(X, n, cols, k, rows[k]);
    if (op == LAM_OP_N)
        substitute(A, LAM_FILL_LOWER, op, NULL, B, n, cols);
    substitute(A, LAM_FILL_UPPER, op, reciprocals, B, n, cols);
    if (op != LAM_OP_N)
        substitute(A, LAM_FILL_LOWER, op, NULL, B, n, cols);
    for (int k = n - 2; rows && op != LAM_OP_N && k >= 0; k--)
        exchange_rows(X, n, cols, k, rows[k]);
}

static void solve(const systems *s, block A, const simd_mask *rows, const simd *reciprocals,
                  simd *X)
{
    const int m = (int)lam_rows(s->B);
    const int cols = (int)lam_cols(s->B);
    const lam_fill fill = s->A->fill;
    const block B = {X, 1, m};
    if (s->method == LU) {
        solve_lu(A, rows, reciprocals, s->op, X, m, cols);
    } else if (s->method == CHOLESKY) {
        substitute(A, fill, fill == LAM_FILL_LOWER ? LAM_OP_N : LAM_OP_C, reciprocals, B, m, cols);
        substitute(A, fill, fill == LAM_FILL_LOWER ? LAM_OP_C : LAM_OP_N, reciprocals, B, m, cols);
    } else {
        const simd alpha = splat(value_of(*s->A->factor));
        for (int i = 0; !lam_equals(*s->A->factor, 1) && i < m * cols; i++)
            X[i] = times(alpha, X[i]);
        reciprocals = s->A->has_unit_diagonal ? NULL : reciprocals;
        /* X op(A) = B is op(transpose(A)) transpose(X) = transpose(B). */
        if (s->is_on_right)
            substitute(turned(A), !fill, s->op, reciprocals, turned(B), cols, m);
        else
            substitute(A, fill, s->op, reciprocals, B, m, cols);
    }
}

static void load_matrices(simd *to, const group *g, const lam_array *M)
{
    const int64_t rows = lam_rows(M);
    const int64_t cols = lam_cols(M);
    if (M->ld == rows)
        interleave(to, g, 0, rows * cols);
    for (int64_t j = 0; M->ld != rows && j < cols; j++)
        interleave(to + j * rows, g, j * M->ld, rows);
}

static void store_matrices(const group *g, unsigned lanes, const lam_array *M, const simd *from)
{
    const int64_t rows = lam_rows(M);
    const int64_t cols = lam_cols(M);
    const bool is_whole = M->structure == LAM_GENERAL;
    if (is_whole && M->ld == rows) {
        deinterleave(g, lanes, 0, from, rows * cols);
        return;
    }
    for (int64_t j = 0; j < cols; j++) {
        const int64_t top = !is_whole && M->fill == LAM_FILL_LOWER ? j : 0;
        const int64_t end = !is_whole && M->fill == LAM_FILL_UPPER ? j + 1 : rows;
        deinterleave(g, lanes, top + j * M->ld, from + top + j * rows, end - top);
    }
}

static void load_pivots(const systems *s, int64_t first, simd_mask *rows)
{
    const int32_t *pivots[LANES];
    for (int i = 0; i < LANES; i++)
        pivots[i] =
            (int32_t *)s->pivots->data + lam_min(first + i, s->batch - 1) * s->pivots->stride;
#define PIVOT(i) pivots[LANE_OF(i)][k]
    for (int k = 0; k < s->n; k++)
        rows[k] = (simd_mask){EACH_REAL(PIVOT)} - 1;
}

/* The plain loops write those of their items again. */
static void store_integers(const systems *s, int64_t first, const simd_mask *rows)
{
    const int64_t count = lam_min(s->batch - first, LANES);
    const int64_t n = s->n;
    if (s->info && s->info->data)
        memset((int32_t *)s->info->data + first, 0, (size_t)count * sizeof(int32_t));
    if (!rows || s->B)
        return;
    int32_t *pivots = (int32_t *)s->pivots->data + first * n;
    for (ptrdiff_t i = 0; i < count; i++)
        for (int k = 0; k < n; k++)
            pivots[i * n + k] = (int32_t)rows[k][i * PARTS] + 1;
}

static bool systems_part(const void *task, int part, int parts)
{
    const systems *s = task;
    const ptrdiff_t n = s->n;
    simd *reciprocals = s->workspace + part * s->room;
    simd_mask *rows = s->exchanges_rows ? (simd_mask *)(reciprocals + n) : NULL;
    const block A = {reciprocals + 2 * n, 1, n};
    simd *X = A.data + n * n;
    bool are_all_done = true;
    LAM_EACH_IN_PART (each, lam_ceil_div(s->batch, LANES), part, parts) {
        const int64_t first = each * LANES;
        group g;
        find_group(&g, items_of(s->A), first, s->batch);
        load_matrices(A.data, &g, s->A);
        if (rows && s->is_factored)
            load_pivots(s, first, rows);
        const simd_mask has_passed =
            s->A->has_unit_diagonal ? ZEROS == 0
            : s->is_factored        ? invert_diagonal(A.data, n, reciprocals)
            : s->method == LU
                ? factor_lu(A.data, s->n, rows, reciprocals)
                : factor_cholesky(s->A->fill == LAM_FILL_LOWER ? A : turned(A), s->n, reciprocals);
        const unsigned lanes = passing_lanes(has_passed, first, s->batch, s->is_left);
        are_all_done &= !is_any(~has_passed);
        store_integers(s, first, rows);
        if (!s->B) {
            store_matrices(&g, lanes, s->A, A.data);
            continue;
        }
        find_group(&g, items_of(s->B), first, s->batch);
        for (int i = 0; s->is_inverse && i < n * n; i++)
            X[i] = ZEROS;
        for (int i = 0; s->is_inverse && i < n; i++)
            X[i * (n + 1)] = splat(1);
        if (!s->is_inverse)
            load_matrices(X, &g, s->B);
        solve(s, A, rows, reciprocals, X);
        store_matrices(&g, lanes, s->B, X);
    }
    return are_all_done;
}

static lam_status run_systems(lam_call *call, systems s)
{
    enum { LARGEST = 64 };
    const int64_t n = lam_rows(s.A);
    const int64_t right_sides = s.B ? lam_rows(s.B) * lam_cols(s.B) : 0;
    if (call->batch < lam_max(2, LANES / 4) || n > LARGEST ||
        right_sides > (int64_t)LARGEST * LARGEST)
        return LAM_DECLINED;
    s.n = (int)n;
    s.batch = call->batch;
    s.exchanges_rows = s.method == LU && (!s.pivots || s.pivots->data);
    s.room = n * (n + 2) + right_sides + LANES;
    const int parts = lam_parts_for(call, s.batch / LANES * (s.room * (n + 8) / 8 + 20));
    LAM_TRY(lam_workspace_alloc(call, &s.workspace, (size_t)(parts * s.room) * sizeof(simd)));
    LAM_TRY(new_marks(call, &s.is_left, s.batch));
    return lam_run_parts(call, parts, systems_part, &s) ? LAM_OK
                                                        : lam_host_compute_items(call, s.is_left);
}

#define SYSTEMS(name, method, ...)                                                                 \
    static lam_status name(lam_call *call)                                                         \
    {                                                                                              \
        const lam_##name##_args *args = (lam_##name##_args *)call;                                 \
        return run_systems(call, (systems){method, &args->A, __VA_ARGS__});                        \
    }

SYSTEMS(getrf_batched, LU, .pivots = &args->P, &args->info)
SYSTEMS(getrf_strided_batched, LU, .pivots = &args->pivots, &args->info)
SYSTEMS(getrs, LU, &args->B, true, .pivots = &args->pivots, .op = args->op)
SYSTEMS(getrs_batched, LU, &args->B, true, .pivots = &args->devIpiv, .op = args->trans)
SYSTEMS(gesv_strided_batched, LU, &args->B, .info = &args->info)
SYSTEMS(getri_batched, LU, &args->C, true, .is_inverse = true, .pivots = &args->P, &args->info)
SYSTEMS(matinv_batched, LU, &args->Ainv, .is_inverse = true, .info = &args->info)
SYSTEMS(matinv_strided_batched, LU, &args->Ainv, .is_inverse = true, .info = &args->info)
SYSTEMS(potrf, CHOLESKY, .info = &args->info)
SYSTEMS(potrs, CHOLESKY, &args->B, .is_factored = true)
SYSTEMS(posv_strided_batched, CHOLESKY, &args->B, .info = &args->info)
SYSTEMS(trsm, TRIANGLE, &args->B, true, .is_on_right = args->side == LAM_SIDE_RIGHT,
        .op = args->trans)
