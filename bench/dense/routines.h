/* The dense routines as the spec describes them, and one problem for one of them. */
#ifndef BENCH_DENSE_ROUTINES_H
#define BENCH_DENSE_ROUTINES_H

#include "race.h"

enum { MOST_PARAMETERS = 32 };

/* The size `first`; or `second` unless that enum has that value; or the smaller of the two. */
typedef struct extent {
    const char *first, *second, *selector;
    int value;
} extent;

typedef struct parameter {
    const char *name;
    enum { IS_CHOICE, IS_TYPE, IS_SIZE, IS_SCALAR, IS_ARRAY, IS_STEP, IS_STRIDE, IS_COUNT } kind;
    const char *owner;
    unsigned choices;
    const char *access, *holds, *storage, *structure;
    extent rows, cols; /* the first also bounds a size */
    const char *factor, *op, *fill, *band[2];
} parameter;

typedef struct argument {
    int64_t integer; /* also a scalar's value */
    void *pointer;
    void *items, *table; /* of a batch, in both forms */
    int64_t rows, cols, ld, span;
} argument;

typedef struct routine {
    const char *entry, *function;
    const parameter *parameters;
    const char *batch;
    bool has_device_scalars;
    int (*ours)(lam_context *ctx, const argument *a);
    int (*theirs)(void *handle, const argument *a);
    const char *library; /* whose handle that takes */
    lam_datatype types[MOST_PARAMETERS];
} routine;

extern const routine dense_routines[];

typedef struct problem {
    const routine *routine;
    lam_datatype type; /* of its first array */
    argument arguments[MOST_PARAMETERS];
    int64_t batch;
    double bytes; /* the least that must move */
    int work;     /* cuSOLVER's, in elements, once a rival has asked */
} problem;

#define EACH_PARAMETER(each, of) for (const parameter *each = (of)->parameters; each->name; each++)

/* problems.c */
void begin_problems(void);
argument *named(problem *p, const char *name);
/* Shapes the arrays from the sizes and choices. False if they break a bound, or are too large. */
bool measure(problem *p);
void fill(problem *p);
bool takes_device_values(const routine *r);
bool contenders_agree(problem *p, contender rival, contender lamina);
size_t size_of(lam_datatype type);
/* Memory for a rival, which no problem uses. */
void *spare_memory(void);

/* rivals.c: for the routines that the vendor has only in another form. */
typedef struct rival {
    const char *entry;
    contender run;
    bool has_same_result;
} rival;

const rival *rival_for(problem *p);

#endif
