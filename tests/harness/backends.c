#include "harness/backends.h"

#include "cuda/runtime/device.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

void lack_for_gpu_test(const char *reason)
{
    const char *required = getenv("LAMINA_REQUIRE_GPU");
    REQUIRE(!required || strcmp(required, "1") != 0, "LAMINA_REQUIRE_GPU is 1, but %s", reason);
    cr_skip_test("%s", reason);
}

lam_context *open_context(lam_backend backend)
{
    lam_context *ctx = NULL;
    lam_status status = lam_create(&ctx, backend);
    if (backend == LAM_BACKEND_CUDA && status == LAM_ERROR_UNAVAILABLE)
        lack_for_gpu_test(lam_last_error());
    cr_assert_eq(status, LAM_OK, "%s", lam_last_error());
    return ctx;
}

void hide_kernels(lam_context *ctx)
{
    ctx->cuda->has_kernels = false;
}

void limit_multiprocessors(lam_context *ctx, int count)
{
    ctx->cuda->multiprocessors = count;
}

void close_context(lam_context *ctx)
{
    lam_destroy(ctx);
#ifdef __SANITIZE_ADDRESS__
    cr_assert_eq(__lsan_do_recoverable_leak_check(), 0, "the test leaked");
#endif
}

void check_refusal(const char *call, lam_status status, const char *argument, const char *text)
{
    const char *refused = lam_last_error_argument();
    REQUIRE(status == LAM_ERROR_INVALID_ARGUMENT, "%s gave %d, not a refusal", call, status);
    REQUIRE(refused && strcmp(refused, argument) == 0, "%s should blame %s: %s", call, argument,
            lam_last_error());
    REQUIRE(strstr(lam_last_error(), text), "'%s' lacks '%s'", lam_last_error(), text);
}

void *uploaded(lam_context *ctx, const void *data, size_t bytes)
{
    void *copy = NULL;
    OK(lam_malloc(ctx, &copy, bytes));
    OK(lam_upload(ctx, copy, data, bytes));
    return copy;
}

void check_holds(lam_context *ctx, const char *name, const void *data, const void *expected,
                 size_t bytes)
{
    unsigned char *found = malloc(bytes);
    OK(lam_download(ctx, found, data, bytes));
    size_t same = 0;
    while (same < bytes && found[same] == ((const unsigned char *)expected)[same])
        same++;
    free(found);
    REQUIRE(same == bytes, "%s differs from what was expected at byte %zu", name, same);
}

void free_all(lam_context *ctx, void *const *blocks)
{
    for (; *blocks; blocks++)
        OK(lam_free(ctx, *blocks));
}

int wanted_trials(void)
{
    const char *text = getenv("LAMINA_TEST_TRIALS");
    const long wanted = text ? strtol(text, NULL, 10) : USUAL_TRIALS;
    REQUIRE(wanted > 0 && wanted < INT16_MAX, "LAMINA_TEST_TRIALS is '%s', not a count", text);
    return (int)wanted;
}
