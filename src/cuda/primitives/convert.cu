#include "cuda/primitives/convert.h"

template <class> __device__ void convert(const lam_convert_arguments &arguments)
{
    const lam_conversion &a = arguments.task;
    pdl_wait();
    if (a.only_if_zero && !is_zero(load_number(arguments.factor_type, a.only_if_zero)))
        return;
    const Widest factor = load_scalar(arguments.factor_type, a.factor);
    const bool copies_bits = factor.re == 1 && factor.im == 0 && a.to.type == a.from.type &&
                             !a.conjugate && !a.to.has_real_diagonal;
    FOR_EACH_INDEX (index, a.items * a.to.rows * a.to.cols) {
        const int64_t column = index / a.to.rows;
        const int64_t row = index - column * a.to.rows;
        const int64_t item = column / a.to.cols;
        const int64_t col = column - item * a.to.cols;
        if (row < lam_first_row(&a.to, col) || row >= lam_end_row(&a.to, col))
            continue;
        if (copies_bits) {
            with_type(a.to.type, [&](auto zero) {
                using T = decltype(zero);
                *static_cast<T *>(lam_element(&a.to, item, row, col)) =
                    *static_cast<const T *>(lam_element(&a.from, item, row, col));
            });
            continue;
        }
        Widest value{};
        if (factor.re != 0 || factor.im != 0) {
            value = load_element(a.from, row, col, item);
            if (a.to.has_real_diagonal && row == col)
                value.im = 0;
            if (a.conjugate)
                value.im = -value.im;
            // A real factor must not mix the two parts, in case one is infinite.
            value = factor.im == 0 ? Widest{value.re * factor.re, value.im * factor.re}
                                   : value * factor;
        }
        store_number(a.to.type, lam_element(&a.to, item, row, col), value);
    }
}
