/* Conjugate gradients for Poisson's equation on a square, with the rows shared among MPI's ranks.
 * Each has a context of its own. Run it as `mpirun -n 3 mpi_cg`. */
#include "support.h"

#include <math.h>
#include <mpi.h>
#include <stdbool.h>

enum { SIDE = 100, ROWS = SIDE * SIDE, HALO = 2 * SIDE, MOST_ITERATIONS = 1000 };
static const double TOLERANCE = 1e-10;

/* A rank's rows: the columns that it owns, and those in the SIDE rows before and after its own. */
typedef struct part {
    lam_context *ctx;
    int64_t first, rows;
    int neighbours[2];
    lam_spmat *local, *remote;
    double *halo;
} part;

/* The ranks of a machine take its GPUs in turn. */
static lam_context *open_context(void)
{
    MPI_Comm machine;
    int rank = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank);
    MPI_Comm_free(&machine);
    lam_context *ctx = NULL;
    int64_t devices = 0;
    check(lam_device_count(&devices));
    check(devices ? lam_create_on(&ctx, rank % devices) : lam_create(&ctx, LAM_BACKEND_HOST));
    check(lam_set_threads(ctx, 1));
    return ctx;
}

static lam_spmat *assemble(const part *p, bool is_local)
{
    static const int steps[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int64_t *rows = host_zeros(5 * p->rows, sizeof *rows);
    int64_t *cols = host_zeros(5 * p->rows, sizeof *cols);
    double *values = host_zeros(5 * p->rows, sizeof *values);
    int64_t count = 0;
    for (int64_t row = 0; row < p->rows; row++) {
        for (int k = 0; k < 5; k++) {
            const int64_t x = (p->first + row) % SIDE + steps[k][0];
            const int64_t y = (p->first + row) / SIDE + steps[k][1];
            const int64_t col = y * SIDE + x - p->first;
            if (x < 0 || x >= SIDE || y < 0 || y >= SIDE || is_local != (col >= 0 && col < p->rows))
                continue;
            rows[count] = row;
            cols[count] = is_local ? col : SIDE + (col < 0 ? col : col - p->rows);
            values[count++] = k == 0 ? 4 : -1;
        }
    }
    lam_spmat *A = NULL;
    check(lam_create_spmat(p->ctx, &A));
    check(lam_spmat_from_coo(p->ctx, p->rows, is_local ? p->rows : HALO, count, values, rows, cols,
                             LAM_R_64I, LAM_BASE_ZERO, A));
    free(rows);
    free(cols);
    free(values);
    return A;
}

/* y = A x. The halo travels while the local columns are multiplied. */
static void multiply(const part *p, const double *x, double *y)
{
    double sent[2][SIDE];
    double received[2][SIDE] = {0};
    MPI_Request requests[4];
    for (int side = 0; side < 2; side++) {
        check(lam_download(p->ctx, sent[side], x + side * (p->rows - SIDE), sizeof sent[side]));
        MPI_Irecv(received[side], SIDE, MPI_DOUBLE, p->neighbours[side], 0, MPI_COMM_WORLD,
                  &requests[side]);
        MPI_Isend(sent[side], SIDE, MPI_DOUBLE, p->neighbours[side], 0, MPI_COMM_WORLD,
                  &requests[2 + side]);
    }
    check(lam_spmat_mv(p->ctx, LAM_OP_N, 1, p->local, x, 0, y));
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    check(lam_upload(p->ctx, p->halo, received, sizeof received));
    check(lam_spmat_mv(p->ctx, LAM_OP_N, 1, p->remote, p->halo, 1, y));
}

static double global_dot(const part *p, const double *x, const double *y)
{
    double sum = dot(p->ctx, p->rows, x, y);
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}

/* x starts at zero, and r at the right-hand side. Returns the number of iterations. */
static int solve(const part *p, double *x, double *r)
{
    lam_context *ctx = p->ctx;
    double *direction = zeros(ctx, p->rows);
    double *product = zeros(ctx, p->rows);
    double square = global_dot(p, r, r);
    const double goal = TOLERANCE * TOLERANCE * square;
    double beta = 0;
    int iterations = 0;
    for (; square > goal && iterations < MOST_ITERATIONS; iterations++) {
        check(lam_axpby(ctx, p->rows, 1, r, 1, beta, direction, 1));
        multiply(p, direction, product);
        const double alpha = square / global_dot(p, direction, product);
        check(lam_axpy(ctx, p->rows, alpha, direction, 1, x, 1));
        check(lam_axpy(ctx, p->rows, -alpha, product, 1, r, 1));
        const double before = square;
        square = global_dot(p, r, r);
        beta = square / before;
    }
    FREE_ALL(ctx, direction, product);
    return iterations;
}

int main(int count, char **arguments)
{
    int rank = 0;
    int ranks = 1;
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > SIDE) {
        fprintf(stderr, "there are %d ranks, but the grid has only %d lines\n", ranks, SIDE);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    const int64_t first = (int64_t)ROWS * rank / ranks;
    part p = {open_context(), first, (int64_t)ROWS * (rank + 1) / ranks - first,
              .neighbours = {rank > 0 ? rank - 1 : MPI_PROC_NULL,
                             rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL}};
    p.local = assemble(&p, true);
    p.remote = assemble(&p, false);
    p.halo = zeros(p.ctx, HALO);
    double *x = zeros(p.ctx, p.rows);
    double *b = zeros(p.ctx, p.rows);
    double *r = zeros(p.ctx, p.rows);
    check(lam_set(p.ctx, p.rows, 1, b, 1));
    check(lam_copy(p.ctx, p.rows, b, 1, r, 1));
    const int iterations = solve(&p, x, r);

    multiply(&p, x, r);
    check(lam_axpy(p.ctx, p.rows, -1, b, 1, r, 1));
    const double residual = sqrt(global_dot(&p, r, r) / ROWS);
    const double mean = global_dot(&p, x, b) / ROWS;
    if (rank == 0)
        printf("%s\n%d iterations, relative residual %.1e, mean of x %.8g\n", lam_describe(p.ctx),
               iterations, residual, mean);
    FREE_ALL(p.ctx, p.halo, x, b, r);
    lam_destroy_spmat(p.ctx, p.local);
    lam_destroy_spmat(p.ctx, p.remote);
    lam_destroy(p.ctx);
    MPI_Finalize();
    return residual < 10 * TOLERANCE ? EXIT_SUCCESS : EXIT_FAILURE;
}
