#include "runtime/object.h"

#include "runtime/checks.h"

#include <stdlib.h>
#include <string.h>

static lam_status no_memory(const char *function, const char *kind)
{
    return lam_fail(LAM_ERROR_OUT_OF_MEMORY, function, "there is no memory for a %s", kind);
}

lam_status lam_create_object(const lam_context *ctx, const char *function, const char *name,
                             void **object, const char *kind)
{
    static _Atomic unsigned long long objects;
    LAM_TRY(lam_check_not_null(function, name, object));
    lam_object *made = *object = malloc(sizeof *made);
    if (!made)
        return no_memory(function, kind);
    *made = (lam_object){kind, ++objects, .backend = ctx ? ctx->backend : LAM_BACKEND_AUTO};
    if (ctx)
        made->owner = ctx->owner;
    return LAM_OK;
}

void lam_contents_release(lam_contents *contents, int count)
{
    if (contents->count <= count)
        return;
    contents->release(contents->owner, contents->blocks + count, contents->count - count);
    contents->count = count;
}

/* Frees the blocks from `first` on, and the retired contents. */
static void release(lam_contents *contents, int first)
{
    if (!contents)
        return;
    lam_contents_release(contents, first);
    if (contents->vendor)
        contents->release_vendor(contents->vendor);
    release(contents->retired, 0);
    free(contents->blocks);
    free(contents);
}

static lam_status check_kind(const char *function, const char *name, const lam_object *object,
                             const char *kind)
{
    if (strcmp(object->kind, kind) == 0)
        return LAM_OK;
    return lam_refuse(function, name, "%s is a %s, but must be a %s", name, object->kind, kind);
}

lam_status lam_destroy_object(const char *function, const char *name, void *object,
                              const char *kind)
{
    lam_object *ended = object;
    if (!ended)
        return LAM_OK;
    LAM_TRY(check_kind(function, name, ended, kind));
    release(ended->contents, 0);
    release(ended->settings, 0);
    free(ended);
    return LAM_OK;
}

lam_status lam_check_object(const lam_context *ctx, const char *function, const char *name,
                            void *object, const char *kind, bool must_be_filled)
{
    lam_object *given = object;
    LAM_TRY(lam_check_not_null(function, name, given));
    LAM_TRY(check_kind(function, name, given, kind));
    if (must_be_filled && !given->contents)
        return lam_refuse(function, name,
                          "%s is empty, but an analysis or conversion must fill it first", name);
    if (given->backend == LAM_BACKEND_AUTO) {
        given->backend = ctx->backend;
        given->owner = ctx->owner;
    }
    if (given->backend != ctx->backend || given->owner.id != ctx->owner.id)
        return lam_refuse(function, name, "%s belongs to another back end or device", name);
    return LAM_OK;
}

static lam_status make_contents(const lam_call *call, void *slot, void *pointer, size_t bytes)
{
    lam_contents *made = calloc(1, bytes);
    if (!made)
        return no_memory(call->function, call->object->kind);
    made->release = call->ctx->ops->release_owned;
    made->owner = call->ctx->owner;
    memcpy(slot, (void *)&made, sizeof(void *));
    memcpy(pointer, (void *)&made, sizeof(void *));
    return LAM_OK;
}

lam_status lam_begin_fill(lam_call *call, void *pointer, size_t bytes)
{
    return make_contents(call, &call->filling, pointer, bytes);
}

lam_status lam_settings(lam_call *call, void *pointer, size_t bytes)
{
    void **settings = &call->object->settings;
    memcpy(pointer, settings, sizeof *settings);
    return *settings ? LAM_OK : make_contents(call, settings, pointer, bytes);
}

lam_status lam_contents_alloc(lam_call *call, lam_contents *contents, void *pointer, size_t bytes)
{
    void **blocks = realloc(contents->blocks, (size_t)(contents->count + 1) * sizeof *blocks);
    if (!blocks)
        return no_memory(call->function, call->object->kind);
    contents->blocks = blocks;
    void **added = &blocks[contents->count];
    if (contents->count < contents->reused)
        *added = ((lam_contents *)call->object->contents)->blocks[contents->count];
    else
        LAM_TRY(call->ctx->ops->allocate(call->ctx, call->function, added, bytes ? bytes : 1));
    contents->count++;
    memcpy(pointer, added, sizeof *added);
    return LAM_OK;
}

lam_status lam_object_alloc(lam_call *call, void *pointer, size_t bytes)
{
    return lam_contents_alloc(call, call->filling, pointer, bytes);
}

void lam_reuse_memory(lam_call *call)
{
    call->filling->reused = ((lam_contents *)call->object->contents)->count;
    call->filling->is_captured = true;
}

void lam_note_uses(const lam_call *call)
{
    if (call->ctx->ops->is_capturing(call->ctx))
        for (lam_object *const *each = call->needed; *each; each++)
            ((lam_contents *)(*each)->contents)->is_captured = true;
}

void lam_end_fill(lam_call *call, bool has_succeeded)
{
    lam_contents *filled = call->filling;
    lam_contents *before = call->object->contents;
    if (!has_succeeded) {
        release(filled, filled->reused);
        return;
    }
    call->object->contents = filled;
    filled->retired = before;
    if (!before || (before->is_captured && !filled->reused))
        return;
    filled->retired = before->retired;
    before->retired = NULL;
    release(before, (int)lam_min(filled->reused, filled->count));
}
