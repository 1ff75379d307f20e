/* Points, sizes and rectangles. */
#ifndef SEPGLOW_GEOMETRY_H
#define SEPGLOW_GEOMETRY_H

#include "common.h"

#include <math.h>

struct size {
    int width, height;
};

struct point {
    float x, y;
};

/* From x0, y0 up to, but not including, x1, y1. */
struct box {
    int x0, y0, x1, y1;
};

/* The same with edges anywhere. */
struct region {
    float x0, y0, x1, y1;
};

static inline struct size box_size(struct box box)
{
    return (struct size){box.x1 - box.x0, box.y1 - box.y0};
}

static inline struct box box_at(int x, int y, struct size size)
{
    return (struct box){x, y, x + size.width, y + size.height};
}

static inline sepglow_rect box_rect(struct box box)
{
    return (sepglow_rect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

static inline struct box rect_box(sepglow_rect rect)
{
    return (struct box){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline bool box_is_empty(struct box box)
{
    return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline struct box box_grown(struct box box, int margin)
{
    return (struct box){box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
}

static inline struct box box_moved(struct box box, int x, int y)
{
    return (struct box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

static inline struct box box_overlap(struct box a, struct box b)
{
    return (struct box){MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1)};
}

static inline struct region box_region(struct box box)
{
    return (struct region){(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1};
}

static inline struct region region_grown(struct region r, float margin)
{
    return (struct region){r.x0 - margin, r.y0 - margin, r.x1 + margin, r.y1 + margin};
}

static inline struct region region_union(struct region a, struct region b)
{
    return (struct region){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

static inline struct size size_max(struct size a, struct size b)
{
    return (struct size){MAX(a.width, b.width), MAX(a.height, b.height)};
}

static inline bool size_fits(struct size inner, struct size outer)
{
    return inner.width <= outer.width && inner.height <= outer.height;
}

static inline bool same_size(struct size a, struct size b)
{
    return a.width == b.width && a.height == b.height;
}

static inline uint64_t size_area(struct size size)
{
    return (uint64_t)size.width * (uint64_t)size.height;
}

/* A position this near a whole pixel counts as on it. That is half a step of a GPU that places
 * vertices and samples to 8 bits. */
#define PIXEL_SLACK (1.0f / 512)

/* Of two lengths, one is 1 and the other 0, to within the error of sinf() and cosf(). */
static inline bool is_unit_step(float a, float b)
{
    return fabsf(MAX(a, b) - 1) <= 5e-7f && MIN(a, b) <= 5e-7f;
}

/* The unit vector for an angle in degrees: 0 is up, and 90 to the right. */
static inline struct point direction_of(float angle)
{
    float radians = fmodf(angle, 360) * (float)(SEPGLOW_CLASSIC_PERIOD / 180);
    float x = sinf(radians), y = -cosf(radians);
    /* Along an axis it must be exact, or a sudden change of colour could break within a row. */
    return (struct point){fabsf(x) < 1e-6f ? 0 : x, fabsf(y) < 1e-6f ? 0 : y};
}

/* The order in which packers take sizes: the highest first, then the widest. 0 for a tie. */
static inline int compare_for_packing(struct size a, struct size b)
{
    return a.height != b.height ? b.height - a.height : b.width - a.width;
}

/* For a value that is not negative. */
static inline int round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* The least that is at least `value`. */
static inline int power_of_two_from(int value)
{
    int power = 1;
    while (power < value)
        power *= 2;
    return power;
}

/* These two are for values within an int. Without SSE 4, floorf() and ceilf() are calls. */
static inline int floor_int(float value)
{
    int whole = (int)value;
    return whole - ((float)whole > value);
}

static inline int ceil_int(float value)
{
    return -floor_int(-value);
}

/* The pixels that a box touches once it is moved by a distance that need not be whole. */
static inline struct box box_shifted(struct box box, struct point by)
{
    return (struct box){box.x0 + floor_int(by.x), box.y0 + floor_int(by.y), box.x1 + ceil_int(by.x),
                        box.y1 + ceil_int(by.y)};
}

#endif
