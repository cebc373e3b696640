/* z = f(x, y), element by element, for vectors and matrices in any layout. */
#pragma once

#include "cuda/primitives/kernel.h"

typedef enum lam_map {
    LAM_MAP_SET,   /* alpha */
    LAM_MAP_AXPBY, /* alpha x + beta y, where a factor of zero does not read */
    LAM_MAP_SCALE, /* alpha x, where it does */
    LAM_MAP_MULTIPLY,
    LAM_MAP_DIVIDE,
    LAM_MAP_CONVERT,  /* x, which may have another type */
    LAM_MAP_EPILOGUE, /* activation(alpha x + y), where x may have the compute type */
} lam_map;

enum { LAM_MAP_BYTES = 16, LAM_MAP_STEPS = 4, LAM_TRANSPOSE_TILE = 64 };

typedef struct lam_elementwise_task {
    lam_map map;
    int64_t rows, cols;
    lam_strided z, x, y; /* an input without data is absent */
    int32_t x_type;      /* the others have the call's element type */
    lam_scalar alpha, beta;
    int32_t activation;
} lam_elementwise_task;

/* A block has one tile. A thread takes `width` adjacent rows in each of LAM_MAP_STEPS steps. */
typedef struct lam_elementwise_arguments {
    lam_elementwise_task task;
    int32_t width, row_bits; /* 2^row_bits threads lie along a column */
    int32_t row_step, col_step;
    int32_t tile_rows, tile_cols;
    uint32_t tiles_down, tiles; /* a further block takes the rows that fill no width */
} lam_elementwise_arguments;

LAM_KERNEL(elementwise, lam_elementwise_arguments, IN_SDCZHB, LAM_PDL, LAM_BLOCKS_AT_ONCE(3))
LAM_KERNEL(tiled_geam, lam_elementwise_arguments, IN_HB, LAM_PDL, LAM_BLOCKS_AT_ONCE(4))

#ifndef __CUDACC__
lam_status lam_cuda_elementwise(lam_call *call, lam_elementwise_task task);
#endif
