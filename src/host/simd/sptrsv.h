/* SpTRSV: on slices, each of which has rows of one level, or else on sorted rows. */
#pragma once

#include "host/simd/sell.h"

static void solve_slices(const lam_sptrsv_task *t, const lam_slice *slice, const lam_slice *end,
                         int64_t col)
{
    const lam_sell A = *t->sell;
    const simd alpha = splat(value_of(t->alpha));
    const bool conjugates = t->conjugates;
    const bool is_unit = t->has_unit_diagonal;
    const stored *b = dense_at(&t->B, 0, col);
    stored *x = dense_at(&t->X, 0, col);
    for (const uint32_t *rows = (const uint32_t *)A.rows + (slice - A.slices) * LANES; slice < end;
         slice++, rows += LANES) {
        const int64_t steps = slice[1].first_step - slice->first_step - 1;
        const simd pivots = conjugated_if(
            conjugates, load((stored *)A.copy.values + (slice->first_step + steps) * LANES, LANES));
        for (int i = 0; !is_unit && col == 0 && is_any(magnitudes(pivots) == 0) && i < slice->rows;
             i++)
            if (lane(pivots, i) == 0)
                lam_report_zero_pivot(&t->schedule, (lam_index)rows[i], false);
        const simd rest = times(alpha, gather(b, rows)) - row_sums(&A, slice, x, steps, conjugates);
        scatter(x, rows, is_unit ? rest : over(rest, pivots));
    }
}

/* Here and below, a part has some columns. */
static bool solve_by_slices(const void *task, int part, int parts)
{
    const lam_sptrsv_task *t = task;
    LAM_EACH_IN_PART (col, t->schedule.cols, part, parts)
        solve_slices(t, t->sell->slices, t->sell->slices + t->sell->slice_count, col);
    return true;
}

enum { SHARING_COLUMNS = 4 };

/* It leaves long rows, and zero pivots, to the plain loops. An upper triangle's rows are read from
 * their ends, so that the newest unknown comes last. */
LAM_INLINE void solve_rows(const lam_sptrsv_task *t, int64_t col, int width, bool is_lower,
                           bool is_in_place)
{
    lam_csr A = t->schedule.A;
    A.perm = is_in_place ? NULL : A.perm;
    const stored *b = dense_at(&t->B, 0, col);
    stored *x = dense_at(&t->X, 0, col);
    const int64_t ldb = t->B.col_stride;
    const int64_t ldx = t->X.col_stride;
    const int64_t step = is_lower ? 1 : -1;
    const element alpha = value_of(t->alpha);
    const bool is_unit = t->has_unit_diagonal;
    const bool conjugates = t->conjugates;
    for (int64_t turn = 0, row = is_lower ? 0 : A.rows - 1; turn < A.rows; turn++, row += step) {
        int64_t entry = is_lower ? lam_begin(&A, row) : lam_end(&A, row) - 1;
        int64_t k = -1;
        const int64_t end = is_lower ? lam_end(&A, row) : lam_begin(&A, row) - 1;
        const bool is_short = IS_DOUBLE || (end - entry) * step <= 8L * SHORT_SUM;
        element sums[SHARING_COLUMNS];
        prefetch_ahead((stored *)A.values + lam_begin(&A, row));
        UNROLL
        for (int j = 0; j < width; j++)
            sums[j] = alpha * b[row + j * ldb];
#define IS_NEEDED(k) (is_lower ? (k) < row : (k) > row)
#define TERM(entry) (conjugate_if(conjugates, *value_at(&A, entry)) * x[lam_column(&A, entry)])
        /* A single sum would wait for each term. */
        if (width == 1 && is_short && (end - entry) * step > 8) {
            element other = 0;
            for (; (end - entry) * step > 2 && IS_NEEDED(lam_column(&A, entry + 2 * step));
                 entry += 2 * step) {
                sums[0] -= TERM(entry);
                other += TERM(entry + step);
            }
            sums[0] -= other;
        }
#undef TERM
        for (; is_short && entry != end; entry += step) {
            k = lam_column(&A, entry);
            if (!IS_NEEDED(k))
                break;
            const element value = conjugate_if(conjugates, *value_at(&A, entry));
            UNROLL
            for (int j = 0; j < width; j++)
                sums[j] -= value * x[k + j * ldx];
        }
#undef IS_NEEDED
        const element pivot = is_unit    ? is_short
                              : k == row ? conjugate_if(conjugates, *value_at(&A, entry))
                                         : 0;
        UNROLL
        for (int j = 0; j < width; j++) {
            if (pivot == 0)
                TYPED(solve_row)(t, (lam_index)row, col + j);
            else
                x[row + j * ldx] = is_unit ? sums[j] : sums[j] / pivot;
        }
    }
}

static bool solve_by_rows(const void *task, int part, int parts)
{
    const lam_sptrsv_task *t = task;
    /* A column's rounding must not depend on its part, and so neither may its group. */
    const int64_t groups = lam_ceil_div(t->schedule.cols, SHARING_COLUMNS);
    const int64_t end =
        lam_min(lam_part_start(groups, part + 1, parts) * SHARING_COLUMNS, t->schedule.cols);
    int64_t col = lam_part_start(groups, part, parts) * SHARING_COLUMNS;
#define SOLVE(width, is_in_place)                                                                  \
    (t->schedule.is_lower ? solve_rows(t, col, width, true, is_in_place)                           \
                          : solve_rows(t, col, width, false, is_in_place))
    for (; col + SHARING_COLUMNS <= end; col += SHARING_COLUMNS)
        SOLVE(SHARING_COLUMNS, false);
    for (; col < end; col++)
        t->schedule.A.perm ? SOLVE(1, false) : SOLVE(1, true);
#undef SOLVE
    return true;
}

static lam_status sptrsv(lam_call *call, const lam_sptrsv_task *task)
{
    const lam_schedule *s = &task->schedule;
    const bool is_sliced = task->sell && task->sell->slices;
    const bool is_sorted = s->A.is_canonical || (s->comparison.kept.is_canonical &&
                                                 s->A.offsets == s->comparison.given.offsets);
    if (!is_sorted || lam_equals(task->alpha, 0) || task->B.row_stride != 1 ||
        task->X.row_stride != 1 || task->B.is_conjugated || task->X.is_conjugated)
        return TYPED(sptrsv)(call, task);
    LAM_TRY(lam_host_compare(call, &s->comparison));
    const int parts = lam_parts_for(call, lam_saturating_mul(task->nnz / 4, s->cols));
    lam_run_parts(call, (int)lam_min(parts, s->cols), is_sliced ? solve_by_slices : solve_by_rows,
                  task);
    return LAM_OK;
}

static lam_status slice_triangle(lam_call *call, const lam_csr *A, bool is_lower, lam_sell *sell)
{
    return lam_host_slice_triangle(call, A, is_lower, LANES, sell);
}
