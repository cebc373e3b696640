/* Estimates the vendor's time for a product. */
#include "cuda/dense/gemm_times.h"
#include "cuda/vendor/cublas_padding.h"
#include "cuda/vendor/cublaslt_plans.h"

/* For h and b, for s, and for d. */
static const struct speeds {
    float fixed, least; /* a call that is done sooner waits for the host */
    /* Picoseconds for each element of C, and for each of its steps along k. The factors' columns
     * start at sectors, at half sectors, or anywhere. */
    struct {
        float element, step;
    } product[3];
    float operand;                              /* for each element of a factor */
    float split_sectors, epilogue, second_pass; /* for each element of C */
    int side;                                   /* of its smallest tile */
    float batch[2]; /* the least for a batch, and for one that is thinner than that */
} speeds[] = {
    {.fixed = 4470,
     .least = 8090,
     .product = {{0.46F, 0.00155F}, {0.51F, 0.0021F}, {0.57F, 0.0245F}},
     .operand = 0.18F,
     .split_sectors = 0.25F,
     .epilogue = 0.39F,
     .second_pass = 6.8F,
     .side = 64,
     .batch = {6000, 6000}},
    {.fixed = 5510,
     .least = 11000,
     .product = {{0.50F, 0.0432F}, {0.60F, 0.0469F}, {1.04F, 0.0393F}},
     .operand = 0.45F,
     .split_sectors = 0.2F,
     .second_pass = 2.3F,
     .side = 32,
     .batch = {10000, 7500}},
    {.fixed = 5560,
     .least = 10500,
     .product = {{1.84F, 0.0344F}, {2.27F, 0.0429F}, {2.79F, 0.046F}},
     .operand = 0.95F,
     .split_sectors = 0.69F,
     .second_pass = 5.8F,
     .side = 32,
     .batch = {11000, 11000}},
};

static float vendor_time(const lam_gemm_args *args, const lam_tiled_product *product,
                         const struct speeds *s)
{
    enum { MULTIPROCESSORS = 132, LAUNCH = 2500 };
    const lam_call *call = &args->call;
    const lam_epilogue epilogue = product->epilogue;
    const bool is_padded = lam_cuda_pads_gemm(args);
    const bool is_unaligned = product->unit < LAM_ENTRY_ALIGNMENT && !is_padded;
    const int i =
        is_unaligned ? 2
                     : !is_padded && (lam_splits_sectors(&args->A) || lam_splits_sectors(&args->B));
    /* cuBLASLt has no GELU for unaligned halves. */
    const bool takes_two_passes =
        lam_is_fused(epilogue) && (!lam_cublaslt_fuses(call, epilogue) ||
                                   (is_unaligned && epilogue.activation == LAM_ACTIVATION_GELU));
    const float for_epilogue = takes_two_passes         ? s->second_pass
                               : lam_is_fused(epilogue) ? s->epilogue
                                                        : 0;
    const float scale = 1e-3F * MULTIPROCESSORS / (float)call->ctx->cuda->multiprocessors;
    const float k = (float)args->k;
    const int64_t covered =
        lam_tiles_in(args->m, s->side) * lam_tiles_in(args->n, s->side) * s->side * s->side;
    const bool splits_c = !is_padded && lam_splits_sectors(&args->C);
    const float for_element =
        s->product[i].element + s->product[i].step * k + (splits_c ? s->split_sectors : 0);
    const float time = s->fixed + scale * ((float)covered * for_element +
                                           s->operand * (float)(args->m + args->n) * k);
    /* Further launches heed an alpha on the device, and copy to and from padded matrices. */
    const int launches = takes_two_passes + (call->device_scalars ? 2 : 0) + (is_padded ? 3 : 0);
    return (time > s->least ? time : s->least) + (float)(LAUNCH * launches) +
           scale * (float)(args->m * args->n) * for_epilogue;
}

bool lam_beats_vendor(const lam_gemm_args *args, const lam_tiled_product *product, float time)
{
    const struct speeds *s = &speeds[lam_bytes_of(args->call.element) / 4];
    /* The vendor's long batches go by other kernels than those that were fitted. */
    if (args->call.batch > 1)
        return time < s->batch[lam_min(args->m, args->n) < s->side];
    /* Over long sums in a long product, its larger tiles gain more than the estimates show. */
    enum { LONG_TIME = 100000, LONG_SUM = 384 };
    const float margin = time > LONG_TIME && args->k > LONG_SUM ? 1.2F : 1;
    return time < s->least || margin * time < vendor_time(args, product, s);
}
