/* Vectors of the instruction set's own width. A lane holds one element in its compute type, so a
 * complex one is two real numbers. This file hides how the sets differ. */
#pragma once

#include "host/isa.h"
#include "host/sparse/typed.h"

#include <string.h>

#if defined __AVX2__
#include <immintrin.h>
#elif defined __SSE2__
#include <emmintrin.h>
#endif

#if defined __AVX512F__
#define SIMD_BYTES 64
#define X86(name) _mm512_##name
#elif defined __AVX2__
#define SIMD_BYTES 32
#define X86(name) _mm256_##name
#else
#define SIMD_BYTES 16
#define X86(name) _mm_##name
#endif

#if defined __AVX512F__ || defined __aarch64__
#define REGISTERS 32
#else
#define REGISTERS 16
#endif

#define REALS (SIMD_BYTES / (4 << IS_DOUBLE))
#define PARTS (1 + IS_COMPLEX)
#define LANES (REALS / PARTS)

/* A list of f(i) for each real number of a vector. */
#define TWO_FROM(f, i) f(i), f((i) + 1)
#define FOUR_FROM(f, i) TWO_FROM(f, i), TWO_FROM(f, (i) + 2)
#define EIGHT_FROM(f, i) FOUR_FROM(f, i), FOUR_FROM(f, (i) + 4)
#if REALS == 2
#define EACH_REAL(f) TWO_FROM(f, 0)
#elif REALS == 4
#define EACH_REAL(f) FOUR_FROM(f, 0)
#elif REALS == 8
#define EACH_REAL(f) EIGHT_FROM(f, 0)
#else
#define EACH_REAL(f) EIGHT_FROM(f, 0), EIGHT_FROM(f, 8)
#endif

#define UNROLL _Pragma("GCC unroll 16")
#define VECTOR_OF(type, count) __attribute__((vector_size(sizeof(type) * (count)))) type

#if IS_DOUBLE
typedef int64_t real_bits;
#else
typedef int32_t real_bits;
#endif
#ifdef NARROW
typedef uint16_t stored_part;
#else
typedef real stored_part;
#endif

typedef VECTOR_OF(real, REALS) simd;
typedef VECTOR_OF(real_bits, REALS) simd_mask; /* or integers of that width */
typedef VECTOR_OF(stored_part, REALS) simd_stored;
typedef VECTOR_OF(uint32_t, REALS) simd_words;

/* Real number i of the result is number f(i) of a and b in a row. */
#ifdef __clang__
#define SHUFFLE(a, b, f) __builtin_shufflevector(a, b, EACH_REAL(f))
#else
#define SHUFFLE(a, b, f) __builtin_shuffle(a, b, (simd_mask){EACH_REAL(f)})
#endif

#define LANE_OF(i) ((i) / PARTS)
#define LANE_NUMBERS ((simd_mask){EACH_REAL(LANE_OF)})

/* a where the mask is set, and b elsewhere. */
LAM_INLINE simd blend(simd_mask mask, simd a, simd b)
{
    return (simd)(((simd_mask)a & mask) | ((simd_mask)b & ~mask));
}

LAM_INLINE simd_mask is_nan(simd v)
{
    return v != v; /* NOLINT(misc-redundant-expression) */
}

LAM_INLINE bool is_any(simd_mask mask)
{
#if defined __AVX512F__
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif defined __AVX2__
    return _mm256_movemask_epi8((__m256i)mask);
#else
    const VECTOR_OF(uint64_t, 2) halves = (VECTOR_OF(uint64_t, 2))mask;
    return halves[0] | halves[1];
#endif
}

/* The first `bytes` of a vector of `size` bytes, and zeros. These touch no other memory.
 * But a masked access pays for each cache line that its whole width reaches. */
