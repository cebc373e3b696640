/* Gives a routine's arrays their shapes and numbers. All the memory is allocated once. */
#include "dense/routines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 256, MOST_ITEMS = 1 << 23 };
static const size_t MOST_BYTES = (size_t)3 << 29;

static char *arena, *before, *theirs;
static double *counting;

static bool is(const char *text, const char *word)
{
    return text && strcmp(text, word) == 0;
}

static lam_datatype real_of(lam_datatype type)
{
    return type == LAM_C_32F ? LAM_R_32F : type == LAM_C_64F ? LAM_R_64F : type;
}

size_t size_of(lam_datatype type)
{
    return type == LAM_R_8I   ? 1
           : type == LAM_C_8I ? 2
                              : bytes_of(real_of(type), 1 + (real_of(type) != type));
}

void begin_problems(void)
{
    int64_t *numbers = malloc(MOST_ITEMS * sizeof *numbers);
    require(numbers, "out of host memory");
    for (int64_t i = 0; i < MOST_ITEMS; i++)
        numbers[i] = i;
    counting = uploaded(numbers, MOST_ITEMS * sizeof *numbers);
    free(numbers);
    arena = new_array(2 * MOST_BYTES);
    before = new_array(MOST_BYTES);
    theirs = new_array(2 * MOST_BYTES);
}

void *spare_memory(void)
{
    return theirs + MOST_BYTES;
}

argument *named(problem *p, const char *name)
{
    EACH_PARAMETER (each, p->routine)
        if (is(name, each->name))
            return &p->arguments[each - p->routine->parameters];
    return NULL;
}

static int64_t integer(problem *p, const char *name, int64_t otherwise)
{
    return name ? named(p, name)->integer : otherwise;
}

static int64_t length_of(problem *p, extent e)
{
    const int64_t first = integer(p, e.first, 1);
    const int64_t second = integer(p, e.second, first);
    return (e.selector ? integer(p, e.selector, 0) == e.value : first < second) ? first : second;
}

/* Returns the elements that the routine may use. */
static double shape(problem *p, const parameter *array, argument *a)
{
    enum { MOST_VALUES = 8 };
    const bool is_transposed = integer(p, array->op, LAM_OP_N) != LAM_OP_N;
    a->rows = length_of(p, is_transposed ? array->cols : array->rows);
    a->cols = length_of(p, is_transposed ? array->rows : array->cols);
    a->ld = is(array->storage, "band")
                ? integer(p, array->band[0], 0) + integer(p, array->band[1], 0) + 1
                : a->rows;
    a->span = is(array->storage, "packed")   ? a->rows * (a->rows + 1) / 2
              : is(array->storage, "values") ? MOST_VALUES
                                             : a->ld * a->cols;
    return array->fill && is(array->storage, "dense") ? (double)a->rows * (double)(a->rows + 1) / 2
                                                      : (double)a->span;
}

#define EACH_ARGUMENT(each, a, p)                                                                  \
    EACH_PARAMETER (each, (p)->routine)                                                            \
        for (argument *a = named(p, each->name); a; a = NULL)

static lam_datatype type_of(const problem *p, const parameter *each)
{
    return p->routine->types[each - p->routine->parameters];
}

