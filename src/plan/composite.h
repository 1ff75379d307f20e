/* Plans the drawing of items: the sprite over the fields of its mask. */
#ifndef SEPGLOW_COMPOSITE_H
#define SEPGLOW_COMPOSITE_H

#include "plan/mask.h"

/* An item with its structs read and checked. */
typedef struct sg_drawable {
    sepglow_item item;
    const sepglow_mask *mask; /* NULL for a bare sprite */
    const sepglow_sprite *sprite;
    const sepglow_paint *paint;
} sg_drawable;

/* What holds for all the items of a draw. */
typedef struct sg_manner {
    uint32_t mode; /* SEPGLOW_MODE_* */
    bool highp;
    /* Each texel lands on exactly one pixel, so nothing needs filtering. */
    bool aligned;
} sg_manner;

INTERNAL bool sg_is_aligned(const sepglow_item *item, const sepglow_target *target);

/* The recipe matters only to the single-pass method. */
INTERNAL sg_variant sg_composite_variant(const sepglow_sprite *sprite, uint32_t effects,
                                         const sepglow_recipe *recipe, sg_manner manner);

/* For drawing into the host's framebuffer. */
INTERNAL sg_setup sg_composite_setup(const sg_drawable *drawable, sg_manner manner);

/* Adds the item to the current call, which must have its setup. */
INTERNAL void sg_plan_composite(sg_plan *plan, const sg_drawable *drawable, const sg_setup *setup);

#endif
