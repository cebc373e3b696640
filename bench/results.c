/* A row for each race, and the mean and the worst of each family. */
#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAMILIES = 64 };

static struct family {
    const char *name;
    int count;
    int shares; /* of the cases that have one */
    double logs, worst;
    double share_logs, least_share;
    char worst_case[64];
} families[MOST_FAMILIES];

static FILE *record;

void begin_results(const char *machine)
{
    const char *path = getenv("LAMINA_BENCH_RECORD");
    const char *seed = getenv("LAMINA_BENCH_SEED");
    here.seed = seed ? strtol(seed, NULL, 10) : 0;
    record = path ? fopen(path, "a") : NULL;
    require(!path || record, "LAMINA_BENCH_RECORD names a file that cannot be written");
    if (record)
        fprintf(record, "# %s; copy rate %.0f GB/s\n", machine, here.copy_rate / 1e3);
    printf("\n%s\ncopy rate: %.0f GB/s, read and written\n\n%-73s %10s %10s %7s %7s\n", machine,
           here.copy_rate / 1e3, "Microseconds", "peer", "Lamina", "ratio", "of copy");
}

void enter_result(const char *family, const char *name, const char *rival, double theirs,
                  double ours, double ratio, double share)
{
    printf(" %10.2f %10.2f %7.3f", theirs, ours, ratio);
    printf(share > 0 ? " %6.0f%%" : "       -", 100 * share);
    printf(" %s\n", rival);
    if (record) {
        fprintf(record, "%s\t%s\t%g\t%g\t%g\t%g\n", family, name, theirs, ours, ratio, share);
        fflush(record);
    }
    struct family *each = families;
    while (each->name && strcmp(each->name, family) != 0)
        require(++each < families + MOST_FAMILIES - 1, "too many families");
    each->name = family;
    each->count++;
    each->logs += log(ratio);
    if (share > 0) {
        each->share_logs += log(share);
        each->least_share = each->shares++ ? fmin(each->least_share, share) : share;
    }
    if (ratio > each->worst) {
        each->worst = ratio;
        snprintf(each->worst_case, sizeof each->worst_case, "%s", name);
    }
}

void end_results(void)
{
    require(families->name, "there is no such part; ./dev help lists them");
    printf("\n%-30s %5s %6s %6s %8s %6s  %s\n", "Time over the peer's", "cases", "mean", "worst",
           "of copy", "least", "the worst is");
    for (const struct family *each = families; each->name; each++) {
        printf("%-30s %5d %6.2f %6.2f", each->name, each->count, exp(each->logs / each->count),
               each->worst);
        printf(each->shares ? " %7.0f%% %5.0f%%" : "        -      -",
               100 * exp(each->share_logs / fmax(each->shares, 1)), 100 * each->least_share);
        printf("  %s\n", each->worst_case);
    }
    require(!record || fclose(record) == 0, "the record could not be written");
    memset(families, 0, sizeof families);
}
