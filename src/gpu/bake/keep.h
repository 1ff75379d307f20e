/*
 * Bakes kept masks. Their fields go to a scratch texture, and are packed from there into images in
 * the page, beside a picture of the sprite. Smaller levels are halved in scratch and copied back.
 */
#ifndef SEPGLOW_BAKE_KEEP_H
#define SEPGLOW_BAKE_KEEP_H

#include "gpu/bake/chunk.h"

INTERNAL sepglow_status plan_keeping(struct store *store, const struct lowered *lowered,
                                     sepglow_mask *const *masks, size_t count,
                                     sepglow_error *error);

/* They serve the mask's sprite whether or not its texture is sRGB. */
INTERNAL sepglow_status require_keeping_programs(struct runner *runner, const sepglow_mask *mask,
                                                 sepglow_error *error);

/* The most that keeping a mask needs of the scratch textures, besides what its chains do. */
INTERNAL measure_cells measure_keeping;

#endif
