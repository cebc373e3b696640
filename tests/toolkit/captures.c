/* No call ends a graph capture, and no later call spoils a graph. */
#include "toolkit/runtime.h"

#include <pthread.h>
#include <stdlib.h>

static const lam_op N = LAM_OP_N;
static const lam_solve_policy POLICY = LAM_SOLVE_POLICY_USE_LEVEL;

/* The lower triangle [2; 1 4]. */
typedef struct triangle {
    float *values, *x;
    int32_t *offsets, *columns;
} triangle;

#define ARRAYS(A) (A).values, (A).offsets, (A).columns

static triangle new_triangle(lam_context *ctx)
{
    return (triangle){UPLOADED(ctx, float, 2, 1, 4), UPLOADED(ctx, float, 2, 9, 0, 0),
                      UPLOADED(ctx, int32_t, 0, 1, 3), UPLOADED(ctx, int32_t, 0, 0, 1)};
}

/* Every step that allocates, frees, loads or waits. */
static void *live_a_whole_life(void *unused)
{
    lam_context *ctx = open_context(LAM_BACKEND_CUDA);
    cudaStream_t stream = use_new_stream(ctx);
    const triangle A = new_triangle(ctx);
    lam_csrsv2_info *info = NULL;
    float sum = 0;
    OK(lam_create_csrsv2_info(ctx, &info));
    for (int i = 0; i < 2; i++)
        OK(lam_csrsv2_analysis(ctx, N, 2, 3, NULL, ARRAYS(A), info, POLICY, NULL));
    OK(lam_csrsv2_solve(ctx, N, 2, 3, 1, NULL, ARRAYS(A), info, A.x, A.x, POLICY, NULL));
    OK(lam_gemm_batched(ctx, N, N, 1, 1, 2, 1, (float *[]){A.x}, 1, (float *[]){A.x}, 2, 0,
                        (float *[]){A.x + 2}, 1, 1));
    OK(lam_asum(ctx, 3, A.x, 1, &sum));
    cr_assert_eq(sum, 8);
    OK(lam_gtsv(ctx, 3, 1, A.values, A.values, A.values, A.x, 3));
    OK(lam_sync(ctx));
    OK(lam_destroy_csrsv2_info(ctx, info));
    FREE_ALL(ctx, ARRAYS(A), A.x);
    lam_destroy(ctx);
    CUDA(cudaStreamDestroy(stream));
    return unused;
}

TEST_ON_GPU(a_capture_survives_another_context_on_this_thread_or_another)
{
    /* Under compute-sanitizer, and only there, the frees of lam_destroy end the capture. */
    if (getenv("LAMINA_TEST_UNDER_SANITIZER"))
        return;
    float *x = UPLOADED(ctx, float, 1);
    cudaStream_t stream = use_new_stream(ctx);
    pthread_t thread;
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(lam_sscal(ctx, 1, 2, x, 1));
    cr_assert_eq(pthread_create(&thread, NULL, live_a_whole_life, NULL), 0);
    pthread_join(thread, NULL);
    live_a_whole_life(NULL);
    OK(lam_sscal(ctx, 1, 3, x, 1));
    cudaGraphExec_t graph = end_capture(stream);
    CUDA(cudaGraphLaunch(graph, stream));
    HOLDS(ctx, x, float, 6);
    CUDA(cudaGraphExecDestroy(graph));
    FREE_ALL(ctx, x);
}

TEST_ON_GPU(the_default_stream_is_refused_while_a_blocking_one_is_captured)
{
    float *x = UPLOADED(ctx, float, 1);
    cudaStream_t stream = NULL;
    CUDA(cudaStreamCreate(&stream));
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    REFUSED(lam_sscal(ctx, 1, 2, x, 1), "ctx", "default stream");
    REFUSED(lam_sync(ctx), "ctx", "default stream");
    CUDA(cudaGraphExecDestroy(end_capture(stream)));
    FREE_ALL(ctx, x);
}

