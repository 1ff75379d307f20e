/*
 * From the highest down, each tile goes to the lowest place on the skyline of those before it. That
 * is done for several widths, and the smallest result is kept.
 */
#include "gpu/atlas/skyline.h"

#include "roofs.h"

#include <math.h>
#include <stdlib.h>

static int by_falling_height(const void *first, const void *second)
{
    const struct tile *a = first, *b = second;
    int by_size = compare_for_packing(a->size, b->size);
    if (by_size)
        return by_size;
    return a->index < b->index ? -1 : 1;
}

/* Places the tiles within `width`. Returns the size of the whole, or 0 x 0 if they do not fit. */
static struct size try_width(const struct tiling *tiling, struct roof *roofs, int width)
{
    struct skyline sky = empty_skyline(roofs, MAX(width - tiling->border, 0));
    struct size size = {1, 1};
    for (struct tile *tile = tiling->tiles; tile < tiling->tiles + tiling->count; tile++) {
        if (tile->index >= tiling->end)
            continue;
        if (!build_on_skyline(&sky, tile->size.width, tile->size.height,
                              tiling->side - tiling->border, &tile->x, &tile->y))
            return (struct size){0, 0};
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
