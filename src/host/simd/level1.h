/* Level 1 on adjacent elements. */
#pragma once

#include "host/simd/arithmetic.h"

typedef enum map { SET, COPY, SCALE, AXPY, AXPBY, MULTIPLY, DIVIDE, SWAP, ROTATE } map;

/* z = f(x, y). To swap or rotate, z is x, and y is written too. */
typedef struct mapping {
    int64_t n;
    stored *z, *x, *y;
    element alpha, beta;
} mapping;

LAM_INLINE simd mapped(map f, const mapping *m, int64_t i, int64_t count)
{
    const simd alpha = splat(m->alpha);
    const simd beta = splat(m->beta);
    const simd x = f == SET ? alpha : load(m->x + i, count);
    const simd y = f <= SCALE ? x : load(m->y + i, count);
    if (f >= SWAP)
        store(m->y + i, f == SWAP ? x : alpha * y - beta * x, count);
    switch (f) {
    case SCALE: return times(alpha, x);
    case AXPY: return times(alpha, x) + y;
    case AXPBY:
    case ROTATE: return alpha * x + beta * y;
    case MULTIPLY: return x * y;
    case DIVIDE: return x / y;
    case SWAP: return y;
    default: return x;
    }
}

LAM_INLINE bool map_part(map f, const void *task, int part, int parts)
{
    const mapping m = *(const mapping *)task;
    const int64_t end = lam_part_start(m.n, part + 1, parts);
    int64_t i = lam_part_start(m.n, part, parts);
    if (end - i > 16L * LANES) {
        const int64_t head = before_alignment(m.z + i, sizeof *m.z);
        store(m.z + i, mapped(f, &m, i, head), head);
        i += head;
    }
    if (f < SWAP && outgrows_caches(m.n) && (f == SET || (m.z != m.x && m.z != m.y)) &&
        (uintptr_t)(m.z + i) % sizeof(simd_stored) == 0) {
        for (; i + LANES <= end; i += LANES)
            stream(m.z + i, mapped(f, &m, i, LANES));
        end_streams();
    }
    _Pragma("GCC unroll 2") for (; i + LANES <= end; i += LANES)
        store(m.z + i, mapped(f, &m, i, LANES), LANES);
    if (i < end)
        store(m.z + i, mapped(f, &m, i, end - i), end - i);
    return true;
}

