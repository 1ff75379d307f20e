/* The float model's fields: the formulas of doc/effects.md, sharing nothing with the shaders. */
#ifndef TEST_FIELD_H
#define TEST_FIELD_H

#include "picture.h"

/* Values over a rectangle in the sprite's coordinates, and 0 outside it. */
typedef struct field {
    sepglow_rect area;
    float *values;
} field;

field new_field(sepglow_rect area);

/* This arithmetic is most of the tests' time, and the sanitizers are there for the library. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

UNCHECKED static inline float *field_cell(field f, int x, int y)
{
    return f.values + (ptrdiff_t)(y - f.area.y) * f.area.width + (x - f.area.x);
}

UNCHECKED static inline bool field_holds(field f, int x, int y)
{
    return x >= f.area.x && y >= f.area.y && x < f.area.x + f.area.width &&
           y < f.area.y + f.area.height;
}

UNCHECKED static inline float field_at(field f, int x, int y)
{
    return field_holds(f, x, y) ? *field_cell(f, x, y) : 0;
}

/* Bilinear; x and y are such that whole numbers give field_at(). */
float field_between(field f, double x, double y);

/* NOLINTBEGIN(bugprone-macro-parentheses): these are names to declare */
#define FOR_EACH_PIXEL(area, column, row)                                                          \
    for (int row = (area).y; row < (area).y + (area).height; row++)                                \
        for (int column = (area).x; column < (area).x + (area).width; column++)
/* NOLINTEND(bugprone-macro-parentheses) */

sepglow_rect grown(sepglow_rect area, int margin);

/* The caller frees the values of each of these. */
field copy_field(field f);
field alpha_field(picture p, sepglow_rect area);
field gaussian_field(field input, double radius);
/* The same, cut off at `sigmas`. */
field cut_gaussian_field(field input, double radius, double sigmas);
field grid_field(field alpha, double radius);
/* Signed, to the contour of bilinear alpha. Beyond `far` it is only known to be beyond. */
field distance_field(field alpha, float threshold, float far);
/* The highest (or, for the complement, lowest) alpha among a hard shape's taps. */
field extreme_field(field alpha, uint32_t stroke_shape, double width, bool lowest);

/* Alpha is a whole number of 255ths, and a threshold such as 0.4f stands for one. */
static inline bool reaches(float alpha, float threshold)
{
    return alpha >= threshold - 1e-6f;
}

#endif
