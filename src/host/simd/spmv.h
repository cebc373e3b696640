/* SpMV on a caller's CSR. These kernels return false at a bad offset or index, before they use it.
 */
#pragma once

#include "host/simd/level1.h"

enum { GROUP_ROWS = 64, LONG_ROW = 24, STREAMED_ENTRIES = 4096 };

typedef VECTOR_OF(uint32_t, SIMD_BYTES / 4) simd_indices;

LAM_INLINE bool are_columns(const lam_csr *A, int64_t first, int64_t end)
{
    enum { COUNT = SIMD_BYTES / 4 };
    simd_indices misfits = {0};
    if (end - first < COUNT) {
        for (; first < end; first++)
            if (!lam_is_column(A, (lam_uindex)lam_column(A, first)))
                return false;
        return true;
    }
    for (; first < end; first += COUNT) {
        simd_indices columns;
        prefetch_ahead(A->columns + first);
        memcpy(&columns, A->columns + lam_min(first, end - COUNT), sizeof columns);
        misfits |= (simd_indices)(columns - (uint32_t)A->base >= (uint32_t)A->cols);
    }
    return !is_any((simd_mask)misfits);
}

/* With their columns. */
static bool are_rows(const lam_csr *A, int64_t top, int64_t count)
{
    const uint32_t *offsets = (const uint32_t *)A->offsets + top;
    const uint32_t base = (uint32_t)A->base;
    uint32_t falls = 0;
    for (int64_t i = 0; i < count; i++)
        falls |= offsets[i] - base > offsets[i + 1] - base;
    return !falls && offsets[count] - base <= (uint32_t)A->nnz &&
           are_columns(A, offsets[0] - base, offsets[count] - base);
}

/* So that a stored index needs no subtraction. */
LAM_INLINE const stored *from_base(const lam_csr *A, const void *x)
{
    return (const stored *)((uintptr_t)x - (uintptr_t)A->base * sizeof(stored));
}

LAM_INLINE simd products_at(const lam_csr *A, const stored *x, int64_t entry, bool conjugates)
{
    return times(conjugated_if(conjugates, load((const stored *)A->values + entry, LANES)),
                 gather(x, (const uint32_t *)A->columns + entry));
}

/* Those of the next group are checked in a burst, which nothing else would overlap. */
LAM_INLINE void prefetch_next_columns(const lam_csr *A, int64_t entry)
{
    __builtin_prefetch(
        (void *)((uintptr_t)(A->columns + entry) + STREAMED_ENTRIES * sizeof(uint32_t)));
}

/* For at least LANES entries. The last vector overlaps the one before. */
static element add_long_csr_row(const lam_csr *A, const stored *x, int64_t entry, int64_t end,
                                bool conjugates)
{
    accumulator sum = 0;
    while (entry < end) {
        const int64_t stop = lam_min(end, entry + (int64_t)SHORT_SUM * LANES);
        simd some = ZEROS;
        for (; entry + LANES <= stop; entry += LANES) {
            prefetch_ahead((const stored *)A->values + entry);
            prefetch_next_columns(A, entry);
            some += products_at(A, x, entry, conjugates);
        }
        if (entry < stop)
            some += blend(LANE_NUMBERS >= (real_bits)(LANES - (stop - entry)),
                          products_at(A, x, stop - LANES, conjugates), ZEROS);
        sum += sum_of_lanes(some);
        entry = stop;
    }
    return (element)sum;
}

/* As CSR-stream does on a GPU: first the products of a group of short rows, and then the sums of
 * LANES rows at a time. Neither step has a branch on the end of a row that fits a vector. */
