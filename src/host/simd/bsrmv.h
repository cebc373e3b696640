/* SpMV on BSR. A block's stored runs, its rows or its columns, each have a sum of their own. */
#pragma once

#include "host/simd/spmm.h"

enum { RUNS = LANES < 8 ? LANES : 8, LARGEST_SMALL = 4 };

/* What blocks [entry, end) add to `rows` rows of y, from a block's row `top` on. */
LAM_INLINE simd multiply_blocks_of_row(const lam_bsrmv_task *p, int64_t entry, int64_t end, int top,
                                       int rows, bool is_by_rows)
{
    const int64_t size = p->block;
    sums s[RUNS];
    UNROLL
    for (int i = 0; i < RUNS; i++)
        s[i] = NO_SUMS;
    for (; entry < end; entry++) {
        const stored *block = (const stored *)p->A.values + entry * size * size;
        const stored *x = (const stored *)p->x + lam_column(&p->A, entry) * size;
        int64_t left = 0;
        if (top == 0)
            prefetch((const stored *)((uintptr_t)block + 2048), size * size);
        do {
            const simd xs = is_by_rows ? load(x + left, size - left) : ZEROS;
            UNROLL
            for (int i = 0; i < RUNS; i++) {
                if (i > 0 && i >= (is_by_rows ? rows : size - left))
                    break;
                if (is_by_rows)
                    add_product(&s[i], load(block + (top + i) * size + left, size - left), xs);
                else
                    add_product(&s[i], load(block + (left + i) * size + top, rows),
                                splat_stored(x + left + i));
            }
            left += is_by_rows ? LANES : RUNS;
        } while (left < size);
    }
    simd v[LANES];
    simd sum = ZEROS;
    UNROLL
    for (int i = 0; i < LANES; i++)
        sum += v[i] = i < RUNS ? total(s[i % RUNS], false) : ZEROS;
    return is_by_rows ? sum_of_each(v) : sum;
}

/* The same for a size that is a constant, and at most LANES. A block is then a few whole vectors,
 * and x is permuted to match. */
LAM_INLINE simd multiply_small_blocks(const lam_bsrmv_task *p, int64_t entry, int64_t end, int size,
                                      bool is_by_rows)
{
    const int elements = size * size;
    const int vectors = (elements + LANES - 1) / LANES;
    sums s[LARGEST_SMALL] = {NO_SUMS, NO_SUMS, NO_SUMS, NO_SUMS};
    for (; entry < end; entry++) {
        const stored *block = (const stored *)p->A.values + entry * elements;
        const simd x =
            load((const stored *)p->x + (ptrdiff_t)lam_column(&p->A, entry) * size, size);
        prefetch_ahead(block);
#define PLACE(i) ((v * LANES + LANE_OF(i)) % elements)
#define MATCHING(i) x[(is_by_rows ? PLACE(i) % size : PLACE(i) / size) * PARTS + (i) % PARTS]
        UNROLL
        for (int v = 0; v < vectors; v++)
            add_product(&s[v], load(block + (ptrdiff_t)v * LANES, elements - v * LANES),
                        (simd){EACH_REAL(MATCHING)});
    }
    simd totals[LARGEST_SMALL];
    simd sum = ZEROS;
    UNROLL
    for (int v = 0; v < LARGEST_SMALL; v++)
        totals[v] = total(s[v], false);
#define OF_ROW(i) (is_by_rows ? LANE_OF(i) % size * size + col : col * size + LANE_OF(i) % size)
#define IN_COLUMN(i) totals[OF_ROW(i) / LANES][OF_ROW(i) % LANES * PARTS + (i) % PARTS]
    UNROLL
    for (int col = 0; col < size; col++)
        sum += (simd){EACH_REAL(IN_COLUMN)};
    return sum;
}

/* `small` is the size of a small block, or 0. */
LAM_INLINE bool multiply_block_rows(const lam_bsrmv_task *task, int part, int parts, int small,
                                    bool is_by_rows)
{
    enum { SEGMENT = 4 * SHORT_SUM, CHECKED_TOGETHER = 64 };
    const lam_bsrmv_task p = *task;
    const scaling s = scaling_of(p.alpha, p.beta);
    const int size = small ? small : p.block;
    const int height = is_by_rows ? RUNS : LANES;
    int64_t checked = 0;
    LAM_EACH_ROW_IN_PART (row, &p.A, part, parts) {
        if (row >= checked) {
            checked = lam_min(row + (int64_t)CHECKED_TOGETHER, row_end);
            if (!are_rows(&task->A, row, checked - row))
                return false;
        }
        for (int top = 0; top < size; top += height) {
            const int rows = (int)lam_min(height, size - top);
            simd sum = ZEROS;
            simd lost = ZEROS;
            for (int64_t entry = lam_begin(&p.A, row), end = lam_end(&p.A, row); entry < end;
                 entry += SEGMENT) {
                const int64_t stop = lam_min(end, entry + SEGMENT);
                add_compensated(
                    &sum, &lost,
                    small ? multiply_small_blocks(&p, entry, stop, small, is_by_rows)
                          : multiply_blocks_of_row(&p, entry, stop, top, rows, is_by_rows),
                    stop == end);
            }
            update(&s, (stored *)p.y + (int64_t)row * size + top, sum, rows);
        }
    }
    return true;
}

static bool bsrmv_part(const void *task, int part, int parts)
{
    const lam_bsrmv_task *p = task;
#define WITH_SIZE(small)                                                                           \
    (p->is_by_rows ? multiply_block_rows(p, part, parts, small, true)                              \
                   : multiply_block_rows(p, part, parts, small, false))
    if (p->block == 2 && LANES >= 2)
        return WITH_SIZE(2);
    if (p->block == 3 && LANES >= 3)
        return WITH_SIZE(3);
    if (p->block == LARGEST_SMALL && LANES >= LARGEST_SMALL)
        return WITH_SIZE(LARGEST_SMALL);
    return WITH_SIZE(0);
}

static lam_status bsrmv(lam_call *call, const lam_bsrmv_task *task)
{
    const lam_csr *A = &task->A;
    if (task->chosen || task->block == 1 || lam_equals(task->alpha, 0))
        return TYPED(bsrmv)(call, task);
    const int64_t blocks =
        lam_max(0, lam_min((int64_t)A->offsets[A->rows] - A->offsets[0], A->nnz));
    const int64_t work =
        lam_saturating_mul(blocks + A->rows, task->block * lam_ceil_div(task->block, LANES));
    return lam_run_parts(call, lam_parts_for(call, work / 2), bsrmv_part, task)
               ? LAM_OK
               : TYPED(bsrmv)(call, task);
}
