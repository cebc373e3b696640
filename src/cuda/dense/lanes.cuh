// What the factorisations share. A few lanes have an item, and each keeps some of its rows or
// columns in registers. Each step shifts those by one place, so that the step's own element is
// always the first: one short loop then serves many sizes, though registers cannot be indexed.
#pragma once

#include "cuda/dense/systems.h"
#include "cuda/primitives/arithmetic.cuh"
#include "cuda/primitives/stage.cuh"

// Newton's steps from the processor's estimate. Division would branch, and so could not overlap
// with another. It is for normal numbers, and gives an infinity or NaN for zero.
template <class R> __device__ R reciprocal(R value)
{
    R estimate;
    if constexpr (sizeof(R) == 4)
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
    else
        asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(value));
    R result = estimate;
    for (int step = 0; step < (sizeof(R) == 4 ? 1 : 2); step++) {
        const R error = fma(-value, result, R{1});
        result =
            fma(result, sizeof(R) == 8 && step == 0 ? fma(error, error, error) : error, result);
    }
    return isinf(value) ? estimate : result;
}

// Its square need not be in range.
template <class R> __device__ Complex<R> reciprocal(Complex<R> value)
{
    const R scale = reciprocal(fmax(fabs(value.re), fabs(value.im)));
    const Complex<R> unit = times_real(value, scale);
    return times_real(conjugate_if(true, unit),
                      scale * reciprocal(unit.re * unit.re + unit.im * unit.im));
}

// Where the reciprocal would leave the normal numbers, both numbers are scaled first.
template <class T> struct Divisor {
    using R = Real<T>;
    R scale;
    T value, inverse;

    Divisor() = default;
    __device__ explicit Divisor(T given)
    {
        constexpr R LEAST = sizeof(R) == 4 ? 0x1p-120 : 0x1p-1000;
        const R size = magnitude(given);
        scale = size < LEAST ? R(0x1p64) : size > 1 / LEAST ? R(0x1p-8) : 1;
        value = times_real(given, scale);
        inverse = reciprocal(value);
    }
    __device__ T divide(T dividend) const { return times_real(dividend, scale) * inverse; }
    // With Markstein's correction, so that a row which equals the pivot's cancels exactly.
    __device__ T divide_exactly(T dividend) const
    {
        const T first = divide(dividend);
        return multiply_add(less_product(times_real(dividend, scale), first, value), inverse,
                            first);
    }
};

// The neighbouring lanes that share an item, each with `height` rows of at most `side` elements.
// Lanes without an item follow along, and write nothing.
template <class T, int height> struct Lanes {
    static constexpr int side = LAM_LANE_SIDE(height, sizeof(T));
    int count, lane, base, item;
    bool has_item;

    __device__ int row(int slot) const { return lane + slot * count; }

    // Calls body(j) from `first` to at least `end`, since it tests only every few: the shuffles
    // between two tests overlap. `after` gets the first j that it leaves out.
    template <int first, int j = first, class Body, class After>
    static __device__ __forceinline__ void each_register(int end, const Body &body,
                                                         const After &after)
    {
        constexpr int done = j - first;
        constexpr int step = done < 4 || height > 2 ? 2 : done < 8 || height > 1 ? 4 : 8;
        if constexpr (j < side) {
            if (done % step == 0 && j >= end)
                return after(j);
            body(j);
            each_register<first, j + 1>(end, body, after);
        } else {
            after(j);
        }
    }
    template <int first, class Body>
    static __device__ __forceinline__ void each_register(int end, const Body &body)
    {
        each_register<first>(end, body, [](int) {});
    }

    // `of(slot)` of the warp's lane `source`.
    template <class Of> __device__ auto from(int source, int slot, Of of) const
    {
        auto value = of(0);
#pragma unroll
        for (int other = 1; other < height; other++) {
            const auto next = of(other);
            value = slot == other ? next : value;
        }
        return from_lane(value, source, WARP);
    }

    // The windows overlap where the count is no power of two, which a maximum does not mind.
    template <class V> __device__ V largest(V value) const
    {
#if __CUDA_ARCH__ >= 800
        if constexpr (std::is_same_v<V, int> && side / height > WARP / 2)
            if (count > WARP / 2)
                return __reduce_max_sync(WHOLE_WARP, has_item ? value : INT32_MIN);
#endif
#pragma unroll
        for (int step = 1; step < side / height; step *= 2) {
            if (step >= count)
                break;
            const int other = lane + step - (lane + step < count ? 0 : count);
            value = max(value, from_lane(value, base + other, WARP));
        }
        return value;
    }
};

template <class T, int height = LAM_MOST_LANE_ROWS, class Body>
__device__ void each_item_in_lanes(const lam_systems_arguments &a, int items, Body body)
{
    if constexpr (Lanes<T, height>::side < LAM_LARGEST_SYSTEM)
        if (a.lane_rows < height)
            return each_item_in_lanes<T, height / 2>(a, items, body);
    const int in_warp = quotient(WARP, a.lanes);
    const int group = quotient(threadIdx.x % WARP, a.lanes);
    const int base = group * a.lanes.value;
#pragma unroll 1
    for (int first = uniform_warp() * in_warp; first < items;
         first += LAM_BLOCK_THREADS / WARP * in_warp) {
        const bool has_item = group < in_warp && first + group < items;
        body(Lanes<T, height>{a.lanes.value, static_cast<int>(threadIdx.x % WARP) - base, base,
                              has_item ? first + group : first, has_item});
    }
}
