// A shared-memory tiled GEMM, for a product that is done before cuBLAS would have chosen a kernel.
#include "cuda/dense/activation.cuh"
#include "cuda/dense/gemm.h"

template <class T>
__device__ Compute<T> element_or_zero(const lam_strided &matrix, int row, int col, int rows,
                                      int cols)
{
    if (row >= rows || col >= cols)
        return {};
    return conjugate_if(matrix.is_conjugated, upcast(at<T>(matrix, row, col)));
}

template <class T>
__device__ lam_strided item_of(lam_strided batch, bool is_table, int64_t stride, int item)
{
    batch.data = is_table ? static_cast<T **>(batch.data)[item]
                          : static_cast<T *>(batch.data) + item * stride;
    return batch;
}

// Each block has one tile of one C, and each thread one element. All loads are issued before any
// wait.
template <class T> __device__ void small_gemm(const lam_small_gemm_arguments &a)
{
    constexpr int tile = LAM_SMALL_GEMM_TILE;
    constexpr int depth = 64;
    __shared__ Compute<T> of_a[depth][tile + 1];
    __shared__ Compute<T> of_b[depth][tile + 1];
    const int item = quotient(blockIdx.x, a.tiles), place = blockIdx.x - item * a.tiles.value;
    const int tile_col = quotient(place, a.tiles_down);
    const int x = threadIdx.x % tile;
    const int y = threadIdx.x / tile;
    const int first_row = (place - tile_col * a.tiles_down.value) * tile;
    const int first_col = tile_col * tile;
    // Neighbouring threads load neighbouring elements, whatever the ops.
    const int2 in_a = a.A.row_stride == 1 ? int2{x, y} : int2{y, x};
    const int2 in_b = a.B.row_stride == 1 ? int2{x, y} : int2{y, x};
    pdl_wait();
    pdl_launch_dependents();
    const lam_strided A = item_of<T>(a.A, a.by_table, a.strides[0], item);
    const lam_strided B = item_of<T>(a.B, a.by_table, a.strides[1], item);
    const lam_strided C = item_of<T>(a.C, a.by_table, a.strides[2], item);
    Compute<T> sum{};
    for (int first = 0; first < a.k; first += depth) {
#pragma unroll
        for (int k = 0; k < depth; k += tile) {
            of_a[k + in_a.y][in_a.x] =
                element_or_zero<T>(A, first_row + in_a.x, first + k + in_a.y, a.m, a.k);
            of_b[k + in_b.x][in_b.y] =
                element_or_zero<T>(B, first + k + in_b.x, first_col + in_b.y, a.k, a.n);
        }
        __syncthreads();
        for (int k = 0; k < min(depth, a.k - first); k++)
            sum = multiply_add(of_a[k][x], of_b[k][y], sum);
        __syncthreads();
    }
    const Compute<T> alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
    if (first_row + x >= a.m || first_col + y >= a.n || changes_nothing(alpha, beta))
        return;
    T &target = at<T>(C, first_row + x, first_col + y);
    sum = term(alpha, sum);
    if (!is_zero(beta))
        sum = sum + beta * upcast(target);
    if (a.epilogue.bias)
        sum = sum + upcast(static_cast<const T *>(a.epilogue.bias)[first_row + x]);
    assign(target, activated<T>(a.epilogue.activation, sum));
}
