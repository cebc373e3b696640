/* Puts a trial's arrays into memory between guard bands, and judges what comes back. */
#include "harness/state.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    GUARD_BYTES = 256,
    POISON = 0xff, /* NaN in every floating format */
    TOLERANCE = 16,
};

int64_t items_of(const operand *array)
{
    if (array->span == 0)
        return 0;
    return array->shape == VALUES ? 1 : array->trial->batch;
}

static bool is_per_item(const operand *array)
{
    return array->shape != INTEGERS && array->shape != VALUES;
}

bool has_table(const operand *array)
{
    return array->trial->form->batching == BY_TABLE && is_per_item(array);
}

static int64_t item_position(const operand *array, int64_t item)
{
    return array->first_item + item * array->item_distance;
}

static int64_t reserve(trial *t, int64_t bytes, int64_t misalignment)
{
    int64_t start = (t->bytes + GUARD_BYTES - 1) / GUARD_BYTES * GUARD_BYTES + misalignment;
    t->bytes = start + bytes + GUARD_BYTES;
    return start;
}

static void place(trial *t, operand *array)
{
    const int64_t bytes = format_bytes(array->type);
    const int64_t items = items_of(array);
    array->is_on_host = (has_table(array) || array->shape == VALUES) && random_below(t, 2);
    const bool aligned = random_below(t, 3);
    int64_t distance = array->span * bytes;
    if (is_per_item(array) && !t->is_packed)
        distance = aligned ? (distance + 15) / 16 * 16 : distance + random_below(t, 3) * bytes;
    array->item_distance = array->is_shared ? 0 : distance;
    array->first_item = reserve(t, items * distance, aligned ? 0 : bytes);
    if (is_per_item(array) && items && !t->is_packed && random_below(t, 4) == 0) {
        array->first_item = item_position(array, items - 1);
        array->item_distance *= -1;
    }
    if (has_table(array))
        array->table = reserve(t, items * (int64_t)sizeof(void *), 0);
}

static void write_inputs(trial *t, const operand *array)
{
    const int64_t bytes = format_bytes(array->type);
    for (int64_t item = 0; item < items_of(array); item++) {
        char *first = t->given + item_position(array, item);
        for (int64_t k = 0; k < array->span; k++) {
            const cell *c = cell_at(array, item, k);
            if (c->is_given)
                encode(c->is_real_only ? format_part(array->type) : array->type, first + k * bytes,
                       c->input);
        }
        if (has_table(array))
            ((void **)(t->given + array->table))[item] = t->in_context + item_position(array, item);
    }
}

static void store_scalars(trial *t, int64_t position)
{
    for (parameter *p = t->parameters; p < t->parameters + t->parameter_count; p++) {
        if (p->kind == SCALAR) {
            encode(sums_type(t), t->given + position, p->scalar);
            p->pointer = t->in_context + position;
            position += format_bytes(sums_type(t));
        }
    }
}

static void add_derived_parameters(trial *t)
{
    const form *form = t->form;
    for (int i = 0; i < t->operand_count && form->batching == BY_STRIDE; i++) {
        operand *array = &t->operands[i];
        if (!is_per_item(array))
            continue;
        parameter *stride = array->stride_name ? add_parameter(t, "", array->stride_name, STRIDE)
                                               : add_parameter(t, "stride", array->name, STRIDE);
        stride->integer = array->item_distance / format_bytes(array->type);
        stride->array = array;
    }
    if (form->batching != UNBATCHED) {
        parameter *count = add_parameter(t, "", form->count_name, SIZE);
        count->integer = t->batch;
        count->bad_values[count->bad_count++] = -1;
    }
    for (int i = 0; i < form->type_argument_count; i++) {
        parameter *type = add_parameter(t, "", form->type_arguments[i].name, TYPE);
        type->integer = t->combination[i];
        type->bad_values[type->bad_count++] = -7;
    }
}

void lay_out(trial *t, char *context_memory)
{
    t->bytes = GUARD_BYTES;
    for (int i = 0; i < t->operand_count; i++)
        place(t, &t->operands[i]);
    const int64_t scalars = reserve(t, MOST_PARAMETERS * (int64_t)sizeof(lam_cdouble), 0);
    const size_t bytes = (size_t)t->bytes;
    REQUIRE(bytes <= CONTEXT_BYTES, "%s needs %zu bytes", t->form->name, bytes);
    t->in_context = context_memory;
    t->given = memset(malloc(bytes), POISON, bytes);
    t->returned = malloc(bytes);
    for (int i = 0; i < t->operand_count; i++)
        write_inputs(t, &t->operands[i]);
    if (t->form->stores_scalars)
        store_scalars(t, scalars);
    t->on_host = memcpy(malloc(bytes), t->given, bytes);
    OK(lam_upload(t->ctx, t->in_context, t->given, bytes));

    for (int i = 0; i < t->parameter_count; i++) {
        const operand *array = t->parameters[i].array;
        if (!array || (items_of(array) == 0 && random_below(t, 2)))
            continue;
        char *memory = array->is_on_host ? t->on_host : t->in_context;
        t->parameters[i].pointer = memory + (has_table(array) ? array->table : array->first_item);
    }
    add_derived_parameters(t);
}

