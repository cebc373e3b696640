# The libraries that Lamina loads at run time. docs/spec.md describes the keys.
cublas:
  title: cuBLAS
  header: cublas_v2.h
  status: cublasStatus_t
  handle: cublasHandle_t
  missing: CUBLAS_STATUS_NOT_SUPPORTED
  files: {13: libcublas.so.13, 12: libcublas.so.12}
  create: cublasCreate
  destroy: cublasDestroy
  set_stream: cublasSetStream
  set_pointer_mode: cublasSetPointerMode
  status_name: cublasGetStatusName
  statuses:
    CUBLAS_STATUS_ALLOC_FAILED: LAM_ERROR_OUT_OF_MEMORY
    CUBLAS_STATUS_ARCH_MISMATCH: LAM_ERROR_UNAVAILABLE
    CUBLAS_STATUS_NOT_SUPPORTED: LAM_ERROR_UNAVAILABLE
  types:
    cublasAtomicsMode_t: int
    cublasHandle_t: void *
    cublasMath_t: int
    cublasPointerMode_t: int
    cublasStatus_t: int
    cudaStream_t: void *
    libraryPropertyType: int
    cublasLogCallback: void *
    cublasEmulationStrategy_t: int
    cudaDataType_t: int
    cudaEmulationMantissaControl: int
    cudaEmulationSpecialValuesSupport: int
  constants:
    CUBLAS_STATUS_ALLOC_FAILED: 3
    CUBLAS_STATUS_ARCH_MISMATCH: 8
    CUBLAS_STATUS_NOT_SUPPORTED: 15
    CUBLAS_POINTER_MODE_HOST: 0
    CUBLAS_POINTER_MODE_DEVICE: 1
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION: 16
    CUBLAS_PEDANTIC_MATH: 2
    MAJOR_VERSION: 0
    MINOR_VERSION: 1
    PATCH_LEVEL: 2

cublasLt:
  title: cuBLASLt
  header: cublasLt.h
  files: {13: libcublasLt.so.13, 12: libcublasLt.so.12}
  status: cublasStatus_t
  types:
    cublasLtHandle_t: void *
    cublasLtMatmulAlgo_t: void
    cublasLtMatmulDescAttributes_t: int
    cublasLtMatmulDesc_t: void *
    cublasLtMatmulHeuristicResult_t: void
    cublasLtMatmulPreferenceAttributes_t: int
    cublasLtMatmulPreference_t: void *
    cublasLtMatrixLayoutAttribute_t: int
    cublasLtMatrixLayout_t: void *
    cublasStatus_t: int
    cudaDataType_t: int
    cudaStream_t: void *
    FILE: void
    cublasLtLoggerCallback_t: void *
    cublasLtMatmulAlgoCapAttributes_t: int
    cublasLtMatmulAlgoConfigAttributes_t: int
    cublasLtMatrixTransformDescAttributes_t: int
    cublasLtMatrixTransformDesc_t: void *
    libraryPropertyType: int
    cublasLtEmulationDescAttributes_t: int
    cublasLtEmulationDesc_t: void *
  constants:
    CUBLASLT_ALGO_CONFIG_CUSTOM_OPTION: 5
    CUBLASLT_ALGO_CONFIG_TILE_ID: 1
    CUBLASLT_BATCH_MODE_POINTER_ARRAY: 1
    CUBLASLT_EPILOGUE_BIAS: 4
    CUBLASLT_EPILOGUE_GELU: 32
    CUBLASLT_EPILOGUE_RELU: 2
    CUBLASLT_MATMUL_DESC_BIAS_POINTER: 8
    CUBLASLT_MATMUL_DESC_EPILOGUE: 7
    CUBLASLT_MATMUL_DESC_TRANSA: 3
    CUBLASLT_MATMUL_DESC_TRANSB: 4
    CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES: 1
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES: 5
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES: 6
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES: 7
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES: 8
    CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK: 3
    CUBLASLT_MATMUL_TILE_128x128: 20
    CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT: 5
    CUBLASLT_MATRIX_LAYOUT_BATCH_MODE: 8
    CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: 6
    CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE: 2
    CUBLAS_STATUS_NOT_SUPPORTED: 15
  missing: CUBLAS_STATUS_NOT_SUPPORTED

