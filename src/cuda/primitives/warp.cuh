// What the threads of a warp do together. CUB's warp primitives need their width when compiling,
// and a row's lanes are chosen at run time.
#pragma once

#include "cuda/primitives/kernel.h"

constexpr int WARP = LAM_WARP_THREADS;
constexpr unsigned WHOLE_WARP = ~0U;

template <class R> __device__ R from_partner(R value, int distance, unsigned mask = WHOLE_WARP)
{
    return __shfl_xor_sync(mask, value, distance);
}

template <class R> __device__ Complex<R> from_partner(Complex<R> value, int distance, unsigned mask)
{
    return {from_partner(value.re, distance, mask), from_partner(value.im, distance, mask)};
}

// From lane `source` of each run of `lanes` threads. For whole warps.
template <class R> __device__ R from_lane(R value, int source, int lanes)
{
    return __shfl_sync(WHOLE_WARP, value, source, lanes);
}

template <class R> __device__ Complex<R> from_lane(Complex<R> value, int source, int lanes)
{
    return {from_lane(value.re, source, lanes), from_lane(value.im, source, lanes)};
}

// For whole warps whose keys rise: the first lane whose key is at least `wanted`, or the last lane.
template <class Key> __device__ int first_at_least(Key key, Key wanted, int lanes)
{
    int place = 0;
    for (int step = lanes / 2; step > 0; step /= 2)
        place += from_lane(key, place + step - 1, lanes) < wanted ? step : 0;
    return place;
}

// The warp's number in its block, in a form that the compiler knows to be the same in every lane.
__device__ inline int uniform_warp()
{
    return __shfl_sync(WHOLE_WARP, threadIdx.x / WARP, 0);
}

// A butterfly reduction: each run of `lanes` threads gets its total, with the same bits in each.
template <class Value>
__device__ Value sum_of_lanes(Value value, int lanes, unsigned mask = WHOLE_WARP)
{
#pragma unroll 1
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        value = value + from_partner(value, distance, mask);
    return value;
}

// Neighbouring threads of one warp that share a row. Their number is a power of two. A warp runs
// its subwarps' calls of from, sum, vote and sync one after another, so it is faster to keep it
// whole.
struct Subwarp {
    int lanes, lane;
    unsigned mask;

    __device__ explicit Subwarp(int count)
        : lanes(count), lane(threadIdx.x & (count - 1)),
          mask(WHOLE_WARP >> (WARP - count) << (threadIdx.x % WARP - lane))
    {
    }
    template <class V> __device__ V from(V value, int source) const
    {
        return __shfl_sync(mask, value, source, lanes);
    }
    template <class V> __device__ V sum(V value) const { return sum_of_lanes(value, lanes, mask); }
    __device__ unsigned vote(bool yes) const { return __ballot_sync(mask, yes) & mask; }
    __device__ void sync() const { __syncwarp(mask); }
    // For whole warps.
    __device__ unsigned ballot(bool yes) const { return __ballot_sync(WHOLE_WARP, yes) & mask; }
};

// `rows` for the subwarps past the end.
template <class Index> __device__ Index row_of_subwarp(int lanes, Index rows)
{
    const int64_t thread = int64_t{blockIdx.x} * LAM_BLOCK_THREADS + threadIdx.x;
    return static_cast<Index>(min(thread >> (__ffs(lanes) - 1), static_cast<int64_t>(rows)));
}

// The votes of the threads before this one.
__device__ inline int count_below(unsigned votes)
{
    return __popc(votes & ((1U << threadIdx.x % WARP) - 1));
}
