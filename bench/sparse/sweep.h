/* Every sparse work on every family of matrices, against cuSPARSE at its best. */
#ifndef BENCH_SWEEP_H
#define BENCH_SWEEP_H

#include "families.h"
#include "gpu/gpu.h"

cusparseSpMatDescr_t vendor_matrix(const operand *A, void *values);
cusparseDnVecDescr_t vendor_vector(lam_datatype type, int length, void *values);
cusparseDnMatDescr_t vendor_dense(lam_datatype type, int rows, int cols, bool by_rows,
                                  void *values);

/* For cuSPARSE's calls, which compute half in single precision. */
#define COMPUTE(type) ((type) == LAM_R_64F ? CUDA_R_64F : CUDA_R_32F)
#define ONE(type) ((type) == LAM_R_64F ? (const void *)&one : &(const float){1})
#define ZERO(type) ((const void *)&zero)

#define THEIRS_IN_SD(type, name, ...)                                                              \
    NVIDIA((type) == LAM_R_64F ? cusparseD##name(cusparse, __VA_ARGS__)                            \
                               : cusparseS##name(cusparse, __VA_ARGS__))

void sweep_spmv(const operand *A);
void sweep_spmm(const operand *A);
void sweep_sddmm(const operand *A);
void sweep_sptrsv(const operand *A);
void sweep_ilu0(const operand *A);
void sweep_spgemm(const operand *A);
void sweep_building(const operand *A);
void sweep_bsrmv(const operand *A);
void sweep_gtsv(long seed);

#endif
