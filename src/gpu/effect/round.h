/* The parts of the round stroke that other effects share. */
#ifndef SEPGLOW_EFFECT_ROUND_H
#define SEPGLOW_EFFECT_ROUND_H

#include "gpu/effect/chain.h"

/* See shaders/carry.frag. */
struct carry {
    int taps, stride; /* at least so many taps each way, up to 17 */
    float cost, square_cost;
    float scale;
};

INTERNAL void add_carry(struct chain *chain, bool vertical, struct carry carry);

/* Turns the chain's gather step into a search for each node's nearest point of the contour, within
 * `width`. The search is most exact at the distance `focus`. See shaders/node.glsl. */
INTERNAL void add_nodes(struct chain *chain, float width, float focus, struct contour edge);

/* From the complement of a shape, in the last picture, to the shape less a rim of `width`. */
INTERNAL void add_erosion(struct chain *chain, float width, struct contour edge);

/* Appends a step that goes from the nodes back to strips. */
INTERNAL struct step *add_pixels_of_nodes(struct chain *chain, const struct shader *shader);

#define NODE_SHADER(id)                                                                            \
    .name = #id, .files = {filter_glsl, node_glsl, id##_frag}, .inputs = INPUT_BIT(AT)

#endif
