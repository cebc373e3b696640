/* Chooses the size of the tiles by an estimate of each one's time. */
#include "cuda/dense/tiled_gemm.h"

#include <math.h>

/* For h and b, for s, and for d. */
static const struct speeds {
    float fixed;
    /* Of one multiprocessor: for a tile of each size, and for each step along k. */
    float tile[LAM_TILE_SIZES], step[LAM_TILE_SIZES];
    float stalls; /* in tiles, while its last blocks have none to cover for them */
} speeds[] = {
    {980, {0, 356, 516}, {0, 5.6F, 7.4F}, 0.7F},
    {1580, {224, 353, 650}, {15.0F, 23.1F, 43.5F}, 0.4F},
    {1050, {572, 1530, 4100}, {8.4F, 22.5F, 40.0F}, 0.2F},
};

/* For a multiprocessor with so many tiles. `unit` is the bytes that it can copy at once. */
static float time_of(const lam_gemm_args *args, lam_tile_size size, uint32_t waves, int unit)
{
    enum { LEAST_STEPS = 16 };
    const struct speeds *s = &speeds[lam_bytes_of(args->call.element) / 4];
    const float slowdown = !lam_is_narrow(&args->call) || unit == 16 ? 1 : unit > 2 ? 1.15F : 1.5F;
    const int64_t steps = lam_ceil_div(args->k, LEAST_STEPS) * LEAST_STEPS;
    return s->fixed +
           slowdown * ((float)waves + s->stalls) * (s->tile[size] + s->step[size] * (float)steps);
}

float lam_choose_tiles(const lam_gemm_args *args, const lam_tiled_product *product,
                       lam_tile_size *best)
{
    const lam_cuda *cuda = args->call.ctx->cuda;
    const int bytes = (int)lam_bytes_of(args->call.element);
    const int unit = product->unit;
    float least = INFINITY;
    uint32_t waves = 0;
    for (lam_tile_size size = LAM_SMALL_TILES; size < LAM_TILE_SIZES && waves != 1; size++) {
        const lam_gemm_tiling t = lam_gemm_tiling_of(size, bytes);
        /* Only a second block can multiply while one is in its epilogue. */
        if (!lam_has_tiles(size, bytes, unit == LAM_ENTRY_ALIGNMENT && product->is_c_aligned) ||
            2 * lam_tiled_gemm_bytes(&t, args->k, true) > cuda->shared_bytes)
            continue;
        const int64_t tiles =
            lam_tiles_in(args->m, t.rows) * lam_tiles_in(args->n, t.cols) * args->call.batch;
        waves = (uint32_t)(tiles - 1) / (uint32_t)cuda->multiprocessors + 1;
        const float time = time_of(args, size, waves, unit);
        if (time < least) {
            least = time;
            *best = size;
        }
    }
    return least;
}

bool lam_beats_tiles(const lam_gemm_args *args, const lam_tiled_product *product, float time)
{
    lam_tile_size size = LAM_SMALL_TILES;
    return args->k > LAM_LONGEST_TILED_SUM || time < lam_choose_tiles(args, product, &size);
}
