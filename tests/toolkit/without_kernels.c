/* What cuSPARSE does for a build without nvcc. The routines' own tests hold its results. */
#include "harness/paths.h"
#include "toolkit/runtime.h"

#include <lamina/raw.h>
#include <string.h>

static const lam_op N = LAM_OP_N;
static const lam_direction ROW = LAM_DIRECTION_ROW;
static const lam_solve_policy POLICY = LAM_SOLVE_POLICY_USE_LEVEL;
static const char *const HOST = "copies on the host";

/* False if this cuSPARSE no longer has what these tests expect of it. */
static bool drop_kernels(lam_context *ctx)
{
    hide_kernels(ctx);
    return lam_raw_address("cusparseScsrilu02");
}

#define TAKES(step, call) GOES_BY(has_them ? step : "", call)

TEST_ON_GPU(without_kernels_cusparse_converts_a_tidy_matrix)
{
    const bool has_them = drop_kernels(ctx);
    float *values = UPLOADED(ctx, float, 1, 2, 3);
    float *blocks = UPLOADED(ctx, float, 9, 9, 9, 9);
    int32_t *offsets = UPLOADED(ctx, int32_t, 0, 2, 3);
    int32_t *sorted = UPLOADED(ctx, int32_t, 0, 1, 1);
    int32_t *unsorted = UPLOADED(ctx, int32_t, 1, 0, 1);
    int32_t *block_offsets = UPLOADED(ctx, int32_t, 9, 9);
    int32_t *indices = UPLOADED(ctx, int32_t, 9, 9, 9);
    int64_t count = 0;
    TAKES("Xcsr2gebsrNnz",
          lam_xcsr2bsr_nnz(ctx, ROW, 2, 2, NULL, offsets, sorted, 2, NULL, block_offsets, &count));
    cr_assert_eq(count, 1);
#define TO_BLOCKS(columns)                                                                         \
    lam_csr2bsr(ctx, ROW, 2, 2, NULL, values, offsets, columns, 2, NULL, blocks, block_offsets,    \
                indices)
    TAKES("Scsr2gebsr", TO_BLOCKS(sorted));
    HOLDS(ctx, blocks, float, 1, 2, 0, 3);
    TAKES(HOST, TO_BLOCKS(unsorted));
    HOLDS(ctx, blocks, float, 2, 1, 0, 3);
    TAKES("Xcsr2coo", lam_xcsr2coo(ctx, offsets, 3, 2, indices, LAM_BASE_ZERO));
    HOLDS(ctx, indices, int32_t, 0, 0, 1);
    TAKES("Xcoo2csr", lam_xcoo2csr(ctx, sorted, 3, 2, offsets, LAM_BASE_ZERO));
    HOLDS(ctx, offsets, int32_t, 0, 1, 3);
    REFUSED(lam_xcoo2csr(ctx, unsorted, 3, 2, offsets, LAM_BASE_ZERO), "cooRowInd", "cooRowInd[1]");
    FREE_ALL(ctx, values, blocks, offsets, sorted, unsorted, block_offsets, indices);
}

TEST_ON_GPU(without_kernels_a_factorisation_and_a_block_solve_can_be_captured)
{
    const bool has_them = drop_kernels(ctx);
    float *values = UPLOADED(ctx, float, 2, 1, 4, 2);
    float *block = UPLOADED(ctx, float, 2, 0, 1, 4);
    float *x = UPLOADED(ctx, float, 2, 9, 0, 0);
    int32_t *offsets = UPLOADED(ctx, int32_t, 0, 2, 4);
    int32_t *columns = UPLOADED(ctx, int32_t, 0, 1, 0, 1);
    lam_csrilu02_info *factors = NULL;
    lam_bsrsv2_info *solves = NULL;
    cudaStream_t stream = use_new_stream(ctx);
    OK(lam_create_csrilu02_info(ctx, &factors));
    OK(lam_create_bsrsv2_info(ctx, &solves));
#define MATRIX NULL, values, offsets, columns, factors, POLICY, NULL
#define BLOCK NULL, block, columns, columns, 2, solves
    TAKES("Scsrilu02_analysis", lam_csrilu02_analysis(ctx, 2, 4, MATRIX));
    TAKES("Sbsrsv2_analysis", lam_bsrsv2_analysis(ctx, ROW, N, 1, 1, BLOCK, POLICY, NULL));
    if (has_them)
        CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(lam_csrilu02(ctx, 2, 4, MATRIX));
    OK(lam_bsrsv2_solve(ctx, ROW, N, 1, 1, 1, BLOCK, x, x + 2, POLICY, NULL));
    if (has_them) {
        cudaGraphExec_t graph = end_capture(stream);
        CUDA(cudaGraphLaunch(graph, stream));
        CUDA(cudaGraphExecDestroy(graph));
    }
    int64_t row = 0;
    cr_assert_eq(lam_xcsrilu02_zero_pivot(ctx, factors, &row), LAM_ERROR_ZERO_PIVOT);
    cr_assert_eq(row, 1);
    HOLDS(ctx, values, float, 2, 1, 2, 0);
    HOLDS(ctx, x, float, 2, 9, 1, 2);

    /* Now the pivot is -2, and the earlier zero is forgotten. */
    TAKES("Scsrilu02", lam_csrilu02(ctx, 2, 4, MATRIX));
    OK(lam_xcsrilu02_zero_pivot(ctx, factors, &row));
    cr_assert_eq(row, -1);
    REFUSED(lam_csrilu02(ctx, 1, 2, MATRIX), "info", "2 rows");
    OK(lam_destroy_csrilu02_info(ctx, factors));
    OK(lam_destroy_bsrsv2_info(ctx, solves));
    FREE_ALL(ctx, values, block, x, offsets, columns);
}
