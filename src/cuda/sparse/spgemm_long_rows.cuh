// SpGEMM's numeric phase for long rows. With canonical operands each window of C's entries has a
// warp of its own. Otherwise a term cannot be cut to a window, and its products add up atomically.
#pragma once

#include "cuda/sparse/spgemm_numeric.cuh"

// A warp has 32 entries of A.
template <class> __device__ void spgemm_ranges(const lam_spgemm_arguments &a)
{
    const lam_spgemm_task &s = a.task;
    const lam_index entry = row_of_subwarp(1, s.A.nnz);
    const RowProduct term = entry < s.A.nnz ? row_product(s, entry) : RowProduct{};
    lam_column_range range = no_columns();
    if (term.begin < term.end)
        range = {lam_column(&s.B, term.begin), lam_column(&s.B, term.end - 1)};
    range = sum_of_lanes(range, WARP);
    if (threadIdx.x % WARP == 0 && entry < s.A.nnz)
        a.ranges[entry / WARP] = range;
}

// Calls `use` for the runs of 32 entries of A that have products in `wanted`. The ranges spare a
// very long row from being read whole for each window.
template <class Use>
__device__ void each_batch_in(const lam_spgemm_arguments &a, lam_index row, lam_column_range wanted,
                              Use use)
{
    const int lane = threadIdx.x % WARP;
    const lam_index end = lam_products_end(&a.task, row);
    for (int64_t batch = lam_products_begin(&a.task, row) / WARP; batch * WARP < end;
         batch += WARP) {
        const lam_column_range range =
            (batch + lane) * WARP < end ? a.ranges[batch + lane] : no_columns();
        const bool overlaps = range.first <= wanted.last && range.last >= wanted.first;
        for (unsigned left = __ballot_sync(WHOLE_WARP, overlaps); left; left &= left - 1)
            use((batch + __ffs(static_cast<int>(left)) - 1) * WARP);
    }
}

template <class T> __device__ void spgemm_windows(const lam_spgemm_arguments &a)
{
    constexpr int warps = LAM_BLOCK_THREADS / WARP;
    __shared__ Window<T, LAM_LONG_ROW_WINDOW> windows[warps];
    const lam_spgemm_task &s = a.task;
    auto &window = windows[uniform_warp()];
    int64_t begin = (int64_t{blockIdx.x} * warps + uniform_warp()) * LAM_LONG_ROW_WINDOW;
    const int64_t end = min(begin + LAM_LONG_ROW_WINDOW, int64_t{s.C.nnz});
    for (lam_index row = lam_row_of_entry(&s.C, begin); begin < end; row++) {
        if (lam_end(&s.C, row) == begin)
            row = lam_row_of_entry(&s.C, begin);
        const int count = min(end, int64_t{lam_end(&s.C, row)}) - begin;
        if (is_long_row(a, row))
            window.sum(s, row, begin, count, [&](auto use) {
                each_batch_in(a, row, {window.columns[0], window.columns[count - 1]}, use);
            });
        begin += count;
    }
}

// A thread stands for an entry of A, or after those for a row of D, so a row spreads over many
// blocks.
template <class T> __device__ void spgemm_long_rows(const lam_spgemm_arguments &a)
{
    __shared__ T factors[LAM_BLOCK_THREADS];
    __shared__ lam_index rows[LAM_BLOCK_THREADS];
    const lam_spgemm_task &s = a.task;
    const int64_t index = int64_t{blockIdx.x} * LAM_BLOCK_THREADS + threadIdx.x;
    const bool is_addend = index >= s.A.nnz;
    const int64_t row = is_addend         ? index - s.A.nnz
                        : s.a_is_identity ? index
                                          : lam_row_of_entry(&s.A, index);
    const bool counts = row < s.C.rows && (s.has_addend || !is_addend) && is_long_row(a, row);
    const T scalar = counts ? value_of<T>(is_addend ? s.beta : s.alpha) : T{};
    if (!__syncthreads_or(!is_zero(scalar)))
        return;
    RowProduct term{};
    if (!is_zero(scalar)) {
        term = is_addend ? addend_row(s, row) : row_product(s, index);
        factors[threadIdx.x] = is_addend ? scalar : factor_of_row(s, scalar, index);
        rows[threadIdx.x] = static_cast<lam_index>(row);
    }
    share_products(term, [&](const RowProduct &shared, int owner, lam_index entry) {
        const lam_index place =
            lam_lower_bound(&s.C, lam_begin(&s.C, rows[owner]), lam_end(&s.C, rows[owner]),
                            lam_column(&shared.matrix(s), entry));
        const T value =
            conjugate_if(s.conjugates_b && !shared.is_addend, value_at<T>(shared.matrix(s), entry));
        add_atomically(static_cast<Accumulator<T> *>(a.long_sums)[place],
                       converted<Accumulator<T>>(factors[owner] * value));
    });
}

template <class T> __device__ void spgemm_round_sums(const lam_spgemm_arguments &a)
{
    T *values = static_cast<T *>(a.task.C.values);
    FOR_EACH_INDEX (entry, a.task.C.nnz) {
        const auto sum = static_cast<const Accumulator<T> *>(a.long_sums)[entry];
        if (!is_zero(sum))
            values[entry] = converted<T>(sum);
    }
}
