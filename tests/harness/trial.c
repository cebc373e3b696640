/* Draws the arguments that a reference declares, and keeps what it reads and writes. */
#include "harness/state.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ONE_OF(t, ...)                                                                             \
    ((int64_t[]){__VA_ARGS__}[random_below(t, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))])

int64_t random_below(trial *t, int64_t bound)
{
    t->random = t->random * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(t->random >> 33) % bound;
}

static long double random_part(trial *t)
{
    if (t->is_exact)
        return (long double)ONE_OF(t, -3, -2, -1, 1, 2, 3);
    const long double coarse = (long double)random_below(t, 1 << 30);
    return ldexpl(coarse + ldexpl((long double)random_below(t, 1 << 30), -30), -29) - 1;
}

wide random_number(trial *t)
{
    const long double re = random_part(t);
    return make_wide(re, format_is_complex(sums_type(t)) ? random_part(t) : 0);
}

lam_datatype sums_type(const trial *t)
{
    return t->combination ? (lam_datatype)t->combination[t->form->type_argument_count]
                          : t->form->sums;
}

lam_datatype element_type(const trial *t)
{
    return t->combination ? sums_type(t) : t->form->element;
}

bool is_row_major(const trial *t)
{
    return t->form->row_major;
}

bool is_middle_item(const trial *t)
{
    return t->item == (t->form->batching != UNBATCHED);
}

static lam_datatype type_of(const trial *t, const char *name, lam_datatype otherwise)
{
    for (int i = 0; i < t->form->type_argument_count; i++)
        for (int k = 0; k < 2; k++)
            if (t->form->type_arguments[i].of[k] &&
                strcmp(t->form->type_arguments[i].of[k], name) == 0)
                return (lam_datatype)t->combination[i];
    return otherwise;
}

parameter *add_parameter(trial *t, const char *prefix, const char *name, parameter_kind kind)
{
    REQUIRE(t->parameter_count < MOST_PARAMETERS, "%s has too many parameters", t->form->name);
    parameter *added = &t->parameters[t->parameter_count++];
    snprintf(added->name, sizeof added->name, "%s%s", prefix, name);
    added->kind = kind;
    return added;
}

parameter *find_parameter(trial *t, const char *name)
{
    const char *declared = name;
    for (const renaming *r = t->renamings; r < t->renamings + t->renaming_count; r++)
        if (r->call == t->calls[t->position] && strcmp(r->name, name) == 0)
            declared = r->declared;
    for (int i = 0; i < t->parameter_count; i++)
        if (strcmp(t->parameters[i].name, declared) == 0)
            return &t->parameters[i];
    cr_assert_fail("%s has an argument %s that its reference lacks", t->form->name, name);
    abort();
}

void add_bad_value(parameter *p, int64_t value)
{
    p->bad_values[p->bad_count++] = value;
}

/* The items after the first get the arguments that the first one drew. */
parameter *drawn_before(trial *t)
{
    if (t->item == 0)
        return NULL;
    while (t->parameters[t->cursor].kind == STEP)
        t->cursor++;
    return &t->parameters[t->cursor++];
}

static int64_t pick_letter(trial *t, const char *name, const char *all, const char *allowed)
{
    parameter *p = drawn_before(t);
    if (!p) {
        p = add_parameter(t, "", name, ENUM);
        p->integer = strchr(all, allowed[random_below(t, (int64_t)strlen(allowed))]) - all;
        add_bad_value(p, -1);
        for (size_t value = 0; value <= strlen(all); value++)
            if (!all[value] || !strchr(allowed, all[value]))
                add_bad_value(p, (int64_t)value);
    }
    return p->integer;
}

lam_op pick_op(trial *t, const char *name, const char *allowed)
{
    return (lam_op)pick_letter(t, name, "NTC", allowed);
}

lam_fill pick_fill(trial *t, const char *name)
{
    return (lam_fill)pick_letter(t, name, "LU", "LU");
}

lam_diag pick_diag(trial *t, const char *name)
{
    return (lam_diag)pick_letter(t, name, "NU", "NU");
}

