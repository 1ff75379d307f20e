/* Errors and growable structs: what both libraries need at their public boundary. */
#ifndef SEPGLOW_COMMON_H
#define SEPGLOW_COMMON_H

#include <sepglow/sepglow.h>
#include <stdbool.h>

/*
 * Marks a function that other files of its library call. A library is compiled as one file, which
 * makes this `static`, so that even a static library has no global name but the API's.
 */
#ifndef INTERNAL
#define INTERNAL
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Returns from the caller if `call` fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        sepglow_status tried = (call);                                                             \
        if (tried != SEPGLOW_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

/* Padding after the last field would be mistaken for a field that a later release adds. */
#define ASSERT_ENDS_WITH(type, field)                                                              \
    _Static_assert(offsetof(type, field) + sizeof(((type *)0)->field) == sizeof(type),             \
                   #type " must end with " #field " and no padding")

#if defined(__MINGW32__)
#include <stdio.h> /* says which printf is in use: the attribute's own means one without %zu */
#define PRINTF_LIKE(format_at)                                                                     \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

INTERNAL PRINTF_LIKE(2) void set_message(sepglow_error *error, const char *format, ...);

/* Writes the message and yields the status. */
#define FAIL(error, status, ...) (set_message(error, __VA_ARGS__), (sepglow_status)(status))
#define INVALID(error, ...) FAIL(error, SEPGLOW_ERROR_INVALID, __VA_ARGS__)
#define NO_MEMORY(error) FAIL(error, SEPGLOW_ERROR_MEMORY, "out of memory")

/* Passes `status` on, and says in the message of a failure which element it is about. */
INTERNAL sepglow_status blame(sepglow_status status, const char *array, size_t index,
                              sepglow_error *error);

/* Fills a caller's struct of `size` bytes from ours, of `known` bytes, and sets its size field. */
INTERNAL void export_struct(void *theirs, size_t size, const void *ours, size_t known);

/* Copies a caller's struct of any release over ours, which holds the defaults. */
INTERNAL sepglow_status import_struct(void *ours, size_t known, const void *theirs,
                                      const char *name, sepglow_error *error);

/* The size field of a caller's struct. */
INTERNAL uint32_t struct_size(const void *theirs);

/* An element of a caller's array, whose stride is the first element's size. */
INTERNAL const void *array_element(const void *array, size_t index);

INTERNAL sepglow_status check_range(float value, float low, float high, const char *name,
                                    sepglow_error *error);
INTERNAL sepglow_status check_enum(uint32_t value, uint32_t last, const char *name,
                                   sepglow_error *error);

/* These bring a finite value into its range, and refuse any other. */
INTERNAL sepglow_status clamp_range(float *value, float high, const char *name,
                                    sepglow_error *error);
INTERNAL sepglow_status clamp_color(sepglow_color *color, const char *name, sepglow_error *error);

static inline sepglow_color premultiply(sepglow_color c)
{
    return (sepglow_color){c.r * c.a, c.g * c.a, c.b * c.a, c.a};
}

#endif
