// Tridiagonal systems of any length, by cyclic reduction with partial pivoting (Wright; Arbenz and
// Hegland). Taken in pairs, the rows and unknowns form a block bidiagonal system. Eliminating the
// pair of unknowns that two block rows share leaves one block row, and only their four rows can
// hold a pivot. So this is Gaussian elimination with partial pivoting, in another order of the
// columns.
#pragma once

#include "cuda/primitives/vectors.cuh"
#include "cuda/sparse/gtsv_check.cuh"

template <class T> using Pair = Panel<T, 2>;

// left * (the pair before) + right * (the pair after) = b
template <class T> struct BlockRow {
    T left[2][2], right[2][2];
    Pair<T> b;
    T upper; // once it holds pivot rows: the element over their unit diagonal

    // Of a first and second row, each over its norm, so that no row's scale chooses a pivot.
    static __device__ BlockRow of(const Equation<T> &e, const Equation<T> &f)
    {
        const T s = Element<T>::number(1 / e.norm(), 0), t = Element<T>::number(1 / f.norm(), 0);
        return {{{s * e.left, s * e.middle}, {T{}, t * f.left}},
                {{s * e.right, T{}}, {t * f.middle, t * f.right}},
                {{s * e.b, t * f.b}}};
    }

    // For pivot rows: the pair that they eliminated.
    __device__ Pair<T> between(const Pair<T> &before, const Pair<T> &after) const
    {
        Pair<T> x = b;
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
                x.of[i] = x.of[i] - left[i][j] * before.of[j] - right[i][j] * after.of[j];
        x.of[0] = x.of[0] - upper * x.of[1];
        return x;
    }
};

// `first` becomes the block row that is left, and `second` the pivot rows.
template <class T> __device__ void eliminate_between(BlockRow<T> &first, BlockRow<T> &second)
{
    enum { SHARED = 0, LEFT = 2, RIGHT = 4, B = 6, COLS };
    T m[4][COLS] = {};
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            m[i][LEFT + j] = first.left[i][j];
            m[i][SHARED + j] = first.right[i][j];
            m[2 + i][SHARED + j] = second.left[i][j];
            m[2 + i][RIGHT + j] = second.right[i][j];
        }
        m[i][B] = first.b.of[i];
        m[2 + i][B] = second.b.of[i];
    }
#pragma unroll
    for (int k = 0; k < 2; k++) {
        for (int i = k + 1; i < 4; i++) {
            const bool exchanges = magnitude(m[i][k]) > magnitude(m[k][k]);
            for (int j = k; j < COLS; j++) {
                const T kept = m[k][j], other = m[i][j];
                m[k][j] = exchanges ? other : kept;
                m[i][j] = exchanges ? kept : other;
            }
        }
        const T inverse = Element<T>::number(1, 0) / m[k][k];
        for (int j = k + 1; j < COLS; j++) {
            m[k][j] = m[k][j] * inverse;
            for (int i = k + 1; i < 4; i++)
                m[i][j] = m[i][j] - m[i][k] * m[k][j];
        }
    }
    const auto rows_from = [](const T(&e)[COLS], const T(&f)[COLS]) {
        return BlockRow<T>{{{e[LEFT], e[LEFT + 1]}, {f[LEFT], f[LEFT + 1]}},
                           {{e[RIGHT], e[RIGHT + 1]}, {f[RIGHT], f[RIGHT + 1]}},
                           {{e[B], f[B]}},
                           e[SHARED + 1]};
    };
    second = rows_from(m[0], m[1]);
    first = rows_from(m[2], m[3]);
}

// The block rows that `lanes` threads reduce. Every thread of the block must make each call.
template <class T> struct Reduction {
    BlockRow<T> *rows;
    int count, lane, lanes, step = 1;

    __device__ BlockRow<T> &row(int i) const { return rows[i * step]; }

    // Leaves one block row, the first.
    __device__ void eliminate() const
    {
        __syncthreads();
#pragma unroll 1
        for (int distance = 1; distance < count; distance *= 2) {
#pragma unroll 1
            for (int i = (2 * lane + 1) * distance; i < count; i += 2 * lanes * distance)
                eliminate_between(row(i - distance), row(i));
            __syncthreads();
        }
    }

    // For a whole system: its last and first unknowns. They serve as the pair at either end, since
    // nothing multiplies the unknown beyond it.
    __device__ Pair<T> ends() const
    {
        BlockRow<T> first{}, pivots{};
        for (int i = 0; i < 2; i++) {
            first.right[i][0] = rows->right[i][0];
            first.right[i][1] = rows->left[i][1];
        }
        first.b = rows->b;
        eliminate_between(first, pivots);
        return pivots.between({}, {});
    }

    // Each block row's b becomes the pair before it.
    __device__ void substitute(const Pair<T> &before, const Pair<T> &after) const
    {
        __syncthreads();
        if (lane == 0)
            rows->b = before;
#pragma unroll 1
        for (int distance = count > 1 ? 1 << (31 - __clz(count - 1)) : 0; distance; distance /= 2) {
            __syncthreads();
#pragma unroll 1
            for (int i = (2 * lane + 1) * distance; i < count; i += 2 * lanes * distance)
                row(i).b = row(i).between(row(i - distance).b, pair(i + distance, after));
        }
        __syncthreads();
    }

    __device__ Pair<T> pair(int i, const Pair<T> &after) const
    {
        return i < count ? row(i).b : after;
    }
};

