#include "cuda/sparse/incomplete.h"
#include "cuda/sparse/sparse.h"

enum { RESIDENT_THREADS = LAM_INCOMPLETE_BLOCKS * LAM_BLOCK_THREADS };

/* A row gets a lane for each entry of an average row, and more for as long as so many levels still
 * fit on the device. */
static int lane_bits_for(const lam_call *call, const lam_incomplete_task *task, int levels)
{
    const lam_schedule *s = &task->schedule;
    const int64_t level_rows = s->A.rows / s->levels.count;
    const int64_t threads = (int64_t)call->ctx->cuda->multiprocessors * RESIDENT_THREADS;
    int bits = lam_lane_bits(s->A.rows, task->nnz, 1);
    while (1 << bits < LAM_WARP_THREADS && level_rows * levels * 2 << bits <= threads)
        bits++;
    return bits;
}

lam_status lam_cuda_incomplete(lam_call *call, const lam_incomplete_task *task)
{
    enum { STAGED_LEVELS = 16 }; /* they find what they need while they wait */
    enum { LANE_ENTRIES = 4, MOST_STAGED_BYTES = 47 << 10 };
    lam_incomplete_task copy = *task;
    lam_schedule *schedule = &copy.schedule;
    const lam_csr *A = &schedule->A;
    const int64_t bytes = lam_bytes_of(call->element);
    schedule->lane_bits =
        (int)lam_max(lane_bits_for(call, task, STAGED_LEVELS),
                     lam_lane_bits(1, schedule->levels.longest_row, LANE_ENTRIES));
    /* An entry has its value, its column, and the two ends of the row of U that it names. */
    const int64_t staged_bytes =
        lam_staged_by_a_lane(schedule) * LAM_BLOCK_THREADS * (bytes + (int64_t)lam_index_bytes(3));
    /* Its signals take as much memory as the arrays are said to hold. */
    if (!task->is_cholesky && !lam_is_narrow(call) && A->nnz / 2 <= task->nnz &&
        staged_bytes <= MOST_STAGED_BYTES)
        return lam_cuda_sync_free(call, &lam_kernel_ilu0_short_rows, schedule, A->nnz * bytes,
                                  (unsigned)staged_bytes);
    schedule->lane_bits = lane_bits_for(call, task, 1);
    return lam_cuda_sync_free(call, task->is_cholesky ? &lam_kernel_ic0 : &lam_kernel_ilu0,
                              schedule, A->rows, 0);
}

#if LAM_INDEX_BITS == 32
lam_status lam_cuda_incomplete_bsr(lam_call *call, const lam_incomplete_task *task)
{
    lam_incomplete_task copy = *task;
    copy.schedule.lane_bits = __builtin_ctz(LAM_WARP_THREADS);
    return lam_cuda_sync_free(call, task->is_cholesky ? &lam_kernel_bsr_ic0 : &lam_kernel_bsr_ilu0,
                              &copy.schedule, copy.schedule.A.rows, 0);
}
#endif
