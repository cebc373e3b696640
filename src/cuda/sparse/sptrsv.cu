// Sync-free SpTRSV and SpTRSM, with rows in level order. A subwarp has a row, and polls the
// unknowns that it needs. An unknown is its own signal, so a level costs one trip to memory and no
// fence.
#include "cuda/sparse/levels.cuh"

// A block has a chunk. Its longest row gets enough lanes for one batch, up to a warp.
template <class> __device__ void choose_lanes(const lam_sptrsv_plan &plan)
{
    const lam_csr &A = plan.matrix;
    const lam_index row = row_of_subwarp(1, A.rows);
    const lam_index length = row < A.rows ? A.offsets[row + 1] - A.offsets[row] : 0;
    int lanes = 1;
    while (lanes < WARP && __syncthreads_or(length > lanes * LAM_SOLVE_BATCH))
        lanes *= 2;
    if (threadIdx.x == 0)
        plan.first_blocks[blockIdx.x] = lanes;
}

// The rows count in the plan's order.
__device__ inline Ticket take_planned_ticket(const lam_sptrsv_task &t, int &lanes)
{
    const unsigned cols = t.schedule.cols;
    const unsigned block = draw_block(t.schedule);
    const lam_index chunk = t.plan.chunks[block / cols];
    const lam_index first = t.plan.first_blocks[chunk];
    lanes = t.plan.first_blocks[chunk + 1] - first;
    const int64_t position =
        (int64_t(block - first * cols) * LAM_BLOCK_THREADS + threadIdx.x) >> (__ffs(lanes) - 1);
    const int64_t row = int64_t{chunk} * LAM_CHUNK_ROWS + position / cols;
    return row < t.schedule.A.rows ? Ticket{lam_index(row), position % cols, true} : Ticket{};
}

// The first place in the order from which a row is at most two levels before `row`, or else 0.
__device__ inline lam_index front_of(const lam_schedule &s, lam_index row)
{
    constexpr lam_index lead = 2;
    return s.levels.count && s.levels.of_row[row] >= lead
               ? s.levels.offsets[s.levels.of_row[row] - lead]
               : 0;
}

template <class W> __device__ void watch(const W &unknown)
{
    while (is_pending(volatile_load(unknown)))
        backoff(100);
}

// Blocks that are far ahead watch one unknown each, lest their polling slow those at the front. A
// block with a long row does not, since it could not then catch up.
template <class W>
__device__ void wait_for_the_front(const lam_schedule &s, lam_index front, bool has_plan,
                                   bool has_long_row)
{
    if (__syncthreads_or(has_long_row))
        return;
    if (threadIdx.x == 0 && front > 0)
        watch(
            static_cast<const W *>(s.signals)[(has_plan ? front : s.levels.order[front]) * s.cols]);
    __syncthreads();
}

// A warp that has a row to itself watches the last unknown that it lacks from before the front.
template <class W>
__device__ void wait_in_long_row(const W *unknowns, int64_t cols, lam_index front,
                                 const lam_index (&waits_for)[LAM_SOLVE_BATCH],
                                 const W (&known)[LAM_SOLVE_BATCH])
{
    lam_index last = -1;
    for (int i = 0; i < LAM_SOLVE_BATCH; i++)
        last = is_pending(known[i]) && waits_for[i] < front ? max(last, waits_for[i]) : last;
    if (!__any_sync(WHOLE_WARP, last >= 0))
        return;
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        last = max(last, from_partner(last, distance));
    watch(unknowns[last * cols]);
}

// A division whose slow part, the reciprocal, is done while the dividend is awaited. One step of
// Newton's method then rounds as a division does.
template <class W> struct Divisor {
    W value, reciprocal{};

    __device__ explicit Divisor(W given) : value(given)
    {
        if constexpr (!is_complex<W>)
            reciprocal = fabs(value) < W(1e30) ? 1 / value : not_a_number<W>();
    }
    __device__ W divide(W dividend) const
    {
        if constexpr (!is_complex<W>) {
            const W guess = dividend * reciprocal;
            const W result = fma(fma(-guess, value, dividend), reciprocal, guess);
            if (isfinite(result))
                return result;
        }
        return dividend / value;
    }
};

