/* What routines keep between calls. Every public object type is a lam_object. */
#pragma once

#include "runtime/context.h"

/* The first member of each kind's structure, which owns blocks of a context's memory. */
typedef struct lam_contents {
    void (*release)(lam_owner owner, void *const *blocks, int count);
    lam_owner owner;
    void **blocks;
    int count;
    int reused;                   /* so many blocks come from the contents before these */
    bool is_captured;             /* a graph may use its blocks at any time */
    struct lam_contents *retired; /* earlier contents that were captured */
    void *vendor;                 /* what a vendor's library keeps beside these, or NULL */
    void (*release_vendor)(void *vendor);
} lam_contents;

typedef struct lam_object {
    const char *kind;
    unsigned long long number; /* of no other object, before or after */
    lam_backend backend;       /* LAM_BACKEND_AUTO until it is first used */
    lam_owner owner;
    void *contents; /* from the latest fill, or NULL */
    void *settings; /* contents that outlast every fill, or NULL */
} lam_object;

/* The drop-in's `ctx` is NULL. */
lam_status lam_create_object(const lam_context *ctx, const char *function, const char *name,
                             void **object, const char *kind);
lam_status lam_destroy_object(const char *function, const char *name, void *object,
                              const char *kind);
lam_status lam_check_object(const lam_context *ctx, const char *function, const char *name,
                            void *object, const char *kind, bool must_be_filled);

/* These give zeroed contents, of a structure that size. The first are for the call's object to
 * hold if the call succeeds. The second are its settings, unless it has some already. */
lam_status lam_begin_fill(lam_call *call, void *pointer, size_t bytes);
lam_status lam_settings(lam_call *call, void *pointer, size_t bytes);

/* Memory that lasts as long as those contents, or as the ones being filled. */
lam_status lam_contents_alloc(lam_call *call, lam_contents *contents, void *pointer, size_t bytes);
lam_status lam_object_alloc(lam_call *call, void *pointer, size_t bytes);
/* Frees all but the first `count` blocks. */
void lam_contents_release(lam_contents *contents, int count);
/* Makes lam_object_alloc hand out the blocks of the present contents, in their order. */
void lam_reuse_memory(lam_call *call);

/* For the executor. */
void lam_note_uses(const lam_call *call);
void lam_end_fill(lam_call *call, bool has_succeeded);
