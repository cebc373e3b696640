// Right-looking Cholesky, with the elements dealt cyclically over a square of threads. Each step
// passes one column through shared memory, whose two halves take turns so that one barrier does.
#include "cuda/dense/potrf.h"
#include "cuda/primitives/arithmetic.cuh"

template <class T> __device__ void potrf(const lam_potrf_arguments &a)
{
    constexpr int side = LAM_POTRF_THREAD_SIDE, tiles = LAM_POTRF_SIDE / side;
    __shared__ T columns[2][LAM_POTRF_SIDE];
    const int x = threadIdx.x % side, y = threadIdx.x / side;
    T own[tiles][tiles];
    const auto each_element = [&](auto use) {
        UNROLLED (j, tiles)
            UNROLLED (i, tiles)
                if (i >= j && i * side + x < a.n && i * side + x >= j * side + y)
                    use(own[i][j], at<T>(a.L, i * side + x, j * side + y));
    };
    UNROLLED (j, tiles)
        UNROLLED (i, tiles)
            own[i][j] = T{};
    each_element([](T &kept, const T &stored) { kept = stored; });

    int info = 0;
    UNROLLED (first, tiles) {
#pragma unroll 1
        for (int k = first * side; k < min(a.n, (first + 1) * side) && !info; k++) {
            T *column = columns[k % 2];
            const bool has_column = first * side + y == k;
            UNROLLED (i, tiles)
                if (i >= first && has_column)
                    column[i * side + x] = own[i][first];
            __syncthreads();
            const Real<T> pivot = real_part(column[k]);
            if (!(pivot > 0)) {
                info = k + 1;
                break;
            }
            const Real<T> scale = rsqrt(pivot);
            T across[tiles];
            UNROLLED (i, tiles) {
                if (i < first || i * side >= a.n)
                    continue;
                const T down = times_real(column[i * side + x], scale);
                across[i] = conjugate_if(true, times_real(column[i * side + y], scale));
                UNROLLED (j, tiles)
                    if (j >= first && j <= i && j * side + y > k)
                        own[i][j] = less_product(own[i][j], down, across[j]);
                if (has_column)
                    own[i][first] = down;
            }
            if (has_column && x == y)
                own[first][first] = from_real<T>(sqrt(pivot));
        }
    }
    each_element([](const T &kept, T &stored) { stored = kept; });
    lam_fault fault = a.failure;
    fault.value = info - 1;
    if (threadIdx.x == 0 && a.info)
        *a.info = info;
    else if (threadIdx.x == 0 && info)
        lam_leave_fault(&a.report, fault);
}
