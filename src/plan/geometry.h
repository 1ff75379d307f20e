/* Rectangles, the reach of effects, and where a point of a sprite lies in its texture. */
#ifndef SEPGLOW_GEOMETRY_H
#define SEPGLOW_GEOMETRY_H

#include "common.h"

typedef struct sg_size {
    int width, height;
} sg_size;

typedef struct sg_point {
    float x, y;
} sg_point;

/* From x0, y0 up to, but not including, x1, y1. */
typedef struct sg_box {
    int x0, y0, x1, y1;
} sg_box;

static inline sg_size sg_box_size(sg_box box)
{
    return (sg_size){box.x1 - box.x0, box.y1 - box.y0};
}

static inline sg_box sg_box_union(sg_box a, sg_box b)
{
    return (sg_box){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

static inline sg_box sg_box_overlap(sg_box a, sg_box b)
{
    return (sg_box){MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1)};
}

static inline sg_size sg_size_max(sg_size a, sg_size b)
{
    return (sg_size){MAX(a.width, b.width), MAX(a.height, b.height)};
}

static inline bool sg_fits(sg_size inner, sg_size outer)
{
    return inner.width <= outer.width && inner.height <= outer.height;
}

static inline uint64_t sg_area(sg_size size)
{
    return (uint64_t)size.width * (uint64_t)size.height;
}

/* For a value that is not negative. */
static inline int sg_round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* The parts of the stroke's width that lie outside and inside the silhouette. */
INTERNAL float sg_outside_width(const sepglow_recipe *recipe);
INTERNAL float sg_inside_width(const sepglow_recipe *recipe);

/* All that an item draws, in texels from the frame's top-left corner. */
INTERNAL sg_box sg_bounds(const sepglow_recipe *recipe, const sepglow_paint *paint, int width,
                          int height);

/* The frame's size along the texture's axes. */
INTERNAL sg_point sg_stored_size(const sepglow_sprite *sprite);

/* A point of the upright sprite, in texels from the frame's corner along the texture's axes. */
INTERNAL sg_point sg_stored_point(const sepglow_sprite *sprite, float x, float y);

#endif