/* Scalars are -1, which no library takes a short cut for. An output's beta is 0. */
bool measure(problem *p)
{
    double stored = 0;
    p->bytes = 0;
    EACH_ARGUMENT (each, a, p)
        a->integer = each->kind == IS_SCALAR ? -1 : a->integer;
    EACH_ARGUMENT (each, a, p) {
        if (each->kind == IS_SIZE && each->rows.first && a->integer > length_of(p, each->rows))
            return false;
        if (each->kind == IS_ARRAY) {
            const bool is_updated = is(each->access, "inout");
            const bool is_value = is(each->storage, "values");
            const double bytes =
                (double)size_of(type_of(p, each)) * (double)(is_value ? 0 : p->batch);
            const bool is_replaced = is_updated && is(each->factor, "beta");
            if (is_replaced)
                named(p, each->factor)->integer = 0;
            p->bytes += shape(p, each, a) * bytes * (1 + (is_updated && !is_replaced));
            if (is(p->routine->batch, "table") && !is_value && !is(each->storage, "block"))
                p->bytes += (double)p->batch * sizeof(void *);
            stored += (double)a->span * bytes;
        }
        const argument *owner = named(p, each->owner);
        if (each->kind == IS_STEP)
            a->integer = each[-1 - (each[-1].kind == IS_TYPE)].structure ? owner->ld : 1;
        else if (each->kind >= IS_STRIDE)
            a->integer = each->kind == IS_STRIDE ? owner->span : p->batch;
    }
    return stored <= (double)MOST_BYTES && p->batch <= MOST_ITEMS;
}

static void repeat(char *array, size_t filled, size_t bytes)
{
    for (; filled < bytes; filled *= 2)
        here.copy(array + filled, array, filled < bytes - filled ? filled : bytes - filled);
}

static void set(lam_datatype type, void *first, int64_t count, int64_t step, double value)
{
    lam_context *ctx = here.ctx;
    LAMINA(type == LAM_R_32F    ? lam_sset(ctx, count, (float)value, first, step)
           : type == LAM_R_64F  ? lam_dset(ctx, count, value, first, step)
           : type == LAM_C_32F  ? lam_cset(ctx, count, (float)value, first, step)
           : type == LAM_C_64F  ? lam_zset(ctx, count, value, first, step)
           : type == LAM_R_16BF ? lam_bset(ctx, count, (float)value, first, step)
                                : lam_hset(ctx, count, (float)value, first, step));
}

static void randomise(lam_datatype type, char *array, size_t count, double scale)
{
    enum { DISTINCT = 10007 };
    static double numbers[DISTINCT];
    const size_t bytes = count * size_of(type);
    const lam_datatype real = type == LAM_R_8I || type == LAM_C_8I ? LAM_R_16F : real_of(type);
    const size_t distinct = bytes < bytes_of(real, DISTINCT) ? bytes / bytes_of(real, 1) : DISTINCT;
    for (size_t i = 0; i < distinct; i++)
        numbers[i] = (drand48() - 0.5) * scale;
    upload_numbers(array, real, numbers, distinct);
    repeat(array, bytes_of(real, DISTINCT), bytes);
}

/* Near the identity, so that a matrix stays regular however often it is factorised or applied. */
static void fill_system(problem *p, const parameter *array, const argument *a)
{
    const lam_datatype type = type_of(p, array);
    const int64_t bytes = (int64_t)size_of(type);
    const int64_t side = a->rows < a->cols ? a->rows : a->cols;
    const bool is_lower = integer(p, array->fill, LAM_FILL_UPPER) == LAM_FILL_LOWER;
    const bool is_packed = is(array->storage, "packed");
    char *first = a->items;
    randomise(type, first, (size_t)(a->span * p->batch), 0.25 / (double)a->rows);
    if (is(array->storage, "band"))
        set(type, first + (is_lower ? 0 : a->ld - 1) * bytes, side, a->ld, 1);
    else if (p->batch == 1 && !is_packed)
        set(type, first, side, a->ld + 1, 1);
    else
        for (int64_t i = 0; i < side; i++) {
            const int64_t column =
                !is_packed ? i * a->ld : i * (is_lower ? 2 * side - i - 1 : i + 1) / 2;
            set(type, first + (column + i) * bytes, p->batch, a->span, 1);
        }
}

