/* Times Lamina against a direct call, in turns, within one run. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <lamina/lamina.h>
#include <stdbool.h>

typedef void (*contender)(void *problem);

/* What both contenders write. A complex array counts as twice as many real numbers. */
typedef struct output {
    void *data;
    lam_datatype type;
    size_t count;
} output;

enum { MOST_OUTPUTS = 3, MOST_PEERS = 4 };

typedef struct peer {
    const char *name;
    contender run;
} peer;

typedef struct race {
    contender rival, lamina;
    void *problem;
    output outputs[MOST_OUTPUTS];
    double bytes; /* the least that must move through memory, or 0 */
    bool reads_outputs;
    bool is_close;          /* so near a tie that it needs more turns */
    bool is_quick;          /* one of so many that it gets few turns */
    bool is_warm;           /* both have run, and loaded their kernels */
    double tolerance;       /* if not 0, the first output is compared by norm, without a download */
    contender fetch;        /* or NULL; writes Lamina's outputs, for the comparison alone */
    peer peers[MOST_PEERS]; /* without a rival: all are checked, and the fastest races */
} race;

typedef struct track {
    lam_context *ctx;
    void (*copy)(void *to, const void *from, size_t bytes); /* as fast as the machine can */
    double copy_rate;                                       /* bytes moved in a microsecond, or 0 */
    long seed;
    bool is_checking; /* a peer whose result has its own form must then write the outputs */
} track;

extern track here;

/* Prints a row, and enters it in its family. Exits if the contenders disagree. */
__attribute__((format(printf, 3, 4))) void run_race(const char *family, race race, const char *name,
                                                    ...);
/* By norm. It overwrites `theirs`. */
bool is_near(output ours, void *theirs, double tolerance);
double microseconds_per_call(contender run, void *problem, int calls);

/* NULL stands for Lamina's last error. */
_Noreturn void give_up(const char *reason);

static inline void require(bool holds, const char *otherwise)
{
    if (!holds)
        give_up(otherwise);
}

#define LAMINA(call) require((call) == LAM_OK, NULL)

/* These last until free_arrays. */
void *new_array(size_t bytes);
void *uploaded(const void *data, size_t bytes);
void *random_array(lam_datatype real_type, size_t count);
void free_arrays(void);
/* The number of arrays, and the freeing of all but so many. */
int array_mark(void);
void free_arrays_from(int mark);
/* A copy of host numbers, in another type. */
void *converted(lam_datatype real_type, const double *numbers, size_t count);
void upload_numbers(void *array, lam_datatype real_type, const double *numbers, size_t count);
size_t bytes_of(lam_datatype real_type, size_t count);

char letter_of(lam_datatype real_type);

#define IN_SD(type, name, ...)                                                                     \
    LAMINA((type) == LAM_R_64F ? lam_d##name(here.ctx, __VA_ARGS__)                                \
                               : lam_s##name(here.ctx, __VA_ARGS__))
#define IN_SDH(type, name, ...)                                                                    \
    LAMINA((type) == LAM_R_64F   ? lam_d##name(here.ctx, __VA_ARGS__)                              \
           : (type) == LAM_R_32F ? lam_s##name(here.ctx, __VA_ARGS__)                              \
                                 : lam_h##name(here.ctx, __VA_ARGS__))

/* `parts` is NULL for all, or names with commas between. */
bool is_wanted(const char *parts, const char *name);

/* The results go to the terminal, and to the file that LAMINA_BENCH_RECORD names. */
void begin_results(const char *machine);
void enter_result(const char *family, const char *name, const char *rival, double theirs,
                  double ours, double ratio, double share);
void end_results(void);

void measure_copy_rate(size_t bytes);
void race_against_copy(size_t elements);
void begin_on_host(void);
void race_on_host(const char *parts);
void race_on_gpu(const char *parts, char *const *files);
void show_scaling(lam_context *ctx);

#endif
