/* Seeded generators. Each gives triplets, which Lamina tidies. */
#include "families.h"

#include "matrix_market.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 16 }; /* each family, small and then large */

typedef struct triplets {
    int side;
    size_t count, room;
    int32_t *rows, *cols;
    uint64_t random;
} triplets;

static void *resized(void *block, size_t bytes)
{
    void *grown = realloc(block, bytes + 1);
    require(grown, "out of host memory");
    return grown;
}

/* SplitMix64. */
static uint32_t below(triplets *T, uint32_t bound)
{
    uint64_t z = T->random += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((z >> 32) * bound >> 32);
}

static void add(triplets *T, int64_t row, int64_t col)
{
    if (col < 0 || col >= T->side)
        return;
    if (T->count == T->room) {
        T->room = 2 * T->room + 1024;
        T->rows = resized(T->rows, T->room * sizeof *T->rows);
        T->cols = resized(T->cols, T->room * sizeof *T->cols);
    }
    T->rows[T->count] = (int32_t)row;
    T->cols[T->count++] = (int32_t)col;
}

/* A cube of nodes. A node has its six faces for neighbours, and each other with that chance in 100.
 */
static void grid(triplets *T, double nodes, int unknowns, uint32_t chance)
{
    const int side = (int)cbrt(nodes);
    T->side = side * side * side * unknowns;
    for (int node = 0; node < side * side * side; node++) {
        for (int way = 0; way < 27; way++) {
            const int step[] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
            if (abs(step[0]) + abs(step[1]) + abs(step[2]) > 1 &&
                (!chance || below(T, 100) >= chance))
                continue;
            const int x = node % side + step[0];
            const int y = node / side % side + step[1];
            const int z = node / side / side + step[2];
            const bool is_inside = x >= 0 && y >= 0 && z >= 0 && x < side && y < side && z < side;
            for (int i = 0; is_inside && i < unknowns * unknowns; i++)
                add(T, node * unknowns + i / unknowns,
                    (x + side * (y + side * z)) * unknowns + i % unknowns);
        }
    }
}

/* Rows of random lengths, whose columns lie at most `reach` from the diagonal. */
static void scattered(triplets *T, double rows, int least, int most, int reach)
{
    T->side = (int)rows;
    for (int row = 0; row < T->side; row++)
        for (int k = least + (int)below(T, most - least + 1); k > 0; k--)
            add(T, row, reach ? row - reach + (int64_t)below(T, 2 * reach) : below(T, T->side));
}

static void stencils(triplets *T, double nnz)
{
    grid(T, nnz / 7, 1, 0);
}

static void meshes(triplets *T, double nnz)
{
    grid(T, nnz / 135, 3, 40);
}

static void bands(triplets *T, double nnz)
{
    scattered(T, nnz / 23, 3, 42, (int)(2 * sqrt(nnz / 23)));
}

/* With Graph500's chances of 57, 19, 19 and 5 in 100. */
static void graphs(triplets *T, double nnz)
{
    const int scale = (int)log2(nnz / 12);
    T->side = 1 << scale;
    for (int64_t edge = 0; edge < (int64_t)nnz; edge++) {
        int64_t row = 0;
        int64_t col = 0;
        for (int bit = 0; bit < scale; bit++) {
            const uint32_t quadrant = below(T, 100);
            row = 2 * row + (quadrant >= 76);
            col = 2 * col + (quadrant >= 57) - (quadrant >= 76) + (quadrant >= 95);
        }
        add(T, row, col);
    }
}

static void long_rows(triplets *T, double nnz)
{
    enum { LONG_ROWS = 12 };
    scattered(T, nnz / 12, 5, 7, 500);
    for (int i = 0; i < LONG_ROWS; i++)
        for (int row = (int)below(T, T->side), col = 0; col < T->side; col += 1 + (int)below(T, 4))
            add(T, row, col);
}

static void short_rows(triplets *T, double nnz)
{
    scattered(T, nnz / 5, 0, 3, 0);
}

static void pruned(triplets *T, double nnz)
{
    T->side = (int)sqrt(nnz * 10);
    for (int row = 0; row < T->side; row++)
        for (int col = (int)below(T, 10); col < T->side; col += 1 + (int)below(T, 19))
            add(T, row, col);
}

static void chains(triplets *T, double nnz)
{
    T->side = (int)(nnz / 6);
    for (int row = 0; row < T->side; row++) {
        add(T, row, row - 1);
        add(T, row, row + 1);
    }
}

/* The sample takes over the columns and the values. */
static sample tidied(triplets T, int width, const double *values)
{
    lam_spmat *A = NULL;
    int64_t count = 0;
    LAMINA(lam_create_spmat(here.ctx, &A));
    LAMINA(lam_spmat_from_coo(here.ctx, T.side, width, T.count, values, T.rows, T.cols, LAM_R_32I,
                              LAM_BASE_ZERO, A));
    LAMINA(lam_spmat_shape(here.ctx, A, NULL, NULL, &count));
    sample S = {"",
                T.side,
                width,
                (int)count,
                resized(NULL, (T.side + 1UL) * sizeof(int32_t)),
                T.cols,
                .values = (double *)values};
    LAMINA(lam_spmat_to_csr(here.ctx, A, S.values, S.offsets, S.columns, LAM_R_32I, LAM_BASE_ZERO));
    LAMINA(lam_destroy_spmat(here.ctx, A));
    free(T.rows);
    return S;
}

