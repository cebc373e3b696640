/* The one routine that reads every index. */
#include "sparse/structure.h"
#include "sparse_routines.h"

/* The first bad position, and what stands there and just before. */
typedef struct fault {
    int32_t position, before, value;
} fault;

static lam_status find_fault(lam_call *call, lam_steps search, const int32_t *array, fault *found)
{
    LAM_TRY(lam_find_first(call, search, &found->position));
    if (found->position == LAM_NO_ROW)
        return LAM_OK;
    if (found->position > 0)
        LAM_TRY(
            lam_ops(call)->read(call, &found->before, array + found->position - 1, sizeof *array));
    return lam_ops(call)->read(call, &found->value, array + found->position, sizeof *array);
}

static lam_status refuse(const lam_call *call, const char *name, fault f, int64_t least,
                         int64_t most)
{
    if (f.value < least || f.value > most)
        return lam_refuse(call->function, name,
                          "%s[%" PRId32 "] is %" PRId32
                          ", which is out of range: it must be from %" PRId64 " to %" PRId64,
                          name, f.position, f.value, least, most);
    return lam_refuse(
        call->function, name, "%s[%" PRId32 "] is %" PRId32 ", which is %s: it follows %" PRId32,
        name, f.position, f.value, f.value == f.before ? "repeated" : "out of order", f.before);
}

lam_status lam_sparse_csr_validate(lam_csr_validate_args *args)
{
    lam_call *call = &args->call;
    const lam_csr A = LAM_PATTERN(args, csr, A, args->m, args->n);
    const int64_t last = args->nnz + A.base;
    if (args->m == 0 && args->nnz > 0)
        return lam_refuse(call->function, "nnz", "nnz is %" PRId64 ", but there are no rows",
                          args->nnz);
    fault f = {0};
    LAM_TRY(find_fault(call,
                       (lam_steps){LAM_STEP_FIND_BAD_OFFSET, args->csrRowPtrA.count, A,
                                   .number = (int32_t)args->nnz},
                       A.offsets, &f));
    if (f.position != LAM_NO_ROW)
        return refuse(call, "csrRowPtrA", f, f.position == A.rows ? last : A.base,
                      f.position == 0 ? A.base : last);
    LAM_TRY(find_fault(call, (lam_steps){LAM_STEP_FIND_BAD_INDEX, A.rows, .A = A}, A.columns, &f));
    return f.position == LAM_NO_ROW ? LAM_OK
                                    : refuse(call, "csrColIndA", f, A.base, args->n - 1 + A.base);
}
