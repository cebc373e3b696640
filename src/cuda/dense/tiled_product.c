#include "cuda/dense/tiled_product.h"

#include "cuda/vendor/gemm_shapes.h"

bool lam_suits_tiles(const lam_gemm_args *args, lam_epilogue epilogue, int64_t longest_sum)
{
    enum { MOST = 1 << 30, LEAST_TILE = 32 };
    const double across = (double)lam_tiles_in(lam_min(args->m, args->n), LEAST_TILE);
    const int64_t longest = lam_max(args->m, args->n);
    /* cuBLAS has special kernels for a product with a vector. */
    return lam_is_within(&args->call, args->k, longest_sum) &&
           (lam_min(args->m, args->n) > 1 || lam_is_fused(epilogue)) &&
           lam_is_within(&args->call, longest, MOST) &&
           lam_max(lam_max(args->A.ld, args->B.ld), args->C.ld) <= MOST &&
           across * across * (double)lam_tiles_in(longest, LEAST_TILE) * (double)args->call.batch <=
               MOST;
}

/* In bytes, of both ends of each column. */
static int alignment_of(const lam_call *call, const lam_array *M)
{
    const int64_t bits =
        lam_item_alignment(call, M) | (M->ld | lam_rows(M)) * lam_bytes_of(M->type);
    return (int)(bits & -bits);
}

static lam_gemm_factor factor_of(const lam_array *M, int64_t rows, bool by_cols, int alignment)
{
    const int32_t ld = (int32_t)M->ld;
    return (lam_gemm_factor){{M->data, M->stride},
                             (int32_t)rows,
                             by_cols ? 1 : ld,
                             by_cols ? ld : 1,
                             .is_aligned = alignment == LAM_ENTRY_ALIGNMENT};
}

void lam_take_product(lam_tiled_product *product, const lam_gemm_args *args, lam_epilogue epilogue)
{
    const lam_call *call = &args->call;
    const int of_a = alignment_of(call, &args->A);
    const int of_b = alignment_of(call, &args->B);
    const int of_c = alignment_of(call, &args->C);
    *product = (lam_tiled_product){
        factor_of(&args->A, args->m, args->transa == LAM_OP_N, of_a),
        factor_of(&args->B, args->n, args->transb != LAM_OP_N, of_b),
        {args->C.data, args->C.stride},
        (int32_t)args->C.ld,
        (int32_t)args->k,
        .unit = (uint8_t)lam_min(lam_min(of_a, of_b), lam_is_narrow(call) ? of_c : of_a),
        .is_c_aligned = of_c == LAM_ENTRY_ALIGNMENT,
        .by_table = args->C.is_table,
        .alpha = args->alpha,
        .beta = args->beta,
        .epilogue = epilogue};
}

void lam_cut_into_tiles(lam_tiled_product *product, int rows, int cols, int64_t items)
{
    const int64_t down = lam_tiles_in(product->A.rows, rows);
    const int64_t across = lam_tiles_in(product->B.rows, cols);
    product->tiles = (int32_t)(down * across * items);
    product->item_tiles = (int32_t)(down * across);
    product->tiles_across = lam_divisor_of(lam_min(down, across));
    product->is_tall = down > across;
    (product->is_tall ? &product->B : &product->A)->is_cached = true;
}