/* Merges the two memories: values on the host trade places with their untouched twins. */
void fetch_results(trial *t)
{
    REQUIRE(lam_download(t->ctx, t->returned, t->in_context, (size_t)t->bytes) == LAM_OK, "%s: %s",
            describe(t), lam_last_error());
    for (int i = 0; i < t->operand_count; i++) {
        const operand *array = &t->operands[i];
        if (array->shape != VALUES || !array->is_on_host)
            continue;
        for (int64_t k = 0; k < array->span * format_bytes(array->type); k++) {
            char kept = t->returned[array->first_item + k];
            t->returned[array->first_item + k] = t->on_host[array->first_item + k];
            t->on_host[array->first_item + k] = kept;
        }
    }
}

char *snapshot(const trial *t)
{
    char *copy = malloc(2 * (size_t)t->bytes);
    REQUIRE(lam_download(t->ctx, copy, t->in_context, (size_t)t->bytes) == LAM_OK, "%s: %s",
            describe(t), lam_last_error());
    memcpy(copy + t->bytes, t->on_host, (size_t)t->bytes);
    return copy;
}

bool is_written(const operand *array)
{
    for (int64_t k = 0; k < array->span; k++)
        if (array->cells[k].is_put)
            return true;
    return false;
}

static void require_nothing_written(trial *t, const char *when)
{
    const size_t bytes = (size_t)t->bytes;
    REQUIRE(memcmp(t->on_host, t->given, bytes) == 0, "%s wrote host memory %s", describe(t), when);
    if (memcmp(t->returned, t->given, bytes) == 0)
        return;
    int64_t at = 0;
    while (t->returned[at] == t->given[at])
        at++;
    const operand *near = t->operands;
    for (int i = 1; i < t->operand_count; i++)
        if (llabs(at - t->operands[i].first_item) < llabs(at - near->first_item))
            near = &t->operands[i];
    cr_assert_fail("%s wrote %s, at element %" PRId64 " from %s", describe(t), when,
                   (at - near->first_item) / format_bytes(near->type), near->name);
}

wide got(const operand *array, int64_t row, int64_t col)
{
    const int64_t offset = offset_of(array, row, col) * format_bytes(array->type);
    return decode(array->type,
                  array->trial->returned + item_position(array, array->trial->item) + offset);
}

void expect_zero(trial *t, const char *what, sum residual)
{
    const long double epsilon = format_epsilon(t->operands[0].type);
    REQUIRE(cabsl(residual.value) <= TOLERANCE * epsilon * residual.size,
            "%s: in item %" PRId64 ", %s is off by %Lg", describe(t), t->item, what,
            cabsl(residual.value));
}

static bool is_close(const trial *t, const operand *array, wide found, sum expected)
{
    const long double epsilon = format_epsilon(array->type);
    if (epsilon == 0)
        return found == expected.value;
    const long double of_sums = format_epsilon(sums_type(t));
    return cabsl(found - expected.value) <=
           TOLERANCE * fminl(of_sums, epsilon) * expected.size + epsilon * cabsl(expected.value);
}

/* Each element that passes is set back, so that whatever still differs was written wrongly. */
static void compare_item(trial *t, const operand *array, int64_t item)
{
    const int64_t bytes = format_bytes(array->type);
    for (int64_t k = 0; k < array->span; k++) {
        const cell *c = cell_at(array, item, k);
        const int64_t at = item_position(array, item) + k * bytes;
        if (c->is_put) {
            const wide found = decode(array->type, t->returned + at);
            REQUIRE(is_close(t, array, found, c->expected),
                    "%s: item %" PRId64 " has %s[%" PRId64 "] = %Lg%+Lgi, not %Lg%+Lgi",
                    describe(t), item, array->name, k, creall(found), cimagl(found),
                    creall(c->expected.value), cimagl(c->expected.value));
        }
        if (c->is_put || c->is_free)
            memcpy(t->returned + at, t->given + at, (size_t)bytes);
    }
}

void compare_results(trial *t)
{
    for (t->item = 0; t->item < t->batch; t->item++)
        if (t->checks[t->item % DISTINCT_ITEMS] &&
            (t->item < DISTINCT_ITEMS || t->item == t->batch - 1))
            t->checks[t->item % DISTINCT_ITEMS](t);
    for (int i = 0; i < t->operand_count; i++)
        for (int64_t item = 0; item < items_of(&t->operands[i]); item++)
            compare_item(t, &t->operands[i], item);
    require_nothing_written(t, "where it must not");
}

typedef struct allocation {
    struct allocation *next;
    max_align_t data[];
} allocation;

void *scratch(trial *t, int64_t count, size_t bytes)
{
    allocation *made = calloc(1, sizeof *made + (size_t)count * bytes);
    made->next = t->scratch;
    t->scratch = made;
    return made->data;
}

void release(trial *t)
{
    for (allocation *each; (each = t->scratch); free(each))
        t->scratch = each->next;
    for (int i = 0; i < t->operand_count; i++)
        free(t->operands[i].cells);
    free(t->given);
    free(t->on_host);
    free(t->returned);
}
