// A warp's tile of the product of two panels.
#pragma once

#include "cuda/dense/tiled_gemm_panels.cuh"
#include "cuda/primitives/mma.cuh"

template <class T, int height, int width> struct WarpSums : MmaSums<T, height, width> {
    using Layout = MmaSums<T, height, width>;
    using Layout::cols, Layout::of, Layout::run, Layout::runs;
    static constexpr int step = sizeof(T) == 2 ? 16 : 4;

    // A lane's part of 16 rows and `step` columns.
    using Fragment = std::conditional_t<sizeof(T) == 2, unsigned[4], T[2]>;

    // In half, an operand of the mma wants its four quarters in its own order.
    template <class Panel> __device__ static int lane_offset(const Panel &M, int row, bool is_left)
    {
        const int lane = threadIdx.x % WARP, low = lane / 8 % 2 * 8, high = lane / 16 * 8;
        return sizeof(T) > 2 ? M.offset_of(row + lane / 4, lane % 4)
                             : lane % 8 * Panel::pitch +
                                   M.offset_of(row + (is_left ? high : low), is_left ? low : high);
    }

    template <class Panel>
    __device__ static void load(Fragment &to, const Panel &M, int address, int row, int col)
    {
        if constexpr (sizeof(T) == 2)
            load_matrices(to, address + M.offset_of(row, col), M.by_cols);
        else
            UNROLLED (i, 2)
                to[i] = staged_at<T>(address + row * Panel::pitch + M.offset_of(8 * i, col));
    }

    // Each step calls `meanwhile` before it multiplies.
    template <int depth, class Left, class Right, class Other>
    __device__ void add(const Left &A, int a, const Right &B, int b, int2 corner, int cols_left,
                        Other meanwhile)
    {
        a += lane_offset(A, corner.x, true);
        b += lane_offset(B, corner.y, false);
        UNROLLED (l, depth / step) {
            if (sizeof(T) == 2 && step * l >= cols_left)
                break;
            Fragment of_a[runs / 2], of_b[cols / 2];
            UNROLLED (j, cols / 2)
                load(of_b[j], B, b, 16 * j, step * l);
            UNROLLED (i, runs / 2)
                load(of_a[i], A, a, 16 * i, step * l);
            meanwhile(l);
            UNROLLED (i, runs)
                UNROLLED (j, cols / 2) {
                    auto &left = of[i][2 * j], &right = of[i][2 * j + 1];
                    Compute<T> sums[4] = {left[0], left[1], right[0], right[1]};
                    if constexpr (sizeof(T) == 2)
                        mma<T>(sums, of_b[j], of_a[i / 2] + i % 2 * 2);
                    else
                        mma(sums, of_b[j], of_a[i / 2][i % 2]);
                    UNROLLED (r, run)
                        left[r] = sums[r], right[r] = sums[run + r];
                }
        }
    }
};

// Outer products, since the tensor cores would round single precision. The lanes zigzag, so that
// neighbours share each load from either panel.
template <int height, int width> struct WarpSums<float, height, width> {
    static constexpr int run = 4, runs = height / 32, cols = width / 4;
    float of[runs][cols][run] = {};

    __device__ static int first_row() { return threadIdx.x / 2 % 8 * 4; }
    __device__ static int first_col() { return (threadIdx.x % 2 + threadIdx.x / 16 % 2 * 2) * 4; }
    __device__ static constexpr int row(int i) { return 32 * i; }
    __device__ static constexpr int col(int j) { return j / 4 * 16 + j % 4; }

    template <int depth, class Left, class Right, class Other>
    __device__ void add(const Left &, int a, const Right &, int b, int2 corner, int, Other)
    {
        const auto four_at = [](int line, int place) {
            return load_vector(&staged_at<Vector<float>>(line + place * sizeof(float)));
        };
        UNROLLED (l, depth) {
            Vector<float> of_a[runs], of_b[cols / 4];
            UNROLLED (i, runs)
                of_a[i] = four_at(a + l * Left::pitch, corner.x + first_row() + row(i));
            UNROLLED (j, cols / 4)
                of_b[j] = four_at(b + l * Right::pitch, corner.y + first_col() + col(4 * j));
            // Down and up again, so that each multiplication keeps an operand of the last.
            UNROLLED (j, cols)
                UNROLLED (place, runs * run) {
                    const int i = j % 2 ? runs * run - 1 - place : place;
                    of[i / run][j][i % run] += of_a[i / run].of[i % run] * of_b[j / 4].of[j % 4];
                }
        }
    }
};
