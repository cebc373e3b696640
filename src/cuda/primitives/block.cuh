// Reductions and scans over a block or a warp, by CUB. Their order is fixed, so every run gives the
// same bits.
#pragma once

#include "cuda/primitives/warp.cuh"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_scan.cuh>

// The total arrives in thread 0. A barrier must part two calls for one type.
template <class Value> __device__ Value block_reduce(Value value)
{
    using Reduce = cub::BlockReduce<Value, LAM_BLOCK_THREADS>;
    __shared__ typename Reduce::TempStorage storage;
    return Reduce(storage).Reduce(value, [](Value a, Value b) { return a + b; });
}

// An inclusive prefix sum. It begins with a barrier.
__device__ inline int64_t block_scan(int64_t value, int64_t &total)
{
    using Scan = cub::BlockScan<int64_t, LAM_BLOCK_THREADS, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    __syncthreads();
    Scan(storage).InclusiveSum(value, value, total);
    return value;
}

// An inclusive prefix sum, for whole warps. It is made of shuffles, so the storage is empty.
__device__ inline int warp_scan(int value, int &total)
{
    cub::WarpScan<int>::TempStorage storage;
    cub::WarpScan<int>(storage).InclusiveSum(value, value, total);
    return value;
}
