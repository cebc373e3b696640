// Right-looking Cholesky factorisation of the lower triangle. The upper one is its transpose's.
#pragma once

#include "cuda/dense/lanes.cuh"

// Returns the item's info. What a row holds right of the diagonal never reaches another.
template <class T, int height>
__device__ int factor_cholesky(const Lanes<T, height> &lanes, int n, Matrix<T> A)
{
    T rows[height][Lanes<T, height>::side] = {};
    int own[height]; // -1 where the lane has no row
    UNROLLED (r, height)
        own[r] = lanes.has_item && lanes.row(r) < n ? lanes.row(r) : -1;
    lanes.template each_register<0>(n, [&](int j) {
        UNROLLED (r, height)
            if (j <= own[r])
                rows[r][j] = A(lanes.row(r), j);
    });
    int info = 0;
#pragma unroll 1
    for (int k = 0, owner = 0, slot = 0; k < n; k++) {
        const Real<T> pivot =
            lanes.from(lanes.base + owner, slot, [&](int r) { return real_part(rows[r][0]); });
        if (++owner == lanes.count)
            owner = 0, slot++;
        info = !info && !(pivot > 0) ? k + 1 : info;
        const Real<T> root = sqrt(pivot > 0 ? pivot : 1), inverse = reciprocal(root);
        T factors[height];
        UNROLLED (r, height) {
            factors[r] = own[r] == k ? from_real<T>(root) : times_real(rows[r][0], inverse);
            if (own[r] >= k && !info)
                A(lanes.row(r), k) = factors[r];
        }
        __syncwarp();
        const int first = A.address_of(k, k), last = A.address_of(n - 1, k);
        lanes.template each_register<1>(n - k, [&](int j) {
            const T across = conjugate_if(true, staged_at<T>(min(first + j * A.row_step, last)));
            UNROLLED (r, height)
                rows[r][j - 1] = less_product(rows[r][j], factors[r], across);
        });
    }
    return info;
}
