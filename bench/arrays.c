#include "race.h"

#include <stdlib.h>

enum { MOST_ARRAYS = 64, DISTINCT_VALUES = 100003 };

static void *arrays[MOST_ARRAYS];
static int array_count;

size_t bytes_of(lam_datatype real_type, size_t count)
{
    return count * (real_type == LAM_R_64F                              ? 8
                    : real_type == LAM_R_16F || real_type == LAM_R_16BF ? 2
                                                                        : 4);
}

char letter_of(lam_datatype real_type)
{
    return "hbsd"[real_type == LAM_R_16F    ? 0
                  : real_type == LAM_R_16BF ? 1
                  : real_type == LAM_R_32F  ? 2
                                            : 3];
}

void *new_array(size_t bytes)
{
    require(array_count < MOST_ARRAYS, "too many arrays");
    LAMINA(lam_malloc(here.ctx, &arrays[array_count], bytes ? bytes : 1));
    return arrays[array_count++];
}

int array_mark(void)
{
    return array_count;
}

void free_arrays_from(int mark)
{
    while (array_count > mark)
        LAMINA(lam_free(here.ctx, arrays[--array_count]));
}

void free_arrays(void)
{
    free_arrays_from(0);
}

void *uploaded(const void *data, size_t bytes)
{
    void *array = new_array(bytes);
    LAMINA(lam_upload(here.ctx, array, data, bytes));
    return array;
}

void upload_numbers(void *array, lam_datatype real_type, const double *numbers, size_t count)
{
    void *values = malloc(bytes_of(real_type, count) + 1);
    require(values, "out of host memory");
    for (size_t i = 0; i < count; i++) {
        if (real_type == LAM_R_16F)
            ((lam_half *)values)[i] = lam_half_from_float((float)numbers[i]);
        else if (real_type == LAM_R_16BF)
            ((lam_bfloat16 *)values)[i] = lam_bfloat16_from_float((float)numbers[i]);
        else if (real_type == LAM_R_32F)
            ((float *)values)[i] = (float)numbers[i];
        else
            ((double *)values)[i] = numbers[i];
    }
    LAMINA(lam_upload(here.ctx, array, values, bytes_of(real_type, count)));
    free(values);
}

void *converted(lam_datatype real_type, const double *numbers, size_t count)
{
    void *array = new_array(bytes_of(real_type, count));
    upload_numbers(array, real_type, numbers, count);
    return array;
}

/* Zeros would draw less power, and so run faster, than real data. */
void *random_array(lam_datatype real_type, size_t count)
{
    static double numbers[DISTINCT_VALUES];
    const size_t distinct = count < DISTINCT_VALUES ? count : DISTINCT_VALUES;
    for (size_t i = 0; i < distinct; i++)
        numbers[i] = drand48() - 0.5;
    char *array = new_array(bytes_of(real_type, count));
    upload_numbers(array, real_type, numbers, distinct);
    for (size_t done = distinct; done < count; done *= 2) {
        const size_t more = bytes_of(real_type, done < count - done ? done : count - done);
        LAMINA(lam_hcopy(here.ctx, (int64_t)(more / 2), (lam_half *)array, 1,
                         (lam_half *)(array + bytes_of(real_type, done)), 1));
    }
    return array;
}
