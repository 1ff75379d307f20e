/*
 * Turns baked masks into kept ones. The sprite and the fields are drawn as images into scratch,
 * halved there level by level, and copied back over the fields.
 */
#ifndef SEPGLOW_BAKE_KEEP_H
#define SEPGLOW_BAKE_KEEP_H

#include "bake/round.h"

INTERNAL sepglow_status plan_keeping(struct store *store, sepglow_mask *const *masks, size_t count,
                                     sepglow_error *error);

INTERNAL sepglow_status require_keeping_programs(struct runner *runner, const sepglow_mask *mask,
                                                 sepglow_error *error);

/* What keeping a mask needs of the scratch textures. A cell is laid out as the slot is. */
INTERNAL measure_cells measure_keeping;

#endif
