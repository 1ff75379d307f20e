/* The smaller levels of kept masks, made from the full-size images in their pages. */
#ifndef SEPGLOW_BAKE_LEVELS_H
#define SEPGLOW_BAKE_LEVELS_H

#include "gpu/bake/chunk.h"

INTERNAL measure_cells measure_levels;

INTERNAL sepglow_status plan_levels(const struct chunk *chunk, sepglow_error *error);

/* An image with its gutter, in the mask's page. */
INTERNAL struct box gutter_box(const sepglow_mask *mask, int level, int image);

#endif
