// Hopper's tensor memory accelerator (TMA), and the barriers in shared memory that it signals.
#pragma once

#include "cuda/runtime/vendor_types.h"

struct MemoryBarrier {
    int address;

    __device__ void expect_arrivals(int count) const
    {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address), "r"(count) : "memory");
    }

    __device__ void arrive_if(bool wanted) const
    {
        asm volatile("{.reg .pred wanted; setp.ne.s32 wanted, %1, 0;"
                     "@wanted mbarrier.arrive.shared.b64 _, [%0];}"
                     :
                     : "r"(address), "r"(int{wanted})
                     : "memory");
    }

    // The phase then also lasts until copies have brought so many bytes.
    __device__ void arrive_expecting(int bytes) const
    {
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(address), "r"(bytes)
                     : "memory");
    }

    // For the end of the current phase or of the last, whichever has this parity.
    __device__ void wait(int parity) const
    {
        asm volatile("{.reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1;"
                     "@!done bra again;}"
                     :
                     : "r"(address), "r"(parity)
                     : "memory");
    }
};

// Between setting up a barrier and a copy that signals it.
__device__ inline void fence_for_tma()
{
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ inline void prefetch_map(const lam_tensor_map &map)
{
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map));
}

// Whatever lies outside the matrix arrives as zero.
__device__ inline void fetch_box(int to, const lam_tensor_map &map, int row, int col,
                                 MemoryBarrier arrival)
{
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3}], [%4];"
                 :
                 : "r"(to), "l"(&map), "r"(row), "r"(col), "r"(arrival.address)
                 : "memory");
}

// One lane of a whole warp. The compiler then keeps a copy's operands in uniform registers.
__device__ inline bool elect()
{
    int is_elected;
    asm volatile("{.reg .pred elected; elect.sync _|elected, -1; selp.s32 %0, 1, 0, elected;}"
                 : "=r"(is_elected));
    return is_elected;
}
