/* Checks of the arguments that go by value. */
#include "runtime/checks.h"

enum { MOST_VALUES = 64 };

const char *lam_name_of(const lam_enum_names *names, int32_t value)
{
    for (int i = 0; i < names->count; i++)
        if (names->values[i].value == value)
            return names->values[i].name;
    return NULL;
}

/* `listed` has a bit for each position in `names`. */
static lam_status refuse_value(const char *function, const char *name, int32_t value,
                               const lam_enum_names *names, uint64_t listed, const char *condition)
{
    char given[MOST_VALUES] = "";
    if (lam_name_of(names, value))
        lam_append(given, sizeof given, "%s", lam_name_of(names, value));
    else
        lam_append(given, sizeof given, "%" PRId32, value);

    char wanted[LAM_MESSAGE_BYTES] = "";
    int left = __builtin_popcountll(listed);
    if (left > 12)
        return lam_refuse(function, name, "%s is %s, which is no %s", name, given, names->type);
    for (int i = 0; i < names->count; i++) {
        if (listed & LAM_BIT(i)) {
            left--;
            const char *joint = left > 1 ? ", " : left == 1 ? " or " : "";
            lam_append(wanted, sizeof wanted, "%s%s", names->values[i].name, joint);
        }
    }
    return lam_refuse(function, name, "%s is %s, but %smust be %s", name, given, condition, wanted);
}

lam_status lam_search_choice(const char *function, const char *name, int32_t value,
                             const lam_enum_names *names, uint64_t allowed)
{
    uint64_t listed = 0;
    for (int i = 0; i < names->count; i++) {
        int32_t candidate = names->values[i].value;
        if (allowed == LAM_ANY_VALUE || allowed & LAM_BIT(candidate)) {
            if (candidate == value)
                return LAM_OK;
            listed |= LAM_BIT(i % MOST_VALUES);
        }
    }
    return refuse_value(function, name, value, names, listed, "");
}

static int agreement(const int32_t *row, const lam_type_argument *arguments, int count)
{
    int same = 0;
    while (same < count && row[same] == arguments[same].value)
        same++;
    return same;
}

lam_status lam_match_types(const char *function, const lam_type_argument *arguments, int count,
                           const int32_t *table, int rows, lam_datatype *sums)
{
    const int32_t *end = table + (ptrdiff_t)rows * (count + 1);
    for (const int32_t *row = table; row < end; row += count + 1) {
        if (row[0] == arguments[0].value && agreement(row, arguments, count) == count) {
            *sums = (lam_datatype)row[count];
            return LAM_OK;
        }
    }
    int agreed = 0;
    uint64_t listed = 0; /* what the rows that agree the longest have in the next place */
    for (const int32_t *row = table; row < end; row += count + 1) {
        const int same = agreement(row, arguments, count);
        if (same > agreed) {
            agreed = same;
            listed = 0;
        }
        for (int i = 0; same == agreed && i < arguments[same].names->count; i++)
            if (arguments[same].names->values[i].value == row[same])
                listed |= LAM_BIT(i);
    }
    const lam_type_argument *odd = &arguments[agreed];
    const char *condition = agreed ? "with the other types as given it " : "";
    return refuse_value(function, odd->name, odd->value, odd->names, listed, condition);
}

lam_status lam_check_at_most(const char *function, const char *name, int64_t size,
                             const char *bound_name, int64_t bound)
{
    if (size <= bound)
        return LAM_OK;
    return lam_refuse(function, name,
                      "%s is %" PRId64 ", but must be at most %s, which is %" PRId64, name, size,
                      bound_name, bound);
}

lam_status lam_read_op(const char *function, const char *name, char letter, lam_op *op)
{
    switch (letter | ' ') {
    case 'n': *op = LAM_OP_N; return LAM_OK;
    case 't': *op = LAM_OP_T; return LAM_OK;
    case 'c': *op = LAM_OP_C; return LAM_OK;
    default: break;
    }
    if (letter < ' ' || letter > '~')
        return lam_refuse(function, name, "%s is %d, but must be 'n', 't' or 'c'", name, letter);
    return lam_refuse(function, name, "%s is '%c', but must be 'n', 't' or 'c'", name, letter);
}

static bool survives(double given, double held, bool is_integer)
{
    if (is_integer)
        return held == given;
    return !isfinite(given) == !isfinite(held);
}

lam_status lam_round_scalar(const char *function, const char *name, lam_scalar *value,
                            lam_datatype type)
{
    lam_cdouble given = lam_value_of(*value);
    lam_cdouble held = lam_load_number(type, LAM_NUMBER(type, given));
    bool is_integer = creal(lam_load_number(type, LAM_NUMBER(type, 0.5))) != 0.5;
    /* A scalar that turned to zero would switch its term off. */
    if ((lam_is_complex(type) || cimag(given) == 0) && (held == 0) == (given == 0) &&
        survives(creal(given), creal(held), is_integer) &&
        survives(cimag(given), cimag(held), is_integer)) {
        *value = lam_scalar_of(held);
        return LAM_OK;
    }
    const char *type_name = lam_name_of(&lam_datatype_names, (int32_t)type);
    if (cimag(given) == 0)
        return lam_refuse(function, name, "%s is %.10g, which %s cannot hold", name, creal(given),
                          type_name);
    return lam_refuse(function, name, "%s is %g%+gi, which %s cannot hold", name, creal(given),
                      cimag(given), type_name);
}

lam_status lam_check_descr(const lam_context *ctx, const char *function, const char *name,
                           const lam_descr **descr, bool general_only, bool optional)
{
    static const lam_descr general = {0};
    if (ctx->policy.needs_descr && !optional)
        LAM_TRY(lam_check_not_null(function, name, *descr));
    const lam_descr *given = *descr = *descr ? *descr : &general;
    const struct {
        const char *name;
        int32_t value;
        const lam_enum_names *names;
    } fields[] = {
        {"type", (int32_t)given->type, &lam_matrix_type_names},
        {"fill", (int32_t)given->fill, &lam_fill_names},
        {"diag", (int32_t)given->diag, &lam_diag_names},
        {"base", (int32_t)given->base, &lam_base_names},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i].value < 0 || fields[i].value >= fields[i].names->count)
            return lam_refuse(function, name, "%s->%s is %" PRId32 ", which is no %s", name,
                              fields[i].name, fields[i].value, fields[i].names->type);
    if (!general_only || given->type == LAM_MATRIX_GENERAL)
        return LAM_OK;
    return lam_refuse_type(ctx, function, name, "%s->type is %s, but must be LAM_MATRIX_GENERAL",
                           name, lam_name_of(&lam_matrix_type_names, (int32_t)given->type));
}
