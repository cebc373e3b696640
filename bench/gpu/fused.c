/* What a bias and an activation add to a product. */
#include "gpu/gpu.h"

#include <stdlib.h>

typedef struct layer {
    lam_datatype type;
    int m, n, k;
    lam_op op;
    lam_activation activation;
    void *A, *B, *C, *bias;
} layer;

#define LDA(l) ((l)->op == LAM_OP_N ? (l)->m : (l)->k)
#define PRODUCT(l)                                                                                 \
    (l)->op, LAM_OP_N, (l)->m, (l)->n, (l)->k, 1, (l)->A, LDA(l), (l)->B, (l)->k, 0, (l)->C, (l)->m

static void direct(void *problem)
{
    const layer *l = problem;
    const cudaDataType type = (cudaDataType)l->type;
    const bool is_double = l->type == LAM_R_64F;
    NVIDIA(cublasGemmEx(cublas, (cublasOperation_t)l->op, CUBLAS_OP_N, l->m, l->n, l->k,
                        is_double ? (const void *)&one : &(float){1}, l->A, type, LDA(l), l->B,
                        type, l->k, &zero, l->C, type, l->m,
                        is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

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

static void race_layers(int m, int n, int k, lam_op op)
{
    static const lam_datatype types[] = {LAM_R_16F, LAM_R_32F, LAM_R_64F};
    for (int i = 0; i < 3; i++) {
        layer l = {types[i],
                   m,
                   n,
                   k,
                   op,
                   .A = random_array(types[i], (size_t)m * k),
                   random_array(types[i], (size_t)k * n),
                   random_array(types[i], (size_t)m * n),
                   random_array(types[i], m)};
        for (int turn = 0; turn < 4; turn++) {
            l.activation = turn / 2 ? LAM_ACTIVATION_GELU : LAM_ACTIVATION_RELU;
            run_race(turn % 2 ? "gemm_fused, over Lamina's gemm" : "gemm_fused, over cuBLAS's gemm",
                     (race){turn % 2 ? plain : direct, fused, &l, .is_quick = true},
                     "%c %dx%dx%d %c %s", letter_of(l.type), m, n, k, "NT"[op],
                     turn / 2 ? "GELU" : "RELU");
        }
        free_arrays();
    }
}

void race_fused(void)
{
    static const int shapes[][3] = {{64, 96, 48},     {128, 100000, 64}, {16, 500000, 24},
                                    {300000, 12, 20}, {768, 512, 768},   {3072, 4096, 768}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        race_layers(shapes[i][0], shapes[i][1], shapes[i][2], LAM_OP_N);
    srand48(here.seed);
    for (int i = 0; i < 12; i++) {
        const int multiple = i % 4 ? 8 : 1;
        const int m = drawn_size(40, i % 3 == 2 ? 400 : 2000, multiple);
        const int n = i % 3 == 2 ? drawn_size(2e4, 2e5, 1) : drawn_size(40, 4000, 1);
        race_layers(m, n, drawn_size(32, i % 3 == 2 ? 400 : 1000, multiple),
                    i % 2 ? LAM_OP_T : LAM_OP_N);
    }
}
