// A pass over a triangle. Each team of threads has a row, and waits for the rows that it needs, so
// that one launch does it all and nothing depends on the values.
#pragma once

#include "kernels/sparse_products.cuh"

struct Turn {
    int32_t row;
    int64_t col;
    bool exists;
};

// Blocks take their rows in the order in which they start. So a thread only ever waits for one that
// is running or done, however the device schedules them.
__device__ inline Turn take_turn(const lam_sweep &s)
{
    __shared__ unsigned ticket;
    if (threadIdx.x == 0)
        ticket = atomicAdd(s.last_ticket, 1U) + 1;
    __syncthreads();
    const int64_t position = (int64_t{ticket} * LAM_BLOCK_THREADS + threadIdx.x) >> s.lane_bits;
    if (position >= s.A.rows * s.cols)
        return {0, 0, false};
    const auto place = static_cast<int32_t>(position / s.cols);
    return {s.levels.order ? s.levels.order[place]
            : s.is_lower   ? place
                           : s.A.rows - 1 - place,
            position % s.cols, true};
}

// It does not if the levels are those of another matrix, and then waiting could last for ever.
__device__ inline bool comes_earlier(const lam_sweep &s, int32_t k, int32_t row)
{
    return k >= 0 && k < s.A.rows && (!s.levels.count || s.levels.of_row[k] < s.levels.of_row[row]);
}

__device__ inline void doze([[maybe_unused]] unsigned nanoseconds)
{
#if __CUDA_ARCH__ >= 700
    __nanosleep(nanoseconds);
#endif
}

template <class R> __device__ R peek(const R &place)
{
    return *static_cast<const volatile R *>(&place);
}

template <class T> __device__ Work<T> not_a_number()
{
    return Element<T>::number(nan(""), 0);
}
