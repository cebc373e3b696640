#include "cuda/runtime/pointers.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LABEL_BYTES = 64 };

/* Asking about a piece of mapped memory takes a quarter of a microsecond. A call may ask so often,
 * and once more for every so many bytes that it touches, which the device takes longer to read. */
enum { FREE_QUESTIONS = 6, BYTES_FOR_A_QUESTION = 1 << 20 };

/* The kernel reads the signal mask before it refuses the nonsense that it is to do with it. Unlike
 * the system calls that are made to read memory, sandboxes allow this one. */
static bool host_can_read(const void *address)
{
    const uintptr_t mask = (uintptr_t)address & -sizeof(uint64_t);
    return mask &&
           (syscall(SYS_rt_sigprocmask, -1, mask, NULL, sizeof(uint64_t)) == 0 || errno != EFAULT);
}

/* For an attribute that is a pointer or a handle. */
static uintptr_t attribute_at(uintptr_t address, int attribute)
{
    uintptr_t value = 0;
    lam_driver.cuPointerGetAttributes(1, &attribute, (void *[]){&value}, address);
    return value;
}

static lam_memory_kind kind_of_host_memory(uintptr_t address)
{
    return attribute_at(address, CU_POINTER_ATTRIBUTE_HOST_POINTER) == address ? LAM_PINNED
                                                                               : LAM_DEVICE;
}

lam_pointer_info lam_locate(const lam_context *ctx, const void *address)
{
    static int attributes[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,    CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
        CU_POINTER_ATTRIBUTE_RANGE_SIZE,     CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
        CU_POINTER_ATTRIBUTE_MAPPING_SIZE,   CU_POINTER_ATTRIBUTE_ACCESS_FLAGS,
    };
    unsigned type = 0;
    unsigned managed = 0;
    uintptr_t on_device = 0;
    uintptr_t range[2] = {0};
    uintptr_t mapping[2] = {0};
    unsigned access = 0;
    void *values[] = {&type,     &managed,    &on_device,  &range[0],
                      &range[1], &mapping[0], &mapping[1], &access};
    lam_driver.cuPointerGetAttributes(sizeof values / sizeof *values, attributes, values,
                                      lam_address(address));

    if (type != CU_MEMORYTYPE_DEVICE && type != CU_MEMORYTYPE_HOST) {
        /* What a graph allocates has an address during capture, but no memory behind it yet. */
        bool in_graph = lam_cuda_is_capturing(ctx) && !range[1] && !host_can_read(address);
        return (lam_pointer_info){.kind = in_graph ? LAM_DEVICE : LAM_PAGEABLE,
                                  .is_accessible =
                                      in_graph || (ctx->cuda->reads_pageable && !range[1]),
                                  .end = UINTPTR_MAX};
    }
    lam_pointer_info info = {
        .kind = managed                      ? LAM_MANAGED
                : type == CU_MEMORYTYPE_HOST ? kind_of_host_memory((uintptr_t)address)
                                             : LAM_DEVICE,
        .is_accessible = on_device == (uintptr_t)address,
        .is_read_only = access == CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ,
        .end = UINTPTR_MAX,
        .mapping_start = mapping[0],
        .mapping_bytes = mapping[1],
    };
    /* The driver does not say where an allocation from a pool of host memory starts. */
    if (!range[0])
        return info;
    info.allocation_end = range[0] + range[1];
    const uintptr_t mapping_end = mapping[1] ? mapping[0] + mapping[1] : info.allocation_end;
    info.start = range[0] > mapping[0] ? range[0] : mapping[0];
    info.end = info.allocation_end < mapping_end ? info.allocation_end : mapping_end;
    return info;
}

bool lam_is_plainly_accessible(const void *start, size_t bytes, bool is_written)
{
    static int attributes[] = {
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
        CU_POINTER_ATTRIBUTE_RANGE_SIZE,     CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
        CU_POINTER_ATTRIBUTE_MAPPING_SIZE,   CU_POINTER_ATTRIBUTE_ACCESS_FLAGS,
    };
    const uintptr_t address = lam_address(start);
    uintptr_t on_device = 0;
    uintptr_t range[2] = {0};
    uintptr_t mapping[2] = {0};
    unsigned access = 0;
    void *values[] = {&on_device, &range[0], &range[1], &mapping[0], &mapping[1], &access};
    lam_driver.cuPointerGetAttributes(sizeof values / sizeof *values - !is_written, attributes,
                                      values, address);
    return on_device == address && address + bytes <= range[0] + range[1] &&
           address + bytes <= mapping[0] + mapping[1] &&
           access != CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ;
}

/* Memory from cuMemMap fills its mapping, and belongs to neither a context nor a pool. */
static bool was_mapped_by_hand(lam_pointer_info info)
{
    return info.end - info.start == info.mapping_bytes &&
           !attribute_at(info.start, CU_POINTER_ATTRIBUTE_CONTEXT) &&
           !attribute_at(info.start, CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE);
}

