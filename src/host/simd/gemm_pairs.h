/* Packs bfloat16 for the instruction that adds two products at once. That flushes subnormal
 * numbers, so a block goes this way only if none can arise. */
#pragma once

#include "host/simd/gemm_tiles.h"

typedef VECTOR_OF(uint16_t, 2 * LANES) simd_pairs;

/* Notes the least magnitude other than zero, less one step. */
LAM_INLINE simd noted(simd_pairs v, __m512i *least)
{
    *least = _mm512_min_epu16(*least, (__m512i)((v & 0x7fff) - 1));
    return (simd)v;
}

LAM_INLINE simd load_adjacent_pairs(const stored *from, int64_t count, __m512i *least)
{
    simd_pairs v;
    load_bytes(&v, sizeof v, from, count * (int64_t)sizeof *from);
    return noted(v, least);
}

/* For terms of the sum that lie `ld` apart. Row i of `to` gets the pairs of row i. */
static void pack_pairs_across(element *to, int64_t to_ld, const stored *from, int64_t ld,
                              int64_t rows, int64_t depth, __m512i *least)
{
    for (int64_t k = 0; k < depth; k += 2, to += to_ld) {
        for (int64_t i = 0; i < rows; i += LANES) {
            const simd first = load(from + i + k * ld, rows - i);
            const simd second = k + 1 < depth ? load(from + i + (k + 1) * ld, rows - i) : ZEROS;
            store_elements(to + i,
                           noted((simd_pairs)((simd_words)first >> 16 | (simd_words)second), least),
                           LANES);
        }
    }
}

/* The same for adjacent terms, where rows lie `ld` apart. */
static void pack_pairs_along(element *to, int64_t to_ld, const stored *from, int64_t ld,
                             int64_t rows, int64_t depth, __m512i *least)
{
    for (int64_t i = 0; i < rows; i += LANES) {
        for (int64_t k = 0; k < depth; k += 2L * LANES) {
            simd v[LANES];
            UNROLL
            for (int each = 0; each < LANES; each++)
                v[each] = i + each < rows
                              ? load_adjacent_pairs(from + k + (i + each) * ld, depth - k, least)
                              : ZEROS;
            transpose(v);
            UNROLL
            for (int each = 0; each < LANES; each++)
                if (k + 2L * each < depth)
                    store_elements(to + i + (k / 2 + each) * to_ld, v[each], LANES);
        }
    }
}

/* `whole` has the steps of A and B as they are stored. `room` is where their copies go. */
static bool multiply_by_pairs(product p, const product *whole, bool transposes_a, const stored *A,
                              const stored *B, element *a_room, element *b_room, element *C)
{
    enum { SAFE = (127 - 50) << 7 }; /* products are then multiples of 2^-114 */
    const int64_t depth = p.k;
    const int64_t lda = whole->lda;
    __m512i least = _mm512_set1_epi16(-1);
    p.k = (depth + 1) / 2;
    p.lda = lam_min(padded(p.m), TILE_ROWS);
    p.a_panel = p.lda * p.k;
    for (int64_t i = 0; i < p.m; i += TILE_ROWS)
        (transposes_a ? pack_pairs_along : pack_pairs_across)(
            a_room + i * p.k, p.lda, A + (transposes_a ? i * lda : i), lda,
            lam_min(p.m - i, TILE_ROWS), depth, &least);
    if (whole->b_row != 1) {
        p.b_row = padded(p.n) | LANES;
        p.b_col = 1;
        pack_pairs_across(b_room, p.b_row, B, whole->b_row, p.n, depth, &least);
    } else {
        p.b_row = 1;
        p.b_col = padded(p.k);
        for (int64_t j = 0; j < p.n; j++)
            for (int64_t k = 0; k < depth; k += 2L * LANES)
                store_elements(b_room + k / 2 + j * p.b_col,
                               load_adjacent_pairs(B + k + j * whole->b_col, depth - k, &least),
                               LANES);
    }
    if (_mm512_cmplt_epu16_mask(least, _mm512_set1_epi16(SAFE)))
        return false;
    multiply_pairs(&p, &(addresses){a_room, b_room, C}, 1);
    return true;
}
