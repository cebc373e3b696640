/* Loads and launches Lamina's own kernels. */
#include "cuda/runtime/device.h"
#include "cuda/runtime/vendor_types.h"
#include "runtime/checks.h"

#include <string.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker defines them */
extern const lam_kernel __start_lam_kernels[], __stop_lam_kernels[];

/* The build defines these lists, with the fat binary of each family. */
#define DECLARE(image) extern const unsigned long long image[];
#define LIST(image) image,
LAM_EACH_IMAGE(DECLARE)
LAM_EACH_IMAGE_64(DECLARE)
LAM_EACH_IMAGE_HOPPER(DECLARE)
static const void *const images[LAM_MODULE_SETS][LAM_MOST_MODULES] = {
    {LAM_EACH_IMAGE(LIST) NULL},
    {LAM_EACH_IMAGE_64(LIST) NULL},
    {LAM_EACH_IMAGE_HOPPER(LIST) NULL}};

size_t lam_module_state_bytes(void)
{
    const size_t bytes = (uintptr_t)__stop_lam_kernels - (uintptr_t)__start_lam_kernels;
    return sizeof(lam_module_state) +
           bytes / sizeof(lam_kernel) * sizeof(void *[LAM_DATATYPE_COUNT]);
}

static bool find(const lam_cuda *cuda, int set, const char *name, void **function)
{
    for (void *const *module = cuda->shared->modules[set]; *module; module++)
        if (lam_driver.cuModuleGetFunction(function, *module, name) == 0)
            return true;
    return false;
}

/* What the kernels were compiled for, which may be older than what they run on. */
static int architecture_of_kernels(const lam_cuda *cuda)
{
    void *any = NULL;
    int architecture = 0;
    if (cuda->has_kernels && find(cuda, LAM_MAIN_MODULES, "lam_kernel_convert", &any))
        lam_driver.cuFuncGetAttribute(&architecture, CU_FUNC_ATTRIBUTE_PTX_VERSION, any);
    return architecture;
}

/* Loads those that are not yet loaded, and returns the driver's status. */
static int load_modules(const lam_cuda *cuda, int set)
{
    void **modules = cuda->shared->modules[set];
    for (int i = 0; images[set][i]; i++) {
        void *module = modules[i];
        const int code = module ? 0 : lam_driver.cuModuleLoadData(&module, images[set][i]);
        if (code != 0)
            return code;
        modules[i] = module;
    }
    return 0;
}

/* All at once, since loading a module during a call could wait for the device. Those with 64-bit
 * indices come when a matrix first needs them, which is in a call that waits anyway. */
void lam_cuda_load_kernels(lam_cuda *cuda)
{
    enum {
        FIRST_WITH_MMA = 80,
        FIRST_WITH_PDL = 90,
        HOPPER = 90,
        FIRST_DRIVER_TO_CAPTURE_PDL = 12030
    };
    const int code = load_modules(cuda, LAM_MAIN_MODULES);
    int driver = 0;
    lam_driver.cuDriverGetVersion(&driver);
    cuda->has_kernels = images[LAM_MAIN_MODULES][0] && code == 0;
    const int architecture = architecture_of_kernels(cuda);
    cuda->has_pdl = architecture >= FIRST_WITH_PDL && driver >= FIRST_DRIVER_TO_CAPTURE_PDL;
    cuda->has_mma = architecture >= FIRST_WITH_MMA;
    cuda->has_wgmma = architecture == HOPPER && load_modules(cuda, LAM_HOPPER_MODULES) == 0;
    if (!images[LAM_MAIN_MODULES][0])
        lam_append(cuda->kernel_failure, sizeof cuda->kernel_failure,
                   "Lamina was built without nvcc, so it lacks its own kernels");
    else if (code != 0)
        lam_append(cuda->kernel_failure, sizeof cuda->kernel_failure,
                   "Lamina's kernels, built by nvcc %s, do not load in this driver for CUDA %d.%d "
                   "(error %d)",
                   LAM_NVCC_VERSION, driver / 1000, driver % 1000 / 10, code);
}

void lam_cuda_unload_kernels(lam_cuda *cuda)
{
    for (int set = 0; set < LAM_MODULE_SETS; set++)
        for (void *const *module = cuda->shared->modules[set]; *module; module++)
            lam_driver.cuModuleUnload(*module);
}

static lam_status look_up(const lam_call *call, const lam_kernel *kernel, void **function)
{
    char name[96] = "";
    lam_append(name, sizeof name, "%s_%s", kernel->name,
               lam_name_of(&lam_datatype_names, (int32_t)call->element));
    const lam_cuda *cuda = call->ctx->cuda;
    LAM_TRY(lam_driver_status(call->function, "cuModuleLoadData",
                              load_modules(cuda, kernel->module_set)));
    if (!find(cuda, kernel->module_set, name, function) &&
        !find(cuda, kernel->module_set, kernel->name, function))
        return lam_fail(LAM_ERROR_UNAVAILABLE, call->function, "there is no kernel %s", name);
    return kernel->takes_all_shared
               ? LAM_DRIVER(call->function, cuFuncSetAttribute, *function,
                            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, cuda->shared_bytes)
               : LAM_OK;
}

lam_status lam_cuda_need_kernels(const lam_call *call)
{
    const lam_cuda *cuda = call->ctx->cuda;
    if (cuda->has_kernels)
        return LAM_OK;
    return lam_fail(LAM_ERROR_UNAVAILABLE, call->function, "the call needs a kernel, and %s",
                    cuda->kernel_failure);
}

lam_status lam_cuda_launch_with(lam_call *call, const lam_kernel *kernel, int64_t blocks,
                                unsigned shared_bytes, const void *argument)
{
    const lam_cuda *cuda = call->ctx->cuda;
    LAM_TRY(lam_cuda_need_kernels(call));
    if (blocks == 0)
        return LAM_OK;
    const size_t number = ((uintptr_t)kernel - (uintptr_t)__start_lam_kernels) / sizeof *kernel;
    void *_Atomic *known = &cuda->shared->kernels[number][lam_datatypes[call->element].index];
    void *function = *known;
    if (!function) {
        LAM_TRY(look_up(call, kernel, &function));
        *known = function;
    }
    lam_note_path(call, kernel->name);
    lam_launch_attribute pdl = {CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, .value = 1};
    lam_launch_config config = {{(unsigned)blocks, 1, 1},
                                {(unsigned)kernel->threads, 1, 1},
                                shared_bytes,
                                call->ctx->stream,
                                .attributes = &pdl};
    /* An early start shortens any short launch. Waiting slows each block of a long one. */
    config.attribute_count =
        cuda->has_pdl && (kernel->uses_pdl || blocks <= 16L * cuda->multiprocessors);
    /* The driver also reads the padding that elements.cuh adds. */
    char padded[LAM_MOST_ARGUMENT_BYTES];
    memcpy(padded, argument, (size_t)kernel->argument_bytes);
    return LAM_DRIVER(call->function, cuLaunchKernelEx, &config, function, (void *[]){padded},
                      NULL);
}
