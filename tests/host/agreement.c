#include "host/agreement.h"

#include "runtime/context.h"

#include <stdlib.h>
#include <string.h>

int64_t below(attempt *a, int64_t bound)
{
    a->random = a->random * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(a->random >> 33) % bound;
}

void set_number(const attempt *a, void *array, int64_t i, wide value)
{
    encode(a->type, (char *)array + i * format_bytes(a->type), value);
}

/* Exactly as long as asked, so that a sanitizer sees any step past the end. */
void *numbers(attempt *a, lam_datatype type, int64_t count)
{
    enum { DISTINCT = 1021 };
    const int64_t size = format_bytes(type);
    char *data = malloc((size_t)(count * size) + !count);
    for (int64_t i = 0; i < count && i < DISTINCT; i++) {
        const long double re = (long double)below(a, 17) / 8 - 1;
        encode(type, data + i * size,
               make_wide(re, format_is_complex(type) ? (long double)below(a, 17) / 8 - 1 : 0));
    }
    for (int64_t i = DISTINCT; i < count; i += DISTINCT)
        memcpy(data + i * size, data, (size_t)(lam_min(DISTINCT, count - i) * size));
    a->arrays[a->count].data = data;
    a->arrays[a->count].type = type;
    a->arrays[a->count++].count = count;
    return data;
}

static void compare(const attempt *plain, const attempt *tuned, int array, double roundings,
                    int round)
{
    const lam_datatype type = plain->arrays[array].type;
    const int64_t size = format_bytes(type);
    const int64_t count = plain->arrays[array].count;
    const char *wanted = plain->arrays[array].data;
    const char *found = tuned->arrays[array].data;
    for (int64_t i = memcmp(wanted, found, (size_t)(count * size)) ? 0 : count; i < count; i++) {
        if (memcmp(wanted + i * size, found + i * size, (size_t)size) == 0)
            continue;
        const wide x = decode(type, wanted + i * size);
        const wide y = decode(type, found + i * size);
        const bool are_not_finite = !isfinite(cabsl(x)) && !isfinite(cabsl(y));
        REQUIRE(are_not_finite || cabsl(x - y) <= roundings * format_epsilon(type) * (1 + cabsl(x)),
                "type %d, round %d: element %ld of array %d is %Lg, not %Lg", plain->type, round, i,
                array, creall(y), creall(x));
    }
}

void agree(void (*run)(attempt *a), const char *letters, int rounds, double roundings)
{
    static const char all[] = "sdczhb";
    static const lam_datatype types[] = {LAM_R_32F, LAM_R_64F, LAM_C_32F,
                                         LAM_C_64F, LAM_R_16F, LAM_R_16BF};
    lam_context *contexts[3];
    for (int i = 0; i < 3; i++) {
        contexts[i] = open_context(LAM_BACKEND_HOST);
        OK(lam_set_threads(contexts[i], i == 2 ? 3 : 1));
    }
    contexts[0]->isa = NULL;
    contexts[2]->grain = 0;
    const int count = (int)strlen(letters);
    rounds = (rounds * wanted_trials() + USUAL_TRIALS - 1) / USUAL_TRIALS;
    for (int round = 0; round < rounds * count; round++) {
        attempt ways[3];
        for (int i = 0; i < 3; i++) {
            ways[i] = (attempt){contexts[i], types[strchr(all, letters[round % count]) - all],
                                .random = (uint64_t)round * 977 + 1};
            run(&ways[i]);
        }
        for (int array = 0; array < ways[0].count; array++) {
            compare(&ways[0], &ways[1], array, roundings, round);
            compare(&ways[1], &ways[2], array, 0, round);
            for (int i = 0; i < 3; i++)
                free(ways[i].arrays[array].data);
        }
    }
    for (int i = 0; i < 3; i++)
        close_context(contexts[i]);
}
