// A warpgroup's asynchronous multiply-accumulate on Hopper's tensor cores. Its operands are boxes
// of 64 by 64 halves in shared memory, one after another, with the 128-byte swizzle.
#pragma once

#include "cuda/primitives/elements.cuh"

constexpr int WARPGROUP = 4 * WARP;

// For 16 values of k from `first` on. `by_cols` is false if k runs along the 128-byte lines.
template <bool by_cols> __device__ uint64_t matrix_descriptor(int address, int first)
{
    constexpr uint32_t swizzle = 1U << 30, eight_lines = 1024 / 16, next_box = 64 * 128 / 16;
    const uint32_t start = address / 16U + first * (by_cols ? 128 : 2) / 16;
    return uint64_t{swizzle | eight_lines} << 32 | (start + (next_box << 16));
}

#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 4), SUMS_4((i) + 8), SUMS_4((i) + 12)
#define TEN(t)                                                                                     \
    ",%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4,%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9"
#define THIRTY "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9" TEN(1) TEN(2)
#define WGMMA_IN(type, width, operands, ...)                                                       \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" width "k16.f32." type "." type " " operands   \
:__VA_ARGS__                                                                                       \
                 : "l"(a), "l"(b), "n"(int{a_by_cols}), "n"(int{b_by_cols}))
#define WGMMA(...)                                                                                 \
    if constexpr (std::is_same_v<T, __half>)                                                       \
        WGMMA_IN("f16", __VA_ARGS__);                                                              \
    else                                                                                           \
        WGMMA_IN("bf16", __VA_ARGS__)

// Adds the product of one box and the transpose of one or two. A lane has 32 sums for each of
// those.
template <class T, int boxes, bool a_by_cols, bool b_by_cols>
__device__ void wgmma(float *sums, uint64_t a, uint64_t b)
{
    if constexpr (boxes == 1) {
        WGMMA("64", "{" THIRTY ",%30,%31}, %32, %33, 1, 1, 1, %34, %35;", SUMS_16(0), SUMS_16(16));
    } else {
        WGMMA("128",
              "{" THIRTY TEN(3) TEN(4) TEN(5) ",%60,%61,%62,%63}, %64, %65, 1, 1, 1, %66, %67;",
              SUMS_16(0), SUMS_16(16), SUMS_16(32), SUMS_16(48));
    }
}

__device__ inline void wgmma_begin()
{
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

__device__ inline void wgmma_commit()
{
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int pending> __device__ void wgmma_wait()
{
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(pending) : "memory");
}

// Keeps the compiler from moving a use of the sums across the start or the end of the products.
template <int count> __device__ void fence_sums(float *sums)
{
    UNROLLED (i, count)
        asm volatile("" : "+f"(sums[i])::"memory");
}