static void stream_rows(const lam_csr *A, const stored *x, int64_t top, int64_t count,
                        bool conjugates, element *sums)
{
    _Alignas(simd) element products[STREAMED_ENTRIES + LANES];
    const int64_t first = lam_begin(A, top);
    const int64_t length = lam_begin(A, top + count) - first;
    for (int64_t i = 0; i < length; i += LANES) {
        const int64_t at = lam_min(i, length - LANES);
        prefetch_next_columns(A, first + at);
        prefetch_ahead((const stored *)A->values + first + at);
        store_elements(products + at, products_at(A, x, first + at, conjugates), LANES);
    }
    for (int64_t done = 0; done < count; done += LANES) {
        simd v[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++) {
            const int64_t row = top + done + i;
            const element *from = products + (lam_begin(A, row) - first);
            int64_t left = lam_end(A, row) - lam_begin(A, row);
            simd sum = ZEROS;
            for (; left > LANES; left -= LANES, from += LANES)
                sum += load_elements(from, LANES);
            v[i] = sum + blend(LANE_NUMBERS < (real_bits)left, load_elements(from, LANES), ZEROS);
        }
        store_elements(sums + done, sum_of_each(v), LANES);
    }
}

/* Not inlined, so that its loop has all the registers. */
__attribute__((noinline)) static void add_rows(const lam_csr *A, const stored *x, int64_t top,
                                               int64_t count, bool conjugates, element *sums)
{
    const uint32_t *column = (const uint32_t *)((uintptr_t)A->columns - A->base * sizeof *column);
    const uint32_t *offset = (const uint32_t *)A->offsets + top;
    const stored *value = from_base(A, A->values);
    size_t entry = *offset;
    for (const element *last = sums + count; sums < last; sums++) {
        const size_t end = *++offset;
        element sum = 0;
        element other = 0;
#define TERM (conjugate_if(conjugates, get(value + entry)) * get(x + column[entry]))
        for (; entry < end; entry++) {
            sum += TERM;
            if (++entry == end)
                break;
            other += TERM;
        }
#undef TERM
        *sums = sum + other;
    }
}

static void add_uneven_rows(const lam_csr *A, const stored *x, int64_t top, int64_t count,
                            bool conjugates, element *sums)
{
    for (int64_t i = 0, first = 0; i <= count; i++) {
        if (i < count && lam_end(A, top + i) - lam_begin(A, top + i) <= LONG_ROW)
            continue;
        add_rows(A, x, top + first, i - first, conjugates, sums + first);
        if (i < count)
            sums[i] =
                add_long_csr_row(A, x, lam_begin(A, top + i), lam_end(A, top + i), conjugates);
        first = i + 1;
    }
}

/* A loop for each short row is quickest while the processor foresees their ends: where lengths
 * repeat, or are so few that it learns them. */
static bool csr_part(const void *task, int part, int parts)
{
    enum { LEARNT_ROWS = 1 << 14, SHORT_AVERAGE = 9, CACHED_ENTRIES = 1 << 18 };
    const lam_spmm_task *p = task;
    const lam_csr A = p->A;
    const scaling s = scaling_of(p->alpha, p->beta);
    const stored *x = from_base(&A, p->B.data);
    _Alignas(simd) element sums[GROUP_ROWS] = {0};
    /* Parts begin at whole groups, so that the threads do not change the order of a sum. */
    const int64_t end = part + 1 < parts ? lam_part_row(&A, part + 1, parts) & -GROUP_ROWS : A.rows;
    for (int64_t top = lam_part_row(&A, part, parts) & -GROUP_ROWS; top < end; top += GROUP_ROWS) {
        const int64_t count = lam_min(GROUP_ROWS, end - top);
        const uint32_t *offsets = (const uint32_t *)A.offsets + top;
        uint32_t changes = 0;
        if (!are_rows(&A, top, count))
            return false;
        const uint32_t entries = offsets[count] - offsets[0];
        const bool are_short = entries <= SHORT_AVERAGE * GROUP_ROWS;
        if (are_short && A.nnz > CACHED_ENTRIES)
            prefetch((const stored *)A.values + lam_begin(&A, top + count), entries);
        for (int i = 1; A.rows > LEARNT_ROWS && count == GROUP_ROWS && i < GROUP_ROWS; i++)
            changes += offsets[i + 1] - offsets[i] != offsets[i] - offsets[i - 1];
        if (count == GROUP_ROWS && entries <= STREAMED_ENTRIES &&
            (changes > GROUP_ROWS / 2 || (!are_short && LANES > 8)))
            stream_rows(&A, x, top, count, p->conjugates_directly, sums);
        else if (!are_short)
            add_uneven_rows(&A, x, top, count, p->conjugates_directly, sums);
        else
            add_rows(&A, x, top, count, p->conjugates_directly, sums);
        for (int64_t i = 0; i < count; i += LANES)
            update(&s, (stored *)p->C.data + top + i, load_elements(sums + i, LANES), count - i);
    }
    return true;
}

