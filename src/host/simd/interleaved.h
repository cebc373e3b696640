/* Batches with an item in each lane. Element i of a group's items is then one vector, and an
 * algorithm for one item runs on the group as it stands. */
#pragma once

#include "host/simd/gemm.h"

typedef struct group {
    stored *items[LANES];
    uintptr_t ahead; /* bytes to a later group, if the items are evenly spaced */
} group;

/* The lanes past the end of the batch repeat its last item. */
LAM_INLINE void find_group(group *g, items of, int64_t first, int64_t batch)
{
    for (int i = 0; i < LANES; i++)
        g->items[i] = item_of(of, lam_min(first + i, batch - 1));
    g->ahead =
        (uintptr_t)item_of(of, lam_min(first + 2L * LANES, batch - 1)) - (uintptr_t)g->items[0];
}

/* So many adjacent elements of each item. It may write up to LANES - 1 vectors more. */
static void interleave(simd *to, const group *g, int64_t offset, int64_t count)
{
    for (int64_t done = 0; done < count; done += LANES) {
        simd v[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            v[i] = load(g->items[i] + offset + done, count - done);
        UNROLL
        for (int i = 0; i < LANES; i++)
            __builtin_prefetch((const void *)((uintptr_t)(g->items[i] + offset + done) + g->ahead));
        transpose(v);
        UNROLL
        for (int i = 0; i < LANES; i++)
            to[done + i] = v[i];
    }
}

/* For the lanes whose bit is set. */
static void deinterleave(const group *g, unsigned lanes, int64_t offset, const simd *from,
                         int64_t count)
{
    for (int64_t done = 0; done < count; done += LANES) {
        simd v[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++)
            v[i] = from[done + i];
        transpose(v);
        UNROLL
        for (int i = 0; i < LANES; i++)
            if (lanes >> i & 1)
                store(g->items[i] + offset + done, v[i], count - done);
    }
}

/* The lanes that hold an item and passed. The other items are marked in `is_left`. */
LAM_INLINE unsigned passing_lanes(simd_mask has_passed, int64_t first, int64_t batch, bool *is_left)
{
    const int count = (int)lam_min(batch - first, LANES);
    unsigned lanes = (1U << count) - 1;
    for (ptrdiff_t i = 0; is_any(~has_passed) && i < count; i++) {
        is_left[first + i] = !has_passed[i * PARTS];
        lanes ^= (unsigned)is_left[first + i] << i;
    }
    return lanes;
}

/* Whether the reciprocal of a pivot is a normal number. */
LAM_INLINE simd_mask is_safe(simd pivot)
{
    const simd size = magnitudes(pivot);
    const real least = IS_DOUBLE ? 0x1p-1020 : 0x1p-124;
    return (size > least) & (size < 1 / least);
}

static lam_status new_marks(lam_call *call, bool **marks, int64_t count)
{
    LAM_TRY(lam_workspace_alloc(call, marks, (size_t)count));
    memset(*marks, 0, (size_t)count);
    return LAM_OK;
}
