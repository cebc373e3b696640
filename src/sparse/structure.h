/* Operations on whole matrices that several routines are built from. */
#ifndef LAM_SPARSE_STRUCTURE_H
#define LAM_SPARSE_STRUCTURE_H

#include "sparse/call.h"

/* Values are of the call's element type, unless `steps` says how many pieces each has. */
lam_status lam_take_steps(lam_call *call, lam_steps steps);
lam_status lam_fill_indices(lam_call *call, int32_t *list, int64_t count, int32_t value);
/* Sets a vector or matrix to zero. */
lam_status lam_clear(lam_call *call, const lam_array *array);

/* Reads how many entries A has. It refuses offsets that do not start at the base, and, unless the
 * caller is an old program, more entries than `most`. */
lam_status lam_count_entries(lam_call *call, const lam_csr *A, const char *name, int64_t most,
                             int64_t *entries);

/* Refuses counts whose total is too much for 32-bit offsets. `name` is that of the offsets. */
lam_status lam_total_of(lam_call *call, const int32_t *counts, int64_t length, const char *name,
                        int64_t *total);
/* Writes C's offsets from the counts of its rows, and delivers their total. */
lam_status lam_finish_counting(lam_call *call, const int32_t *counts, const lam_csr *C,
                               const char *name, const lam_array *total);

/* Gives M offsets and columns, and slots if asked. */
lam_status lam_allocate_structure(lam_call *call, lam_allocator allocate, lam_csr *M,
                                  int64_t entries, bool with_slots);

/* T's offsets, columns and slots must exist. It takes A's base, and refers to A's values. */
lam_status lam_transpose_into(lam_call *call, const lam_csr *A, int64_t entries, lam_csr *T);
lam_status lam_transposed(lam_call *call, lam_allocator allocate, const lam_csr *A, int64_t entries,
                          lam_csr *T);

/* In the order of A's entries, each of which has `per_entry` values. */
lam_status lam_copy_values(lam_call *call, const lam_csr *A, int64_t entries, int64_t per_entry,
                           void *to);

/* Writes A's transpose to the caller's arrays. Each entry has as many values as `from` shows. */
lam_status lam_store_transposed(lam_call *call, lam_csr A, const char *name, int64_t most,
                                const lam_array *offsets, const lam_array *columns,
                                bool with_values, const lam_array *from, const lam_array *to);

/* The elements of A's blocks as entries of their own, which refer to A's values. `*entries` is the
 * number of blocks before, and of elements after. */
lam_status lam_expanded(lam_call *call, lam_allocator allocate, const lam_csr *A, lam_blocks blocks,
                        int64_t *entries, lam_csr *E);

/* Into C's arrays and C's base. */
lam_status lam_copy_matrix(lam_call *call, const lam_csr *A, int64_t entries, const lam_csr *C);

/* What steps that search report, or LAM_NO_ROW. It waits for the stream. */
lam_status lam_find_first(lam_call *call, lam_steps search, int32_t *first);
/* Whether two neighbouring offsets are more than `most` apart. It waits for the stream. */
lam_status lam_find_long_run(lam_call *call, const int32_t *offsets, int64_t runs, int32_t most,
                             bool *is_found);

#endif
