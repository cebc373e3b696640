// A band product with a subwarp for each row, and a blocked substitution.
#include "cuda/dense/bands.h"
#include "cuda/primitives/warp.cuh"

// Of op(A), and within its band.
template <class T> __device__ T band_element(const lam_band_arguments &a, int64_t i, int64_t j)
{
    if (i == j && a.has_unit_diagonal)
        return Element<T>::number(1, 0);
    const bool is_across = a.is_mirrored ? (a.A.below ? j > i : j < i) : a.is_transposed;
    const T stored = *static_cast<T *>(lam_element(&a.A, 0, is_across ? j : i, is_across ? i : j));
    if (i == j && a.A.has_real_diagonal)
        return Element<T>::number(Element<T>::widest(stored).re, 0);
    return conjugate_if(is_across && a.conjugates, stored);
}

template <class T> __device__ T &at(const lam_view &vector, int64_t index)
{
    return *static_cast<T *>(lam_element(&vector, 0, index, 0));
}

template <class T> __device__ void band_product(const lam_band_arguments &a)
{
    const Subwarp subwarp(a.lanes);
    pdl_wait();
    FOR_EACH_INDEX (thread, a.y.rows * a.lanes) {
        const int64_t i = thread >> (__ffs(a.lanes) - 1);
        const int64_t last = min(i + a.after, a.x.rows - 1);
        T sum{};
#pragma unroll 4
        for (int64_t j = i - min(i, a.before) + subwarp.lane; j <= last; j += subwarp.lanes)
            sum = multiply_add(band_element<T>(a, i, j), at<T>(a.x, j), sum);
        sum = subwarp.sum(sum);
        if (subwarp.lane == 0)
            update(at<T>(a.y, i), value_of<T>(a.alpha) * sum, value_of<T>(a.beta));
    }
}

// A block takes as many unknowns at a time as it has threads, in the order in which they come out.
// Only a diagonal matrix may have more than one block.
template <class T> __device__ void band_solve(const lam_band_arguments &a)
{
    __shared__ T solved[LAM_BLOCK_THREADS];
    const int64_t n = a.y.rows;
    const int64_t width = a.before + a.after;
    const int me = threadIdx.x;
    const auto row_of = [&](int64_t place) { return a.after ? n - 1 - place : place; };
    for (int64_t first = int64_t{blockIdx.x} * LAM_BLOCK_THREADS; first < n;
         first += int64_t{gridDim.x} * LAM_BLOCK_THREADS) {
        const int count = static_cast<int>(min(n - first, int64_t{LAM_BLOCK_THREADS}));
        const int64_t place = first + min(me, count - 1);
        const auto element = [&](int64_t other) {
            return band_element<T>(a, row_of(place), row_of(other));
        };
        T rest = at<T>(a.y, row_of(place));
        int64_t next = place - min(place, width);
        for (; next < first; next++)
            rest = rest - element(next) * at<T>(a.y, row_of(next));
        const T pivot = element(place);
        T factor = element(next);
        const auto finish = [&] { return a.has_unit_diagonal ? rest : rest / pivot; };
        for (int step = 0; step < (width ? count : 0); step++) {
            if (step == me)
                solved[step] = finish();
            __syncthreads();
            if (first + step == next && next < place) {
                rest = rest - factor * solved[step];
                if (++next < place)
                    factor = element(next);
            }
        }
        if (me < count)
            at<T>(a.y, row_of(place)) = finish();
        __syncthreads();
    }
}
