// Tridiagonal systems that fit a block, by the partition method. A thread eliminates all but the
// last of its rows (Thomas), and parallel cyclic reduction (PCR) solves for the last rows. Neither
// pivots, so the solution is checked before it is written.
#pragma once

#include "cuda/sparse/gtsv_check.cuh"

// x = y - left * (the unknown before) - right * (the unknown after)
template <class T> struct Spike {
    T left, right, y;

    static __device__ Spike unknown_before() { return {Element<T>::number(-1, 0), T{}, T{}}; }
    static __device__ Spike unknown_after() { return {T{}, Element<T>::number(-1, 0), T{}}; }
    __device__ T between(T before, T after) const { return y - left * before - right * after; }
    // The same, in terms of the unknowns that those two depend on.
    __device__ Spike between(const Spike &before, const Spike &after) const
    {
        return {T{} - left * before.left - right * after.left,
                T{} - left * before.right - right * after.right, between(before.y, after.y)};
    }
};

// Passes values between the threads of a system. Its two halves take turns, so one barrier does.
template <class T> struct Neighbours {
    Spike<T> *halves;
    int lanes, turn = 0;

    __device__ explicit Neighbours(int count) : lanes(count)
    {
        __shared__ Spike<T> shared[2 * LAM_BLOCK_THREADS];
        halves = shared;
    }
    __device__ void publish(const Spike<T> &mine)
    {
        turn ^= LAM_BLOCK_THREADS;
        halves[turn + threadIdx.x] = mine;
        if (lanes > WARP)
            __syncthreads();
        else
            __syncwarp();
    }
    __device__ Spike<T> at(int distance) const
    {
        const bool exists = unsigned((threadIdx.x & (lanes - 1)) + distance) < unsigned(lanes);
        return exists         ? halves[turn + threadIdx.x + distance]
               : distance < 0 ? Spike<T>::unknown_before()
                              : Spike<T>::unknown_after();
    }
};

// Removes the two neighbouring unknowns from an equation. The result has those beyond them.
template <class T>
__device__ Spike<T> reduced(const Equation<T> &e, const Spike<T> &before, const Spike<T> &after)
{
    const T inverse =
        Element<T>::number(1, 0) / (e.middle - e.left * before.right - e.right * after.left);
    return {T{} - e.left * before.left * inverse, T{} - e.right * after.right * inverse,
            (e.b - e.left * before.y - e.right * after.y) * inverse};
}

// PCR over so many threads, of which one that `is_kept` stays as it is. It publishes the result.
template <class T>
__device__ void reduce_cyclically(Neighbours<T> &neighbours, Spike<T> &mine, int count,
                                  bool is_kept = false)
{
#pragma unroll 1
    for (int distance = 1; distance < count; distance *= 2) {
        neighbours.publish(mine);
        if (!is_kept)
            mine = reduced({mine.left, Element<T>::number(1, 0), mine.right, mine.y},
                           neighbours.at(-distance), neighbours.at(distance));
    }
    neighbours.publish(mine);
}

// One thread's rows.
template <class T, int rows> struct Partition {
    Equation<T> own[rows];
    Spike<T> inner[rows - 1]; // in terms of the last unknowns of the thread before and of this one
    Spike<T> last;            // in terms of those of the threads before and after

    // Only the first `count` rows exist.
    __device__ Partition(const System<T> &s, lam_index first, int count, Neighbours<T> &neighbours)
    {
        for (int i = 0; i < rows; i++)
            own[i] = s.equation(first + i, i < count);
        for (int i = 0; i < rows - 1; i++)
            inner[i] = reduced(own[i], i ? inner[i - 1] : Spike<T>::unknown_before(),
                               Spike<T>::unknown_after());
        for (int i = rows - 3; i >= 0; i--)
            inner[i] = {inner[i].left - inner[i].right * inner[i + 1].left,
                        T{} - inner[i].right * inner[i + 1].right,
                        inner[i].y - inner[i].right * inner[i + 1].y};
        neighbours.publish(inner[0]);
        last = reduced(own[rows - 1], inner[rows - 2], neighbours.at(1));
    }

    // Finds the unknowns from the last ones, and returns the norms over this thread's warp.
    // `beyond` follows the last thread's.
    __device__ auto substitute(Neighbours<T> &neighbours, T before, T own_last, T beyond,
                               T (&x)[rows]) const
    {
        for (int i = 0; i < rows; i++)
            x[i] = i < rows - 1 ? inner[i].between(before, own_last) : own_last;
        neighbours.publish({T{}, T{}, x[0]});
        const bool is_last = (threadIdx.x & (neighbours.lanes - 1)) == neighbours.lanes - 1;
        const T after = is_last ? beyond : neighbours.at(1).y;
        Norms<Real<T>> seen{};
        for (int i = 0; i < rows; i++)
            seen.note(own[i], i ? x[i - 1] : before, x[i], i < rows - 1 ? x[i + 1] : after);
        seen.share(min(neighbours.lanes, WARP));
        return seen;
    }
};

template <class T, int rows> __device__ void solve_in_block(const lam_gtsv_arguments &a)
{
    const lam_index system = row_of_subwarp(a.lanes, a.count);
    const System<T> s(a, system);
    const int lane = threadIdx.x & (a.lanes - 1);
    const int count = system < a.count ? s.m - lane * rows : 0;
    Neighbours<T> neighbours(a.lanes);
    Partition<T, rows> p(s, lane * rows, count, neighbours);
    reduce_cyclically(neighbours, p.last, a.lanes);
    T x[rows];
    const auto seen = p.substitute(neighbours, neighbours.at(-1).y, p.last.y, T{}, x);
    accept_in_block<T, rows>(a, system, seen, x, count);
}

template <class T> __device__ void gtsv_short(const lam_gtsv_arguments &a)
{
    solve_in_block<T, LAM_SHORT_PARTITION>(a);
}

template <class T> __device__ void gtsv_long(const lam_gtsv_arguments &a)
{
    solve_in_block<T, LAM_LONG_PARTITION>(a);
}
