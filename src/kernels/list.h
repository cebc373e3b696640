/* Every kernel. A typed one exists once for each type that it serves, as
 * lam_kernel_<name>_LAM_<type>. */
#ifndef LAM_KERNELS_LIST_H
// clang-format off
#define LAM_KERNELS(X) \
    X(accumulate_counts) X(add_carries) X(axpy) X(band_product) X(band_solve) X(batched_gemm) \
    X(begin_sums) X(block_product) X(cached_product) X(cholesky) X(complex_rotg) X(convert) \
    X(count_digits) X(count_merged) X(divide) X(dot) X(even_product) X(find_levels) X(hash_rows) \
    X(indexed) X(indexed_dot) X(lu) X(mark_rows) X(merge) X(product) X(rearrange) X(rot) \
    X(screen) X(small_gemm) X(solve) X(sort_by_digit) X(sum) X(sum_heavy_rows) X(sum_light_rows) \
    X(tile_product) X(tiny_systems) X(total_counts) X(trim_diagonals) X(vector_product)
// clang-format on

#define LAM_KERNEL_ENUMERATOR(name) LAM_KERNEL_##name,
typedef enum lam_kernel { LAM_KERNELS(LAM_KERNEL_ENUMERATOR) LAM_KERNEL_COUNT } lam_kernel;

/* These may be launched while the kernel before them still runs, which saves a short one a
 * microsecond. They must begin with wait_for_earlier_work. */
static inline int lam_starts_early(lam_kernel kernel)
{
    switch (kernel) {
    case LAM_KERNEL_add_carries:
    case LAM_KERNEL_axpy:
    case LAM_KERNEL_cached_product:
    case LAM_KERNEL_even_product:
    case LAM_KERNEL_indexed:
    case LAM_KERNEL_indexed_dot:
    case LAM_KERNEL_small_gemm:
    case LAM_KERNEL_tile_product:
    case LAM_KERNEL_vector_product: return 1;
    default: return 0;
    }
}

/* Stands for the type of a kernel that has none. The floating types all lie below it. */
enum { LAM_UNTYPED = 15 };

#endif
