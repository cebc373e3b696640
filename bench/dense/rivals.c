/* The vendor's calls for routines that it has only with tables of pointers, or with work space. */
#include "dense/routines.h"
#include "gpu/gpu.h"

#include <lamina/raw.h>
#include <string.h>

static void *cusolver(void)
{
    static void *handle;
    if (!handle)
        NVIDIA(lam_raw_cusolverDnCreate(&handle));
    return handle;
}

#define CALL(library, handle, real, complex, ...)                                                  \
    NVIDIA(p->type == LAM_R_32F   ? lam_raw_##library##S##real(handle, __VA_ARGS__)                \
           : p->type == LAM_R_64F ? lam_raw_##library##D##real(handle, __VA_ARGS__)                \
           : p->type == LAM_C_32F ? lam_raw_##library##C##complex(handle, __VA_ARGS__)             \
                                  : lam_raw_##library##Z##complex(handle, __VA_ARGS__))
#define CUBLAS(name, ...) CALL(cublas, cublas, name, name, __VA_ARGS__)
#define CUSOLVER(...) CALL(cusolverDn, cusolver(), __VA_ARGS__)

/* The size of the work space is asked once. */
#define SIZED(real, complex, ...)                                                                  \
    if (!p->work)                                                                                  \
        CUSOLVER(real##_bufferSize, complex##_bufferSize, __VA_ARGS__, &p->work);
#define WITH_WORK(real, complex, ...)                                                              \
    SIZED(real, complex, __VA_ARGS__)                                                              \
    CUSOLVER(real, complex, __VA_ARGS__, WORK, p->work, INFO)

#define I(name) (int)named(p, #name)->integer
#define AT(name) named(p, #name)->pointer
#define MATRIX(name) AT(name), (int)named(p, #name)->ld
#define TABLE(name) named(p, #name)->table, (int)named(p, #name)->ld
#define BATCH (int)p->batch
#define INFO spare_memory()
#define WORK (void *)((char *)spare_memory() + 256)

#define RIVAL(name, ...)                                                                           \
    static void name(void *given)                                                                  \
    {                                                                                              \
        problem *p = given;                                                                        \
        __VA_ARGS__;                                                                               \
    }

static const void *unit_of(const problem *p)
{
    static const _Alignas(16) float in_single[2] = {1};
    static const _Alignas(16) double in_double[2] = {1};
    return p->type == LAM_R_32F || p->type == LAM_C_32F ? (const void *)in_single : in_double;
}

static void solve_cholesky(problem *p)
{
    for (int turn = 0; turn < 2; turn++)
        CUBLAS(trsmBatched, LAM_SIDE_LEFT, I(uplo),
               turn == (I(uplo) == LAM_FILL_LOWER) ? LAM_OP_C : LAM_OP_N, LAM_DIAG_NON_UNIT, I(n),
               I(nrhs), unit_of(p), TABLE(A), TABLE(B), BATCH);
}

#define FACTOR_LU(pivots) CUBLAS(getrfBatched, I(n), TABLE(A), pivots, AT(info), BATCH)
#define SOLVE_LU(op, pivots)                                                                       \
    CUBLAS(getrsBatched, op, I(n), I(nrhs), TABLE(A), pivots, TABLE(B), &(int){0}, BATCH)
#define FACTOR_CHOLESKY                                                                            \
    CUSOLVER(potrfBatched, potrfBatched, I(uplo), I(n), TABLE(A), AT(info), BATCH)

RIVAL(getrf_strided_batched, FACTOR_LU(AT(pivots)))
RIVAL(getrs_strided_batched, SOLVE_LU(I(op), AT(pivots)))
RIVAL(gesv_strided_batched, FACTOR_LU(WORK); SOLVE_LU(LAM_OP_N, WORK))
RIVAL(potrf_strided_batched, FACTOR_CHOLESKY)
RIVAL(potrs_strided_batched, solve_cholesky(p))
RIVAL(posv_strided_batched, FACTOR_CHOLESKY; solve_cholesky(p))
RIVAL(matinv_strided_batched, CUBLAS(matinvBatched, I(n), TABLE(A), TABLE(Ainv), AT(info), BATCH))
RIVAL(trsm_strided_batched, CUBLAS(trsmBatched, I(side), I(uplo), I(trans), I(diag), I(m), I(n),
                                   AT(alpha), TABLE(A), TABLE(B), BATCH))

RIVAL(getrf, SIZED(getrf, getrf, I(m), I(n), MATRIX(A))
                 CUSOLVER(getrf, getrf, I(m), I(n), MATRIX(A), WORK, AT(pivots), INFO))
RIVAL(getrs, CUSOLVER(getrs, getrs, I(op), I(n), I(nrhs), MATRIX(A), AT(pivots), MATRIX(B), INFO))
RIVAL(potrf, WITH_WORK(potrf, potrf, I(uplo), I(n), MATRIX(A)))
RIVAL(potrs, CUSOLVER(potrs, potrs, I(uplo), I(n), I(nrhs), MATRIX(A), MATRIX(B), INFO))
RIVAL(geqrf, SIZED(geqrf, geqrf, I(m), I(n), MATRIX(A))
                 CUSOLVER(geqrf, geqrf, I(m), I(n), MATRIX(A), AT(tau), WORK, p->work, INFO))
RIVAL(orgqr, WITH_WORK(orgqr, ungqr, I(m), I(n), I(k), MATRIX(A), AT(tau)))
RIVAL(ormqr, WITH_WORK(ormqr, unmqr, I(side),
                       I(op) == LAM_OP_N                              ? LAM_OP_N
                       : p->type == LAM_R_32F || p->type == LAM_R_64F ? LAM_OP_T
                                                                      : LAM_OP_C,
                       I(m), I(n), I(k), MATRIX(A), AT(tau), MATRIX(C)))
RIVAL(syevd, WITH_WORK(syevd, heevd, I(job), I(uplo), I(n), MATRIX(A), AT(w)))
RIVAL(sygvd, WITH_WORK(sygvd, hegvd, 1, I(job), I(uplo), I(n), MATRIX(A), MATRIX(B), AT(w)))
RIVAL(gesvd, const signed char job = I(job) ? 'S' : 'N';
      SIZED(gesvd, gesvd, I(m), I(n)) CUSOLVER(gesvd, gesvd, job, job, I(m), I(n), MATRIX(A), AT(s),
                                               MATRIX(U), MATRIX(VT), WORK, p->work, NULL, INFO))

#define SAME(name) {#name, name, true}

/* The vendor's rank-k updates take a hundred times as long over a tall matrix as its gemm does. */
static void update_by_gemm(void *given)
{
    problem *p = given;
    const bool is_plain = I(trans) == LAM_OP_N;
    const argument *B = named(p, named(p, "B") ? "B" : "A");
    for (int term = 0; term < (strstr(p->routine->entry, "2k") ? 2 : 1); term++)
        CUBLAS(gemm, I(trans), is_plain ? LAM_OP_T : LAM_OP_N, I(n), I(n), I(k), unit_of(p),
               MATRIX(A), B->pointer, (int)B->ld, (const void *)&(lam_cdouble){0}, MATRIX(C));
}

const rival *rival_for(problem *p)
{
    enum { TALL = 100000 };
    static const rival by_gemm = {"", update_by_gemm, false};
    const routine *r = p->routine;
    if (is_wanted("syrk,herk,syrkx,herkx,syr2k,her2k", r->entry) && I(k) > TALL)
        return &by_gemm;
    static const rival rivals[] = {
        SAME(getrf_strided_batched),
        SAME(getrs_strided_batched),
        SAME(potrs_strided_batched),
        SAME(matinv_strided_batched),
        SAME(trsm_strided_batched),
        SAME(getrf),
        SAME(getrs),
        SAME(potrs),
        SAME(geqrf),
        SAME(orgqr),
        SAME(ormqr),
        {"ungqr", orgqr, true},
        {"unmqr", ormqr, true},
        {"gemm_fused", NULL, false}, /* gpu/fused.c races it against the plain product */
        /* These overwrite A or its other triangle, or choose signs. */
        {"gesv_strided_batched", gesv_strided_batched, false},
        {"potrf_strided_batched", potrf_strided_batched, false},
        {"posv_strided_batched", posv_strided_batched, false},
        {"potrf", potrf, false},
        {"syevd", syevd, false},
        {"heevd", syevd, false},
        {"sygvd", sygvd, false},
        {"hegvd", sygvd, false},
        {"gesvd", gesvd, false},
    };
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        if (strcmp(rivals[i].entry, r->entry) == 0)
            return &rivals[i];
    return NULL;
}
