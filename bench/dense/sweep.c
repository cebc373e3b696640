/* Races every dense routine of the spec: small and large, square, tall and flat, aligned and odd.
 * The seed draws the sizes within each class, and the ops. */
#include "dense/routines.h"
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGE_BYTES = 400 << 20, MOST_ITEMS = 1 << 23, SHORT_BATCH = 150, THIN = 32 };

static int disagreements;
static bool is_declined;

static bool is_one_of(const routine *r, const char *stems)
{
    char stem[32];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(r->entry, "_"), r->entry);
    return is_wanted(stems, stem) && !strstr(r->entry, "_ex");
}

static void ours(void *given)
{
    const problem *p = given;
    LAMINA(p->routine->ours(here.ctx, p->arguments));
}

static void theirs(void *given)
{
    const problem *p = given;
    is_declined |= p->routine->theirs(cublas, p->arguments) != 0;
}

static void copy(void *given)
{
    const problem *p = given;
    const size_t bytes = (size_t)p->bytes / 512 * 256 + 256;
    here.copy(spare_memory(), (char *)spare_memory() - bytes, bytes);
}

static void describe(problem *p, char *text, size_t room)
{
    int used = snprintf(text, room, "%s", p->routine->function + strlen("lam_"));
    char choices[MOST_PARAMETERS] = "";
    EACH_PARAMETER (each, p->routine) {
        const long value = (long)named(p, each->name)->integer;
        const char *letters = is_wanted("side,mode", each->name)                ? "LR"
                              : is_wanted("uplo", each->name)                   ? "LU"
                              : is_wanted("op,trans,transa,transb", each->name) ? "NTC"
                                                                                : NULL;
        if (each->kind == IS_SIZE)
            used += snprintf(text + used, room - (size_t)used, strchr(text, ' ') ? "x%ld" : " %ld",
                             value);
        else if (letters)
            choices[strlen(choices)] = letters[value];
    }
    snprintf(text + used, room - (size_t)used, "%s%s", *choices ? " " : "", choices);
}

/* A routine that the vendor lacks races a copy of as many bytes. */
static void race_problem(const char *family, problem *p)
{
    const routine *r = p->routine;
    char name[64];
    if (!measure(p))
        return;
    const rival *other = rival_for(p);
    if (other && !other->run)
        return;
    fill(p);
    describe(p, name, sizeof name);
    NVIDIA(cublasSetPointerMode(cublas, (cublasPointerMode_t)takes_device_values(r)));
    contender peer = other                                            ? other->run
                     : r->theirs && strcmp(r->library, "cublas") == 0 ? theirs
                                                                      : copy;
    is_declined = false;
    const bool agree =
        peer == copy || contenders_agree(p, peer, ours) || (other && !other->has_same_result);
    if (is_declined) {
        printf("%-30s %s\n", "declined by the vendor", name);
        return;
    }
    if (!agree)
        fprintf(stderr, "bench: Lamina and its rival disagree in %s\n", name);
    disagreements += !agree;
    if (!family)
        family = peer == copy ? "no vendor routine, over a copy" : "other dense work";
    const bool is_large = p->bytes > LARGE_BYTES / 4.0;
    run_race(family,
             (race){peer, ours, p, .bytes = is_large ? p->bytes : 0, .is_quick = true,
                    .is_warm = peer != copy},
             "%s", name);
}

static int64_t between(int64_t least, int64_t most)
{
    return least + lrand48() % (most - least + 1);
}

/* Within an eighth of `size`. */
static int64_t near(int64_t size, bool is_odd)
{
    const int64_t drawn = between(size - size / 8, size + size / 8);
    return is_odd ? drawn | 1 : (drawn + 7) / 16 * 16;
}

static bool is_band_width(const routine *r, const char *name)
{
    EACH_PARAMETER (each, r)
        for (int i = 0; i < 2; i++)
            if (each->band[i] && strcmp(each->band[i], name) == 0)
                return true;
    return false;
}

