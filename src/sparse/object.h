/* What the sparse routines keep between calls: an analysis, or a HYB matrix. Every public object
 * type is this one. */
#ifndef LAM_SPARSE_OBJECT_H
#define LAM_SPARSE_OBJECT_H

#include "call/call.h"
#include "sparse/tasks.h"

enum { LAM_MOST_KEPT = 10 };

/* All that one call leaves behind. The next such call replaces it whole, or not at all. */
typedef struct lam_contents {
    bool is_filled;
    void *memory[LAM_MOST_KEPT];
    int memory_count;
    int64_t offset_count; /* of the matrix that it was made from */
    /* A HYB matrix; or the transposed or expanded structure of an analysis, if it needs one. */
    lam_csr matrix;
    lam_survey survey;
    lam_datatype type;
    int64_t entries, stored_values;
    bool has_structure, is_transposed, is_lower;
    int32_t block, base, *zero_pivot;
    lam_levels levels;
    bool has_product, has_addend;
    void *vendor_buffer;
    int vendor_bytes;
} lam_contents;

typedef struct lam_object {
    const char *kind;
    lam_backend backend; /* LAM_BACKEND_AUTO until it is first used */
    void *cuda_context;
    unsigned long long cuda_context_id;
    lam_contents contents;
    void *vendor;
    bool is_the_vendors; /* the vendor made the analysis */
    bool has_no_pivots, boosts;
    double tolerance;
    lam_factor boost;
    lam_number for_vendor[2]; /* cuSPARSE keeps pointers to these */
} lam_object;

/* The vendor's functions are NULL where it has no such object. So is the drop-in's `ctx`. */
lam_status lam_create_object(lam_context *ctx, const char *function, const char *name,
                             void **object, const char *kind, int (*create)(void **));
lam_status lam_destroy_object(lam_context *ctx, const char *function, const char *name,
                              void *object, const char *kind, int (*destroy)(void *));

lam_status lam_check_object(const lam_context *ctx, const char *function, const char *name,
                            void *object, const char *kind, bool must_be_filled);

/* Memory that lasts as long as the contents of the call's object. */
lam_status lam_keep(lam_call *call, void *pointer, size_t bytes);

/* Runs `step`, which fills the call's object anew. A failure leaves it as it was. */
lam_status lam_refill(lam_call *call, lam_step step);

#endif
