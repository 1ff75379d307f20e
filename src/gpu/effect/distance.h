/*
 * Signed distance to the contour, for live strokes. A short range is one field of strips. A long
 * one is two: that near field by the contour, and a reduced far field beyond.
 * Lengths are in pixels.
 */
#ifndef SEPGLOW_EFFECT_DISTANCE_H
#define SEPGLOW_EFFECT_DISTANCE_H

#include "gpu/effect/chain.h"

/* The field, or the two joined, is 0 at `outside`, and rises evenly to 1 at `inside`. */
struct distance {
    float outside, inside;
    float margin; /* the part of each that lies beyond the recipe's width */
};

/* Distances are a little short where a search ends, so it goes this much further than is needed. */
#define SEARCH_MARGIN 2.0f

/* For a stroke that reaches this far each way. */
INTERNAL struct distance distance_for(float outside, float inside, float margin);

INTERNAL bool needs_far_field(struct distance range);

/* Whether there is a far field, and one side goes as far as that. */
INTERNAL bool far_field_has_side(struct distance range, bool inside);

/* How a kept mask must store the distance. */
INTERNAL enum packing packing_for_distance(struct distance range);

/* How far past the source the first field must go. */
INTERNAL int near_field_reach(struct distance range);

INTERNAL void add_near_field(struct chain *chain, struct distance range);

/* Turns the near field from strips into ENCODING_PARTS, which can be enlarged further. */
INTERNAL void add_parts(struct chain *chain);

/* One side of the far field, as ENCODING_PARTS. It is 1 on the other, so the two multiply. */
INTERNAL void add_far_field(struct chain *chain, struct distance range, bool inside);

/* For join_fields() in shaders/encoding.glsl. */
INTERNAL void describe_join(float join[4], struct distance range);

#endif