/* With every size at `side`, and any choices. */
static problem drawn(const routine *r, int64_t side)
{
    problem p = {r, .batch = 1};
    bool has_type = false;
    EACH_PARAMETER (each, r) {
        int64_t *value = &named(&p, each->name)->integer;
        if (each->kind == IS_SIZE)
            *value = is_band_width(r, each->name) ? between(1, 9) : side;
        while (each->kind == IS_CHOICE && !(each->choices >> (*value = between(0, 31)) & 1))
            continue;
        if (each->kind == IS_ARRAY && !has_type)
            p.type = r->types[each - r->parameters];
        has_type |= each->kind == IS_ARRAY;
    }
    return p;
}

/* Grows `size` until the problem moves LARGE_BYTES. False if it grows faster than that size. */
static bool lengthen(problem *p, int64_t *size)
{
    *size = 1000;
    const double at_first = measure(p) ? p->bytes : 0;
    *size = 2000;
    const double step = measure(p) ? p->bytes - at_first : 0;
    *size = step > 0 ? near((int64_t)(1000.0 * LARGE_BYTES / step), between(0, 1)) : 0;
    return step > 0 && step <= at_first;
}

static void sweep_batches(const routine *r)
{
    static const struct {
        int least, most;
        const char *family;
    } classes[] = {{2, 4, "long batches: up to 8 rows"},
                   {5, 8, "long batches: up to 8 rows"},
                   {9, 15, "long batches: up to 16 rows"},
                   {16, 16, "long batches: up to 16 rows"},
                   {17, 24, "long batches: up to 32 rows"},
                   {25, 31, "long batches: up to 32 rows"},
                   {32, 32, "long batches: up to 32 rows"},
                   {33, 47, NULL},
                   {48, 48, NULL}};
    const bool is_gemm = is_one_of(r, "gemm");
    const bool is_system =
        is_one_of(r, "getrf,getrs,gesv,potrf,potrs,posv,getri,matinv,trsm,geqrf,gemv");
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        problem p = drawn(r, between(classes[i].least, classes[i].most));
        const char *family = is_gemm ? "long batches of gemm"
                             : p.type == LAM_C_32F || p.type == LAM_C_64F
                                 ? "long batches in c and z"
                                 : classes[i].family;
        if (is_gemm || is_system ? !is_gemm && !classes[i].family : i % 3 != 0)
            continue;
        argument *vectors = named(&p, "nrhs");
        if (named(&p, "side"))
            vectors = named(&p, named(&p, "side")->integer == LAM_SIDE_LEFT ? "n" : "m");
        if (vectors && between(0, 2))
            vectors->integer = between(0, 1) ? 1 : between(1, vectors->integer);
        lengthen(&p, &p.batch);
        p.batch = p.batch < MOST_ITEMS ? p.batch : MOST_ITEMS;
        race_problem(is_gemm || is_system ? family : NULL, &p);
    }
    for (int turn = 0; turn < 2; turn++) {
        problem p = drawn(r, turn ? between(17, 32) : between(2, 16));
        p.batch = near(SHORT_BATCH, true);
        race_problem(NULL, &p);
    }
}

/* Each size in turn is long, where no matrix is square in it. */
static void sweep_tall(const routine *r)
{
    const bool has_target = is_one_of(r, "gemm,syrk,herk,trsm,trmm,gemv,geam");
    EACH_PARAMETER (each, r) {
        for (int turn = 0, found = 0;
             each->kind == IS_SIZE && turn < 8 && found < 1 + 2 * has_target; turn++) {
            problem p = drawn(r, found == 0   ? between(9, 24)
                                 : found == 1 ? between(2, 8)
                                              : between(25, THIN));
            if (!lengthen(&p, &named(&p, each->name)->integer))
                continue;
            found++;
            race_problem(has_target ? "tall and flat" : NULL, &p);
        }
    }
}

