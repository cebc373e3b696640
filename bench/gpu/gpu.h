/* What the races against cuBLAS and cuSPARSE share. */
#ifndef BENCH_GPU_H
#define BENCH_GPU_H

#include "race.h"

#include <cublas_v2.h>
#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>

#define NVIDIA(call) require((int)(call) == 0, #call)

extern cublasHandle_t cublas;
extern cusparseHandle_t cusparse;
extern const double one, zero;

typedef struct matrix {
    char name[32];
    int rows, count; /* it is square */
    double *values;
    int32_t *offsets, *columns;
} matrix;

#define ARRAYS(M) (M).values, (M).offsets, (M).columns
#define PATTERN(M) (M).offsets, (M).columns

/* Of 5 points on a square, or of 7 or 27 on a cube. The diagonal dominates. */
matrix stencil(int points, int side);
/* Row lengths from a Pareto distribution, and columns at random. */
matrix power_law(int rows);
matrix room_for(int rows, int count);
cusparseSpMatDescr_t described(matrix M);
cusparseDnVecDescr_t described_vector(int length, double *values);

/* Evenly in its logarithm, and rounded up. */
int drawn_size(double least, double most, int multiple);

void race_gemm(void);
void race_sparse_vectors(void);
void race_hybmv(void);
void race_gtsv(void);
void race_structure(void);
void race_fused(void);
void sweep_dense(const char *parts);
void sweep_sparse(const char *parts, char *const *files);

#endif
