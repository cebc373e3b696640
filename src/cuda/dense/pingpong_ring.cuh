// The ring of slabs in shared memory, and the warps that fill it.
#pragma once

#include "cuda/dense/pingpong_gemm.h"
#include "cuda/dense/tiled_product.cuh"
#include "cuda/primitives/tma.cuh"

template <class T> constexpr int LINE = LAM_LINE_BYTES / sizeof(T);

// A place in the ring. It is full when both factors' copies have arrived, and empty when each warp
// of a team has multiplied by it.
struct Stage {
    int index, parity;

    __device__ MemoryBarrier full() const { return {staged_address(16 * index)}; }
    __device__ MemoryBarrier empty() const { return {staged_address(16 * index + 8)}; }

    // Of a row that starts a strip.
    __device__ int address_in(const lam_slabs &factor, int slab, int row) const
    {
        return staged_address(factor.first) + row * LAM_LINE_BYTES + index * factor.stage_step +
               slab * factor.slab_step;
    }
    __device__ void advance(int stages)
    {
        if (++index == stages)
            index = 0, parity ^= 1;
    }
    __device__ void skip(int slabs, int stages)
    {
#pragma unroll 1
        for (index += slabs; index >= stages; index -= stages)
            parity ^= 1;
    }
};

template <class T> __device__ Place<T> place_of(const lam_pingpong_arguments &a, int tile)
{
    __builtin_assume(tile < a.product.item_tiles);
    return {a.product, tile, a.slabs[0].rows, a.slabs[1].rows};
}

// Where k runs along the lines, one copy brings a whole slab. Otherwise it brings a strip.
template <class T, int factor, bool by_cols>
__device__ void produce(const lam_pingpong_arguments &a, int slabs)
{
    const lam_slabs &own = a.slabs[factor];
    Stage stage = {0, 1};
    for (int tile = blockIdx.x; tile < a.product.tiles; tile += gridDim.x) {
        const Place<T> place = place_of<T>(a, tile);
        const int first = factor ? place.col : place.row;
        const int rows = own.stage_step || tile == blockIdx.x ? own.rows : 0;
#pragma unroll 1
        for (int slab = 0; slab < slabs; slab++, stage.advance(a.stages)) {
            const int to = stage.address_in(own, slab, 0);
            stage.empty().wait(stage.parity);
            if (!elect())
                continue;
            stage.full().arrive_expecting(rows * LAM_LINE_BYTES);
            if (!by_cols && rows)
                fetch_box(to, a.maps[factor], LINE<T> * slab, first, stage.full());
#pragma unroll 1
            for (int row = 0; by_cols && row < rows; row += LINE<T>)
                fetch_box(to + row * LAM_LINE_BYTES, a.maps[factor], first + row, LINE<T> * slab,
                          stage.full());
        }
    }
}

template <class T, int factor> __device__ void produce(const lam_pingpong_arguments &a, int slabs)
{
    if ((factor ? a.product.B : a.product.A).row_stride == 1)
        produce<T, factor, true>(a, slabs);
    else
        produce<T, factor, false>(a, slabs);
}
