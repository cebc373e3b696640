/* Cholesky of one matrix that fits the registers of a block. */
#pragma once

#include "base/fault.h"
#include "cuda/primitives/kernel.h"

enum { LAM_POTRF_THREAD_SIDE = 16, LAM_POTRF_SIDE = 128 };

typedef struct lam_potrf_arguments {
    lam_strided L;
    int32_t n;
    int32_t *info; /* or NULL, and then a failure is a fault */
    lam_fault failure;
    lam_reporter report;
} lam_potrf_arguments;

LAM_KERNEL(potrf, lam_potrf_arguments, IN_SDCZ, LAM_SERIAL, LAM_BLOCKS_AT_ONCE(1))

#ifndef __CUDACC__
/* By that kernel if the matrix fits, and otherwise by cuSOLVER. */
lam_status lam_potrf_of_one(lam_call *call);
#endif