cusparse:
  title: cuSPARSE
  header: cusparse.h
  status: cusparseStatus_t
  handle: cusparseHandle_t
  missing: CUSPARSE_STATUS_NOT_SUPPORTED
  files: {13 12: libcusparse.so.12}
  prefer_loaded: yes  # the drop-in gets the program's handles
  create: cusparseCreate
  destroy: cusparseDestroy
  set_stream: cusparseSetStream
  status_name: cusparseGetErrorName
  statuses:
    CUSPARSE_STATUS_ALLOC_FAILED: LAM_ERROR_OUT_OF_MEMORY
    CUSPARSE_STATUS_ARCH_MISMATCH: LAM_ERROR_UNAVAILABLE
    CUSPARSE_STATUS_NOT_SUPPORTED: LAM_ERROR_UNAVAILABLE
    CUSPARSE_STATUS_ZERO_PIVOT: LAM_ERROR_ZERO_PIVOT
  sparse: yes
  enums: {op: cusparseOperation_t}
  types:
    cudaStream_t: void *
    cusparseCsr2CscAlg_t: int
    cusparseDiagType_t: int
    cusparseFillMode_t: int
    cusparseHandle_t: void *
    cusparseMatDescr_t: void *
    cusparseOperation_t: int
    cusparsePointerMode_t: int
    cusparseStatus_t: int
    FILE: void
    csru2csrInfo_t: void *
    cusparseColorInfo_t: void *
    cusparseConstDnMatDescr_t: const void *
    cusparseConstDnVecDescr_t: const void *
    cusparseConstSpMatDescr_t: const void *
    cusparseConstSpVecDescr_t: const void *
    cusparseDenseToSparseAlg_t: int
    cusparseDnMatDescr_t: void *
    cusparseDnVecDescr_t: void *
    cusparseFormat_t: int
    cusparseIndexType_t: int
    cusparseLoggerCallback_t: void *
    cusparseOrder_t: int
    cusparseSDDMMAlg_t: int
    cusparseSpGEMMAlg_t: int
    cusparseSpGEMMDescr_t: void *
    cusparseSpMMAlg_t: int
    cusparseSpMMOpAlg_t: int
    cusparseSpMMOpPlan_t: void *
    cusparseSpMVAlg_t: int
    cusparseSpMatAttribute_t: int
    cusparseSpMatDescr_t: void *
    cusparseSpSMAlg_t: int
    cusparseSpSMDescr_t: void *
    cusparseSpSVAlg_t: int
    cusparseSpSVDescr_t: void *
    cusparseSpSVUpdate_t: int
    cusparseSpVecDescr_t: void *
    cusparseSparseToDenseAlg_t: int
    libraryPropertyType: int
    pruneInfo_t: void *
    cusparseSpSMUpdate_t: int
    cusparseSpGEAMAlg_t: int
    cusparseSpGEAMDescr_t: void *
  constants:
    CUSPARSE_STATUS_NOT_INITIALIZED: 1
    CUSPARSE_STATUS_ALLOC_FAILED: 2
    CUSPARSE_STATUS_INVALID_VALUE: 3
    CUSPARSE_STATUS_ARCH_MISMATCH: 4
    CUSPARSE_STATUS_EXECUTION_FAILED: 6
    CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED: 8
    CUSPARSE_STATUS_ZERO_PIVOT: 9
    CUSPARSE_STATUS_NOT_SUPPORTED: 10
    CUSPARSE_CSR2CSC_ALG1: 1
    CUSPARSE_POINTER_MODE_DEVICE: 1
    CUSPARSE_FORMAT_COO: 3
    CUSPARSE_INDEX_16U: 1
    CUSPARSE_INDEX_32I: 2
    CUSPARSE_INDEX_64I: 3
    CUSPARSE_SDDMM_ALG_DEFAULT: 0
    CUSPARSE_SPMV_ALG_DEFAULT: 0
    # Lamina passes its own enums for these.
    CUSPARSE_OPERATION_TRANSPOSE: 1
    CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE: 2
    CUSPARSE_FILL_MODE_UPPER: 1
    CUSPARSE_DIAG_TYPE_UNIT: 1
  renamed:
    CUSPARSE_MV_ALG_DEFAULT: CUSPARSE_SPMV_ALG_DEFAULT
    CUSPARSE_COOMV_ALG: CUSPARSE_SPMV_COO_ALG1
    CUSPARSE_CSRMV_ALG1: CUSPARSE_SPMV_CSR_ALG1
    CUSPARSE_CSRMV_ALG2: CUSPARSE_SPMV_CSR_ALG2
    CUSPARSE_MM_ALG_DEFAULT: CUSPARSE_SPMM_ALG_DEFAULT
    CUSPARSE_COOMM_ALG1: CUSPARSE_SPMM_COO_ALG1
    CUSPARSE_COOMM_ALG2: CUSPARSE_SPMM_COO_ALG2
    CUSPARSE_COOMM_ALG3: CUSPARSE_SPMM_COO_ALG3
    CUSPARSE_CSRMM_ALG1: CUSPARSE_SPMM_CSR_ALG1
    CUSPARSE_CSR2CSC_ALG2: CUSPARSE_CSR2CSC_ALG1
  removed:
    CUSPARSE_FORMAT_COO_AOS: {type: cusparseFormat_t, value: 4}

