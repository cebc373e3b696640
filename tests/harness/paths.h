/* Holds a call to the kernel or the vendor's function that should serve it. */
#ifndef TESTS_PATHS_H
#define TESTS_PATHS_H

#include "harness/backends.h"

#include <stdio.h>
#include <string.h>

static char path[400]; /* of the last call */

static inline void keep_path(const lam_trace *trace, void *user)
{
    (void)user;
    snprintf(path, sizeof path, "%s", trace->path);
}

#define GOES_BY(step, call)                                                                        \
    do {                                                                                           \
        OK(lam_set_trace(ctx, keep_path, NULL));                                                   \
        OK(call);                                                                                  \
        REQUIRE(strstr(path, step), "%s went by %s, not by %s", #call, path, step);                \
    } while (0)

#endif
