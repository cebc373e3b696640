/* Chooses the shape of the tiles, or none, by an estimate of each one's time. The times are in
 * nanoseconds, and are fitted to an H100 and cuBLAS 13.1. */
#include "cuda/dense/pingpong_gemm.h"

#include <math.h>

/* From the smallest up. The times are for a slab on the tensor cores, and for a tile. */
static const struct tiling {
    int boxes[2], team_bits;
    float slab, tile;
} tilings[] = {
    {{1, 1}, 0, 110, 260}, {{1, 2}, 1, 260, 520},  {{2, 1}, 1, 220, 520},
    {{2, 1}, 0, 140, 520}, {{2, 2}, 1, 290, 1040}, {{4, 2}, 2, 550, 2600},
};
enum { LAST_OF_TWO_BOXES = 3 };

/* Where a matrix's columns start: at cache lines, at sectors, at half sectors, or anywhere. */
enum { AT_LINES, AT_SECTORS, AT_HALF_SECTORS, ANYWHERE };

static int starts_of(const lam_array *M)
{
    const uintptr_t bits = (uintptr_t)M->data | (uintptr_t)M->ld * 2;
    return (bits % 128 != 0) + (bits % 32 != 0) + (bits % 16 != 0);
}

/* For a slab. TMA spends its time on each line of a box that is inside the matrix. */
static float fetch_time(const lam_array *M, bool by_cols, int64_t rows, int boxes)
{
    static const float for_box[] = {66, 90, 190};
    const int64_t lines = (int64_t)LAM_BOX_SIDE * boxes;
    return for_box[starts_of(M)] / LAM_BOX_SIDE * (float)(by_cols ? lines : lam_min(lines, rows));
}

/* Gives the tiles of the busiest block. A factor stays in shared memory if each block can keep to
 * one row or column of tiles without idling others, and if it leaves room for a ring. */
static uint32_t lay_out(const lam_gemm_args *args, const struct tiling *t, lam_pingpong_plan *plan)
{
    enum { LEAST_RING = 6, LEAST_STAGES = 3, MOST_STAGES = 16 };
    const lam_cuda *cuda = args->call.ctx->cuda;
    const uint32_t down = (uint32_t)lam_tiles_in(args->m, LAM_BOX_SIDE * t->boxes[0]);
    const uint32_t across = (uint32_t)lam_tiles_in(args->n, LAM_BOX_SIDE * t->boxes[1]);
    const int slabs = (int)lam_tiles_in(args->k, LAM_BOX_SIDE);
    const int room = (cuda->shared_bytes - LAM_FIRST_BOX) / LAM_BOX_BYTES;
    const uint32_t tiles = down * across;
    const uint32_t most = (uint32_t)cuda->multiprocessors;
    const uint32_t waves = (tiles - 1) / most + 1;
    const int kept = down > across;
    const int ring = room - t->boxes[kept] * slabs;
    const uint32_t even = waves > 1 ? most - most % (kept ? across : down) : 0;
    const bool keeps =
        even * waves >= tiles && ring >= lam_max(LEAST_RING, LEAST_STAGES * t->boxes[!kept]);
    const int stages = keeps ? ring / t->boxes[!kept] : room / (t->boxes[0] + t->boxes[1]);
    *plan = (lam_pingpong_plan){{t->boxes[0], t->boxes[1]},
                                t->team_bits,
                                (int)(keeps ? even : lam_min(tiles, most)),
                                (int)lam_min(lam_min(stages, MOST_STAGES), (int64_t)slabs * waves),
                                keeps ? kept : -1};
    return waves;
}

static float own_time(const lam_gemm_args *args, const struct tiling *t, int resident, float waves)
{
    static const float for_edges[] = {0, 0, 55, 360}; /* sectors of C that two tiles share */
    const float last_box = 100;                       /* whose epilogue nothing hides */
    const float fetches[] = {fetch_time(&args->A, args->transa == LAM_OP_N, args->m, t->boxes[0]),
                             fetch_time(&args->B, args->transb != LAM_OP_N, args->n, t->boxes[1])};
    const float once = resident < 0 ? 0 : fetches[resident];
    const float again = fetches[0] + fetches[1] - once;
    return (float)args->k / LAM_BOX_SIDE * (once + waves * (again > t->slab ? again : t->slab)) +
           waves * (t->tile + for_edges[starts_of(&args->C)] * (float)t->boxes[1]) +
           last_box * (float)(t->boxes[0] * t->boxes[1] >> t->team_bits);
}

static float vendor_time(const lam_gemm_args *args, lam_epilogue epilogue)
{
    enum { MULTIPROCESSORS = 132, LAUNCH = 760, LEAST = 9500 };
    const int of_c = starts_of(&args->C);
    if (of_c == ANYWHERE)
        return INFINITY;
    const bool splits_sectors =
        starts_of(&args->A) == AT_HALF_SECTORS || starts_of(&args->B) == AT_HALF_SECTORS;
    const float k = (float)args->k;
    const float for_element = k * (splits_sectors ? 0.0032F : 0.0021F) + 0.68F +
                              0.14F * (float)((of_c == AT_HALF_SECTORS) + lam_is_fused(epilogue));
    const float picoseconds =
        (float)(lam_max(args->m, LAM_BOX_SIDE) * lam_max(args->n, LAM_BOX_SIDE)) * for_element +
        0.21F * (float)(args->m + args->n) * k;
    const float time = LAUNCH + picoseconds * 1e-3F * MULTIPROCESSORS /
                                    (float)args->call.ctx->cuda->multiprocessors;
    return time > LEAST ? time : LEAST;
}

/* Every block then asks for the same few sectors, in halves that L2 serves one by one. */
static bool has_hot_spot(const lam_array *M, bool by_cols, int64_t rows, int64_t k)
{
    return by_cols && starts_of(M) == AT_HALF_SECTORS && rows < LAM_BOX_SIDE &&
           k > 2L * LAM_BOX_SIDE;
}

bool lam_plan_pingpong(const lam_gemm_args *args, lam_epilogue epilogue, lam_pingpong_plan *best)
{
    if (has_hot_spot(&args->A, args->transa == LAM_OP_N, args->m, args->k) ||
        has_hot_spot(&args->B, args->transb != LAM_OP_N, args->n, args->k))
        return false;
    float least = INFINITY;
    for (size_t i = 0; i < sizeof tilings / sizeof *tilings; i++) {
        lam_pingpong_plan plan;
        const uint32_t waves = lay_out(args, &tilings[i], &plan);
        const float time = own_time(args, &tilings[i], plan.resident, (float)waves);
        if (time < least) {
            least = time;
            *best = plan;
        }
        /* Larger tiles would only leave more of the device idle. */
        if (waves == 1 && (i == 0 || i >= LAST_OF_TWO_BOXES))
            break;
    }
    return least < vendor_time(args, epilogue);
}