static void sweep_single(const routine *r)
{
    int sizes = 0;
    int matrices = 0;
    bool is_banded = false;
    EACH_PARAMETER (each, r) {
        sizes += each->kind == IS_SIZE;
        matrices += each->structure != NULL;
        is_banded |= each->band[0] != NULL;
    }
    const bool is_lapack =
        !r->theirs && named(&(problem){.routine = r}, "A") && !is_one_of(r, "geam");
    const bool is_narrow = size_of(drawn(r, 1).type) == 2;
    const bool is_cubic = matrices > 1 && !is_one_of(r, "geam,dgmm,tpttr,trttp");
    const int64_t large = !matrices      ? LARGE_BYTES / 2 / (int64_t)size_of(drawn(r, 1).type)
                          : is_lapack    ? 300
                          : is_cubic     ? (is_narrow ? 4096 : 1536)
                          : matrices > 1 ? 4096
                                         : 8192;
    for (int is_odd = 0; is_odd < 2 - !sizes; is_odd++) {
        problem p = drawn(r, near(!matrices   ? (is_odd ? 500 : 50000)
                                  : is_odd    ? 24
                                  : is_lapack ? 64
                                              : 300,
                                  is_odd));
        race_problem(NULL, &p);
        p = drawn(r, near(large, is_odd));
        const char *family = is_one_of(r, "trmv,tpmv,spmv,hpmv")     ? "large triangle times vector"
                             : !is_narrow || strstr(r->entry, "_ex") ? NULL
                             : !matrices                             ? "long level 1 in h and b"
                             : is_odd && strcmp(r->entry, "gemm") == 0 ? "large odd gemm in h and b"
                                                                       : NULL;
        if (sizes)
            race_problem(family, &p);
    }
    if (matrices && !is_banded && !is_lapack && !strstr(r->entry, "_ex"))
        sweep_tall(r);
}

/* Each size on its own, between the classes above. */
static void sweep_uneven(const routine *r)
{
    enum { PROBLEMS = 2, MOST_TRIES = 40 };
    const double most_work = 2e9;
    for (int tries = 0, found = 0; tries < MOST_TRIES && found < PROBLEMS; tries++) {
        problem p = drawn(r, 1);
        double work = 1;
        int64_t longest = 1;
        int sizes = 0;
        EACH_PARAMETER (each, r) {
            if (each->kind != IS_SIZE || is_band_width(r, each->name))
                continue;
            const int64_t size = drawn_size(2, r->batch ? 100 : 20000, between(0, 1) ? 1 : 8);
            named(&p, each->name)->integer = size;
            work *= (double)size;
            longest = size > longest ? size : longest;
            sizes++;
        }
        p.batch = r->batch ? drawn_size(2, 100000, 1) : 1;
        /* A routine of two sizes may be square in either. */
        if (sizes == 2 && !is_one_of(r, "gemv,gbmv,ger,geru,gerc,geam,dgmm"))
            work *= (double)longest;
        if (sizes < 2 || work * (double)p.batch > most_work || !measure(&p) ||
            p.bytes > LARGE_BYTES)
            continue;
        found++;
        race_problem("sizes drawn one by one", &p);
    }
}

void sweep_dense(const char *parts)
{
    begin_problems();
    for (const routine *r = dense_routines; r->entry; r++) {
        if (!is_wanted(parts, r->entry) && !is_wanted(parts, r->function + strlen("lam_")) &&
            !is_wanted(parts, r->batch ? "batches" : "single"))
            continue;
        /* A function's problems do not depend on which others run. */
        long seed = here.seed;
        for (const char *letter = r->function; *letter; letter++)
            seed = (seed * 31 + *letter) % INT32_MAX;
        srand48(seed);
        (r->batch ? sweep_batches : sweep_single)(r);
        if (r->theirs)
            sweep_uneven(r);
    }
    NVIDIA(cublasSetPointerMode(cublas, CUBLAS_POINTER_MODE_HOST));
    free_arrays();
    require(!disagreements, "some results differ");
}
