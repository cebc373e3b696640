// A thread for each element of C.
#include "cuda/dense/small_update.h"

template <class T> __device__ T element_of(const lam_operand &M, int row, int col)
{
    const bool is_across = M.is_mirrored ? (M.A.below ? col > row : col < row) : M.is_transposed;
    T value = static_cast<const T *>(
        M.A.data)[lam_offset(&M.A, is_across ? col : row, is_across ? row : col)];
    if constexpr (is_complex<T>)
        value.im = row == col && M.A.has_real_diagonal ? 0 : value.im;
    return conjugate_if(is_across && M.is_conjugated, value);
}

template <class T> __device__ void small_update(const lam_small_update_arguments &a)
{
    const int index = blockIdx.x * LAM_BLOCK_THREADS + threadIdx.x;
    const int col = index / static_cast<int>(a.C.rows),
              row = index - col * static_cast<int>(a.C.rows);
    pdl_wait();
    pdl_launch_dependents();
    if (col >= a.C.cols || row < lam_first_row(&a.C, col) || row >= lam_end_row(&a.C, col))
        return;
    const auto product = [&](int i, int j) {
        T sum{};
#pragma unroll 8
        for (int k = 0; k < a.k; k++)
            sum = multiply_add(element_of<T>(a.left, i, k), element_of<T>(a.right, k, j), sum);
        return value_of<T>(a.alpha) * sum;
    };
    T sum = product(row, col);
    if (a.terms == 2)
        sum = sum + conjugate_if(a.C.has_real_diagonal, product(col, row));
    T &target = static_cast<T *>(a.C.data)[lam_offset(&a.C, row, col)];
    if (!is_zero(value_of<T>(a.beta)))
        sum = sum + scaled(value_of<T>(a.beta), element_of<T>({a.C}, row, col));
    if constexpr (is_complex<T>)
        sum.im = row == col && a.C.has_real_diagonal ? 0 : sum.im;
    target = sum;
}
