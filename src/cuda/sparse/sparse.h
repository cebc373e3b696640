/* The launchers that fill the GPU's table of sparse kernels. */
#pragma once

#include "cuda/runtime/device.h"
#include "sparse/structure.h"

/* Launches a sync-free kernel. `schedule` is the first member of its arguments. */
lam_status lam_cuda_sync_free(lam_call *call, const lam_kernel *kernel, lam_schedule *schedule,
                              int64_t signal_bytes, unsigned shared_bytes);
lam_status lam_cuda_find_levels(lam_call *call, const lam_levels_task *task);
lam_status lam_cuda_plan_sptrsv(lam_call *call, const lam_schedule *schedule,
                                lam_sptrsv_plan *plan);
lam_status lam_cuda_sptrsv(lam_call *call, const lam_sptrsv_task *task);
lam_status lam_cuda_incomplete(lam_call *call, const lam_incomplete_task *task);
lam_status lam_cuda_incomplete_bsr(lam_call *call, const lam_incomplete_task *task);
lam_status lam_cuda_spvv(lam_call *call, const lam_spvv_task *task);
lam_status lam_cuda_block_spmv(lam_call *call, const lam_bsrmv_task *task);
lam_status lam_cuda_transpose(lam_call *call, const lam_csr *A, const lam_csr *T);
lam_status lam_cuda_spgemm_symbolic(lam_call *call, const lam_spgemm_task *task,
                                    lam_symbolic *found);
lam_status lam_cuda_spgemm_numeric(lam_call *call, const lam_spgemm_task *task, lam_symbolic found);
lam_status lam_cuda_spgeam_count(lam_call *call, const lam_spgemm_task *task, int64_t *nnz);
lam_status lam_cuda_spgeam(lam_call *call, const lam_spgemm_task *task);
lam_status lam_cuda_spmm(lam_call *call, const lam_spmm_task *task);
/* For a general matrix. */
bool lam_cuda_prefers_rows(const lam_call *call, const lam_spmm_task *task);
lam_status lam_cuda_spmm_rows(lam_call *call, const lam_spmm_task *task);
lam_status lam_cuda_make_segments(lam_call *call, const lam_csr *A, int64_t longest_row,
                                  lam_segments *segments);
/* For a matrix that has been given to that. */
bool lam_cuda_prefers_segments(const lam_call *call, const lam_spmm_task *task);
lam_status lam_cuda_spmm_segments(lam_call *call, const lam_spmm_task *task);
lam_status lam_cuda_plan_spmv(lam_call *call, const lam_csr *A, lam_spmv_plan *plan);
/* For a general matrix times a vector, where the plan has even rows or tiles. */
lam_status lam_cuda_planned_spmv(lam_call *call, const lam_spmm_task *task);
lam_status lam_cuda_make_sell(lam_call *call, const lam_csr *A, lam_sell *sell);
lam_status lam_cuda_sell_spmv(lam_call *call, const lam_spmm_task *task);
lam_status lam_cuda_sddmm(lam_call *call, const lam_sddmm_task *task);
lam_status lam_cuda_sum_runs(lam_call *call, const lam_sum_runs_task *task);
lam_status lam_cuda_gtsv(lam_call *call, const lam_gtsv_task *task);