// A block row for each tile follows the solution.
template <class T> __device__ BlockRow<T> *tiles_of(const lam_gtsv_arguments &a, int64_t system)
{
    return reinterpret_cast<BlockRow<T> *>(workspace_of<T>(a, system) + a.task.m);
}

// A thread has four rows of a tile. A block has one tile, or several whole systems.
template <class T> struct PivotingTile {
    static constexpr int rows = LAM_SHORT_PARTITION;
    lam_index system, number;
    System<T> s;
    Reduction<T> reduction;
    lam_index first_row;
    int count; // of this thread's rows, if it is no more than four
    BlockRow<T> pivots;

    __device__ explicit PivotingTile(const lam_gtsv_arguments &a)
        : system(row_of_subwarp(a.lanes, a.count * a.chunks) / a.chunks),
          number(blockIdx.x % a.chunks), s(a, system)
    {
        __shared__ BlockRow<T> shared[LAM_BLOCK_THREADS];
        const int lane = threadIdx.x & (a.lanes - 1);
        const lam_index left = s.m - number * LAM_TILE_ROWS;
        reduction = {shared + threadIdx.x - lane, min((left - 1) / rows + 1, a.lanes), lane,
                     a.lanes};
        first_row = number * LAM_TILE_ROWS + lane * rows;
        count = system < a.count ? left - lane * rows : 0;
        BlockRow<T> own = BlockRow<T>::of(equation(0), equation(1));
        pivots = BlockRow<T>::of(equation(2), equation(3));
        eliminate_between(own, pivots);
        shared[threadIdx.x] = own;
        reduction.eliminate();
    }

    __device__ Equation<T> equation(int i) const { return s.equation(first_row + i, i < count); }
};

template <class T> __device__ void gtsv_reduce_tiles(const lam_gtsv_arguments &a)
{
    const PivotingTile<T> tile(a);
    if (threadIdx.x == 0)
        tiles_of<T>(a, tile.system)[tile.number] = *tile.reduction.rows;
}

// A block has a group of a system's tiles; or for LAM_JOIN_GROUPS the first of each group.
template <class T> __device__ void gtsv_join_tiles(const lam_gtsv_arguments &a)
{
    const bool has_all = a.join == LAM_JOIN_GROUPS;
    const int groups = (a.chunks - 1) / a.group_tiles + 1;
    const int system = has_all ? blockIdx.x : blockIdx.x / groups;
    const int first = has_all ? 0 : blockIdx.x % groups * a.group_tiles;
    BlockRow<T> *tiles = tiles_of<T>(a, system);
    const int count = has_all ? groups : min(a.group_tiles, a.chunks - first);
    const Reduction<T> r{tiles + first, count, int(threadIdx.x), LAM_BLOCK_THREADS,
                         has_all ? a.group_tiles : 1};
    if (a.join != LAM_SOLVE_GROUPS)
        r.eliminate();
    if (a.join == LAM_REDUCE_GROUPS)
        return;
    const Pair<T> before = has_all ? r.ends() : tiles[first].b;
    r.substitute(before, has_all ? before : Pair<T>(tiles[(first + count) % a.chunks].b));
    if (has_all && threadIdx.x == 0)
        a.norms[system] = {};
}

// Reducing a tile again is quicker than keeping its pivot rows.
template <class T> __device__ void gtsv_solve_tiles(const lam_gtsv_arguments &a)
{
    const PivotingTile<T> tile(a);
    const Reduction<T> &r = tile.reduction;
    const BlockRow<T> *tiles = tiles_of<T>(a, tile.system);
    const Pair<T> first = a.chunks > 1 ? tiles[tile.number].b : r.ends();
    const Pair<T> last = a.chunks > 1 ? tiles[(tile.number + 1) % a.chunks].b : first;
    r.substitute(first, last);

    const Pair<T> before = r.pair(r.lane, last), after = r.pair(r.lane + 1, last);
    const Pair<T> middle = tile.pivots.between(before, after);
    const T x[] = {before.of[0], before.of[1], middle.of[0],
                   middle.of[1], after.of[0],  after.of[1]};
    Norms<Real<T>> seen{};
    for (int i = 0; i < tile.rows; i++)
        if (i < tile.count)
            seen.note(tile.equation(i), x[i], x[i + 1], x[i + 2]);
    seen.share(min(a.lanes, WARP));
    if (a.chunks == 1)
        return accept_in_block<T, LAM_SHORT_PARTITION>(a, tile.system, seen, x + 1, tile.count);
    for (int i = 0; i < tile.rows; i++)
        if (i < tile.count)
            workspace_of<T>(a, tile.system)[tile.first_row + i] = x[i + 1];
    if (threadIdx.x % WARP == 0)
        seen.add_to(a.norms[tile.system]);
}
