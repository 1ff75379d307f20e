/* Each test program defines add_tests(), and suite.c runs them. */
#ifndef TEST_SUITE_H
#define TEST_SUITE_H

#include <check.h>
#include <sepglow/headless.h>
#include <stdbool.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Fails with the library's message unless `call`, which must use &error, succeeds. */
#define OK(call)                                                                                   \
    do {                                                                                           \
        sepglow_error error;                                                                       \
        sepglow_status outcome = (call);                                                           \
        REQUIRE(outcome == SEPGLOW_OK, "%s: %s", #call, error.message);                            \
    } while (0)

/* Fails unless `call` returns `status` with a message that holds `words`. */
#define REFUSED(call, status, words)                                                               \
    do {                                                                                           \
        sepglow_error error = {""};                                                                \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(error.message, words), "'%s' lacks '%s'", error.message, words);      \
    } while (0)

/* For loops: unlike ck_assert_msg(), it does not write to a pipe when it passes. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* Declares a struct of the API with its defaults. */
#define INIT(type, name)                                                                           \
    sepglow_##type name;                                                                           \
    sepglow_##type##_init(&(name), sizeof(name))

extern const char *const suite_name;
extern const bool suite_needs_gl;
void add_tests(Suite *suite);

/* A new case of the suite. CK_RUN_CASE selects it by name. */
TCase *add_case(Suite *suite, const char *name);

/* Zeroed memory, or a failed test. */
void *allocate(size_t count, size_t size);

/* Seeded, and the same everywhere. */
void seed_random(int seed);
int random_below(int limit);
float random_between(float low, float high);

#endif
