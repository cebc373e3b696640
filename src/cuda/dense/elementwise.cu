// One pass over the arrays. Each thread issues all its loads first, 16 bytes wide where it can.
#include "cuda/dense/activation.cuh"
#include "cuda/dense/elementwise.h"
#include "cuda/dense/tiled_geam.cuh"

constexpr unsigned FEW_BLOCKS = 64; // which leave room for the next kernel's

template <class T, int width> struct alignas(width * sizeof(T)) Pack {
    T of[width];
};

template <class T, class X> __device__ T rounded_once(X value)
{
    if constexpr (is_complex<T>)
        return converted<T>(value);
    else
        return static_cast<T>(upcast(value));
}

template <class T, class X, int width>
__device__ void map_tile(const lam_elementwise_arguments &a, int64_t row, int64_t col, int64_t rows)
{
    using W = Compute<T>;
    const lam_elementwise_task &t = a.task;
    const auto round = Element<T>::downcast;
    const auto each_step = [&](auto body) {
#pragma unroll
        for (int step = 0; step < LAM_MAP_STEPS; step++)
            if (row + step * a.row_step < rows && col + step * a.col_step < t.cols)
                body(step, row + step * a.row_step, col + step * a.col_step);
    };
    const auto store = [&](int64_t i, int64_t j, Word<Pack<T, width>> word) {
        reinterpret_cast<Word<Pack<T, width>> &>(at<T>(t.z, i, j)) = word;
    };
    const W alpha = value_of<T>(t.alpha);
    // With no load to wait for, the instructions below would bound it.
    if (std::is_same_v<X, T> && t.map == LAM_MAP_SET) {
        Pack<T, width> all;
        for (T &each : all.of)
            each = round(alpha);
        return each_step(
            [&](int, int64_t i, int64_t j) { store(i, j, bit_cast<Word<Pack<T, width>>>(all)); });
    }
    const W beta = value_of<T>(t.beta);
    const bool reads_x = t.x.data && (!is_zero(alpha) || t.map == LAM_MAP_SCALE);
    const bool reads_y = t.y.data && !is_zero(beta);
    if (t.map == LAM_MAP_AXPBY && t.y.data == t.z.data && changes_nothing(alpha, beta))
        return;
    // As whole words, since each half would otherwise take a register of its own.
    Word<Pack<X, width>> xs[LAM_MAP_STEPS]{};
    Word<Pack<T, width>> ys[LAM_MAP_STEPS]{};
    each_step([&](int step, int64_t i, int64_t j) {
        if (reads_x)
            xs[step] = reinterpret_cast<const Word<Pack<X, width>> &>(at<X>(t.x, i, j));
        if (reads_y)
            ys[step] = reinterpret_cast<const Word<Pack<T, width>> &>(at<T>(t.y, i, j));
    });

    const auto compute = [&](auto f) {
#pragma unroll
        for (int step = 0; step < LAM_MAP_STEPS; step++) {
            const auto x = bit_cast<Pack<X, width>>(xs[step]);
            auto y = bit_cast<Pack<T, width>>(ys[step]);
            for (int k = 0; k < width; k++)
                y.of[k] = f(conjugate_if(t.x.is_conjugated, x.of[k]),
                            conjugate_if(t.y.is_conjugated, upcast(y.of[k])));
            ys[step] = bit_cast<Word<Pack<T, width>>>(y);
        }
    };
    if constexpr (std::is_same_v<X, T>) {
        if (t.map == LAM_MAP_CONVERT)
            compute([&](X x, W) { return x; });
        else if (t.map == LAM_MAP_MULTIPLY)
            compute([&](X x, W y) { return round(upcast(x) * y); });
        else if (t.map == LAM_MAP_DIVIDE)
            compute([&](X x, W y) { return round(upcast(x) / y); });
        else if (t.map == LAM_MAP_AXPBY && reads_x && reads_y)
            compute([&](X x, W y) { return round(scaled(alpha, upcast(x)) + scaled(beta, y)); });
        else if (t.map == LAM_MAP_AXPBY || t.map == LAM_MAP_SCALE)
            compute([&](X x, W y) {
                return round(scaled(reads_x ? alpha : beta, reads_x ? upcast(x) : y));
            });
    } else {
        if (t.map == LAM_MAP_CONVERT)
            compute([&](X x, W) { return rounded_once<T>(x); });
    }
    if constexpr (!is_complex<T> && (std::is_same_v<X, T> || std::is_same_v<X, W>))
        if (t.map == LAM_MAP_EPILOGUE)
            compute(
                [&](X x, W y) { return round(activated<T>(t.activation, alpha * upcast(x) + y)); });

    each_step([&](int step, int64_t i, int64_t j) { store(i, j, ys[step]); });
}

template <class T, class X> __device__ void map_block(const lam_elementwise_arguments &a)
{
    constexpr int width = LAM_MAP_BYTES / (sizeof(T) > sizeof(X) ? sizeof(T) : sizeof(X));
    const int64_t whole_rows = a.task.rows & -int64_t{a.width};
    const bool is_rest = blockIdx.x == a.tiles;
    const unsigned across = a.tiles_down == a.tiles ? 0 : blockIdx.x / a.tiles_down;
    const int64_t row = int64_t{blockIdx.x - across * a.tiles_down} * a.tile_rows +
                        (threadIdx.x & ((1 << a.row_bits) - 1)) * a.width;
    const int64_t col = int64_t{across} * a.tile_cols + (threadIdx.x >> a.row_bits);
    if (width > 1 && a.width > 1 && !is_rest)
        map_tile<T, X, width>(a, row, col, whole_rows);
    else
        map_tile<T, X, 1>(a, is_rest ? whole_rows + threadIdx.x : row, is_rest ? 0 : col,
                          a.task.rows);
}

template <class T> __device__ void elementwise(const lam_elementwise_arguments &a)
{
    pdl_wait();
    if (gridDim.x <= FEW_BLOCKS)
        pdl_launch_dependents();
    with_type(a.task.x_type, [&](auto zero) {
        using X = decltype(zero);
        constexpr bool is_integer = std::is_integral_v<X> || std::is_same_v<X, Complex<int8_t>>;
        if constexpr (!is_integer && is_complex<X> == is_complex<T>)
            map_block<T, X>(a);
    });
}
