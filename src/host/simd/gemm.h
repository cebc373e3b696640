/* gemm around its microkernels: batches of small products as they lie, and blocks of the others
 * through packed copies, as in Goto's algorithm. A sum's order does not depend on the threads. */
#pragma once

#include "host/simd/activation.h"
#include "host/simd/gemm_tiles.h"

#ifdef __AVX512BF16__
#include "host/simd/gemm_pairs.h"
#endif

enum {
    BLOCK_ROWS = 1024 / sizeof(element),
    BLOCK_DEPTH = 256,
    BLOCK_COLS = 384,
    IN_CACHE = (32 << 10) / sizeof(element),
    STACK_ELEMENTS = (48 << 10) / sizeof(element),
};

/* The items of one operand. */
typedef struct items {
    void *data;
    int64_t stride;
    bool is_table;
} items;

LAM_INLINE items items_of(const lam_array *array)
{
    return (items){array->data, array->stride, array->is_table};
}

LAM_INLINE stored *item_of(items of, int64_t item)
{
    return of.is_table ? ((stored **)of.data)[item] : (stored *)of.data + item * of.stride;
}

typedef struct gemm_task {
    const lam_array *A, *B, *C;
    int64_t batch;
    product whole; /* as the operands are stored */
    lam_epilogue epilogue;
    /* For blocks: their sizes, how many an item has, and where each copy lies in a part's room. */
    int64_t rows, cols, depth, down, across;
    int64_t b_start, c_start, room;
    bool packs_a, packs_b;
    element *workspace;
} gemm_task;

#ifndef NARROW
/* Several small items of a strided batch share each call of a microkernel. */
static bool multiply_items(const void *task, int part, int parts)
{
    enum { GROUP = 2048 / sizeof(element) };
    const gemm_task *g = task;
    const lam_array *const arrays[] = {g->A, g->B, g->C};
    const items A = items_of(g->A);
    const items B = items_of(g->B);
    const items C = items_of(g->C);
    const int64_t span = lam_max(g->A->span, lam_max(g->B->span, g->C->span));
    const int64_t group = C.is_table ? 1 : lam_max(1, GROUP / span);
    const int64_t ahead = group * lam_ceil_div(GROUP, group * span);
    const bool prefetches = outgrows_caches(8 * g->batch * span) && span < IN_CACHE / 4;
    product p = g->whole;
    p.a_item = A.stride, p.b_item = B.stride, p.c_item = C.stride;
    const int64_t end = lam_part_start(g->batch, part + 1, parts);
    for (int64_t item = lam_part_start(g->batch, part, parts); item < end; item += group) {
        for (int i = 0; prefetches && item + ahead < end && i < 3; i++)
            prefetch(item_of(items_of(arrays[i]), item + ahead), group * arrays[i]->span);
        multiply_blocks(&p, &(addresses){item_of(A, item), item_of(B, item), item_of(C, item)},
                        lam_min(group, end - item));
    }
    return true;
}
#endif

/* Copies so many rows and columns of op(from), and pads each column to whole vectors. */
static void pack(element *to, int64_t to_ld, const stored *from, int64_t ld, lam_op op,
                 int64_t rows, int64_t cols)
{
    for (int64_t j = 0; op == LAM_OP_N && j < cols; j++) {
        int64_t i = 0;
        for (; i + LANES <= rows; i += LANES)
            store_elements(to + i + j * to_ld, load(from + i + j * ld, LANES), LANES);
        if (i < rows)
            store_elements(to + i + j * to_ld, load(from + i + j * ld, rows - i), LANES);
    }
    for (int64_t i = 0; op != LAM_OP_N && i < rows; i += LANES) {
        for (int64_t j = 0; j < cols; j += LANES) {
            simd v[LANES];
            load_rows(v, from + j + i * ld, ld, cols - j, rows - i);
            UNROLL
            for (int each = 0; each < LANES; each++)
                if (j + each < cols)
                    store_elements(to + i + (j + each) * to_ld,
                                   conjugated_if(op == LAM_OP_C, v[each]), LANES);
        }
    }
}

