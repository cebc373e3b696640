// Partitions a matrix among blocks by rows, and long rows by entries, without an analysis.
//
// Each group of neighbouring rows has a block. Split points also cut the entries into chunks of one
// length, and each has a long-row block. That takes the chunk after its point if the group there
// has more entries than a chunk, and otherwise leaves. The last block to finish part of a row adds
// up its partial sums.
#pragma once

#include "cuda/primitives/partial_sums.cuh"
#include "cuda/sparse/csr.cuh"
#include "cuda/sparse/spmm.h"

// Entries count from 0, and are unsigned so that stepping past the last cannot overflow.
struct Entries {
    lam_uindex from, to;
};

struct WorkItem {
    lam_uindex begin, end;
    lam_uindex group_begin, group_end;
    lam_uindex chunk; // that `begin` lies in
    // Of this thread.
    lam_index row;
    lam_uindex row_begin, row_end;
    int lane;
    bool starts_row; // true in exactly one work item, also for an empty row
    bool is_broken;  // it has read an offset or an index that is out of range

    __device__ bool has_whole_row() const { return starts_row && row_end <= end; }
    // The row's entries in [from, to), or in the work item.
    __device__ Entries entries_in(lam_uindex from, lam_uindex to) const
    {
        const lam_uindex first = max(row_begin, from);
        return {first, max(min(row_end, to), first)};
    }
    __device__ Entries entries() const { return entries_in(begin, end); }
    __device__ bool has_part_of_row() const { return entries().from < entries().to; }
};

// The last group that begins at or before `entry`.
__device__ inline lam_index group_of(const lam_csr &A, const lam_partition &s, lam_uindex entry)
{
    constexpr int ways = 64;
    lam_index first = 0;
    for (lam_index count = s.groups; count > 1;) {
        const lam_index step = (count - 1) / ways + 1;
        const lam_index probe = first + threadIdx.x * step;
        const bool is_before = threadIdx.x < ways && probe < first + count &&
                               lam_uindex(lam_begin(&A, int64_t{probe} * s.group_rows)) <= entry;
        const lam_index skipped = max(__syncthreads_count(is_before) - 1, 0) * step;
        first += skipped;
        count = min(step, count - skipped);
    }
    return first;
}

// In a regular matrix a split point lies near the group that proportion suggests, and one look
// shows this group is not cut. Every warp finds the same.
__device__ inline bool is_plainly_idle(const lam_csr &A, const lam_partition &s, lam_uindex split)
{
    const lam_index guess =
        static_cast<lam_index>(static_cast<float>(split) * s.groups_for_an_entry);
    const lam_uindex group =
        min(max(guess - WARP / 2, lam_index{0}) + threadIdx.x % WARP, lam_uindex(s.groups));
    const lam_uindex begin = lam_begin(&A, min(group * s.group_rows, lam_uindex(A.rows)));
    const lam_uindex end = __shfl_down_sync(WHOLE_WARP, begin, 1);
    return __any_sync(WHOLE_WARP,
                      begin <= split && split < end && (end - begin - 1) >> s.chunk_bits == 0);
}

__device__ inline lam_uindex offset_of(const lam_csr &A, lam_uindex row)
{
    return lam_begin(&A, min(row, lam_uindex(A.rows)));
}

// Gives this thread a row of the group, whose offsets are those. An empty row goes to the work item
// that begins the group.
__device__ inline void take_row(const lam_csr &A, lam_uindex row, lam_uindex begin, lam_uindex end,
                                WorkItem &p)
{
    p.is_broken |= !lam_is_row(&A, begin, end);
    p.row = static_cast<lam_index>(row);
    p.row_end = min(end, p.group_end);
    p.row_begin = min(max(begin, p.group_begin), p.row_end);
    if (p.row_begin == p.row_end) {
        p.row_begin = p.row_end = p.begin;
        p.starts_row = p.begin == p.group_begin && row < lam_uindex(A.rows);
    } else {
        p.starts_row = p.begin <= p.row_begin && p.row_begin < p.end;
    }
}

