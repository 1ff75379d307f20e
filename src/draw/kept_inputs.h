/* Where an item reads the images of its kept mask: see shaders/sprite_kept.glsl. */
#ifndef SEPGLOW_DRAW_KEPT_INPUTS_H
#define SEPGLOW_DRAW_KEPT_INPUTS_H

#include "draw/quads.h"

/* The texels over which a level and the next may be read, gutters included. */
INTERNAL struct region kept_region(const sepglow_mask *mask, int level);

INTERNAL void put_kept(struct lanes *lanes, const struct program_key *key, const struct drawable *d,
                       const struct dressing *dressing);

#endif
