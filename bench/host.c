/* The host against direct calls of OpenBLAS, and against a copy. bench/peers has the rest. */
#include "families.h"
#include "solvers.h"

void dgetrf_(const int *, const int *, double *, const int *, int *, int *);
void dpotrf_(const char *, const int *, double *, const int *, int *, size_t);
void dgeqrf_(const int *, const int *, double *, const int *, double *, double *, const int *,
             int *);
void dsyevd_(const char *, const char *, const int *, double *, const int *, double *, double *,
             const int *, int *, const int *, int *, size_t, size_t);
void dgesdd_(const char *, const int *, const int *, double *, const int *, double *, double *,
             const int *, double *, const int *, double *, const int *, int *, int *, size_t);

static void direct(const factoring *f)
{
    const int *n = &f->n;
    const int integers = 8 * f->n;
    int *info = f->integers;
    switch (f->solver) {
    case GETRF: dgetrf_(n, n, f->A, n, info + 1, info); break;
    case POTRF: dpotrf_("L", n, f->A, n, info, 1); break;
    case GEQRF: dgeqrf_(n, n, f->A, n, f->values, f->work, &f->length, info); break;
    case SYEVD:
        dsyevd_("V", "L", n, f->A, n, f->values, f->work, &f->length, info + 1, &integers, info, 1,
                1);
        break;
    default:
        dgesdd_("S", n, n, f->A, n, f->values, f->U, n, f->VT, n, f->work, &f->length, info + 1,
                info, 1);
    }
}

typedef struct product {
    const operand *A;
    void *x, *y, *from, *to;
    size_t bytes;
} product;

static void copy(void *problem)
{
    const product *p = problem;
    here.copy(p->to, p->from, p->bytes / 2);
}

static void by_spmat(void *problem)
{
    const product *p = problem;
    IN_SD(p->A->type, spmat_mv, LAM_OP_N, 1, p->A->own, p->x, 0, p->y);
}

static void by_arrays(void *problem)
{
    const product *p = problem;
    const operand *A = p->A;
    IN_SD(A->type, csrmv, LAM_OP_N, A->rows, A->cols, A->count, 1, NULL, A->values, A->offsets,
          A->columns, p->x, 0, p->y);
}

/* A small matrix stays in the cache, so memory does not bound it. */
static void sweep_spmv(const operand *A)
{
    if (A->count < 1 << 22)
        return;
    const size_t bytes = bytes_of(A->type, (size_t)A->count + A->rows + A->cols) +
                         bytes_of(LAM_R_32I, (size_t)A->count + A->rows);
    product p = {A,
                 random_array(A->type, A->cols),
                 random_array(A->type, A->rows),
                 random_array(LAM_R_32F, bytes / 8 + 1),
                 new_array(bytes / 2),
                 bytes};
    by_spmat(&p); /* the first use prepares */
    enter("spmat_mv, over a copy", (race){copy, by_spmat, &p, .bytes = (double)bytes}, A->type,
          A->of->name, 0);
    enter("csrmv, over a copy", (race){copy, by_arrays, &p, .bytes = (double)bytes}, A->type,
          A->of->name, 0);
}

void race_on_host(const char *parts)
{
    begin_on_host();
    if (is_wanted(parts, "lapack"))
        race_solvers(direct, 1500);
    if (is_wanted(parts, "memory")) {
        race_against_copy(1 << 26);
        sweep_matrices(NULL, (const sweep[]){{"spmv", .run = sweep_spmv}, {0}}, (char *[]){NULL},
                       3e7);
    }
    end_results();
}
