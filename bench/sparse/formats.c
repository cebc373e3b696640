/* BSR, and batches of tridiagonal systems. */
#include "sparse/sweep.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct blocked {
    operand A;
    int size;
    lam_direction direction;
    void *x, *y;
    cusparseMatDescr_t general;
} blocked;

static void direct_bsrmv(void *problem)
{
    const blocked *b = problem;
    const operand A = b->A;
    THEIRS_IN_SD(A.type, bsrmv, (cusparseDirection_t)b->direction, CUSPARSE_OPERATION_NON_TRANSPOSE,
                 A.rows, A.cols, A.count, ONE(A.type), b->general, ARRAYS(A), b->size, b->x,
                 ZERO(A.type), b->y);
}

static void our_bsrmv(void *problem)
{
    const blocked *b = problem;
    const operand A = b->A;
    IN_SD(A.type, bsrmv, b->direction, LAM_OP_N, A.rows, A.cols, A.count, 1, NULL, ARRAYS(A),
          b->size, b->x, 0, b->y);
}

void sweep_bsrmv(const operand *A)
{
    static const int sizes[] = {2, 3, 5, 8};
    for (int i = A->type == LAM_R_32F; i < 4; i += 2) {
        const int mark = array_mark();
        blocked b = {as_blocks(A, sizes[i]), sizes[i],
                     .direction = i / 2 ? LAM_DIRECTION_COLUMN : LAM_DIRECTION_ROW};
        const int elements = b.size * b.size;
        b.x = random_array(A->type, (size_t)A->cols * b.size);
        b.y = random_array(A->type, (size_t)b.A.rows * b.size);
        NVIDIA(cusparseCreateMatDescr(&b.general));
        enter("bsrmv",
              (race){direct_bsrmv,
                     our_bsrmv,
                     &b,
                     {{b.y, A->type, (size_t)b.A.rows * b.size}},
                     .bytes = (double)bytes_of(A->type, (size_t)b.A.count * elements +
                                                            2UL * b.A.rows * b.size) +
                              4.0 * b.A.count},
              A->type, A->of->name, b.size);
        NVIDIA(cusparseDestroyMatDescr(b.general));
        free_arrays_from(mark);
    }
}

typedef struct batch {
    lam_datatype type;
    int m, count;
    void *below, *diagonal, *above, *b, *x, *buffer;
} batch;

#define SYSTEMS(t) (t)->m, (t)->below, (t)->diagonal, (t)->above, (t)->x, (t)->count, (t)->m

/* Until the check is over, each solve starts from the same right sides. */
static void restore(const batch *t)
{
    if (here.is_checking)
        NVIDIA(cudaMemcpyAsync(t->x, t->b, bytes_of(t->type, (size_t)t->m * t->count),
                               cudaMemcpyDeviceToDevice, 0));
}

static void direct_gtsv(void *problem)
{
    const batch *t = problem;
    restore(t);
    THEIRS_IN_SD(t->type, gtsv2StridedBatch, SYSTEMS(t), t->buffer);
}

static void our_gtsv(void *problem)
{
    const batch *t = problem;
    restore(t);
    IN_SD(t->type, gtsv_strided_batch, SYSTEMS(t));
}

/* Near the identity, so that solving again and again keeps x in range. */
static void race_batch(lam_datatype type, int m, int count)
{
    const size_t elements = (size_t)m * count;
    batch t = {type,
               m,
               count,
               random_array(type, elements),
               random_array(type, elements),
               random_array(type, elements),
               random_array(type, elements),
               .x = random_array(type, elements)};
    void *unit = converted(type, &one, 1);
    IN_SD(type, copy, elements, unit, 0, t.diagonal, 1);
    IN_SD(type, scal, elements, 0.125, t.below, 1);
    IN_SD(type, scal, elements, 0.125, t.above, 1);
    IN_SD(type, scal, count, 0, t.below, m);
    IN_SD(type, scal, count, 0, (void *)((char *)t.above + bytes_of(type, m - 1)), m);
    size_t bytes = 0;
    THEIRS_IN_SD(type, gtsv2StridedBatch_bufferSizeExt, SYSTEMS(&t), &bytes);
    t.buffer = new_array(bytes);
    char name[24];
    snprintf(name, sizeof name, "%d rows", m);
    enter("gtsv_strided_batch",
          (race){direct_gtsv,
                 our_gtsv,
                 &t,
                 {{t.x, type, elements}},
                 .bytes = (double)bytes_of(type, 5 * elements)},
          type, name, count);
    free_arrays();
}

void sweep_gtsv(long seed)
{
    srand48(seed);
    for (int rows = 12; rows < 10000; rows *= 4) {
        const int m = rows + (int)(lrand48() % rows) - rows / 2;
        for (int elements = 100000; elements <= 10000000; elements *= 100) {
            const int count = elements / m < 65535 ? elements / m : 65535;
            race_batch(LAM_R_32F, m, count);
            race_batch(LAM_R_64F, m, count);
        }
    }
}
