/* Runs the trials of one typed function. */
#include "cuda/runtime/device.h"
#include "harness/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TINY_PIECE_LIMIT = 8, PAST_A_GRID = 66000 };

int64_t integer_argument(trial *t, const char *name)
{
    return find_parameter(t, name)->integer;
}

char letter_argument(trial *t, const char *name)
{
    const int64_t op = integer_argument(t, name);
    return (t->seed & 2 ? "ntc?" : "NTC")[op < 0 ? 3 : op];
}

lam_cdouble scalar_argument(trial *t, const char *name)
{
    return (lam_cdouble)find_parameter(t, name)->scalar;
}

void *pointer_argument(trial *t, const char *name)
{
    return find_parameter(t, name)->pointer;
}

bool takes_second_name(const trial *t)
{
    return t->seed & 1;
}

enum { TEXT_BYTES = 2048 };

__attribute__((format(printf, 2, 3))) static void append(char text[TEXT_BYTES], const char *format,
                                                         ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(text + strlen(text), TEXT_BYTES - strlen(text), format, values);
    va_end(values);
}

const char *describe(const trial *t)
{
    static char text[TEXT_BYTES];
    snprintf(text, sizeof text, "%s(", t->form->name);
    for (const parameter *p = t->parameters; p < t->parameters + t->parameter_count; p++) {
        if (p->kind == SCALAR)
            append(text, "%s=%Lg%+Lgi ", p->name, creall(p->scalar), cimagl(p->scalar));
        else if (p->kind == POINTER)
            append(text, "%s=%p ", p->name, p->pointer);
        else if (p->kind == DESCR)
            append(text, "%s={%d %d %d %d} ", p->name, p->descr.type, p->descr.fill, p->descr.diag,
                   p->descr.base);
        else if (p->kind < DESCR)
            append(text, "%s=%" PRId64 " ", p->name, p->integer);
    }
    append(text, "seed=%" PRIu64 ")", t->seed);
    return text;
}

static void check_order(const trial *t)
{
    char declared[TEXT_BYTES] = "";
    for (const parameter *p = t->parameters; p < t->parameters + t->parameter_count; p++)
        if (p->kind != HIDDEN)
            append(declared, "%s%s", *declared ? " " : "", p->name);
    const char *order = t->order ? t->order : declared;
    REQUIRE(!t->form->order || strcmp(order, t->form->order) == 0,
            "%s takes (%s), but its reference takes (%s)", t->form->name, t->form->order, order);
}

/* These are the cases that docs/using.md lists. */
static bool may_be_unavailable(const trial *t)
{
    bool is_narrow = false;
    for (int i = 0; i < t->operand_count; i++)
        is_narrow |= format_bytes(format_part(t->operands[i].type)) < 4;
    const form *form = t->form;
    const bool may_be_declined = is_narrow && (form->combinations || form->batching == BY_TABLE);
    return t->ctx->cuda && !t->ctx->cuda->has_kernels &&
           (may_be_declined || t->needs_kernels || form->needs_kernels || form->stores_scalars);
}

/* Returns the number of its calls. */
static int run_trial(trial t, char *context_memory)
{
    const form *form = t.form;
    t.random = (t.seed + 1) * 0x9e3779b97f4a7c15U;
    if (form->combinations)
        t.combination = form->combinations + t.seed % (uint64_t)form->combination_count *
                                                 (uint64_t)(form->type_argument_count + 1);
    t.is_exact = t.combination || form->element != form->sums;
    t.is_packed = (t.flavour == EDGES || t.flavour == FULL_BLOCKS) && random_below(&t, 2);
    t.batch = 1;
    if (form->batching != UNBATCHED)
        t.batch = t.flavour == LONG_BATCH    ? PAST_A_GRID
                  : t.flavour == FULL_BLOCKS ? 20 + random_below(&t, 600)
                  : t.flavour == EDGES       ? 1 + random_below(&t, 70)
                  : t.flavour == ORDINARY    ? (random_below(&t, 10) + 2) / 3
                                             : 2 + random_below(&t, 2);
    run_reference(&t);
    check_order(&t);
    lay_out(&t, context_memory);
    const lam_status status = run_sequence(&t);
    if (status != LAM_ERROR_UNAVAILABLE || !may_be_unavailable(&t)) {
        REQUIRE(status == LAM_OK, "%s: %s", describe(&t), lam_last_error());
        if (t.leaves_zero_pivot)
            REQUIRE(lam_sync(t.ctx) == LAM_ERROR_ZERO_PIVOT, "%s left no fault", describe(&t));
        fetch_results(&t);
        compare_results(&t);
    }
    release(&t);
    return t.call_count;
}

static int run_trials(trial *next, flavour flavour, int count, char *context_memory)
{
    int calls = 1;
    next->flavour = flavour;
    for (int i = 0; i < count; i++, next->seed++)
        calls = run_trial(*next, context_memory);
    return calls;
}

/* The paths that small problems on a well-equipped machine would never take. */
static void run_handicapped(trial *next, int count, char *context_memory)
{
    lam_context *ctx = next->ctx;
    const bool has_kernels = ctx->cuda && ctx->cuda->has_kernels;
    ctx->piece_limit = TINY_PIECE_LIMIT;
    if (ctx->cuda) {
        run_trials(next, ORDINARY, count / 2, context_memory);
        hide_kernels(ctx);
    }
    run_trials(next, ORDINARY, count, context_memory);
    ctx->piece_limit = LAM_PIECE_LIMIT;
    if (ctx->cuda)
        ctx->cuda->has_kernels = has_kernels;
}

