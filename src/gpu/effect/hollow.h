/* What makes a round stroke hollow. */
#ifndef SEPGLOW_EFFECT_HOLLOW_H
#define SEPGLOW_EFFECT_HOLLOW_H

#include "gpu/effect/chain.h"

/* How deep the rim goes under the sprite, in its texels. It fades over the last one. */
#define RIM_DEPTH 2.0f

/* Comes after add_round() of a silhouette, and ends in clamp(d / texel + 2, 0, 1), where `texel` is
 * in pixels. With `hard`, which needs a `texel` of 1, that is made 0 or 1. */
INTERNAL void add_hollow(struct chain *chain, float texel, bool hard);

#endif
