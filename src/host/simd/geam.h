/* Sums and transposes of matrices, in square tiles of one vector's side. */
#pragma once

#include "host/simd/arithmetic.h"

/* A term's columns. One that is switched off has no data. */
typedef struct term {
    const stored *data;
    int64_t ld;
    lam_op op;
    element factor;
} term;

typedef struct geam_task {
    term A, B;
    stored *C;
    int64_t m, n, ldc;
    bool is_large;
} geam_task;

/* A complex product with 1 would turn an infinity into NaN. */
LAM_INLINE simd scaled(const term *t, simd v)
{
    v = conjugated_if(t->op == LAM_OP_C, v);
    return IS_COMPLEX && t->factor == 1 ? v : times(splat(t->factor), v);
}

LAM_INLINE simd add_untransposed(const term *t, simd sum, int64_t i, int64_t j, int64_t rows)
{
    return t->data ? sum + scaled(t, load(t->data + i + j * t->ld, rows)) : sum;
}

/* Here A is transposed, and B is not. */
LAM_INLINE void add_tile(const geam_task *g, int64_t i, int64_t j, int64_t rows, int64_t cols)
{
    simd v[LANES];
    enum { AHEAD = 128 };
    const stored *A = g->A.data + j + i * g->A.ld;
    load_rows(v, A, g->A.ld, cols, rows);
    stored *C = g->C + i + j * g->ldc;
    if (g->is_large) {
        for (int each = 0; each < LANES; each++) {
            prefetch((stored *)((uintptr_t)(C + lam_min(each, cols - 1) * g->ldc) + AHEAD), 1);
            prefetch((stored *)((uintptr_t)(A + lam_min(each, rows - 1) * g->A.ld) + AHEAD), 1);
        }
    }
    if (g->B.data || g->A.factor != 1 || g->A.op == LAM_OP_C) {
        UNROLL
        for (int each = 0; each < LANES; each++)
            if (each < cols)
                v[each] = add_untransposed(&g->B, scaled(&g->A, v[each]), i, j + each, rows);
    }
    UNROLL
    for (int each = 0; each < LANES; each++)
        if (each < cols)
            store(C + each * g->ldc, v[each], rows);
}

/* A block's lines of both orientations stay in the cache while its tiles are done. */
static bool add_transposed_part(const void *task, int part, int parts)
{
    enum { BLOCK = 256 / sizeof(stored) };
    const geam_task g = *(const geam_task *)task;
    const int64_t down = lam_ceil_div(g.m, BLOCK);
    LAM_EACH_IN_PART (block, down * lam_ceil_div(g.n, BLOCK), part, parts) {
        const int64_t top = block % down * BLOCK;
        const int64_t left = block / down * BLOCK;
        /* A whole tile that overlaps the one before is quicker than a part of one. */
        const bool may_overlap = g.B.data != g.C && g.m - top >= LANES && g.n - left >= LANES;
        for (int64_t j = left; j < lam_min(left + BLOCK, g.n); j += LANES) {
            for (int64_t i = top; i < lam_min(top + BLOCK, g.m); i += LANES) {
                if (may_overlap || (i + LANES <= g.m && j + LANES <= g.n))
                    add_tile(&g, lam_min(i, g.m - LANES), lam_min(j, g.n - LANES), LANES, LANES);
                else
                    add_tile(&g, i, j, g.m - i, g.n - j);
            }
        }
    }
    return true;
}

LAM_INLINE simd sum_at(const geam_task *g, int64_t i, int64_t j, int64_t rows)
{
    return add_untransposed(&g->B, add_untransposed(&g->A, -ZEROS, i, j, rows), i, j, rows);
}

/* A part has some columns, or some rows of the only one. */
static bool add_columns_part(const void *task, int part, int parts)
{
    const geam_task g = *(const geam_task *)task;
    const int down = g.n == 1 ? parts : 1;
    const int64_t end = lam_part_start(g.m, part % down + 1, down);
    const bool streams = outgrows_caches(g.m * g.n) && g.m > 64L * LANES && g.C != g.A.data &&
                         g.C != g.B.data && (uintptr_t)g.C % sizeof(stored) == 0;
    LAM_EACH_IN_PART (j, g.n, part / down, parts / down) {
        stored *C = g.C + j * g.ldc;
        int64_t i = lam_part_start(g.m, part % down, down);
        if (streams && end - i > LANES) {
            const int64_t head = before_alignment(C + i, sizeof *C);
            store(C + i, sum_at(&g, i, j, head), head);
            for (i += head; i + LANES <= end; i += LANES)
                stream(C + i, sum_at(&g, i, j, LANES));
        }
        for (; i < end; i += LANES)
            store(C + i, sum_at(&g, i, j, end - i), end - i);
    }
    end_streams();
    return true;
}

static term term_of(const lam_array *matrix)
{
    return (term){matrix->data, matrix->ld, matrix->data ? matrix->op : LAM_OP_N,
                  value_of(*matrix->factor)};
}

static lam_status geam(lam_call *call)
{
    const lam_geam_args *args = (lam_geam_args *)call;
    const term A = term_of(&args->A);
    const term B = term_of(&args->B);
    if (A.op != LAM_OP_N && B.op != LAM_OP_N)
        return LAM_DECLINED;
    geam_task g = {B.op ? B : A,
                   B.op ? A : B,
                   args->C.data,
                   args->m,
                   args->n,
                   args->C.ld,
                   outgrows_caches(32 * args->m * args->n)};
    const int parts = lam_parts_for(call, nanoseconds_for(3 * g.m * g.n));
    if (g.A.op == LAM_OP_N && g.ldc == g.m && (!A.data || A.ld == g.m) &&
        (!B.data || B.ld == g.m)) {
        g.m *= g.n;
        g.n = 1;
    }
    lam_run_parts(call, parts, g.A.op == LAM_OP_N ? add_columns_part : add_transposed_part, &g);
    return LAM_OK;
}

/* to = transpose(from), where `from` has so many rows and columns. */
static void copy_transposed(stored *to, int64_t to_ld, const stored *from, int64_t ld, int64_t rows,
                            int64_t cols)
{
    add_transposed_part(
        &(geam_task){
            {from, ld, LAM_OP_T, 1}, .C = to, cols, rows, to_ld, outgrows_caches(32 * rows * cols)},
        0, 1);
}
