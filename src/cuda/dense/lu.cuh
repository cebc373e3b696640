// Right-looking LU with partial pivoting. A row stays in its lane until the end, and only its
// position changes. Gauss-Jordan elimination inverts by the same steps on all the other rows: each
// step then shifts a column of the inverse in, as it shifts one of A out.
#pragma once

#include "cuda/dense/lanes.cuh"

// A row's name is its lane in the warp, and its slot there.
constexpr int NAMES = WARP * LAM_MOST_LANE_ROWS;

template <class R> __device__ auto bits_of(R size)
{
    if constexpr (sizeof(R) == 4)
        return __float_as_int(size) & INT32_MAX;
    else
        return __double_as_longlong(size) & INT64_MAX;
}

// Names the largest of the rows at `window` positions from k on, and of equal ones the first. The
// leading bits nearly always decide, and have room for the name beside them.
template <class T, int height, class Column>
__device__ int choose_pivot(const Lanes<T, height> &lanes, Column column,
                            const int (&positions)[height], int k, unsigned window)
{
    const int first_name = threadIdx.x % WARP * LAM_MOST_LANE_ROWS;
    int keys[height], best = -1;
    UNROLLED (r, height) {
        const int leading = bits_of(magnitude(column(r))) >> (8 * sizeof(Real<T>) - 32);
        keys[r] = positions[r] - k < window ? (leading & -NAMES) | (first_name + r) : -1;
        best = max(best, keys[r]);
    }
    best = lanes.largest(best);
    bool ties = false;
    UNROLLED (r, height)
        ties |= (keys[r] ^ best) - 1U < NAMES - 1;
    if (__builtin_expect(!__any_sync(WHOLE_WARP, ties), true))
        return best % unsigned{NAMES};

    decltype(bits_of(Real<T>{})) most = -1;
    UNROLLED (r, height)
        most = keys[r] < 0 ? most : max(most, bits_of(magnitude(column(r))));
    most = lanes.largest(most);
    best = -1;
    UNROLLED (r, height)
        if (keys[r] >= 0 && bits_of(magnitude(column(r))) == most)
            best = max(best, (WARP - positions[r]) * NAMES + first_name + r);
    return lanes.largest(best) % unsigned{NAMES};
}

// Returns the item's info. An inverse goes to B, which may be A.
template <bool inverts, class T, int height>
__device__ int eliminate(const Lanes<T, height> &lanes, int n, Matrix<T> A, bool exchanges,
                         Matrix<int32_t> pivots, Matrix<T> B)
{
    T rows[height][Lanes<T, height>::side] = {}, inverse_pivots[height] = {};
    int positions[height]; // -1 where the lane has no row
    const auto load_rows = [&] {
        lanes.template each_register<0>(n, [&](int j) {
            UNROLLED (r, height)
                if (positions[r] >= 0 && j < n)
                    rows[r][j] = A(lanes.row(r), j);
        });
    };
    UNROLLED (r, height)
        positions[r] = lanes.has_item && lanes.row(r) < n ? lanes.row(r) : -1;
    load_rows();
    int info = 0, width = 0;
#pragma unroll 1
    for (int k = 0; k < n; k++) {
        const auto column = [&](int r) { return rows[r][0]; };
        const int name = choose_pivot(lanes, column, positions, k, exchanges ? WARP : 1);
        const int source = name / LAM_MOST_LANE_ROWS, slot = name % LAM_MOST_LANE_ROWS;
        const T pivot = lanes.from(source, slot, column);
        const int was_at = lanes.from(source, slot, [&](int r) { return positions[r]; });
        if (exchanges && lanes.has_item && lanes.lane == 0)
            pivots(k, 0) = inverts ? source - lanes.base + slot * lanes.count : was_at + 1;
        info = !info && is_zero(pivot) ? k + 1 : info;
        const Divisor<T> divisor(is_zero(pivot) || !lanes.has_item ? from_real<T>(1) : pivot);
        T multipliers[height];
        UNROLLED (r, height) {
            int &position = positions[r];
            if (lanes.has_item)
                position = position == was_at ? k : position == k ? was_at : position;
            const T ratio = divisor.divide_exactly(rows[r][0]);
            multipliers[r] = position > k || (inverts && position != k) ? ratio : from_real<T>(0);
            if (position == k)
                inverse_pivots[r] = times_real(divisor.inverse, divisor.scale);
            if (position >= 0 && !inverts)
                A(lanes.row(r), k) = position > k ? ratio : rows[r][0];
        }
        lanes.template each_register<1>(
            inverts ? n : n - k,
            [&](int j) {
                const T above = lanes.from(source, slot, [&](int r) { return rows[r][j]; });
                UNROLLED (r, height)
                    rows[r][j - 1] = less_product(rows[r][j], multipliers[r], above);
            },
            [&](int j) {
                UNROLLED (r, inverts ? height : 0)
                    rows[r][j - 1] = from_real<T>(positions[r] == k) - multipliers[r];
                width = j;
            });
    }
    if (!inverts)
        load_rows();
    __syncwarp();
    const int first = inverts ? width - n : 0;
    lanes.template each_register<0>(first + n, [&](int j) {
        if (j < first || j >= first + n)
            return;
        const int col = inverts ? pivots(j - first, 0) : j;
        UNROLLED (r, height)
            if (positions[r] >= 0)
                (inverts ? B : A)(positions[r], col) =
                    inverts ? rows[r][j] * inverse_pivots[r] : rows[r][j];
    });
    return info;
}
