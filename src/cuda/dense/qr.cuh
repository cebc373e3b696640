// Householder QR, with LAPACK's reflectors. A lane has whole columns, so no sum crosses lanes.
#pragma once

#include "cuda/dense/lanes.cuh"

template <class T> __device__ Real<T> square_of(T value)
{
    return real_part(conjugate_if(true, value) * value);
}

// The power of two that brings `size` near 1.
template <class R> __device__ R scale_for(R size)
{
    constexpr int most = sizeof(R) == 4 ? 126 : 1022;
    return size > 0 && isfinite(size) ? scalbn(R{1}, -max(-most, min(ilogb(size), most))) : 1;
}

template <class T, int width>
__device__ void factor_qr(const Lanes<T, width> &lanes, int m, int n, Matrix<T> A, Matrix<T> taus)
{
    using R = Real<T>;
    constexpr int side = Lanes<T, width>::side;
    constexpr R SAFE = sizeof(R) == 4 ? 0x1p30 : 0x1p200;     // for a square, and its reciprocal
    constexpr bool keeps_reflector = side * sizeof(T) <= 256; // or else it is fetched twice
    const T zero = from_real<T>(0), one = from_real<T>(1);
    const int steps = min(m, n);
    T columns[width][side + 1] = {}, reflector[side];
    T own_scales[width]; // of a column's reflector, once it has one
    int own[width];      // -1 where the lane has no column
    UNROLLED (c, width) {
        own[c] = lanes.has_item && lanes.row(c) < n ? lanes.row(c) : -1;
        own_scales[c] = one;
    }
    const auto each_row = [&](int end, auto body) { lanes.template each_register<0>(end, body); };
    each_row(m, [&](int i) {
        UNROLLED (c, width)
            if (own[c] >= 0 && i < m)
                columns[c][i] = A(i, lanes.row(c));
    });
#pragma unroll 1
    for (int k = 0, owner = 0, slot = 0; k < steps; k++) {
        const auto of_step = [&](auto of) { return lanes.from(lanes.base + owner, slot, of); };
        const auto element = [&](int i) { return of_step([&](int c) { return columns[c][i]; }); };
        T alpha, dots[width];
        R tail, scale = 1;
#pragma unroll 1
        for (bool is_scaled = false;; is_scaled = true) {
            UNROLLED (c, width)
                dots[c] = zero;
            each_row(m - k, [&](int i) {
                reflector[i] = element(i + 1);
                UNROLLED (c, width)
                    dots[c] =
                        multiply_add(conjugate_if(true, reflector[i]), columns[c][i + 1], dots[c]);
            });
            alpha = element(0);
            tail = of_step([&](int c) { return real_part(dots[c]); });
            const R total = square_of(alpha) + tail;
            bool is_safe = total > 1 / SAFE && total < SAFE;
            UNROLLED (c, width)
                is_safe &= own[c] < k || isfinite(magnitude(dots[c]));
            if (__builtin_expect(is_scaled || __all_sync(WHOLE_WARP, is_safe || !lanes.has_item),
                                 true))
                break;
            R size = 0;
            each_row(m - k, [&](int i) { size = fmax(size, magnitude(element(i))); });
            scale = scale_for(size);
            each_row(m - k, [&](int i) {
                UNROLLED (c, width)
                    columns[c][i] = times_real(columns[c][i], own[c] == k ? scale : 1);
            });
        }

        const bool reflects =
            lanes.has_item && (tail != 0 || !is_zero(alpha - from_real<T>(real_part(alpha))));
        const R beta = -copysign(sqrt(reflects ? square_of(alpha) + tail : 1), real_part(alpha));
        const T head = reflects ? alpha - from_real<T>(beta) : one;
        const T tau = reflects ? times_real(head, -reciprocal(beta)) : zero;
        const T to_unit = reflects ? reciprocal(head) : zero;
        T diagonal = reflects ? from_real<T>(beta) : alpha;
        if (scale != 1)
            diagonal = times_real(diagonal, 1 / scale);
        if (lanes.has_item && lanes.lane == 0)
            taus(k, 0) = tau;
        T multipliers[width];
        UNROLLED (c, width) {
            const T first = columns[c][0];
            const T weight =
                conjugate_if(true, tau) * multiply_add(conjugate_if(true, to_unit), dots[c], first);
            if (own[c] >= 0)
                A(k, lanes.row(c)) = own[c] > k    ? first - weight
                                     : own[c] == k ? diagonal
                                                   : first * own_scales[c];
            own_scales[c] = own[c] == k ? to_unit : own_scales[c];
            multipliers[c] = own[c] > k ? weight * to_unit : zero;
        }
        each_row(m - k, [&](int i) {
            const T x = keeps_reflector ? reflector[i] : element(i + 1);
            UNROLLED (c, width)
                columns[c][i] = less_product(columns[c][i + 1], multipliers[c], x);
        });
        if (++owner == lanes.count)
            owner = 0, slot++;
    }
    each_row(m - steps, [&](int i) {
        UNROLLED (c, width)
            if (own[c] >= 0 && steps + i < m)
                A(steps + i, lanes.row(c)) = columns[c][i] * own_scales[c];
    });
}
