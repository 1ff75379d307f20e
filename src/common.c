#include "common.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A size outside these was never set, or is that of a pointer. */
enum { SMALLEST_STRUCT = 12, LARGEST_STRUCT = 4096 };

void set_message(sepglow_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    /* Drivers' logs and file names may hold line breaks. */
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
}

sepglow_status blame(sepglow_status status, const char *array, size_t index, sepglow_error *error)
{
    if (status != SEPGLOW_OK && error) {
        sepglow_error cause = *error;
        set_message(error, "%s[%zu]: %s", array, index, cause.message);
    }
    return status;
}

void export_struct(void *theirs, size_t size, const void *ours, size_t known)
{
    uint32_t stored = (uint32_t)size;
    if (!theirs || size < sizeof stored || size > LARGEST_STRUCT)
        return;
    memset(theirs, 0, size);
    memcpy(theirs, ours, MIN(size, known));
    memcpy(theirs, &stored, sizeof stored);
}

uint32_t struct_size(const void *theirs)
{
    uint32_t size;
    memcpy(&size, theirs, sizeof size);
    return size;
}

const void *array_element(const void *array, size_t index)
{
    return (const char *)array + index * struct_size(array);
}

sepglow_status import_struct(void *ours, size_t known, const void *theirs, const char *name,
                             sepglow_error *error)
{
    if (!theirs)
        return INVALID(error, "%s is NULL", name);
    uint32_t size = struct_size(theirs);
    if (size < SMALLEST_STRUCT || size % sizeof size != 0 || size > LARGEST_STRUCT)
        return INVALID(error,
                       "%s.size is %u: fill it with sepglow_%s_init() and the struct's sizeof",
                       name, size, name);
    for (size_t i = known; i < size; i++)
        if (((const char *)theirs)[i] != 0)
            return INVALID(error, "%s sets a field that this release of sepglow lacks", name);
    memcpy((char *)ours + sizeof size, (const char *)theirs + sizeof size,
           MIN(size, known) - sizeof size);
    return SEPGLOW_OK;
}

sepglow_status check_range(float value, float low, float high, const char *name,
                           sepglow_error *error)
{
    if (value >= low && value <= high)
        return SEPGLOW_OK;
    return INVALID(error, "%s is %.8g, but must be from %.7g to %.7g", name, value, low, high);
}

sepglow_status check_enum(uint32_t value, uint32_t last, const char *name, sepglow_error *error)
{
    if (value <= last)
        return SEPGLOW_OK;
    return INVALID(error, "%s is %u, but must be from 0 to %u", name, value, last);
}

sepglow_status clamp_range(float *value, float high, const char *name, sepglow_error *error)
{
    if (!isfinite(*value))
        return INVALID(error, "%s is %g, but must be finite", name, *value);
    *value = CLAMP(*value, 0, high);
    return SEPGLOW_OK;
}

sepglow_status clamp_color(sepglow_color *color, const char *name, sepglow_error *error)
{
    sepglow_color c = *color;
    if (!isfinite(c.r * 0 + c.g * 0 + c.b * 0 + c.a * 0))
        return INVALID(error, "%s is (%g, %g, %g, %g), but each part must be finite", name, c.r,
                       c.g, c.b, c.a);
    *color =
        (sepglow_color){CLAMP(c.r, 0, 1), CLAMP(c.g, 0, 1), CLAMP(c.b, 0, 1), CLAMP(c.a, 0, 1)};
    return SEPGLOW_OK;
}