/* `z`, `x` and `y` name arguments. The members of the mapping from alpha on follow. */
#define MAP(name, arguments, f, z, x, y, ...)                                                      \
    static bool name##_part(const void *task, int part, int parts)                                 \
    {                                                                                              \
        return map_part(f, task, part, parts);                                                     \
    }                                                                                              \
    static lam_status name(lam_call *call)                                                         \
    {                                                                                              \
        const arguments *args = (arguments *)call;                                                 \
        if (args->z.ld != 1 || args->x.ld != 1 || args->y.ld != 1)                                 \
            return LAM_DECLINED;                                                                   \
        const mapping m = {args->n, args->z.data, args->x.data, args->y.data, __VA_ARGS__};        \
        lam_run_parts(call, lam_parts_for(call, nanoseconds_for(2 * m.n)), name##_part, &m);       \
        return LAM_OK;                                                                             \
    }

#define ALPHA .alpha = value_of(args->alpha)
MAP(set, lam_set_args, SET, x, x, x, ALPHA)
MAP(scal, lam_scal_args, SCALE, x, x, x, ALPHA)
MAP(axpy, lam_axpy_args, AXPY, y, x, y, ALPHA)

/* Widening would turn a signalling NaN into a quiet one, so narrow elements move as they are. */
#ifdef NARROW
static lam_status copy(lam_call *call)
{
    const lam_copy_args *args = (lam_copy_args *)call;
    if (args->x.ld != 1 || args->y.ld != 1)
        return LAM_DECLINED;
    return lam_copy_array(call, &args->y, &args->x);
}
#else
MAP(copy, lam_copy_args, COPY, y, x, x, .alpha = 1)
#endif

/* The plain loops keep C's rules for complex infinities. */
#if !IS_COMPLEX
MAP(swap, lam_swap_args, SWAP, x, x, y, .alpha = 1)
MAP(rot, lam_rot_args, ROTATE, x, x, y, value_of(args->c), value_of(args->s))
MAP(vmul, lam_vmul_args, MULTIPLY, z, x, y, .alpha = 1)
MAP(vdiv, lam_vmul_args, DIVIDE, z, x, y, .alpha = 1)
MAP(add_scaled, lam_axpby_args, AXPBY, y, x, y, ALPHA, value_of(args->beta))
MAP(copy_scaled, lam_axpby_args, SCALE, y, x, x, ALPHA)

static lam_status axpby(lam_call *call)
{
    return (lam_equals(((lam_axpby_args *)call)->beta, 0) ? copy_scaled : add_scaled)(call);
}
#endif

/* Lanes add up at most this many terms before their sum moves to a double. */
enum { SHORT_SUM = 64 };

LAM_INLINE accumulator dot_of(const stored *x, const stored *y, int64_t n, bool conjugates)
{
    enum { CHAINS = 4, STEP = CHAINS * LANES };
    accumulator sum = 0;
    int64_t i = 0;
    do {
        sums s[CHAINS] = {NO_SUMS, NO_SUMS, NO_SUMS, NO_SUMS};
        const int64_t end = lam_min(n, i + (int64_t)SHORT_SUM * STEP);
        for (; i + STEP <= end; i += STEP) {
            UNROLL
            for (ptrdiff_t c = 0; c < CHAINS; c++)
                add_product(&s[c], load(x + i + c * LANES, LANES), load(y + i + c * LANES, LANES));
        }
        for (; i < end; i += LANES)
            add_product(&s[0], load(x + i, end - i), load(y + i, end - i));
        sum += sum_of_lanes(total(s[0], conjugates) + total(s[1], conjugates) +
                            (total(s[2], conjugates) + total(s[3], conjugates)));
    } while (i < n);
    return sum;
}

enum { MOST_SEGMENTS = 256 };

typedef struct dot_task {
    const stored *x, *y;
    int64_t n;
    bool conjugates;
    int segments;
    accumulator *sums;
} dot_task;

static bool dot_part(const void *task, int part, int parts)
{
    const dot_task *d = task;
    LAM_EACH_IN_PART (segment, d->segments, part, parts) {
        const int64_t start = lam_part_start(d->n / LANES, (int)segment, d->segments) * LANES;
        const int64_t end =
            segment + 1 == d->segments
                ? d->n
                : lam_part_start(d->n / LANES, (int)segment + 1, d->segments) * LANES;
        d->sums[segment] = d->x == d->y
                               ? dot_of(d->x + start, d->x + start, end - start, d->conjugates)
                               : dot_of(d->x + start, d->y + start, end - start, d->conjugates);
    }
    return true;
}

/* The segments depend on the length alone, so the sum does not depend on the threads. */
static accumulator long_dot(const lam_call *call, const stored *x, const stored *y, int64_t n,
                            bool conjugates)
{
    enum { SHORTEST_SEGMENT = 8192 };
    accumulator sums[MOST_SEGMENTS];
    const int segments = (int)lam_min(n / SHORTEST_SEGMENT + 1, MOST_SEGMENTS);
    lam_run_parts(call, lam_parts_for(call, nanoseconds_for(2 * n)), dot_part,
                  &(dot_task){x, y, n, conjugates, segments, sums});
    for (int i = 1; i < segments; i++)
        sums[0] +=
            sums[i]; /* NOLINT(clang-analyzer-core.uninitialized.Assign): the parts wrote it */
    return sums[0];
}

static lam_status deliver(const lam_array *result, lam_cdouble value)
{
    lam_store_numbers(result->type, result->data, 1, 1, &value);
    return LAM_OK;
}

static lam_status dot(lam_call *call)
{
    const lam_dot_args *args = (lam_dot_args *)call;
    if (args->x.ld != 1 || args->y.ld != 1)
        return LAM_DECLINED;
    return deliver(&args->result, long_dot(call, args->x.data, args->y.data, args->n,
                                           call->routine->origin == LAM_ORIGIN_dotc));
}

/* It declines where a square may have overflowed, or those that underflowed may matter. */
static lam_status nrm2(lam_call *call)
{
    const lam_nrm2_args *args = (lam_nrm2_args *)call;
    if (args->x.ld != 1)
        return LAM_DECLINED;
    const double sum = creal(long_dot(call, args->x.data, args->x.data, args->n, true));
    const double least = IS_DOUBLE ? DBL_MIN / DBL_EPSILON : FLT_MIN / FLT_EPSILON;
    return sum > least * (double)args->n && isfinite(sum) ? deliver(&args->result, sqrt(sum))
                                                          : LAM_DECLINED;
}
