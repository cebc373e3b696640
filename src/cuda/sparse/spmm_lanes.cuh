// What a subwarp does in SpMM. Neighbouring lanes read neighbouring vectors of a row of B, which
// are whole lines if B is packed by rows. Lanes that are left over share the row's entries.
#pragma once

#include "cuda/primitives/vectors.cuh"
#include "sparse/tasks.h"

template <class T> using VectorSums = Panel<Compute<T>, Vector<T>::size>;

constexpr int BATCH = 4;

// One lane's columns of B.
template <class T> struct PackedColumns {
    const char *first;
    uint32_t row_bytes;

    __device__ PackedColumns(const lam_spmm_task &t, lam_uindex vector)
        : first(static_cast<const char *>(t.B.data) + vector * sizeof(Vector<T>)),
          row_bytes(static_cast<uint32_t>(t.B.row_stride * sizeof(T)))
    {
    }
    __device__ Vector<T> operator[](lam_uindex row) const
    {
        return load_vector(reinterpret_cast<const Vector<T> *>(first + uint64_t{row} * row_bytes));
    }
};

template <class T> struct StridedColumns {
    const lam_strided &B;
    const T *first;
    int count;

    __device__ StridedColumns(const lam_spmm_task &t, lam_uindex vector)
        : B(t.B), first(&at<T>(t.B, 0, int64_t(vector) * Vector<T>::size)),
          count(static_cast<int>(t.cols - int64_t(vector) * Vector<T>::size))
    {
    }
    __device__ Vector<T> operator[](lam_uindex row) const
    {
        Vector<T> vector;
        for (int j = 0; j < Vector<T>::size; j++)
            vector.of[j] = j < count ? first[row * B.row_stride + j * B.col_stride] : T{};
        if constexpr (is_complex<T>)
            for (T &element : vector.of)
                element = conjugate_if(B.is_conjugated, element);
        return vector;
    }
};

// These make a matrix's column safe to use.
struct Checked {
    lam_uindex last = 0;

    __device__ lam_uindex operator()(const lam_csr &A, lam_index column)
    {
        const lam_uindex col = lam_uindex(column) - A.base;
        last = max(last, col);
        return min(col, lam_uindex(A.cols - 1));
    }
};

struct Unchecked {
    __device__ lam_uindex operator()(const lam_csr &, lam_index column) const { return column; }
};

// The first `count` of `most` neighbouring entries.
template <class T, int most, class Columns, class Check>
__device__ void add_batch(const lam_spmm_task &t, const Columns &B, lam_uindex entry,
                          lam_uindex count, VectorSums<T> &sums, Check &check)
{
    const lam_index *columns = t.A.columns + entry;
    const T *given = static_cast<const T *>(t.A.values) + entry;
    lam_index cols[most];
    T values[most];
    Vector<T> rows[most];
    for (int i = 0; i < most; i++)
        cols[i] = i < count ? columns[i] : t.A.base;
    for (int i = 0; i < most; i++)
        values[i] = i < count ? given[i] : T{};
    for (int i = 0; i < most; i++) {
        const lam_uindex col = check(t.A, cols[i]);
        rows[i] = i < count ? B[col] : Vector<T>{};
    }
    for (int i = 0; i < most; i++) {
        const Compute<T> value = conjugate_if(t.conjugates_directly, upcast(values[i]));
        for (int j = 0; j < Vector<T>::size; j++)
            sums.of[j] = multiply_add(value, upcast(rows[i].of[j]), sums.of[j]);
    }
}

// One of `shares` takes every so many-th batch of the entries.
template <class T, class Columns, class Check>
__device__ VectorSums<T> add_rows_of_b(const lam_spmm_task &t, const Columns &B, lam_uindex begin,
                                       lam_uindex end, int share, int shares, Check &&check)
{
    VectorSums<T> sums{};
    lam_uindex entry = begin + share * BATCH;
#pragma unroll 1
    for (; entry + BATCH <= end; entry += shares * BATCH)
        add_batch<T, BATCH>(t, B, entry, BATCH, sums, check);
    if (entry < end)
        add_batch<T, BATCH - 1>(t, B, entry, end - entry, sums, check);
    return sums;
}

// Adds up over those of each `lanes` threads that have the same columns.
template <class Sums> __device__ Sums sum_over_entries(Sums sums, int vectors, int lanes)
{
#pragma unroll 1
    for (int distance = vectors; distance < lanes; distance *= 2)
        sums = sums + from_partner(sums, distance, WHOLE_WARP);
    return sums;
}

// For a C that is packed.
template <class T>
__device__ void update_vector(const lam_spmm_task &t, lam_index row, lam_uindex vector,
                              const VectorSums<T> &sums)
{
    auto *place =
        reinterpret_cast<Vector<T> *>(static_cast<T *>(t.C.data) + row * t.C.row_stride) + vector;
    const Compute<T> beta = value_of<T>(t.beta);
    Vector<T> elements = is_zero(beta) ? Vector<T>{} : load_vector(place);
    for (int j = 0; j < Vector<T>::size; j++)
        update(elements.of[j], value_of<T>(t.alpha) * sums.of[j], beta);
    *reinterpret_cast<int4 *>(place) = bit_cast<int4>(elements);
}
