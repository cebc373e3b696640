/* The CUDA back end: a context's life, and the table of its operations. */
#include "cuda/primitives/convert.h"
#include "cuda/vendor/cublas.h"
#include "cuda/vendor/cublaslt_plans.h"
#include "sparse/kernels.h"

#include <stdlib.h>

static void describe(lam_context *ctx)
{
    const int device = ctx->cuda->device;
    char name[256] = "";
    int driver = 0;
    int cublas[3] = {0};
    lam_driver.cuDeviceGetName(name, sizeof name, device);
    lam_driver.cuDriverGetVersion(&driver);
    for (int part = MAJOR_VERSION; part <= PATCH_LEVEL && lam_cublas.cublasGetProperty; part++)
        lam_cublas.cublasGetProperty(part, &cublas[part]);
    lam_append(
        ctx->description, LAM_DESCRIPTION_BYTES,
        "cuda: %s (device %d, sm_%d%d), driver for CUDA %d.%d, cuBLAS %d.%d.%d from %s", name,
        device, lam_device_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
        lam_device_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR), driver / 1000,
        driver % 1000 / 10, cublas[0], cublas[1], cublas[2], lam_load(LAM_LIBRARY_cublas)->text);
    if (!ctx->cuda->has_kernels)
        lam_append(ctx->description, LAM_DESCRIPTION_BYTES, "; %s", ctx->cuda->kernel_failure);
}

/* On a stream of its own, since the default one may be barred by a capture. */
static lam_status clear(const char *function, void *memory, size_t bytes)
{
    void *stream = NULL;
    LAM_TRY(LAM_DRIVER(function, cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING));
    lam_status status =
        LAM_DRIVER(function, cuMemsetD8Async, lam_address(memory), 0, bytes, stream);
    if (status == LAM_OK)
        status = LAM_DRIVER(function, cuStreamSynchronize, stream);
    lam_driver.cuStreamDestroy(stream);
    return status;
}

/* What a context has beyond the drop-in's state. */
static lam_status complete(lam_context *ctx, const char *function)
{
    lam_cuda *cuda = ctx->cuda;
    LAM_TRY(lam_cublas_open(ctx, function));
    LAM_TRY(LAM_DRIVER(function, cuMemAllocHost, (void **)&cuda->pinned, sizeof *cuda->pinned));
    LAM_TRY(lam_cuda_allocate(function, (void **)&ctx->faults, sizeof *ctx->faults));
    LAM_TRY(clear(function, ctx->faults, sizeof *ctx->faults));
    ctx->has_fault = &cuda->pinned->has_fault;
    *ctx->has_fault = 0;
    describe(ctx);
    return LAM_OK;
}

/* Frees what the CUDA context would have taken with it, had it ended. */
static void release_own(lam_context *ctx)
{
    lam_cuda *cuda = ctx->cuda;
    /* This waits for the device without ending a capture, so nothing below is still in use. */
    if (ctx->faults)
        lam_driver.cuMemFree(lam_address(ctx->faults));
    lam_close_handles(ctx);
    if (cuda->pinned)
        lam_driver.cuMemFreeHost(cuda->pinned);
    lam_cuda_unload_kernels(cuda);
}

static void close_cuda(lam_context *ctx)
{
    lam_cuda *cuda = ctx->cuda;
    lam_visit visit;
    const int capture_mode = lam_cuda_relax();
    const bool has_ended = !lam_cuda_begin_visit(&visit, cuda->owner);
    if (!has_ended)
        release_own(ctx);
    lam_cuda_release_staging(cuda, has_ended);
    lam_cuda_leave_pool(cuda, has_ended);
    lam_forget_gemm_plans(cuda);
    if (!has_ended)
        lam_cuda_end_visit(&visit);
    lam_cuda_restore(capture_mode);
    free(cuda);
    ctx->cuda = NULL;
    ctx->owner = (lam_owner){0};
    ctx->faults = NULL;
}

static lam_status open_cuda(lam_context *ctx, const char *function)
{
    LAM_TRY(lam_cuda_start(function));
    if (!lam_load(LAM_LIBRARY_cublas)->handle)
        return lam_fail(LAM_ERROR_UNAVAILABLE, function, "%s", lam_load(LAM_LIBRARY_cublas)->text);
    LAM_TRY(lam_cuda_init(function, &ctx->cuda));
    ctx->owner = ctx->cuda->owner;
    const int capture_mode = lam_cuda_relax();
    const lam_status status = complete(ctx, function);
    lam_cuda_restore(capture_mode);
    if (status != LAM_OK)
        close_cuda(ctx);
    return status;
}

static lam_status set_stream(lam_context *ctx, const char *function, void *stream)
{
    LAM_TRY(lam_cuda_enter(ctx, function));
    return lam_cuda_leave(ctx, lam_set_handle_streams(ctx, function, stream));
}

static lam_status enter(lam_call *call, lam_step *step)
{
    const lam_routine *routine = call->routine;
    const bool needs_copies = routine->can_run_on_copies && !call->ctx->cuda->has_kernels &&
                              routine->on_cuda == routine->on_host;
    *step = routine->edge_rules ? lam_cuda_compute
            : needs_copies      ? lam_cuda_run_on_copies
                                : routine->on_cuda;
    return lam_cuda_enter_stream(call->ctx, call->function);
}

static lam_status leave(lam_call *call)
{
    return lam_cuda_leave(call->ctx, LAM_OK);
}

const lam_backend_ops lam_cuda_ops = {
    .open = open_cuda,
    .close = close_cuda,
    .set_stream = set_stream,
    .sync = lam_cuda_sync,
    .is_capturing = lam_cuda_is_capturing,
    .allocate = lam_cuda_malloc,
    .release = lam_cuda_free,
    .release_owned = lam_cuda_free_in,
    .copy = lam_cuda_transfer,
    .set = lam_cuda_memset,
    .enter = enter,
    .check_arrays = lam_cuda_check_arrays,
    .deliver = lam_cuda_deliver,
    .leave = leave,
    .check_memory = lam_cuda_check_memory,
    .compute = lam_cuda_compute,
    .stage = lam_cuda_stage,
    .convert = lam_cuda_convert,
    .store = lam_cuda_store,
    .read = lam_cuda_read,
    .read_ends = lam_cuda_read_ends,
    .workspace_alloc = lam_cuda_workspace_alloc,
    .workspace_free = lam_cuda_workspace_free,
    .sparse = &lam_cuda_sparse_kernels,
    .sparse_64 = &lam_cuda_sparse_kernels_64,
};
