// Tridiagonal systems of several blocks, by the partition method on two levels (SPIKE). A block has
// a tile of rows, and is to the system what a thread is to its block.
#pragma once

#include "cuda/sparse/gtsv_partition.cuh"

template <class T> struct Tile {
    static constexpr int rows = LAM_SHORT_PARTITION;
    lam_index system, number, first_row; // the last is this thread's
    System<T> s;
    T *solution;    // until it has been checked
    Spike<T> *tips; // of each tile's first row and last but one

    __device__ explicit Tile(const lam_gtsv_arguments &a)
        : system(blockIdx.x / a.chunks), number(blockIdx.x % a.chunks),
          first_row(number * LAM_TILE_ROWS + threadIdx.x * rows), s(a, system),
          solution(workspace_of<T>(a, system)), tips(reinterpret_cast<Spike<T> *>(solution + s.m))
    {
    }

    // Publishes each thread's last unknown, in terms of the last of the tile before and of this.
    __device__ Partition<T, rows> reduce(Neighbours<T> &neighbours) const
    {
        Partition<T, rows> p(s, first_row, s.m - first_row, neighbours);
        const bool is_last = threadIdx.x == LAM_BLOCK_THREADS - 1;
        if (is_last)
            p.last = Spike<T>::unknown_after();
        reduce_cyclically(neighbours, p.last, LAM_BLOCK_THREADS, is_last);
        return p;
    }
};

template <class T> __device__ void gtsv_tips(const lam_gtsv_arguments &a)
{
    const Tile<T> tile(a);
    Neighbours<T> neighbours(LAM_BLOCK_THREADS);
    const auto p = tile.reduce(neighbours);
    if (threadIdx.x == 0)
        tile.tips[2 * tile.number] = p.inner[0].between(neighbours.at(-1), p.last);
    if (threadIdx.x == LAM_BLOCK_THREADS - 1)
        tile.tips[2 * tile.number + 1] = p.inner[tile.rows - 2].between(neighbours.at(-1), p.last);
    if (threadIdx.x == 0 && tile.number == 0)
        a.norms[tile.system] = {};
}

// Every block solves for the last unknowns of all the tiles, with a thread for each.
template <class T> __device__ void gtsv_tiles(const lam_gtsv_arguments &a)
{
    const Tile<T> tile(a);
    const int own = threadIdx.x;
    const lam_index last_row = (own + 1) * LAM_TILE_ROWS - 1;
    Neighbours<T> neighbours(LAM_BLOCK_THREADS);
    const auto first_of = [&](int number) {
        return number < a.chunks ? tile.tips[2 * number] : Spike<T>{};
    };
    Spike<T> last =
        reduced(tile.s.equation(last_row, last_row < tile.s.m),
                own < a.chunks ? tile.tips[2 * own + 1] : Spike<T>{}, first_of(own + 1));
    reduce_cyclically(neighbours, last, a.chunks);
    const T before = neighbours.at(tile.number - 1 - own).y;
    const T ending = neighbours.at(tile.number - own).y;
    const T beyond =
        first_of(tile.number + 1).between(ending, neighbours.at(tile.number + 1 - own).y);

    const auto p = tile.reduce(neighbours);
    T x[tile.rows];
    const auto seen = p.substitute(neighbours, neighbours.at(-1).between(before, ending),
                                   p.last.between(before, ending), beyond, x);
    for (int i = 0; i < tile.rows; i++)
        if (tile.first_row + i < tile.s.m)
            tile.solution[tile.first_row + i] = x[i];
    if (threadIdx.x % WARP == 0)
        seen.add_to(a.norms[tile.system]);
}

template <class T> __device__ void gtsv_accept(const lam_gtsv_arguments &a)
{
    const Tile<T> tile(a);
    const lam_index end = min(tile.s.m, (tile.number + 1) * LAM_TILE_ROWS);
    if (Norms<Real<T>>::of(a.norms[tile.system]).are_good()) {
#pragma unroll 4
        for (lam_index row = tile.number * LAM_TILE_ROWS + threadIdx.x; row < end;
             row += LAM_BLOCK_THREADS)
            tile.s.x[row] = tile.solution[row];
    } else if (tile.first_row == 0) {
        solve_again<T>(a, tile.system);
    }
}
