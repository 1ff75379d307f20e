/*
 * Plans a bake. Masks go through a chain in rounds: each gets a cell in the scratch textures,
 * and every step is then one pass for all the masks of the round.
 */
#ifndef SEPGLOW_PASSES_H
#define SEPGLOW_PASSES_H

#include "plan/mask.h"

/* The first two play ping-pong. The third holds enlarged sprites. */
enum { SG_SCRATCH_STAGE = 2, SG_SCRATCH_COUNT };

typedef struct sg_round {
    const sg_chain *chain;
    sepglow_mask *const *masks;
    size_t count;
    sg_size extents[SG_SCRATCH_COUNT]; /* how much of each scratch texture it uses */
} sg_round;

/* Gives cells within `room` to as many of the masks as fit, and at least to the first. */
INTERNAL sg_round sg_make_round(const sg_chain *chain, sepglow_mask *const *masks, size_t count,
                                sg_size room);

/* The program of a step for this sprite, and the one that enlarges it. */
INTERNAL sg_variant sg_step_variant(const sg_step *step, const sepglow_sprite *sprite,
                                    float resolution);
INTERNAL sg_variant sg_stage_variant(const sepglow_sprite *sprite, bool highp);

/* The masks must have slots, and the scratch textures must cover the round's extents. */
INTERNAL void sg_plan_round(sg_plan *plan, const sg_round *round,
                            const sg_surface scratch[SG_SCRATCH_COUNT], bool highp);

#endif