/* Even the smallest work is then shared among threads. */
static void set_sharing(lam_context *ctx, bool shares_all)
{
    ctx->grain = shares_all ? 0 : LAM_GRAIN;
    OK(lam_set_threads(ctx, shares_all ? 3 : 0));
}

/* The host's plain loops, and then its vector kernels on several threads. */
static void run_host_variants(trial *next, int count, char *context_memory)
{
    lam_context *ctx = next->ctx;
    const struct lam_isa *isa = ctx->isa;
    ctx->isa = NULL;
    run_handicapped(next, count, context_memory);
    ctx->isa = isa;
    set_sharing(ctx, true);
    run_trials(next, BROKEN, next->form->reads_indices ? count / 4 : 0, context_memory);
    run_trials(next, ORDINARY, count / 2, context_memory);
    run_trials(next, LARGER, 1, context_memory);
    run_trials(next, FULL_BLOCKS, next->form->batching != UNBATCHED ? 1 + count / 10 : 0,
               context_memory);
    set_sharing(ctx, false);
}

/* A device of one multiprocessor gives each block as many items as a long batch would. With a low
 * limit, a size past THIN is cut into slabs, as one of millions would be. */
static void run_full_blocks(trial *next, int count, char *context_memory)
{
    enum { THIN = 32 };
    lam_context *ctx = next->ctx;
    const int multiprocessors = ctx->cuda->multiprocessors;
    const bool is_batch = next->form->batching != UNBATCHED;
    limit_multiprocessors(ctx, 1);
    run_trials(next, FULL_BLOCKS, is_batch ? count : 0, context_memory);
    run_trials(next, EDGES, 2 * count, context_memory);
    ctx->piece_limit = THIN;
    run_trials(next, EDGES, is_batch ? 0 : 2 * count, context_memory);
    run_trials(next, LARGER, is_batch ? 0 : count, context_memory);
    ctx->piece_limit = LAM_PIECE_LIMIT;
    limit_multiprocessors(ctx, multiprocessors);
}

void test_function(lam_context *ctx, form shared, const char *name, driver call,
                   lam_datatype element, lam_datatype sums)
{
    shared.name = name;
    shared.call = call;
    shared.element = element;
    shared.sums = sums;
    const form *form = &shared;
    if (form->is_torch && lam_get_backend(ctx) != LAM_BACKEND_HOST)
        return;
    const int combinations = form->combination_count;
    char *memory = NULL;
    OK(lam_malloc(ctx, (void **)&memory, CONTEXT_BYTES));
    trial next = {.ctx = ctx, .form = form};
    for (const char *letter = form->name; *letter; letter++)
        next.seed = (next.seed * 31 + (uint64_t)*letter) % 1000003;

    /* A sequence is tried again for each of its routines. */
    const int calls = run_trials(&next, REFUSALS, 4 + combinations, memory);
    const int trials = (wanted_trials() + calls - 1) / calls * (1 + combinations / 4);
    run_trials(&next, BROKEN, form->reads_indices ? (wanted_trials() + 5) / 6 : 0, memory);
    run_trials(&next, ORDINARY, trials, memory);
    run_trials(&next, LARGER, 1 + trials / 30, memory);
    run_trials(&next, LARGEST, ctx->cuda ? trials / 60 : 0, memory);
    run_trials(&next, LONG_BATCH, form->batching != UNBATCHED && ctx->cuda ? trials / 60 : 0,
               memory);
    if (ctx->cuda && !combinations && !form->reads_indices && calls == 1)
        run_full_blocks(&next, (trials + 5) / 6, memory);
    (ctx->cuda ? run_handicapped : run_host_variants)(&next, trials / 3, memory);
    OK(lam_free(ctx, memory));
}

int trial_number(const trial *t)
{
    return (int)t->seed;
}

void test_sequence(lam_context *ctx, void (*reference)(trial *t), const char *letters, int trials)
{
    static const char all[] = "sdczhb";
    static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_C_32F,
                                         LAM_C_64F, LAM_R_16F, LAM_R_16BF};
    const int count = (int)strlen(letters);
    char *memory = NULL;
    OK(lam_malloc(ctx, (void **)&memory, CONTEXT_BYTES));
    for (int i = 0; i < trials * count; i++) {
        const lam_datatype type = types[strchr(all, letters[i % count]) - all];
        const form form = {"a sequence", reference, .element = type,
                           .sums = format_bytes(type) == 2 ? LAM_R_32F : type};
        /* Every third time, a small matrix takes the path of a large one. */
        if (ctx->cuda)
            ctx->piece_limit = i / count % 3 == 2 ? TINY_PIECE_LIMIT : LAM_PIECE_LIMIT;
        else
            set_sharing(ctx, i / count % 3 == 2);
        run_trial((trial){ctx, &form, .seed = (uint64_t)i}, memory);
    }
    ctx->piece_limit = LAM_PIECE_LIMIT;
    set_sharing(ctx, false);
    OK(lam_free(ctx, memory));
}
