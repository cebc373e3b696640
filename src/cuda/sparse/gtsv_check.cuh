// Holds a tridiagonal solution against its system. One whose backward error is too large is found
// again by Gaussian elimination with partial pivoting.
#pragma once

#include "cuda/primitives/arithmetic.cuh"
#include "cuda/primitives/warp.cuh"
#include "cuda/sparse/gtsv.h"

#include <cfloat>

template <class T> struct Equation {
    T left, middle, right, b;

    __device__ Real<T> norm() const
    {
        return magnitude(left) + magnitude(middle) + magnitude(right);
    }
};

template <class T> struct System {
    const T *below, *diagonal, *above;
    T *x;
    lam_index m;

    __device__ System(const lam_gtsv_arguments &a, int64_t system)
        : below(static_cast<const T *>(a.task.below) + system * a.task.diagonal_stride),
          diagonal(static_cast<const T *>(a.task.diagonal) + system * a.task.diagonal_stride),
          above(static_cast<const T *>(a.task.above) + system * a.task.diagonal_stride),
          x(static_cast<T *>(a.task.x) + system * a.task.x_stride), m(a.task.m)
    {
    }
    __device__ T right_of(lam_index row) const { return row < m - 1 ? above[row] : T{}; }
    // Past the last row it says that x is zero.
    __device__ Equation<T> equation(lam_index row, bool exists) const
    {
        return exists
                   ? Equation<T>{row > 0 ? below[row] : T{}, diagonal[row], right_of(row), x[row]}
                   : Equation<T>{T{}, Element<T>::number(1, 0), T{}, T{}};
    }
};

// A system's workspace, which begins with its solution until that has been checked.
template <class T> __device__ T *workspace_of(const lam_gtsv_arguments &a, int64_t system)
{
    return static_cast<T *>(a.upper) + 3 * system * a.task.m;
}

// Returns the first row whose pivot is zero, or LAM_NO_ROW.
template <class T> __device__ lam_index eliminate(const System<T> s, T *upper)
{
    // From its first element that is not yet zero.
    struct Row {
        T first, second, third, right;
    };
    lam_index singular = LAM_NO_ROW;
    Row kept{s.diagonal[0], s.right_of(0), T{}, s.x[0]};
    for (lam_index i = 0; i < s.m; i++) {
        const Row next = i + 1 < s.m
                             ? Row{s.below[i + 1], s.diagonal[i + 1], s.right_of(i + 1), s.x[i + 1]}
                             : Row{};
        const bool exchanges = magnitude(next.first) > magnitude(kept.first);
        const Row pivot = exchanges ? next : kept;
        const Row other = exchanges ? kept : next;
        const T factor = other.first / pivot.first;
        singular = is_zero(pivot.first) ? min(singular, i) : singular;
        upper[3L * i] = pivot.first;
        upper[3L * i + 1] = pivot.second;
        upper[3L * i + 2] = pivot.third;
        s.x[i] = pivot.right;
        kept = {other.second - factor * pivot.second, other.third - factor * pivot.third, T{},
                other.right - factor * pivot.right};
    }
    T next{}, after_next{};
    for (int64_t i = s.m - 1; i >= 0; i--) {
        s.x[i] = (s.x[i] - upper[3 * i + 1] * next - upper[3 * i + 2] * after_next) / upper[3 * i];
        after_next = next;
        next = s.x[i];
    }
    return singular;
}

template <class T>
__device__ __noinline__ void solve_again(const lam_gtsv_arguments &a, int64_t system)
{
    const System<T> s(a, system);
    const lam_index row = eliminate(s, workspace_of<T>(a, system));
    if (row != LAM_NO_ROW)
        lam_report_singular(&a.task, a.first_system + system, row);
}

template <class R> struct Norms {
    Bits<R> largest[LAM_SYSTEM_NORMS];

    __device__ void raise(int norm, R value)
    {
        largest[norm] = max(largest[norm], bit_cast<Bits<R>>(value) << 1 >> 1);
    }
    template <class T> __device__ void note(const Equation<T> &e, T before, T x, T after)
    {
        const R scale = 1 / e.norm();
        raise(LAM_NORM_OF_SCALED_RESIDUAL,
              magnitude(e.b - e.left * before - e.middle * x - e.right * after) * scale);
        raise(LAM_NORM_OF_SCALED_B, magnitude(e.b) * scale);
        raise(LAM_NORM_OF_B, magnitude(e.b));
        raise(LAM_NORM_OF_X, magnitude(x));
    }
    __device__ void share(int lanes)
    {
        for (int distance = lanes / 2; distance > 0; distance /= 2)
            for (auto &bits : largest)
                bits = max(bits, from_partner(bits, distance));
    }
    __device__ void add_to(lam_system_norms &shared) const
    {
        for (int i = 0; i < LAM_SYSTEM_NORMS; i++)
            if (largest[i] > __ldcg(&shared.largest[i]))
                atomicMax(&shared.largest[i], largest[i]);
    }
    static __device__ Norms of(const lam_system_norms &shared)
    {
        Norms norms;
        for (int i = 0; i < LAM_SYSTEM_NORMS; i++)
            norms.largest[i] = static_cast<Bits<R>>(__ldcg(&shared.largest[i]));
        return norms;
    }

    // Whether x has a small backward error, and is not so large as to show a singular matrix.
    // Solving again would not mend a right side that is not finite.
    __device__ bool are_good() const
    {
        constexpr R epsilon = sizeof(R) == 4 ? FLT_EPSILON : DBL_EPSILON;
        constexpr R tiny = sizeof(R) == 4 ? FLT_MIN : DBL_MIN;
        const auto norm = [&](int which) { return bit_cast<R>(largest[which]); };
        const R x = norm(LAM_NORM_OF_X);
        return !isfinite(norm(LAM_NORM_OF_B)) ||
               (norm(LAM_NORM_OF_SCALED_RESIDUAL) <= 128 * epsilon * (x + tiny) &&
                epsilon * x <= norm(LAM_NORM_OF_SCALED_B) + tiny);
    }
};

// For systems that fit a block. A thread brings its warp's norms, and `count` of its `rows`
// unknowns.
template <class T, int rows, class R>
__device__ void accept_in_block(const lam_gtsv_arguments &a, lam_index system, Norms<R> seen,
                                const T *x, int count)
{
    __shared__ Norms<R> of_warps[LAM_BLOCK_THREADS / WARP];
    const int lane = threadIdx.x & (a.lanes - 1);
    if (a.lanes > WARP) {
        of_warps[threadIdx.x / WARP] = seen;
        __syncthreads();
        for (int warp = 0; warp < a.lanes / WARP; warp++)
            for (int i = 0; i < LAM_SYSTEM_NORMS; i++)
                seen.largest[i] =
                    max(seen.largest[i], of_warps[(threadIdx.x - lane) / WARP + warp].largest[i]);
    }
    if (seen.are_good()) {
        for (int i = 0; i < rows; i++)
            if (i < count)
                System<T>(a, system).x[lane * rows + i] = x[i];
    } else if (lane == 0 && count > 0) {
        solve_again<T>(a, system);
    }
}
