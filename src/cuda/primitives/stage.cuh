// The device side of stage.h.
#pragma once

#include "cuda/primitives/shared.cuh"
#include "cuda/primitives/stage.h"
#include "cuda/primitives/vectors.cuh"

#include <cuda_pipeline_primitives.h>

// A thread's rows or columns of a tile are spread out, so that neighbours read different banks.
// Those past the edge repeat its first.
__device__ inline int spread(int first, int i, int distance, int size)
{
    return first + i * distance < size ? first + i * distance : first;
}

// The items that a block has.
struct Items {
    int64_t first;
    int count;
    bool are_last;
    bool are_strided = true; // even if tables name them

    __device__ Items(const lam_batch &batch, int64_t block)
        : first(block * batch.block_items),
          count(static_cast<int>(min(int64_t{batch.block_items}, batch.items - first))),
          are_last(first + count == batch.items)
    {
        // Nothing moves until the entries are here, so those of a later block are sent for now.
        constexpr int64_t BLOCKS_AHEAD = 1024;
        if (!batch.has_tables)
            return;
        const int64_t ahead = BLOCKS_AHEAD * batch.block_items;
#pragma unroll 2
        for (int i = threadIdx.x; i < count; i += LAM_BLOCK_THREADS) {
            unsigned long long heads[LAM_STAGES] = {}, entries[LAM_STAGES] = {};
            for (int k = 0; k < LAM_STAGES; k++) {
                const auto *table = static_cast<const unsigned long long *>(batch.stages[k].data);
                if (!batch.stages[k].is_table)
                    continue;
                heads[k] = __ldg(table + first);
                entries[k] = __ldg(table + first + i);
                if (first + i + ahead < batch.items)
                    asm volatile("prefetch.global.L2 [%0];" ::"l"(table + first + i + ahead));
            }
            for (int k = 0; k < LAM_STAGES; k++) {
                const lam_stage &s = batch.stages[k];
                const bool is_aligned =
                    s.runs >= LAM_BLOCK_RUN || !s.runs || heads[k] % LAM_WIDE_BYTES == 0;
                are_strided &= !s.is_table || (is_aligned && entries[k] - heads[k] ==
                                                                 i * s.stride * s.element_bytes);
            }
        }
        are_strided = __syncthreads_and(are_strided);
    }
};

// Moves whole units, or elements `from` to `end` of a wide one.
template <class T> struct Fetch {
    template <class Unit> __device__ void operator()(int near, Unit *far) const
    {
        if constexpr (sizeof(Unit) < 4)
            staged_at<Unit>(near) = *far;
        else
            __pipeline_memcpy_async(&staged_at<Unit>(near), far, sizeof(Unit));
    }
    // What lies before `from` is in the same allocation, and lands in the stage's padding. So does
    // what lies past `end`, if the array goes on.
    __device__ void operator()(int near, T *far, int from, int end, bool goes_on) const
    {
        if (goes_on || end == Vector<T>::size)
            return (*this)(near, reinterpret_cast<int4 *>(far));
#pragma unroll 1
        for (int i = from; i < end; i++)
            (*this)(near + i * int{sizeof(T)}, far + i);
    }
};

template <class T> struct Store {
    template <class Unit> __device__ void operator()(int near, Unit *far) const
    {
        *far = staged_at<Unit>(near);
    }
    __device__ void operator()(int near, T *far, int from, int end, bool) const
    {
        const auto unit = bit_cast<Vector<T>>(staged_at<int4>(near));
        if (end - from == Vector<T>::size) {
            *reinterpret_cast<int4 *>(far) = bit_cast<int4>(unit);
            return;
        }
        for (int i = 0; i < Vector<T>::size; i++)
            if (i >= from && i < end)
                far[i] = unit.of[i];
    }
};