// False if the block has nothing to do. A matrix that `is_off` counts as having no entries.
__device__ inline bool find_work(const lam_csr &A, const lam_partition &s, lam_uindex block,
                                 bool is_off, WorkItem &p)
{
    const bool is_long_block = block < s.long_blocks;
    const lam_uindex split = (block + 1) << s.chunk_bits;
    if (is_long_block && (is_off || is_plainly_idle(A, s, split)))
        return false;
    const lam_uindex first_row =
        (is_long_block ? group_of(A, s, split) : block - s.long_blocks) * s.group_rows;
    p.group_begin = is_off ? 0 : offset_of(A, first_row);
    p.group_end = is_off ? 0 : offset_of(A, first_row + s.group_rows);
    p.is_broken = false;
    const lam_uindex row = first_row + (threadIdx.x >> s.lane_bits);
    const lam_uindex row_begin = is_off ? 0 : offset_of(A, row);
    const lam_uindex row_end = is_off ? 0 : offset_of(A, row + 1);
    // Broken offsets are cut down until the group lies in the arrays, and each row in its group.
    p.group_end = min(p.group_end, lam_uindex(A.nnz));
    p.group_begin = min(p.group_begin, p.group_end);
    const bool is_cut =
        (p.group_end - p.group_begin - 1) >> s.chunk_bits != 0 && p.group_end > p.group_begin;
    if (is_long_block && (!is_cut || split <= p.group_begin || split >= p.group_end))
        return false;
    p.begin = is_long_block ? split : p.group_begin;
    p.chunk = p.begin >> s.chunk_bits;
    p.end = is_cut && p.chunk < s.long_blocks ? min(p.group_end, (p.chunk + 1) << s.chunk_bits)
                                              : p.group_end;
    p.lane = threadIdx.x & ((1 << s.lane_bits) - 1);
    take_row(A, row, row_begin, row_end, p);
    return true;
}

// Calls `add(sum, row, entry)` for the row's entries in [begin, end). Its lanes share them, or the
// whole warp does if they are many.
template <lam_uindex most_for_a_lane = 16, int in_flight = 2, class Sum, class Add>
__device__ void add_entries(const WorkItem &p, int lanes, lam_uindex begin, lam_uindex end,
                            Sum &sum, Add add)
{
    const auto [from, to] = p.entries_in(begin, end);
    const bool is_long = to - from > most_for_a_lane * lanes && lanes < WARP;
#pragma unroll 2
    for (lam_uindex entry = from + p.lane; !is_long && entry < to; entry += lanes)
        add(sum, p.row, entry);
    for (unsigned waiting = __ballot_sync(WHOLE_WARP, is_long && p.lane == 0); waiting;
         waiting &= waiting - 1) {
        const int leader = __ffs(static_cast<int>(waiting)) - 1;
        const lam_index row = __shfl_sync(WHOLE_WARP, p.row, leader);
        const lam_uindex stop = __shfl_sync(WHOLE_WARP, to, leader);
        Sum part{};
#pragma unroll in_flight
        for (lam_uindex entry = __shfl_sync(WHOLE_WARP, from, leader) + threadIdx.x % WARP;
             entry < stop; entry += WARP)
            add(part, row, entry);
        part = sum_of_lanes(part, WARP);
        if (threadIdx.x % WARP == leader)
            sum = sum + part;
    }
}

struct Total {
    Widest value;
    bool is_here;
};

// For whole warps. `sums` has one for each split point.
__device__ __noinline__ Total join_parts(lam_partial_sum *sums, unsigned long long epoch,
                                         lam_uindex chunk, lam_uindex first, lam_uindex last,
                                         bool has_part, Widest part)
{
    Total total{};
    if (has_part) {
        leave(chunk == first ? sums[first].before : sums[chunk - 1].after, part);
        total.is_here = arrives_last(sums[first], epoch, last - first + 1);
    }
    for (unsigned waiting = __ballot_sync(WHOLE_WARP, total.is_here); waiting;
         waiting &= waiting - 1) {
        const int leader = __ffs(static_cast<int>(waiting)) - 1;
        const lam_uindex stop = __shfl_sync(WHOLE_WARP, last, leader);
        __syncwarp();
        Widest sum{};
#pragma unroll 4
        for (lam_uindex split = __shfl_sync(WHOLE_WARP, first, leader) + threadIdx.x % WARP;
             split < stop; split += WARP)
            sum = sum + take(sums[split].after);
        sum = sum_of_lanes(sum, WARP);
        if (threadIdx.x % WARP == leader)
            total.value = take(sums[first].before) + sum;
    }
    return total;
}

// For whole warps. Turns the sum over this work item into the row's, in the thread that gets true.
template <class W>
__device__ bool complete_row(const WorkItem &p, const lam_partition &s, int col, W &sum)
{
    const bool has_part = p.lane == 0 && !p.has_whole_row() && p.has_part_of_row();
    if (__any_sync(WHOLE_WARP, has_part)) {
        const Total total = join_parts(sums_of(s.partials) + col * s.long_blocks, s.partials.epoch,
                                       p.chunk, p.row_begin >> s.chunk_bits,
                                       min((p.row_end - 1) >> s.chunk_bits, s.long_blocks),
                                       has_part, Element<W>::widest(sum));
        if (total.is_here) {
            sum = Element<W>::number(total.value.re, total.value.im);
            return true;
        }
    }
    return p.lane == 0 && p.has_whole_row();
}
