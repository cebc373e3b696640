/* Chooses the size of the tiles, or the vendor, by an estimate of each one's time. */
#include "cuda/dense/tiled_gemm.h"
#include "cuda/vendor/cublas_padding.h"
#include "cuda/vendor/cublaslt_plans.h"

#include <math.h>

/* Fitted to an H100 and cuBLAS 13.1. For h and b, for s, and for d. */
static const struct speeds {
    /* Nanoseconds of one multiprocessor: for a tile of each size, and for each step along k. */
    float tile[LAM_TILE_SIZES], step[LAM_TILE_SIZES];
    float stalls; /* in tiles, while its last blocks have none to cover for them */
    /* The vendor's picoseconds for each element of C, on aligned matrices and on others. */
    struct {
        float element, step;
    } vendor[2];
    float epilogue, second_pass; /* what those add */
    /* Below these it is no faster. A product that is thinner has the second time. */
    int least_side, least_nanoseconds[2];
} speeds[] = {
    {.tile = {0, 310, 500},
     .step = {0, 5.6F, 9.8F},
     .vendor = {{0.25F, 0.0048F}, {2.7F, 0.019F}},
     .epilogue = 0.5F,
     .second_pass = 11,
     .least_side = 64,
     .least_nanoseconds = {4000, 4000}},
    {.tile = {340, 360, 600},
     .step = {14.5F, 25, 47},
     .stalls = 0.4F,
     .vendor = {{1.7F, 0.040F}, {1.2F, 0.047F}},
     .second_pass = 8,
     .least_side = 24,
     .least_nanoseconds = {8500, 6000}},
    {.tile = {800, 1000, 4100},
     .step = {6.7F, 22, 39.5F},
     .stalls = 0.2F,
     .vendor = {{3.1F, 0.036F}, {10, 0.030F}},
     .second_pass = 4,
     .least_side = 32,
     .least_nanoseconds = {8000, 8000}},
};

static const struct speeds *speeds_for(const lam_gemm_args *args)
{
    return &speeds[lam_bytes_of(args->call.element) / 4];
}

static int least_for_vendor(const lam_gemm_args *args)
{
    const struct speeds *s = speeds_for(args);
    return s->least_nanoseconds[lam_min(args->m, args->n) < s->least_side];
}

/* For a multiprocessor with so many tiles. `unit` is the bytes that it can copy at once. */
static double own_nanoseconds(const lam_gemm_args *args, lam_tile_size size, uint32_t waves,
                              int unit)
{
    enum { LEAST_STEPS = 16 };
    const struct speeds *s = speeds_for(args);
    const double slowdown = !lam_is_narrow(&args->call) || unit == 16 ? 1 : unit > 2 ? 1.5 : 3;
    const int64_t steps = lam_ceil_div(args->k, LEAST_STEPS) * LEAST_STEPS;
    return slowdown * ((double)waves + s->stalls) * (s->tile[size] + s->step[size] * (double)steps);
}

static double vendor_nanoseconds(const lam_gemm_args *args, lam_epilogue epilogue, int unit)
{
    enum { MULTIPROCESSORS = 132, LAUNCH = 2500 };
    const lam_call *call = &args->call;
    const struct speeds *s = speeds_for(args);
    const bool is_padded = lam_cuda_pads_gemm(args);
    const bool is_unaligned = unit < LAM_ENTRY_ALIGNMENT && !is_padded;
    /* cuBLASLt has no GELU for unaligned halves. */
    const bool takes_two_passes =
        lam_is_fused(epilogue) && (!lam_cublaslt_fuses(call, epilogue) ||
                                   (is_unaligned && epilogue.activation == LAM_ACTIVATION_GELU));
    const double for_epilogue = takes_two_passes         ? s->second_pass
                                : lam_is_fused(epilogue) ? s->epilogue
                                                         : 0;
    /* Where there is little to gain, the vendor has the benefit of the doubt. With hardly a sum,
     * both wait for their stores. */
    const double doubt = for_epilogue > 0 ? 1 : args->k < 16 ? 0.6 : 0.87;
    const double scale = 1e-3 * MULTIPROCESSORS / call->ctx->cuda->multiprocessors;
    const double product =
        (double)lam_max(args->m, s->least_side) * (double)lam_max(args->n, s->least_side) *
        (s->vendor[is_unaligned].element + s->vendor[is_unaligned].step * (double)args->k);
    /* Further launches heed an alpha on the device, and copy to and from padded matrices. */
    const int launches = takes_two_passes + (call->device_scalars ? 2 : 0) + (is_padded ? 5 : 0);
    return fmax(LAUNCH + doubt * scale * product, least_for_vendor(args)) + LAUNCH * launches +
           scale * (double)args->m * (double)args->n * for_epilogue;
}

bool lam_choose_tiles(const lam_gemm_args *args, const lam_tiled_product *product,
                      lam_tile_size *best)
{
    const lam_cuda *cuda = args->call.ctx->cuda;
    const int bytes = (int)lam_bytes_of(args->call.element);
    const int unit = product->unit;
    double least = INFINITY;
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
        const double time = own_nanoseconds(args, size, waves, unit);
        if (time < least) {
            least = time;
            *best = size;
        }
    }
    /* The vendor's long batches go by other kernels than those that were fitted. */
    return least < least_for_vendor(args) ||
           (args->call.batch == 1 && least < vendor_nanoseconds(args, product->epilogue, unit));
}