/* For entries that act mirrored. Each part has sums for the rows of y that it reaches. */
typedef struct reach {
    int64_t first, end;
    accumulator *sums;
} reach;

typedef struct scattering {
    const lam_spmm_task *of;
    reach *reaches;
    int count;
} scattering;

static bool find_reach(const void *task, int part, int parts)
{
    const scattering *s = task;
    const lam_csr A = s->of->A;
    const lam_index top = lam_part_row(&A, part, parts);
    const lam_index bottom = lam_part_row(&A, part + 1, parts);
    const lam_index first = lam_begin(&A, top);
    const lam_index end = lam_begin(&A, bottom);
    const bool has_own_rows = s->of->acts_directly || s->of->has_unit_diagonal;
    uint32_t least = has_own_rows ? (uint32_t)top : UINT32_MAX;
    uint32_t most = has_own_rows ? (uint32_t)bottom : 0;
    if (!lam_is_row(&A, (lam_uindex)first, (lam_uindex)end))
        return false;
    for (lam_index entry = first; entry < end; entry++) {
        const uint32_t col = (uint32_t)lam_column(&A, entry);
        least = col < least ? col : least;
        most = col > most ? col : most;
    }
    const int64_t stop = lam_min(most + 1L, A.cols);
    s->reaches[part] = (reach){lam_min(least, stop), .end = stop};
    return true;
}

/* `sums` is indexed by a stored column. */
__attribute__((noinline)) static void scatter_rows(const lam_spmm_task *p, int64_t top,
                                                   int64_t count, element scale, accumulator *sums)
{
    const uint32_t *column = (const uint32_t *)p->A.columns + lam_begin(&p->A, top);
    const uint32_t *offset = (const uint32_t *)p->A.offsets + top;
    const stored *value = (const stored *)p->A.values + lam_begin(&p->A, top);
    const bool conjugates = p->conjugates_mirrored;
    for (const stored *x = (const stored *)p->B.data + top, *last = x + count; x < last;
         x++, offset++) {
        const accumulator factor = scale * get(x);
        prefetch_ahead(value);
        for (const uint32_t *end = column + (offset[1] - offset[0]); column < end;
             column++, value++)
            sums[*column] += conjugate_if(conjugates, get(value)) * factor;
    }
}

/* For one stored triangle. */
static void scatter_triangle(const lam_spmm_task *task, int64_t top, int64_t count,
                             accumulator *sums)
{
    const lam_spmm_task p = *task;
    const stored *x = p.B.data;
    for (int64_t row = top; row < top + count; row++) {
        const accumulator factor = get(x + row);
        accumulator own = p.has_unit_diagonal ? factor : 0;
        for (int64_t entry = lam_begin(&p.A, row), end = lam_end(&p.A, row); entry < end; entry++) {
            const int64_t col = lam_column(&p.A, entry);
            const element value = get((const stored *)p.A.values + entry);
            if (lam_is_skipped(&p, row, col))
                continue;
            if (p.acts_directly)
                own += conjugate_if(p.conjugates_directly, value) * get(x + col);
            if (col != row || !p.acts_directly)
                sums[col + p.A.base] += conjugate_if(p.conjugates_mirrored, value) * factor;
        }
        if (p.acts_directly || p.has_unit_diagonal)
            sums[row + p.A.base] += own;
    }
}