/* One array may span pieces that were mapped or registered side by side, but not two allocations
 * that merely happen to be neighbours. */
static bool continues(const lam_context *ctx, lam_pointer_info info, lam_pointer_info next)
{
    if (next.kind == LAM_PAGEABLE)
        return info.kind == LAM_PINNED && ctx->cuda->reads_pageable;
    if (!next.is_accessible || !next.allocation_end)
        return false;
    if (info.end < info.allocation_end)
        return true;
    if (info.kind == LAM_PINNED && next.kind == LAM_PINNED)
        return next.mapping_start != info.mapping_start;
    return was_mapped_by_hand(info) && was_mapped_by_hand(next);
}

size_t lam_room_at(const lam_context *ctx, lam_pointer_info info, const void *start)
{
    if (!info.allocation_end || was_mapped_by_hand(info) ||
        (info.kind == LAM_PINNED && continues(ctx, info, lam_locate(ctx, (void *)info.end))))
        return 0;
    return info.allocation_end - (uintptr_t)start;
}

static const char *label(lam_subject subject, char text[LABEL_BYTES])
{
    text[0] = '\0';
    lam_append(text, LABEL_BYTES, "%s", subject.name);
    if (subject.item >= 0)
        lam_append(text, LABEL_BYTES, "[%" PRId64 "]", subject.item);
    return text;
}

/* The end of the piece that holds `address`, or 0 if the device cannot use it. */
static uintptr_t end_of_piece(uintptr_t address)
{
    static int attributes[] = {CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                               CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
                               CU_POINTER_ATTRIBUTE_MAPPING_SIZE};
    uintptr_t found[3] = {0};
    lam_driver.cuPointerGetAttributes(3, attributes, (void *[]){&found[0], &found[1], &found[2]},
                                      address);
    return found[0] == address ? found[1] + found[2] : 0;
}

/* Whether the pieces that follow `place` in its allocation are there, up to `end`. The driver knows
 * no faster way than to ask for each, so a call that skips most of them asks for a sample. */
static bool has_pieces(lam_subject subject, lam_pointer_info info, uintptr_t end)
{
    const lam_array *array = subject.array;
    const double touched = array ? (double)lam_rows(array) * (double)lam_cols(array) *
                                       (double)subject.items * (double)lam_bytes_of(array->type)
                                 : (double)(end - info.end);
    const uintptr_t step =
        (uintptr_t)((double)(end - info.end) / (FREE_QUESTIONS + touched / BYTES_FOR_A_QUESTION));
    for (uintptr_t address = info.end; address < end;) {
        const uintptr_t next = end_of_piece(address);
        if (next <= address)
            return false;
        address = next > address + step ? next : address + step;
    }
    return end_of_piece(end - 1) >= end;
}

lam_status lam_check_inside(const lam_context *ctx, lam_subject subject, lam_pointer_info info,
                            const void *start, size_t bytes)
{
    if (info.end - (uintptr_t)start >= bytes ||
        (info.end < info.allocation_end && info.allocation_end - (uintptr_t)start >= bytes &&
         has_pieces(subject, info, (uintptr_t)start + bytes)))
        return LAM_OK;
    while (info.end - (uintptr_t)start < bytes) {
        lam_pointer_info next = lam_locate(ctx, (void *)info.end);
        if (info.end == UINTPTR_MAX || !continues(ctx, info, next)) {
            char text[LABEL_BYTES];
            return lam_refuse(subject.function, subject.name,
                              "%s needs %zu bytes from %p, but its allocation ends after %zu",
                              label(subject, text), bytes, start, info.end - (uintptr_t)start);
        }
        info = next;
    }
    return LAM_OK;
}

lam_status lam_check_accessible(const lam_context *ctx, lam_subject subject, lam_pointer_info info,
                                const void *start, size_t bytes)
{
    const bool is_protected = info.is_read_only && subject.array && subject.array->access & LAM_OUT;
    if (info.is_accessible && !is_protected)
        return lam_check_inside(ctx, subject, info, start, bytes);
    char text[LABEL_BYTES];
    const char *what = is_protected ? "memory that this context's device can only read"
                                    : "memory that this context's device has no access to";
    if (info.kind == LAM_PAGEABLE)
        what = host_can_read(start) ? "host memory, which the GPU cannot reach"
                                    : "neither device nor host memory; it may have been freed";
    if (info.kind == LAM_PAGEABLE && subject.item >= 0 && !host_can_read(start))
        what = "neither device nor host memory; a batch takes a table of pointers";
    return lam_refuse(subject.function, subject.name, "%s is %s (%p)", label(subject, text), what,
                      start);
}
