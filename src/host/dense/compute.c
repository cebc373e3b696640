/* Brings a call down to what CBLAS takes: one item at a time, four types and 32-bit integers.
 * Sizes that are too large are cut into pieces, and arrays that still do not fit are copied. */
#include "dense/dense.h"
#include "host/host.h"
#include "host/isa.h"
#include "host/openblas.h"

#include <stdlib.h>

enum {
    MOST_SIZES = 2 * LAM_MAX_ARRAYS,
    CONVERTED_PIECE = 2048, /* bounds the copies of narrow types to a few megabytes each */
    /* OpenBLAS copies strided vectors, and each thread's share of a band product, into a buffer
     * whose size is fixed. */
    STRIDED_PIECE = 1 << 20,
    LONGEST_BAND = 1 << 16,
};

typedef struct cut {
    int64_t *size;
    int64_t piece;
} cut;

/* The cuts of the outputs come first, so that a copied output gathers its whole sum before it is
 * rounded. */
typedef struct plan {
    cut cuts[MOST_SIZES];
    int count, output_cuts, depth;
    const bool *chosen; /* items, or NULL for all */
} plan;

static bool needs_converting(const lam_call *call, const lam_array *array)
{
    bool is_reduced = array->storage == LAM_VALUES && call->routine->reduction;
    return !is_reduced && array->type != lam_type_for_compute(array, lam_compute_type(call));
}

/* OpenBLAS multiplies a length by an increment, and by two if complex, in 32 bits. */
static int64_t longest_run(const lam_call *call, const lam_array *array)
{
    const int64_t limit = call->ctx->piece_limit;
    if (array->storage != LAM_VECTOR || array->ld == 1)
        return limit;
    return lam_min(STRIDED_PIECE, limit / 2 / (array->ld ? llabs(array->ld) : 1));
}

static bool needs_copying(const lam_call *call, const lam_array *array)
{
    if (!array->data || array->is_copy || array->storage == LAM_BLOCK)
        return false;
    if (needs_converting(call, array) || array->ld > call->ctx->piece_limit)
        return true;
    return array->storage == LAM_VECTOR && array->ld != 1 &&
           (array->ld == 0 || lam_rows(array) > longest_run(call, array));
}

/* Adds a cut for `size` if it needs one and can have one. */
static lam_status plan_size(const lam_call *call, plan *plan, int64_t *size)
{
    for (int i = 0; i < plan->count; i++)
        if (plan->cuts[i].size == size)
            return LAM_OK;
    int64_t piece = INT64_MAX;
    const lam_array *indivisible = NULL;
    LAM_EACH_ARRAY (array, call) {
        if (array->rows != size && array->cols != size)
            continue;
        piece = lam_min(piece, longest_run(call, array));
        if (needs_converting(call, array))
            piece = lam_min(piece, CONVERTED_PIECE);
        if (!lam_can_be_cut(array) || !call->routine->splittable)
            indivisible = array;
    }
    if (indivisible && *size > INT32_MAX)
        return lam_refuse(call->function, indivisible->name,
                          "%s is %" PRId64 " by %" PRId64 ", but the host takes at most %" PRId32
                          " rows and columns here",
                          indivisible->name, lam_rows(indivisible), lam_cols(indivisible),
                          INT32_MAX);
    if (!indivisible && *size > piece) {
        plan->cuts[plan->count].size = size;
        plan->cuts[plan->count++].piece = piece ? piece : 1;
    }
    return LAM_OK;
}

static lam_status plan_arrays(const lam_call *call, plan *plan, bool outputs)
{
    LAM_EACH_ARRAY (array, call) {
        if (!lam_is_operand(array) || (array->access != LAM_IN) != outputs)
            continue;
        LAM_TRY(plan_size(call, plan, array->rows));
        if (array->cols)
            LAM_TRY(plan_size(call, plan, array->cols));
    }
    return LAM_OK;
}

/* Runs `next` with copies in place of the inputs, or of the outputs, that CBLAS cannot take. */
static lam_status with_copies(lam_call *call, bool outputs, lam_stateful_step next, void *state)
{
    lam_array *array = NULL;
    LAM_EACH_ARRAY (candidate, call)
        if ((candidate->access != LAM_IN) == outputs && needs_copying(call, candidate))
            array = candidate;
    if (!array)
        return next(call, state);

    lam_array original = *array;
    lam_array copy = lam_compacted(array, lam_type_for_compute(array, lam_compute_type(call)));
    /* A single column is compact already. Only its leading dimension was too large. */
    const bool is_compact =
        array->storage == LAM_DENSE && lam_cols(array) == 1 && copy.type == array->type;
    if (is_compact) {
        copy.data = original.data;
    } else {
        LAM_TRY(lam_workspace_alloc(call, &copy.data, lam_span_bytes(&copy)));
        lam_host_scale(&copy, &original, array->access & LAM_IN && !lam_is_switched_off(array));
    }
    copy.is_copy = true;
    *array = copy;
    lam_status status = with_copies(call, outputs, next, state);
    *array = original;
    if (status == LAM_OK && outputs && !is_compact)
        lam_host_copy(&original, &copy);
    return status;
}

