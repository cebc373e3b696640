/* ILU(0) and IC(0), on CSR and on BSR. */
#pragma once

#include "cuda/primitives/kernel.h"
#include "sparse/tasks.h"

enum { LAM_INCOMPLETE_BLOCKS = 4 };

/* The entries that a lane of ilu0_short_rows keeps in shared memory. */
LAM_SHARED int64_t lam_staged_by_a_lane(const lam_schedule *s)
{
    return (s->levels.longest_row >> s->lane_bits) + 1;
}

LAM_KERNEL(ilu0, lam_incomplete_task, IN_SDCZHB, LAM_SERIAL,
           LAM_BLOCKS_AT_ONCE(LAM_INCOMPLETE_BLOCKS))
LAM_KERNEL(ilu0_short_rows, lam_incomplete_task, IN_SDCZ, LAM_SERIAL,
           LAM_BLOCKS_AT_ONCE(LAM_INCOMPLETE_BLOCKS))
LAM_KERNEL(ic0, lam_incomplete_task, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(LAM_INCOMPLETE_BLOCKS))
#if LAM_INDEX_BITS == 32
LAM_KERNEL(bsr_ilu0, lam_incomplete_task, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(3))
LAM_KERNEL(bsr_ic0, lam_incomplete_task, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(3))
#endif
