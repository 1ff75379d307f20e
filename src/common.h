/* Errors and growable structs: what both libraries need at their public boundary. */
#ifndef SG_COMMON_H
#define SG_COMMON_H

#include <sepglow/sepglow.h>
#include <stdbool.h>

#define SG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SG_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns from the caller if `call` fails. */
#define SG_TRY(call)                                                                               \
    do {                                                                                           \
        sepglow_status tried = (call);                                                             \
        if (tried != SEPGLOW_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

/* Padding after the last field would be mistaken for a field that a later release adds. */
#define SG_ASSERT_ENDS_WITH(type, field)                                                           \
    _Static_assert(offsetof(type, field) + sizeof(((type *)0)->field) == sizeof(type),             \
                   #type " must end with " #field " and no padding")

#if defined(__GNUC__)
#define SG_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define SG_PRINTF(format_at)
#endif

SG_PRINTF(2) void sg_set_message(sepglow_error *error, const char *format, ...);

/* Writes the message and yields the status. */
#define SG_FAIL(error, status, ...) (sg_set_message(error, __VA_ARGS__), (sepglow_status)(status))
#define SG_INVALID(error, ...) SG_FAIL(error, SEPGLOW_ERROR_INVALID, __VA_ARGS__)
#define SG_NO_MEMORY(error) SG_FAIL(error, SEPGLOW_ERROR_MEMORY, "out of memory")

/* Passes `status` on, and says in the message of a failure which element it is about. */
sepglow_status sg_blame(sepglow_status status, const char *array, size_t index,
                        sepglow_error *error);

/* Fills a caller's struct of `size` bytes from ours, of `known` bytes, and sets its size field. */
void sg_export(void *theirs, size_t size, const void *ours, size_t known);

/* Copies a caller's struct of any release over ours, which holds the defaults. */
sepglow_status sg_import(void *ours, size_t known, const void *theirs, const char *name,
                         sepglow_error *error);

/* The size field of a caller's struct. */
uint32_t sg_size_of(const void *theirs);

/* An element of a caller's array, whose stride is the first element's size. */
const void *sg_element(const void *array, size_t index);

sepglow_status sg_check_range(float value, float low, float high, const char *name,
                              sepglow_error *error);
sepglow_status sg_check_enum(uint32_t value, uint32_t last, const char *name, sepglow_error *error);
sepglow_status sg_check_color(sepglow_color color, const char *name, sepglow_error *error);

static inline sepglow_color sg_premultiply(sepglow_color c)
{
    return (sepglow_color){c.r * c.a, c.g * c.a, c.b * c.a, c.a};
}

#endif
