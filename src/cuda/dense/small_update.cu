// A few lanes for each element of C.
#include "cuda/dense/small_update.h"
#include "cuda/primitives/warp.cuh"

template <class T> __device__ T real_if(bool wanted, T value)
{
    if constexpr (is_complex<T>)
        value.im = wanted ? 0 : value.im;
    return value;
}

// No operand is packed.
template <class T> __device__ T element_of(const lam_operand &M, int row, int col)
{
    const bool is_across = M.is_mirrored ? (M.A.below ? col > row : col < row) : M.is_transposed;
    const lam_view &A = M.A;
    T value = static_cast<const T *>(A.data)[A.origin + (is_across ? col : row) * A.row_stride +
                                             (is_across ? row : col) * A.col_stride];
    return conjugate_if(is_across && M.is_conjugated,
                        real_if(row == col && A.has_real_diagonal, value));
}

template <class T> __device__ void small_update(const lam_small_update_arguments &a)
{
    const Subwarp subwarp(a.lanes);
    const int rows = static_cast<int>(a.C.rows);
    const int index = row_of_subwarp(a.lanes, rows * static_cast<int>(a.C.cols));
    const int col = index / rows, row = index - col * rows;
    const bool is_stored =
        col < a.C.cols && row >= lam_first_row(&a.C, col) && row < lam_end_row(&a.C, col);
    const T alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    pdl_wait();
    pdl_launch_dependents();
    T sum{}, mirror{};
#pragma unroll 2
    for (int k = subwarp.lane; k < a.k && is_stored; k += a.lanes) {
        sum = multiply_add(element_of<T>(a.left, row, k), element_of<T>(a.right, k, col), sum);
        if (a.terms == 2)
            mirror =
                multiply_add(element_of<T>(a.left, col, k), element_of<T>(a.right, k, row), mirror);
    }
    sum = alpha * sum;
    if (a.terms == 2)
        sum = sum + conjugate_if(a.C.has_real_diagonal, alpha * mirror);
    sum = sum_of_lanes(sum, a.lanes);
    if (!is_stored || subwarp.lane != 0)
        return;
    T &target = static_cast<T *>(a.C.data)[lam_offset(&a.C, row, col)];
    if (!is_zero(beta))
        sum = sum + scaled(beta, real_if(row == col && a.C.has_real_diagonal, target));
    target = real_if(row == col && a.C.has_real_diagonal, sum);
}
