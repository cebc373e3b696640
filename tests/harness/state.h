/* A trial's insides, shared by the parts of the harness. */
#ifndef TESTS_STATE_H
#define TESTS_STATE_H

#include "harness/forms.h"

/* A longer batch repeats these items. */
enum { DISTINCT_ITEMS = 3 };
enum { MOST_PARAMETERS = 64, MOST_OPERANDS = 16, MOST_CALLS = 16, NAME_BYTES = 24 };

typedef struct cell {
    wide input;
    sum expected;
    bool is_given, is_real_only, is_put, is_free;
} cell;

typedef enum shape { VECTOR, DENSE, ADJACENT, INTEGERS, VALUES } shape;

struct operand {
    trial *trial;
    const char *name;
    shape shape;
    lam_datatype type;
    int64_t rows, cols, step, span;
    const char *stride_name;
    bool is_shared; /* one item serves the whole batch */
    const operand *shared_with;
    bool is_optional, has_hidden_length;
    bool is_bounded, holds_offsets;
    int64_t least, most;
    driver settled_by;
    bool is_on_host; /* of values, or of a table */
    cell *cells;     /* `span` for each distinct item */
    /* In bytes from the start of the trial's memory. */
    int64_t first_item, item_distance, table;
};

typedef enum parameter_kind {
    ENUM,
    SIZE,
    SCALAR,
    POINTER,
    STEP,
    STRIDE,
    TYPE,
    DESCR,
    OBJECT,
    ADDRESS, /* of a result on the host */
    BUFFER,
    HIDDEN
} parameter_kind;

typedef struct parameter {
    char name[NAME_BYTES];
    parameter_kind kind;
    int64_t integer;
    wide scalar;
    void *pointer;
    operand *array;
    lam_descr descr;
    bool must_be_general;
    void *received;
    driver destroy;
    int64_t bad_values[6]; /* each must be refused */
    int bad_count;
} parameter;

typedef enum flavour {
    ORDINARY,
    LARGER,
    LARGEST, /* enough for the tiled kernels */
    LONG_BATCH,
    FULL_BLOCKS, /* hundreds of tiny items */
    EDGES,       /* sizes where a kernel changes its ways, and often packed */
    REFUSALS,    /* nothing is empty, ignored or switched off */
    BROKEN,      /* the same, and larger, for an index or offset to be spoilt */
} flavour;

typedef struct renaming {
    driver call;
    const char *name, *declared;
} renaming;

struct trial {
    lam_context *ctx;
    const form *form;
    const int32_t *combination;
    flavour flavour;
    uint64_t seed, random;
    bool is_exact, is_packed, leaves_zero_pivot, needs_kernels, never_waits;
    const char *order; /* from `takes`, or NULL */
    driver calls[MOST_CALLS], sizing;
    int call_count, position; /* of the call in progress */
    renaming renamings[MOST_PARAMETERS];
    int renaming_count;
    struct allocation *scratch;
    int64_t batch, item;
    parameter parameters[MOST_PARAMETERS];
    int parameter_count, cursor;
    operand operands[MOST_OPERANDS];
    int operand_count;
    void (*checks[DISTINCT_ITEMS])(trial *t);
    /* The same layout four times: as given, in the context, on the host, and as it came back. */
    char *given, *in_context, *on_host, *returned;
    int64_t bytes;
};

/* trial.c */
void run_reference(trial *t);
parameter *add_parameter(trial *t, const char *prefix, const char *name, parameter_kind kind);
parameter *find_parameter(trial *t, const char *name);
cell *cell_at(const operand *array, int64_t item, int64_t offset);
int64_t offset_of(const operand *array, int64_t row, int64_t col);

parameter *drawn_before(trial *t);
void add_bad_value(parameter *p, int64_t value);

/* sequence.c */
/* The name under which the routine under test takes it, or NULL. */
const char *name_taken(const trial *t, const parameter *p);
bool has_run(const trial *t, driver call);
/* Makes the trial's calls, and returns the first failure. */
lam_status run_sequence(trial *t);

/* memory.c */
int64_t items_of(const operand *array);
bool has_table(const operand *array);
void lay_out(trial *t, char *context_memory);
void fetch_results(trial *t);
/* The context's memory and then the host's, for the caller to free. */
char *snapshot(const trial *t);
bool is_written(const operand *array);
void compare_results(trial *t);
void release(trial *t);
enum { CONTEXT_BYTES = 96 << 20 };

/* refusals.c */
void try_bad_arguments(trial *t);

/* broken.c */
void try_broken_indices(trial *t);

/* forms.c. Names the function, the seed and every argument. */
const char *describe(const trial *t);

#endif
