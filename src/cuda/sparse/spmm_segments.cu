#include "cuda/sparse/spmm_lanes.cuh"
#include "cuda/sparse/spmm_segments.h"

// Where a row's segments come in the list varies from run to run, but no sum depends on that.
template <class> __device__ void cut_long_rows(const lam_cutting_arguments &a)
{
    const int most = a.segments.length;
    FOR_EACH_INDEX (row, a.A.rows) {
        const lam_index begin = a.A.offsets[row], length = a.A.offsets[row + 1] - begin;
        const int batches = length > most ? 0 : (length + BATCH - 1) / BATCH;
        a.bins[row] = (row / LAM_BINNING_WINDOW + 1) * LAM_LENGTH_BINS - 1 - batches;
        if (length <= most)
            continue;
        const lam_index count = (length - 1) / most + 1, first = atomicAdd(a.counts, count);
        a.segments.cut_rows[atomicAdd(a.counts + 1, 1)] = {first, first + count, lam_index(row)};
        for (lam_index i = 0; i < count; i++)
            a.segments.list[first + i] = {begin + i * most,
                                          begin + i * most + min(most, length - i * most)};
    }
}

template <class> __device__ void list_rows(const lam_cutting_arguments &a)
{
    FOR_EACH_INDEX (i, a.A.rows) {
        const lam_index row = a.bins[i];
        const lam_segment whole{a.A.offsets[row], a.A.offsets[row + 1], row};
        a.segments.list[a.segments.partial_count + i] =
            whole.end - whole.begin > a.segments.length ? lam_segment{0, 0, -1} : whole;
    }
}

template <class T>
__device__ void store_sums(const lam_segments_arguments &a, lam_index row, lam_uindex vector,
                           const VectorSums<T> &sums)
{
    const lam_spmm_task &t = a.task;
    const int64_t first = int64_t{vector} * Vector<T>::size;
    if (a.is_c_packed)
        return update_vector<T>(t, row, vector, sums);
    UNROLLED (j, Vector<T>::size)
        if (first + j < t.cols)
            update(at<T>(t.C, row, first + j), value_of<T>(t.alpha) * sums.of[j],
                   value_of<T>(t.beta));
}

template <class T> struct alignas(16) PartialSums : VectorSums<T> {
};

template <class T>
__device__ PartialSums<T> &partial_sums(const lam_segments_arguments &a, lam_uindex segment,
                                        lam_uindex vector)
{
    return static_cast<PartialSums<T> *>(
        a.partials)[uint64_t{segment} * (a.tiles << a.vector_bits) + vector];
}

// The blocks take one tile of columns after another, so that the cache need hold only that of B.
template <class T, class Columns> __device__ void multiply_segments(const lam_segments_arguments &a)
{
    constexpr unsigned ONE_WAVE = 512;
    const lam_spmm_task &t = a.task;
    const lam_segments &s = a.segments;
    const unsigned tile = a.tiles > 1 ? blockIdx.x / a.blocks : 0,
                   block = blockIdx.x - tile * a.blocks;
    const bool is_partial = block < a.partial_blocks;
    const int lane_bits = is_partial ? a.partial_lane_bits : a.lane_bits;
    const int lane = threadIdx.x & ((1 << lane_bits) - 1), vectors = 1 << a.vector_bits;
    const lam_uindex number =
        (block - (is_partial ? 0 : a.partial_blocks)) * (LAM_BLOCK_THREADS >> lane_bits) +
        (threadIdx.x >> lane_bits);
    const lam_uindex vector = (tile << a.vector_bits) + (lane & (vectors - 1));
    lam_segment own{0, 0, -1};
    // The pattern was whole before the call that prepared it returned.
    if (number < (is_partial ? s.partial_count : t.A.rows) &&
        int64_t{vector} * Vector<T>::size < t.cols)
        own = s.list ? s.list[number + (is_partial ? 0 : s.partial_count)]
                     : lam_segment{t.A.offsets[number], t.A.offsets[number + 1], lam_index(number)};
    pdl_wait();
    const VectorSums<T> sums = sum_over_entries(
        add_rows_of_b<T>(t, Columns(t, vector), own.begin,
                         is_zero(value_of<T>(t.alpha)) ? 0 : own.end, lane >> a.vector_bits,
                         1 << (lane_bits - a.vector_bits), Unchecked{}),
        vectors, 1 << lane_bits);
    if (gridDim.x <= ONE_WAVE)
        pdl_launch_dependents();
    if (own.row < 0 || lane >= vectors)
        return;
    if (is_partial)
        partial_sums<T>(a, number, vector) = {sums};
    else
        store_sums<T>(a, own.row, vector, sums);
}

template <class T> __device__ void spmm_segments(const lam_segments_arguments &a)
{
    multiply_segments<T, PackedColumns<T>>(a);
}

template <class T> __device__ void spmm_segments_strided(const lam_segments_arguments &a)
{
    multiply_segments<T, StridedColumns<T>>(a);
}

// A block has one tile of one cut row.
template <class T> __device__ void add_partial_rows(const lam_segments_arguments &a)
{
    __shared__ VectorSums<T> of_warps[LAM_BLOCK_THREADS];
    const int vectors = 1 << a.vector_bits;
    const lam_segment cut = a.segments.cut_rows[blockIdx.x / a.tiles];
    const lam_uindex vector =
        (blockIdx.x % a.tiles << a.vector_bits) + (threadIdx.x & (vectors - 1));
    const bool has_columns = int64_t{vector} * Vector<T>::size < a.task.cols;
    pdl_wait();
    Panel<Accumulator<T>, Vector<T>::size> total{};
#pragma unroll 4
    for (lam_index i = cut.begin + (threadIdx.x >> a.vector_bits); has_columns && i < cut.end;
         i += LAM_BLOCK_THREADS >> a.vector_bits) {
        const PartialSums<T> part = partial_sums<T>(a, i, vector);
        UNROLLED (j, Vector<T>::size)
            total.of[j] = total.of[j] + converted<Accumulator<T>>(part.of[j]);
    }
    VectorSums<T> sums;
    UNROLLED (j, Vector<T>::size)
        sums.of[j] = converted<Compute<T>>(total.of[j]);
    of_warps[threadIdx.x] = sums = sum_over_entries(sums, vectors, WARP);
    __syncthreads();
    if (threadIdx.x >= vectors || !has_columns)
        return;
#pragma unroll 1
    for (int from = threadIdx.x + WARP; from < LAM_BLOCK_THREADS; from += WARP)
        sums = sums + of_warps[from];
    store_sums<T>(a, cut.row, vector, sums);
}
