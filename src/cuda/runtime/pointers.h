/* What kind of memory an address is, and how far the device can go from it. */
#pragma once

#include "cuda/runtime/device.h"

typedef enum lam_memory_kind {
    LAM_PAGEABLE, /* or anything else that the driver does not know */
    LAM_PINNED,
    LAM_MANAGED,
    LAM_DEVICE, /* or host memory that only the device can use */
} lam_memory_kind;

typedef struct lam_pointer_info {
    lam_memory_kind kind;
    bool is_accessible, is_read_only;
    uintptr_t start, end; /* known to be one allocation, and mapped throughout */
    uintptr_t allocation_end, mapping_start, mapping_bytes;
} lam_pointer_info;

lam_pointer_info lam_locate(const lam_context *ctx, const void *address);

/* Whether the device can use these bytes, where they lie in one mapping of one allocation. That is
 * nearly always so, and takes the driver less time to tell. */
bool lam_is_plainly_accessible(const void *start, size_t bytes, bool is_written);

/* The bytes from `start` to the end of its allocation, or 0 if the driver does not know it. */
size_t lam_room_at(const lam_context *ctx, lam_pointer_info info, const void *start);

/* Which array or table entry a message is about. `item` is -1 for the array itself. */
typedef struct lam_subject {
    const char *function, *name;
    int64_t item;
    /* Its items of that shape are what the call touches. NULL if it touches every byte. */
    const lam_array *array;
    int64_t items;
} lam_subject;

/* `place` is that of `start`. Refuses bytes that leave their allocation. */
lam_status lam_check_inside(const lam_context *ctx, lam_subject subject, lam_pointer_info info,
                            const void *start, size_t bytes);

/* The same, and refuses memory that the device cannot use. */
lam_status lam_check_accessible(const lam_context *ctx, lam_subject subject, lam_pointer_info info,
                                const void *start, size_t bytes);
