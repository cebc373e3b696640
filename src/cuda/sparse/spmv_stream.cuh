// SpMV by CSR-stream. The threads first multiply neighbouring entries, whichever rows they are in,
// and then add up the rows in shared memory.
#pragma once

#include "cuda/primitives/atomics.cuh"
#include "cuda/sparse/partition.cuh"

// Calls `use(i, product)` for `each` entries that lie `step` apart. `barrier` keeps the compiler
// from waiting for a column before it has asked for the rest. If it `checks`, a column out of range
// gives NaN, which takes no register as a flag would.
template <class T, int each, bool fits_cache, bool checks, class Barrier, class Use>
__device__ void each_product(const lam_spmm_task &t, lam_uindex first, int step, lam_uindex end,
                             Barrier barrier, Use use)
{
    // Past the end the threads repeat the last entry, which costs less than a branch.
    const auto entry_of = [&](int i) { return min(first + i * step, end - 1); };
    const T *x = static_cast<const T *>(t.B.data);
    const auto load = [](const auto *from) { return fits_cache ? *from : load_once(from); };
    lam_index column[each];
    T value[each];
    for (int i = 0; i < each; i++)
        column[i] = load(t.A.columns + entry_of(i));
    for (int i = 0; i < each; i++)
        value[i] = load(static_cast<const T *>(t.A.values) + entry_of(i));
    barrier();
    for (int i = 0; i < each; i++) {
        const lam_uindex col = lam_uindex(column[i]) - t.A.base;
        use(i, upcast(value[i]) * (!checks || col < t.A.cols ? upcast(x[col]) : not_a_number<T>()));
    }
}

// The gaps keep rows whose length is a power of two out of each other's banks.
template <class T, int count> struct Products {
    static constexpr int bank_row = 128 / sizeof(Compute<T>);
    Compute<T> padded[count + count / bank_row];

    __device__ Compute<T> &operator[](lam_uindex place) { return padded[place + place / bank_row]; }

    // Takes `each` entries for a thread, from `begin` on.
    template <int each, bool fits_cache, bool checks, class Barrier>
    __device__ void fill(const lam_spmm_task &t, lam_uindex begin, lam_uindex end, lam_uindex place,
                         Barrier barrier)
    {
        Compute<T> *mine = &(*this)[place + threadIdx.x];
        each_product<T, each, fits_cache, checks>(
            t, begin + threadIdx.x, LAM_BLOCK_THREADS, end, barrier,
            [&](int i, Compute<T> product) {
                mine[i * (LAM_BLOCK_THREADS + LAM_BLOCK_THREADS / bank_row)] = product;
            });
    }
};

template <class T, int lane_entries, bool fits_cache, bool has_long_rows = false>
__device__ void multiply_vector(const lam_spmm_arguments &a)
{
    constexpr int each = sizeof(T) > 8 ? (lane_entries + 1) / 2 : lane_entries;
    constexpr int tile = each * LAM_BLOCK_THREADS;
    __shared__ Products<T, tile> products;
    const lam_spmm_task &t = a.task;
    const int lanes = 1 << a.partition.lane_bits;
    pdl_wait();
    WorkItem p;
    if (!find_work(t.A, a.partition, blockIdx.x, is_zero(value_of<T>(t.alpha)), p))
        return;
    Compute<T> sum{};
    // Where the warps have a long row each, and about as long, CSR-vector needs no barriers.
    const lam_uindex from = p.entries().from, to = p.entries().to;
    const bool is_by_warps = has_long_rows && p.end - p.begin > tile &&
                             __syncthreads_and(to - from <= (p.end - p.begin) / 4);
#pragma unroll 1
    for (lam_uindex begin = from; is_by_warps && begin < to; begin += each * WARP) {
        Compute<T> some{};
        each_product<T, each, fits_cache, true>(
            t, begin + p.lane, WARP, to, [] { __syncwarp(); },
            [&](int i, Compute<T> product) {
                if (begin + p.lane + i * WARP < to)
                    some = some + product;
            });
        sum = sum + some;
    }
#pragma unroll 1
    for (lam_uindex begin = p.begin; !is_by_warps && begin < p.end; begin += tile) {
        products.template fill<each, fits_cache, true>(t, begin, p.end, 0, [] { __syncthreads(); });
        __syncthreads();
        add_entries<4 * lane_entries, 8>(p, lanes, begin, min(begin + tile, p.end), sum,
                                         [&](Compute<T> &to, lam_index, lam_uindex entry) {
                                             to = to + products[entry - begin];
                                         });
    }
    sum = sum_of_lanes(sum, lanes);
    p.is_broken |= p.lane == 0 && isnan(Element<Compute<T>>::widest(sum).re);
    if (complete_row(p, a.partition, 0, sum))
        update(static_cast<T *>(t.C.data)[p.row], value_of<T>(t.alpha) * sum, value_of<T>(t.beta));
    if (p.is_broken)
        report_row_and_columns(t.reporter, t.A, p.row, from, to);
}

