// Forward substitution, and the product with a triangle, in blocks of a few rows. A thread has
// whole vectors, so it waits for no other. An upper triangle is a lower one in reverse.
#pragma once

#include "cuda/dense/lanes.cuh"

// Some columns of a matrix. One that repeats is written twice, so all are read first.
template <class T, int width> struct Vectors {
    int of[width], step;

    __device__ Vectors(Matrix<T> X, const int (&cols)[width]) : step(X.row_step)
    {
        UNROLLED (v, width)
            of[v] = X.address_of(0, cols[v]);
    }
    __device__ void load(int row, T (&values)[width]) const
    {
        UNROLLED (v, width)
            values[v] = staged_at<T>(of[v] + row * step);
    }
    __device__ void store(int row, const T (&values)[width]) const
    {
        UNROLLED (v, width)
            staged_at<T>(of[v] + row * step) = values[v];
    }
};

template <class T, int width>
__device__ void exchange_rows(Vectors<T, width> x, int n, Matrix<int32_t> pivots, bool in_reverse)
{
#pragma unroll 1
    for (int step = 0; step < n; step++) {
        const int row = in_reverse ? n - 1 - step : step, other = pivots(row, 0) - 1;
        T first[width], second[width];
        x.load(row, first);
        x.load(other, second);
        x.store(other, first);
        x.store(row, second);
    }
}

// y = alpha inverse(L) x, where y is x; or y = alpha L x. Rows past the last repeat it, and are not
// stored. So a block has no branch, and its reciprocals are under way together.
template <class T, int width>
__device__ void apply_triangle(lam_triangle form, Matrix<T> L, int n, bool multiplies, T alpha,
                               Vectors<T, width> x, Vectors<T, width> y)
{
    constexpr int height = sizeof(T) * width > 16 ? 2 : 4;
#pragma unroll 1
    for (int first = 0; first < n; first += height) {
        int rows[height];
        T sums[height][width] = {}, known[height][width];
        UNROLLED (i, height)
            rows[i] = min(first + i, n - 1);
        const auto entry = [&](int i, int col) {
            return conjugate_if(form.is_conjugated, L(rows[i], col));
        };
        const auto add = [&](int i, T factor, const T(&values)[width]) {
            UNROLLED (v, width)
                sums[i][v] = multiply_add(factor, values[v], sums[i][v]);
        };
#pragma unroll 1
        for (int col = 0; col < first; col += height) {
            UNROLLED (j, height) {
                x.load(col + j, known[j]);
                UNROLLED (i, height)
                    add(i, entry(i, col + j), known[j]);
            }
        }
        T block[height][height];
        UNROLLED (i, height) {
            x.load(rows[i], known[i]);
            for (int j = 0; j <= i; j++)
                block[i][j] = entry(i, rows[j]);
            block[i][i] = form.has_unit_diagonal ? from_real<T>(1) : block[i][i];
        }
        if (multiplies) {
            UNROLLED (i, height) {
                for (int j = 0; j <= i; j++)
                    add(i, block[i][j], known[j]);
                UNROLLED (v, width)
                    sums[i][v] = alpha * sums[i][v];
                if (first + i < n)
                    y.store(first + i, sums[i]);
            }
            continue;
        }
        const auto substitute = [&](auto divide) {
            UNROLLED (i, height) {
                for (int j = 0; j < i; j++)
                    add(i, block[i][j], known[j]);
                UNROLLED (v, width)
                    known[i][v] = divide(i, scaled(alpha, known[i][v]) - sums[i][v]);
            }
        };
        if (form.has_unit_diagonal) {
            substitute([](int, T value) { return value; });
        } else {
            Divisor<T> divisors[height];
            UNROLLED (i, height)
                divisors[i] = Divisor<T>(block[i][i]);
            substitute([&](int i, T value) { return divisors[i].divide(value); });
        }
        UNROLLED (i, height)
            if (first + i < n)
                x.store(first + i, known[i]);
    }
}

// All that the call does to one thread's vectors.
template <class T, int width>
__device__ void solve_vectors(const lam_systems_arguments &a, Matrix<T> A, Matrix<int32_t> pivots,
                              Matrix<T> X, Matrix<T> Y, bool multiplies, int thread)
{
    const int n = a.n.value;
    int cols[width];
    UNROLLED (v, width)
        cols[v] = spread(thread, v, a.threads.value, a.vectors);
    const Vectors<T, width> x(X, cols);
    if (a.inverts) {
        int ones[width];
        UNROLLED (v, width)
            ones[v] = cols[v];
#pragma unroll 2
        for (int row = 0; row < n; row++) {
            const int other = a.exchanges ? pivots(row, 0) - 1 : row;
            T values[width];
            UNROLLED (v, width) {
                ones[v] = ones[v] == row ? other : ones[v] == other ? row : ones[v];
                values[v] = from_real<T>(ones[v] == row);
            }
            x.store(row, values);
        }
    } else if (a.exchanges == LAM_EXCHANGES_FIRST) {
        exchange_rows(x, n, pivots, false);
    }
#pragma unroll 1
    for (int i = 0; i < a.triangle_count; i++) {
        const lam_triangle form = i ? a.triangles[1] : a.triangles[0];
        const Matrix<T> L = A.transposed_if(!form.is_transposed)
                                .flipped_if(form.is_upper, n)
                                .transposed_if(true)
                                .flipped_if(form.is_upper, n);
        apply_triangle<T, width>(form, L, n, multiplies, Element<T>::number(a.alpha.re, a.alpha.im),
                                 {X.flipped_if(form.is_upper, n), cols},
                                 {Y.flipped_if(form.is_upper, n), cols});
    }
    if (a.exchanges == LAM_EXCHANGES_UNDONE)
        exchange_rows(x, n, pivots, true);
}