LAM_INLINE void load_bytes(void *vector, size_t size, const void *from, int64_t bytes)
{
#ifdef __AVX512F__
    const uint64_t mask = bytes < 64 ? (UINT64_C(1) << bytes) - 1 : UINT64_MAX;
    if (size == 64 && !(__builtin_constant_p(bytes) && bytes <= 32))
        memcpy(vector, &(__m512i[]){_mm512_maskz_loadu_epi8(mask, from)}, size);
    else
        memcpy(vector,
               &(__m512i[]){_mm512_zextsi256_si512(_mm256_maskz_loadu_epi8((uint32_t)mask, from))},
               size);
#else
    if (bytes >= (int64_t)size) {
        memcpy(vector, from, size);
        return;
    }
#ifdef __AVX2__
    if (size == 32) {
        const __v8si mask = (__v8si){0, 4, 8, 12, 16, 20, 24, 28} < (int)bytes;
        memcpy(vector, &(__m256[]){_mm256_maskload_ps(from, (__m256i)mask)}, size);
        return;
    }
#endif
    memset(vector, 0, size);
    memcpy(vector, from, (size_t)bytes % size);
#endif
}

LAM_INLINE void store_bytes(void *to, const void *vector, size_t size, int64_t bytes)
{
#ifdef __AVX512F__
    const uint64_t mask = bytes < 64 ? (UINT64_C(1) << bytes) - 1 : UINT64_MAX;
    if (size == 64 && bytes > 32)
        _mm512_mask_storeu_epi8(to, mask, _mm512_loadu_si512(vector));
    else
        _mm256_mask_storeu_epi8(to, (uint32_t)mask, _mm256_loadu_si256(vector));
#else
    if (bytes >= (int64_t)size)
        memcpy(to, vector, size);
#ifdef __AVX2__
    else if (size == 32)
        _mm256_maskstore_ps(to, (__m256i)((__v8si){0, 4, 8, 12, 16, 20, 24, 28} < (int)bytes),
                            _mm256_loadu_ps(vector));
#endif
    else
        memcpy(to, vector, (size_t)bytes % size);
#endif
}

/* Past the cache, which saves reading the line first. `to` is aligned to the size. A part that
 * streams ends with end_streams. */
LAM_INLINE void stream_bytes(void *to, const void *vector, size_t size)
{
#ifdef __AVX512F__
    if (size == 64)
        return _mm512_stream_si512(to, _mm512_loadu_si512(vector));
#endif
#ifdef __AVX2__
    if (size == 32)
        return _mm256_stream_si256(to, _mm256_loadu_si256(vector));
#endif
#ifdef __SSE2__
    if (size == 16)
        return _mm_stream_si128(to, _mm_loadu_si128(vector));
#endif
    memcpy(to, vector, size);
}

LAM_INLINE void end_streams(void)
{
#ifdef __SSE2__
    _mm_sfence();
#endif
}

#ifndef NARROW
#define widen(v) (v)
#define narrow(v) (v)
#elif defined IS_HALF && defined __AVX512F__
#define widen(v) ((simd)_mm512_cvtph_ps((__m256i)(v)))
#define narrow(v) ((simd_stored)_mm512_maskz_cvtps_ph(UINT16_MAX, v, _MM_FROUND_TO_NEAREST_INT))
#elif defined IS_HALF && defined __F16C__
#define widen(v) ((simd)_mm256_cvtph_ps((__m128i)(v)))
#define narrow(v) ((simd_stored)_mm256_cvtps_ph(v, _MM_FROUND_TO_NEAREST_INT))
#elif defined IS_HALF && defined __aarch64__
#include <arm_neon.h>
#define widen(v) ((simd)vcvt_f32_f16((float16x4_t)(v)))
#define narrow(v) ((simd_stored)vcvt_f16_f32(v))
#else
/* gcc's own conversion of a wide vector goes by halves. */
LAM_INLINE simd_words words_of(simd_stored v)
{
#if defined __AVX512F__
    return (simd_words)_mm512_cvtepu16_epi32((__m256i)v);
#elif defined __AVX2__
    return (simd_words)_mm256_cvtepu16_epi32((__m128i)v);
#else
    return __builtin_convertvector(v, simd_words);
#endif
}

