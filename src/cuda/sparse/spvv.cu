// Gather, scatter and SpVV, with a thread for each entry.
#include "cuda/primitives/atomics.cuh"
#include "cuda/primitives/partial_sums.cuh"
#include "cuda/sparse/csr.cuh"
#include "cuda/sparse/spvv.h"

// Calls `use(x, y, where_x, index)` for each entry whose index is in range. A thread asks for a
// batch of entries before it waits for one, since each takes two trips to memory.
template <class T, int batch, class Use>
__device__ void each_pair(const lam_spvv_task &t, bool reads_x, bool reads_y, Use use)
{
    constexpr lam_uindex threads = LAM_BLOCK_THREADS;
    const lam_uindex count = t.x.nnz;
    T *xs = static_cast<T *>(t.x.values);
    const T *ys = static_cast<const T *>(t.y);
    lam_uindex first_bad = count;
#pragma unroll 1
    for (lam_uindex first = blockIdx.x * batch * threads + threadIdx.x; first < count;
         first += gridDim.x * batch * threads) {
        const auto exists = [&](int i) { return first + i * threads < count; };
        lam_uindex index[batch];
        T x[batch] = {};
        T y[batch] = {};
        for (int i = 0; i < batch; i++)
            index[i] = exists(i) ? lam_column(&t.x, first + i * threads) : LAM_UINDEX_MAX;
        for (int i = 0; i < batch; i++)
            if (exists(i) && reads_x)
                x[i] = xs[first + i * threads];
        for (int i = 0; i < batch; i++)
            if (lam_is_column(&t.x, index[i]) && reads_y)
                y[i] = ys[index[i]];
        for (int i = 0; i < batch; i++) {
            if (lam_is_column(&t.x, index[i]))
                use(x[i], y[i], xs[first + i * threads], index[i]);
            else
                first_bad = min(first_bad, first + i * threads);
        }
    }
    if (first_bad < count)
        report_columns(t.reporter, t.x, first_bad, count, 1);
}

template <class R> __device__ R exchange_for_zero(R &target)
{
    return bit_cast<R>(atomicExch(reinterpret_cast<Bits<R> *>(&target), Bits<R>{0}));
}

template <class R> __device__ Complex<R> exchange_for_zero(Complex<R> &target)
{
    return {exchange_for_zero(target.re), exchange_for_zero(target.im)};
}

// Stamps the launch's epoch on its partial sum unless the indices rise strictly. It goes backwards,
// so that the first indices are still in the cache for the next kernel.
template <class> __device__ void find_descent(const lam_spvv_arguments &a)
{
    const lam_csr &x = a.task.x;
    const int64_t first =
        int64_t{gridDim.x - 1 - blockIdx.x} * LAM_DESCENT_BATCH * LAM_BLOCK_THREADS;
    pdl_wait();
    bool descends = false;
#pragma unroll
    for (int i = 0; i < LAM_DESCENT_BATCH; i++) {
        const lam_uindex entry = min(first + i * LAM_BLOCK_THREADS + threadIdx.x, x.nnz - 2L);
        descends |= x.columns[entry + 1] <= x.columns[entry];
    }
    if (__syncthreads_or(descends) && threadIdx.x == 0)
        atomicMax(&sums_of(a.partials)->arrivals, a.partials.epoch);
}

// Unless the indices are known to differ, y changes atomically, so that repeats take effect in
// turn.
template <class T> __device__ void gather_scatter(const lam_spvv_arguments &a)
{
    constexpr bool is_narrow = sizeof(T) == 2;
    const lam_spvv_task &t = a.task;
    pdl_wait();
    pdl_launch_dependents();
    const Compute<T> first = value_of<T>(t.first);
    const Compute<T> second = value_of<T>(t.second);
    const bool gathers = t.kind == LAM_GATHER || t.kind == LAM_GATHER_AND_ZERO;
    if (t.kind == LAM_ADD_SCALED && is_zero(first))
        return;
    const bool are_distinct = a.partials.epoch && sums_of(a.partials)->arrivals < a.partials.epoch;
    const bool reads_y = t.kind == LAM_GATHER || t.kind == LAM_ROTATE ||
                         (t.kind == LAM_ADD_SCALED && a.reads_first && !is_narrow);
    each_pair<T, 1>(t, !gathers, reads_y, [&](T x, T y, T &new_x, lam_uindex index) {
        T &new_y = static_cast<T *>(t.y)[index];
        if (t.kind == LAM_GATHER) {
            new_x = y;
        } else if (t.kind == LAM_SCATTER) {
            new_y = x;
        } else if constexpr (is_narrow) {
            add_atomically(*lam_hashed_sum_for(&t, index), first * upcast(x));
        } else if (t.kind == LAM_ADD_SCALED) {
            // NaN would stay NaN. Asking makes the addition wait for the load.
            const Widest seen = Element<T>::widest(y);
            if (!isnan(seen.re) || (is_complex<T> && !isnan(seen.im)))
                add_atomically(new_y, first * x);
        } else if (t.kind == LAM_GATHER_AND_ZERO) {
            new_x = exchange_for_zero(new_y);
        } else if constexpr (!is_complex<T>) {
            const auto rotated = [&](T old) { return first * old - second * x; };
            if (are_distinct)
                new_y = rotated(y);
            else
                y = change_atomically(new_y, y, rotated);
            new_x = first * x + second * y;
        }
    });
}

template <class T> __device__ void add_hashed_sums(const lam_spvv_task &t)
{
    FOR_EACH_INDEX (slot, int64_t{1} << t.sum_bits) {
        const lam_hashed_sum found = t.sums[slot];
        if (found.key)
            update(static_cast<T *>(t.y)[found.key - 1], found.sum, 1);
    }
}

template <class T> __device__ void spvv(const lam_spvv_arguments &a)
{
    pdl_wait();
    pdl_launch_dependents();
    Widest sum{};
    each_pair<T, LAM_DOT_BATCH>(a.task, true, true, [&](T x, T y, T &, lam_uindex) {
        sum = sum + Element<Compute<T>>::widest(
                        conjugate_if(a.task.kind == LAM_CONJUGATED_DOT, upcast(x)) * upcast(y));
    });
    if (grid_reduce(a.partials, sum))
        *static_cast<Compute<T> *>(a.task.result) = Element<T>::number(sum.re, sum.im);
}