driver:
  title: NVIDIA driver
  header: cuda.h
  files: libcuda.so.1
  status: CUresult
  types:
    CUcontext: void *
    CUdevice: int
    CUdevice_attribute: int
    CUdeviceptr: unsigned long long
    CUevent: void *
    CUfunction: void *
    CUfunction_attribute: int
    CUlaunchConfig: void
    CUmemPoolProps: void
    CUmemPool_attribute: int
    CUmemoryPool: void *
    CUmodule: void *
    CUpointer_attribute: int
    CUresult: int
    CUstream: void *
    CUstreamCaptureMode: int
    CUstreamCaptureStatus: int
    CUtensorMap: void
    CUtensorMapDataType: int
    CUtensorMapFloatOOBfill: int
    CUtensorMapInterleave: int
    CUtensorMapL2promotion: int
    CUtensorMapSwizzle: int
    cuuint32_t: uint32_t
    cuuint64_t: uint64_t
  constants:
    CUDA_ERROR_CONTEXT_IS_DESTROYED: 709
    CUDA_ERROR_OUT_OF_MEMORY: 2
    CUDA_ERROR_STREAM_CAPTURE_IMPLICIT: 906
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: 75
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: 76
    CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS: 89
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: 97
    CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED: 115
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: 16
    CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS: 88
    CU_EVENT_DISABLE_TIMING: 2
    CU_MEMORYTYPE_DEVICE: 2
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: 8
    CU_FUNC_ATTRIBUTE_PTX_VERSION: 5
    CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION: 6
    CU_MEMORYTYPE_HOST: 1
    CU_MEMPOOL_ATTR_RELEASE_THRESHOLD: 4
    CU_MEM_ALLOCATION_TYPE_PINNED: 1
    CU_MEM_LOCATION_TYPE_DEVICE: 1
    CU_POINTER_ATTRIBUTE_ACCESS_FLAGS: 16
    CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ: 1
    CU_POINTER_ATTRIBUTE_CONTEXT: 1
    CU_POINTER_ATTRIBUTE_DEVICE_POINTER: 3
    CU_POINTER_ATTRIBUTE_HOST_POINTER: 4
    CU_POINTER_ATTRIBUTE_IS_MANAGED: 8
    CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR: 19
    CU_POINTER_ATTRIBUTE_MAPPING_SIZE: 18
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE: 2
    CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: 17
    CU_POINTER_ATTRIBUTE_RANGE_SIZE: 12
    CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: 11
    CU_STREAM_CAPTURE_MODE_RELAXED: 2
    CU_TENSOR_MAP_DATA_TYPE_UINT16: 1
    CU_TENSOR_MAP_DATA_TYPE_UINT64: 4
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE: 0
    CU_TENSOR_MAP_INTERLEAVE_NONE: 0
    CU_TENSOR_MAP_L2_PROMOTION_L2_128B: 2
    CU_TENSOR_MAP_SWIZZLE_128B: 3
    CU_STREAM_CAPTURE_STATUS_NONE: 0
    CU_STREAM_NON_BLOCKING: 1

