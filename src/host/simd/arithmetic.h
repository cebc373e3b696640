/* Arithmetic on vectors of real or complex elements, and moves between their lanes. */
#pragma once

#include "host/simd/simd.h"

#define ZEROS ((simd){0})

LAM_INLINE simd splat(element value)
{
    const real *parts = (const real *)&value;
#define PART(i) parts[(i) % PARTS]
    return (simd){EACH_REAL(PART)};
#undef PART
}

LAM_INLINE element lane(simd v, int i)
{
#if IS_COMPLEX
    return __builtin_complex(v[2 * i], v[2 * i + 1]);
#else
    return v[i];
#endif
}

/* One element, by the processor's own conversions. */
LAM_INLINE element get(const stored *from)
{
#ifdef NARROW
    return widen((simd_stored){from->bits})[0];
#else
    return *from;
#endif
}

LAM_INLINE void put(stored *to, element value)
{
#ifdef NARROW
    to->bits = narrow((simd){value})[0];
#else
    *to = value;
#endif
}

LAM_INLINE simd splat_stored(const stored *from)
{
#ifdef NARROW
    return widen((simd_stored){0} + from->bits);
#else
    return splat(*from);
#endif
}

/* By scalar loads, which beat the gather instructions of most processors. The loads are the
 * bottleneck, so several indices share one; the empty asm keeps the compiler from undoing that. */
#define GATHER(name, index_type)                                                                   \
    LAM_INLINE simd name(const stored *from, const index_type *index)                              \
    {                                                                                              \
        enum { EACH = 8 / sizeof *index, WORDS = (LANES + EACH - 1) / EACH };                      \
        const stored_part *parts = (const stored_part *)from;                                      \
        union {                                                                                    \
            uint64_t word;                                                                         \
            index_type of[EACH];                                                                   \
        } loaded[WORDS];                                                                           \
        UNROLL                                                                                     \
        for (ptrdiff_t w = 0; w < WORDS; w++) {                                                    \
            uint64_t word = 0;                                                                     \
            memcpy(&word, index + w * EACH, (size_t)lam_min(LANES, EACH) * sizeof *index);         \
            __asm__("" : "+r"(word));                                                              \
            loaded[w].word = word;                                                                 \
        }                                                                                          \
        return widen(((simd_stored){EACH_REAL(GATHERED)}));                                        \
    }
#define GATHERED(i)                                                                                \
    parts[(size_t)loaded[LANE_OF(i) / EACH].of[LANE_OF(i) % EACH] * PARTS + (i) % PARTS]
GATHER(gather, uint32_t)
GATHER(gather_near, uint16_t)

/* From the last lane to the first, which so wins among equal indices. */
LAM_INLINE void scatter(stored *to, const uint32_t *index, simd v)
{
    stored values[LANES];
    store(values, v, LANES);
    UNROLL
    for (int i = LANES - 1; i >= 0; i--)
        to[index[i]] = values[i];
}

#define OTHER_PART(i) ((i) ^ IS_COMPLEX)
#define REAL_PART(i) ((i) & ~IS_COMPLEX)
#define IMAGINARY_PART(i) ((i) | IS_COMPLEX)
#define SIGN_OF_CONJUGATE(i) ((i) % PARTS ? -1 : 1)

LAM_INLINE simd conjugated_if(bool wanted, simd v)
{
    return IS_COMPLEX && wanted ? v * (simd){EACH_REAL(SIGN_OF_CONJUGATE)} : v;
}

LAM_INLINE simd real_parts(simd v)
{
    return SHUFFLE(v, v, REAL_PART);
}

LAM_INLINE simd times_i(simd v)
{
    const simd conjugate = conjugated_if(true, v);
    return SHUFFLE(conjugate, conjugate, OTHER_PART);
}

LAM_INLINE simd times(simd a, simd b)
{
    return IS_COMPLEX ? real_parts(a) * b + SHUFFLE(a, a, IMAGINARY_PART) * times_i(b) : a * b;
}

/* |re| + |im|, in both parts. */
LAM_INLINE simd magnitudes(simd v)
{
    const simd size = (simd)((simd_mask)v & ~(simd_mask)-ZEROS);
    return IS_COMPLEX ? size + SHUFFLE(size, size, OTHER_PART) : size;
}

LAM_INLINE simd over(simd a, simd b)
{
    if (!IS_COMPLEX)
        return a / b;
    const simd size = magnitudes(b);
    const simd unit = b / size;
    const simd squares = unit * unit;
    return times(a, conjugated_if(true, unit)) / (squares + SHUFFLE(squares, squares, OTHER_PART)) /
           size;
}

/* Sums of products. The four real products of complex ones are joined only at the end. */
typedef struct sums {
    simd straight, crossed;
} sums;

#define NO_SUMS ((sums){ZEROS, ZEROS})

