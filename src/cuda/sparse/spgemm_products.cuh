// Gustavson's row-wise SpGEMM: a row of alpha A B + beta D adds up the rows of B that A's entries
// name, and a row of D.
#pragma once

#include "cuda/primitives/block.cuh"
#include "cuda/sparse/spgemm.h"

struct RowProduct {
    lam_index begin, end; // entries of B, or of D
    bool is_addend;

    __device__ const lam_csr &matrix(const lam_spgemm_task &s) const
    {
        return is_addend ? s.D : s.B;
    }
};

__device__ inline RowProduct row_product(const lam_spgemm_task &s, lam_index entry)
{
    const lam_index k = lam_product_row(&s, entry);
    return {lam_begin(&s.B, k), lam_end(&s.B, k), false};
}

__device__ inline RowProduct addend_row(const lam_spgemm_task &s, lam_index row)
{
    return s.has_addend ? RowProduct{lam_begin(&s.D, row), lam_end(&s.D, row), true} : RowProduct{};
}

// A row with more terms than this, or with a longer one, is too much for one warp.
constexpr lam_index MOST_TERMS_FOR_A_WARP = 128;
constexpr lam_index LONGEST_TERM_FOR_A_WARP = 1024;

__device__ inline bool has_many_terms(const lam_spgemm_task &s, lam_index row)
{
    return lam_products_end(&s, row) - lam_products_begin(&s, row) > MOST_TERMS_FOR_A_WARP;
}

// Whether a warp would take too long over the values of a row that has `count` entries in C.
__device__ inline bool is_long_row(const lam_spgemm_task &s, lam_index row, int64_t count)
{
    return count > LONGEST_TERM_FOR_A_WARP || has_many_terms(s, row);
}

// For one thread, once the symbolic phase knows the length of a row.
__device__ inline void note_row(const lam_symbolic_arguments &a, lam_index row, lam_index count)
{
    const lam_spgemm_task &s = a.task;
    if (s.counts)
        s.counts[row] = count;
    else if (count != lam_end(&s.C, row) - lam_begin(&s.C, row))
        atomicAdd((lam_atomic_index *)&a.found->stale_rows, 1);
    else if (is_long_row(s, row, count))
        a.found->has_long_rows = true;
}

__device__ inline void append(const lam_row_list &list, lam_index row)
{
    list.rows[atomicAdd((lam_atomic_index *)list.count, 1)] = row;
}

// The warps of the grid take the rows in turn.
template <class Use>
__device__ void each_listed_row(const lam_spgemm_task &s, const lam_row_list &list, Use use)
{
    constexpr int warps = LAM_BLOCK_THREADS / WARP;
    const lam_index count = list.rows ? *list.count : s.C.rows;
    for (int64_t i = int64_t{blockIdx.x} * warps + uniform_warp(); i < count;
         i += int64_t{gridDim.x} * warps)
        use(list.rows ? list.rows[i] : static_cast<lam_index>(i));
}

// Calls `use(number)` for each bit that is set, in order.
template <class Use> __device__ void each_bit(uint32_t bits, int64_t word, Use use)
{
    for (; bits; bits &= bits - 1)
        use(word * 32 + __ffs(static_cast<int>(bits)) - 1);
}

__device__ inline lam_column_range operator+(lam_column_range a, lam_column_range b)
{
    return {min(a.first, b.first), max(a.last, b.last)};
}

__device__ inline lam_column_range from_partner(lam_column_range range, int distance, unsigned mask)
{
    return {from_partner(range.first, distance, mask), from_partner(range.last, distance, mask)};
}

__device__ inline lam_column_range no_columns()
{
    return {LAM_INDEX_MAX, -1};
}

// For whole warps, whose lanes bring a term each. They share the terms' entries evenly and in
// order. `fetch(entry, lane that brought it)` runs a step ahead of `use(what it returned, whether
// this lane has an entry)`, which returns false to stop them all.
template <class Fetch, class Use>
__device__ bool share_in_warp(RowProduct mine, Fetch fetch, Use use)
{
    constexpr lam_index most_at_once = 1 << 25; // keeps the total within an int
    const int lane = threadIdx.x % WARP;
    while (__any_sync(WHOLE_WARP, mine.begin < mine.end)) {
        const int length = static_cast<int>(min(mine.end - mine.begin, most_at_once));
        int total = 0;
        const int up_to_mine = warp_scan(length, total);
        mine.begin += length;
        const auto fetch_from = [&](int done) {
            const int product = min(done + lane, total - 1);
            const int owner = first_at_least(up_to_mine, product + 1, WARP);
            return fetch(from_lane(mine.begin - up_to_mine, owner, WARP) + product, owner);
        };
        auto next = fetch_from(0);
        for (int done = 0; done < total; done += WARP) {
            const auto fetched = next;
            if (done + WARP < total)
                next = fetch_from(done + WARP);
            if (!use(fetched, done + lane < total))
                return false;
        }
    }
    return true;
}

struct SharedProducts {
    RowProduct terms[LAM_BLOCK_THREADS];
    int64_t ends[LAM_BLOCK_THREADS];
};

// Not in the template, each of whose uses would have its own.
__device__ inline SharedProducts &shared_products()
{
    __shared__ SharedProducts products;
    return products;
}

// For whole blocks, whose threads bring a term each. They share the terms' entries evenly, and call
// `use(term, thread that brought it, entry)`.
template <class Use> __device__ void share_products(RowProduct mine, Use use)
{
    RowProduct *terms = shared_products().terms;
    int64_t *ends = shared_products().ends;
    int64_t total = 0;
    const int64_t end = block_scan(mine.end - mine.begin, total);
    terms[threadIdx.x] = mine;
    ends[threadIdx.x] = end;
    __syncthreads();
    for (int64_t i = threadIdx.x; i < total; i += LAM_BLOCK_THREADS) {
        int owner = 0;
        for (int step = LAM_BLOCK_THREADS / 2; step > 0; step /= 2)
            owner += ends[owner + step - 1] <= i ? step : 0;
        use(terms[owner], owner, static_cast<lam_index>(terms[owner].end - (ends[owner] - i)));
    }
}
