/* The distance fields of a window. Effects that follow the same contour share one. */
#ifndef SEPGLOW_CPU_SHAPES_H
#define SEPGLOW_CPU_SHAPES_H

#include "cpu/art.h"
#include "cpu/distance.h"

/* Which contour. */
struct outline {
    struct point sweep; /* in pixels */
    float threshold;
};

struct shared_distance {
    struct shared_distance *next;
    struct outline outline;
    struct box box;
    struct distance_ranges ranges;
    struct plane plane;
};

/*
 * Asks for the distances from `low` to `high` in `box`. find_shared_distances() fills the plane
 * that this returns. It is NULL if the box is empty or the workspace has failed.
 */
INTERNAL const struct plane *share_distance(struct workspace *work, struct shared_distance **list,
                                            struct outline outline, struct box box, float low,
                                            float high);

INTERNAL void find_shared_distances(struct workspace *work, struct shared_distance *list,
                                    const struct art *art);
INTERNAL void free_shared_distances(struct workspace *work, struct shared_distance *list);

#endif
