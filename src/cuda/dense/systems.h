/* Batches of small factorisations, solves and inverses, each done whole in shared memory. */
#pragma once

#define LAM_BLOCK_THREADS 128
#include "base/fault.h"
#include "cuda/primitives/stage.h"

enum { LAM_LARGEST_SYSTEM = LAM_WARP_THREADS, LAM_MOST_LANE_ROWS = 4 };

/* The largest item of which a lane can keep that many rows, in 64 registers. */
#define LAM_LANE_SIDE(rows, element_bytes)                                                         \
    ((rows) == 1 ? LAM_LARGEST_SYSTEM : 256 / (int)((rows) * (element_bytes)))

/* The right-hand sides that a thread takes at once, if there are as many. */
#define LAM_SOLVE_WIDTH(element_bytes) ((element_bytes) > 4 ? 2 : 4)

/* One triangle of A, as it acts on a column. */
typedef struct lam_triangle {
    bool is_transposed, is_conjugated;
    bool is_upper; /* after transposing */
    bool has_unit_diagonal;
} lam_triangle;

typedef enum lam_exchanges {
    LAM_NO_EXCHANGES,
    LAM_EXCHANGES_FIRST,
    LAM_EXCHANGES_UNDONE, /* after the triangles, for a transposed system */
} lam_exchanges;

/* The stages hold A; B, or tau; and the pivots, or the result of a product. Each item's info
 * follows them. */
typedef struct lam_systems_arguments {
    lam_batch batch;
    int32_t m;
    lam_divisor n;
    lam_divisor lanes; /* that factorise an item */
    int32_t lane_rows;
    int32_t vectors;     /* of B, or 0 */
    lam_divisor threads; /* that share an item's vectors */
    lam_triangle triangles[2];
    int32_t triangle_count, exchanges;
    bool vectors_are_rows, inverts, multiplies, keeps_factors;
    lam_scalar alpha;
    int32_t *info;
    lam_fault failure, bad_pivot; /* of the first item, but for the value */
    lam_reporter report;          /* with a log, if such faults can arise */
} lam_systems_arguments;

LAM_KERNEL(batched_lu, lam_systems_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_BY_SIZE(4, 4, 3))
LAM_KERNEL(batched_inverse, lam_systems_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_BY_SIZE(4, 4, 3))
LAM_KERNEL(batched_cholesky, lam_systems_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_BY_SIZE(4, 4, 3))
LAM_KERNEL(batched_qr, lam_systems_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_BY_SIZE(4, 3, 3))
LAM_KERNEL(batched_triangles, lam_systems_arguments, IN_SDCZ, LAM_PDL, LAM_BLOCKS_BY_SIZE(5, 5, 4))
