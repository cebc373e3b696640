/* Runs tests in one process, as some sanitizers need. The arguments are SHARE SHARES [TEXT]: that
 * share of the tests, counting from 0, if their names hold the text. */
#include <criterion/criterion.h>
#include <string.h>

#ifdef ON_GPU
#define SUITE "cuda"
#else
#define SUITE "host"
#endif

enum { MOST_TESTS = 1024 };

static struct {
    const char *name;
    void (*run)(void);
} tests[MOST_TESTS];
static long count;

void register_test(const char *suite, const char *name, void (*run)(void))
{
    if (strcmp(suite, SUITE) != 0)
        return;
    cr_assert(count < MOST_TESTS, "too many tests");
    tests[count].name = name;
    tests[count++].run = run;
}

int main(int given, char **arguments)
{
    cr_assert(given == 3 || given == 4, "the arguments are SHARE SHARES [TEXT]");
    const long shares = strtol(arguments[2], NULL, 10);
    for (long i = strtol(arguments[1], NULL, 10); i < count; i += shares) {
        if (given == 4 && !strstr(tests[i].name, arguments[3]))
            continue;
        puts(tests[i].name);
        fflush(stdout);
        tests[i].run();
    }
    return 0;
}
