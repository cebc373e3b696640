#include "gpu/gpu.h"

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdlib.h>

cublasHandle_t cublas;
cusparseHandle_t cusparse;
const double one = 1, zero = 0;

int drawn_size(double least, double most, int multiple)
{
    return (int)ceil(least * pow(most / least, drand48()) / multiple) * multiple;
}

static void race_elementwise(void)
{
    race_against_copy(1 << 27);
}

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {
    {"products", race_gemm},       {"elementwise", race_elementwise},
    {"fused", race_fused},         {"vectors", race_sparse_vectors},
    {"hyb", race_hybmv},           {"pivoting", race_gtsv},
    {"structure", race_structure},
};

static void copy(void *to, const void *from, size_t bytes)
{
    NVIDIA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, 0));
}

void race_on_gpu(const char *parts, char *const *files)
{
    NVIDIA(cublasCreate(&cublas));
    NVIDIA(cublasSetMathMode(cublas, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
    NVIDIA(cusparseCreate(&cusparse));
    here.copy = copy;
    measure_copy_rate(1 << 30);
    begin_results(lam_describe(here.ctx));
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        if (is_wanted(parts, sections[i].name))
            sections[i].run();
    sweep_dense(is_wanted(parts, "dense") ? NULL : parts);
    sweep_sparse(is_wanted(parts, "sparse") ? NULL : parts, files);
    end_results();
    NVIDIA(cusparseDestroy(cusparse));
    NVIDIA(cublasDestroy(cublas));
}
