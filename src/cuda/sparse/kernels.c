/* The GPU's table of sparse kernels, and the launchers of structure.h. */
#include "cuda/primitives/radix_sort.h"
#include "cuda/primitives/scan.h"
#include "cuda/sparse/sparse.h"
#include "cuda/sparse/structure.h"

#define LAUNCHER(name)                                                                             \
    static lam_status run_##name(lam_call *call, const lam_##name##_task *task)                    \
    {                                                                                              \
        return lam_cuda_launch_over(call, &lam_kernel_##name, task->count, task);                  \
    }
#define SLOT(name) .name = run_##name,
LAM_UNIFIED_KERNELS(LAUNCHER)

enum { MOST_INSPECTING_BLOCKS = 512, INSPECTED_BY_A_THREAD = 8 };

static lam_status inspect(lam_call *call, const lam_csr *matrices, int count, bool wants_order,
                          lam_findings *found)
{
    lam_inspection_arguments a = {.wants_order = wants_order};
    lam_findings of_blocks[MOST_INSPECTING_BLOCKS];
    int64_t longest = 0;
    for (int i = 0; i < count; i++) {
        const lam_csr *A = &matrices[i];
        const int64_t length = A->columns && A->nnz > A->rows ? A->nnz : A->rows;
        a.matrices[i] = *A;
        longest = length > longest ? length : longest;
    }
    a.blocks = (lam_index)lam_min(
        lam_ceil_div(longest, (int64_t)INSPECTED_BY_A_THREAD * LAM_BLOCK_THREADS),
        MOST_INSPECTING_BLOCKS / count);
    const unsigned blocks = (unsigned)(a.blocks * count);
    LAM_TRY(lam_cuda_readback(call, &a.found, blocks * sizeof *a.found));
    LAM_TRY(lam_cuda_launch(call, &lam_kernel_inspect, blocks, &a));
    LAM_TRY(lam_cuda_await(call, of_blocks, a.found, blocks * sizeof *a.found));
    for (int i = 0; i < count; i++) {
        const lam_findings *own = of_blocks + (ptrdiff_t)i * a.blocks;
        found[i] = own[0];
        for (int block = 1; block < a.blocks; block++)
            found[i] = lam_joined_findings(found[i], own[block]);
    }
    return LAM_OK;
}

static const lam_typed_kernels *math(const lam_call *call)
{
    static const lam_typed_kernels for_all_types = {
        .spmm = lam_cuda_spmm,
        .sddmm = lam_cuda_sddmm,
        .sum_runs = lam_cuda_sum_runs,
        .sptrsv = lam_cuda_sptrsv,
        .incomplete = lam_cuda_incomplete,
        .spgemm_numeric = lam_cuda_spgemm_numeric,
        .spgeam = lam_cuda_spgeam,
#if LAM_INDEX_BITS == 32
        .spvv = lam_cuda_spvv,
        .plan_spmv = lam_cuda_plan_spmv,
        .make_sell = lam_cuda_make_sell,
        .make_segments = lam_cuda_make_segments,
        .bsrmv = lam_cuda_block_spmv,
        .incomplete_bsr = lam_cuda_incomplete_bsr,
        .gtsv = lam_cuda_gtsv,
#endif
    };
    (void)call;
    return &for_all_types;
}

const lam_sparse_kernels LAM_INDEXED(lam_cuda_sparse_kernels) = {
    .math = math,
    .most_lane_bits = 5,
    .inspect = inspect,
    .copy = lam_cuda_start_copy,
    .reduce = lam_cuda_reduce,
    .scan = lam_cuda_scan,
    .sort = lam_cuda_sort,
    .plan_sptrsv = lam_cuda_plan_sptrsv,
    .transpose = lam_cuda_transpose,
    .find_levels = lam_cuda_find_levels,
    .needs_levels = true,
    .spgemm_symbolic = lam_cuda_spgemm_symbolic,
    .merges_rows = true,
    .spgeam_count = lam_cuda_spgeam_count,
    LAM_UNIFIED_KERNELS(SLOT)};
