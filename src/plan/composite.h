/* Plans the drawing of items: the sprite over the fields of its mask. */
#ifndef SG_COMPOSITE_H
#define SG_COMPOSITE_H

#include "plan/mask.h"

/* An item with its structs read and checked. */
typedef struct sg_drawable {
    sepglow_item item;
    const sepglow_mask *mask; /* NULL for a bare sprite */
    const sepglow_sprite *sprite;
    const sepglow_paint *paint;
} sg_drawable;

/* `mode` is a SEPGLOW_MODE_*. The recipe matters only to the single-pass method. */
sg_variant sg_composite_variant(const sepglow_sprite *sprite, uint32_t effects,
                                const sepglow_recipe *recipe, uint32_t mode, bool highp);

/* For drawing into the host's framebuffer. */
sg_setup sg_composite_setup(const sg_drawable *drawable, uint32_t mode, bool highp);

/* Whether each texel of the item lands on exactly one pixel of the target's viewport. */
bool sg_is_aligned(const sepglow_item *item, const sepglow_target *target);

/* Adds the item to the current call, which must have its setup. */
void sg_plan_composite(sg_plan *plan, const sg_drawable *drawable, const sg_setup *setup, bool aligned);

#endif
