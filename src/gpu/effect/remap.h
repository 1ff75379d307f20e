/* Steps that give each pixel a new value from its old one alone. */
#ifndef SEPGLOW_EFFECT_REMAP_H
#define SEPGLOW_EFFECT_REMAP_H

#include "gpu/effect/chain.h"

/* value x scale + bias */
struct line {
    float scale, bias;
};

/* The product of two lines, each held between 0 and 1. Then, unless `stairs` is all 0, the line
 * `tread` of the whole part of the line `stairs`. */
struct remap {
    struct line first, second, stairs, tread;
};

/* One that changes nothing. */
#define PLAIN_REMAP ((struct remap){.first = {1, 0}, .second = {0, 1}})

/* The same remap, with its result made 0 or 1 as a hard stroke's is. */
INTERNAL struct remap hardened(struct remap remap);

/* Of the last picture, which it enlarges to full size. */
INTERNAL struct step *add_remap(struct chain *chain, struct remap remap);

/* Of the distance in the survey, which is 0 from `reach` pixels past the sprite. */
INTERNAL void add_recall(struct chain *chain, struct remap remap, float reach);

#endif
