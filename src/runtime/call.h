/* One call of a routine. A generated function fills it in, and lam_execute does the rest. */
#pragma once

#include "base/error.h"
#include "runtime/array.h"

#include <lamina/core.h>

typedef struct lam_call lam_call;
typedef lam_status (*lam_step)(lam_call *call);

typedef enum lam_reduction {
    LAM_NO_REDUCTION,
    LAM_SUM,
    LAM_NORM,
    LAM_ARGMAX,
    LAM_ARGMIN
} lam_reduction;

/* What the spec says of an entry. Its steps see only valid arguments. */
typedef struct lam_routine {
    /* For an entry that follows BLAS: may replace the step, or by NULL drop it. Then the steps see
     * no empty array, and the host's sees one item in the compute type, within 32-bit sizes. */
    lam_status (*edge_rules)(lam_call *call, lam_step *step);
    lam_step on_host, on_cuda;
    lam_step on_host_long;   /* for bands that CBLAS cannot take, or NULL */
    lam_step on_cuda_upcast; /* if the vendor declines narrow arrays, it gets wider copies */
    const char *count_name;  /* of the argument that says how long a batch is */
    int origin;              /* the LAM_ORIGIN_ of the entry that says what it computes */
    int library;             /* whose handle has the pointer mode, or -1 */
    lam_reduction reduction;
    bool splittable, is_elementwise, has_tables, has_mixed_types, is_own_on_cuda;
    bool has_counted_inputs; /* whose lengths only an array of offsets gives */
    bool can_run_on_copies;  /* on the host, for a GPU without Lamina's kernels */
} lam_routine;

/* An input scalar of a _dev function, which lies in the context's memory. */
typedef struct lam_device_scalar {
    const char *name;
    lam_scalar *field;
} lam_device_scalar;

/* Blocks of the context's memory that last until the call ends, or releases them. */
typedef struct lam_workspace {
    int count;
    void *blocks[32 + 2 * LAM_MAX_ARRAYS];
} lam_workspace;

/* The first member of each family's structure of arguments. */
struct lam_call {
    const char *function;
    const lam_routine *routine;
    lam_context *ctx;
    lam_array *const *arrays;                /* NULL follows the last */
    const lam_device_scalar *device_scalars; /* NULL, or ended by zeros */
    lam_workspace *workspace;
    struct lam_object *const *needed; /* the objects that it reads, ended by NULL; or NULL */
    struct lam_object *object;        /* the last that it takes */
    const char *object_name;
    struct lam_contents *filling; /* what that object will hold if the call succeeds */
    int array_count;
    lam_datatype element; /* the precision's element; for an Ex routine, the type of its sums */
    lam_datatype scalars;
    bool row_major;  /* only for the wording of messages */
    bool conjugate;  /* use the conjugate of the matrix */
    bool has_staged; /* some values are in staging buffers */
    int64_t batch;
    lam_cdouble result; /* what a reduction starts from, and on the host what it has so far */
    double extreme;     /* the magnitude at the index in `result` */
    int64_t piece_start;
    int64_t item; /* of the batch, while a back end computes that one alone */
};

#define LAM_EACH_ARRAY(array, call)                                                                \
    for (lam_array *const *each = (call)->arrays, *array; (array = *each); each++)

static inline lam_datatype lam_compute_type(const lam_call *call)
{
    return lam_compute_of(call->element);
}

/* Whether its elements are stored in fewer bits than they are computed in. */
static inline bool lam_is_narrow(const lam_call *call)
{
    return call->element != lam_compute_type(call);
}

lam_status lam_execute(lam_call *call, lam_array *const arrays[], int count);

/* `pointer` is the address of a pointer of any type. */
typedef lam_status (*lam_allocator)(lam_call *call, void *pointer, size_t bytes);
lam_status lam_workspace_alloc(lam_call *call, void *pointer, size_t bytes);
/* Frees all but the first `count` blocks. */
void lam_workspace_release(lam_call *call, int count);

/* Gives a count or a position to the caller, unless its pointer is NULL. */
lam_status lam_deliver(lam_call *call, const lam_array *result, int64_t value);

/* to = factor * from, for every item. */
lam_status lam_convert(lam_call *call, const lam_array *to, const lam_array *from,
                       lam_scalar factor, bool conjugate);

static inline lam_status lam_copy_array(lam_call *call, const lam_array *to, const lam_array *from)
{
    return lam_convert(call, to, from, lam_scalar_of(1), false);
}

/* What a switch over types returns for one that the checks should have kept out. */
lam_status lam_no_such_type(const lam_call *call);