LAM_INLINE void add_product(sums *s, simd a, simd b)
{
    s->straight += a * b;
    if (IS_COMPLEX)
        s->crossed += a * SHUFFLE(b, b, OTHER_PART);
}

LAM_INLINE simd total(sums s, bool conjugates_a)
{
    if (!IS_COMPLEX)
        return s.straight;
#define FIRST_OF_EACH(i) ((i) % 2 ? REALS + (i) - 1 : (i))
#define SECOND_OF_EACH(i) ((i) % 2 ? REALS + (i) : (i) + 1)
    const simd second = conjugated_if(true, SHUFFLE(s.straight, s.crossed, SECOND_OF_EACH));
    return SHUFFLE(s.straight, s.crossed, FIRST_OF_EACH) + (conjugates_a ? second : -second);
}

/* Kahan's summation, for the segments of a long sum. An infinity has nothing to compensate. */
LAM_INLINE void add_compensated(simd *sum, simd *lost, simd term, bool is_last)
{
    const simd corrected = term - *lost;
    const simd next = *sum + corrected;
    if (!is_last) {
        const simd error = (next - *sum) - corrected;
        *lost = blend(is_nan(error * 0), ZEROS, error);
    }
    *sum = next;
}

#define EVEN_LANE(i) (LANE_OF(i) * 2 * PARTS + (i) % PARTS)
#define ODD_LANE(i) (EVEN_LANE(i) + PARTS)

LAM_INLINE simd sums_of_pairs(simd a, simd b)
{
    return SHUFFLE(a, b, EVEN_LANE) + SHUFFLE(a, b, ODD_LANE);
}

LAM_INLINE element sum_of_lanes(simd v)
{
    UNROLL
    for (int count = LANES; count > 1; count /= 2)
        v = sums_of_pairs(v, v);
    return lane(v, 0);
}

/* Lane i receives the sum over v[i]. It overwrites v. */
LAM_INLINE simd sum_of_each(simd v[LANES])
{
    UNROLL
    for (int count = LANES / 2; count > 0; count /= 2) {
        UNROLL
        for (ptrdiff_t i = 0; i < count; i++)
            v[i] = sums_of_pairs(v[2 * i], v[2 * i + 1]);
    }
    return v[0];
}

LAM_INLINE void transpose(simd v[LANES])
{
    UNROLL
    for (int count = LANES; count > 1; count /= 2) {
        simd before[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            before[i] = v[i];
        UNROLL
        for (ptrdiff_t i = 0; i < LANES / 2; i++) {
            v[i] = SHUFFLE(before[2 * i], before[2 * i + 1], EVEN_LANE);
            v[i + LANES / 2] = SHUFFLE(before[2 * i], before[2 * i + 1], ODD_LANE);
        }
    }
}

/* Of up to LANES rows and columns: v[i] receives row i. */
LAM_INLINE void load_rows(simd v[LANES], const stored *from, int64_t ld, int64_t rows, int64_t cols)
{
    UNROLL
    for (int j = 0; j < LANES; j++)
        v[j] = j < cols ? load(from + j * ld, rows) : ZEROS;
    transpose(v);
}

/* The scalars of y = alpha sum + beta y. A beta of zero does not read y. */
typedef struct scaling {
    simd alpha, beta;
    bool reads;
} scaling;

LAM_INLINE scaling scaling_of(lam_scalar alpha, lam_scalar beta)
{
    return (scaling){splat(value_of(alpha)), splat(value_of(beta)), !lam_equals(beta, 0)};
}

LAM_INLINE void update(const scaling *s, stored *y, simd sum, int64_t count)
{
    const simd term = times(s->alpha, sum);
    store(y, s->reads ? term + times(s->beta, load(y, count)) : term, count);
}

/* What one thread takes to move so many elements through its caches. */
LAM_INLINE int64_t nanoseconds_for(int64_t elements)
{
    return elements * (int64_t)sizeof(stored) / 64;
}

/* An output this large would leave the caches before anyone reads it. */
LAM_INLINE bool outgrows_caches(int64_t elements)
{
    return elements > (int64_t)((16 << 20) / sizeof(stored));
}

/* How many elements of that size come before an address that a vector can be streamed to. */
LAM_INLINE int64_t before_alignment(const void *address, size_t size)
{
    return (int64_t)(-(uintptr_t)address / size % LANES);
}

LAM_INLINE int64_t padded(int64_t elements)
{
    return (elements + LANES - 1) & -LANES;
}

/* For data that the processor's own prefetchers lose track of. It may lie past an array's end. */
LAM_INLINE void prefetch(const stored *from, int64_t elements)
{
    enum { CACHE_LINE = 64 };
    for (size_t byte = 0; byte < (size_t)elements * sizeof *from; byte += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)from + byte));
}

LAM_INLINE void prefetch_ahead(const void *stream)
{
    enum { DISTANCE = 2048 };
    __builtin_prefetch((const void *)((uintptr_t)stream + DISTANCE));
}
