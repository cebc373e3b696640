/* Declares a kernel once, for nvcc and for its launcher. The family's .cu file then defines
 *
 *     template <class T> __device__ void name(const Arguments &a)
 *
 * TYPES is a list from elements.cuh. A kernel may start while the one before it runs (a
 * programmatic dependent launch). With LAM_PDL it must call pdl_wait before it touches memory, and
 * with LAM_SERIAL that is done for it first. LAM_PDL | LAM_ALL_SHARED lets its dynamic shared
 * memory pass 48 KB. Launch bounds may follow. A family that wants another block size, or is
 * Hopper's alone, defines that before it includes this. */
#pragma once

#include "base/view.h"

#ifndef LAM_BLOCK_THREADS
#define LAM_BLOCK_THREADS 256
#endif

#ifndef LAM_MODULE_SET
#define LAM_MODULE_SET (LAM_INDEX_BITS == 64 ? LAM_64_BIT_MODULES : LAM_MAIN_MODULES)
#endif

enum { LAM_WARP_THREADS = 32, LAM_SERIAL = 0, LAM_PDL = 1, LAM_ALL_SHARED = 2 };

#ifdef __CUDACC__
#include "cuda/primitives/elements.cuh"

#define LAM_KERNEL(name, Arguments, TYPES, launch, ...)                                            \
    template <class T> __device__ __forceinline__ void name(const Arguments &a);                   \
    TYPES(name, Arguments, launch, __VA_ARGS__)
#else
#include "cuda/runtime/device.h"

/* The linker gathers them into one array, so that each has a number. */
#define LAM_KERNEL(name, Arguments, TYPES, launch, ...)                                            \
    _Static_assert(sizeof(Arguments) <= LAM_MOST_ARGUMENT_BYTES, "too many arguments");            \
    __attribute__((section("lam_kernels"), unused)) static const lam_kernel lam_kernel_##name = {  \
        "lam_kernel_" #name,    LAM_BLOCK_THREADS,         sizeof(Arguments),                      \
        (launch) != LAM_SERIAL, (launch) & LAM_ALL_SHARED, LAM_MODULE_SET};
#endif
