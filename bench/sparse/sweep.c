#include "sparse/sweep.h"

cusparseSpMatDescr_t vendor_matrix(const operand *A, void *values)
{
    cusparseSpMatDescr_t made = NULL;
    NVIDIA(cusparseCreateCsr(&made, A->rows, A->cols, A->count, A->offsets, A->columns, values,
                             CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                             (cudaDataType)A->type));
    return made;
}

cusparseDnVecDescr_t vendor_vector(lam_datatype type, int length, void *values)
{
    cusparseDnVecDescr_t made = NULL;
    NVIDIA(cusparseCreateDnVec(&made, length, values, (cudaDataType)type));
    return made;
}

cusparseDnMatDescr_t vendor_dense(lam_datatype type, int rows, int cols, bool by_rows, void *values)
{
    cusparseDnMatDescr_t made = NULL;
    NVIDIA(cusparseCreateDnMat(&made, rows, cols, by_rows ? cols : rows, values, (cudaDataType)type,
                               by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
    return made;
}

void sweep_sparse(const char *parts, char *const *files)
{
    static const sweep sweeps[] = {
        {"spmv", .run = sweep_spmv},
        {"spmm", sweep_spmm, true},
        {"sddmm", .run = sweep_sddmm},
        {"sptrsv", .run = sweep_sptrsv},
        {"ilu0", .run = sweep_ilu0},
        {"spgemm", .run = sweep_spgemm},
        {"building", .run = sweep_building},
        {"bsrmv", .run = sweep_bsrmv},
        {0},
    };
    sweep_matrices(parts, sweeps, files, 2e7);
    if (!*files && is_wanted(parts, "gtsv"))
        sweep_gtsv(here.seed);
}