static void fill_array(problem *p, const parameter *array, const argument *a)
{
    const lam_datatype type = type_of(p, array);
    const bool is_first = is(array->name, "A") || is(array->name, "AP");
    const bool is_square = array->structure && is(array->rows.first, array->cols.first);
    if (is(array->holds, "pivots")) {
        int32_t *pivots = malloc((size_t)a->span * sizeof *pivots);
        require(pivots, "out of host memory");
        for (int32_t i = 0; i < a->span; i++)
            pivots[i] = i + 1;
        LAMINA(lam_upload(here.ctx, a->items, pivots, (size_t)a->span * sizeof *pivots));
        repeat(a->items, (size_t)a->span * sizeof *pivots,
               (size_t)(a->span * p->batch) * sizeof *pivots);
        free(pivots);
    } else if (!is(array->holds, "numbers")) {
        return;
    } else if (is(array->storage, "values")) {
        set(type, a->items, a->span, 1, -1);
    } else if (is_square || (is_first && is(array->access, "inout"))) {
        fill_system(p, array, a);
    } else {
        randomise(type, a->items, (size_t)(a->span * p->batch), 0.25);
    }
}

/* Addresses are below 2^52, so as doubles they are subnormal, and add up exactly. */
static void fill_table(const argument *a, int64_t batch, size_t item_bytes)
{
    double first = 0;
    memcpy(&first, (const void *)&a->items, sizeof first);
    LAMINA(lam_dset(here.ctx, batch, first, a->table, 1));
    LAMINA(lam_daxpy(here.ctx, batch, (double)item_bytes, counting, 1, a->table, 1));
}

static void *take(char **next, size_t bytes)
{
    void *taken = *next;
    *next += (bytes / ALIGNMENT + 1) * ALIGNMENT;
    return taken;
}

bool takes_device_values(const routine *r)
{
    bool does = r->has_device_scalars;
    EACH_PARAMETER (each, r)
        does |= is(each->storage, "values") && !is(each->holds, "status");
    return does;
}

void fill(problem *p)
{
    static _Alignas(16) char on_host[MOST_PARAMETERS][16];
    char *next = arena;
    EACH_ARGUMENT (each, a, p) {
        const lam_datatype type = type_of(p, each);
        char *own = on_host[each - p->routine->parameters];
        if (each->kind == IS_SCALAR) {
            a->pointer = take(&next, size_of(type));
            set(type, a->pointer, 1, 1, (double)a->integer);
            if (!takes_device_values(p->routine)) {
                LAMINA(lam_download(here.ctx, own, a->pointer, size_of(type)));
                a->pointer = own;
            }
        } else if (is(each->holds, "status")) {
            a->pointer = own;
        } else if (each->kind == IS_ARRAY) {
            const size_t item_bytes = (size_t)a->span * size_of(type);
            a->pointer = a->items = take(&next, item_bytes * (size_t)p->batch);
            fill_array(p, each, a);
            if (!p->routine->batch || is(each->storage, "block"))
                continue;
            a->table = take(&next, (size_t)p->batch * sizeof(void *));
            fill_table(a, p->batch, item_bytes);
            a->pointer = is(p->routine->batch, "table") ? a->table : a->items;
        }
    }
}

/* By the last output that holds numbers. Both start from the same one. */
bool contenders_agree(problem *p, contender rival, contender lamina)
{
    const parameter *last = NULL;
    const parameter *changed = NULL;
    EACH_PARAMETER (each, p->routine) {
        if (is(each->holds, "numbers") && !is(each->access, "in") && !is(each->storage, "values")) {
            changed = last;
            last = each;
        }
    }
    if (!last)
        return true;
    const argument *out = named(p, last->name);
    const argument *first = changed ? named(p, changed->name) : out;
    const lam_datatype type = type_of(p, last);
    const size_t bytes = (size_t)(out->span * p->batch) * size_of(type);
    const size_t kept = (size_t)((char *)out->items - (char *)first->items) + bytes;
    here.copy(before, first->items, kept);
    rival(p);
    here.copy(theirs, out->items, bytes);
    here.copy(first->items, before, kept);
    lamina(p);
    const output ours = {out->items, real_of(type), bytes / bytes_of(real_of(type), 1)};
    const double tolerance = ours.type == LAM_R_64F ? 1e-10 : ours.type == LAM_R_32F ? 1e-3 : 2e-2;
    return is_near(ours, theirs, tolerance);
}
