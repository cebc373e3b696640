#include "cuda/loader.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NEWEST_CUDA = 13, OLDEST_CUDA = 12, CUSPARSE_FILE_VERSION = 12 };

static lam_library driver, cublas, cusparse;

static const char *path_of(void *handle)
{
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    return map->l_name;
}

static void fill_table(lam_library *library, const lam_symbol *symbols)
{
    for (const lam_symbol *each = symbols; each->name; each++) {
        void *address = dlsym(library->handle, each->symbol);
        memcpy(each->slot, &address, sizeof address);
    }
    snprintf(library->text, sizeof library->text, "%s", path_of(library->handle));
}

static void load_driver(void)
{
    driver.handle = dlopen("libcuda.so.1", RTLD_NOW);
    if (driver.handle)
        fill_table(&driver, lam_driver_symbols);
    else
        lam_append(driver.text, sizeof driver.text,
                   "no NVIDIA driver: looked for libcuda.so.1 on the system's library path (%s)",
                   dlerror());
}

const lam_library *lam_load_driver(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return &driver;
}

/* A driver runs the libraries of its own major version and older. */
static int newest_usable_cuda(void)
{
    int version = 0;
    if (lam_load_driver()->handle && lam_driver.cuDriverGetVersion)
        lam_driver.cuDriverGetVersion(&version);
    return version / 1000 == OLDEST_CUDA ? OLDEST_CUDA : NEWEST_CUDA;
}

typedef struct search {
    lam_library *library;
    const char *title, *name;
    int newest, oldest; /* the numbers at the end of its file's name */
} search;

static const search for_cublas = {&cublas, "cuBLAS", "cublas", NEWEST_CUDA, OLDEST_CUDA};
static const search for_cusparse = {&cusparse, "cuSPARSE", "cusparse", CUSPARSE_FILE_VERSION,
                                    CUSPARSE_FILE_VERSION};

static void *open_by_name(search s, int flags)
{
    void *handle = NULL;
    for (int major = s.newest; major >= s.oldest && !handle; major--) {
        char name[NAME_MAX];
        snprintf(name, sizeof name, "lib%s.so.%d", s.name, major);
        handle = dlopen(name, RTLD_NOW | flags);
    }
    return handle;
}

/* `places` are subdirectories of `root`, and NULL ends them. */
static void *open_in(search s, const char *joint, const char *root, const char *const *places)
{
    if (!root || !*root)
        return NULL;
    lam_append(s.library->text, LAM_MESSAGE_BYTES, "%s%s", joint, root);
    for (int major = s.newest; major >= s.oldest; major--) {
        for (const char *const *place = places; *place; place++) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s%s/lib%s.so.%d", root, *place, s.name, major);
            void *handle = dlopen(path, RTLD_NOW);
            if (handle)
                return handle;
            if (access(path, F_OK) == 0)
                lam_append(s.library->text, LAM_MESSAGE_BYTES, " (%s)", dlerror());
        }
    }
    return NULL;
}

/* CUDA 12's Python wheels give each library a directory, and CUDA 13's share one. */
static void *open_under(search s, const char *joint, const char *root)
{
    char wheel[NAME_MAX];
    snprintf(wheel, sizeof wheel, "/%s/lib", s.name);
    return open_in(s, joint, root,
                   (const char *[]){"", "/lib64", "/lib", "/cu13/lib", wheel, NULL});
}

static void *open_beside(search s, const char *other_path)
{
    char directory[PATH_MAX];
    char wheel[NAME_MAX];
    snprintf(directory, sizeof directory, "%s", other_path);
    snprintf(wheel, sizeof wheel, "/../../%s/lib", s.name);
    void *handle = open_in(s, " in ", dirname(directory), (const char *[]){"", wheel, NULL});
    lam_append(s.library->text, LAM_MESSAGE_BYTES, ", since it must be installed with %s",
               other_path);
    return handle;
}

static void *open_anywhere(search s)
{
    const char *const roots[] = {secure_getenv("CUDA_HOME"), secure_getenv("CUDA_PATH"),
                                 "/usr/local/cuda"};
    void *handle = open_by_name(s, 0);
    for (size_t i = 0; i < sizeof roots / sizeof *roots && !handle; i++)
        handle = open_under(s, " in ", roots[i]);
    lam_append(s.library->text, LAM_MESSAGE_BYTES,
               " and on the system's library path; LAMINA_CUDA_DIR names another place");
    return handle;
}

static const char *chosen_directory(void)
{
    const char *chosen = secure_getenv("LAMINA_CUDA_DIR");
    return chosen && *chosen ? chosen : NULL;
}

/* Whichever library came first settles the installation. A name cannot: cuSPARSE has the same one
 * in CUDA 12 and 13. */
static void *look_for(search s, search other)
{
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    char *text = s.library->text;
    lam_append(text, LAM_MESSAGE_BYTES, "no %s: looked for lib%s.so.%d", s.title, s.name, s.newest);
    if (s.newest > s.oldest)
        lam_append(text, LAM_MESSAGE_BYTES, " and lib%s.so.%d", s.name, s.oldest);

    pthread_mutex_lock(&one_at_a_time);
    const char *chosen = chosen_directory();
    void *first = open_by_name(other, RTLD_NOLOAD);
    void *handle = NULL;
    if (first && (!chosen || strncmp(path_of(first), chosen, strlen(chosen)) == 0))
        handle = open_beside(s, path_of(first));
    else if (chosen)
        handle = open_under(s, " in LAMINA_CUDA_DIR, which is ", chosen);
    else
        handle = open_anywhere(s);
    if (first)
        dlclose(first);
    pthread_mutex_unlock(&one_at_a_time);
    return handle;
}

/* A library that the program has loaded comes first: its handles may reach the raw functions. */
static void load_cublas(void)
{
    search usable = for_cublas;
    usable.newest = newest_usable_cuda();
    cublas.handle = chosen_directory() ? NULL : open_by_name(for_cublas, RTLD_NOLOAD);
    if (!cublas.handle)
        cublas.handle = look_for(usable, for_cusparse);
    if (!cublas.handle)
        return;
    fill_table(&cublas, lam_cublas_symbols);
    /* dlsym also searches the libraries that cuBLAS has brought along. */
    fill_table(&cublas, lam_cublasLt_symbols);
}

const lam_library *lam_load_cublas(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_cublas);
    return &cublas;
}

/* The drop-in gets the program's handles, so the program's copy wins even over LAMINA_CUDA_DIR. */
static void load_cusparse(void)
{
    cusparse.handle = open_by_name(for_cusparse, RTLD_NOLOAD);
    if (!cusparse.handle)
        cusparse.handle = look_for(for_cusparse, for_cublas);
    if (cusparse.handle)
        fill_table(&cusparse, lam_cusparse_symbols);
}

const lam_library *lam_load_cusparse(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_cusparse);
    return &cusparse;
}

const lam_symbol *lam_first_missing(const lam_symbol *symbols)
{
    for (const lam_symbol *each = symbols; each->name; each++)
        if (!lam_symbol_address(each))
            return each;
    return NULL;
}

lam_status lam_missing_symbol(const char *function, const lam_library *library,
                              const lam_symbol *symbols, const char *name)
{
    while (symbols->name && strcmp(symbols->name, name) != 0)
        symbols++;
    return lam_fail(LAM_ERROR_UNAVAILABLE, function,
                    "looked for the symbol %s in %s, which lacks it",
                    symbols->name ? symbols->symbol : name, library->text);
}
