/* Values for a program's uniforms, by name. */
#ifndef SEPGLOW_PROGRAM_ARGUMENTS_H
#define SEPGLOW_PROGRAM_ARGUMENTS_H

#include "gpu/program/source.h"

/* Start with all zeros. There is no padding, so memcmp() compares two. */
struct arguments {
    const char *names[MAX_UNIFORMS];
    int count, vectors[MAX_UNIFORMS];
    float values[4 * (MAX_PAINT_VECTORS + MAX_RECORD_VECTORS)];
};

/* A vec4 or an array of them, from as many floats as are in use. */
static inline void add_argument(struct arguments *arguments, const char *name, const float *values,
                                int count)
{
    size_t first = 0;
    for (int i = 0; i < arguments->count; i++)
        first += 4 * (size_t)arguments->vectors[i];
    memcpy(&arguments->values[first], values, (size_t)count * sizeof *values);
    arguments->names[arguments->count] = name;
    arguments->vectors[arguments->count++] = (count + 3) / 4;
}

#define ADD_ARGUMENT(arguments, name, ...)                                                         \
    add_argument(arguments, name, (const float[4]){__VA_ARGS__}, 4)

#endif
