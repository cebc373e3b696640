/* Division by a multiplication, for a dividend whose product with the divisor is below 2^31. */
#pragma once

#include "cuda/primitives/kernel.h"

typedef struct lam_divisor {
    int32_t value;
    uint32_t reciprocal;
} lam_divisor;

#ifdef __CUDACC__
__device__ inline int quotient(int dividend, lam_divisor divisor)
{
    return static_cast<int>(__umulhi(2U * dividend, divisor.reciprocal));
}
#else
static inline lam_divisor lam_divisor_of(int64_t value)
{
    return (lam_divisor){(int32_t)value, (uint32_t)INT32_MAX / (uint32_t)value + 1};
}
#endif
