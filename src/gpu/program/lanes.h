/*
 * The inputs of one quad, before they become vertices. Each float of a vertex is a lane, and every
 * lane changes linearly over the quad.
 */
#ifndef SEPGLOW_PROGRAM_LANES_H
#define SEPGLOW_PROGRAM_LANES_H

#include "geometry.h"
#include "gpu/program/inputs.h"

/* A value at the quad's origin, and its change for each unit to the right and down. */
struct slope {
    float at, right, down;
};

struct lanes {
    const struct input_layout *layout;
    float at[VERTEX_FLOATS], right[VERTEX_FLOATS], down[VERTEX_FLOATS];
};

/* From a quad's units to others: times `scale`, plus `origin`. */
struct mapping {
    float scale;
    struct point origin;
};

static inline struct slope mapped_x(struct mapping map)
{
    return (struct slope){map.origin.x, map.scale, 0};
}

static inline struct slope mapped_y(struct mapping map)
{
    return (struct slope){map.origin.y, 0, map.scale};
}

/* (slope + shift) x scale */
static inline struct slope rescaled(struct slope slope, float shift, float scale)
{
    return (struct slope){(slope.at + shift) * scale, slope.right * scale, slope.down * scale};
}

/* -1 where the slope is `low`, and 1 where it is `high`. */
static inline struct slope across(struct slope slope, float low, float high)
{
    return rescaled(slope, -(low + high) / 2, 2 / (high - low));
}

/* Inputs that are never put are 0. */
static inline void begin_lanes(struct lanes *lanes, const struct input_layout *layout)
{
    lanes->layout = layout;
    size_t bytes = 4 * sizeof(float) * (size_t)layout->attributes;
    memset(lanes->at, 0, bytes);
    memset(lanes->right, 0, bytes);
    memset(lanes->down, 0, bytes);
}

/* An input's first lane. One that the program does not take has spare lanes. */
static inline int lane_of(const struct lanes *lanes, enum input input)
{
    return lanes->layout->offsets[input];
}

static inline void put_slope(struct lanes *lanes, int lane, struct slope slope)
{
    lanes->at[lane] = slope.at;
    lanes->right[lane] = slope.right;
    lanes->down[lane] = slope.down;
}

static inline void put_pair(struct lanes *lanes, int lane, struct slope x, struct slope y)
{
    put_slope(lanes, lane, x);
    put_slope(lanes, lane + 1, y);
}

static inline void put_values(struct lanes *lanes, int lane, const float *values, size_t count)
{
    memcpy(&lanes->at[lane], values, count * sizeof *values);
}

/* For a quad in the texels of its output, counted from x, y. */
static inline void put_origin(struct lanes *lanes, int x, int y)
{
    put_pair(lanes, lane_of(lanes, INPUT_POSITION), (struct slope){(float)x, 1, 0},
             (struct slope){(float)y, 0, 1});
}

#endif
