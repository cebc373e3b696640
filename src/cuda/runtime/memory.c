/* The public memory functions, on the GPU. */
#include "cuda/runtime/pointers.h"

/* For what cannot be part of a graph. `entered` is the status of entering the context. */
static lam_status outside_capture(lam_context *ctx, const char *function, lam_status entered)
{
    LAM_TRY(entered);
    const lam_status status = lam_cuda_check_not_capturing(ctx, function);
    return status == LAM_OK ? LAM_OK : lam_cuda_leave(ctx, status);
}

lam_status lam_cuda_sync(lam_context *ctx, const char *function)
{
    LAM_TRY(outside_capture(ctx, function, lam_cuda_enter_stream(ctx, function)));
    return lam_cuda_leave(ctx, LAM_DRIVER(function, cuStreamSynchronize, ctx->stream));
}

lam_status lam_cuda_malloc(lam_context *ctx, const char *function, void **ptr, size_t bytes)
{
    LAM_TRY(outside_capture(ctx, function, lam_cuda_enter(ctx, function)));
    return lam_cuda_leave(ctx, lam_cuda_allocate(function, ptr, bytes));
}

lam_status lam_cuda_free(lam_context *ctx, const char *function, void *ptr)
{
    LAM_TRY(outside_capture(ctx, function, lam_cuda_enter(ctx, function)));
    lam_pointer_info info = lam_locate(ctx, ptr);
    if (info.kind < LAM_MANAGED || info.start != (uintptr_t)ptr)
        return lam_cuda_leave(
            ctx,
            lam_refuse(function, "ptr", "ptr (%p) is not the start of a device allocation", ptr));
    return lam_cuda_leave(ctx, LAM_DRIVER(function, cuMemFree, lam_address(ptr)));
}

static lam_status check_block(const lam_context *ctx, const char *function, const char *name,
                              const void *data, size_t bytes, bool is_the_contexts)
{
    lam_subject subject = {function, name, .item = -1};
    lam_pointer_info info = lam_locate(ctx, data);
    if (is_the_contexts)
        return lam_check_accessible(ctx, subject, info, data, bytes);
    /* Host memory may be pinned only in part. */
    return info.kind < LAM_MANAGED ? LAM_OK : lam_check_inside(ctx, subject, info, data, bytes);
}

static lam_status copy_and_wait(lam_context *ctx, const char *function, lam_transfer direction,
                                void *dst, const void *src, size_t bytes)
{
    LAM_TRY(check_block(ctx, function, "dst", dst, bytes, direction == LAM_UPLOAD));
    LAM_TRY(check_block(ctx, function, "src", src, bytes, direction == LAM_DOWNLOAD));
    LAM_TRY(LAM_DRIVER(function, cuMemcpyAsync, lam_address(dst), lam_address(src), bytes,
                       ctx->stream));
    return LAM_DRIVER(function, cuStreamSynchronize, ctx->stream);
}

lam_status lam_cuda_transfer(lam_context *ctx, const char *function, lam_transfer direction,
                             void *dst, const void *src, size_t bytes)
{
    LAM_TRY(outside_capture(ctx, function, lam_cuda_enter_stream(ctx, function)));
    return lam_cuda_leave(ctx, copy_and_wait(ctx, function, direction, dst, src, bytes));
}

lam_status lam_cuda_memset(lam_context *ctx, const char *function, void *dst, int byte,
                           size_t bytes)
{
    LAM_TRY(lam_cuda_enter_stream(ctx, function));
    lam_status status = check_block(ctx, function, "dst", dst, bytes, true);
    if (status == LAM_OK)
        status = LAM_DRIVER(function, cuMemsetD8Async, lam_address(dst), (unsigned char)byte, bytes,
                            ctx->stream);
    return lam_cuda_leave(ctx, status);
}
