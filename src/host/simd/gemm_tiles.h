/* The microkernels of gemm: a tile of C stays in registers for the whole sum. They work in the
 * compute type, so the narrow types call those of single precision. */
#pragma once

#include "host/simd/arithmetic.h"

enum { TILE_VECTORS = REGISTERS / 8, TILE_ROWS = TILE_VECTORS * LANES, TILE_COLS = 6 / PARTS };

/* C = alpha A B + beta C, but for the addresses. A lies in panels of TILE_ROWS rows. */
typedef struct product {
    int64_t m, n, k;
    int64_t lda, a_panel, b_row, b_col, ldc; /* steps, in elements */
    element alpha, beta;
    bool conjugates_b;
    int64_t a_item, b_item, c_item; /* steps within a strided batch */
} product;

/* Of an item, or of a block of one. */
typedef struct addresses {
    const element *A, *B;
    element *C;
} addresses;

/* With AVX-512's products of bfloat16, an element of A or B may be a pair of terms of the sum. */
#ifdef __AVX512BF16__
#define multiply_blocks lam_host_s_avx512_multiply
#define OWN_TILES multiply_pairs
#define PLUS_TERM(sum, a, b) _mm512_dpbf16_ps(sum, (__m512bh)(a), (__m512bh)_mm512_set1_ps(b))
static void multiply_pairs(const product *p, const addresses *first, int64_t items);
#elif defined NARROW
#define multiply_blocks JOIN(lam_host_s_, ISA, _multiply)
#else
#define multiply_blocks LAM_JOIN(HOST(), LAM_JOIN(ISA, _multiply))
#define OWN_TILES multiply_blocks
#define PLUS_TERM(sum, a, b) ((sum) + (a) * (b))
#endif
void multiply_blocks(const product *p, const addresses *first, int64_t items);

#ifdef OWN_TILES
/* Of `height` vectors, the last of which has `last` rows, by `width` columns. */
LAM_INLINE void multiply_tile(const product *p, addresses at, int64_t last, int height, int width)
{
    simd straight[TILE_COLS][TILE_VECTORS];
    simd crossed[TILE_COLS][TILE_VECTORS];
    UNROLL
    for (int j = 0; j < width; j++) {
        UNROLL
        for (int i = 0; i < height; i++)
            straight[j][i] = crossed[j][i] = ZEROS;
    }
    const int64_t lda = p->lda;
    const int64_t b_row = p->b_row;
    const int64_t b_col = p->b_col;
    int64_t left = p->k;
    do {
        simd a[TILE_VECTORS];
        UNROLL
        for (ptrdiff_t i = 0; i < height; i++)
            a[i] = i + 1 < height ? load_elements(at.A + i * LANES, LANES)
                                  : load_elements(at.A + i * LANES, last);
        UNROLL
        for (int j = 0; j < width; j++) {
            const real *b = (const real *)(at.B + j * b_col);
            UNROLL
            for (int i = 0; i < height; i++) {
                straight[j][i] = PLUS_TERM(straight[j][i], a[i], b[0]);
                crossed[j][i] += a[i] * b[IS_COMPLEX];
            }
        }
        at.A += lda;
        at.B += b_row;
    } while (--left);
    const simd alpha = splat(p->alpha);
    const simd beta = splat(p->beta);
    const bool reads = p->beta != 0;
    const int64_t ldc = p->ldc;
    __attribute__((unused)) const real sign = p->conjugates_b ? -1 : 1;
    UNROLL
    for (int j = 0; j < width; j++) {
        UNROLL
        for (ptrdiff_t i = 0; i < height; i++) {
            element *C = at.C + i * LANES + j * ldc;
            const int64_t count = i + 1 < height ? LANES : last;
            const simd term =
                times(alpha,
                      IS_COMPLEX ? straight[j][i] + sign * times_i(crossed[j][i]) : straight[j][i]);
            store_elements(C, reads ? term + times(beta, load_elements(C, count)) : term, count);
        }
    }
}

/* The same tile of so many items. */
typedef void tile_kernel(const product *p, const addresses *first, int64_t items, int64_t row,
                         int64_t col);

#define TILE(height, width)                                                                        \
    static void tile_##height##width(const product *p, const addresses *first, int64_t items,      \
                                     int64_t row, int64_t col)                                     \
    {                                                                                              \
        const int64_t last = lam_min(p->m - row - ((height) - 1L) * LANES, LANES);                 \
        addresses at = {first->A + row / TILE_ROWS * p->a_panel, first->B + col * p->b_col,        \
                        first->C + row + col * p->ldc};                                            \
        for (;; at.A += p->a_item, at.B += p->b_item, at.C += p->c_item) {                         \
            multiply_tile(p, at, last, height, width);                                             \
            if (--items == 0)                                                                      \
                return;                                                                            \
        }                                                                                          \
    }
#define TILE_NAME(height, width) tile_##height##width,
#if IS_COMPLEX
#define EACH_WIDTH(X, height) X(height, 1) X(height, 2) X(height, 3)
#else
#define EACH_WIDTH(X, height)                                                                      \
    X(height, 1) X(height, 2) X(height, 3) X(height, 4) X(height, 5) X(height, 6)
#endif
#if REGISTERS == 32
#define EACH_TILE(X) EACH_WIDTH(X, 1) EACH_WIDTH(X, 2) EACH_WIDTH(X, 3) EACH_WIDTH(X, 4)
#else
#define EACH_TILE(X) EACH_WIDTH(X, 1) EACH_WIDTH(X, 2)
#endif
EACH_TILE(TILE)

void OWN_TILES(const product *p, const addresses *first, int64_t items)
{
    static tile_kernel *const tiles[] = { EACH_TILE(TILE_NAME) };
    for (int64_t col = 0, width; col < p->n; col += width) {
        /* Two tiles of half the width are faster than a whole one and a sliver. */
        const int64_t left = p->n - col;
        width = left <= TILE_COLS ? left : left < TILE_COLS * 3 / 2 ? left / 2 : TILE_COLS;
        for (int64_t row = 0; row < p->m; row += TILE_ROWS) {
            const int64_t height = (lam_min(p->m - row, TILE_ROWS) - 1) / LANES;
            tiles[height * TILE_COLS + width - 1](p, first, items, row, col);
        }
    }
}
#endif
