// SpMM by row split, without an analysis.
#pragma once

#include "cuda/sparse/partition.cuh"
#include "cuda/sparse/spmm_lanes.cuh"

// The whole block takes each row that would keep it waiting. Its lanes get the sums.
template <class T, class Columns>
__device__ void add_long_rows(const lam_spmm_arguments &a, const Columns &B, bool has_columns,
                              const WorkItem &p, Checked &check, bool is_long,
                              VectorSums<T> *shared, VectorSums<T> &sums)
{
    __shared__ lam_uindex begins[LAM_BLOCK_THREADS], ends[LAM_BLOCK_THREADS];
    __shared__ unsigned leaders[LAM_BLOCK_THREADS / WARP];
    const int vectors = 1 << a.vector_bits;
    const unsigned votes = __ballot_sync(WHOLE_WARP, is_long && p.lane == 0);
    leaders[threadIdx.x / WARP] = votes;
    begins[threadIdx.x] = p.entries().from;
    ends[threadIdx.x] = p.entries().to;
    __syncthreads();
#pragma unroll 1
    for (int warp = 0; warp < LAM_BLOCK_THREADS / WARP; warp++) {
        for (unsigned waiting = leaders[warp]; waiting; waiting &= waiting - 1) {
            const int leader = warp * WARP + __ffs(static_cast<int>(waiting)) - 1;
            shared[threadIdx.x] = sum_over_entries(
                add_rows_of_b<T>(a.task, B, begins[leader], has_columns ? ends[leader] : 0,
                                 threadIdx.x >> a.vector_bits, LAM_BLOCK_THREADS >> a.vector_bits,
                                 check),
                vectors, WARP);
            __syncthreads();
            if (threadIdx.x - p.lane == leader && p.lane < vectors)
#pragma unroll 1
                for (int from = p.lane; from < LAM_BLOCK_THREADS; from += WARP)
                    sums = sums + shared[from];
            __syncthreads();
        }
    }
}

// A row that split points cut. The lane that arrives last gets the total, and true.
template <class T>
__device__ __noinline__ bool join_vectors(const lam_partition &s, lam_uindex vector,
                                          lam_uindex chunk, lam_uindex first, lam_uindex last,
                                          VectorSums<T> *sums)
{
    constexpr int parts = sizeof(VectorSums<T>) / sizeof(Widest);
    using Parts = Panel<Widest, parts>;
    lam_partial_sum *all = sums_of(s.partials) + vector * parts * s.long_blocks;
    const Parts mine = bit_cast<Parts>(*sums);
    for (int i = 0; i < parts; i++) {
        lam_partial_sum *own = all + i * s.long_blocks;
        leave(chunk == first ? own[first].before : own[chunk - 1].after, mine.of[i]);
    }
    if (!arrives_last(all[first], s.partials.epoch, last - first + 1))
        return false;
    Panel<Accumulator<T>, Vector<T>::size> total{};
#pragma unroll 2
    for (lam_uindex split = first; split <= last; split++) {
        Parts theirs;
        for (int i = 0; i < parts; i++) {
            const lam_partial_sum *own = all + i * s.long_blocks;
            theirs.of[i] = take(split == first ? own[first].before : own[split - 1].after);
        }
        const VectorSums<T> part = bit_cast<VectorSums<T>>(theirs);
        for (int j = 0; j < Vector<T>::size; j++)
            total.of[j] = total.of[j] + converted<Accumulator<T>>(part.of[j]);
    }
    for (int j = 0; j < Vector<T>::size; j++)
        sums->of[j] = converted<Compute<T>>(total.of[j]);
    return true;
}

// For a C that is not packed: neighbouring threads write its neighbouring elements.
template <class T>
__device__ void store_tile(const lam_spmm_arguments &a, const WorkItem &p, bool is_complete,
                           int64_t first_col, VectorSums<T> sums, Compute<T> *tile)
{
    __shared__ bool are_complete[LAM_BLOCK_THREADS];
    const lam_spmm_task &t = a.task;
    const int rows = LAM_BLOCK_THREADS >> a.partition.lane_bits;
    const int cols = Vector<T>::size << a.vector_bits;
    const int own_row = threadIdx.x >> a.partition.lane_bits;
    const bool is_by_columns = t.C.row_stride == 1;
    const int line_bits = __ffs(is_by_columns ? rows : cols) - 1;
    // The last to arrive at a cut row may differ from vector to vector.
    if (p.lane < 1 << a.vector_bits) {
        are_complete[(own_row << a.vector_bits) + p.lane] = is_complete;
        for (int j = 0; j < Vector<T>::size; j++)
            tile[own_row * (cols + 1) + p.lane * Vector<T>::size + j] = sums.of[j];
    }
    __syncthreads();
    for (int place = threadIdx.x; place < rows * cols; place += LAM_BLOCK_THREADS) {
        const int along = place & ((1 << line_bits) - 1);
        const int row = is_by_columns ? along : place >> line_bits;
        const int col = is_by_columns ? place >> line_bits : along;
        if (are_complete[(row << a.vector_bits) + col / Vector<T>::size] &&
            first_col + col < t.cols)
            update(at<T>(t.C, p.row - own_row + row, first_col + col),
                   value_of<T>(t.alpha) * tile[row * (cols + 1) + col], value_of<T>(t.beta));
    }
}

