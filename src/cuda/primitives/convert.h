/* Copies, scales and converts between any two layouts and types. */
#pragma once

#include "cuda/primitives/kernel.h"

typedef struct lam_convert_arguments {
    lam_conversion task;
    int32_t factor_type;
} lam_convert_arguments;

LAM_KERNEL(convert, lam_convert_arguments, UNTYPED, LAM_PDL)

#ifndef __CUDACC__
lam_status lam_cuda_convert(lam_call *call, const lam_conversion *conversion);
#endif