LAM_INLINE simd_stored halves_of(simd_words v)
{
#if defined __AVX512F__
    return (simd_stored)_mm512_cvtepi32_epi16((__m512i)v);
#elif defined __AVX2__
    return (simd_stored)_mm_packus_epi32(_mm256_castsi256_si128((__m256i)v),
                                         _mm256_extracti128_si256((__m256i)v, 1));
#else
    return __builtin_convertvector(v, simd_stored);
#endif
}

#ifdef IS_HALF
/* Subnormal halves are the difference of two normal floats. */
LAM_INLINE simd widen(simd_stored v)
{
    const simd_words bits = words_of(v), magnitude = (bits & 0x7fff) << 13;
    const simd_words bias = (112U << 23) + ((simd_words)(magnitude >= 31U << 23) & 112U << 23);
    const simd small = (simd)(magnitude + (113U << 23)) - 0x1p-14F;
    const simd size = blend(magnitude < 1U << 23, small, (simd)(magnitude + bias));
    return (simd)((simd_words)size | (bits & 0x8000) << 16);
}

/* Adding a half leaves a small number's steps of 2^-24 in the lowest bits. */
LAM_INLINE simd_stored narrow(simd v)
{
    const simd_words magnitude = (simd_words)v & 0x7fffffff;
    const simd_words normal = (magnitude - (112U << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    const simd_words small = (simd_words)((simd)magnitude + 0.5F) & 0xffff;
    const simd_words payload = 0x200 | (magnitude >> 13 & 0x3ff);
    const simd_words large = 0x7c00 | ((simd_words)is_nan(v) & payload);
    const simd bits = blend(magnitude >= 143U << 23, (simd)large,
                            blend(magnitude < 113U << 23, (simd)small, (simd)normal));
    return halves_of((simd_words)bits | ((simd_words)v >> 16 & 0x8000));
}
#else
#define widen(v) ((simd)(words_of(v) << 16))

LAM_INLINE simd_stored narrow(simd v)
{
#ifdef __AVX512BF16__
    enum { SUBNORMAL = 0x20 }; /* which the instruction would flush */
    if (__builtin_expect(!_mm512_fpclass_ps_mask(v, SUBNORMAL), 1))
        return (simd_stored)_mm512_cvtneps_pbh(v);
#endif
    const simd_words bits = (simd_words)v;
    const simd rounded =
        blend(is_nan(v), (simd)(bits | 1U << 22), (simd)(bits + 0x7fff + (bits >> 16 & 1)));
    return halves_of((simd_words)rounded >> 16);
}
#endif
#endif

/* These take up to `count` elements. A constant of LANES or more costs nothing. */
LAM_INLINE simd load_elements(const element *from, int64_t count)
{
    simd v;
    if (__builtin_constant_p(count) && count >= LANES)
        memcpy(&v, from, sizeof v);
    else
        load_bytes(&v, sizeof v, from, count * (int64_t)sizeof *from);
    return v;
}

LAM_INLINE void store_elements(element *to, simd v, int64_t count)
{
    if (__builtin_constant_p(count) && count >= LANES)
        memcpy(to, &v, sizeof v);
    else
        store_bytes(to, &v, sizeof v, count * (int64_t)sizeof *to);
}

LAM_INLINE simd load(const stored *from, int64_t count)
{
    simd_stored v;
    if (__builtin_constant_p(count) && count >= LANES)
        memcpy(&v, from, sizeof v);
    else
        load_bytes(&v, sizeof v, from, count * (int64_t)sizeof *from);
    return widen(v);
}

LAM_INLINE void store(stored *to, simd wide, int64_t count)
{
    const simd_stored v = narrow(wide);
    if (__builtin_constant_p(count) && count >= LANES)
        memcpy(to, &v, sizeof v);
    else
        store_bytes(to, &v, sizeof v, count * (int64_t)sizeof *to);
}

LAM_INLINE void stream(stored *to, simd wide)
{
    const simd_stored v = narrow(wide);
    stream_bytes(to, &v, sizeof v);
}