// One row for each 2^lane_bits threads of the block.
template <class T, class Columns>
__device__ void multiply_rows(const lam_spmm_arguments &a, lam_uindex first_vector, WorkItem &p)
{
    constexpr int size = Vector<T>::size;
    __shared__ Compute<T> shared[(size + 1) * LAM_BLOCK_THREADS];
    const lam_spmm_task &t = a.task;
    const lam_partition &s = a.partition;
    const int vectors = 1 << a.vector_bits;
    const lam_uindex vector = first_vector + (p.lane & (vectors - 1));
    const bool has_columns = int64_t(vector) * size < t.cols;
    const Columns B(t, vector);
    const auto [from, to] = p.entries();
    const bool is_long = to - from > a.long_row;
    Checked check;
    VectorSums<T> sums = sum_over_entries(
        add_rows_of_b<T>(t, B, from, has_columns && !is_long ? to : 0, p.lane >> a.vector_bits,
                         1 << (s.lane_bits - a.vector_bits), check),
        vectors, 1 << s.lane_bits);
    if (p.end - p.begin > a.long_row && __syncthreads_or(is_long))
        add_long_rows<T>(a, B, has_columns, p, check, is_long,
                         reinterpret_cast<VectorSums<T> *>(shared), sums);
    p.is_broken |= !lam_is_column(&t.A, check.last);

    bool is_complete = p.lane < vectors && has_columns && p.has_whole_row();
    if (p.lane < vectors && has_columns && !p.has_whole_row() && p.has_part_of_row()) {
        VectorSums<T> joined = sums;
        is_complete = join_vectors<T>(s, vector, p.chunk, p.row_begin >> s.chunk_bits,
                                      min((p.row_end - 1) >> s.chunk_bits, s.long_blocks), &joined);
        sums = joined;
    }
    if (!a.is_c_packed) {
        store_tile<T>(a, p, is_complete, int64_t(first_vector) * size, sums, shared);
        __syncthreads();
    } else if (is_complete) {
        update_vector<T>(t, p.row, vector, sums);
    }
}

// A large matrix has several rows for each subwarp in a group, which share the cost of finding it.
// The blocks take one tile of columns after another, so that the cache need hold only that of B.
template <class T, class Columns> __device__ void multiply_group(const lam_spmm_arguments &a)
{
    const lam_spmm_task &t = a.task;
    const lam_partition &s = a.partition;
    const lam_uindex work_items = s.long_blocks + s.groups;
    const lam_uindex first_vector = blockIdx.x / work_items << a.vector_bits;
    const int step = LAM_BLOCK_THREADS >> s.lane_bits;
    pdl_wait();
    const bool is_off = is_zero(value_of<T>(t.alpha));
    WorkItem p;
    if (!find_work(t.A, s, blockIdx.x % work_items, is_off, p))
        return;
#pragma unroll 1
    for (int left = s.group_rows - step;; left -= step) {
        const lam_uindex next = lam_uindex(p.row) + step;
        const lam_uindex begin = left && !is_off ? offset_of(t.A, next) : 0;
        const lam_uindex end = left && !is_off ? offset_of(t.A, next + 1) : 0;
        multiply_rows<T, Columns>(a, first_vector, p);
        if (p.is_broken)
            report_row_and_columns(t.reporter, t.A, p.row, p.begin, p.end);
        if (!left)
            return;
        p.is_broken = false;
        take_row(t.A, next, begin, end, p);
    }
}

template <class T> __device__ void spmm_rows(const lam_spmm_arguments &a)
{
    multiply_group<T, PackedColumns<T>>(a);
}

template <class T> __device__ void spmm_rows_strided(const lam_spmm_arguments &a)
{
    multiply_group<T, StridedColumns<T>>(a);
}
