// SpGEAM of two canonical matrices: a row's lanes merge its two runs of columns, a chunk at a time.
#pragma once

#include "cuda/primitives/block.cuh"
#include "cuda/sparse/spgemm.h"

__device__ inline lam_runs runs_of(const lam_spgemm_task &s, lam_index row)
{
    return {lam_begin(&s.B, row), lam_end(&s.B, row), lam_begin(&s.D, row), lam_end(&s.D, row)};
}

// For whole warps. Values are loaded along with their columns, which saves a trip to memory.
template <class T>
__device__ void merge_runs(const lam_spgemm_task &s, lam_index row, lam_runs r, int lanes)
{
    const auto term_of = [&](const lam_scalar &scalar, const lam_csr &M, lam_index entry,
                             bool exists) {
        const T factor = value_of<T>(scalar);
        return exists && s.C.values && !is_zero(factor) ? factor * static_cast<T *>(M.values)[entry]
                                                        : T{};
    };
    const auto put = [&](lam_index place, lam_index col, T value) {
        if (s.C.values)
            static_cast<T *>(s.C.values)[place] = value;
        s.C.columns[place] = col + s.C.base;
    };
    const Subwarp subwarp(lanes);
    const int lane = subwarp.lane;
    const auto vote = [&](bool yes) { return __ballot_sync(WHOLE_WARP, yes) & subwarp.mask; };
    const auto from = [&](lam_index value, int source) {
        return __shfl_sync(WHOLE_WARP, value, source, lanes);
    };
    lam_index next = lam_begin(&s.C, row);
    while (__any_sync(WHOLE_WARP, r.left < r.left_end || r.right < r.right_end)) {
        const bool has_left = lane < r.left_end - r.left;
        const bool has_right = lane < r.right_end - r.right;
        const lam_index left = has_left ? lam_column(&s.B, r.left + lane) : LAM_INDEX_MAX;
        const lam_index right = has_right ? lam_column(&s.D, r.right + lane) : LAM_INDEX_MAX;
        const T left_term = term_of(s.alpha, s.B, r.left + lane, has_left);
        const T right_term = term_of(s.beta, s.D, r.right + lane, has_right);
        // Past this column, one run's next chunk might still come first.
        const lam_index limit = from(min(left, right), lanes - 1);
        const bool takes_left = has_left && left <= limit;
        const bool takes_right = has_right && right <= limit;
        const int in_right = first_at_least(right, left, lanes);
        const int in_left = first_at_least(left, right, lanes);
        const bool left_is_paired = from(right, in_right) == left && takes_left;
        const bool right_is_paired = from(left, in_left) == right && takes_right;
        const unsigned left_pairs = vote(left_is_paired);
        const unsigned right_pairs = vote(right_is_paired);
        const T paired_term = from_lane(right_term, in_right, lanes);
        if (takes_left)
            put(next + lane + in_right - count_below(left_pairs), left,
                left_term + (left_is_paired ? paired_term : T{}));
        if (takes_right && !right_is_paired)
            put(next + lane + in_left - count_below(right_pairs), right, T{} + right_term);
        const int lefts = __popc(vote(takes_left));
        const int rights = __popc(vote(takes_right));
        r.left += lefts;
        r.right += rights;
        next += lefts + rights - __popc(left_pairs);
    }
}

// A row that would keep the rest of its warp waiting gets the whole warp.
template <class T> __device__ void spgeam_merge(const lam_spgemm_arguments &a)
{
    constexpr int most_chunks = 8;
    const lam_spgemm_task &s = a.task;
    const lam_index row = row_of_subwarp(a.lanes, s.C.rows);
    const bool exists = row < s.C.rows;
    const bool leads = exists && (threadIdx.x & (a.lanes - 1)) == 0;
    const lam_runs r = exists ? runs_of(s, row) : lam_runs{};
    const bool is_long = max(r.left_end - r.left, r.right_end - r.right) > most_chunks * a.lanes;
    merge_runs<T>(s, row, is_long ? lam_runs{} : r, a.lanes);
    for (unsigned waiting = __ballot_sync(WHOLE_WARP, is_long && leads); waiting;
         waiting &= waiting - 1) {
        const lam_index long_row =
            __shfl_sync(WHOLE_WARP, row, __ffs(static_cast<int>(waiting)) - 1);
        merge_runs<T>(s, long_row, runs_of(s, long_row), WARP);
    }
}