lam_side pick_side(trial *t, const char *name)
{
    return (lam_side)pick_letter(t, name, "LR", "LR");
}

static int64_t random_size(trial *t)
{
    switch (t->flavour) {
    case LARGER: return ONE_OF(t, 3, 16, 32, 33, 64, 65, 100);
    case LARGEST: return ONE_OF(t, 9, 136, MOST_ROWS);
    case LONG_BATCH: return 2;
    case FULL_BLOCKS: return 1 + random_below(t, 16);
    case EDGES: return ONE_OF(t, 1, 2, 6, 7, 8, 10, 11, 15, 16, 17, 23, 31, 32, 32, 33, 47, 48, 49);
    case REFUSALS: return 2 + random_below(t, 5);
    case BROKEN: return ONE_OF(t, 2, 3, 5, 9, 20, 40);
    default: return ONE_OF(t, 0, 1, 1, 2, 3, 4, 5, 7, 8, 9, 12, 17);
    }
}

/* Now and then it is larger than a block of threads. */
int64_t some_size(trial *t)
{
    return t->flavour != REFUSALS && random_below(t, 40) == 0 ? 270 : random_size(t);
}

bool must_use_all(const trial *t)
{
    return t->flavour == REFUSALS || t->flavour == BROKEN;
}

void keep_sums_exact(trial *t)
{
    t->is_exact = true;
}

static int64_t declare_size(trial *t, const char *name, int64_t size, int64_t most)
{
    parameter *p = drawn_before(t);
    if (!p) {
        p = add_parameter(t, "", name, SIZE);
        p->integer = size < most ? size : most;
        add_bad_value(p, -1);
        add_bad_value(p, INT64_MIN);
        if (most < INT64_MAX)
            add_bad_value(p, most + 1);
    }
    return p->integer;
}

int64_t pick_size_up_to(trial *t, const char *name, int64_t most)
{
    return declare_size(t, name, random_size(t), most);
}

int64_t pick_size(trial *t, const char *name)
{
    return pick_size_up_to(t, name, INT64_MAX);
}

int64_t pick_length(trial *t, const char *name)
{
    if (t->flavour != LARGER)
        return pick_size(t, name);
    /* The error of a long sum depends on its order, unless it is exact. */
    t->is_exact = true;
    return declare_size(t, name, ONE_OF(t, 300, 9000, 66000), INT64_MAX);
}

static wide pick_number(trial *t, const char *name, lam_datatype type)
{
    parameter *p = drawn_before(t);
    if (!p) {
        p = add_parameter(t, "", name, SCALAR);
        const int64_t special = t->flavour == ORDINARY ? random_below(t, 5) : 2;
        wide drawn = random_number(t);
        if (t->is_exact)
            drawn = make_wide(fminl(creall(drawn), 2), fmaxl(cimagl(drawn), -2));
        p->scalar = rounded(type, special < 2 ? (wide)special : drawn);
    }
    return p->scalar;
}

wide pick_scalar(trial *t, const char *name)
{
    return pick_number(t, name, type_of(t, name, sums_type(t)));
}

wide pick_real(trial *t, const char *name)
{
    return pick_number(t, name, format_part(type_of(t, name, sums_type(t))));
}

bool by_chance(trial *t)
{
    parameter *p = drawn_before(t);
    if (!p) {
        p = add_parameter(t, "", "", HIDDEN);
        p->integer = !must_use_all(t) && random_below(t, 3) == 0;
    }
    return p->integer;
}

static operand *add_operand(trial *t, const char *name, operand made)
{
    REQUIRE(t->operand_count < MOST_OPERANDS, "%s has too many arrays", t->form->name);
    made.trial = t;
    made.name = name;
    made.type = type_of(t, name, made.type);
    if (made.rows && made.cols) {
        int64_t ends = offset_of(&made, made.rows - 1, made.cols - 1) - offset_of(&made, 0, 0);
        made.span = llabs(ends) + 1;
    }
    made.cells =
        calloc((size_t)(made.span * (t->batch > 1 ? DISTINCT_ITEMS : 1) + 1), sizeof(cell));
    t->operands[t->operand_count] = made;
    return add_parameter(t, "", name, POINTER)->array = &t->operands[t->operand_count++];
}

