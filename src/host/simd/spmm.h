/* SpMM and SDDMM, with the dense columns in the lanes. An operand that lies by columns is first
 * transposed, a panel at a time. */
#pragma once

#include "host/simd/geam.h"
#include "host/simd/sell.h"
#include "host/simd/spmv.h"

enum { PANEL_VECTORS = IS_COMPLEX && REGISTERS < 32 ? 2 : 4 };

/* A row of A times `vectors` vectors of B, the last of which has `last` columns. */
LAM_INLINE void multiply_row(const lam_csr *A, int64_t entry, int64_t end, const stored *B,
                             int64_t ld, int64_t last, int vectors, bool conjugates, simd *result)
{
    enum { SEGMENT = 4 * SHORT_SUM };
    const uint32_t *columns = (const uint32_t *)A->columns;
    simd lost[PANEL_VECTORS];
    UNROLL
    for (int v = 0; v < vectors; v++)
        result[v] = lost[v] = ZEROS;
    do {
        sums s[PANEL_VECTORS];
        sums other = NO_SUMS;
        UNROLL
        for (int v = 0; v < vectors; v++)
            s[v] = NO_SUMS;
        for (const int64_t stop = lam_min(end, entry + SEGMENT); entry < stop; entry++) {
            const simd value = splat_stored((const stored *)A->values + entry);
            const stored *row = B + columns[entry] * ld;
            UNROLL
            for (ptrdiff_t v = 0; v < vectors; v++)
                add_product(&s[v],
                            v + 1 < vectors ? load(row + v * LANES, LANES)
                                            : load(row + v * LANES, last),
                            value);
            /* A single sum would wait for each term. */
            if (vectors == 1) {
                const sums held = s[0];
                s[0] = other;
                other = held;
            }
        }
        UNROLL
        for (int v = 0; v < vectors; v++)
            add_compensated(&result[v], &lost[v],
                            vectors == 1 ? total(s[v], conjugates) + total(other, conjugates)
                                         : total(s[v], conjugates),
                            entry == end);
    } while (entry < end);
}