static lam_status run_step(lam_call *call, void *state)
{
    (void)state;
    /* Some releases of OpenBLAS scale such outputs by multiplying, which would keep a NaN. */
    LAM_EACH_ARRAY (array, call)
        if (array->access == LAM_INOUT && lam_is_switched_off(array) &&
            (array->storage != LAM_DENSE || array->structure != LAM_GENERAL))
            lam_host_scale(array, array, 0);
    return call->routine->on_host(call);
}

static lam_status next_cut(lam_call *call, plan *plan, lam_stateful_step next)
{
    cut *cut = &plan->cuts[plan->depth++];
    lam_status status = lam_for_each_piece(call, cut->size, cut->piece, next, plan);
    plan->depth--;
    return status;
}

static lam_status cut_inputs(lam_call *call, void *state)
{
    plan *plan = state;
    if (plan->depth < plan->count)
        return next_cut(call, plan, cut_inputs);
    return with_copies(call, false, run_step, NULL);
}

static lam_status cut_outputs(lam_call *call, void *state)
{
    plan *plan = state;
    if (plan->depth < plan->output_cuts)
        return next_cut(call, plan, cut_outputs);
    return with_copies(call, true, cut_inputs, plan);
}

static bool has_long_band(const lam_call *call)
{
    const int64_t longest = lam_min(LONGEST_BAND, call->ctx->piece_limit);
    LAM_EACH_ARRAY (array, call)
        if (array->storage == LAM_BAND &&
            (lam_rows(array) > longest || lam_cols(array) > longest || array->ld > longest))
            return true;
    return false;
}

/* Most calls need neither cuts nor copies, and should not pay for finding that out in full. */
static bool is_small_and_plain(const lam_call *call)
{
    const int64_t largest = lam_min(STRIDED_PIECE, call->ctx->piece_limit / 4);
    const lam_datatype work = lam_compute_type(call);
    bool plain = call->batch == 1;
    LAM_EACH_ARRAY (array, call)
        plain &= array->type == work && !array->is_table && array->span <= largest &&
                 (array->ld != 0 || array->storage != LAM_VECTOR);
    return plain;
}

static lam_status run_item(lam_call *call, void *state)
{
    const plan *plan = state;
    return !plan->chosen || plan->chosen[call->item] ? cut_outputs(call, state) : LAM_OK;
}

static lam_status run_planned(lam_call *call, const bool *chosen)
{
    plan plan;
    plan.chosen = chosen;
    plan.count = plan.depth = 0;
    LAM_TRY(plan_arrays(call, &plan, true));
    plan.output_cuts = plan.count;
    LAM_TRY(plan_arrays(call, &plan, false));
    return lam_for_each_item(call, run_item, &plan);
}

/* A build of OpenBLAS for OpenMP shares Lamina's threads, and any keeps small calls on the
 * caller's. On x86-64, it also keeps norms and searches there. */
static bool may_have_used_threads(const lam_call *call)
{
    enum { SMALL = 4096 };
    if (call->routine->reduction && call->routine->reduction != LAM_SUM)
        return false;
    bool is_large = false;
    LAM_EACH_ARRAY (array, call)
        is_large |= array->span > SMALL;
    return is_large && lam_openblas.get_parallel() == OPENBLAS_THREAD &&
           lam_openblas.get_num_threads() > 1;
}

lam_status lam_host_compute_items(lam_call *call, const bool *chosen)
{
    if (call->routine->on_host_long && has_long_band(call))
        return call->routine->on_host_long(call);
    LAM_TRY(lam_load_openblas(call->function));
    /* Level 1 takes none of OpenBLAS's buffers. */
    const bool takes_buffer = !call->routine->is_elementwise;
    if (takes_buffer)
        lam_enter_openblas();
    const lam_status status =
        is_small_and_plain(call) ? run_step(call, NULL) : run_planned(call, chosen);
    if (takes_buffer)
        lam_leave_openblas();
    if (may_have_used_threads(call))
        lam_note_other_threads();
    LAM_TRY(status);
    if (call->routine->reduction) {
        const lam_array *result = call->arrays[call->array_count - 1];
        lam_store_numbers(result->type, result->data, 1, 1, &call->result);
    }
    return LAM_OK;
}

/* Whether an Ex routine is the plain one of that type. */
static bool has_one_type(const lam_call *call, lam_datatype type)
{
    bool is_one = lam_compute_of(type) == lam_compute_type(call);
    LAM_EACH_ARRAY (array, call)
        is_one &= array->type == type || !lam_is_operand(array);
    return is_one;
}

lam_status lam_host_compute(lam_call *call)
{
    const lam_routine *routine = call->routine;
    const lam_datatype type = call->arrays[0]->type;
    const lam_simd_kernels *simd = lam_simd(call->ctx, type);
    const lam_step step = simd ? simd->dense[routine->origin] : NULL;
    if (!step)
        return lam_host_compute_items(call, NULL);
    if (routine->has_mixed_types && !has_one_type(call, type))
        return routine->origin == LAM_ORIGIN_copy
                   ? lam_host_convert_vector(call, call->arrays[1], call->arrays[0])
                   : lam_host_compute_items(call, NULL);
    const lam_status status = step(call);
    if (status == LAM_DECLINED)
        return lam_host_compute_items(call, NULL);
    lam_note_path(call, "vector kernels");
    return status;
}
