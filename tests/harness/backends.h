/* Runs one test body on the host and on the GPU. */
#ifndef TESTS_BACKENDS_H
#define TESTS_BACKENDS_H

#include <criterion/criterion.h>
#include <lamina/lamina.h>

/* Skips the test where there is no GPU, or fails it under LAMINA_REQUIRE_GPU=1. */
lam_context *open_context(lam_backend backend);

/* Under AddressSanitizer it also looks for leaks, which Criterion would not count as failures. */
void close_context(lam_context *ctx);

/* Makes a context on the GPU act as in a build without nvcc. */
void hide_kernels(lam_context *ctx);

/* Makes it choose kernels and grids as for so small a device. */
void limit_multiprocessors(lam_context *ctx, int count);

enum { USUAL_TRIALS = 120 };

/* Of each function: the usual number, or LAMINA_TEST_TRIALS. */
int wanted_trials(void);

/* Skips the test, or fails it under LAMINA_REQUIRE_GPU=1. */
void lack_for_gpu_test(const char *reason);

#define ON_BACKEND(suite, backend, name)                                                           \
    Test(suite, name)                                                                              \
    {                                                                                              \
        lam_context *ctx = open_context(backend);                                                  \
        test_##name(ctx);                                                                          \
        close_context(ctx);                                                                        \
    }

/* Each of these starts a function of `lam_context *ctx`. The suite's name is the back end's. */
#define TEST_ON_HOST(name)                                                                         \
    static void test_##name(lam_context *ctx);                                                     \
    ON_BACKEND(host, LAM_BACKEND_HOST, name)                                                       \
    static void test_##name(lam_context *ctx)

#define TEST_ON_GPU(name)                                                                          \
    static void test_##name(lam_context *ctx);                                                     \
    ON_BACKEND(cuda, LAM_BACKEND_CUDA, name)                                                       \
    static void test_##name(lam_context *ctx)

#define TEST_ON_BOTH(name)                                                                         \
    static void test_##name(lam_context *ctx);                                                     \
    ON_BACKEND(host, LAM_BACKEND_HOST, name)                                                       \
    ON_BACKEND(cuda, LAM_BACKEND_CUDA, name)                                                       \
    static void test_##name(lam_context *ctx)

/* Criterion reports every assertion to its runner, passed or not, so loops use this one. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail(__VA_ARGS__);                                                           \
    } while (0)

#define OK(call) REQUIRE((call) == LAM_OK, "%s: %s", #call, lam_last_error())

/* `text` must be part of the message. */
#define REFUSED(call, argument, text) check_refusal(#call, call, argument, text)
void check_refusal(const char *call, lam_status status, const char *argument, const char *text);

/* A copy in the context's memory, for lam_free. */
void *uploaded(lam_context *ctx, const void *data, size_t bytes);
#define UPLOADED(ctx, type, ...)                                                                   \
    (type *)uploaded(ctx, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

/* The context's memory at `data` must be these values, bit for bit. */
void check_holds(lam_context *ctx, const char *name, const void *data, const void *expected,
                 size_t bytes);
#define HOLDS(ctx, data, type, ...)                                                                \
    check_holds(ctx, #data, data, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

#define FREE_ALL(ctx, ...) free_all(ctx, (void *[]){__VA_ARGS__, NULL})
void free_all(lam_context *ctx, void *const *blocks);

#endif