static sample generated_sample(int number, double most_entries)
{
    static const struct {
        const char *name;
        void (*generate)(triplets *T, double nnz);
        bool is_deep; /* too deep to time its solves when it is large */
    } families[SAMPLES / 2] = {
        {"stencil", stencils, false},   {"mesh", meshes, false},
        {"band", bands, false},         {"R-MAT", graphs, false},
        {"long rows", long_rows, true}, {"short rows", short_rows, false},
        {"pruned", pruned, false},      {"chain", chains, true},
    };
    const bool is_large = number % 2;
    triplets T = {.random = (uint64_t)here.seed * SAMPLES + (uint64_t)number};
    families[number / 2].generate(&T, (is_large ? most_entries : most_entries / 200) *
                                          (0.7 + below(&T, 70) / 100.0));
    for (int row = 0; row < T.side; row++)
        add(&T, row, row);
    sample S = tidied(T, T.side,
                      memset(resized(NULL, T.count * sizeof(double)), 0, T.count * sizeof(double)));
    for (int row = 0; row < S.rows; row++) {
        const double scale = 1e-3 / (S.offsets[row + 1] - S.offsets[row]);
        for (int entry = S.offsets[row]; entry < S.offsets[row + 1]; entry++)
            S.values[entry] = S.columns[entry] == row ? 1 : scale * (below(&T, 2000) - 999.5);
    }
    snprintf(S.name, sizeof S.name, "%s, %s", families[number / 2].name,
             is_large ? "large" : "small");
    S.is_solvable = !(is_large && families[number / 2].is_deep);
    return S;
}

/* A complex matrix gives its real parts. */
static sample sample_from(const char *path)
{
    sparse_matrix M;
    require(read_triplets(path, &M), "the matrix was not read");
    double *values = resized(NULL, M.count * sizeof *values);
    for (int entry = 0; entry < M.count; entry++)
        values[entry] = creal(M.values[entry]);
    sample S = tidied((triplets){M.rows, (size_t)M.count, .rows = M.entry_rows, M.columns}, M.cols,
                      values);
    S.is_solvable = M.rows == M.cols;
    for (int row = 0; row < S.rows; row++) {
        double excess = 0;
        for (int entry = S.offsets[row]; entry < S.offsets[row + 1]; entry++)
            excess += fabs(S.values[entry]) * (S.columns[entry] == row ? 1.001 : -1);
        S.is_solvable &= excess > 0;
    }
    snprintf(S.name, sizeof S.name, "%s", basename(path));
    M.entry_rows = M.columns = NULL;
    free_matrix(&M);
    return S;
}

operand as_blocks(const operand *A, int size)
{
    operand B = *A;
    B.rows = 1;
    while (B.rows < A->rows && (int64_t)A->of->offsets[B.rows] * size * size < 2L * A->count)
        B.rows++;
    B.count = A->of->offsets[B.rows];
    B.values = random_array(A->type, (size_t)B.count * size * size);
    return B;
}

void enter(const char *family, race race, lam_datatype type, const char *matrix, int k)
{
    race.is_quick = true;
    race.tolerance = type == LAM_R_64F ? 1e-11 : type == LAM_R_32F ? 1e-4 : 5e-3;
    run_race(family, race, k ? "%c %s, %d" : "%c %s", letter_of(type), matrix, k);
}

/* Each part gets a new matrix, without what the others prepared. */
static void sweep_sample(const char *parts, const sweep *sweeps, sample S)
{
    static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_R_16F};
    for (int i = 0; i < 3; i++) {
        operand A = {&S, types[i], S.rows, S.cols, .count = S.count};
        for (const sweep *each = sweeps; each->name; each++) {
            if (!is_wanted(parts, each->name) || (A.type == LAM_R_16F && !each->takes_half))
                continue;
            if (!A.values) {
                A.values = converted(A.type, S.values, S.count);
                A.offsets = uploaded(S.offsets, (S.rows + 1UL) * sizeof *S.offsets);
                A.columns = uploaded(S.columns, S.count * sizeof *S.columns);
            }
            const int mark = array_mark();
            LAMINA(lam_create_spmat(here.ctx, &A.own));
            IN_SDH(A.type, spmat_from_csr, A.rows, A.cols, A.count, A.values, A.offsets, A.columns,
                   LAM_R_32I, LAM_BASE_ZERO, A.own);
            each->run(&A);
            LAMINA(lam_destroy_spmat(here.ctx, A.own));
            free_arrays_from(mark);
        }
        free_arrays();
    }
    free(S.offsets);
    free(S.columns);
    free(S.values);
}

void sweep_matrices(const char *parts, const sweep *sweeps, char *const *files, double most_entries)
{
    bool is_any_wanted = false;
    for (const sweep *each = sweeps; each->name; each++)
        is_any_wanted |= is_wanted(parts, each->name);
    for (char *const *file = files; is_any_wanted && *file; file++)
        sweep_sample(parts, sweeps, sample_from(*file));
    for (int number = 0; is_any_wanted && !*files && number < SAMPLES; number++)
        sweep_sample(parts, sweeps, generated_sample(number, most_entries));
}