/* Some rows of C, in the columns from `left` on. B lies by rows. */
LAM_INLINE void multiply_rows(const lam_spmm_task *p, int64_t top, int count, int64_t left,
                              int vectors)
{
    const lam_csr A = p->A;
    const scaling s = scaling_of(p->alpha, p->beta);
    const int64_t ld = p->B.row_stride;
    const int64_t last = lam_min(p->cols - left - (vectors - 1L) * LANES, LANES);
    const stored *B =
        (const stored *)((uintptr_t)p->B.data + (uintptr_t)(left - A.base * ld) * sizeof *B);
    const lam_strided C = p->C;
    const bool conjugates = p->conjugates_directly;
    const bool differ = conjugates != p->B.is_conjugated;
    simd tiles[PANEL_VECTORS][LANES];
    for (int i = 0; i < count; i++) {
        simd result[PANEL_VECTORS];
        prefetch_ahead((const stored *)A.values + lam_begin(&A, top + i));
        multiply_row(&A, lam_begin(&A, top + i), lam_end(&A, top + i), B, ld, last, vectors, differ,
                     result);
        UNROLL
        for (ptrdiff_t v = 0; v < vectors; v++) {
            if (C.col_stride == 1)
                update(&s, dense_at(&C, top + i, left + v * LANES),
                       conjugated_if(conjugates, result[v]), v + 1 < vectors ? LANES : last);
            else
                tiles[v][i] = conjugated_if(conjugates, result[v]);
        }
    }
    for (ptrdiff_t v = 0; C.col_stride != 1 && v < vectors; v++) {
        simd tile[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            tile[i] = i < count ? tiles[v][i] : ZEROS;
        transpose(tile);
        UNROLL
        for (int j = 0; j < LANES; j++)
            if (v + 1 < vectors || j < last)
                update(&s, dense_at(&C, top, left + v * LANES + j), tile[j], count);
    }
}

static bool spmm_part(const void *task, int part, int parts)
{
    const lam_spmm_task *p = task;
    const int64_t end = lam_part_row(&p->A, part + 1, parts);
    for (int64_t top = lam_part_row(&p->A, part, parts); top < end; top += LANES) {
        const int count = (int)lam_min(LANES, end - top);
        if (!p->plan.longest_row && !are_rows(&p->A, top, count))
            return false;
        for (int64_t left = 0; left < p->cols;) {
            const int64_t vectors = lam_ceil_div(p->cols - left, LANES);
            if (vectors >= PANEL_VECTORS) {
                multiply_rows(p, top, count, left, PANEL_VECTORS);
                left += (int64_t)PANEL_VECTORS * LANES;
            } else if (vectors >= 2) {
                multiply_rows(p, top, count, left, 2);
                left += 2L * LANES;
            } else {
                multiply_rows(p, top, count, left, 1);
                left += LANES;
            }
        }
    }
    return true;
}

typedef struct turning {
    stored *to;
    lam_strided from;
    int64_t rows, cols;
} turning;

static bool turn_part(const void *task, int part, int parts)
{
    const turning *t = task;
    const int64_t top = lam_part_start(t->rows, part, parts);
    copy_transposed(t->to + top * t->cols, t->cols, dense_at(&t->from, top, 0), t->from.col_stride,
                    lam_part_start(t->rows, part + 1, parts) - top, t->cols);
    return true;
}

/* A copy by rows, in `room`, of a matrix that lies by columns. */
static lam_strided by_rows(const lam_call *call, stored *room, lam_strided M, int64_t rows,
                           int64_t cols)
{
    lam_run_parts(call, lam_parts_for(call, nanoseconds_for(4 * rows * cols)), turn_part,
                  &(turning){room, M, rows, cols});
    return (lam_strided){room, cols, 1, M.is_conjugated};
}

static lam_status multiply_by_rows(lam_call *call, const lam_spmm_task *p)
{
    const int64_t work = lam_saturating_mul(p->nnz + 4 * p->rows, lam_ceil_div(p->cols, LANES));
    return lam_run_parts(call, lam_parts_for(call, work / 2), spmm_part, p) ? LAM_OK : LAM_DECLINED;
}

static lam_spmm_task columns_of(const lam_spmm_task *p, int64_t left, int64_t cols)
{
    lam_spmm_task some = *p;
    some.cols = lam_min(cols, p->cols - left);
    some.B.data = dense_at(&p->B, 0, left);
    some.C.data = dense_at(&p->C, 0, left);
    return some;
}

static lam_status multiply_vector(lam_call *call, const lam_spmm_task *p)
{
    if (p->acts_mirrored)
        return multiply_mirrored(call, p);
    return lam_run_parts(call, lam_parts_for(call, p->nnz / 3 + p->rows), csr_part, p)
               ? LAM_OK
               : LAM_DECLINED;
}

static lam_status try_spmm(lam_call *call, const lam_spmm_task *p)
{
    enum { PANEL = 128 / sizeof(stored) };
    const bool is_general = !p->skips_lower && !p->skips_upper;
    const bool by_columns = p->B.row_stride == 1 && p->C.row_stride == 1 && !p->B.is_conjugated;
    if (lam_equals(p->alpha, 0) || p->A.rows == 0 || p->A.cols == 0 || p->A.nnz == 0 ||
        (p->acts_mirrored ? !by_columns : !is_general))
        return LAM_DECLINED;
    if (p->plan.sell) {
        lam_run_parts(call, lam_parts_for(call, (p->nnz / 4 + p->rows / 2) * p->cols), sell_part,
                      p);
        return LAM_OK;
    }
    if (by_columns && p->cols == 1)
        return multiply_vector(call, p);
    /* A panel's copy pays only if its rows are used again. */
    if (by_columns && (p->acts_mirrored || p->cols == 2 || p->nnz < p->A.cols)) {
        for (int64_t col = 0; col < p->cols; col++) {
            const lam_spmm_task one = columns_of(p, col, 1);
            LAM_TRY(multiply_vector(call, &one));
        }
        return LAM_OK;
    }
    if (p->B.col_stride == 1)
        return multiply_by_rows(call, p);
    stored *room = NULL;
    LAM_TRY(lam_workspace_alloc(call, &room,
                                (size_t)(p->A.cols * lam_min(PANEL, p->cols)) * sizeof *room));
    for (int64_t left = 0; left < p->cols; left += PANEL) {
        lam_spmm_task panel = columns_of(p, left, PANEL);
        panel.B = by_rows(call, room, panel.B, p->A.cols, panel.cols);
        LAM_TRY(multiply_by_rows(call, &panel));
    }
    return LAM_OK;
}

/* The plain loops also find out what was wrong with bad data. */
static lam_status spmm(lam_call *call, const lam_spmm_task *task)
{
    const lam_status status = try_spmm(call, task);
    return status == LAM_DECLINED ? TYPED(spmm)(call, task) : status;
}

static bool sddmm_part(const void *task, int part, int parts)
{
    const lam_sddmm_task t = *(const lam_sddmm_task *)task;
    const scaling scalars = scaling_of(t.alpha, t.beta);
    LAM_EACH_IN_PART (each, lam_ceil_div(t.A.nnz, LANES), part, parts) {
        const int64_t first = each * LANES;
        simd v[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++) {
            const int64_t entry = lam_min(first + i, t.A.nnz - 1);
            const stored *x = (stored *)t.X.data + t.rows[entry] * t.X.row_stride;
            const stored *y = (stored *)t.Y.data + t.A.columns[entry] * t.Y.row_stride;
            sums s = NO_SUMS;
            int64_t j = 0;
            for (; j + LANES < t.k; j += LANES)
                add_product(&s, load(x + j, LANES), load(y + j, LANES));
            add_product(&s, load(x + j, t.k - j), load(y + j, t.k - j));
            v[i] = total(s, false);
        }
        update(&scalars, (stored *)t.A.values + first, sum_of_each(v), t.A.nnz - first);
    }
    return true;
}

static lam_status sddmm(lam_call *call, const lam_sddmm_task *task)
{
    enum { LONGEST_SUM = 16 * SHORT_SUM * LANES };
    lam_sddmm_task t = *task;
    const int64_t rows = (int64_t)t.A.rows + t.A.cols;
    const bool is_turned = t.k > 1 && (t.X.col_stride != 1 || t.Y.col_stride != 1);
    if (lam_equals(t.alpha, 0) || t.k == 0 || t.k > LONGEST_SUM ||
        (is_turned && (t.A.nnz < rows / 2 || t.X.row_stride != 1 || t.Y.row_stride != 1)))
        return TYPED(sddmm)(call, task);
    if (is_turned) {
        stored *room = NULL;
        LAM_TRY(lam_workspace_alloc(call, &room, (size_t)(rows * t.k) * sizeof *room));
        t.X = by_rows(call, room, t.X, t.A.rows, t.k);
        t.Y = by_rows(call, room + t.A.rows * t.k, t.Y, t.A.cols, t.k);
    }
    lam_run_parts(call, lam_parts_for(call, t.A.nnz * lam_ceil_div(t.k, LANES)), sddmm_part, &t);
    return LAM_OK;
}
