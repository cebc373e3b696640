/* A context on the GPU, and what the rest of the back end builds on. */
#pragma once

#include "cuda/runtime/loader.h"
#include "cuda/runtime/stream_slots.h"
#include "runtime/trace.h"

enum { LAM_ENTRY_ALIGNMENT = 16, LAM_VALUES_BYTES = 128, LAM_READBACK_BYTES = 128 << 10 };

/* A context's pinned memory. */
typedef struct lam_pinned {
    char values[LAM_MAX_ARRAYS][LAM_VALUES_BYTES]; /* a staging buffer for each argument */
    char readback[LAM_READBACK_BYTES]; /* what a kernel tells the host that waits for it */
    int32_t has_fault;
} lam_pinned;

typedef struct lam_stream_workspace {
    void *data;
    size_t bytes;
} lam_stream_workspace;

enum { LAM_MOST_MODULES = 64, LAM_MOST_ARGUMENT_BYTES = 1024 };

enum { LAM_MAIN_MODULES, LAM_64_BIT_MODULES, LAM_HOPPER_MODULES, LAM_MODULE_SETS };

/* What the drop-in's copies of a lam_cuda have in common. */
typedef struct lam_module_state {
    void *modules[LAM_MODULE_SETS][LAM_MOST_MODULES]; /* for each family of kernels */
    _Atomic unsigned long long stream_ids[LAM_STREAM_SLOTS], epochs;
    lam_stream_workspace workspaces[LAM_STREAM_SLOTS];
    void *_Atomic kernels[][LAM_DATATYPE_COUNT]; /* looked up when first used */
} lam_module_state;

/* primitives/kernel.h declares these. */
typedef struct lam_kernel {
    _Alignas(16) const char *name;
    int16_t threads, argument_bytes;
    bool uses_pdl, takes_all_shared;
    uint8_t module_set;
} lam_kernel;

/* What a thread must undo when it has worked in a CUDA context. */
typedef struct lam_visit {
    int capture_mode;
    bool has_pushed;
} lam_visit;

typedef struct lam_cuda {
    lam_owner owner;
    void *handles[LAM_LIBRARY_COUNT];
    struct lam_pool *pool; /* NULL if the device has none */
    struct lam_staging *staging;
    bool has_kernels;
    lam_module_state *shared;
    struct lam_plan_set *plans;
    char kernel_failure[256]; /* why it has none */
    lam_pinned *pinned;       /* NULL in the drop-in */
    int device, multiprocessors;
    int shared_bytes; /* of a multiprocessor, for its blocks */
    bool reads_pageable, has_pdl, has_mma, has_wgmma;
    bool shares_managed; /* the CPU may touch managed memory while a kernel runs */
    bool is_pedantic;    /* or else the environment would change cuBLAS's precision */
    /* Of the call in progress. */
    lam_visit visit;
    int depth; /* of lam_cuda_enter */
} lam_cuda;

static inline unsigned long long lam_address(const void *pointer)
{
    return (uintptr_t)pointer;
}

/* For the choice between a path for small problems and one for large. Tests lower the context's
 * limit, to reach the second. */
static inline bool lam_is_within(const lam_call *call, int64_t size, int64_t most)
{
    return size <= most && size <= call->ctx->piece_limit;
}

lam_status lam_driver_failure(const char *function, const char *name, int code);

static inline lam_status lam_driver_status(const char *function, const char *name, int code)
{
    return code ? lam_driver_failure(function, name, code) : LAM_OK;
}

