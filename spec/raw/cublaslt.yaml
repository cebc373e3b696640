# The part of cuBLASLt that Lamina itself calls.
library: cublasLt
functions:
  cublasLtMatmul:
    args: cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, const void *alpha,
      const void *A, cublasLtMatrixLayout_t Adesc, const void *B, cublasLtMatrixLayout_t Bdesc,
      const void *beta, const void *C, cublasLtMatrixLayout_t Cdesc, void *D,
      cublasLtMatrixLayout_t Ddesc, const cublasLtMatmulAlgo_t *algo, void *workspace, size_t bytes,
      cudaStream_t stream
  cublasLtMatmulAlgoGetHeuristic:
    args: cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, cublasLtMatrixLayout_t Adesc,
      cublasLtMatrixLayout_t Bdesc, cublasLtMatrixLayout_t Cdesc, cublasLtMatrixLayout_t Ddesc,
      cublasLtMatmulPreference_t preference, int wanted, cublasLtMatmulHeuristicResult_t *results,
      int *found
  cublasLtMatmulDescCreate:
    args: cublasLtMatmulDesc_t *operation, cublasComputeType_t computeType, cudaDataType_t scaleType
  cublasLtMatmulDescDestroy: {args: cublasLtMatmulDesc_t operation}
  cublasLtMatmulDescSetAttribute:
    args: cublasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t attribute,
      const void *value, size_t bytes
  cublasLtMatmulPreferenceCreate: {args: cublasLtMatmulPreference_t *preference}
  cublasLtMatmulPreferenceDestroy: {args: cublasLtMatmulPreference_t preference}
  cublasLtMatmulPreferenceSetAttribute:
    args: cublasLtMatmulPreference_t preference, cublasLtMatmulPreferenceAttributes_t attribute,
      const void *value, size_t bytes
  cublasLtMatrixLayoutCreate:
    args: cublasLtMatrixLayout_t *layout, cudaDataType type, uint64_t rows, uint64_t cols, int64_t ld
  cublasLtMatrixLayoutDestroy: {args: cublasLtMatrixLayout_t layout}
  cublasLtMatrixLayoutSetAttribute:
    args: cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute,
      const void *value, size_t bytes
