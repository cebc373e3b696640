// SpGEMM by row merging, for a canonical B. A thread merges the few short rows of B that its row of
// A names, so the columns come out sorted and need no table.
#pragma once

#include "cuda/sparse/spgemm_products.cuh"

constexpr int MERGED_TERMS = LAM_MERGED_TERMS;
constexpr lam_index MERGED_PRODUCTS = 128;

// A cursor in each term. The columns are as B stores them.
struct Merge {
    static constexpr lam_uindex ENDED = LAM_UINDEX_MAX;
    const lam_index *stored;
    lam_index entries[MERGED_TERMS], ends[MERGED_TERMS];
    lam_uindex columns[MERGED_TERMS];
    bool takes_row; // or else it has no terms

    // `row` may lie past the last. A row that is too much for a thread goes to the list.
    __device__ Merge(const lam_spgemm_task &s, lam_index row, const lam_row_list &unmerged)
        : stored(s.B.columns)
    {
        const bool exists = row < s.C.rows;
        const lam_index begin = exists ? lam_begin(&s.A, row) : 0;
        const lam_index terms = exists ? lam_end(&s.A, row) - begin : 0;
        takes_row = exists && terms <= MERGED_TERMS;
        lam_index products = 0;
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++)
            entries[i] = takes_row && i < terms ? lam_column(&s.A, begin + i) : -1;
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++) {
            ends[i] = entries[i] < 0 ? 0 : lam_end(&s.B, entries[i]);
            entries[i] = entries[i] < 0 ? 0 : lam_begin(&s.B, entries[i]);
        }
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++)
            products += min(ends[i] - entries[i], MERGED_PRODUCTS + 1);
        takes_row &= products <= MERGED_PRODUCTS;
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++)
            columns[i] = takes_row && entries[i] < ends[i] ? stored[entries[i]] : ENDED;
        if (exists && !takes_row)
            append(unmerged, row);
    }

    __device__ lam_uindex least() const
    {
        lam_uindex col = ENDED;
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++)
            col = min(col, columns[i]);
        return col;
    }

    __device__ void pass(lam_uindex col)
    {
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++) {
            const bool moves = columns[i] == col;
            entries[i] += moves;
            columns[i] = moves ? ENDED : columns[i];
            if (moves & (entries[i] < ends[i]))
                columns[i] = stored[entries[i]];
        }
    }
};

// For whole warps. Writes `make(column)` for each column of the row to one of C's arrays, or to
// nowhere, and counts them. They pass through shared memory, so that the stores coalesce.
template <class Out, class Make>
__device__ int merge_row(Merge &merge, const lam_csr &C, lam_index row, Out *out, Make make)
{
    constexpr int run = 8;
    __shared__ Out staged[LAM_BLOCK_THREADS][run + 1];
    const int lane = threadIdx.x % WARP;
    const lam_index first = out && merge.takes_row ? lam_begin(&C, row) : 0;
    const int room = out && merge.takes_row ? min(lam_end(&C, row) - first, MERGED_PRODUCTS) : 0;
    int count = 0;
    lam_uindex col = merge.least();
    for (int place = lane % run; __any_sync(WHOLE_WARP, col != Merge::ENDED); place += run) {
#pragma unroll 1
        for (int i = 0; i < run && col != Merge::ENDED; i++, count++) {
            staged[threadIdx.x][i] = make(col);
            merge.pass(col);
            col = merge.least();
        }
        __syncwarp();
        for (int owner = lane / run; out && owner < WARP; owner += WARP / run) {
            const int64_t entry = int64_t{from_lane(first, owner, WARP)} + place;
            if (place < from_lane(room, owner, WARP))
                out[entry] = staged[threadIdx.x - lane + owner][lane % run];
        }
        __syncwarp();
    }
    return count;
}

template <class> __device__ void spgemm_merge_columns(const lam_symbolic_arguments &a)
{
    const lam_spgemm_task &s = a.task;
    const lam_index row = row_of_subwarp(1, s.C.rows);
    Merge merge(s, row, a.unmerged);
    const int count = merge_row(merge, s.C, row, s.counts ? nullptr : s.C.columns,
                                [&](lam_uindex col) { return col - s.B.base + s.C.base; });
    if (merge.takes_row)
        note_row(a, row, count);
}

template <class T> __device__ void spgemm_merge_values(const lam_spgemm_arguments &a)
{
    const lam_spgemm_task &s = a.task;
    const lam_index row = row_of_subwarp(1, s.C.rows);
    const T alpha = value_of<T>(s.alpha);
    Merge merge(s, row, a.unmerged);
    T factors[MERGED_TERMS] = {};
#pragma unroll
    for (int i = 0; i < MERGED_TERMS; i++) {
        if (merge.columns[i] == Merge::ENDED)
            continue;
        factors[i] = static_cast<const T *>(s.A.values)[lam_begin(&s.A, row) + i];
        // Each term would otherwise miss the cache in a step of its own.
        prefetch_to_l1(static_cast<T *>(s.B.values) + merge.entries[i]);
    }
    merge_row(merge, s.C, row, static_cast<T *>(s.C.values), [&](lam_uindex col) {
        T values[MERGED_TERMS];
        T sum{};
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++)
            if (merge.columns[i] == col)
                values[i] = static_cast<const T *>(s.B.values)[merge.entries[i]];
#pragma unroll
        for (int i = 0; i < MERGED_TERMS; i++)
            if (merge.columns[i] == col)
                sum = sum + conjugate_if(s.conjugates_a, factors[i]) *
                                conjugate_if(s.conjugates_b, values[i]);
        return is_zero(alpha) ? T{} : scaled(alpha, sum);
    });
}
