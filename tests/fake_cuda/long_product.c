/* A half product that must be cut into pieces, each of which the fake cuBLAS declines. */
#include <lamina/lamina.h>
#include <stdio.h>

int main(void)
{
    const int64_t m = ((int64_t)1 << 31) + 5000;
    const int64_t k = 40; /* too wide for Lamina's own kernels */
    /* The fakes never touch them. */
    lam_half *A = (lam_half *)((uintptr_t)1 << 44);
    lam_half *B = A + m * k;
    lam_half *C = B + k;
    lam_context *ctx = NULL;
    if (lam_create(&ctx, LAM_BACKEND_CUDA) ||
        lam_hgemm(ctx, LAM_OP_T, LAM_OP_N, m, 1, k, 1, A, k, B, k, 0, C, m))
        puts(lam_last_error());
    lam_destroy(ctx);
    return 0;
}
