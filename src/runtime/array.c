#include "runtime/array.h"

lam_view lam_view_of(const lam_array *array)
{
    lam_view view = {
        .data = array->data,
        .rows = lam_rows(array),
        .cols = lam_cols(array),
        .below = lam_rows(array),
        .above = lam_cols(array),
        .row_stride = 1,
        .col_stride = array->ld,
        .stride = array->stride,
        .type = (int32_t)array->type,
        .element_bytes = (int32_t)lam_bytes_of(array->type),
        .is_table = array->is_table,
        .is_packed = array->storage == LAM_PACKED,
        .has_real_diagonal = array->structure == LAM_HERMITIAN && lam_is_complex(array->type),
    };
    if (array->storage == LAM_VECTOR) {
        view.row_stride = array->ld;
        view.origin = array->ld < 0 ? (1 - view.rows) * array->ld : 0;
    } else if (array->storage == LAM_BAND) {
        view.below = array->below;
        view.above = array->above;
        view.origin = array->above;
        view.col_stride = array->ld - 1;
    } else if (array->structure != LAM_GENERAL) {
        *(array->fill == LAM_FILL_LOWER ? &view.above : &view.below) = 0;
    }
    return view;
}

lam_array lam_compacted(const lam_array *array, lam_datatype type)
{
    lam_array compact = *array;
    compact.data = NULL;
    compact.type = type;
    compact.is_table = false;
    if (array->storage != LAM_PACKED) {
        int64_t rows =
            array->storage == LAM_BAND ? array->below + array->above + 1 : lam_rows(array);
        compact.ld = array->storage == LAM_VECTOR ? 1 : rows;
        compact.span = rows * lam_cols(array);
    }
    compact.stride = compact.span;
    return compact;
}

lam_datatype lam_type_for_compute(const lam_array *array, lam_datatype work)
{
    if (array->holds != LAM_HOLDS_NUMBERS)
        return array->type;
    return lam_is_complex(array->type) ? work : lam_real_of(work);
}
