/* The signed distance to the contour, in pixels, negative inside. */
#ifndef SEPGLOW_CPU_DISTANCE_H
#define SEPGLOW_CPU_DISTANCE_H

#include "cpu/plane.h"

enum { MOST_RANGES = 8 };

/* The distances that matter. Any other comes out as some value between the same two ranges. */
struct distance_ranges {
    int count;
    struct distance_range {
        float low, high;
    } list[MOST_RANGES];
};

INTERNAL void add_distance_range(struct distance_ranges *ranges, float low, float high);

/* How far from a pixel its distance reads alpha. */
INTERNAL int distance_apron(const struct distance_ranges *ranges);

/* `alpha` counts as 0 outside its box, and must end in clear pixels wherever the apron passes that.
 */
INTERNAL struct plane distance_plane(struct workspace *work, struct plane alpha, float threshold,
                                     const struct distance_ranges *ranges, struct box box);

#endif
