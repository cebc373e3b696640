// SpGEMM's numeric phase. A warp sums a window of one row of C in shared memory, where each
// intermediate product finds its place by binary search. One term follows another, so the order of
// each sum is fixed.
#pragma once

#include "cuda/primitives/atomics.cuh"
#include "cuda/sparse/csr.cuh"
#include "cuda/sparse/spgemm_products.cuh"

__device__ inline bool is_long_row(const lam_spgemm_arguments &a, lam_index row)
{
    const lam_csr &C = a.task.C;
    return a.are_all_long || is_long_row(a.task, row, lam_end(&C, row) - lam_begin(&C, row));
}

template <class T> __device__ T factor_of_row(const lam_spgemm_task &s, T alpha, lam_index entry)
{
    return s.a_is_identity ? alpha : alpha * conjugate_if(s.conjugates_a, value_at<T>(s.A, entry));
}

// CAPACITY is no multiple of 32, so that the steps of a search fall into different banks.
template <class T, int CAPACITY> struct Window {
    Accumulator<T> sums[CAPACITY];
    lam_index columns[CAPACITY];

    // The last of the first `count` columns that is at most `col`, or else the first.
    __device__ int place_of(lam_index col, int count) const
    {
        int place = 0;
#pragma unroll
        for (int left = CAPACITY; left > 1; left -= left / 2)
            if (place + left / 2 < count && columns[place + left / 2] <= col)
                place += left / 2;
        return place;
    }

    // Each lane brings a row of M, and its factor.
    __device__ void add(const lam_csr &M, RowProduct mine, T factor, bool conjugates, int count,
                        bool is_whole_row)
    {
        struct Product {
            lam_index stored;
            T value;
            int owner;
        };
        if (!is_whole_row && M.is_canonical) {
            mine.begin = lam_lower_bound(&M, mine.begin, mine.end, columns[0]);
            mine.end = lam_lower_bound(&M, mine.begin,
                                       mine.begin + min(mine.end - mine.begin, lam_index{count}),
                                       int64_t{columns[count - 1]} + 1);
        }
        share_in_warp(
            mine,
            [&](lam_index entry, int owner) {
                return Product{M.columns[entry], value_at<T>(M, entry), owner};
            },
            [&](const Product &product, bool has_entry) {
                const lam_index col = product.stored - M.base;
                const int place = place_of(col, count);
                const auto value =
                    converted<Accumulator<T>>(from_lane(factor, product.owner, WARP) *
                                              conjugate_if(conjugates, product.value));
                const unsigned later_terms = __ballot_sync(
                    WHOLE_WARP, product.owner != __shfl_down_sync(WHOLE_WARP, product.owner, 1));
                const int own_turn =
                    has_entry && columns[place] == col ? count_below(later_terms) : -1;
#pragma unroll 1
                for (int turn = 0; turn <= __popc(later_terms); turn++) {
                    if (turn == own_turn && M.is_canonical)
                        sums[place] = sums[place] + value;
                    else if (turn == own_turn)
                        add_in_shared_memory(sums[place], value);
                    __syncwarp();
                }
                return true;
            });
    }

    // Sums `count` entries of a row from `begin` on. `each_batch(use)` calls `use(first)` for the
    // runs of 32 entries of A that may matter to them.
    template <class EachBatch>
    __device__ void sum(const lam_spgemm_task &s, lam_index row, lam_index begin, int count,
                        EachBatch each_batch)
    {
        const int lane = threadIdx.x % WARP;
        const bool is_whole_row = count == lam_end(&s.C, row) - lam_begin(&s.C, row);
        const T alpha = s.has_product ? value_of<T>(s.alpha) : T{};
        const T beta = s.has_addend ? value_of<T>(s.beta) : T{};
        for (int i = lane; i < count; i += WARP) {
            columns[i] = lam_column(&s.C, begin + i);
            sums[i] = {};
        }
        __syncwarp();
        if (!is_zero(alpha))
            each_batch([&](int64_t first) {
                const bool has_term = lam_products_begin(&s, row) <= first + lane &&
                                      first + lane < lam_products_end(&s, row);
                add(s.B, has_term ? row_product(s, first + lane) : RowProduct{},
                    has_term ? factor_of_row(s, alpha, first + lane) : T{}, s.conjugates_b, count,
                    is_whole_row);
            });
        if (!is_zero(beta))
            add(s.D, lane ? RowProduct{} : addend_row(s, row), beta, false, count, is_whole_row);
        for (int i = lane; i < count; i += WARP)
            static_cast<T *>(s.C.values)[begin + i] = converted<T>(sums[i]);
        __syncwarp();
    }
};

// A warp has a row, and takes its windows in turn.
template <class T> __device__ void spgemm_short_rows(const lam_spgemm_arguments &a)
{
    constexpr int capacity = 6144 / (sizeof(Accumulator<T>) + sizeof(lam_index)) - 18;
    __shared__ Window<T, capacity> windows[LAM_BLOCK_THREADS / WARP];
    const lam_spgemm_task &s = a.task;
    each_listed_row(s, a.unmerged, [&](lam_index row) {
        const lam_index end = is_long_row(a, row) ? 0 : lam_end(&s.C, row);
        for (int64_t begin = lam_begin(&s.C, row); begin < end; begin += capacity)
            windows[uniform_warp()].sum(s, row, begin, min(end - begin, int64_t{capacity}),
                                        [&](auto use) {
                                            for (int64_t first = lam_products_begin(&s, row);
                                                 first < lam_products_end(&s, row); first += WARP)
                                                use(first);
                                        });
    });
}