cusolverDn:
  title: cuSOLVER
  header: cusolverDn.h
  files: {12: libcusolver.so.11, 13: libcusolver.so.12}
  status: cusolverStatus_t
  handle: cusolverDnHandle_t
  statuses:
    CUSOLVER_STATUS_ALLOC_FAILED: LAM_ERROR_OUT_OF_MEMORY
    CUSOLVER_STATUS_ARCH_MISMATCH: LAM_ERROR_UNAVAILABLE
    CUSOLVER_STATUS_NOT_SUPPORTED: LAM_ERROR_UNAVAILABLE
  types:
    cusolverStatus_t: int
    cusolverDnHandle_t: void *
    cudaStream_t: void *
    cusolverAlgMode_t: int
    cusolverDnFunction_t: int
    cusolverDnIRSInfos_t: void *
    cusolverDnIRSParams_t: void *
    cusolverDnParams_t: void *
    cusolverEigMode_t: int
    cusolverEigRange_t: int
    cusolverEigType_t: int
    cusolverIRSRefinement_t: int
    cusolverPrecType_t: int
    cusolver_int_t: int
    gesvdjInfo_t: void *
    syevjInfo_t: void *
    cusolverDeterministicMode_t: int
    cusolverDirectMode_t: int
    cusolverStorevMode_t: int
    cudaEmulationStrategy_t: int
    cusolverMathMode_t: int
    cudaEmulationMantissaControl_t: int
    cudaEmulationSpecialValuesSupport_t: int
    cusolverEigComp_t: int
  constants:
    CUSOLVER_STATUS_NOT_SUPPORTED: 9
    CUSOLVER_STATUS_ALLOC_FAILED: 2
    CUSOLVER_STATUS_ARCH_MISMATCH: 4
    CUSOLVER_EIG_TYPE_1: 1
    CUSOLVER_EIG_MODE_VECTOR: 1  # Lamina passes its own enum
  missing: CUSOLVER_STATUS_NOT_SUPPORTED

cublasXt:
  title: cuBLASXt
  header: cublasXt.h
  files: {12: libcublas.so.12, 13: libcublas.so.13}
  status: cublasStatus_t
  handle: cublasXtHandle_t
  statuses:
    CUBLAS_STATUS_ALLOC_FAILED: LAM_ERROR_OUT_OF_MEMORY
    CUBLAS_STATUS_ARCH_MISMATCH: LAM_ERROR_UNAVAILABLE
    CUBLAS_STATUS_NOT_SUPPORTED: LAM_ERROR_UNAVAILABLE
  types:
    cublasStatus_t: int
    cublasXtHandle_t: void *
    cublasXtBlasOp_t: int
    cublasXtOpType_t: int
    cublasXtPinnedMemMode_t: int
  constants:
    CUBLAS_STATUS_NOT_SUPPORTED: 15
    CUBLAS_STATUS_ALLOC_FAILED: 3
    CUBLAS_STATUS_ARCH_MISMATCH: 8
  missing: CUBLAS_STATUS_NOT_SUPPORTED
