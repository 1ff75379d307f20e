/* Where an item reads the images of its kept mask: see shaders/sprite_kept.glsl. */
#ifndef SEPGLOW_DRAW_KEPT_INPUTS_H
#define SEPGLOW_DRAW_KEPT_INPUTS_H

#include "draw/view.h"

/* The texels in which a region's content shows when a level and the next are read. */
INTERNAL struct region spread_by_levels(const sepglow_mask *mask, int level, struct region region);

INTERNAL void put_kept(struct lanes *lanes, const struct program_key *key, const struct drawable *d,
                       const struct dressing *dressing);

#endif
