#include "race.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_TURNS = 5, MOST_TURNS = 101 };
enum { RUN_MICROSECONDS = 1500, RACE_MICROSECONDS = 150000, CLOSE_RACE_MICROSECONDS = 1500000 };
enum { QUICK_RUN_MICROSECONDS = 300, QUICK_RACE_MICROSECONDS = 4000 };
enum { CACHED_BYTES = 32 << 20 }; /* for so few, a share of the copy rate would say nothing */

track here;

void give_up(const char *reason)
{
    fprintf(stderr, "bench: %s\n", reason ? reason : lam_last_error());
    exit(EXIT_FAILURE);
}

static double element(lam_datatype type, const void *array, size_t i)
{
    switch (type) {
    case LAM_R_16F: return lam_half_to_float(((const lam_half *)array)[i]);
    case LAM_R_16BF: return lam_bfloat16_to_float(((const lam_bfloat16 *)array)[i]);
    case LAM_R_32F: return ((const float *)array)[i];
    case LAM_R_32I: return ((const int32_t *)array)[i];
    default: return ((const double *)array)[i];
    }
}

static void *downloaded(output out)
{
    void *copy = malloc(bytes_of(out.type, out.count));
    require(copy, "out of host memory");
    LAMINA(lam_download(here.ctx, copy, out.data, bytes_of(out.type, out.count)));
    return copy;
}

static void require_agreement(output out, const void *theirs, const void *ours)
{
    double difference = 0;
    double size = 0;
    for (size_t i = 0; i < out.count; i++) {
        difference += fabs(element(out.type, theirs, i) - element(out.type, ours, i));
        size += fabs(element(out.type, theirs, i));
    }
    const double tolerance = out.type == LAM_R_32I   ? 0
                             : out.type == LAM_R_64F ? 1e-11
                             : out.type == LAM_R_32F ? 1e-5
                             : out.type == LAM_R_16F ? 0x1p-11
                                                     : 0x1p-8;
    require(size > 0 && difference <= tolerance * size, "Lamina and its rival disagree");
}

#define EACH_OUTPUT(i, race) for (int i = 0; i < MOST_OUTPUTS && (race)->outputs[i].data; i++)

/* Lamina starts from what its rival started from, or from NaN where that is not read. */
static void check(const race *race)
{
    void *before[MOST_OUTPUTS] = {NULL};
    void *theirs[MOST_OUTPUTS] = {NULL};
    EACH_OUTPUT (i, race)
        before[i] = race->reads_outputs ? downloaded(race->outputs[i]) : NULL;
    race->rival(race->problem);
    EACH_OUTPUT (i, race) {
        const output out = race->outputs[i];
        const size_t bytes = bytes_of(out.type, out.count);
        theirs[i] = downloaded(out);
        LAMINA(before[i] ? lam_upload(here.ctx, out.data, before[i], bytes)
                         : lam_memset(here.ctx, out.data, 0xff, bytes));
    }
    race->lamina(race->problem);
    EACH_OUTPUT (i, race) {
        void *ours = downloaded(race->outputs[i]);
        require_agreement(race->outputs[i], theirs[i], ours);
        free(before[i]);
        free(theirs[i]);
        free(ours);
    }
}

static double norm_of(lam_datatype type, size_t count, const void *data)
{
    double wide = 0;
    float narrow = 0;
    LAMINA(type == LAM_R_64F    ? lam_dnrm2(here.ctx, (int64_t)count, data, 1, &wide)
           : type == LAM_R_32F  ? lam_snrm2(here.ctx, (int64_t)count, data, 1, &narrow)
           : type == LAM_R_16BF ? lam_bnrm2(here.ctx, (int64_t)count, data, 1, &narrow)
                                : lam_hnrm2(here.ctx, (int64_t)count, data, 1, &narrow));
    return wide + narrow;
}

bool is_near(output ours, void *theirs, double tolerance)
{
    const int64_t count = (int64_t)ours.count;
    const double size = norm_of(ours.type, ours.count, theirs);
    LAMINA(ours.type == LAM_R_64F    ? lam_daxpy(here.ctx, count, -1, ours.data, 1, theirs, 1)
           : ours.type == LAM_R_32F  ? lam_saxpy(here.ctx, count, -1, ours.data, 1, theirs, 1)
           : ours.type == LAM_R_16BF ? lam_baxpy(here.ctx, count, -1, ours.data, 1, theirs, 1)
                                     : lam_haxpy(here.ctx, count, -1, ours.data, 1, theirs, 1));
    return size > 0 && norm_of(ours.type, ours.count, theirs) <= tolerance * size;
}

