/* Dense products of the sizes between those of the sweep, for which cuBLASLt's choice is kept. */
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTHS = 2000 };

typedef struct product {
    char letter;
    int m, n, k, batch; /* 0 for the plain routine */
    bool by_table;
    const char *ops;
    void *A, *B, *C;
} product;

static int op_of(const product *p, int which)
{
    return p->ops ? (int)strcspn("NTC", (char[]){p->ops[which], 0}) : 0;
}

#define LDA(p) (op_of(p, 0) ? (p)->k : (p)->m)
#define LDB(p) (op_of(p, 1) ? (p)->n : (p)->k)
#define SHAPE(p) op_of(p, 0), op_of(p, 1), (p)->m, (p)->n, (p)->k
#define PLAIN(p, alpha, beta) SHAPE(p), alpha, (p)->A, LDA(p), (p)->B, LDB(p), beta, (p)->C, (p)->m
#define STRIDED(p, alpha, beta)                                                                    \
    SHAPE(p), alpha, (p)->A, LDA(p), (int64_t)(p)->m *(p)->k, (p)->B, LDB(p),                      \
        (int64_t)(p)->k *(p)->n, beta, (p)->C, (p)->m, (int64_t)(p)->m *(p)->n, (p)->batch

#define CONTENDERS(letter, LETTER, Vendor, ...)                                                    \
    static void direct_##letter(void *problem)                                                     \
    {                                                                                              \
        const product *p = problem;                                                                \
        static const Vendor alpha = __VA_ARGS__;                                                   \
        static const Vendor beta;                                                                  \
        NVIDIA(!p->batch ? cublas##LETTER##gemm_v2(cublas, PLAIN(p, &alpha, &beta))                \
               : p->by_table                                                                       \
                   ? cublas##LETTER##gemmBatched(cublas, PLAIN(p, &alpha, &beta), p->batch)        \
                   : cublas##LETTER##gemmStridedBatched(cublas, STRIDED(p, &alpha, &beta)));       \
    }                                                                                              \
    OURS(letter)

#define OURS(letter)                                                                               \
    static void our_##letter(void *problem)                                                        \
    {                                                                                              \
        const product *p = problem;                                                                \
        LAMINA(!p->batch     ? lam_##letter##gemm(here.ctx, PLAIN(p, 1, 0))                        \
               : p->by_table ? lam_##letter##gemm_batched(here.ctx, PLAIN(p, 1, 0), p->batch)      \
                             : lam_##letter##gemm_strided_batched(here.ctx, STRIDED(p, 1, 0)));    \
    }

CONTENDERS(s, S, float, 1)
CONTENDERS(d, D, double, 1)
CONTENDERS(z, Z, cuDoubleComplex, {1, 0})

static void direct_h(void *problem)
{
    const product *p = problem;
    const cudaDataType H = CUDA_R_16F;
    const float alpha = 1;
    const float beta = 0;
#define HALVES(p)                                                                                  \
    cublas, SHAPE(p), &alpha, (p)->A, H, LDA(p), (p)->B, H, LDB(p), &beta, (p)->C, H, (p)->m
#define SUMS CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT
    NVIDIA(!p->batch     ? cublasGemmEx(HALVES(p), SUMS)
           : p->by_table ? cublasGemmBatchedEx(HALVES(p), p->batch, SUMS)
                         : cublasGemmStridedBatchedEx(cublas, SHAPE(p), &alpha, p->A, H, LDA(p),
                                                      (int64_t)p->m * p->k, p->B, H, LDB(p),
                                                      (int64_t)p->k * p->n, &beta, p->C, H, p->m,
                                                      (int64_t)p->m * p->n, p->batch, SUMS));
}

OURS(h)

static const struct precision {
    char letter;
    lam_datatype real_type;
    size_t parts;
    contender direct, ours;
} precisions[] = {
    {'s', LAM_R_32F, 1, direct_s, our_s},
    {'d', LAM_R_64F, 1, direct_d, our_d},
    {'z', LAM_R_64F, 2, direct_z, our_z},
    {'h', LAM_R_16F, 1, direct_h, our_h},
};

static void *table_of(char *first, size_t item_bytes, int batch)
{
    char **entries = malloc((size_t)batch * sizeof *entries);
    require(entries, "out of host memory");
    for (int i = 0; i < batch; i++)
        entries[i] = first + (size_t)i * item_bytes;
    void *table = uploaded((void *)entries, (size_t)batch * sizeof *entries);
    free((void *)entries);
    return table;
}

static void race_product(product p, race terms)
{
    const struct precision *type = precisions;
    while (type->letter != p.letter)
        type++;
    const size_t sizes[] = {type->parts * p.m * p.k, type->parts * p.k * p.n,
                            type->parts * p.m * p.n};
    const size_t items = p.batch ? (size_t)p.batch : 1;
    void **arrays[] = {&p.A, &p.B, &p.C};
    for (int i = 0; i < 3; i++) {
        void *data = random_array(type->real_type, sizes[i] * items);
        terms.outputs[0] = (output){data, type->real_type, sizes[i] * items};
        *arrays[i] =
            p.by_table ? table_of(data, bytes_of(type->real_type, sizes[i]), p.batch) : data;
    }
    terms.rival = type->direct;
    terms.lamina = type->ours;
    terms.problem = &p;

    char shape[32];
    char batch[32] = "";
    snprintf(shape, sizeof shape, p.m == p.n && p.n == p.k ? "%d" : "%dx%dx%d", p.m, p.n, p.k);
    if (p.batch)
        snprintf(batch, sizeof batch, ", batch of %d", p.batch);
    run_race("gemm, alone and in short batches", terms, "%cgemm %s%s%s%s%s", p.letter, shape,
             p.ops ? " " : "", p.ops ? p.ops : "", p.by_table ? ", table" : "", batch);
    free_arrays();
}

/* More shapes than Lamina keeps plans for. */
static void each_depth(product p, contender multiply)
{
    for (const int least = p.k - DEPTHS; p.k > least; p.k--)
        multiply(&p);
}

static void direct_depths(void *problem)
{
    each_depth(*(product *)problem, direct_d);
}

static void our_depths(void *problem)
{
    each_depth(*(product *)problem, our_d);
}

static void race_depths(void)
{
    enum { SIDE = 32, DEEPEST = DEPTHS + 200, MOST = SIDE * DEEPEST, SIZE = SIDE * SIDE };
    product p = {'d',
                 SIDE,
                 SIDE,
                 DEEPEST,
                 .A = random_array(LAM_R_64F, MOST),
                 .B = random_array(LAM_R_64F, MOST),
                 .C = random_array(LAM_R_64F, SIZE)};
    run_race("gemm, alone and in short batches",
             (race){direct_depths, our_depths, &p, .outputs = {{p.C, LAM_R_64F, SIZE}}},
             "dgemm, %d shapes in turn", DEPTHS);
    free_arrays();
}

#define EACH_PRODUCT(p, list)                                                                      \
    for (const product *p = list; p < (list) + sizeof(list) / sizeof *(list); p++)

void race_gemm(void)
{
    static const product others[] = {
        {'s', 32, 32, .k = 32},           {'s', 128, 128, .k = 128},
        {'s', 256, 256, .k = 256},        {'s', 512, 512, .k = 512},
        {'d', 64, 64, .k = 64},           {'d', 128, 128, .k = 128},
        {'d', 256, 256, .k = 256},        {'d', 1024, 1024, .k = 1024},
        {'z', 64, 64, .k = 64},           {'z', 128, 128, .k = 128},
        {'h', 128, 128, .k = 128},        {'h', 1024, 1024, .k = 1024},
        {'d', 4000, 8, .k = 40},          {'s', 16, 16, .k = 5000},
        {'d', 128, 1, .k = 128},          {'s', 256, 256, .k = 128, .ops = "TT"},
        {'s', 2, 2, 2, .batch = 2000},    {'d', 8, 8, 8, .batch = 10},
        {'s', 16, 16, 16, .batch = 1000}, {'d', 32, 32, 32, .batch = 20},
        {'d', 64, 64, 64, .batch = 100},  {'s', 64, 64, 64, .batch = 100, .by_table = true},
        {'h', 64, 64, 64, .batch = 300},  {'h', 64, 64, 64, .batch = 300, .by_table = true},
    };
    EACH_PRODUCT (p, others)
        race_product(*p, (race){0});
    race_depths();
    for (const char *letter = "sdh"; *letter; letter++)
        race_product((product){*letter, 8192, 8192, .k = 8192}, (race){.is_close = true});
}
