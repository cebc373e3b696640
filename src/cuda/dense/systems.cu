// A block fetches its items, factorises them, solves with the factors, and stores the results.
#include "cuda/dense/cholesky.cuh"
#include "cuda/dense/lu.cuh"
#include "cuda/dense/qr.cuh"
#include "cuda/dense/substitution.cuh"

__device__ __noinline__ void leave_fault(const lam_reporter &report, lam_fault fault,
                                         int64_t position, int32_t value)
{
    fault.position = lam_clamp(position);
    fault.value = value;
    lam_leave_fault(&report, fault);
}

template <class T> struct Systems {
    const lam_systems_arguments &a;
    const Items items;
    const Stage<T> A, B;
    const Stage<int32_t> pivots;
    int32_t *const infos;

    __device__ explicit Systems(const lam_systems_arguments &arguments)
        : a(arguments), items(a.batch, blockIdx.x), A(a.batch.stages[0], items),
          B(a.batch.stages[1], items), pivots(a.batch.stages[2], items),
          infos(reinterpret_cast<int32_t *>(dynamic_shared<char>() + a.batch.end))
    {
        fetch_stages<T>(a.batch, items, a.vectors && !a.inverts ? 2 : 1);
    }

    __device__ void report(int item, int info) const
    {
        infos[item] = info;
        if (a.info)
            a.info[items.first + item] = info;
        else if (info)
            leave_fault(a.report, a.failure, a.failure.position + items.first + item, info - 1);
    }

    // An item that has failed keeps its B.
    __device__ void solve(const Stage<T> &results, bool multiplies, bool has_infos) const
    {
#pragma unroll 1
        for (int i = threadIdx.x; i < items.count * a.threads.value; i += LAM_BLOCK_THREADS) {
            const int item = quotient(i, a.threads);
            if (has_infos && infos[item])
                continue;
            const Matrix<T> X = B[item].transposed_if(a.vectors_are_rows);
            const Matrix<T> Y = results[item].transposed_if(a.vectors_are_rows);
            const int thread = i - item * a.threads.value;
            if (a.threads.value == a.vectors)
                solve_vectors<T, 1>(a, A[item], pivots[item], X, Y, multiplies, thread);
            else
                solve_vectors<T, LAM_SOLVE_WIDTH(sizeof(T))>(a, A[item], pivots[item], X, Y,
                                                             multiplies, thread);
        }
        __syncthreads();
    }

    template <class Factor> __device__ void factor(Factor factor_item) const
    {
        await_fetches();
        each_item_in_lanes<T>(a, items.count, [&](const auto &lanes) {
            const int info = factor_item(lanes, A[lanes.item]);
            if (lanes.has_item && lanes.lane == 0)
                report(lanes.item, info);
        });
        __syncthreads();
    }

    __device__ void finish() const
    {
        if (!a.keeps_factors)
            solve(B, false, true);
        Stage<T>(a.batch.stages[!a.keeps_factors], items).store();
    }

    // A bad pivot exchanges nothing.
    __device__ void check_pivots() const
    {
        const bool is_shared = a.batch.stages[2].is_shared;
        for (int i = threadIdx.x; i < (is_shared ? 1 : items.count) * a.n.value;
             i += LAM_BLOCK_THREADS) {
            const int item = quotient(i, a.n), row = i - item * a.n.value;
            int32_t &pivot = pivots[item](row, 0);
            if (pivot > row && pivot <= a.n.value)
                continue;
            leave_fault(a.report, a.bad_pivot, (is_shared ? 0 : items.first * a.n.value) + i,
                        pivot);
            pivot = row + 1;
        }
    }

    __device__ void check_diagonals() const
    {
        for (int item = threadIdx.x; item < items.count; item += LAM_BLOCK_THREADS) {
            int info = 0;
            for (int k = a.n.value; k > 0; k--)
                info = is_zero(A[item](k - 1, k - 1)) ? k : info;
            report(item, info);
        }
    }
};

template <class T> __device__ void batched_lu(const lam_systems_arguments &a)
{
    pdl_wait();
    const Systems<T> s(a);
    s.factor([&](const auto &lanes, Matrix<T> A) {
        return eliminate<false>(lanes, a.n.value, A, a.exchanges, s.pivots[lanes.item], A);
    });
    s.finish();
    s.pivots.store();
}

template <class T> __device__ void batched_inverse(const lam_systems_arguments &a)
{
    pdl_wait();
    const Systems<T> s(a);
    s.factor([&](const auto &lanes, Matrix<T> A) {
        return eliminate<true>(lanes, a.n.value, A, true, s.pivots[lanes.item], s.B[lanes.item]);
    });
    s.B.store();
}

template <class T> __device__ void batched_cholesky(const lam_systems_arguments &a)
{
    pdl_wait();
    const Systems<T> s(a);
    s.factor([&](const auto &lanes, Matrix<T> A) {
        return factor_cholesky(lanes, a.n.value, A.transposed_if(a.batch.stages[0].triangle < 0));
    });
    s.finish();
}

template <class T> __device__ void batched_qr(const lam_systems_arguments &a)
{
    pdl_wait();
    const Systems<T> s(a);
    await_fetches();
    each_item_in_lanes<T>(a, s.items.count, [&](const auto &lanes) {
        factor_qr(lanes, a.m, a.n.value, s.A[lanes.item], s.B[lanes.item]);
    });
    __syncthreads();
#pragma unroll 1
    for (int i = 0; i < 2; i++)
        Stage<T>(a.batch.stages[i], s.items).store();
}

template <class T> __device__ void batched_triangles(const lam_systems_arguments &a)
{
    pdl_wait();
    const Systems<T> s(a);
    if (a.exchanges)
        s.pivots.fetch();
    await_fetches();
    if (a.exchanges)
        s.check_pivots();
    if (a.inverts)
        s.check_diagonals();
    __syncthreads();
    const Stage<T> results(a.batch.stages[a.multiplies ? 2 : 1], s.items);
    s.solve(results, a.multiplies, a.inverts);
    results.store();
}