/* Where the step is to be ignored, it is sometimes nonsense. */
static parameter *add_step(trial *t, const char *prefix, const char *name, int64_t step,
                           bool ignored)
{
    parameter *p = add_parameter(t, prefix, name, STEP);
    p->integer = ignored ? ONE_OF(t, step, 0, -5, INT64_MAX) : step;
    add_bad_value(p, INT64_MAX);
    return p;
}

operand *vector(trial *t, const char *name, int64_t length, increments rule)
{
    const parameter *before = drawn_before(t);
    if (before)
        return before->array;
    int64_t step = rule == POSITIVE_INCREMENT ? ONE_OF(t, 1, 1, 2, 3) : ONE_OF(t, 1, 1, 2, -1, -3);
    if (rule == ANY_INCREMENT && t->flavour == ORDINARY && length <= 3 && random_below(t, 3) == 0)
        step = 0;
    operand *array = add_operand(
        t, name,
        (operand){
            .shape = VECTOR, .type = element_type(t), .rows = length, .cols = 1, .step = step});
    parameter *p = add_step(t, "inc", name, step, length == 1);
    add_bad_value(p, INT64_MIN);
    if (rule != ANY_INCREMENT)
        add_bad_value(p, 0);
    if (rule == POSITIVE_INCREMENT)
        add_bad_value(p, -1);
    return array;
}

static void add_leading_dimension(trial *t, const char *name, const char *ld_name,
                                  const operand *array)
{
    const bool row_major = t->form->row_major;
    parameter *p = add_step(t, ld_name ? "" : "ld", ld_name ? ld_name : name, array->step,
                            (row_major ? array->rows : array->cols) == 1);
    p->name[2] = (char)tolower(p->name[2]);
    add_bad_value(p, (row_major ? array->cols : array->rows) - 1);
    add_bad_value(p, -array->step);
}

operand *dense_with(trial *t, const char *name, const char *ld_name, int64_t rows, int64_t cols)
{
    const parameter *before = drawn_before(t);
    if (before)
        return before->array;
    const int64_t run = t->form->row_major ? cols : rows;
    const int64_t step = (run ? run : 1) + (t->is_packed ? 0 : ONE_OF(t, 0, 0, 1, 4));
    operand *array = add_operand(
        t, name,
        (operand){
            .shape = DENSE, .type = element_type(t), .rows = rows, .cols = cols, .step = step});
    add_leading_dimension(t, name, ld_name, array);
    return array;
}

operand *dense(trial *t, const char *name, int64_t rows, int64_t cols)
{
    return dense_with(t, name, NULL, rows, cols);
}

operand *alias(trial *t, const char *name, operand *of)
{
    if (!drawn_before(t)) {
        add_parameter(t, "", name, POINTER)->array = of;
        add_leading_dimension(t, name, NULL, of);
    }
    return of;
}

static operand *flat(trial *t, const char *name, shape shape, lam_datatype type, int64_t length)
{
    const parameter *before = drawn_before(t);
    return before
               ? before->array
               : add_operand(
                     t, name,
                     (operand){.shape = shape, .type = type, .rows = length, .cols = 1, .step = 1});
}

operand *adjacent(trial *t, const char *name, int64_t length)
{
    return flat(t, name, ADJACENT, element_type(t), length);
}

operand *values(trial *t, const char *name, int64_t count, lam_datatype type)
{
    return flat(t, name, VALUES, type, count);
}

operand *anywhere(trial *t, const char *name, int64_t length, lam_datatype type)
{
    return flat(t, name, t->flavour == BROKEN ? ADJACENT : VALUES, type, length);
}

operand *reals(trial *t, const char *name, int64_t length)
{
    return flat(t, name, ADJACENT, format_part(element_type(t)), length);
}

