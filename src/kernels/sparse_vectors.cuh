// A sparse vector meets a dense one.
#pragma once

#include "kernels/sparse_arguments.h"
#include "kernels/vectors.cuh"

// Calls `use(x, y, where_x, where_y)` for each entry. A thread asks for a batch of entries before
// it waits for one, since each takes two trips to memory.
template <class T, int batch, class Use>
__device__ void each_pair(const lam_indexed &t, bool reads_x, bool reads_y, Use use)
{
    constexpr uint32_t threads = LAM_BLOCK_THREADS;
    T *xs = static_cast<T *>(t.x);
    T *ys = static_cast<T *>(t.y) - t.base;
#pragma unroll 1
    for (uint32_t first = blockIdx.x * batch * threads + threadIdx.x; first < uint32_t(t.count);
         first += gridDim.x * batch * threads) {
        const auto exists = [&](int i) { return first + i * threads < uint32_t(t.count); };
        int32_t index[batch] = {};
        T x[batch] = {};
        T y[batch] = {};
        for (int i = 0; i < batch; i++)
            if (exists(i))
                index[i] = t.indices[first + i * threads];
        for (int i = 0; i < batch; i++)
            if (exists(i) && reads_x)
                x[i] = xs[first + i * threads];
        for (int i = 0; i < batch; i++)
            if (exists(i) && reads_y)
                y[i] = ys[index[i]];
        for (int i = 0; i < batch; i++)
            if (exists(i))
                use(x[i], y[i], xs[first + i * threads], ys[index[i]]);
    }
}

template <class T> __device__ void indexed(const lam_indexed_arguments &a)
{
    const lam_indexed &t = a.task;
    wait_for_earlier_work();
    let_later_work_start();
    const Work<T> first = value_of<T>(t.first);
    const Work<T> second = value_of<T>(t.second);
    const bool gathers = t.kind == LAM_GATHER || t.kind == LAM_GATHER_AND_ZERO;
    if (t.kind == LAM_ADD_SCALED && is_zero(first))
        return;
    each_pair<T, 1>(t, !gathers, t.kind != LAM_SCATTER, [&](T x, T y, T &new_x, T &new_y) {
        if (t.kind == LAM_ADD_SCALED)
            assign(y, widen(y) + first * widen(x));
        else if (t.kind == LAM_ROTATE)
            rotate(x, y, first, second);
        else if (t.kind == LAM_SCATTER)
            y = x;
        if (gathers || t.kind == LAM_ROTATE)
            new_x = gathers ? y : x;
        if (t.kind == LAM_GATHER_AND_ZERO)
            assign(y, Work<T>{});
        if (t.kind != LAM_GATHER)
            new_y = y;
    });
}

TYPED_KERNEL(indexed, lam_indexed_arguments)

template <class T> __device__ void indexed_dot(const lam_indexed_arguments &a)
{
    __shared__ bool is_last;
    wait_for_earlier_work();
    let_later_work_start();
    Widest sum{};
    each_pair<T, LAM_DOT_BATCH>(a.task, true, true, [&](T x, T y, T &, T &) {
        sum = sum + Element<Work<T>>::widest(
                        conjugate_if(a.task.kind == LAM_CONJUGATED_DOT, widen(x)) * widen(y));
    });
    sum = block_sum(sum);
    if (gridDim.x > 1) {
        lam_meeting *meetings = meetings_of(a.venue);
        if (threadIdx.x == 0) {
            leave(meetings[blockIdx.x].before, sum);
            is_last = arrives_last(meetings[0], gridDim.x);
        }
        __syncthreads();
        if (!is_last)
            return;
        sum = {};
        for (unsigned block = threadIdx.x; block < gridDim.x; block += LAM_BLOCK_THREADS)
            sum = sum + take(meetings[block].before);
        sum = block_sum(sum);
    }
    if (threadIdx.x == 0)
        *static_cast<Work<T> *>(a.task.result) = Element<T>::number(sum.re, sum.im);
}

TYPED_KERNEL(indexed_dot, lam_indexed_arguments)
