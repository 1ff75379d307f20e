/* Finds each sprite's greatest alpha, and leaves it on the GPU. */
#ifndef SEPGLOW_BAKE_PEAK_H
#define SEPGLOW_BAKE_PEAK_H

#include "gpu/bake/chunk.h"

/* Writes one texel for each mask, where its survey says: the peak that its sprite gives or has, and
 * at least LOWEST_PEAK. */
INTERNAL sepglow_status plan_peaks(struct store *store, sepglow_mask *const *masks, size_t count,
                                   sepglow_error *error);

INTERNAL sepglow_status require_peak_program(struct runner *runner, const sepglow_sprite *sprite,
                                             const struct program **program, sepglow_error *error);

#endif