template <class T> class Stage
{
    static constexpr int bytes = sizeof(T), width = LAM_WIDE_BYTES / bytes;
    const lam_stage &s;
    const Items items;
    T *stored;
    int staged;

    // A thread keeps to one place in a group of columns, so that from group to group and from item
    // to item it only has to add. `body` gets that place, and the loop over those.
    template <class Body> __device__ void each_place(const lam_moves &m, Body body) const
    {
        const int count = s.is_shared ? 1 : items.count;
        const int slots = max(quotient(LAM_BLOCK_THREADS, m.size), 1);
#pragma unroll 1
        for (int place = threadIdx.x; place < slots * m.size.value; place += LAM_BLOCK_THREADS) {
            const int slot = quotient(place, m.size);
            const int unit = place - slot * m.size.value;
            const int col = quotient(unit, m.rows);
            body(unit - col * m.rows.value, col, [&](int row, auto move) {
                int first_near =
                    staged + (slot * s.staged_stride + col * s.staged_ld + row) * bytes;
                T *first_far = stored + slot * s.stride + (col * s.ld + row);
#pragma unroll 1
                for (int j = col; j < m.cols; j += m.group) {
                    int near = first_near;
                    T *far = first_far;
#pragma unroll 1
                    for (int item = slot; item < count; item += slots) {
                        move(item, near, far);
                        near += slots * s.staged_stride * bytes;
                        far += slots * s.stride;
                    }
                    first_near += m.group * s.staged_ld * bytes;
                    first_far += m.group * s.ld;
                }
            });
        }
    }

    __device__ bool is_outside(int first_row, int last_row, int col) const
    {
        return s.triangle > 0 ? last_row < col : s.triangle < 0 && first_row > col;
    }

    template <class Move> __device__ void each_element(Move move) const
    {
        each_place(s.elements, [&](int row, int col, auto each_item) {
            if (is_outside(row, row, col))
                return;
            if (!s.is_table || items.are_strided)
                return each_item(row, [&](int, int near, T *far) { move(near, far); });
            each_item(row, [&](int item, int near, T *far) {
                move(near, entry(item) + (far - stored - item * s.stride));
            });
        });
    }

    template <class Move> __device__ void each_unit(Move move) const
    {
        each_place(s.wide, [&](int unit, int col, auto each_item) {
            if (s.runs == LAM_ITEM_RUNS || !is_outside(unit * width, unit * width + width - 1, col))
                each_item(unit * width, [&](int, int near, T *far) {
                    move(near, reinterpret_cast<int4 *>(far));
                });
        });
    }

    template <class Move> __device__ void each_skewed_unit(Move move) const
    {
        const bool goes_on = s.stride > 0 && !items.are_last;
        each_place(s.wide, [&](int unit, int col, auto each_item) {
            const int row = unit * width - (misalignment() + col * s.staged_ld) % width;
            const int end = min(s.elements.rows.value - row, width);
            if (end > 0)
                each_item(row, [&](int, int near, T *far) {
                    move(near, far, max(-row, 0), end, goes_on);
                });
        });
    }

    template <class Move> __device__ void each_packed_unit(Move move) const
    {
        const lam_packing &p = s.packing;
        const int units = items.count * p.item.value;
        int4 *far = reinterpret_cast<int4 *>(stored) + threadIdx.x;
#pragma unroll 1
        for (int first = threadIdx.x; first < units;
             first += 2 * LAM_BLOCK_THREADS, far += 2 * LAM_BLOCK_THREADS) {
            UNROLLED (turn, 2) {
                const int i = first + turn * LAM_BLOCK_THREADS;
                if (i < units)
                    move(staged + i * LAM_WIDE_BYTES + quotient(i, p.column) * p.column_gap +
                             quotient(i, p.item) * p.item_gap,
                         far + turn * LAM_BLOCK_THREADS);
            }
        }
    }

    // Two threads take the units at the ends, of which only a part may belong to the run.
    template <class Move> __device__ void whole_run(Move move) const
    {
        const int size = items.count * s.staged_stride;
        const int first = -misalignment(), last = first + ((size - 1 - first) & -width);
#pragma unroll 1
        for (int i = first + (threadIdx.x + 1) * width; i < last; i += LAM_BLOCK_THREADS * width)
            move(staged + i * bytes, reinterpret_cast<int4 *>(stored + i));
        if (threadIdx.x >= LAM_BLOCK_THREADS - 1 - (last > first)) {
            const int i = threadIdx.x == LAM_BLOCK_THREADS - 1 ? first : last;
            move(staged + i * bytes, stored + i, max(-i, 0), min(size - i, width), false);
        }
    }

    template <class Move> __device__ void each_move(bool may_widen, Move move) const
    {
        if (!s.data)
            return;
        __builtin_assume(__isGlobal(stored));
        if (s.packing.item.value && (!s.is_table || items.are_strided))
            each_packed_unit(move);
        else if (width == 1 || !s.runs || !may_widen || (s.is_table && !items.are_strided))
            each_element(move);
        else if (s.runs == LAM_BLOCK_RUN)
            whole_run(move);
        else if (s.runs == LAM_SKEWED_RUNS)
            each_skewed_unit(move);
        else
            each_unit(move);
    }

    __device__ int misalignment() const
    {
        return static_cast<int>(reinterpret_cast<uintptr_t>(stored) % LAM_WIDE_BYTES / bytes);
    }

  public:
    __device__ Stage(const lam_stage &stage, const Items &of_block) : s(stage), items(of_block)
    {
        stored = s.is_table ? static_cast<T *const *>(s.data)[items.first]
                            : static_cast<T *>(s.data) + items.first * s.stride;
        staged = staged_address(s.start) + (s.runs >= LAM_BLOCK_RUN ? misalignment() * bytes : 0);
    }

    // In the device's memory.
    __device__ T *entry(int item) const
    {
        return s.is_table && !items.are_strided
                   ? static_cast<T *const *>(s.data)[items.first + item]
                   : stored + item * s.stride;
    }

    __device__ Matrix<T> operator[](int item) const
    {
        return {staged + item * (s.is_shared ? 0 : s.staged_stride * bytes), bytes,
                s.staged_ld * bytes};
    }

    // It has arrived after await_fetches.
    __device__ void fetch() const { each_move(true, Fetch<T>{}); }
    __device__ void store() const { each_move(!s.triangle, Store<T>{}); }
};

__device__ inline void await_fetches()
{
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
}

// One loop serves all, which keeps the kernel short.
template <class T>
__device__ void fetch_stages(const lam_batch &batch, const Items &items, int count)
{
#pragma unroll 1
    for (int i = 0; i < count; i++)
        Stage<T>(batch.stages[i], items).fetch();
}