static bool scatter_part(const void *task, int part, int parts)
{
    const scattering *s = task;
    const reach r = s->reaches[part];
    const lam_spmm_task *p = s->of;
    const bool is_y = (void *)r.sums == p->C.data;
    if (!is_y || lam_equals(p->beta, 0))
        memset(r.sums, 0, (size_t)(r.end - r.first) * sizeof *r.sums);
    else if (!lam_equals(p->beta, 1))
        scal_part(&(mapping){r.end, p->C.data, p->C.data, p->C.data, .alpha = value_of(p->beta)}, 0,
                  1);
    accumulator *sums =
        (accumulator *)((uintptr_t)r.sums - (uintptr_t)(r.first + p->A.base) * sizeof *sums);
    for (int64_t top = lam_part_row(&p->A, part, parts), end = lam_part_row(&p->A, part + 1, parts);
         top < end; top += GROUP_ROWS) {
        const int64_t count = lam_min(GROUP_ROWS, end - top);
        /* Within the part's own entries, since its reach covers no others. */
        if (!are_rows(&p->A, top, count) || p->A.offsets[top + count] > p->A.offsets[end])
            return false;
        if (p->skips_lower || p->skips_upper)
            scatter_triangle(p, top, count, sums);
        else
            scatter_rows(p, top, count, is_y ? value_of(p->alpha) : 1, sums);
    }
    return true;
}

static bool join_part(const void *task, int part, int parts)
{
    enum { RUN = 512 };
    const scattering *s = task;
    const scaling scalars = scaling_of(s->of->alpha, s->of->beta);
    const int64_t end = lam_part_start(s->of->rows, part + 1, parts);
    for (int64_t top = lam_part_start(s->of->rows, part, parts); top < end; top += RUN) {
        const int64_t count = lam_min(RUN, end - top);
        _Alignas(simd) element sums[RUN];
        memset(sums, 0, (size_t)padded(count) * sizeof *sums);
        for (const reach *r = s->reaches; r < s->reaches + s->count; r++)
            for (int64_t i = lam_max(top, r->first), stop = lam_min(top + count, r->end); i < stop;
                 i++)
                sums[i - top] += (element)r->sums[i - r->first];
        for (int64_t i = 0; i < count; i += LANES)
            update(&scalars, (stored *)s->of->C.data + top + i, load_elements(sums + i, LANES),
                   count - i);
    }
    return true;
}

/* LAM_DECLINED at bad data. */
static lam_status multiply_mirrored(lam_call *call, const lam_spmm_task *p)
{
    reach reaches[LAM_MOST_THREADS];
    scattering s = {p, reaches, lam_parts_for(call, p->nnz / 2)};
    int64_t length = 0;
    if (s.count > 1 && !lam_run_parts(call, s.count, find_reach, &s))
        return LAM_DECLINED;
    for (int i = 0; s.count > 1 && i < s.count; i++)
        length += reaches[i].end - reaches[i].first;
    /* Where each part reaches most of y, only so many are worth their sums. */
    if (s.count == 1 || length > p->nnz + p->rows) {
        s.count = (int)lam_min(s.count, 1 + p->nnz / p->rows);
        length = s.count * p->rows;
        for (int i = 0; i < s.count; i++)
            reaches[i] = (reach){.end = p->rows};
    }
    /* In double precision, y itself can take the sums of a single part. */
    if (IS_DOUBLE && s.count == 1 && !p->skips_lower && !p->skips_upper) {
        reaches[0].sums = p->C.data;
        return scatter_part(&s, 0, 1) ? LAM_OK : LAM_DECLINED;
    }
    const int mark = call->workspace->count;
    LAM_TRY(lam_workspace_alloc(call, &reaches[0].sums, (size_t)length * sizeof(accumulator)));
    for (int i = 1; i < s.count; i++)
        reaches[i].sums = reaches[i - 1].sums + (reaches[i - 1].end - reaches[i - 1].first);
    const bool is_done = lam_run_parts(call, s.count, scatter_part, &s) &&
                         lam_run_parts(call, s.count, join_part, &s);
    lam_workspace_release(call, mark);
    return is_done ? LAM_OK : LAM_DECLINED;
}
