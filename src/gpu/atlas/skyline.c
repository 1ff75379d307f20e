/*
 * From the highest down, each tile goes to the lowest place on the skyline of those before it. That
 * is done for several widths, and the smallest result is kept.
 */
#include "gpu/atlas/skyline.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A level stretch of the skyline, which ends where the next starts. */
struct roof {
    int x, y;
};

struct skyline {
    struct roof *roofs; /* and one more, whose x is the width */
    int count;
};

static int by_falling_height(const void *first, const void *second)
{
    const struct tile *a = first, *b = second;
    int by_size = compare_for_packing(a->size, b->size);
    if (by_size)
        return by_size;
    return a->index < b->index ? -1 : 1;
}

/* Returns the roof at whose start the tile lies lowest, and sets its y: INT_MAX if it is too wide.
 */
static int lowest_roof(const struct skyline *sky, struct tile *tile)
{
    const struct roof *roofs = sky->roofs;
    int best = 0;
    tile->y = INT_MAX;
    for (int i = 0; roofs[i].x + tile->size.width <= roofs[sky->count].x; i++) {
        int y = 0;
        for (int j = i; y < tile->y && roofs[j].x < roofs[i].x + tile->size.width; j++)
            y = MAX(y, roofs[j].y);
        if (y < tile->y) {
            tile->y = y;
            best = i;
        }
    }
    return best;
}

static void build_on(struct skyline *sky, int first, const struct tile *tile)
{
    struct roof *roofs = sky->roofs;
    int right = tile->x + tile->size.width, top = tile->y + tile->size.height;
    int next = first; /* the first roof that still shows to the right */
    while (next < sky->count && roofs[next + 1].x <= right)
        next++;
    bool joins = first > 0 && roofs[first - 1].y == top;
    int moved_to = first + !joins;
    memmove(&roofs[moved_to], &roofs[next], (size_t)(sky->count + 1 - next) * sizeof *roofs);
    sky->count += moved_to - next;
    roofs[moved_to].x = right;
    if (!joins)
        roofs[first] = (struct roof){tile->x, top};
}

/* Places the tiles within `width`. Returns the size of the whole, or 0 x 0 if they do not fit. */
static struct size try_width(const struct tiling *tiling, struct roof *roofs, int width)
{
    struct skyline sky = {roofs, 1};
    roofs[0] = (struct roof){0, 0};
    roofs[1] = (struct roof){MAX(width - tiling->border, 0), 0};
    struct size size = {1, 1};
    for (struct tile *tile = tiling->tiles; tile < tiling->tiles + tiling->count; tile++) {
        if (tile->index >= tiling->end)
            continue;
        int roof = lowest_roof(&sky, tile);
        if (tile->y > tiling->side - tiling->border - tile->size.height)
            return (struct size){0, 0};
        tile->x = roofs[roof].x;
        build_on(&sky, roof, tile);
        size = size_max(size, (struct size){tile->x + tile->size.width + tiling->border,
                                            tile->y + tile->size.height + tiling->border});
    }
    if (tiling->power_of_two)
        size = (struct size){power_of_two_from(size.width), power_of_two_from(size.height)};
    return size;
}

static void lower_end_to_fit(struct tiling *tiling, struct roof *roofs)
{
    size_t fits = 0, fails = tiling->end + 1;
    while (fits + 1 < fails) {
        if (try_width(tiling, roofs, tiling->side).width)
            fits = tiling->end;
        else
            fails = tiling->end;
        tiling->end = fits + (fails - fits) / 2;
    }
}

/* Tries from half a square's side to twice that. A longer shape must save a little to be chosen:
 * 3% of the area at 2 to 1, and 14% at 4 to 1. */
static int best_width(const struct tiling *tiling, struct roof *roofs)
{
    enum { STEPS = 8 }; /* each way */
    double area = 0, least = INFINITY;
    int widest = 1, best = tiling->side, last = 0;
    for (const struct tile *tile = tiling->tiles; tile < tiling->tiles + tiling->count; tile++) {
        if (tile->index < tiling->end) {
            area += (double)size_area(tile->size);
            widest = MAX(widest, tile->size.width);
        }
    }
    for (int step = -STEPS; step <= STEPS; step++) {
        int width = MAX((int)(sqrt(area) * exp2((double)step / STEPS)), widest) + tiling->border;
        width = MIN(tiling->power_of_two ? power_of_two_from(width) : width, tiling->side);
        if (width == last)
            continue;
        last = width;
        struct size size = try_width(tiling, roofs, width);
        double cost = (double)size_area(size) + pow(size.width - size.height, 2) / 16;
        if (size.width && cost < least) {
            least = cost;
            best = width;
        }
    }
    return best;
}

sepglow_status pack_tiles(struct tiling *tiling, sepglow_error *error)
{
    /* A tile adds at most one roof. */
    struct roof *roofs = calloc(tiling->count + 2, sizeof *roofs);
    if (!roofs)
        return NO_MEMORY(error);
    qsort(tiling->tiles, tiling->count, sizeof *tiling->tiles, by_falling_height);
    lower_end_to_fit(tiling, roofs);
    tiling->size = try_width(tiling, roofs, best_width(tiling, roofs));
    free(roofs);
    return SEPGLOW_OK;
}
