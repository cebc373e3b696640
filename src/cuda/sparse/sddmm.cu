// A thread has an entry. The lanes of a subwarp take all their entries together, a vector of the
// dense rows each, and then exchange halves of their sums until each has its own.
#include "cuda/primitives/vectors.cuh"
#include "cuda/sparse/sddmm.h"

// `row` and `col` count the vectors before this thread's rows of X and Y.
template <class T, int lanes, bool has_one_row>
__device__ void add_products(const lam_sddmm_arguments &a, lam_uindex row, lam_uindex col,
                             Compute<T> (&sums)[lanes])
{
    constexpr int batch = has_one_row || lanes < 4 ? lanes : 4;
    const auto *X = static_cast<const Vector<T> *>(a.task.X.data);
    const auto *Y = static_cast<const Vector<T> *>(a.task.Y.data);
#pragma unroll 1
    for (int first = 0; first < a.vectors; first += lanes) {
        const int vector = min(first + int(threadIdx.x % lanes), a.vectors - 1);
        const bool exists = first + threadIdx.x % lanes < a.vectors;
#pragma unroll
        for (int entry = 0; entry < lanes; entry += batch) {
            Vector<T> x[batch], y[batch];
            UNROLLED (i, batch) {
                y[i] = load_vector(Y + (from_lane(col, entry + i, lanes) + vector));
                if (i == 0 || !has_one_row)
                    x[i] = load_vector(
                        X + ((has_one_row ? row : from_lane(row, entry + i, lanes)) + vector));
            }
            __syncwarp(); // or the compiler would wait for some before it asks for the rest
            if (exists)
                UNROLLED (i, batch)
                    UNROLLED (j, Vector<T>::size)
                        sums[entry + i] = multiply_add(upcast(x[has_one_row ? 0 : i].of[j]),
                                                       upcast(y[i].of[j]), sums[entry + i]);
        }
    }
}

template <class T, int lanes>
__device__ Compute<T> dot_products(const lam_sddmm_arguments &a, lam_uindex row, lam_uindex col)
{
    const int lane = threadIdx.x % lanes;
    Compute<T> sums[lanes] = {};
    if (lanes >= 4 && sizeof(T) <= 8 && __all_sync(WHOLE_WARP, row == from_lane(row, 0, lanes)))
        add_products<T, lanes, true>(a, row, col, sums);
    else
        add_products<T, lanes, false>(a, row, col, sums);
#pragma unroll
    for (int half = lanes / 2; half > 0; half /= 2) {
        const bool is_upper = lane & half;
        for (int i = 0; i < half; i++)
            sums[i] = (is_upper ? sums[i + half] : sums[i]) +
                      from_partner(is_upper ? sums[i] : sums[i + half], half, WHOLE_WARP);
    }
    return sums[0];
}

template <class T> __device__ void sddmm(const lam_sddmm_arguments &a)
{
    const lam_sddmm_task &t = a.task;
    lam_index entry = row_of_subwarp(1, t.A.nnz), end = t.A.nnz, row = 0;
    if (a.is_by_panels) {
        const unsigned warp = (blockIdx.x * LAM_BLOCK_THREADS + threadIdx.x) / WARP;
        const unsigned panel = warp / unsigned(t.A.rows);
        row = warp - panel * t.A.rows;
        end = t.A.offsets[row + 1];
        entry =
            min(lam_uindex(t.A.offsets[row]) + panel * WARP + threadIdx.x % WARP, lam_uindex(end));
        if (__all_sync(WHOLE_WARP, entry == end))
            return pdl_wait();
    } else {
        row = load_once(t.rows + min(entry, end - 1));
    }
    const lam_index col = load_once(t.A.columns + min(entry, end - 1));
    pdl_wait();
    const lam_uindex x = row * lam_uindex(t.X.row_stride / Vector<T>::size);
    const lam_uindex y = col * lam_uindex(t.Y.row_stride / Vector<T>::size);
    const Compute<T> sum = a.lane_bits == 0   ? dot_products<T, 1>(a, x, y)
                           : a.lane_bits == 1 ? dot_products<T, 2>(a, x, y)
                           : a.lane_bits == 2 ? dot_products<T, 4>(a, x, y)
                                              : dot_products<T, 8>(a, x, y);
    if (entry < end)
        update(static_cast<T *>(t.A.values)[entry], value_of<T>(t.alpha) * sum,
               value_of<T>(t.beta));
}
