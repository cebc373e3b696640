// Shared memory by its own 32-bit addresses, since the compiler falls back on 64-bit ones where
// pointers are chosen at run time.
#pragma once

#include "cuda/primitives/elements.cuh"

template <class T> __device__ T &staged_at(int address)
{
    return *static_cast<T *>(__cvta_shared_to_generic(static_cast<unsigned>(address)));
}

__device__ inline int staged_address(int offset)
{
    return static_cast<int>(__cvta_generic_to_shared(dynamic_shared<char>())) + offset;
}

// In shared memory, in any orientation. The steps are in bytes.
template <class T> struct Matrix {
    int address, row_step, col_step;

    __device__ int address_of(int row, int col) const
    {
        return address + row * row_step + col * col_step;
    }
    __device__ T &operator()(int row, int col) const { return staged_at<T>(address_of(row, col)); }
    __device__ Matrix transposed_if(bool wanted) const
    {
        return {address, wanted ? col_step : row_step, wanted ? row_step : col_step};
    }
    // With its rows in reverse order.
    __device__ Matrix flipped_if(bool wanted, int rows) const
    {
        return {address_of(wanted ? rows - 1 : 0, 0), wanted ? -row_step : row_step, col_step};
    }
};