static operand *flat_or_null(trial *t, const char *name, shape shape, lam_datatype type,
                             int64_t length)
{
    if (by_chance(t))
        return drawn_before(t) ? NULL : add_parameter(t, "", name, POINTER)->array;
    operand *array = flat(t, name, shape, type, length);
    array->is_optional = true;
    return array;
}

operand *optional_adjacent(trial *t, const char *name, int64_t length)
{
    return flat_or_null(t, name, ADJACENT, element_type(t), length);
}

operand *integers(trial *t, const char *name, int64_t length, bool optional)
{
    return (optional ? flat_or_null : flat)(t, name, INTEGERS, LAM_R_32I, length);
}

int64_t offset_of(const operand *array, int64_t row, int64_t col)
{
    REQUIRE(0 <= row && row < array->rows && 0 <= col && col < array->cols,
            "the reference of %s leaves %s", array->trial->form->name, array->name);
    if (array->shape == DENSE)
        return array->trial->form->row_major ? row * array->step + col : row + col * array->step;
    return array->step < 0 ? (row + 1 - array->rows) * array->step : row * array->step;
}

cell *cell_at(const operand *array, int64_t item, int64_t offset)
{
    const bool is_single = array->is_shared || array->shape == VALUES;
    return &array->cells[(is_single ? 0 : item % DISTINCT_ITEMS) * array->span + offset];
}

static cell *cell_of(const operand *array, int64_t row, int64_t col)
{
    return cell_at(array, array->trial->item, offset_of(array, row, col));
}

void give(operand *array, int64_t row, int64_t col, wide value)
{
    cell *c = cell_of(array, row, col);
    if (array->is_shared && c->is_given)
        return;
    c->input = rounded(array->type, value);
    c->is_given = true;
}

wide get(operand *array, int64_t row, int64_t col)
{
    const cell *c = cell_of(array, row, col);
    if (!c->is_given)
        give(array, row, col, random_number(array->trial));
    return c->input;
}

wide get_real(operand *array, int64_t row, int64_t col)
{
    cell_of(array, row, col)->is_real_only = true;
    return creall(get(array, row, col));
}

sum current(operand *array, int64_t row, int64_t col)
{
    const cell *c = cell_of(array, row, col);
    return c->is_put ? c->expected : just(get(array, row, col));
}

void put(operand *array, int64_t row, int64_t col, sum expected)
{
    cell *c = cell_of(array, row, col);
    c->expected = expected;
    c->is_put = true;
}

void allow_any(operand *array, int64_t row, int64_t col)
{
    cell *c = cell_of(array, row, col);
    c->is_free = true;
    c->is_put = false;
}

void expect_zero_pivot(trial *t)
{
    t->leaves_zero_pivot = true;
}

void needs_kernels(trial *t, bool if_so)
{
    t->needs_kernels |= if_so;
}

void check_afterwards(trial *t, void (*check)(trial *t))
{
    t->checks[t->item] = check;
}

operand *operand_named(trial *t, const char *name)
{
    return find_parameter(t, name)->array;
}

lam_datatype datatype_of(const operand *array)
{
    return array->type;
}

int64_t rows_of(const operand *array)
{
    return array->rows;
}

int64_t cols_of(const operand *array)
{
    return array->cols;
}

/* An input that the first item only read can serve the others too, with a stride of zero. */
static void share_some_inputs(trial *t)
{
    for (int i = 0; i < t->operand_count; i++) {
        operand *array = &t->operands[i];
        bool is_read = false, is_kept = true;
        for (const cell *c = array->cells; c < array->cells + array->span; c++) {
            is_read |= c->is_given;
            is_kept &= !c->is_put && !c->is_free;
        }
        array->is_shared = array->shared_with ? array->shared_with->is_shared
                                              : is_read && is_kept && random_below(t, 5) == 0;
    }
}

void run_reference(trial *t)
{
    for (t->item = 0; t->item == 0 || (t->item < t->batch && t->item < DISTINCT_ITEMS); t->item++) {
        t->cursor = 0;
        t->form->reference(t);
        if (t->item == 0 && t->form->batching == BY_STRIDE && t->flavour != REFUSALS)
            share_some_inputs(t);
    }
}