template <class T> __device__ void sptrsv(const lam_sptrsv_task &t)
{
    using W = Compute<T>;
    constexpr int batch = LAM_SOLVE_BATCH;
    const lam_csr &A = t.schedule.A;
    const bool has_plan = t.plan.chunks;
    int lanes = 1 << t.schedule.lane_bits;
    const Ticket ticket = has_plan ? take_planned_ticket(t, lanes) : take_ticket(t.schedule);
    const lam_index own_row = has_plan ? t.schedule.levels.order[ticket.row] : ticket.row;
    const Subwarp subwarp(lanes);
    const bool leads = ticket.exists && subwarp.lane == 0;
    W *unknowns = static_cast<W *>(t.schedule.signals) + ticket.col;

    const W alpha = value_of<T>(t.alpha);
    W sum = leads && !is_zero(alpha) ? alpha * dense_value<T>(t.B, own_row, ticket.col) : W{};
    W pivot = Element<T>::number(leads && t.has_unit_diagonal, 0);
    Accumulator<T> total{};
    const Span span = span_of(A, ticket.row);
    // The last batch is a whole one, so that the latest unknowns do not hold up its loads.
    const lam_uindex end = ticket.exists ? span.end - span.begin : 0;
    lam_uindex next = subwarp.lane - (-end & (batch * lanes - 1));
    lam_index waits_for[batch];
    W factors[batch];
    const auto take_batch = [&] {
        for (int i = 0; i < batch; i++) {
            const lam_uindex entry = next + i * subwarp.lanes;
            waits_for[i] = entry < end ? lam_column(&A, span.begin + entry) : ticket.row;
            factors[i] =
                entry < end ? conjugate_if(t.conjugates, upcast(value_at<T>(A, span.begin + entry)))
                            : W{};
        }
        for (int i = 0; i < batch; i++) {
            const lam_index k = waits_for[i];
            const bool is_needed = lam_is_needed(&t.schedule, ticket.row, k);
            if (k == ticket.row && !t.has_unit_diagonal)
                pivot = pivot + factors[i];
            waits_for[i] =
                is_needed && (has_plan || comes_earlier(t.schedule, k, ticket.row)) ? k : -1;
            if (waits_for[i] < 0)
                factors[i] = is_needed ? not_a_number<T>() : W{};
        }
        next += batch * subwarp.lanes;
    };
    take_batch();
    compare_with_analysis(t.schedule);
    const lam_index front = threadIdx.x == 0 || lanes == WARP ? front_of(t.schedule, own_row) : 0;
    wait_for_the_front<W>(t.schedule, front, has_plan, next < end && end - next > 2 * batch * WARP);

    Divisor<W> divisor(sum_of_lanes(pivot, lanes));
    const bool has_more_batches = __any_sync(WHOLE_WARP, next < end);

    // A loop that polls, so that a waiting thread never holds up the rest of its warp.
    bool has_all = !ticket.exists;
    bool is_singular = false;
    for (bool is_done = has_all; __any_sync(WHOLE_WARP, !is_done);) {
        W known[batch];
        bool is_ready = !has_all;
        for (int i = 0; i < batch; i++)
            known[i] = has_all || waits_for[i] < 0
                           ? W{}
                           : volatile_load(unknowns[waits_for[i] * t.schedule.cols]);
        for (int i = 0; i < batch; i++)
            is_ready &= !is_pending(known[i]);
        if (is_ready) {
            for (int i = 0; i < batch; i++)
                sum = sum - factors[i] * known[i];
            has_all = next >= end;
            if constexpr (!std::is_same_v<W, Accumulator<T>>) {
                total = total + converted<Accumulator<T>>(sum);
                sum = has_all ? converted<W>(total) : W{};
            }
            if (!has_all)
                take_batch();
        }
        const bool finishes = !(__ballot_sync(WHOLE_WARP, !has_all) & subwarp.mask) && !is_done;
        if (!__any_sync(WHOLE_WARP, finishes)) {
            if (has_plan && lanes == WARP)
                wait_in_long_row(unknowns, t.schedule.cols, front, waits_for, known);
            continue;
        }
        if (has_more_batches)
            divisor = Divisor<W>(sum_of_lanes(pivot, lanes));
        const W dividend = sum_of_lanes(sum, lanes);
        if (finishes && leads) {
            const W x = divisor.divide(dividend);
            publish(unknowns[ticket.row * t.schedule.cols], x);
            assign(at<T>(t.X, own_row, ticket.col), conjugate_if(t.X.is_conjugated, x));
            is_singular = is_zero(divisor.value);
        }
        is_done |= finishes;
    }
    // A call inside the loop would slow every level.
    if (is_singular)
        report_zero_pivot(t.schedule, own_row, false);
}
