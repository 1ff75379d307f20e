/*
 * Pictures of one float a pixel. No value depends on the box that it was computed in, which is why
 * windows join exactly.
 */
#ifndef SEPGLOW_CPU_PLANE_H
#define SEPGLOW_CPU_PLANE_H

#include "cpu/workspace.h"
#include "geometry.h"

/* For what row loops call at each pixel. A build for size, as for the web, would leave it a call.
 */
#if defined(__GNUC__)
#define PER_PIXEL static inline __attribute__((always_inline))
#else
#define PER_PIXEL static inline
#endif

struct plane {
    struct box box; /* in pixels from the sprite's top-left corner */
    float *values;  /* NULL if the box is empty */
};

/* Rows are read and painted in runs of up to this many pixels, which stay in the first cache. */
enum { RUN_LENGTH = 256 };

struct pixel_run {
    int x, y, count;
};

/* Its values are not set. */
INTERNAL struct plane new_plane(struct workspace *work, struct box box);

static inline void free_plane(struct workspace *work, struct plane plane)
{
    free_array(work, plane.values);
}

PER_PIXEL int plane_width(struct plane plane)
{
    return plane.box.x1 - plane.box.x0;
}

static inline size_t plane_area(struct plane plane)
{
    return (size_t)size_area(box_size(plane.box));
}

static inline float *plane_at(struct plane plane, int x, int y)
{
    return plane.values + (ptrdiff_t)(y - plane.box.y0) * plane_width(plane) + (x - plane.box.x0);
}

static inline struct box box_transposed(struct box box)
{
    return (struct box){box.y0, box.x0, box.y1, box.x1};
}

/* Rounds down, for a divisor above 0. */
static inline int floor_div(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* 0, for a finite value. GCC uses its minimum and maximum instructions only for a bound that it
 * does not know, and otherwise takes three times as many. */
PER_PIXEL float unknown_zero(float value)
{
#if defined(__GNUC__) && !defined(__clang__)
    return value - value;
#else
    (void)value;
    return 0;
#endif
}

PER_PIXEL float at_most_one(float value)
{
    float one = unknown_zero(value) + 1;
    return value < one ? value : one;
}

PER_PIXEL float saturate(float value)
{
    float zero = unknown_zero(value), one = zero + 1;
    value = value > zero ? value : zero;
    return value < one ? value : one;
}

static inline void set_row(float *row, int count, float value)
{
    for (int i = 0; i < count; i++)
        row[i] = value;
}

/* Frees `plane`, and returns it with its rows as columns. */
INTERNAL struct plane transposed_plane(struct workspace *work, struct plane plane);

/* Frees `plane`, and returns a box that lies within it. */
INTERNAL struct plane cropped_plane(struct workspace *work, struct plane plane, struct box box);

/* The pixels that `box` reads of a plane that is moved by `by`. */
static inline struct box box_before_move(struct box box, struct point by)
{
    return box_shifted(box, (struct point){-by.x, -by.y});
}

/* The `count` pixels from x, y on, of `plane` moved by `by` with the bilinear filter. */
INTERNAL void read_moved_row(float *restrict row, struct plane plane, struct point by, int x, int y,
                             int count);

/* Raises each pixel of `to` to that of `plane` moved by `by`. */
INTERNAL void raise_to_moved(struct plane to, struct plane plane, struct point by);

/* Frees `plane`, which is box_before_move() of some box, and returns that box of it, moved. */
INTERNAL struct plane moved_plane(struct workspace *work, struct plane plane, struct point by);

#endif
