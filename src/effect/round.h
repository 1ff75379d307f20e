/* The part of the round stroke that a distance field shares. */
#ifndef SEPGLOW_EFFECT_ROUND_H
#define SEPGLOW_EFFECT_ROUND_H

#include "effect/chain.h"

/* Turns the chain's gather step into a search for each node's nearest point of the contour, within
 * `width`. Of that, `fixed` does not shrink with the recipe's lengths. The search is most exact at
 * the distance `focus`. See shaders/node.glsl. */
INTERNAL void add_nodes(struct chain *chain, float width, float fixed, float focus,
                        struct contour edge);

#define NODE_SHADER(id)                                                                            \
    .name = #id, .files = {filter_glsl, node_glsl, id##_frag}, .inputs = INPUT_BIT(AT)

#endif
