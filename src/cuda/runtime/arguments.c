/* Finds where each argument lies, and refuses what the device cannot use. */
#include "cuda/runtime/pointers.h"
#include "runtime/checks.h"

static lam_status check_alignment(const lam_call *call, const lam_array *array)
{
    const int64_t alignment = lam_bytes_of(array->type);
    if (array->is_table || ((uintptr_t)array->data & (uintptr_t)(alignment - 1)) == 0)
        return LAM_OK;
    return lam_refuse(call->function, array->name,
                      "%s is %p, but must be aligned to %" PRId64 " bytes on the GPU", array->name,
                      array->data, alignment);
}

static lam_subject subject_of(const lam_call *call, const lam_array *array, int64_t item)
{
    const bool is_table = array->is_table && item < 0;
    return (lam_subject){call->function, array->name, item, is_table ? NULL : array,
                         item < 0 ? call->batch : 1};
}

static lam_status check_host_table(const lam_call *call, lam_array *array)
{
    array->has_aligned_entries = true;
    lam_pointer_info info = {0};
    for (int64_t item = 0; item < call->batch; item++) {
        LAM_TRY(lam_check_entry(call, array, item, lam_bytes_of(array->type)));
        const void *entry = ((void *const *)array->data)[item];
        if ((uintptr_t)entry < info.start || (uintptr_t)entry >= info.end || !info.start)
            info = lam_locate(call->ctx, entry);
        lam_subject subject = subject_of(call, array, item);
        LAM_TRY(lam_check_accessible(call->ctx, subject, info, entry, lam_span_bytes(array)));
        array->has_aligned_entries &= (uintptr_t)entry % LAM_ENTRY_ALIGNMENT == 0;
    }
    return LAM_OK;
}

static lam_status refuse_capture(const lam_call *call, const lam_array *array, const char *why)
{
    if (!lam_cuda_is_capturing(call->ctx))
        return LAM_OK;
    return lam_refuse(
        call->function, array->name,
        "%s (%p) is not in device memory, so it %s; that cannot be captured in a graph",
        array->name, array->data, why);
}

/* `*needs_waiting` is set for values that earlier work on the stream may still be writing. */
static lam_status check_array(const lam_call *call, lam_array *array, bool has_results,
                              bool *needs_waiting)
{
    const lam_extent extent = lam_extent_of(call, array);
    const bool may_be_on_host =
        array->storage == LAM_VALUES || array->is_table || array->is_anywhere;
    if (!may_be_on_host && !array->is_indexed && !lam_has_loose_lengths(call) &&
        lam_is_plainly_accessible(extent.start, extent.bytes, array->access & LAM_OUT))
        return check_alignment(call, array);
    const lam_subject subject = subject_of(call, array, -1);
    const lam_pointer_info info = lam_locate(call->ctx, extent.start);
    if (array->storage == LAM_VALUES)
        array->is_on_host = info.kind < (has_results ? LAM_DEVICE : LAM_MANAGED);
    else
        array->is_on_host = may_be_on_host && info.kind < LAM_MANAGED;

    if (!array->is_on_host) {
        LAM_TRY(check_alignment(call, array));
        /* The old library took sizes that were too large, as long as it did not need them. */
        const bool may_be_short = lam_has_loose_lengths(call) && array->storage != LAM_VALUES;
        if (may_be_short || array->is_indexed)
            array->room =
                (int64_t)lam_room_at(call->ctx, info, array->data) / lam_bytes_of(array->type);
        return lam_check_accessible(call->ctx, subject, info, extent.start,
                                    may_be_short ? 0 : extent.bytes);
    }
    if (info.kind == LAM_MANAGED)
        LAM_TRY(lam_check_inside(call->ctx, subject, info, extent.start, extent.bytes));
    if (array->storage != LAM_VALUES) {
        LAM_TRY(refuse_capture(call, array, "would have to be copied now"));
        return array->is_table ? check_host_table(call, array) : LAM_OK;
    }
    *needs_waiting |= array->access & LAM_IN && info.kind != LAM_PAGEABLE && has_results;
    return has_results ? refuse_capture(call, array, "must be ready on return") : LAM_OK;
}

lam_status lam_cuda_check_memory(lam_call *call, lam_array *array)
{
    return check_array(call, array, false, &(bool){false});
}

lam_status lam_cuda_check_arrays(lam_call *call)
{
    bool has_results = false;
    bool needs_waiting = false;
    LAM_EACH_ARRAY (array, call)
        has_results |= array->storage == LAM_VALUES && array->access & LAM_OUT;
    LAM_EACH_ARRAY (array, call) {
        if (array->data && array->span)
            LAM_TRY(check_array(call, array, has_results, &needs_waiting));
        if (array->is_table && array->is_on_host)
            LAM_TRY(lam_cuda_upload_table(call, array));
    }
    return needs_waiting ? lam_cuda_wait(call) : LAM_OK;
}