static void check_by_norm(const race *race)
{
    const output out = race->outputs[0];
    const size_t bytes = bytes_of(out.type, out.count);
    const int mark = array_mark();
    void *theirs = new_array(bytes);
    race->rival(race->problem);
    LAMINA(lam_hcopy(here.ctx, (int64_t)(bytes / 2), out.data, 1, theirs, 1));
    LAMINA(lam_memset(here.ctx, out.data, 0xff, bytes));
    race->lamina(race->problem);
    if (race->fetch)
        race->fetch(race->problem);
    require(is_near(out, theirs, race->tolerance), "Lamina and its rival disagree");
    free_arrays_from(mark);
}

double microseconds_per_call(contender run, void *problem, int calls)
{
    struct timespec start;
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < calls; i++)
        run(problem);
    LAMINA(lam_sync(here.ctx));
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((double)(end.tv_sec - start.tv_sec) * 1e6 +
            (double)(end.tv_nsec - start.tv_nsec) / 1e3) /
           calls;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

/* `*time` receives that of one call. */
static int calls_for_a_run(contender run, const race *race, double *time)
{
    int calls = 1;
    if (!race->is_warm)
        microseconds_per_call(run, race->problem, 1);
    while ((*time = microseconds_per_call(run, race->problem, calls)) * calls <
           (race->is_quick ? QUICK_RUN_MICROSECONDS : RUN_MICROSECONDS))
        calls *= 2;
    return calls;
}

static double time_of(contender run, const race *race)
{
    const int calls = calls_for_a_run(run, race, &(double){0});
    return fmin(microseconds_per_call(run, race->problem, calls),
                microseconds_per_call(run, race->problem, calls));
}

/* Returns the name of the one that it makes the rival. */
static const char *choose_rival(race *race)
{
    peer fastest = {"", race->rival};
    double best = INFINITY;
    for (int i = 0; i < MOST_PEERS; i++) {
        if (race->peers[i].run)
            race->rival = race->peers[i].run;
        else if (i > 0 || !race->rival)
            continue;
        here.is_checking = true;
        (race->tolerance > 0 ? check_by_norm : check)(race);
        here.is_checking = false;
        const double time = race->peers[i].run ? time_of(race->rival, race) : INFINITY;
        fastest = time < best ? race->peers[i] : fastest;
        best = fmin(time, best);
    }
    race->rival = fastest.run;
    return fastest.name;
}

void run_race(const char *family, race race, const char *name, ...)
{
    char label[64];
    va_list values;
    va_start(values, name);
    vsnprintf(label, sizeof label, name, values);
    va_end(values);
    printf("%-30s %-42s", family, label);
    fflush(stdout);
    const char *rival = race.outputs[0].data || !race.rival ? choose_rival(&race) : "";
    double their_time = 0;
    double our_time = 0;
    const int their_calls = calls_for_a_run(race.rival, &race, &their_time);
    const int our_calls = calls_for_a_run(race.lamina, &race, &our_time);
    /* A rival that is this far behind need not be timed again. */
    const bool is_decided =
        race.is_quick && their_time > RUN_MICROSECONDS && their_time > 4 * our_time;
    double theirs[MOST_TURNS];
    double ours[MOST_TURNS];
    double ratios[MOST_TURNS];
    double left = race.is_quick   ? QUICK_RACE_MICROSECONDS
                  : race.is_close ? CLOSE_RACE_MICROSECONDS
                                  : RACE_MICROSECONDS;
    int turns = 0;
    /* Each turn goes rival, Lamina, Lamina, rival, so that a drifting clock favours neither. */
    for (; turns < (race.is_quick ? 1 : FEWEST_TURNS) || (turns < MOST_TURNS && left > 0);
         turns++) {
        theirs[turns] = is_decided
                            ? their_time
                            : microseconds_per_call(race.rival, race.problem, their_calls) / 2;
        ours[turns] = microseconds_per_call(race.lamina, race.problem, our_calls) / 2;
        ours[turns] += microseconds_per_call(race.lamina, race.problem, our_calls) / 2;
        theirs[turns] +=
            is_decided ? 0 : microseconds_per_call(race.rival, race.problem, their_calls) / 2;
        ratios[turns] = ours[turns] / theirs[turns];
        left -= 2 * (theirs[turns] * their_calls + ours[turns] * our_calls);
    }
    const double time = median(ours, turns);
    enter_result(family, label, rival, median(theirs, turns), time, median(ratios, turns),
                 race.bytes > CACHED_BYTES ? race.bytes / time / here.copy_rate : 0);
}

bool is_wanted(const char *parts, const char *name)
{
    for (const char *found = parts; found && (found = strstr(found, name)); found++)
        if ((found == parts || found[-1] == ',') && strchr(",", found[strlen(name)]))
            return true;
    return !parts;
}
