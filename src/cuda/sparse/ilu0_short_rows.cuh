// Sync-free ILU(0) where every row fits shared memory. A subwarp has a row, and polls the entries
// of U that it needs, of several rows at once. An entry is its own signal, so a level costs one
// trip to memory and no fence. The subwarps of a warp keep in step.
#pragma once

#include "cuda/sparse/incomplete_csr.cuh"

template <class T> struct StagedRow {
    lam_index *columns;
    T *values;
    Span *sides; // for each entry left of the diagonal, the row of U that it names
    int length, lower;
    bool is_sound; // it fits, and can wait for every row that it needs
};

template <class T>
__device__ StagedRow<T> stage_row(const lam_schedule &s, const Subwarp &subwarp, lam_index row,
                                  Span span)
{
    const int each = static_cast<int>(lam_staged_by_a_lane(&s));
    T *values = dynamic_shared<T>();
    Span *sides = reinterpret_cast<Span *>(values + each * LAM_BLOCK_THREADS);
    lam_index *columns = reinterpret_cast<lam_index *>(sides + each * LAM_BLOCK_THREADS);
    const int first = (threadIdx.x - subwarp.lane) * each;
    StagedRow<T> own{columns + first, values + first, sides + first};
    own.length = min(span.end - span.begin, lam_index{each} * subwarp.lanes);
    own.is_sound = own.length == span.end - span.begin;
    for (int i = subwarp.lane; i < own.length; i += subwarp.lanes) {
        const lam_index k = lam_column(&s.A, span.begin + i);
        Span side{};
        own.columns[i] = k;
        own.values[i] = value_at<T>(s.A, span.begin + i);
        own.lower += k < row;
        if (k < row && comes_earlier(s, k, row)) {
            side = span_of(s.A, k);
            side.begin = lam_lower_bound(&s.A, side.begin, side.end, k);
        } else if (k < row) {
            own.is_sound = false;
        }
        own.sides[i] = side;
    }
    own.lower = sum_of_lanes(own.lower, subwarp.lanes);
    own.is_sound = !subwarp.ballot(!own.is_sound);
    __syncwarp();
    return own;
}

// Part of one elimination, in which each lane has an entry of the row of U.
struct Update {
    int step = -1;         // the own entry that is eliminated, or -1
    lam_index source = -1; // the entry of U, or -1
    int place = -1;        // the own entry in the same column, or -1
    bool has_pivot;        // it is the first part
};

template <class T> __device__ void ilu0_short_rows(const lam_incomplete_task &a)
{
    constexpr int batch = sizeof(T) > 8 ? 2 : 4;
    const lam_schedule &s = a.schedule;
    const Ticket ticket = take_ticket(s);
    const Subwarp subwarp(1 << s.lane_bits);
    T *signals = static_cast<T *>(s.signals);
    const Span span = ticket.exists ? span_of(s.A, ticket.row) : Span{};
    const StagedRow<T> own = stage_row<T>(s, subwarp, ticket.row, span);
    const lam_csr staged{.columns = own.columns};
    compare_with_analysis(s);

    Update updates[batch];
    int next = batch;    // of the updates
    int step = 0;        // of those not yet among them,
    lam_index taken = 0; // with so much of its row of U
    T multiplier{};
    bool is_singular = ticket.exists && subwarp.lane == 0;
    for (bool is_done = !ticket.exists; __any_sync(WHOLE_WARP, !is_done);) {
        const bool takes_batch = next == batch && step < own.lower;
        lam_index cols[batch];
        for (int i = 0; takes_batch && i < batch; i++) {
            const Span side = step < own.lower ? own.sides[step] : Span{};
            const lam_index left = side.end - side.begin - taken;
            updates[i] = {step < own.lower ? step : -1,
                          subwarp.lane < left ? side.begin + taken + subwarp.lane : -1, -1, !taken};
            cols[i] = updates[i].source < 0 ? -1 : lam_column(&s.A, updates[i].source);
            taken = left > subwarp.lanes ? taken + subwarp.lanes : 0;
            step += !taken;
            next = 0;
        }
        T known[batch];
        for (int i = 0; i < batch; i++)
            known[i] =
                i < next || updates[i].source < 0 ? T{} : volatile_load(signals[updates[i].source]);
        for (int i = 0; takes_batch && i < batch; i++)
            if (updates[i].source >= 0)
                updates[i].place = lam_entry_at(&staged, updates[i].step, own.length, cols[i]);

#pragma unroll
        for (int i = 0; i < batch; i++) {
            const Update &u = updates[i];
            const bool is_ready = !subwarp.ballot(is_pending(known[i])) && next == i;
            next += is_ready;
            const bool acts = is_ready && u.step >= 0;
            if (!__any_sync(WHOLE_WARP, acts))
                continue;
            const T pivot = from_lane(u.place == u.step ? known[i] : T{}, 0, subwarp.lanes);
            if (acts && u.has_pivot)
                multiplier = own.values[u.step] / pivot;
            __syncwarp();
            if (acts && subwarp.lane == 0)
                own.values[u.step] = multiplier;
            if (acts && u.place > u.step)
                own.values[u.place] = own.values[u.place] - multiplier * known[i];
            __syncwarp();
        }
        if (!is_done && next == batch && step >= own.lower) {
            const bool has_diagonal =
                own.lower < own.length && own.columns[own.lower] == ticket.row;
            is_singular &= !has_diagonal;
            for (lam_index i = subwarp.lane; i < span.end - span.begin; i += subwarp.lanes) {
                T value = i < own.length ? own.values[i] : not_a_number<T>();
                if (has_diagonal && i == own.lower)
                    is_singular = finish_pivot(a, value, own.is_sound);
                publish(signals[span.begin + i], value);
                value_at<T>(s.A, span.begin + i) = value;
            }
            is_done = true;
        }
    }
    // A call inside the loop would slow every level.
    if (is_singular)
        report_zero_pivot(s, ticket.row, false);
}
