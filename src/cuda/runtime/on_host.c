/* Calls on a CUDA context that the host back end computes. */
#include "cuda/runtime/device.h"
#include "runtime/checks.h"
#include "runtime/fault_log.h"

#include <stdlib.h>

static lam_status run_as_host(lam_call *call, lam_step step, lam_fault_log *faults)
{
    lam_context *ctx = call->ctx;
    lam_context host = *ctx;
    const int mark = call->workspace->count;
    host.ops = &lam_host_ops;
    host.faults = faults;
    host.grain = LAM_GRAIN;
    call->ctx = &host;
    const lam_status status = step(call);
    lam_workspace_release(call, mark);
    call->ctx = ctx;
    ctx->tracer = host.tracer;
    ctx->reporters = host.reporters;
    return status;
}

lam_status lam_cuda_compute_on_host(lam_call *call)
{
    LAM_TRY(lam_cuda_stage(call));
    LAM_TRY(run_as_host(call, lam_host_ops.compute, NULL));
    return lam_cuda_unstage(call);
}

static size_t compact_bytes(const lam_array *array)
{
    enum { ALIGNMENT = 64 };
    const lam_array compact = lam_compacted(array, array->type);
    return (size_t)lam_ceil_div((int64_t)lam_span_bytes(&compact), ALIGNMENT) * ALIGNMENT;
}

static bool is_copied(const lam_array *array)
{
    return array->holds == LAM_HOLDS_INFO || (array->data && array->span);
}

bool lam_fits_readback(const lam_call *call)
{
    size_t bytes = 0;
    LAM_EACH_ARRAY (array, call)
        bytes += is_copied(array) ? compact_bytes(array) : 0;
    return bytes <= LAM_READBACK_BYTES;
}

lam_status lam_cuda_compute_on_copies(lam_call *call, int *info)
{
    lam_array given[LAM_MAX_ARRAYS];
    char *room = call->ctx->cuda->pinned->readback;
    lam_status status = LAM_OK;
    for (int i = 0; i < call->array_count; i++) {
        lam_array *array = call->arrays[i];
        given[i] = *array;
        if (!is_copied(array))
            continue;
        *array = lam_compacted(array, array->type);
        array->data = room;
        room += compact_bytes(array);
        if (status == LAM_OK && array->access & LAM_IN)
            status = lam_copy_array(call, array, &given[i]);
    }
    if (status == LAM_OK)
        status = lam_cuda_wait(call);
    if (status == LAM_OK)
        status = run_as_host(call, lam_host_ops.compute, NULL);
    for (int i = 0; i < call->array_count; i++) {
        lam_array *array = call->arrays[i];
        if (status == LAM_OK && is_copied(array) && array->access & LAM_OUT)
            status = array->holds == LAM_HOLDS_INFO
                         ? lam_cuda_start_copy(call, info, array->data, sizeof *info)
                         : lam_copy_array(call, &given[i], array);
        *array = given[i];
    }
    return status == LAM_OK ? lam_cuda_wait(call) : status;
}

lam_status lam_cuda_leave_fault(lam_call *call, lam_fault fault)
{
    lam_fault_log log;
    lam_reporter reporter = lam_reporter_of(call);
    reporter.log = &log;
    LAM_TRY(lam_cuda_read(call, &log, call->ctx->faults, sizeof log));
    lam_leave_fault(&reporter, fault);
    return lam_cuda_read(call, call->ctx->faults, &log, sizeof log);
}

/* Outputs come down too, since a routine may write only a part of one. */
static lam_status run_with(lam_call *call, void **copies)
{
    const lam_context *ctx = call->ctx;
    void *given[LAM_MAX_ARRAYS] = {NULL};
    const int count = call->array_count;
    LAM_TRY(lam_read_and_check_counted(call, LAM_OUT));
    LAM_TRY(lam_cuda_download(call, ctx->faults, sizeof *ctx->faults, &copies[count]));
    for (int i = 0; i < count; i++) {
        lam_array *array = call->arrays[i];
        if (!array->data || !array->span)
            continue;
        given[i] = array->data;
        LAM_TRY(lam_cuda_download(call, given[i], lam_span_bytes(array), &copies[i]));
        array->data = copies[i];
    }
    const lam_status status = run_as_host(call, call->routine->on_host, copies[count]);
    for (int i = 0; i < count; i++) {
        lam_array *array = call->arrays[i];
        array->data = given[i] ? given[i] : array->data;
        if (given[i] && array->access & LAM_OUT)
            LAM_TRY(lam_cuda_read(call, given[i], copies[i], lam_span_bytes(array)));
    }
    LAM_TRY(lam_cuda_read(call, ctx->faults, copies[count], sizeof *ctx->faults));
    return status;
}

lam_status lam_cuda_run_on_copies(lam_call *call)
{
    void *copies[LAM_MAX_ARRAYS + 1] = {NULL};
    if (lam_cuda_is_capturing(call->ctx))
        return lam_fail(LAM_ERROR_UNAVAILABLE, call->function, "it cannot be captured, since %s",
                        call->ctx->cuda->kernel_failure);
    lam_note_path(call, "copies on the host");
    const lam_status status = run_with(call, copies);
    for (int i = 0; i <= LAM_MAX_ARRAYS; i++)
        free(copies[i]);
    return status;
}
