/* A driver with nothing behind it. These variables change it:
 *   FAKE_NO_GPU, FAKE_CUDA_12, FAKE_NO_POOLS, FAKE_V100;
 *   FAKE_DEVICES: there are three, and each allocation prints the one that is current;
 *   FAKE_ROOMY: the kernels load, and allocations are vast;
 *   FAKE_ECHO: it prints the name of each kernel that is looked up;
 *   FAKE_MANAGED: the CPU faults on the page at MANAGED_ADDRESS, which only copies can reach.
 * The functions take no parameters where they use none, which C's calling convention allows. */
#include "scratch.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUCCEEDS(name)                                                                             \
    int name(void)                                                                                 \
    {                                                                                              \
        return 0;                                                                                  \
    }

SUCCEEDS(cuThreadExchangeStreamCaptureMode)
SUCCEEDS(cuCtxSetCurrent)
SUCCEEDS(cuDeviceTotalMem_v2)
SUCCEEDS(cuEventCreate)
SUCCEEDS(cuEventDestroy_v2)
SUCCEEDS(cuEventQuery)
SUCCEEDS(cuEventRecord)
SUCCEEDS(cuFuncGetAttribute)
SUCCEEDS(cuFuncSetAttribute)
SUCCEEDS(cuLaunchKernelEx)
SUCCEEDS(cuMemFreeAsync)
SUCCEEDS(cuMemFreeHost)
SUCCEEDS(cuMemPoolDestroy)
SUCCEEDS(cuMemPoolSetAttribute)
SUCCEEDS(cuMemsetD2D8Async)
SUCCEEDS(cuMemsetD8Async)
SUCCEEDS(cuModuleUnload)
SUCCEEDS(cuStreamCreate)
SUCCEEDS(cuStreamDestroy_v2)
SUCCEEDS(cuStreamGetId)
SUCCEEDS(cuStreamIsCapturing)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuTensorMapEncodeTiled)

enum { NO_DEVICE = 100, NO_BINARY_FOR_GPU = 209, NOT_SUPPORTED = 801 };

static char memory[1 << 18];

int cuInit(void)
{
    return getenv("FAKE_NO_GPU") ? NO_DEVICE : 0;
}

int cuDriverGetVersion(int *version)
{
    *version = getenv("FAKE_CUDA_12") ? 12040 : 13000;
    return 0;
}

int cuGetErrorName(int code, const char **name)
{
    *name = code == NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : NULL;
    return 0;
}

/* A context is an address in `memory`, whose offset is its device and its id. */
static char *current[8] = {memory};
static int depth;

int cuCtxGetCurrent(void **context)
{
    *context = current[depth];
    return 0;
}

int cuCtxPushCurrent_v2(char *context)
{
    current[++depth] = context;
    return 0;
}

int cuCtxPopCurrent_v2(void)
{
    depth--;
    return 0;
}

int cuCtxGetDevice(int *device)
{
    *device = (int)(current[depth] - memory);
    return 0;
}

int cuCtxGetId(const char *context, unsigned long long *id)
{
    *id = (unsigned long long)((context ? context : current[depth]) - memory);
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
    *context = memory + device;
    return 0;
}

int cuDeviceGetName(char *name, int length, int device)
{
    return snprintf(name, (size_t)length, "GPU %d", device) < 0;
}

int cuMemAllocHost_v2(void **pinned)
{
    *pinned = memory;
    return 0;
}

int cuDeviceGetCount(int *count)
{
    *count = getenv("FAKE_DEVICES") ? 3 : 1;
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute)
{
    enum { MULTIPROCESSORS = 16, MAJOR = 75, CONCURRENT_MANAGED_ACCESS = 89, MEMORY_POOLS = 115 };
    *value = attribute == MAJOR                       ? (getenv("FAKE_V100") ? 7 : 9)
             : attribute == CONCURRENT_MANAGED_ACCESS ? !getenv("FAKE_MANAGED")
             : attribute == MEMORY_POOLS              ? !getenv("FAKE_NO_POOLS")
                                                      : attribute == MULTIPROCESSORS;
    return 0;
}

static int live_allocations;

__attribute__((destructor)) static void report_leaks(void)
{
    if (live_allocations)
        printf("leaked: %d\n", live_allocations);
}

int cuMemAlloc_v2(uintptr_t *address, size_t bytes)
{
    if (getenv("FAKE_DEVICES"))
        printf("%zu bytes on %td\n", bytes, current[depth] - memory);
    *address = SCRATCH_ADDRESS;
    live_allocations++;
    return 0;
}

int cuMemFree_v2(void)
{
    live_allocations--;
    return 0;
}

int cuMemPoolCreate(void)
{
    return getenv("FAKE_NO_POOLS") ? NOT_SUPPORTED : 0;
}

int cuMemAllocFromPoolAsync(uintptr_t *address)
{
    *address = SCRATCH_ADDRESS;
    return getenv("FAKE_NO_POOLS") ? NOT_SUPPORTED : 0;
}

static void *behind(uintptr_t address)
{
    static double managed;
    return address == MANAGED_ADDRESS ? &managed : (void *)address;
}

int cuMemcpyAsync(uintptr_t to, uintptr_t from, size_t bytes)
{
    if (to == MANAGED_ADDRESS || from == MANAGED_ADDRESS)
        memcpy(behind(to), behind(from), bytes);
    return 0;
}

int cuModuleLoadData(void **module)
{
    *module = memory;
    return getenv("FAKE_ROOMY") ? 0 : NO_BINARY_FOR_GPU;
}

int cuModuleGetFunction(void **function, void *module, const char *name)
{
    *function = module;
    if (getenv("FAKE_ECHO"))
        puts(name);
    return 0;
}

/* Every address starts an allocation of device memory. */
int cuPointerGetAttributes(unsigned count, const int *attributes, void **values, uintptr_t address)
{
    enum { TYPE = 2, DEVICE_POINTER = 3, IS_MANAGED = 8, RANGE_START = 11, RANGE_SIZE = 12 };
    enum { DEVICE = 2 };
    for (unsigned i = 0; i < count; i++) {
        if (attributes[i] == TYPE)
            *(unsigned *)values[i] = DEVICE;
        if (attributes[i] == IS_MANAGED)
            *(unsigned *)values[i] = address == MANAGED_ADDRESS;
        if (attributes[i] == DEVICE_POINTER || attributes[i] == RANGE_START)
            *(uintptr_t *)values[i] = address;
        if (attributes[i] == RANGE_SIZE)
            *(size_t *)values[i] = getenv("FAKE_ROOMY") ? (size_t)1 << 40 : 64;
    }
    return 0;
}
