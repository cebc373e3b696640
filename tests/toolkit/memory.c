/* Every kind of memory that the GPU can use is taken, and no other. */
#include "toolkit/runtime.h"

#include <stdlib.h>

static bool reads_pageable(void)
{
    int value = 0;
    CUDA(cudaDeviceGetAttribute(&value, cudaDevAttrPageableMemoryAccess, 0));
    return value;
}

static void takes(lam_context *ctx, float *x, int64_t n)
{
    OK(lam_memset(ctx, x, 0, (size_t)n * sizeof *x));
    OK(lam_upload(ctx, x + n - 1, &(float){2}, sizeof *x));
    OK(lam_sscal(ctx, n, 3, x, 1));
    HOLDS(ctx, x + n - 1, float, 6);
}

static void takes_exactly(lam_context *ctx, float *x, int64_t n)
{
    REFUSED(lam_sscal(ctx, n + 1, 3, x, 1), "x", "allocation ends");
    takes(ctx, x, n);
}

TEST_ON_GPU(a_host_array_is_refused_and_the_context_survives)
{
    float x[] = {1, 2};
    float *y = UPLOADED(ctx, float, 1, 1);
    if (!reads_pageable()) {
        REFUSED(lam_saxpy(ctx, 2, 1, x, 1, y, 1), "x", "is host memory");
        REFUSED(lam_upload(ctx, x, y, sizeof x), "dst", "is host memory");
        REFUSED(lam_memset(ctx, x, 0, sizeof x), "dst", "is host memory");
    }
    REFUSED(lam_download(ctx, x, y + 1, sizeof x), "src", "needs 8 bytes");
    REFUSED(lam_free(ctx, x), "ptr", "not the start");
    REFUSED(lam_free(ctx, y + 1), "ptr", "not the start");
    takes_exactly(ctx, y, 2);
    CUDA(cudaDeviceSynchronize());
    FREE_ALL(ctx, y);
    REFUSED(lam_free(ctx, y), "ptr", "not the start");
    if (!reads_pageable())
        REFUSED(lam_sscal(ctx, 2, 1, y, 1), "x", "freed");
}

TEST_ON_GPU(each_allocator_is_taken_to_its_last_byte)
{
    enum { COUNT = 1024, BYTES = COUNT * sizeof(float) };
    void *blocks[8];
    /* In pairs, so that an overrun would land in a neighbour. */
    for (int i = 0; i < 8; i += 4) {
        CUDA(cudaMalloc(&blocks[i], BYTES));
        CUDA(cudaMallocAsync(&blocks[i + 1], BYTES, NULL));
        CUDA(cudaMallocManaged(&blocks[i + 2], BYTES, cudaMemAttachGlobal));
        CUDA(cudaMallocHost(&blocks[i + 3], BYTES));
    }
    for (int i = 0; i < 8; i++) {
        (i % 4 == 3 && reads_pageable() ? takes : takes_exactly)(ctx, blocks[i], COUNT);
    }
    for (int i = 0; i < 8; i++)
        CUDA(i % 4 == 3 ? cudaFreeHost(blocks[i]) : cudaFree(blocks[i]));
}

TEST_ON_GPU(a_pool_allocation_may_span_the_pools_pieces)
{
    const int64_t count = 100 << 20;
    void *small = NULL;
    void *large = NULL;
    CUDA(cudaMallocAsync(&small, 1000, NULL));
    CUDA(cudaMallocAsync(&large, (size_t)count * sizeof(float), NULL));
    takes_exactly(ctx, large, count);
    CUDA(cudaFree(small));
    CUDA(cudaFree(large));
}

TEST_ON_GPU(an_array_may_span_registered_pieces)
{
    enum { PIECE = 1 << 16 };
    char *pages = aligned_alloc(PIECE, (size_t)3 * PIECE);
    CUDA(cudaHostRegister(pages, PIECE, cudaHostRegisterDefault));
    CUDA(cudaHostRegister(pages + PIECE, PIECE, cudaHostRegisterDefault));
    float *x = (float *)pages;
    const int64_t n = (int64_t)2 * PIECE / (int64_t)sizeof *x;
    for (int64_t i = 0; i < n; i++)
        x[i] = 2;
    OK(lam_sscal(ctx, n, 3, x, 1));
    OK(lam_sync(ctx));
    cr_assert(x[0] == 6 && x[n - 1] == 6);
    if (!reads_pageable())
        REFUSED(lam_sscal(ctx, n + 1, 3, x, 1), "x", "allocation ends");
    CUDA(cudaHostUnregister(pages));
    CUDA(cudaHostUnregister(pages + PIECE));
    free(pages);
}

TEST_ON_GPU(an_array_may_span_mapped_ranges_but_not_a_gap)
{
    const CUmemAllocationProp properties = {.type = CU_MEM_ALLOCATION_TYPE_PINNED,
                                            .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE}};
    const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    size_t piece = 0;
    CUdeviceptr range = 0;
    CUDA(DRIVER(cuMemGetAllocationGranularity)(&piece, &properties,
                                               CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    CUDA(DRIVER(cuMemAddressReserve)(&range, 4 * piece, 0, 0, 0));
    for (size_t i = 0; i < 3; i++) {
        CUmemGenericAllocationHandle handle = 0;
        CUDA(DRIVER(cuMemCreate)(&handle, piece, &properties, 0));
        CUDA(DRIVER(cuMemMap)(range + i * piece, piece, 0, handle, 0));
        CUDA(DRIVER(cuMemRelease)(handle));
    }
    float *x = (float *)range;
    const int64_t count = (int64_t)(piece / sizeof *x);
    CUDA(DRIVER(cuMemSetAccess)(range, 2 * piece, &access, 1));
    takes_exactly(ctx, x, 2 * count);
    REFUSED(lam_sscal(ctx, 1, 3, x + 2 * count, 1), "x", "no access");
    CUDA(DRIVER(cuMemSetAccess)(range + 2 * piece, piece, &access, 1));
    takes_exactly(ctx, x, 3 * count);
    const CUmemAccessDesc reading = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READ};
    OK(lam_sync(ctx));
    CUDA(DRIVER(cuMemSetAccess)(range + 2 * piece, piece, &reading, 1));
    REFUSED(lam_sscal(ctx, 1, 3, x + 2 * count, 1), "x", "only read");
    OK(lam_scopy(ctx, count, x + 2 * count, 1, x, 1));
    OK(lam_sync(ctx));
    CUDA(DRIVER(cuMemUnmap)(range, 3 * piece));
    CUDA(DRIVER(cuMemAddressFree)(range, 4 * piece));
}

TEST_ON_GPU(a_complex_result_on_the_host_needs_only_cs_alignment)
{
    lam_cdouble *x = UPLOADED(ctx, lam_cdouble, 3);
    _Alignas(16) double room[3] = {0};
    OK(lam_zdotc(ctx, 1, x, 1, x, 1, (lam_cdouble *)(room + 1)));
    cr_assert(room[0] == 0 && room[1] == 9 && room[2] == 0);
    FREE_ALL(ctx, x);
}