/* Rounds a block's sums into C, after the epilogue. */
static void finish_block(const gemm_task *g, const product *p, const element *from, stored *C,
                         int64_t top)
{
    const lam_epilogue epilogue = g->epilogue;
    const stored *bias = epilogue.bias;
    const int64_t m = p->m;
    const int64_t ld = p->ldc;
    const int64_t ldc = g->whole.ldc;
    for (int64_t j = 0, n = p->n; j < n; j++) {
        for (int64_t i = 0; i < m; i += LANES) {
            simd v = load_elements(from + i + j * ld, m - i);
            if (bias)
                v += load(bias + top + i, m - i);
            store(C + i + j * ldc, IS_COMPLEX ? v : activated(epilogue.activation, v), m - i);
        }
    }
}

static void multiply_block(const gemm_task *g, int64_t item, int64_t top, int64_t left,
                           element *room)
{
    const product *whole = &g->whole;
    const lam_op op_a = g->A->op;
    const int64_t a_row = op_a == LAM_OP_N ? 1 : whole->lda;
    const int64_t a_col = op_a == LAM_OP_N ? whole->lda : 1;
    const stored *A = item_of(items_of(g->A), item) + top * a_row;
    const stored *B = item_of(items_of(g->B), item) + left * whole->b_col;
    stored *C = item_of(items_of(g->C), item) + top + left * whole->ldc;
    product p = *whole;
    p.m = lam_min(g->rows, whole->m - top);
    p.n = lam_min(g->cols, whole->n - left);
    addresses at = {room, room + g->b_start, (element *)C};
    if (sizeof(stored) != sizeof(element)) {
        at.C = room + g->c_start;
        p.ldc = padded(p.m);
        if (p.beta != 0)
            pack(at.C, p.ldc, C, whole->ldc, LAM_OP_N, p.m, p.n);
    }
    for (int64_t done = 0; done < whole->k; done += g->depth) {
        p.beta = done ? 1 : p.beta;
        p.k = lam_min(g->depth, whole->k - done);
#ifdef __AVX512BF16__
        if (multiply_by_pairs(p, whole, op_a != LAM_OP_N, A + done * a_col, B + done * whole->b_row,
                              room, room + g->b_start, at.C))
            continue;
#endif
        if (g->packs_a) {
            p.lda = lam_min(padded(p.m), TILE_ROWS);
            p.a_panel = p.lda * p.k;
            for (int64_t i = 0; i < p.m; i += TILE_ROWS)
                pack(room + i * p.k, p.lda, A + i * a_row + done * a_col, whole->lda, op_a,
                     lam_min(p.m - i, TILE_ROWS), p.k);
        } else {
            at.A = (const element *)(A + done * a_col);
        }
        if (!g->packs_b)
            at.B = (const element *)(B + done * whole->b_row);
        else if (g->B->op == LAM_OP_N)
            pack(room + g->b_start, p.b_col = padded(p.k), B + done, whole->b_col, LAM_OP_N, p.k,
                 p.n);
        else
            pack(room + g->b_start, p.b_row = padded(p.n) | LANES, B + done * whole->b_row,
                 whole->b_row, LAM_OP_N, p.n, p.k);
        multiply_blocks(&p, &at, 1);
    }
    if (at.C != (element *)C || g->epilogue.bias || g->epilogue.activation)
        finish_block(g, &p, at.C, C, top);
}

static bool multiply_by_blocks(const void *task, int part, int parts)
{
    const gemm_task *g = task;
    const int64_t blocks = g->down * g->across;
    _Alignas(simd) element on_stack[STACK_ELEMENTS];
    element *room = g->workspace ? g->workspace + part * g->room : on_stack;
    LAM_EACH_IN_PART (each, g->batch * blocks, part, parts) {
        if (blocks == 1)
            multiply_block(g, each, 0, 0, room);
        else
            multiply_block(g, each / blocks, each % g->down * g->rows,
                           each % blocks / g->down * g->cols, room);
    }
    return true;
}

/* Into equal pieces of at most `most`, which are multiples of `unit`. */
LAM_INLINE int64_t piece_of(int64_t size, int64_t pieces, int64_t unit)
{
    return pieces == 1 ? size : lam_ceil_div(lam_ceil_div(size, pieces), unit) * unit;
}

