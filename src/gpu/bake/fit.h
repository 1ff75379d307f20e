/* Fits a lowered recipe to a sprite: all of a mask but its place in a page. */
#ifndef SEPGLOW_BAKE_FIT_H
#define SEPGLOW_BAKE_FIT_H

#include "gpu/gl/api.h"
#include "gpu/pack/mask.h"

INTERNAL int max_padded_size(const struct gl *gl);

/* Sets the mask's frame and source from its sprite. */
INTERNAL void frame_sprite(sepglow_mask *mask, float resolution);

/* Grows the mask's frame and source to hold all that the layer's extrusion sweeps them over. */
INTERNAL void frame_sweep(sepglow_mask *mask, const struct style_layer *layer);

/* Refuses a mask whose frame and recipe are too large for this GL. */
INTERNAL sepglow_status check_size(const struct gl *gl, const sepglow_mask *mask,
                                   sepglow_error *error);

/* Sets the look, key, fields and images from the frame and source. Returns the slot's size. */
INTERNAL struct size fit_mask(sepglow_mask *mask, const struct lowered *lowered,
                              const struct gl *gl);

/* The slot to ask for, if the mask needs `size` and may need a little more in the next frame. With
 * `snug`, its first slot has no room to spare. */
INTERNAL struct size roomy_slot(const sepglow_mask *mask, struct size size, bool snug, int limit);

/* Refuses a kept sprite whose images no texture could hold. It fits the mask to find out. */
INTERNAL sepglow_status check_keeping(sepglow_mask *mask, const struct lowered *lowered,
                                      const struct gl *gl, sepglow_error *error);

#endif
