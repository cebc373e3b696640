/* Starts the driver, and gives a CUDA context the pool and the kernels. */
#include "cuda/runtime/device.h"

#include <stdlib.h>

static const char *driver_error_name(int code)
{
    const char *name = NULL;
    lam_driver.cuGetErrorName(code, &name);
    return name ? name : "an unknown error";
}

lam_status lam_driver_failure(const char *function, const char *name, int code)
{
    lam_status status =
        code == CUDA_ERROR_OUT_OF_MEMORY ? LAM_ERROR_OUT_OF_MEMORY : LAM_ERROR_BACKEND;
    return lam_fail(status, function, "%s failed with %s (%d)", name, driver_error_name(code),
                    code);
}

lam_status lam_cuda_start_driver(const char *function)
{
    const lam_symbol *missing = lam_first_missing(LAM_LIBRARY_driver);
    if (missing)
        return lam_missing_symbol(function, LAM_LIBRARY_driver, missing->name);
    int code = lam_driver.cuInit(0);
    if (code != 0)
        return lam_fail(LAM_ERROR_UNAVAILABLE, function, "no GPU: cuInit in %s failed with %s (%d)",
                        lam_load(LAM_LIBRARY_driver)->text, driver_error_name(code), code);
    return LAM_OK;
}

/* As in the CUDA runtime, a thread that has not chosen a device gets the first for good, and a
 * device that has been reset starts again. */
static lam_status use_primary_context(const char *function)
{
    void *current = NULL;
    void *primary = NULL;
    int device = 0;
    LAM_TRY(LAM_DRIVER(function, cuCtxGetCurrent, &current));
    if (current)
        lam_driver.cuCtxGetDevice(&device);
    LAM_TRY(LAM_DRIVER(function, cuDevicePrimaryCtxRetain, &primary, device));
    return current ? LAM_OK : LAM_DRIVER(function, cuCtxSetCurrent, primary);
}

lam_status lam_cuda_start(const char *function)
{
    LAM_TRY(lam_cuda_start_driver(function));
    if (lam_driver.cuCtxGetId(NULL, &(unsigned long long){0}) == 0)
        return LAM_OK;
    const int capture_mode = lam_cuda_relax();
    const lam_status status = use_primary_context(function);
    lam_cuda_restore(capture_mode);
    return status;
}

static lam_status init(lam_cuda *cuda, const char *function)
{
    cuda->shared = (lam_module_state *)(cuda + 1);
    LAM_TRY(LAM_DRIVER(function, cuCtxGetCurrent, &cuda->owner.context));
    LAM_TRY(LAM_DRIVER(function, cuCtxGetId, cuda->owner.context, &cuda->owner.id));
    LAM_TRY(LAM_DRIVER(function, cuCtxGetDevice, &cuda->device));
    cuda->multiprocessors =
        lam_device_attribute(cuda->device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    cuda->shared_bytes =
        lam_device_attribute(cuda->device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    cuda->reads_pageable =
        lam_device_attribute(cuda->device, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
    cuda->shares_managed =
        lam_device_attribute(cuda->device, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS);
    LAM_TRY(lam_cuda_join_pool(cuda, function));
    lam_cuda_load_kernels(cuda);
    return LAM_OK;
}

lam_status lam_cuda_init(const char *function, lam_cuda **made)
{
    lam_cuda *cuda = calloc(1, sizeof *cuda + lam_module_state_bytes());
    if (!cuda)
        return lam_fail(LAM_ERROR_OUT_OF_MEMORY, function, "there is no memory for a context");
    const int capture_mode = lam_cuda_relax();
    const lam_status status = init(cuda, function);
    if (status == LAM_OK) {
        *made = cuda;
    } else {
        lam_cuda_leave_pool(cuda, false);
        free(cuda);
    }
    lam_cuda_restore(capture_mode);
    return status;
}
