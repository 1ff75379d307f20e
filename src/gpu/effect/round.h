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

/* Makes each texel in or beside the last picture's silhouette a disc. */
INTERNAL void add_seed(struct chain *chain, struct contour edge, struct discs discs);

/* For each node's nearest point of the contour. See shaders/node.glsl. */
struct node_search {
    float width; /* how far it looks */
    float focus; /* the distance at which it is most exact */
    int spacing; /* of the nodes: 4, 8 or 16 */
    bool exact;  /* the focus counts only within a row, at the price of a root for each tap */
};

INTERNAL void add_node_search(struct chain *chain, struct node_search search, struct contour edge);

/* The same at a spacing that suits the focus, which it then halves. */
INTERNAL void add_nodes(struct chain *chain, float width, float focus, struct contour edge);

/* add_round(), where a later step reads the last picture again. */
INTERNAL void add_round_beside(struct chain *chain, float width, struct contour edge);

/* Appends a step that goes from the nodes back to strips. */
INTERNAL struct step *add_pixels_of_nodes(struct chain *chain, const struct shader *shader);

#define NODE_SHADER(id)                                                                            \
    .name = #id, .files = {filter_glsl, node_glsl, id##_frag}, .inputs = INPUT_BIT(AT)

#endif
