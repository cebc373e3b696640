/* Matrices times vectors of adjacent elements, alone or in batches. */
#pragma once

#include "host/simd/gemm.h"
#include "host/simd/level1.h"

typedef struct gemv_task {
    items A, x, y;
    int64_t m, n, lda, batch;
    lam_op op;
    scaling scalars;
} gemv_task;

/* Rows [top, end) of y. Their sums wait in the cache while the columns stream by. */
static void combine_columns(const gemv_task *g, const stored *A, const stored *x, stored *y,
                            int64_t top, int64_t end)
{
    enum { VECTORS = 16384 / sizeof(simd), AT_ONCE = 4 };
    const int64_t lda = g->lda;
    const int64_t n = g->n;
    for (; top < end; top += (int64_t)VECTORS * LANES) {
        const int64_t rows = lam_min(end - top, (int64_t)VECTORS * LANES);
        simd sum[VECTORS];
        for (int64_t j = 0; j < n; j += AT_ONCE) {
            simd factors[AT_ONCE];
            const stored *columns[AT_ONCE];
            UNROLL
            for (int c = 0; c < AT_ONCE; c++) {
                factors[c] = splat_stored(x + lam_min(j + c, n - 1));
                columns[c] = A + top + lam_min(j + c, n - 1) * lda;
            }
            for (int64_t i = 0; i < rows; i += LANES) {
                simd some = j ? sum[i / LANES] : ZEROS;
                UNROLL
                for (int c = 0; c < AT_ONCE; c++)
                    if (j + c < n)
                        some += times(factors[c], load(columns[c] + i, rows - i));
                if (j + AT_ONCE < n)
                    sum[i / LANES] = some;
                else
                    update(&g->scalars, y + top + i, some, rows - i);
            }
        }
    }
}

/* Elements [left, end) of y, each from one column. */
static void dot_columns(const gemv_task *g, const stored *A, const stored *x, stored *y,
                        int64_t left, int64_t end)
{
    const int64_t m = g->m;
    const int64_t lda = g->lda;
    const bool conjugates = g->op == LAM_OP_C;
    for (int64_t j = left; j < end; j += LANES) {
        simd v[LANES];
        for (int each = 0; each < LANES; each++) {
            const stored *column = A + (j + each) * lda;
            sums s = NO_SUMS;
            for (int64_t i = 0; j + each < end && m <= 8L * LANES && i < m; i += LANES)
                add_product(&s, load(column + i, m - i), load(x + i, m - i));
            v[each] = total(s, conjugates);
            if (j + each < end && m > 8L * LANES)
                v[each] = blend(LANE_NUMBERS == 0, splat((element)dot_of(column, x, m, conjugates)),
                                ZEROS);
        }
        update(&g->scalars, y + j, sum_of_each(v), end - j);
    }
}

/* A part has some items, or some of y for the only one. */
static bool gemv_part(const void *task, int part, int parts)
{
    const gemv_task *g = task;
    const int down = g->batch == 1 ? parts : 1;
    const int64_t length = g->op == LAM_OP_N ? g->m : g->n;
    const int64_t start = lam_part_start(length, part % down, down);
    const int64_t end = lam_part_start(length, part % down + 1, down);
    LAM_EACH_IN_PART (item, g->batch, part / down, parts / down)
        (g->op == LAM_OP_N ? combine_columns : dot_columns)(
            g, item_of(g->A, item), item_of(g->x, item), item_of(g->y, item), start, end);
    return true;
}

static lam_status gemv(lam_call *call)
{
    const lam_gemv_args *args = (lam_gemv_args *)call;
    if (args->x.ld != 1 || args->y.ld != 1)
        return LAM_DECLINED;
#ifndef NARROW
    /* A small item is one tile of a product. */
    if (args->trans == LAM_OP_N && args->m <= TILE_ROWS && args->n <= TILE_ROWS) {
        const gemm_task one_column = {&args->A, &args->x, &args->y, call->batch,
                                      .whole = {args->m, 1, args->n, args->A.ld, .b_row = 1,
                                                .alpha = value_of(args->alpha),
                                                value_of(args->beta)}};
        lam_run_parts(call, lam_parts_for(call, call->batch * (args->n + 4)), multiply_items,
                      &one_column);
        return LAM_OK;
    }
#endif
    const gemv_task g = {items_of(&args->A),
                         items_of(&args->x),
                         items_of(&args->y),
                         args->m,
                         args->n,
                         args->A.ld,
                         call->batch,
                         args->trans,
                         scaling_of(args->alpha, args->beta)};
    const int64_t elements = lam_saturating_mul((g.m + LANES) * g.n, g.batch);
    lam_run_parts(call, lam_parts_for(call, elements / LANES), gemv_part, &g);
    return LAM_OK;
}
