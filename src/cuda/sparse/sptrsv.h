/* SpTRSV and SpTRSM, and the level-set analysis that orders their rows. */
#pragma once

#include "cuda/primitives/kernel.h"
#include "sparse/tasks.h"

enum { LAM_SOLVE_BATCH = 4, LAM_CHUNK_ROWS = LAM_BLOCK_THREADS };

LAM_KERNEL(sptrsv, lam_sptrsv_task, IN_SDCZHB, LAM_SERIAL, LAM_BLOCKS_BY_SIZE(5, 4, 2))
LAM_KERNEL(choose_lanes, lam_sptrsv_plan, UNTYPED, LAM_SERIAL)
LAM_KERNEL(find_levels, lam_levels_task, UNTYPED, LAM_SERIAL)
