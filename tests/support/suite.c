#include "suite.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_SKIP = 77 };

static uint64_t random_state;

void seed_random(int seed)
{
    random_state = (uint64_t)seed * 0x9e3779b97f4a7c15u + 1;
}

int random_below(int limit)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (uint64_t)limit);
}

float random_between(float low, float high)
{
    return low + (high - low) * (float)random_below(1 << 20) / (1 << 20);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        abort();
    return memory;
}

TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 600); /* only against a hang: no test is about time */
    suite_add_tcase(suite, tests);
    return tests;
}

/* EGL does not survive a fork, so the process that forks the tests must not touch it. */
static bool has_gl(void)
{
    pid_t child = fork();
    if (child == 0) {
        sepglow_headless *headless;
        INIT(desc, desc);
        _exit(sepglow_headless_create(&headless, NULL) == SEPGLOW_OK &&
              sepglow_headless_begin(headless, &desc, NULL) == SEPGLOW_ERROR_GL);
    }
    int status = 0;
    return waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) == 0;
}

int main(void)
{
    if (suite_needs_gl && !has_gl()) {
        puts("skipped: no usable EGL");
        return EXIT_SKIP;
    }
    Suite *suite = suite_create(suite_name);
    add_tests(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int ran = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : ran ? EXIT_SUCCESS : EXIT_SKIP;
}
