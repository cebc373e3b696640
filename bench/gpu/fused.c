/* What a bias and an activation add to a product. */
#include "gpu/gpu.h"

typedef struct layer {
    lam_datatype type;
    int m, n, k;
    lam_activation activation;
    void *A, *B, *C, *bias;
} layer;

#define PRODUCT(l)                                                                                 \
    LAM_OP_N, LAM_OP_N, (l)->m, (l)->n, (l)->k, 1, (l)->A, (l)->m, (l)->B, (l)->k, 0, (l)->C, (l)->m

static void plain(void *problem)
{
    const layer *l = problem;
    IN_SDH(l->type, gemm, PRODUCT(l));
}

static void fused(void *problem)
{
    const layer *l = problem;
    IN_SDH(l->type, gemm_fused, PRODUCT(l), l->bias, l->activation);
}

void race_fused(void)
{
    static const int shapes[][3] = {{64, 96, 48},     {128, 100000, 64}, {16, 500000, 24},
                                    {300000, 12, 20}, {768, 512, 768},   {3072, 4096, 768}};
    static const lam_datatype types[] = {LAM_R_16F, LAM_R_32F, LAM_R_64F};
    for (int i = 0; i < 6 * 3 * 2; i++) {
        const int m = shapes[i / 6][0];
        const int n = shapes[i / 6][1];
        const int k = shapes[i / 6][2];
        const lam_datatype type = types[i / 2 % 3];
        layer l = {type,
                   m,
                   n,
                   k,
                   i % 2 ? LAM_ACTIVATION_GELU : LAM_ACTIVATION_RELU,
                   random_array(type, (size_t)m * k),
                   random_array(type, (size_t)k * n),
                   random_array(type, (size_t)m * n),
                   random_array(type, m)};
        plain(&l), fused(&l); /* a first call loads its kernel */
        run_race("gemm_fused, over gemm", (race){plain, fused, &l, .is_quick = true},
                 "%c %dx%dx%d %s", letter_of(type), m, n, k, i % 2 ? "GELU" : "RELU");
        free_arrays();
    }
}