/* A context exists only if the driver has every function of the table. */
#define LAM_DRIVER(function, name, ...)                                                            \
    lam_driver_status(function, #name, lam_driver.name(__VA_ARGS__))

/* context.c */
/* Loads and starts the driver, and makes sure that a context is current. */
lam_status lam_cuda_start(const char *function);
/* Without making any device current. */
lam_status lam_cuda_start_driver(const char *function);
/* The pool and the kernels, for the current context. */
lam_status lam_cuda_init(const char *function, lam_cuda **made);

/* current.c */
/* In any but the relaxed mode, a thread that allocates, frees or waits ends its own graph capture
 * and those of other threads. This relaxes the thread, and returns the mode to restore. */
int lam_cuda_relax(void);
void lam_cuda_restore(int capture_mode);
/* Makes that CUDA context current and relaxes the thread. False if the context has ended. */
bool lam_cuda_begin_visit(lam_visit *visit, lam_owner owner);
void lam_cuda_end_visit(const lam_visit *visit);
bool lam_cuda_has_ended(lam_owner owner);
/* The same for a call, and they nest. lam_cuda_leave hands `status` on. */
lam_status lam_cuda_enter(lam_context *ctx, const char *function);
lam_status lam_cuda_leave(lam_context *ctx, lam_status status);
/* Enters for a call that uses the context's stream. */
lam_status lam_cuda_enter_stream(lam_context *ctx, const char *function);
bool lam_cuda_is_capturing(const lam_context *ctx);
/* The driver would answer a wait by invalidating the capture. */
lam_status lam_cuda_check_not_capturing(const lam_context *ctx, const char *function);
/* Does nothing if that context has ended. */
void lam_cuda_free_in(lam_owner owner, void *const *blocks, int count);

/* memory.c: the back end's operations of these names. */
lam_status lam_cuda_sync(lam_context *ctx, const char *function);
lam_status lam_cuda_malloc(lam_context *ctx, const char *function, void **ptr, size_t bytes);
lam_status lam_cuda_free(lam_context *ctx, const char *function, void *ptr);
lam_status lam_cuda_transfer(lam_context *ctx, const char *function, lam_transfer direction,
                             void *dst, const void *src, size_t bytes);
lam_status lam_cuda_memset(lam_context *ctx, const char *function, void *dst, int byte,
                           size_t bytes);

/* transfers.c: on the stream of a call. */
lam_status lam_cuda_start_copy(lam_call *call, void *to, const void *from, size_t bytes);
lam_status lam_cuda_wait(const lam_call *call);
lam_status lam_cuda_read(lam_call *call, void *to, const void *from, size_t bytes);
lam_status lam_cuda_read_ends(lam_call *call, const lam_array *array, void *ends);
/* Gives a copy for the caller to free, also after a failure. */
lam_status lam_cuda_download(lam_call *call, const void *from, size_t bytes, void *copy);
/* Memory for a kernel to answer in, of at most LAM_READBACK_BYTES, and the wait for that answer. */
lam_status lam_cuda_readback(lam_call *call, void *pointer, size_t bytes);
lam_status lam_cuda_await(lam_call *call, void *to, const void *readback, size_t bytes);
lam_status lam_cuda_fill(lam_call *call, void *memory, size_t bytes, unsigned char byte);
lam_status lam_cuda_filled_workspace(lam_call *call, void *pointer, size_t bytes,
                                     unsigned char byte);

/* pool.c */
lam_status lam_cuda_join_pool(lam_cuda *cuda, const char *function);
/* `has_ended` is of the CUDA context, which took its own memory with it. */
void lam_cuda_leave_pool(lam_cuda *cuda, bool has_ended);
lam_status lam_cuda_allocate(const char *function, void **memory, size_t bytes);
bool lam_cuda_has_workspace(const lam_context *ctx);
lam_status lam_cuda_workspace_alloc(lam_call *call, void **workspace, size_t bytes);
void lam_cuda_workspace_free(lam_call *call, void *workspace);

/* stream_workspace.c */
/* Below LAM_STREAM_SLOTS if the stream has memory of its own, or else -1. */
int lam_cuda_stream_slot(const lam_context *ctx);
lam_status lam_cuda_stream_workspace(lam_call *call, size_t bytes, void **workspace);
/* The stream's if it is small, and otherwise the call's. A call may ask for it once. */
lam_status lam_cuda_quick_workspace(lam_call *call, size_t bytes, void *pointer);

/* staging.c */
/* Replaces a host table by a copy in the workspace. The table is reusable on return. */
lam_status lam_cuda_upload_table(lam_call *call, lam_array *table);
void lam_cuda_release_staging(lam_cuda *cuda, bool has_ended);

/* arguments.c and values.c: the back end's operations of these names. */
lam_status lam_cuda_check_arrays(lam_call *call);
lam_status lam_cuda_check_memory(lam_call *call, lam_array *array);
lam_status lam_cuda_stage(lam_call *call);
lam_status lam_cuda_deliver(lam_call *call);
lam_status lam_cuda_store(lam_call *call, const lam_array *array, lam_cdouble value);
/* Delivers without waiting. */
lam_status lam_cuda_unstage(lam_call *call);

/* on_host.c: the host computes, since all the arrays are values of its own, or on copies. */
lam_status lam_cuda_compute_on_host(lam_call *call);
/* For a dense call with arrays so small that they fit the pinned memory. Its info goes to `info`.
 */
bool lam_fits_readback(const lam_call *call);
lam_status lam_cuda_compute_on_copies(lam_call *call, int *info);
lam_status lam_cuda_run_on_copies(lam_call *call);
lam_status lam_cuda_leave_fault(lam_call *call, lam_fault fault);

/* launch.c */
size_t lam_module_state_bytes(void);
void lam_cuda_load_kernels(lam_cuda *cuda);
void lam_cuda_unload_kernels(lam_cuda *cuda);
/* For a routine that must not begin what only a kernel can finish. */
lam_status lam_cuda_need_kernels(const lam_call *call);
/* A typed kernel runs in the call's element type. */
lam_status lam_cuda_launch_with(lam_call *call, const lam_kernel *kernel, int64_t blocks,
                                unsigned shared_bytes, const void *argument);
#define lam_cuda_launch(call, kernel, blocks, ...)                                                 \
    lam_cuda_launch_with(call, kernel, blocks, 0, __VA_ARGS__)

/* So many fill the device. */
static inline int64_t lam_cuda_threads(const lam_call *call)
{
    return call->ctx->cuda->multiprocessors * 2048L;
}

/* Enough blocks for `threads`, up to what fills the device. */
static inline int64_t lam_cuda_blocks(const lam_call *call, const lam_kernel *kernel,
                                      int64_t threads)
{
    return lam_ceil_div(lam_min(threads, lam_cuda_threads(call)), kernel->threads);
}

/* For a kernel whose threads take one thing each, and for one with a grid-stride loop. */
#define lam_cuda_launch_each(call, kernel, count, ...)                                             \
    lam_cuda_launch(call, kernel, lam_ceil_div(count, (kernel)->threads), __VA_ARGS__)
#define lam_cuda_launch_over(call, kernel, count, ...)                                             \
    lam_cuda_launch(call, kernel, lam_cuda_blocks(call, kernel, count), __VA_ARGS__)
