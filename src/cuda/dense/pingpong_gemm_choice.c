/* Chooses the shape of the tiles by an estimate of each one's time. */
#include "cuda/dense/pingpong_gemm.h"

#include <math.h>

/* The times are for a slab on the tensor cores, and for a tile. */
struct tiling {
    int sides[2], team_bits;
    float slab, tile;
};

/* For h and b, and for d. */
static const struct speeds {
    float fetch[LAM_ANYWHERE];     /* for a line, by where the factor's columns start */
    float edges[LAM_ANYWHERE + 1]; /* for a warpgroup, where two tiles share sectors of C */
    float last_strip;              /* whose epilogue nothing hides */
    struct tiling tilings[9];      /* from the smallest up, and then an empty one */
} speeds[] = {
    {{1.15F, 1.66F, 2.6F},
     {0, 0, 126, 344},
     0,
     {{{64, 64}, 0, 113, 329},
      {{64, 128}, 1, 163, 721},
      {{128, 64}, 1, 159, 679},
      {{128, 64}, 0, 120, 678},
      {{128, 128}, 1, 310, 1320},
      {{256, 128}, 2, 520, 2550}}},
    {{0.12F, 0.87F, 2.1F},
     {0, 0, 190, 190},
     122,
     {{{16, 64}, 0, 196, 310},
      {{32, 64}, 1, 199, 450},
      {{48, 64}, 0, 290, 472},
      {{32, 128}, 1, 328, 690},
      {{64, 64}, 1, 320, 629},
      {{96, 64}, 1, 418, 896},
      {{64, 128}, 1, 569, 1380},
      {{128, 64}, 1, 571, 1110}}},
};

/* Gives the tiles of the busiest block. A factor stays in shared memory if each block can keep to
 * one row or column of tiles without idling others, and if it leaves room for a ring. */
static uint32_t lay_out(const lam_gemm_args *args, const struct tiling *t, lam_pingpong_plan *plan)
{
    enum { LEAST_RING = 384, LEAST_STAGES = 3, MOST_STAGES = 16 }; /* the ring in lines */
    const lam_cuda *cuda = args->call.ctx->cuda;
    const uint32_t down = (uint32_t)lam_tiles_in(args->m, t->sides[0]);
    const uint32_t across = (uint32_t)lam_tiles_in(args->n, t->sides[1]);
    const int slabs = (int)lam_tiles_in(args->k, lam_line_length(&args->call));
    const int room = (cuda->shared_bytes - LAM_FIRST_SLAB) / LAM_LINE_BYTES;
    const uint32_t tiles = down * across;
    const uint32_t most = (uint32_t)cuda->multiprocessors;
    const uint32_t waves = (tiles - 1) / most + 1;
    const int kept = down > across;
    const int ring = room - t->sides[kept] * slabs;
    const uint32_t even = waves > 1 ? most - most % (kept ? across : down) : 0;
    const bool keeps = even * waves >= tiles &&
                       ring >= lam_max(LEAST_RING, (int64_t)LEAST_STAGES * t->sides[!kept]);
    const int stages = keeps ? ring / t->sides[!kept] : room / (t->sides[0] + t->sides[1]);
    *plan = (lam_pingpong_plan){{t->sides[0], t->sides[1]},
                                t->team_bits,
                                (int)(keeps ? even : lam_min(tiles, most)),
                                (int)lam_min(lam_min(stages, MOST_STAGES), (int64_t)slabs * waves),
                                keeps ? kept : -1};
    return waves;
}

/* For a slab. TMA spends its time on each line that is inside the matrix. */
static float fetch_time(const struct speeds *s, const lam_array *M, bool by_cols, int64_t rows,
                        int side)
{
    return s->fetch[lam_starts_of(M)] * (float)(by_cols ? side : lam_min(side, rows));
}

static float time_of(const lam_gemm_args *args, const struct speeds *s, const struct tiling *t,
                     int resident, float waves)
{
    const float fixed = 1800;
    const float line = (float)lam_line_length(&args->call);
    const float fetches[] = {
        fetch_time(s, &args->A, args->transa == LAM_OP_N, args->m, t->sides[0]),
        fetch_time(s, &args->B, args->transb != LAM_OP_N, args->n, t->sides[1])};
    const float once = resident < 0 ? 0 : fetches[resident];
    const float again = fetches[0] + fetches[1] - once;
    const float width = (float)t->sides[1] / LAM_WARPGROUP_COLS;
    const float steps = (float)args->k * (once + waves * (again > t->slab ? again : t->slab));
    return fixed + waves * (t->tile + s->edges[lam_starts_of(&args->C)] * width) +
           (steps + s->last_strip * width * (float)(t->sides[0] >> t->team_bits)) / line;
}

/* Many blocks then ask for the same few sectors, in halves that L2 serves one by one. */
static bool has_hot_spot(const lam_gemm_args *args)
{
    enum { FEW_ROWS = 64, MANY_ROWS = 3000 };
    const bool is_tall = args->m > args->n;
    const bool by_cols = is_tall ? args->transb != LAM_OP_N : args->transa == LAM_OP_N;
    return lam_is_narrow(&args->call) && by_cols &&
           lam_starts_of(is_tall ? &args->B : &args->A) == LAM_AT_HALF_SECTORS &&
           lam_min(args->m, args->n) < FEW_ROWS && lam_max(args->m, args->n) > MANY_ROWS &&
           args->k > 2L * lam_line_length(&args->call);
}

float lam_plan_pingpong(const lam_gemm_args *args, lam_pingpong_plan *best)
{
    const struct speeds *s = &speeds[!lam_is_narrow(&args->call)];
    float least = INFINITY;
    if (has_hot_spot(args))
        return least;
    for (const struct tiling *t = s->tilings; t->sides[0] && least > LAM_LAUNCH_TIME; t++) {
        lam_pingpong_plan plan;
        const uint32_t waves = lay_out(args, t, &plan);
        const float time = time_of(args, s, t, plan.resident, (float)waves);
        if (time < least) {
            least = time;
            *best = plan;
        }
    }
    return least;
}