static lam_status multiply_packed(lam_call *call, gemm_task *g, int parts)
{
    const product *p = &g->whole;
    const bool is_narrow = sizeof(stored) != sizeof(element);
    g->down = lam_ceil_div(p->m, BLOCK_ROWS);
    g->across = lam_ceil_div(p->n, BLOCK_COLS);
    g->rows = p->m;
    g->cols = p->n;
    if (parts > 1 || g->down * g->across > 1) {
        while (g->batch * g->down * g->across % parts &&
               g->batch * g->down * g->across < 8L * parts)
            *(p->m / g->down > p->n / g->across ? &g->down : &g->across) += 1;
        g->rows = piece_of(p->m, g->down, LANES);
        g->cols = piece_of(p->n, g->across, TILE_COLS);
        g->down = lam_ceil_div(p->m, g->rows);
        g->across = lam_ceil_div(p->n, g->cols);
    }
    g->depth = piece_of(p->k, lam_ceil_div(p->k, BLOCK_DEPTH), LANES);
    g->packs_b = is_narrow || (g->B->op != LAM_OP_N && p->m > TILE_ROWS && p->n * p->k > IN_CACHE);
    const int64_t panels =
        g->rows > TILE_ROWS ? lam_ceil_div(g->rows, TILE_ROWS) * TILE_ROWS : padded(g->rows);
    g->b_start = g->packs_a * panels * g->depth;
    g->c_start = g->b_start + g->packs_b * (padded(g->cols) | LANES) * padded(g->depth);
    g->room = g->c_start + is_narrow * padded(g->rows) * g->cols;
    if (g->room > STACK_ELEMENTS)
        LAM_TRY(
            lam_workspace_alloc(call, &g->workspace, (size_t)(parts * g->room) * sizeof(element)));
    lam_run_parts(call, parts, multiply_by_blocks, g);
    return LAM_OK;
}

LAM_INLINE lam_status multiply(lam_call *call, const lam_array *A, const lam_array *B,
                               const lam_array *C, lam_epilogue epilogue)
{
    enum { LARGE = 128 };
    const int64_t m = lam_rows(C);
    const int64_t n = lam_cols(C);
    const int64_t k = A->op == LAM_OP_N ? lam_cols(A) : lam_rows(A);
    const bool is_narrow = sizeof(stored) != sizeof(element);
    const bool is_fused = epilogue.bias || epilogue.activation;
    if (!is_fused && !is_narrow && m > LARGE && n > LARGE && k > LARGE && !lam_is_openblas_behind())
        return LAM_DECLINED;
    gemm_task g;
    g.A = A, g.B = B, g.C = C, g.batch = call->batch;
    g.whole = (product){m,
                        n,
                        k,
                        A->ld,
                        TILE_ROWS,
                        B->op == LAM_OP_N ? 1 : B->ld,
                        B->op == LAM_OP_N ? B->ld : 1,
                        C->ld,
                        value_of(*A->factor),
                        value_of(*C->factor),
                        .conjugates_b = B->op == LAM_OP_C};
    g.packs_a = is_narrow || A->op != LAM_OP_N || (m * k > IN_CACHE && n > 2L * TILE_COLS);
    const int64_t steps = lam_saturating_mul((m / LANES + 1) * n * g.batch, k + 4);
    const int parts = lam_parts_for(call, steps / (8 / PARTS));
#ifndef NARROW
    if (!g.packs_a && !is_fused && k <= BLOCK_DEPTH && (g.batch >= 4L * parts || parts == 1) &&
        m * k <= IN_CACHE) {
        if (g.batch == 1)
            multiply_blocks(&g.whole,
                            &(addresses){item_of(items_of(A), 0), item_of(items_of(B), 0),
                                         item_of(items_of(C), 0)},
                            1);
        else
            lam_run_parts(call, parts, multiply_items, &g);
        return LAM_OK;
    }
#endif
    g.epilogue = epilogue;
    g.workspace = NULL;
    return multiply_packed(call, &g, parts);
}

static lam_status gemm(lam_call *call)
{
    const lam_gemm_args *args = (lam_gemm_args *)call;
    return multiply(call, &args->A, &args->B, &args->C, (lam_epilogue){0});
}

#if !IS_COMPLEX
static lam_status gemm_fused(lam_call *call)
{
    const lam_gemm_fused_args *args = (lam_gemm_fused_args *)call;
    if (args->k == 0 || !args->A.data)
        return LAM_DECLINED;
    return multiply(call, &args->A, &args->B, &args->C,
                    (lam_epilogue){args->bias.data, (int32_t)args->activation});
}
#endif