template <class T> __device__ void spmv_stream(const lam_spmm_arguments &a)
{
    multiply_vector<T, LAM_LANE_ENTRIES, false>(a);
}

// For a warp to each row. The second way takes registers that shorter rows need for more blocks.
template <class T> __device__ void spmv_stream_long_rows(const lam_spmm_arguments &a)
{
    multiply_vector<T, LAM_LANE_ENTRIES, false, true>(a);
}

// From the cache, more blocks at once are worth more than many loads in flight.
template <class T> __device__ void spmv_stream_cached(const lam_spmm_arguments &a)
{
    multiply_vector<T, LAM_CACHED_LANE_ENTRIES, true>(a);
}

// The transposed product. The rows spread alpha x over their entries in shared memory, and then
// neighbouring threads add neighbouring entries to the sums, atomically.
template <class T> __device__ void spmv_scatter(const lam_spmm_arguments &a)
{
    constexpr int each = sizeof(T) > 8 ? 2 : 4;
    constexpr int tile = each * LAM_BLOCK_THREADS;
    __shared__ Products<T, tile> factors;
    __shared__ Compute<T> of_rows[LAM_BLOCK_THREADS];
    const lam_spmm_task &t = a.task;
    const int lane_bits = a.partition.lane_bits;
    pdl_wait();
    WorkItem p;
    if (!find_work(t.A, a.partition, blockIdx.x, is_zero(value_of<T>(t.alpha)), p))
        return;
    const lam_index first_row = p.row - (threadIdx.x >> lane_bits);
    if (p.lane == 0 && p.has_part_of_row())
        of_rows[p.row - first_row] =
            value_of<T>(t.alpha) * upcast(static_cast<const T *>(t.B.data)[p.row]);
    bool has_bad_column = false;
#pragma unroll 1
    for (lam_uindex begin = p.begin; begin < p.end; begin += tile) {
        lam_uindex cols[each];
        T values[each];
        for (int i = 0; i < each; i++) {
            const lam_uindex entry = min(begin + threadIdx.x + i * LAM_BLOCK_THREADS, p.end - 1);
            cols[i] = lam_uindex(load_once(t.A.columns + entry)) - t.A.base;
            values[i] = load_once(static_cast<const T *>(t.A.values) + entry);
        }
        __syncthreads();
        int nothing = 0;
        add_entries(p, 1 << lane_bits, begin, min(begin + tile, p.end), nothing,
                    [&](int &, lam_index row, lam_uindex entry) {
                        factors[entry - begin] = of_rows[row - first_row];
                    });
        __syncthreads();
        for (int i = 0; i < each; i++) {
            const lam_uindex place = threadIdx.x + i * LAM_BLOCK_THREADS;
            has_bad_column |= !lam_is_column(&t.A, cols[i]);
            if (place < p.end - begin && lam_is_column(&t.A, cols[i]))
                add_atomically(
                    static_cast<Accumulator<T> *>(a.sums.data)[cols[i]],
                    converted<Accumulator<T>>(
                        factors[place] * conjugate_if(t.conjugates_mirrored, upcast(values[i]))));
        }
    }
    if (p.is_broken || has_bad_column)
        report_row_and_columns(t.reporter, t.A, p.row, p.begin, p.end);
}