TEST_ON_GPU(a_graph_outlives_the_refilling_of_its_analysis_and_its_hyb_matrix)
{
    enum { BLOCKS = 64, BYTES = 512 };
    const triangle A = new_triangle(ctx);
    lam_csrsv2_info *info = NULL;
    lam_hyb_mat *hyb = NULL;
    cudaStream_t stream = use_new_stream(ctx);
    OK(lam_create_csrsv2_info(ctx, &info));
    OK(lam_create_hyb_mat(ctx, &hyb));
    OK(lam_csrsv2_analysis(ctx, N, 2, 3, NULL, ARRAYS(A), info, POLICY, NULL));
    OK(lam_csr2hyb(ctx, 2, 2, NULL, ARRAYS(A), hyb, 0, LAM_HYB_PARTITION_AUTO));
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(lam_csrsv2_solve(ctx, N, 2, 3, 1, NULL, ARRAYS(A), info, A.x, A.x + 2, POLICY, NULL));
    OK(lam_hybmv(ctx, N, 1, NULL, hyb, A.x + 2, 0, A.x));
    cudaGraphExec_t graph = end_capture(stream);

    /* New values of the same shape reach the graph. After another shape, it keeps the last. */
    OK(lam_scal(ctx, 3, 2, A.values, 1));
    OK(lam_csr2hyb(ctx, 2, 2, NULL, ARRAYS(A), hyb, 0, LAM_HYB_PARTITION_AUTO));
    OK(lam_scal(ctx, 3, 0.5F, A.values, 1));
    OK(lam_csr2hyb(ctx, 1, 1, NULL, ARRAYS(A), hyb, 0, LAM_HYB_PARTITION_AUTO));
    OK(lam_csrsv2_analysis(ctx, N, 1, 1, NULL, ARRAYS(A), info, POLICY, NULL));
    void *blocks[BLOCKS + 1] = {NULL};
    for (int i = 0; i < BLOCKS; i++) {
        OK(lam_malloc(ctx, &blocks[i], BYTES));
        OK(lam_memset(ctx, blocks[i], 0x7f, BYTES));
    }
    CUDA(cudaGraphLaunch(graph, stream));
    HOLDS(ctx, A.x, float, 4, 18, 1, 2);
    CUDA(cudaGraphExecDestroy(graph));
    OK(lam_destroy_csrsv2_info(ctx, info));
    OK(lam_destroy_hyb_mat(ctx, hyb));
    free_all(ctx, blocks);
    FREE_ALL(ctx, ARRAYS(A), A.x);
}

TEST_ON_GPU(the_first_fault_is_kept_across_streams_and_replays)
{
    const triangle A = new_triangle(ctx);
    int32_t *far = UPLOADED(ctx, int32_t, 0, 7, 1);
    cudaStream_t captured = use_new_stream(ctx);
    CUDA(cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal));
    OK(lam_csrmv(ctx, N, 2, 2, 3, 1, NULL, A.values, A.offsets, far, A.x, 0, A.x + 2));
    cudaGraphExec_t graph = end_capture(captured);
    use_new_stream(ctx);
    for (int replay = 0; replay < 2; replay++) {
        OK(lam_sync(ctx));
        CUDA(cudaGraphLaunch(graph, captured));
        CUDA(cudaStreamSynchronize(captured));
        OK(lam_gthr(ctx, 3, A.x, A.values, far, LAM_BASE_ZERO));
        REFUSED(lam_sync(ctx), "csrColIndA", "lam_scsrmv: csrColIndA[1] is 7");
    }
    CUDA(cudaGraphExecDestroy(graph));
    FREE_ALL(ctx, ARRAYS(A), A.x, far);
}

TEST_ON_GPU(a_large_inverse_can_be_captured)
{
    enum { ROWS = 40, SIZE = ROWS * ROWS };
    float *A = uploaded(ctx, (float[2 * SIZE]){0}, sizeof(float[2 * SIZE]));
    float **table = UPLOADED(ctx, float *, A, A + SIZE);
    float *four = UPLOADED(ctx, float, 4);
    int32_t *info = UPLOADED(ctx, int32_t, -1);
    cudaStream_t stream = use_new_stream(ctx);
    OK(lam_copy(ctx, ROWS, four, 0, A, ROWS + 1));
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(lam_matinv_batched(ctx, ROWS, table, ROWS, table + 1, ROWS, info, 1));
    cudaGraphExec_t graph = end_capture(stream);
    CUDA(cudaGraphLaunch(graph, stream));
    HOLDS(ctx, A + 2L * SIZE - 2, float, 0, 0.25F);
    HOLDS(ctx, info, int32_t, 0);
    CUDA(cudaGraphExecDestroy(graph));
    FREE_ALL(ctx, A, table, four, info);
}
